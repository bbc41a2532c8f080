"""The attack options of Colonial Troopers, and their damage estimates."""

from operator import attrgetter

import pytest

from rules.core.attack_options import AttackOption
from rules.core.forecast import Scenario, run_forecast
from rules.core.name_matching import normalize_name
from tests.rules.troopers.factories import create_character, create_target
from tests.support.damage_enumeration import assert_estimate_is_exact

get_damage = attrgetter("lethal")


def list_option_weapons(harness, character):
    return [option.weapon for option in harness.game.list_attack_options(character)]


def test_forecast_of_two_mercenaries_against_seven_bugs_matches_the_book(harness):
    """The expected fraction is from a separate simulation of the book's rules.

    Each Mercenary has AAC 17, and fires 3 rounds at +3 for 2d6 + 1. Each Bug fires at +3 for 2d12.
    All are within reach of Unstoppable, without which the fraction is 0.15.
    """
    expected_win_fraction = 0.61
    fields = {"hp": 30, "DEX": 14, "specialty": "Auto Gun"}
    party = [
        create_character(harness, "Mercenary 1", "Auto Gun", "Heavy Armor Vest", **fields)
        for _ in range(2)
    ]
    bugs = [harness.create_foe("Bug HP 10", f"Bug {number}") for number in range(1, 8)]
    combat = harness.start_combat(party, bugs, faces=(5, 2))
    scenario = Scenario.from_combat(combat, is_in_progress=False)
    forecast = run_forecast(scenario, seed=1, trial_count=150)
    win_fraction = forecast.win_count / forecast.trial_count
    assert win_fraction == pytest.approx(expected_win_fraction, abs=forecast.get_margin())


def test_bug_has_its_routine_and_an_armor_slicer_that_pierces_3_dr(harness):
    bug = harness.create_foe("Bug HP 10")
    routine, slicer = harness.game.list_attack_options(bug)
    assert (routine, slicer) == (AttackOption(), AttackOption("Armor Slicer"))
    target = create_target(harness, 14, "DR 4")
    # +3 hits on 11 to 19 for 2d12 − 1, and on a 20 for 2 × 2d12 − 1.
    assert harness.game.estimate_damage(bug, slicer, target) == pytest.approx(0.45 * 12 + 0.05 * 25)
    assert_estimate_is_exact(harness, bug, routine, target, get_damage)


@pytest.mark.parametrize(
    ("weapon_name", "target_description"),
    [
        ("Handgun", "Target AAC 18 HP 500 DR 5"),
        ("Shiv", "Target AAC 40 HP 500"),
        ("Shiv", "Swarm HP 50"),
    ],
)
def test_estimate_equals_the_enumerated_mean(harness, weapon_name, target_description):
    attacker = create_character(harness, "Mercenary 3", weapon_name, STR=16, INT=16)
    target = harness.create_foe(target_description)
    assert_estimate_is_exact(harness, attacker, AttackOption(weapon_name), target, get_damage)


def test_estimate_of_a_cone_counts_the_save_after_a_miss(harness):
    attacker = create_character(harness, "Diplomat 1", "Small Flamer")
    target = create_target(harness, 11, "ST 16")
    # 9 faces hit, 1 is critical, and after the other 10 the save fails on 1 to 15.
    expected_damage = 5 * (0.45 + 2 * 0.05 + 0.5 * 0.75)
    damage = harness.game.estimate_damage(attacker, AttackOption("Small Flamer"), target)
    assert damage == pytest.approx(expected_damage)


def test_estimate_counts_the_shots_of_each_rate_of_fire_and_a_reload(harness):
    attacker = create_character(harness, "Diplomat 1", "Assault Rifle")
    target = create_target(harness, 11)

    def get_estimates_by_modes():
        return {
            option.modes: harness.game.estimate_damage(attacker, option, target)
            for option in harness.game.list_attack_options(attacker)
            if option.weapon == "Assault Rifle"
        }

    # A shot has a mean of 7 on 11 to 19, and twice that on a 20. Full auto is at −2.
    assert get_estimates_by_modes() == pytest.approx(
        {(): 2 * 3.85, ("burst",): 3 * 3.85, ("full auto",): 6 * 3.15}
    )
    attacker.gear.spend_charges(normalize_name("Assault Rifle"), 27)
    assert list(get_estimates_by_modes()) == [(), ("burst",)]
    attacker.gear.spend_charges(normalize_name("Assault Rifle"), 3)
    assert get_estimates_by_modes() == pytest.approx(
        {("reload",): 3.85, ("burst", "reload"): 1.5 * 3.85, ("full auto", "reload"): 3 * 3.15}
    )
    result = harness.resolve_attack(attacker, target, modes=("full auto", "reload"))
    assert "reloads the Assault Rifle" in result


def test_options_exclude_consumed_weapons_and_a_reload_that_costs_money(harness):
    attacker = create_character(harness, "Diplomat 1", "Net Gun", "Baby Nuke", "Handgun")
    assert list_option_weapons(harness, attacker) == ["Net Gun", "Handgun"]
    attacker.gear.spend_charges(normalize_name("Net Gun"), 5)
    assert list_option_weapons(harness, attacker) == ["Handgun", "Fists"]


def test_options_for_the_extra_action_of_a_suit_exclude_the_weapon_that_has_fired(harness):
    trooper = create_character(harness, "Trooper 9", "Trooper Second", "Handgun", "Shiv")
    target = create_target(harness)
    harness.start_combat([trooper], [target], faces=(6, 1))
    harness.resolve_attack(trooper, target, faces=(1,), weapon="Handgun")
    assert list_option_weapons(harness, trooper) == ["Shiv", "Fists"]


def test_estimate_includes_the_second_attack_of_a_mercenary(harness):
    mercenary = create_character(harness, "Mercenary 6", "Revolver")
    target = create_target(harness, 11 + harness.get_stats(mercenary).bhb)
    damage = harness.game.estimate_damage(mercenary, AttackOption("Revolver"), target)
    # Two shots that hit on 11, and one at −5. A 20 counts twice.
    assert damage == pytest.approx(4.5 * (2 * 0.55 + 0.3))


def test_typed_damage_replaces_the_alternative_attacks(harness):
    bug = harness.create_foe("Bug HP 10 damage 1d4")
    assert harness.game.list_attack_options(bug) == [AttackOption()]
