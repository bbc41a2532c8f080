"""Checks and saves, against a DC or an opponent."""

import pytest

from rules.core.character import Effect
from rules.errors import UserError
from rules.vitality.loadout import ready_weapon
from tests.rules.vitality.factories import build_item, create_marine
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import render_lines


@asserts_effect_of("Checks", "Charisma")
@pytest.mark.parametrize(
    ("throw_name", "face", "dc", "expected"),
    [
        ("intelligence", 12, 15, "success\nd20 (12) + 3 INT = 15 against DC 15\n45% chance"),
        ("hide", 7, 15, "failure\nd20 (7) + 7 Hide = 14 against DC 15\n65% chance"),
        ("Bluff", 20, 20, "failure\nd20 (20) − 1 CHA = 19 against DC 20\n0% chance"),
        ("Knowledge (Zerg)", 1, 4, "success\nd20 (1) + 3 INT = 4 against DC 4\n100% chance"),
        ("fort save", 1, 2, "failure\nd20 (1) + 4 Fortitude = 5 against DC 2, a natural 1\n95%"),
        ("Will", 20, 40, "success\nd20 (20) + 1 Will = 21 against DC 40, a natural 20\n5%"),
    ],
)
def test_throw_reports_outcome_breakdown_and_chance(
    harness, marine, throw_name, face, dc, expected
):
    assert expected in harness.resolve_throw(marine, throw_name, faces=[face], difficulty=dc)


def test_save_uses_its_own_dc_or_the_house_rule(harness, game, marine):
    harness.script_dice(12, 12, 12)
    is_success, _ = game.roll_save(marine, "Reflex")
    assert is_success
    is_success, _ = game.roll_save(marine, "ref DC 16")
    assert not is_success
    harness.set_house_rule("Usual DC", "20")
    _, breakdown = game.roll_save(marine, "Reflex")
    assert "DC 20, failed" in render_lines([breakdown])


def test_ability_effect_modifies_dependent_totals(harness, marine):
    marine.sheet.add_effect(Effect(name="Stim", modifiers={"CON": 1, "saves": 2}))
    text = harness.resolve_throw(marine, "Fort", manual_roll=10)
    assert "+ 4 Fortitude + 1 Stim + 2 Stim = 17" in text


def test_higher_bonus_wins_a_tied_opposed_check(harness, game, marine):
    parameters = {"opponent": game.create_opponent("+4"), "opposing_name": "Spot"}
    assert "beats" in harness.resolve_throw(marine, "Hide", faces=[7, 10], **parameters)
    assert "loses to" in harness.resolve_throw(marine, "Hide", faces=[6, 10], **parameters)


def test_opposed_check_does_not_reveal_foe_bonus(harness, marine):
    foe = harness.create_foe("Bug AC 12 HP 5 Will +7")
    text = harness.resolve_throw(marine, "Will", faces=[10, 10], opponent=foe)
    assert "7" not in text
    assert "chance" not in text


def test_character_cannot_be_their_own_opponent(harness, marine):
    with pytest.raises(UserError, match="themselves"):
        harness.resolve_throw(marine, "STR", opponent=marine)


def test_dying_character_can_save_but_takes_no_action(harness, game, marine):
    other_marine = create_marine(harness, "Bob")
    game.apply_damage(marine, 13, "wounds")
    for attempt_action in (
        lambda: harness.resolve_throw(marine, "Climb"),
        lambda: harness.resolve_throw(other_marine, "STR", opponent=marine),
        lambda: game.resolve_negotiation(other_marine, marine, 0),
        lambda: game.use_item(marine, build_item("item", "Stim", "consumed"), marine),
        lambda: ready_weapon(game.get_stats(marine), "Knife"),
    ):
        with pytest.raises(UserError, match="Ann is dying"):
            attempt_action()
    assert "success" in harness.resolve_throw(marine, "Fortitude", faces=[11])
