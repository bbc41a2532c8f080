"""The dice formula and the currency."""

import pytest

from rules.core.bounds import find_bounds_violation
from rules.core.currency import Currency
from rules.errors import UserError


@pytest.mark.parametrize(
    ("formula", "faces", "expected_total"),
    [
        ("2D6", (3, 4), 10),
        ("3d6", (1, 2, 3), 9),
        ("d%", (87,), 90),
        ("4dF", (1, 1, 2, 3), 2),
        ("2d20kh1", (4, 15), 18),
        ("d6!", (6, 2), 11),
        ("d6 - d6 + 1", (2, 5), 1),
    ],
)
def test_throw_uses_the_formula(harness, rogue, formula, faces, expected_total):
    harness.set_house_rule("Dice", formula)
    text = harness.resolve_throw(rogue, "Stealth", faces)
    assert text.startswith(f"Ann, Stealth: {expected_total}\n")


@pytest.mark.parametrize(
    "formula",
    [
        "5",
        "41d6",
        "d101",
        "d6/0",
        "d6!>1",
        "d6rr1",
        "2#d6",
        "d20 vs 9",
        "d20+STR",
        "9-d6",
        "d6+1001",
    ],
)
def test_invalid_or_costly_formula_is_rejected(harness, formula):
    with pytest.raises(UserError):
        harness.set_house_rule("Dice", formula)


@pytest.mark.parametrize(
    ("formula", "minimum", "maximum"),
    [("d20", 1, 20), ("4dF", -4, 4), ("4d6kh3", 3, 18), ("d6-d6", -5, 5), ("2d6+1", 2, 12)],
)
def test_manual_roll_is_limited_to_the_range_of_the_dice(harness, rogue, formula, minimum, maximum):
    harness.set_house_rule("Dice", formula)
    for manual_roll in minimum, maximum:
        harness.resolve_throw(rogue, "Stealth", manual_roll=manual_roll)
    for manual_roll in minimum - 1, maximum + 1:
        with pytest.raises(UserError, match=f"from {minimum} to {maximum}"):
            harness.resolve_throw(rogue, "Stealth", manual_roll=manual_roll)


def test_initiative_of_a_large_formula_is_exact_and_within_bounds(harness, rogue, ogre):
    harness.set_house_rule("Dice", "40d100")
    combat = harness.start_combat([rogue], [ogre], faces=[99] * 40 + [100] * 40)
    initiatives = sorted(combatant.state.initiative for combatant in combat.combatants)
    labels = [harness.game.format_initiative(initiative) for initiative in initiatives]
    assert labels == ["initiative 3960", "initiative 4000"]
    assert not any(find_bounds_violation(combatant.state) for combatant in combat.combatants)


@pytest.mark.parametrize(
    ("text", "expected_currency"),
    [("Caps", Currency("Caps", "Caps")), ("Gold pieces (gp)", Currency("Gold pieces", "gp"))],
)
def test_currency_has_a_name_and_an_optional_unit(harness, text, expected_currency):
    harness.set_house_rule("Currency", text)
    assert harness.game.currency == expected_currency


@pytest.mark.parametrize("text", ["Pence (d)", "Kroner (k)", "10 gp", "(gp)", "a" * 21])
def test_ambiguous_or_invalid_currency_is_rejected(harness, text):
    with pytest.raises(UserError):
        harness.set_house_rule("Currency", text)
