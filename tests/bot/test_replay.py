"""Adjusting an attack replays the later journal entries, each in the state that it first had."""

import pytest

from cogs.component_ids.combat import AdjustAttackId
from rules.markdown import format_lines
from tests.support.command_session import GM

HIGH_HP_FOES = {
    "troopers": "Ogre AC 1 AAC 1 HP 500",
    "blaster": "Ogre AC 1 HP 500 attack +1 damage 1d4",
    "vitality": "Ogre AC 1 HP 500 attack +1; Club 1d4",
    "traveller": "Ogre FFF777",
}
ATTACK_MODIFIER = 50


@pytest.fixture(autouse=True)
def _start_combat(session):
    game_key = session.create_context().game.key
    session.run_command(GM, "/combat start", foe=HIGH_HP_FOES[game_key], surprised="foes")


def run_attack(session, attacker_name, target_name, **options):
    """Run /attack as the GM, and return the number of its journal entry."""
    session.run_command(GM, "/attack", character=attacker_name, target=target_name, **options)
    return session.get_next_entry_number() - 1


def run_party_attacks(session):
    """Attack with Ann and then with Bob, and return the entry number of Ann's attack."""
    entry_number = run_attack(session, "Ann", "Ogre", modifier=ATTACK_MODIFIER)
    run_attack(session, "Bob", "Ogre", modifier=ATTACK_MODIFIER)
    return entry_number


def adjust_attack(session, entry_number, *modal_values, override_key=""):
    component_id = AdjustAttackId(entry_number, attack_index=0, override_key=override_key)
    return session.use_component(GM, component_id.encode(), *modal_values)


def assert_identical_adjustment_preserves_state(session, entry_number):
    """Adjust an attack to the modifier and the target that it already has."""
    state_before = session.query_state()
    reply = adjust_attack(session, entry_number, str(ATTACK_MODIFIER), "Ogre", "")
    assert "No longer possible" not in format_lines(reply.lines)
    assert session.query_state() == state_before


def get_lethal_damage(session, character_name):
    return session.create_context().roster.find_character(character_name).sheet.lethal


@pytest.mark.parametrize(
    ("session", "command_name", "options"),
    [
        ("vitality", "/damage", {"target": "Bob", "amount": "50"}),
        ("blaster", "/damage", {"target": "Bob", "amount": "50"}),
        ("troopers", "/character edit", {"character": "Bob", "number": "DEX", "value": "30"}),
        ("troopers", "/gear drop", {"character": "Bob", "item": "Light Armor Vest"}),
        ("traveller", "/traveller range", {"to": "very long"}),
        ("vitality", "/vitality weapon", {"character": "Bob", "add": "Pike 9d8"}),
        ("troopers", "/combat add", {"foe": "Gangboy"}),
    ],
    indirect=["session"],
)
def test_a_replayed_attack_is_unaffected_by_later_changes(session, command_name, options):
    entry_number = run_party_attacks(session)
    session.run_command(GM, command_name, **options)
    assert_identical_adjustment_preserves_state(session, entry_number)


@pytest.mark.parametrize("session", HIGH_HP_FOES, indirect=True)
def test_an_adjustment_preserves_later_rounds_and_effects(session):
    entry_number = run_party_attacks(session)
    while session.create_context().combats.require_current().state.round < 3:
        session.run_command(GM, "/combat next")
    session.run_command(GM, "/combat effect", target="Ogre", name="Blind", rounds=1)
    assert_identical_adjustment_preserves_state(session, entry_number)


@pytest.mark.parametrize("session", ["troopers"], indirect=True)
def test_an_adjustment_that_kills_a_foe_reverts_its_attack_on_another_character(session):
    session.run_command(GM, "/character edit", character="Ogre", number="Maximum HP", value="1")
    entry_number = run_attack(session, "Ann", "Ogre", rolled=1)
    run_attack(session, "Ogre", "Bob", rolled=20)
    assert get_lethal_damage(session, "Bob") > 0
    reply = adjust_attack(session, entry_number, override_key="Hit")
    assert "No longer possible: Ogre critically hits Bob" in format_lines(reply.lines)
    assert get_lethal_damage(session, "Bob") == 0
