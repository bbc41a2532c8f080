"""The attack options of Traveller, and their damage estimates."""

import pytest

from rules.core.attack_options import AttackOption
from rules.core.tactics import play_turns
from rules.traveller.ranges import RangeBand
from tests.rules.traveller.factories import create_player
from tests.support.damage_enumeration import assert_estimate_is_exact


@pytest.fixture
def attacker(harness):
    return create_player(harness, "777777 Rifle-1, Dagger-1")


def test_estimate_equals_the_enumerated_mean(harness, attacker):
    target = harness.create_foe("FFF777 Blade-2 Jack")
    assert_estimate_is_exact(
        harness, attacker, AttackOption("Hands"), target, lambda sheet: sum(sheet.wounds.values())
    )


def test_estimate_is_0_for_a_weapon_that_cannot_reach_in_this_turn(harness, attacker):
    target = harness.create_foe("777777")
    harness.start_combat([attacker], [target])
    attacker.sheet.position = target.sheet.round_start_position + RangeBand.LONG
    weapon_names = [
        option.weapon
        for option in harness.game.list_attack_options(attacker)
        if harness.game.estimate_damage(attacker, option, target)
    ]
    assert weapon_names == ["Rifle"]


def choose_weapon(combat, cache):
    """Return the weapon that the tactics choose for the first combatant, without attacking."""
    combatant = combat.combatants[0]
    combatant.turn.is_over = False
    choices = []

    def record_choice(choice):
        choices.append(choice)
        combatant.turn.is_over = True

    play_turns(combat, [combatant], record_choice, cache)
    return choices[0].option.weapon


@pytest.mark.parametrize(
    ("other_weapon_name", "skill_level", "changes"),
    [
        ("Rifle", 1, {"position": RangeBand.LONG.value}),
        ("Rifle", 1, {"blow_count": 7}),
        ("Military Crossbow", 3, {"shots_fired": {"Military Crossbow": 1}}),
    ],
)
def test_cached_estimates_follow_range_endurance_and_reloads(
    harness, other_weapon_name, skill_level, changes
):
    stat_line = f"777777 Cutlass-1, {other_weapon_name}-{skill_level}, Cutlass, {other_weapon_name}"
    attacker = create_player(harness, stat_line)
    target = harness.create_foe("777777")
    combat = harness.start_combat([attacker], [target])
    target.sheet.position = 0
    attacker.sheet.position = RangeBand.SHORT.value
    cache = {}
    initial_weapon_name = choose_weapon(combat, cache)
    for field_name, value in changes.items():
        setattr(attacker.sheet, field_name, value)
    assert choose_weapon(combat, cache) == choose_weapon(combat, {}) != initial_weapon_name
