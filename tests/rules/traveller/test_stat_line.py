"""Parsing and formatting stat lines. The inputs have the supplement's format."""

import pytest

from rules.errors import UserError
from rules.traveller.equipment import BOOK_CATALOGUE
from rules.traveller.stat_line import (
    EXAMPLE_STAT_LINE,
    complete_stat_line,
    format_stat_line,
    parse_stat_line,
)
from tests.rules.traveller.factories import enter_stat_line


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        (EXAMPLE_STAT_LINE, EXAMPLE_STAT_LINE),
        (
            "41 Pirate 97B645 Age 30 3 terms Cr1,000 Brawling-2, Tactics-1, Vacc Suit-1 low psg",
            "Pirate 97B645 Age 30 3 terms Cr1,000 Brawling-2, Tactics-1, Vacc Suit-1 Low Passage",
        ),
        (
            "42 Doctor 58479A Age 54 9 terms Cr90,000 Medic-5, Admin-2 instruments, two mid psg",
            "Doctor 58479A Age 54 9 terms Cr90,000 Medical-5, Admin-2 "
            "Instruments, 2 × Middle Passage",
        ),
        (
            "Diplomat-2 6749C9 Age 34 4 terms Cr60,000\nVacc-2, Gun Cbt-1 gun",
            "Diplomat-2 6749C9 Age 34 4 terms Cr60,000 Vacc Suit-2, Auto Pistol-1 Auto Pistol",
        ),
        ("Surgeon 4B7896 3 terms Medic-4", "Doctor 4B7896 Age 30 3 terms Cr0 Medical-4"),
        ("Navy Captain 968B97 Jack-o-T-2", "Navy-5 968B97 Age 18 0 terms Cr0 Jack-o-T-2"),
        ("Flyer 777777 Gravities-2", "Flyer 777777 Age 18 0 terms Cr0 Gravitics-2"),
        ("Doctor 777777 Medic-2-26-", "Doctor 777777 Age 18 0 terms Cr0 Medical-2"),
        ("Doctor 777777 Medic-2\n–26– 31", "Doctor 777777 Age 18 0 terms Cr0 Medical-2"),
        ("Doctor 777777 low psg -26-", "Doctor 777777 Age 18 0 terms Cr0 Low Passage"),
        ("Doctor 777777 Medic-2 weapon", "Doctor 777777 Age 18 0 terms Cr0 Medical-2 Sword"),
    ],
)
def test_stat_line_is_parsed_and_formatted_canonically(harness, text, expected_text):
    assert format_stat_line(enter_stat_line(harness, text)) == expected_text


def test_rank_title_shared_by_several_careers_prompts_for_the_career():
    stat_line = parse_stat_line("43 Captain 968B97 Age 42 6 terms Cr30,000", BOOK_CATALOGUE)
    question = next(complete_stat_line(stat_line, BOOK_CATALOGUE, is_career_required=True))
    career_names = {option.label for option in question.options}
    assert career_names == {"Sailor", "Navy", "Marines", "Army", "Merchants"}


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("Doctor Age 50 8 terms", "can't find a UPP"),
        ("Rogue 077777", "from 1 to F"),
        ("Rogue-2 777777", "no rank 2"),
        ("Rogue 777777 99 terms", "Terms must be"),
        ("Rogue 777777 Pilot-99", "level must be"),
        ("Rogue 777777 500 guns", "Name the weapons"),
    ],
)
def test_invalid_stat_line_is_rejected(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        parse_stat_line(text, BOOK_CATALOGUE)
