"""The attack options of Vitality d20, and their damage estimates."""

from operator import attrgetter

import pytest

from rules.core.attack_options import AttackOption
from tests.rules.vitality.factories import create_marine
from tests.support.damage_enumeration import assert_estimate_is_exact


def test_estimate_with_jams_criticals_and_resistance_equals_the_enumerated_mean(harness, monster):
    marine = create_marine(harness, weapons="Pistol 1d2+1 fire 20/x2 jam 3 range 30", attack="+2")
    monster.sheet.resistances = {"fire": 2}
    option = AttackOption("Pistol")
    assert_estimate_is_exact(harness, marine, option, monster, attrgetter("vitality_lost"))


def test_estimate_of_a_full_attack_counts_each_attack_and_the_chance_of_a_jam(harness, monster):
    marine = create_marine(harness, weapons="Pistol 1d6 jam 3 range 30", attack="+6")
    option = harness.game.list_attack_options(marine)[0]
    assert option == AttackOption("Pistol", ("full attack",))
    # +8 and +3 against AC 15. A confirmed 20 adds 6, and a 1 or 2 jams if a second roll misses.
    expected_damage = 0.7 * (3.5 + 0.05 * 6) + (1 - 0.1 * 0.3) * 0.45 * (3.5 + 0.05 * 6)
    assert harness.game.estimate_damage(marine, option, monster) == pytest.approx(expected_damage)


def test_options_exclude_a_jammed_weapon(game, marine):
    game.set_field(marine, "Jammed", "Launcher")
    weapon_names = [option.weapon for option in game.list_attack_options(marine)]
    assert weapon_names == ["Rifle", "Knife", "Unarmed strike"]


def test_backup_weapon_for_a_jam_is_not_one_to_which_the_target_is_immune(harness, game, monster):
    weapons = "Rifle 2d8 range 100\nFlamer 4d8 fire range 30\nPistol 1d10 range 30"
    marine = create_marine(harness, weapons=weapons)
    monster.sheet.resistances = {"fire": "immune"}
    pistol_damage = game.estimate_damage(marine, AttackOption("Pistol"), monster)
    game.set_field(marine, "Jammed", "Rifle")
    assert game.list_attack_options(marine) == [AttackOption()]
    assert game.estimate_damage(marine, AttackOption(), monster) == pistol_damage
    harness.resolve_attack(marine, monster, faces=(15, 7), is_automatic=True)
    assert monster.sheet.vitality_lost == 7
