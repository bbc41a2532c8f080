"""Foes from a description, a template or a profession."""

import pytest

from rules.errors import UserError
from rules.vitality.tables import FOE_TEMPLATES
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import format_sheet_view, render_lines


@asserts_effect_of("Writing a foe")
def test_hit_dice_determine_hp_attack_bonus_and_xp_value(harness, game):
    with harness.expect_dice(3, 4):
        guard = harness.create_foe("Guard AC 14 HD 2 damage 1d8")
    assert game.get_health(guard).summary == "7/7 HP"
    assert guard.sheet.base_attack_bonus == 2
    assert game.get_xp_value(guard, "killed") == 150


def test_values_and_clauses_override_a_template(harness, game):
    ravager = harness.create_foe("ravagers HP 50; Spit 2d6 poison range 20; resists physical 5")
    assert game.get_health(ravager).summary == "50/50 HP"
    assert game.format_defence(ravager) == "AC 16, touch 9, resists physical 5"
    assert game.list_weapon_names(ravager)[:2] == ["Spit", "Talons"]


def test_template_accepts_a_custom_name_and_level(harness, game):
    queen = harness.create_foe("Queen Ravager HP 80 level 7")
    assert game.format_summary(queen) == "Queen, CR 7"
    assert game.get_health(queen).summary == "80/80 HP"
    assert game.list_weapon_names(queen)[0] == "Talons"


@asserts_effect_of("Soldier")
@pytest.mark.parametrize(
    "description", ["Jo Soldier 6", "Jo, soldier level 6", "Jo level 6 soldier"]
)
def test_soldier_follows_the_fighter_progression(harness, game, description):
    soldier = harness.create_foe(description)
    stats = game.get_stats(soldier)
    assert soldier.name == "Jo"
    assert game.format_summary(soldier) == "Soldier, level 6"
    assert (stats.vitality, stats.wounds) == (49, 14)
    assert soldier.sheet.saves == {"Fortitude": 7, "Reflex": 4, "Will": 2}
    assert "Rifle +8/+3" in format_sheet_view(game.build_sheet_view(soldier))


@asserts_effect_of("Writing a weapon")
def test_values_and_clauses_override_a_profession(harness, game):
    sniper = harness.create_foe("Sniper Soldier 2 AC 19 gunnery 9; Railgun 3d6 range 200")
    assert game.list_weapon_names(sniper)[:3] == ["Railgun", "Rifle", "Knife"]
    assert sniper.sheet.ac == 19
    assert sniper.sheet.skills["Gunnery"] == 9
    assert sniper.sheet.skills["Climb"] == 6


@pytest.mark.parametrize("description", ["Tomb Raider AC 12 HP 5", "Toy Soldier AC 12 HP 5"])
def test_complete_description_ignores_a_template_or_profession_in_its_name(
    harness, game, description
):
    assert game.get_health(harness.create_foe(description)).summary == "5/5 HP"


@pytest.mark.parametrize(
    ("description", "message"),
    [
        ("Ravagr", "Did you mean Ravager"),
        ("Guard AC 14", "at least its AC"),
        ("Guard AC 14 HP 5 flying", "can't read “flying”"),
        ("Guard AC 14 HP 5; sealed", "a monster has none"),
        ("Guard AC 14 HD 500", "from 1 to 99"),
        ("Guard AC 14 HP 5 range 0", "range increment"),
        ("Soldier 21", "1 to 20"),
    ],
)
def test_invalid_description_is_rejected(game, description, message):
    with pytest.raises(UserError, match=message):
        game.create_foe(description)


@pytest.mark.parametrize(
    "description",
    [
        "Guard AC 14 HP 9 damage 1d8 piercing range 30",
        "Guard AC 14 range 30 ft HP 9",
        "Raider range 30",
    ],
)
def test_range_sets_the_increment_of_the_default_weapon(harness, marine, description):
    foe = harness.create_foe(description)
    assert foe.sheet.weapons[0].range_increment == 30
    harness.resolve_attack(foe, marine, faces=[19], distance=90)
    assert marine.sheet.vitality_lost == 0


@pytest.mark.parametrize(
    ("description", "expected_summary", "expected_xp"),
    [
        ("Soldier 3", "Soldier, level 3", 225),
        ("Soldier 3 attacks 2", "Soldier, level 3", 225),
        ("Soldier 3 CR 5", "Soldier, level 3, CR 5", 375),
        ("Soldier 3 attacks 2 CR 5", "Soldier, level 3, CR 5", 375),
    ],
)
def test_soldier_level_and_cr_are_independent_of_attack_count(
    harness, game, description, expected_summary, expected_xp
):
    soldier = harness.create_foe(description)
    assert game.format_summary(soldier) == expected_summary
    assert game.get_xp_value(soldier, "killed") == expected_xp


@asserts_effect_of("Skitterer", "Raider", "Sentry drone", "Ravager", "Spitter", "Siege walker")
@pytest.mark.parametrize("name", FOE_TEMPLATES)
def test_template_deals_damage_and_is_marked_unofficial(harness, game, marine, name):
    foe = harness.create_foe(name)
    dice_count = sum(part.dice_count for part in foe.sheet.weapons[0].damage_parts)
    harness.resolve_attack(foe, marine, faces=[18, *[1] * dice_count])
    assert marine.sheet.vitality_lost >= dice_count
    [entry] = [entry for entry in game.list_lookup_entries() if entry.name == name]
    assert "Ours, not the text's" in render_lines(entry.lines)
