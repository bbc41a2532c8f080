"""Entering a character who exists on paper."""

import pytest

from rules.errors import UserError

BLANK_FORM = ("",) * 5


def test_both_forms_are_copied_to_the_sheet(harness):
    sheet_form = ("Doctor level 3", "MIND 16, STR 9, DEX 12", "high-g", "", "11/20")
    gear_form = ("Survival 7", "", "12", "1,500", "Civilian armour, 2 weapon cells")
    character = harness.enter_character(*sheet_form, *gear_form)
    stats = harness.get_stats(character)
    assert harness.game.format_summary(character) == "High-G'er Scientist 3"
    assert stats.hp == 11
    assert character.sheet.max_hp == 20
    assert stats.ac == 13
    assert stats.is_doctor
    assert stats.get_rank("Survival") == 7
    assert stats.get_rank("Knowledge") == 5
    assert character.gear.credits == 1_500
    assert character.gear.find_stack("Weapon Cell").quantity == 2


def test_blank_hit_points_default_to_the_maximum(harness):
    scout = harness.enter_character("Scout", "12 15 9", "", "", "", *BLANK_FORM)
    assert harness.get_stats(scout).hp == 15


@pytest.mark.parametrize(
    ("sheet_form", "expected_error"),
    [
        (("Wizard 3", "9 9 9", "", "", ""), "no profession"),
        (("Scout 0", "9 9 9", "", "", ""), "Level must be"),
        (("Scout", "9 9", "", "", ""), "3 numbers"),
        (("Scout", "9 9 9", "", "Geology", ""), "Only a Scientist"),
        (("Scout", "9 9 9", "", "", "30/12"), "HP must be"),
    ],
)
def test_invalid_value_is_rejected(harness, sheet_form, expected_error):
    with pytest.raises(UserError, match=expected_error):
        harness.enter_character(*sheet_form, *BLANK_FORM)
