"""The values that are derived from a sheet."""

from tests.rules.troopers.factories import create_stats


def test_lur_has_natural_armour_that_limits_the_dex_bonus(harness):
    lur = create_stats(harness, race="Lur", DEX=18)
    assert (lur.ac, lur.dr, lur.movement) == (19, 10, [100, 150, 600])


def test_ac_modules_are_cumulative_and_only_the_best_dr_module_applies(harness):
    module_names = "AC +2", "AC +4 (rank 3)", "DR +2", "DR +3"
    trooper = create_stats(harness, "Trooper 5", *module_names, race="Synthetic")
    assert trooper.ac == 18 + 2 + 4
    assert trooper.dr == 2 + 4 + 3


def test_house_rule_sets_the_suit_ac(harness):
    harness.set_house_rule("Suit armour class", "11")
    assert create_stats(harness, "Trooper 1").ac == 11


def test_ac_includes_armour_shield_and_dex(harness):
    assert create_stats(harness, "Pilot 1", "Heavy Armor Vest", "Large Shield", DEX=16).ac == 20


def test_multiclass_character_has_the_best_value_of_any_class(harness):
    stats = create_stats(harness, "Pilot 3, Mercenary 5, Hunter 3", is_psychic=True)
    assert (stats.bhb, stats.st, stats.psychic_level) == (5, 11, 4)


def test_psychic_level_is_the_class_level_less_1(harness):
    assert create_stats(harness, "Hunter 6", is_psychic=True).psychic_level == 5
