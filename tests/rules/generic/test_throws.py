"""Throws, opposed throws, saves and initiative."""

import pytest

from rules.core.character import Effect
from rules.errors import UserError


@pytest.mark.parametrize(("face", "expected_verdict"), [(11, "success"), (10, "failure")])
def test_total_must_reach_the_difficulty(harness, rogue, face, expected_verdict):
    text = harness.resolve_throw(rogue, "stealth", [face], difficulty=15, modifier=1)
    assert text.startswith(f"Ann, Stealth: {expected_verdict}\n")


def test_throw_with_no_bonus_shows_the_total(harness, rogue):
    assert harness.resolve_throw(rogue, "No bonus", [9]) == "Ann: 9\nd20 (9) = 9"


def test_missing_bonus_counts_as_zero_and_is_reported(harness, rogue):
    text = harness.resolve_throw(rogue, "Stelth", [9])
    assert text.endswith("= 9\nAnn has no bonus called Stelth. Did you mean Stealth?")


def test_effects_modify_all_throws_or_one_bonus(harness, rogue):
    rogue.sheet.add_effect(Effect(name="Cloak", modifiers={"Stealth": 2, "throws": 1, "hit": 9}))
    assert harness.resolve_throw(rogue, "Stealth", [10]).startswith("Ann, Stealth: 16")
    assert harness.resolve_throw(rogue, "Bow", [10]).startswith("Ann, Bow: 15")
    assert harness.game.find_custom_bonus(rogue, "stealth") == 5


@pytest.mark.parametrize(("face", "verb"), [(15, "beats"), (14, "ties with"), (13, "loses to")])
def test_opposed_throw_omits_the_bonus_of_a_foe(harness, rogue, ogre, face, verb):
    text = harness.resolve_throw(
        rogue, "Stealth", [face, 10], opponent=ogre, opposing_name="Notice"
    )
    assert text.startswith(f"Ann, Stealth: {verb} Ogre")
    assert text.endswith("Ogre, Notice: d20 (10) + ?")


def test_numeric_opponent_adds_that_number(harness, rogue):
    opponent = harness.game.create_opponent("4")
    assert "ties with" in harness.resolve_throw(rogue, "Stealth", [11, 10], opponent=opponent)


@pytest.mark.parametrize(
    ("text", "is_success"), [("Stealth 13", True), ("stealth DC14", False), ("10", True)]
)
def test_save_takes_a_bonus_and_a_difficulty(harness, rogue, text, is_success):
    harness.script_dice(10)
    assert harness.game.roll_save(rogue, text)[0] is is_success


def test_save_without_a_difficulty_is_rejected(harness, rogue):
    with pytest.raises(UserError, match="Dodge 15"):
        harness.game.roll_save(rogue, "Stealth")


def test_initiative_is_the_formula_plus_the_initiative_bonus(harness, rogue):
    harness.set_house_rule("Dice", "2d6")
    wolf = harness.create_foe("Wolf HP 5 init +3")
    combat = harness.start_combat([rogue], [wolf], faces=(4, 4, 3, 3))
    [current] = combat.list_current_combatants()
    assert current.character is wolf
    assert harness.game.format_initiative(current.state.initiative) == "initiative 9"
