"""Parsing the statistics of a foe."""

import pytest

from rules.errors import UserError
from rules.generic.sheet import Sheet


@pytest.mark.parametrize("defence_key", ["AC", "defence", "Defense:"])
def test_stat_line_fills_the_sheet(harness, defence_key):
    foe = harness.create_foe(f"Cave Ogre {defence_key} 12 HP 37 attack +1 damage 1d4; Notice 2")
    assert foe.name == "Cave Ogre"
    bonuses = {"Attack": 1, "Notice": 2}
    assert foe.sheet == Sheet(max_hp=37, defence=12, bonuses=bonuses, usual_attack="d4")


def test_hp_can_be_rolled(harness):
    harness.script_dice(3, 4)
    assert harness.create_foe("Orc HP 2d8+1").sheet.max_hp == 8


@pytest.mark.parametrize(
    ("description", "expected_message"),
    [
        ("Ogre", "needs its HP"),
        ("Ogre HP 5 girth 30", "can't read “girth 30”"),
        ("Ogre armour 15 HP 5", "can't read the number"),
        ("Ogre HP 5 fire damage 1d4", "can't read “fire”"),
        ("Ogre HP 5 AC 3 defence 4", "given twice"),
        ("Ogre HP 5 HP 6", "given twice"),
        ("Ogre HP 5 damage 500d6", "40 dice"),
        ("Ogre HP 0", "from 1"),
        ("Ogre HP 5; flies", "has none"),
    ],
)
def test_description_is_rejected_unless_wholly_understood(harness, description, expected_message):
    with pytest.raises(UserError, match=expected_message):
        harness.create_foe(description)
