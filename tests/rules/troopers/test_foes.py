"""The book's creatures, and creatures from a stat line."""

import pytest

from rules.errors import UserError
from rules.troopers.foes import CREATURES


def test_creatures_match_the_book():
    actual = {
        name: (creature.ac, creature.hd, creature.hp_bonus, creature.st)
        for name, creature in CREATURES.items()
    }
    assert actual == {
        "Amoeboid": (19, 4, 8, 12),
        "Angry Native": (13, 2, 2, 14),
        "Apex Predator": (16, 7, 7, 9),
        "Bug-Eyed Monster": (17, 10, 30, 6),
        "Bug": (14, 3, 0, 13),
        "Freeborn": (18, 3, 3, 13),
        "Gangboy": (13, 1, 0, 15),
        "Oort Whale": (15, 25, 25, 6),
        "Predator Pack": (15, 5, 10, 11),
        "Swarm": (15, 8, 0, 9),
        "Xenophorm": (20, 5, 5, 10),
    }


def test_stat_line_converts_descending_ac_and_derives_values_from_hit_dice(harness):
    with harness.expect_dice(4, 4, 4, 4, 3, 3):
        ogre = harness.get_stats(harness.create_foe("Ogre AC 5 HD 6+6 damage 2d6"))
    assert (ogre.max_hp, ogre.bhb, ogre.get_bonus("CON"), ogre.ac) == (28, 6, 1, 15)


def test_stat_line_with_an_unknown_word_is_rejected(harness):
    with pytest.raises(UserError, match="can't read “claws”"):
        harness.create_foe("Ogre AC 5 HD 2 claws")


def test_ap_and_range_apply_to_the_attacks_of_a_book_creature(harness):
    [attack] = harness.create_foe("Xenophorm HP 9 AP 2 range 50").sheet.creature.attacks
    assert (attack.damage, attack.ap, attack.ranges) == ("1d8", 2, (50,))


@pytest.mark.parametrize("key", ["range", "move"])
@pytest.mark.parametrize("feet", [0, 100_001])
def test_distance_out_of_bounds_is_rejected(harness, key, feet):
    with pytest.raises(UserError, match=key.upper()):
        harness.create_foe(f"Guard AC 14 HP 5 {key} {feet}")
