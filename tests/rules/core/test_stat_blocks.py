"""The stat block parser, and the count in a foe's description."""

import random
from contextlib import suppress

import pytest

from rules.core.foe_counts import convert_to_singular, find_regular_singular, split_foe_count
from rules.core.stat_blocks import StatSyntax, parse_stat_block
from rules.core.stat_blocks.values import convert_damage_range
from rules.errors import UserError

SYNTAX = StatSyntax(("AC", "HD", "HP", "ATTACK", "DAMAGE", "MOVE"), "See the manual.")
EXPECTED_LINES_BY_BLOCK = {
    "Raider: HD 2+1; AC 7 [12]; Atk 1 cutlass (1d8); Move 12; Save 16; CL/XP 2/30": (
        "Raider: HD 2+1, AC 12, Move 120 ft, Atk Cutlass (1d8)"
    ),
    "Raider AC 7 [12], HD 1+1* (5hp), Att 1 × spear (1d6), THAC0 18 [+1], MV 120’ (40’), "
    "SV D12 W13 P14 B15 S16 (1), ML 8, AL Chaotic, XP 15, NA 2d4 (6d10), TT D": (
        "Raider: AC 12, HP 5, HD 1+1, Attack +1, Move 120 ft, Atk Spear (1d6)"
    ),
    "Raider AC 5 HD 3 #AT 2 D 1–4/1–4": "Raider: AC 5, HD 3, Atk 2 × Strike (1d4)",
    "Mite Armor Class \uff11\uff14 Hit Dice ½ damage 1-6.": "Mite: AC 14, HD 1/2, Damage 1d6",
    "Ruffians (AC 6; HD 1; hp 5; #AT 1; D 2-7; ML 7)": (
        "Ruffians: AC 6, HD 1, HP 5, Atk Strike (1d6+1)"
    ),
    "Moss Cat\r\n• **Armor Class:** 14 (12)\r\n• **Hit Dice:** 3**\r\n"
    "No. of Attacks: 2 claws/1 mandi-\r\nble\r\nDamage: 1d4/1d4/1d8\r\nMovement:\u00a050'": (
        "Moss Cat: AC 14, HD 3, Move 50 ft, Atk 2 × Claws (1d4), Mandible (1d8)"
    ),
    "Silt Crab No. Enc.: 1d6 (2d6) Alignment: Neutral Armor Class: 3 Hit Dice: 4 + 1 "
    "Attacks: 3 (2 pincers, bite) Damage: 1d6/1d6/2d4 Hoard Class: None": (
        "Silt Crab: AC 3, HD 4+1, Atk 2 × Pincers (1d6), Bite (2d4)"
    ),
    'Gloom Ox FREQUENCY: Rare NO. APPEARING: 2-8 ARMOR CLASS: 4 MOVE: 15" HIT DICE: 5 '
    "% IN LAIR: 10% NO. OF ATTACKS: 2 DAMAGE/ATTACK: 2-8/1-6 SPECIAL ATTACKS: Charge for "
    "damage 3d6 SIZE: L": "Gloom Ox: AC 4, Move 150 ft, HD 5, Atk Strike (2d4), Strike (1d6)",
    "Prowler AC: 4 [16] HD: 7+7 Atk: bite and 2 claws Dmg: 2d8, and 1d6 each Move: 60”": (
        "Prowler: AC 16, HD 7+7, Move 60 ft, Atk Bite (2d8), 2 × Claws (1d6)"
    ),
    "Attack Drone 7: AC 3 HD 2 Atk ram (1d6 + stun) or 2 darts (1d3)": (
        "Attack Drone 7: AC 3, HD 2, Atk Ram (1d6) or 2 × Darts (1d3)"
    ),
    "Big Al 2 AC 12 HD 1": "Big Al 2: AC 12, HD 1",
    "Yob AC 7 Atk: shiv or club Dmg: weapon type +1 for strength": (
        "Yob: AC 7, Atk Shiv (1d6) or Club (1d6)"
    ),
    "Al: AC 12 HD 1 Atk: by weapon type Dmg: by weapon type": (
        "Al: AC 12, HD 1, Atk By weapon type (1d6)"
    ),
}


@pytest.mark.parametrize(("text", "expected_line"), EXPECTED_LINES_BY_BLOCK.items())
def test_block_is_echoed_as_understood(text, expected_line):
    assert parse_stat_block(text, SYNTAX).format_line() == expected_line


def test_unused_fields_and_remarks_are_reported_as_ignored():
    block = parse_stat_block("Asp AC 6 ML 7 HD 1 Atk bite (1d4 + poison), gaze", SYNTAX)
    assert block.format_echo()[1] == "Ignored: ML 7 · + poison · Gaze (no damage)"


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Asp AC 6 girth 3 HD 1", "can't read “girth 3”"),
        ("Asp girth 3 AC 6 HD 1 ML 7", "can't tell the name"),
        ("Asp AC 6 HD 1 ML 7 Boa AC 5 HD 2", "AC is given twice"),
        ("Asp AC: varies HD 1 ML 7", "can't tell the name"),
        ("Asp #AT 3 D 1-4/1-6", "attacks is 3, and of damage values 2"),
        ("Asp #AT 3/2 D 1-4", "one whole number of attacks"),
        ("Asp #AT 11 D 1-4", "from 1 to 10"),
        ("Asp Atk bite (1d4) Dmg 1d6", "damage is given twice"),
    ],
)
def test_unclear_block_is_refused_with_the_cause(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_stat_block(text, SYNTAX)


@pytest.mark.parametrize(
    ("text", "expected_notation"),
    [("1-6", "1d6"), ("3-18", "3d6"), ("2-5", "1d4+1"), ("4-14", "2d6+2"), ("0-3", "1d4-1")],
)
def test_damage_range_becomes_dice_with_the_same_bounds(text, expected_notation):
    assert convert_damage_range(text) == expected_notation


def test_echo_of_shuffled_fields_parses_to_the_same_block():
    generator = random.Random(1)
    alternatives = [
        ["AC 7 [12]", "Armour Class: 3", "ac=15"],
        ["HD 1/2", "Hit Dice: 3+1*", "HD 2 (9hp)"],
        ["#AT 2 D 1-4/2-12", "Atk 2 claws (1d3), bite (1d6) or spit (2d4)", "Dmg 1-8"],
        ["MV 9", "Move 20'", "THAC0 17", "ML 9"],
    ]
    for _ in range(100):
        fields = [generator.choice(texts) for texts in alternatives]
        generator.shuffle(fields)
        block = parse_stat_block(generator.choice([" ", "; ", "\n"]).join(["Asp", *fields]), SYNTAX)
        echoed_block = parse_stat_block(block.format_line(), SYNTAX)
        assert (echoed_block.name, echoed_block.values) == ("Asp", block.values)
        assert echoed_block.attacks == block.attacks
        assert echoed_block.alternative_attacks == block.alternative_attacks


def test_any_text_gives_a_block_or_a_user_error():
    generator = random.Random(2)
    tokens = [*" ".join(EXPECTED_LINES_BY_BLOCK).split(), *"()[]/-;:d0½²"]
    parsed_count = 0
    for _ in range(500):
        with suppress(UserError):
            parse_stat_block(" ".join(generator.choices(tokens, k=8)), SYNTAX).format_echo()
            parsed_count += 1
    assert 0 < parsed_count < 500


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6 Gangboys", ("Gangboys", "6")),
        ("Gangboy ×\uff13", ("Gangboy", "3")),
        ("1d4 + 1 Gangboys", ("Gangboys", "1d4 + 1")),
        ("Mercenary 3 (x2)", ("Mercenary 3", "2")),
        ("2 Pirates 3 terms", ("Pirates 3 terms", "2")),
        ("3 Raiders: AC 7 HD 1", ("Raiders: AC 7 HD 1", "3")),
        ("3x Raider AC 7 HD 1", ("Raider AC 7 HD 1", "3")),
    ],
)
def test_count_is_separated_from_the_description(text, expected):
    assert split_foe_count(text) == expected


@pytest.mark.parametrize(
    "text", ["3 Eyed Beast HP 9", "43 Countess 777777", "Guard AC 14 HP 9; Rifle 2d8 x3", "Scout 3"]
)
def test_number_in_a_name_or_a_statistic_is_not_a_count(text):
    assert split_foe_count(text) == (text, "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Mercenaries 3", "Mercenary 3"), ("psi-wolves", "psi-wolf"), ("Cyclops", "Cyclops")],
)
def test_only_the_plural_of_a_known_foe_becomes_singular(text, expected):
    assert convert_to_singular(text, ["Mercenary 1", "Psi-Wolf"]) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Raiders", "Raider"),
        ("Mars Pirates", "Mars Pirate"),
        ("Raiders of Mars", "Raider of Mars"),
        ("TROOPS", "TROOP"),
        *((name, None) for name in ("Man in Chains", "Cyclops", "Colossus", "Boss", "Atlas")),
        *((name, None) for name in ("Zombies", "Wolves", "Horses", "Spacemen", "Chaos", "MK2s")),
    ],
)
def test_only_an_unambiguous_plural_has_a_regular_singular(name, expected):
    assert find_regular_singular(name) == expected
