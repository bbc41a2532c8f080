"""Examples of dice notation, with their totals, their formatting and their errors."""

import pytest

from rules.dice import roll_notation
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.markdown import get_utf16_length
from tests.support.dice import ScriptedDice

DEFINITIONS_BY_NAME = {
    "dex": 2,
    "str": -1,
    "sneak": "d20+DEX",
    "spot": "d20 vs 15 spot",
    "stats": "2#3d6",
    "loop": "1+pool",
    "pool": "loop",
}


@pytest.mark.parametrize(
    ("text", "faces", "expected_total"),
    [
        ("2d6+1", [3, 4], 8),
        ("d20", [17], 17),
        ("2D6", [3, 4], 7),
        (" 2d6\u00a0+ 1 ", [3, 4], 8),
        ("d20+-2", [10], 8),
        ("2D", [6, 5], 11),
        ("3D+2", [1, 2, 3], 8),
        ("2D-2", [6, 6], 10),
        ("d%", [73], 73),
        ("d100", [100], 100),
        ("d66", [3, 5], 35),
        ("2d66", [3, 5, 1, 2], 47),
        ("4dF", [1, 2, 3, 3], 1),
        ("3d6x1000", [1, 2, 3], 6000),
        ("3d6 × 1,000", [1, 2, 3], 6000),
        ("3D6X10", [6, 6, 6], 180),
        ("2d6−1", [3, 4], 6),
        ("2d6 – 1", [3, 4], 6),
        ("\uff12d\uff16\uff0b1", [3, 4], 8),
        ("2d6\u200b+1", [3, 4], 8),
        ("1d6+2*3", [4], 10),
        ("(1d6+2)*3", [4], 18),
        ("10-2-3", [], 5),
        ("1d6/2", [5], 2),
        ("(1d6-6)/2", [1], -3),
        ("-1d6", [4], -4),
        *[(text, [2, 6, 1, 5], 13) for text in ["4d6kh3", "4d6k3", "4d6 k3", "4d6dl1", "4d6d1"]],
        ("4d6pl1", [2, 6, 1, 5], 13),
        ("4d6dh1", [2, 6, 1, 5], 8),
        ("4d6ph1", [2, 6, 1, 5], 8),
        ("4d6k3x10", [2, 6, 1, 5], 130),
        ("2d20kl1", [15, 4], 4),
        ("2d20kh", [15, 4], 15),
        ("2d20kh>=10", [15, 4], 15),
        ("1d20+2d6 k1", [6, 6, 4], 12),
        ("d20+3 adv", [4, 15], 18),
        ("d20 adv + 3", [4, 15], 18),
        ("d4+d20+d20 dis", [1, 4, 15, 9], 14),
        ("d20 vs 12 adv", [4, 15], 15),
        ("3d6!", [6, 2, 3, 6, 1], 18),
        ("3d6!>=5", [5, 2, 3, 4], 14),
        ("3d6e6", [6, 2, 3, 1], 12),
        ("2d6!kh1", [6, 2, 5], 6),
        ("2d6!!kh1", [6, 2, 5], 11),
        ("2d6kh1!", [6, 2, 5], 11),
        ("2d6! >= 8", [5, 2], 7),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6ro<3", [2, 3, 6], 9),
        ("2d6rr1", [1, 4, 1, 2], 6),
        ("3d6mi2", [1, 2, 6], 10),
        ("3d6ma5", [1, 2, 6], 8),
        ("4d6cs>=5", [5, 6, 4, 1], 2),
        ("4d6t5", [5, 6, 4, 1], 2),
        ("4d6cs>5", [5, 6, 4, 1], 1),
        ("2d6+1>=8", [3, 4], 8),
        ("d20+DEX", [10], 12),
        ("d20+str", [10], 9),
        ("sneak+2", [10], 14),
        ("sneak*2", [10], 24),
        ("sneak adv", [3, 10], 12),
        *[
            (f"2d6 {label}", [3, 4], 7)
            for label in ["dex", "damage", "extra", "kick", "miss", "roll", "xp", "Bug 2", "🎲"]
        ],
        ("1d6 [fire] + 2", [3], 5),
    ],
)
def test_notation_evaluates_to_total(text, faces, expected_total):
    dice = ScriptedDice(*faces)
    assert roll_notation(text, dice, DEFINITIONS_BY_NAME.get).total == expected_total
    assert not dice.remaining_faces


@pytest.mark.parametrize(
    ("text", "faces", "expected_text"),
    [
        ("2D+1", [3, 4], "2d6 (3, 4) + 1 = **8**"),
        ("4d6k3", [2, 6, 1, 5], "4d6kh3 (2, 6, ~~1~~, 5) = **13**"),
        ("2d6ro1", [1, 4, 3], "2d6ro1 (~~1~~→3, 4) = **7**"),
        ("2d6!", [6, 4, 3], "2d6! (6!, 4, 3) = **13**"),
        ("2d6!!", [6, 4, 3], "2d6!! (6!+3, 4) = **13**"),
        ("2d6mi2", [1, 4], "2d6mi2 (1↑2, 4) = **6**"),
        ("2d6t5", [5, 4], "2d6cs>=5 (5✓, 4) = **1**"),
        ("2D 8+", [5, 5], "**Success** by 2 · 2d6 (5, 5) = **10**, needed >= 8"),
        ("2d6 7-", [5, 5], "**Failure** by 3 · 2d6 (5, 5) = **10**, needed <= 7"),
        ("d20+4 vs 15", [11], "**Success**, just · d20 (11) + 4 = **15**, needed >= 15"),
        ("d20>15", [15], "**Failure** by 1 · d20 (15) = **15**, needed > 15"),
        ("spot+1", [15], "spot: **Success** by 1 · d20 (15) + 1 = **16**, needed >= 15"),
        ("d20+dex to hit", [9], "to hit: d20 (9) + DEX (+2) = **11**"),
        ("d6 [50% _fire_]", [3], r"d6 (3) [50% \_fire\_] = **3**"),
        ("d66", [3, 5], "d66 (35) = **35**\n-# d66 is two d6, read as tens and units"),
        ("1 [big d66 (red)]", [], "1 [big d66 (red)] = **1**"),
        ("d20+4; 2d6", [1, 2, 3], "d20 (1) + 4 = **5**\n2d6 (2, 3) = **5**"),
    ],
)
def test_result_is_formatted_with_its_dice(text, faces, expected_text):
    result = roll_notation(text, ScriptedDice(*faces), DEFINITIONS_BY_NAME.get)
    assert str(result) == expected_text


@pytest.mark.parametrize("text", ["2#3d6", "2 3d6", "stats"])
def test_repeats_are_separate_rolls(text):
    result = roll_notation(text, ScriptedDice(1, 1, 1, 6, 6, 5), DEFINITIONS_BY_NAME.get)
    assert result.totals == [3, 17]


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("", "Give me some dice"),
        ("d", "character 1. A die needs its sides"),
        ("2d6+", "character 5. A number or dice"),
        ("2d6 3d6", "character 5. Join parts"),
        ("2d6 d8", r"write \+ d8"),
        ("8d6 d4", r"write \+ d4"),
        ("2d6k3", "keeps 3 dice out of 2"),
        ("4d6k2d3", "drops 3 dice out of 2"),
        ("2d6d2", "leaves no dice"),
        ("2d6r1", "ro1 to reroll ones once"),
        ("6d6cs5", "Say which dice count"),
        ("6d6t5k3", "Counting comes last"),
        ("1d6/0", "divides by zero"),
        ("1d1!", "never end"),
        ("1d6rr<7", "never end"),
        ("d1000000rr<1000000", "1,000 rerolls"),
        ("9999999d6", "up to 1,000 dice"),
        ("600d6+600d6", "1,000 dice at most"),
        ("1000d6!", "explosions included"),
        ("d1000001", "1,000,000 sides"),
        ("d0", "1,000,000 sides"),
        ("21#d6", "1 to 20 rolls"),
        ("0#d6", "1 to 20 rolls"),
        ("15#d6; 15#d6", "1 to 20 rolls"),
        ("1+" * 250 + "1", "500 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("(d6", "still open"),
        ("2d6 adv", "single d20"),
        ("d20 adv dis", "once"),
        ("2d6²", "character 4"),
        ("2d6dex", "character 4"),
        ("2d6 8+2", "character 5"),
        ("d20+wis", "character 5. It is not dice"),
        ("loop", "refers to itself"),
        ("stats+1", "by itself"),
        ("spot+spot", "Two of those macros"),
        *[
            (f"d20 {label}", "inside a label")
            for label in ["to hit +4", "hit −1", "and 2d6", "hit vs 15", "hide adv", "plus 4"]
        ],
        ("d20 [+4]", "inside a label"),
    ],
)
def test_invalid_notation_error_names_the_cause(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        roll_notation(text, create_seeded_roller(1), DEFINITIONS_BY_NAME.get)


def test_exponential_macro_expansion_is_rejected():
    def resolve_name(name):
        return f"{name}a+{name}a" if len(name) < 18 else "1"

    with pytest.raises(UserError, match="too long"):
        roll_notation("a", resolve_name=resolve_name)


@pytest.mark.parametrize("text", ["20#500d100", "20#" + "+".join(["d6"] * 160), "200d1000000"])
def test_long_result_fits_a_message_and_includes_every_total(text):
    result = roll_notation(text)
    assert get_utf16_length(str(result)) <= 2000
    assert all(f"= **{total}**" in str(result) for total in result.totals)
