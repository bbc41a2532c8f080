"""The data files, compared with a separate transcription of the book's tables."""
# ruff: noqa: E501

import pytest

from rules.troopers.tables import CLASSES, POWER_COUNTS, POWERS, SPECIALISTS, get_attribute_bonus

LEVELS = range(1, 11)
# The hit die, the XP for levels 2 to 10, the BHB for levels 1 to 10, and the ST at level 1.
CLASS_TABLES = {
    "Agent": "d6 | 1500 3000 6000 12000 25000 50000 100000 200000 400000 | 1 1 2 2 3 4 5 5 6 6 | 16",
    "Diplomat": "d6 | 1000 2000 5000 8000 14000 21000 45000 135000 250000 | 0 1 1 2 2 3 3 4 4 5 | 16",
    "Hunter": "d8 | 1200 2400 4800 9600 20000 40000 80000 160000 320000 | 1 1 1 2 2 3 4 5 6 7 | 14",
    "Mercenary": "d12 | 2000 4000 8000 16000 32000 64000 128000 256000 520000 | 1 2 3 4 5 6 7 8 9 10 | 15",
    "Pilot": "d10 | 1400 2800 5600 11000 22000 44000 88000 176000 350000 | 0 1 2 3 4 5 6 7 8 9 | 13",
    "Trooper": "d8 | 2500 5000 10000 20000 40000 100000 250000 500000 1000000 | 1 1 2 2 3 4 5 6 7 8 | 12",
}  # fmt: skip


def format_column(column):
    return " ".join("/".join(map(str, counts)) or "-" for counts in column)


def parse_integers(text):
    return [int(word) for word in text.split()]


@pytest.mark.parametrize("class_name", CLASS_TABLES)
def test_class_table_matches_the_book(class_name):
    character_class = CLASSES[class_name]
    hit_die, xp_text, bhb_text, first_st_text = CLASS_TABLES[class_name].split(" | ")
    expected_xp = [0, *parse_integers(xp_text)]
    expected_st = [int(first_st_text) - index for index in range(10)]
    assert f"d{character_class.hit_die_sides}" == hit_die
    assert [character_class.get_required_xp(level) for level in LEVELS] == expected_xp
    assert [character_class.get_bhb(level) for level in LEVELS] == parse_integers(bhb_text)
    assert [character_class.get_st(level) for level in LEVELS] == expected_st


def test_agent_skill_bonus_and_titles_match_the_book():
    agent = CLASSES["Agent"]
    assert agent.skill_bonus == (0, 1, 2, 3, 3, 4, 4, 5, 5, 6)
    titles = [agent.get_title(level) for level in (1, 2, 3, 8, 9, 10, 12)]
    assert titles == ["Pawn", "Pawn", "Knight", "Rook", "Queen", "King", "King"]


def test_skill_counts_and_power_counts_match_the_book():
    expected = "- 1 2 2/1 2/2/1 2/2/1/1 2/2/2/1/1 2/2/2/2/2 3/3/3/2/2 3/3/3/3/3"
    assert format_column(CLASSES["Hunter"].skill_counts) == expected
    assert format_column(POWER_COUNTS) == expected


def test_trooper_slots_and_call_back_match_the_book():
    trooper = CLASSES["Trooper"]
    expected_slots = "2 3/1 4/2 5/3/1 5/3/2 5/3/3/1 5/4/3/2 5/4/4/3/1 5/4/4/3/2 5/5/4/3/3"
    assert format_column(trooper.module_slot_counts) == expected_slots
    assert trooper.call_back_percent == (0, 5, 10, 15, 20, 25, 35, 35, 35, 35)


def test_number_of_powers_of_each_rank_matches_the_book():
    ranks = [power.rank for power in POWERS.values()]
    assert [ranks.count(rank) for rank in range(1, 6)] == [7, 7, 7, 6, 7]


def test_levels_past_10_are_extrapolated():
    assert CLASSES["Mercenary"].get_required_xp(12) == 520_000 + 2 * 264_000
    assert CLASSES["Mercenary"].get_bhb(12) == 12
    assert CLASSES["Trooper"].get_st(12) == 2


def test_attribute_bonuses_match_table_1():
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert [get_attribute_bonus(score) for score in range(3, 19)] == expected
    assert get_attribute_bonus(20) == 4
    assert get_attribute_bonus(25) == 5


def test_cook_upkeep_and_wage_match_table_15():
    assert SPECIALISTS["Cook"].upkeep == 500
    assert SPECIALISTS["Cook"].wage == 20_000
