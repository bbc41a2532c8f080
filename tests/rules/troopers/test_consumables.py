"""Kits, drugs and reloading. The default character has ST 16 and 20 HP."""

import pytest

from rules.core.character import Effect
from rules.core.health import Condition
from rules.core.inventory import build_money_stack
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.troopers.charges import count_charges
from rules.troopers.consumables import apply_automatic_kit
from rules.troopers.equipment import EQUIPMENT
from rules.troopers.recovery import elapse_rounds
from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import render_result

ROUNDS_PER_MINUTE = 6
BOOSTER_NAME = "Booster Drug (STR)"


def use_item(harness, user, item_name, patient, faces=()):
    with harness.expect_dice(*faces):
        return harness.game.use_item(user, EQUIPMENT[item_name], patient)


def get_charge_count(harness, user, item_name):
    if normalize_name(item_name) not in user.gear.stacks:
        return 0
    return count_charges(harness.get_stats(user), EQUIPMENT[item_name])


def give_booster(harness, patient, faces):
    medic = create_character(harness, "Diplomat 1", BOOSTER_NAME)
    return use_item(harness, medic, BOOSTER_NAME, patient, faces)


@pytest.mark.parametrize(
    ("damage", "spent_count", "expected_damage", "expected_charge_count"),
    [(10, 0, 3, 13), (2, 0, 0, 18), (10, 16, 6, 0)],
    ids=["whole roll", "limited by damage", "limited by supply"],
)
@asserts_effect_of("Med Kit")
def test_med_kit_heals_2d4_from_a_supply_of_20(
    harness, damage, spent_count, expected_damage, expected_charge_count
):
    medic = create_character(harness, "Diplomat 1", "Med Kit")
    patient = create_character(harness, lethal=damage)
    medic.gear.spend_charges("medkit", spent_count)
    use_item(harness, medic, "Med Kit", patient, faces=(3, 4))
    assert patient.sheet.lethal == expected_damage
    assert get_charge_count(harness, medic, "Med Kit") == expected_charge_count


def test_med_kit_is_removed_after_healing_20(harness):
    medic = create_character(harness, "Diplomat 1", "Med Kit", hp=40, lethal=30)
    for _ in range(3):
        use_item(harness, medic, "Med Kit", medic, faces=(4, 4))
    assert medic.sheet.lethal == 10
    assert medic.gear.stacks == {}


def test_med_kit_doses_in_a_combat_take_effect_at_the_end_of_the_round(harness):
    medic = create_character(harness, "Diplomat 1", "Med Kit")
    patient = create_character(harness, lethal=15)
    harness.start_combat([medic, patient], [create_target(harness)], faces=(6, 1))
    use_item(harness, medic, "Med Kit", patient, faces=(3, 4))
    use_item(harness, medic, "Med Kit", patient, faces=(1, 1))
    assert patient.sheet.lethal == 15
    harness.end_round()
    assert patient.sheet.lethal == 15 - 7 - 2
    assert patient.sheet.effects == []


@pytest.mark.parametrize(
    ("item_name", "patient_fields", "expected_error"),
    [
        ("Med Kit", {}, "unhurt"),
        ("Med Kit", {"lethal": 40, "is_dead": True}, "is dead"),
        ("Triage Kit", {}, "unhurt"),
        ("Auto Doc", {}, "unhurt"),
        ("Last Chance Kit", {"lethal": 25}, "not dead"),
        ("Aid Kit", {"lethal": 5}, "only when fitted"),
        ("Handgun", {}, "already full"),
    ],
)
def test_invalid_use_is_rejected_and_spends_nothing(
    harness, item_name, patient_fields, expected_error
):
    medic = create_character(harness, "Diplomat 1", item_name)
    initial_stacks = dict(medic.gear.stacks)
    with pytest.raises(UserError, match=expected_error):
        use_item(harness, medic, item_name, create_character(harness, **patient_fields))
    assert medic.gear.stacks == initial_stacks


def test_incapacitated_user_cannot_use_a_kit(harness):
    medic = create_character(harness, "Diplomat 1", "Med Kit", lethal=20)
    with pytest.raises(UserError, match="can't act"):
        use_item(harness, medic, "Med Kit", medic)


@pytest.mark.parametrize(("damage", "faces", "expected_damage"), [(10, (2, 4), 4), (0, (), 0)])
@asserts_effect_of("Self-Healing Kit")
def test_fitted_self_healing_kit_heals_2d4_when_wounded(harness, damage, faces, expected_damage):
    trooper = create_character(harness, "Trooper 1", "Self-Healing Kit", lethal=damage)
    with harness.expect_dice(*faces):
        apply_automatic_kit(harness.get_stats(trooper))
    assert trooper.sheet.lethal == expected_damage
    assert get_charge_count(harness, trooper, "Self-Healing Kit") == 20 - sum(faces)


@asserts_effect_of("Triage Kit")
def test_triage_kit_heals_d8_plus_2_and_prevents_death(harness):
    medic = create_character(harness, "Diplomat 1", "Triage Kit")
    patient = create_character(harness, lethal=28)
    use_item(harness, medic, "Triage Kit", patient, faces=(3,))
    assert patient.sheet.lethal == 28 - (3 + 2)
    assert get_charge_count(harness, medic, "Triage Kit") == 0
    elapse_rounds(harness.get_stats(patient), 60 * ROUNDS_PER_MINUTE)
    assert not patient.sheet.is_dead


def test_triage_kit_stabilises_a_patient_below_0_hp(harness):
    medic = create_character(harness, "Diplomat 1", "Triage Kit")
    patient = create_character(harness, hp=5, lethal=12)
    use_item(harness, medic, "Triage Kit", patient, faces=(1,))
    assert harness.get_stats(patient).condition is Condition.STABLE


@pytest.mark.parametrize("level", [2, 5])
@asserts_effect_of("Aid Kit")
def test_auto_doc_in_a_suit_holds_50_points_per_trooper_level(harness, level):
    trooper = create_character(harness, f"Trooper {level}", "Aid Kit", lethal=12)
    use_item(harness, trooper, "Aid Kit", trooper)
    assert trooper.sheet.lethal == 0
    assert get_charge_count(harness, trooper, "Aid Kit") == 50 * level - 12


@asserts_effect_of("Auto Doc")
def test_auto_doc_stabilises_a_patient_that_it_cannot_heal_fully(harness):
    medic = create_character(harness, "Diplomat 1", "Auto Doc")
    patient = create_character(harness, lethal=28)
    medic.gear.spend_charges("autodoc", 47)
    use_item(harness, medic, "Auto Doc", patient)
    assert patient.sheet.lethal == 25
    assert patient.sheet.is_stable
    assert get_charge_count(harness, medic, "Auto Doc") == 0


def test_auto_doc_cures_the_disease_of_an_unwounded_patient(harness):
    medic = create_character(harness, "Diplomat 1", "Auto Doc")
    patient = create_character(harness, effects=[Effect(name="Diseased")])
    use_item(harness, medic, "Auto Doc", patient)
    assert patient.sheet.effects == []


@pytest.mark.parametrize(
    ("faces", "expected_scores"), [((16,), {}), ((15, 1, 4), {"STR": 6}), ((15, 6, 1), {"CHA": 9})]
)
@asserts_effect_of("Purge Kit")
def test_purge_kit_cures_and_a_failed_save_costs_1d4_of_an_attribute(
    harness, faces, expected_scores
):
    medic = create_character(harness, "Diplomat 1", "Purge Kit")
    patient = create_character(harness, effects=[Effect(name="Diseased"), Effect(name="Poisoned")])
    use_item(harness, medic, "Purge Kit", patient, faces)
    assert patient.sheet.effects == []
    assert patient.sheet.scores == expected_scores
    assert get_charge_count(harness, medic, "Purge Kit") == 1


@pytest.mark.parametrize(
    ("medic_face", "patient_face", "is_dead_expected"),
    [(2, 19, False), (2, 18, True), (18, 16, False), (18, 15, True)],
)
@asserts_effect_of("Last Chance Kit")
def test_last_chance_save_adds_negative_hp_to_the_target_and_the_success_level_to_the_roll(
    harness, medic_face, patient_face, is_dead_expected
):
    """The target is ST 6 + 13 for -13 HP. The medic's 18 against ST 16 is success level 3."""
    medic = create_character(harness, "Diplomat 1", "Last Chance Kit")
    patient = create_character(harness, "Mercenary 10")
    harness.game.apply_damage(patient, 20 + 13, None)
    use_item(harness, medic, "Last Chance Kit", patient, faces=(medic_face, patient_face))
    assert patient.sheet.is_dead is is_dead_expected
    assert harness.get_stats(patient).hp == (-13 if is_dead_expected else 0)
    assert get_charge_count(harness, medic, "Last Chance Kit") == 0


@pytest.mark.parametrize("attribute", ["STR", "DEX", "CON"])
@asserts_effect_of("Booster Drug (STR)", "Booster Drug (DEX)", "Booster Drug (CON)")
def test_booster_adds_1d6_for_two_hours_and_no_hit_points(harness, attribute):
    drug_name = f"Booster Drug ({attribute})"
    patient = create_character(harness, "Diplomat 1", drug_name, hit_dice=[4])
    stats = harness.get_stats(patient)
    use_item(harness, patient, drug_name, patient, faces=(6,))
    assert get_charge_count(harness, patient, drug_name) == 0
    elapse_rounds(stats, 120 * ROUNDS_PER_MINUTE - 1)
    assert stats.get_score(attribute) == 16
    assert stats.max_hp == 20
    elapse_rounds(stats, 1)
    assert stats.get_score(attribute) == 10


def test_second_booster_dose_is_cumulative_after_a_successful_save(harness):
    patient = create_character(harness)
    give_booster(harness, patient, faces=(2,))
    give_booster(harness, patient, faces=(17, 3))
    assert harness.get_stats(patient).get_score("STR") == 10 + 2 + 3
    assert harness.game.can_act(patient)


def test_second_booster_dose_causes_a_collapse_after_a_failed_save(harness):
    patient = create_character(harness)
    give_booster(harness, patient, faces=(3,))
    assert harness.get_stats(patient).get_score("STR") == 13
    assert "collapse for 3 minutes" in render_result(give_booster(harness, patient, faces=(14, 2)))


def test_booster_collapse_lasts_a_minute_per_point_and_each_dose_adds_1_to_the_target(harness):
    def get_collapse_rounds(dose_count, save_face):
        patient = create_character(harness)
        give_booster(harness, patient, faces=(1,))
        for _ in range(dose_count - 2):
            give_booster(harness, patient, faces=(20, 1))
        give_booster(harness, patient, faces=(save_face, 1))
        assert not harness.game.can_act(patient)
        return patient.sheet.find_effect("Collapsed").rounds

    assert get_collapse_rounds(2, 10) - get_collapse_rounds(2, 13) == 3 * ROUNDS_PER_MINUTE
    assert get_collapse_rounds(3, 10) - get_collapse_rounds(2, 10) == ROUNDS_PER_MINUTE


def test_booster_is_harmful_only_within_24_hours_of_a_dose(harness):
    patient = create_character(harness)
    stats = harness.get_stats(patient)
    booster = EQUIPMENT[BOOSTER_NAME]
    assert not harness.game.can_item_harm(booster, patient)
    give_booster(harness, patient, faces=(1,))
    elapse_rounds(stats, 24 * 60 * ROUNDS_PER_MINUTE - 1)
    assert harness.game.can_item_harm(booster, patient)
    elapse_rounds(stats, 1)
    assert not harness.game.can_item_harm(booster, patient)


@pytest.mark.parametrize(
    ("weapon_name", "expected_shot_count", "expected_price"),
    [("Handgun", 10, 0), ("Auto Gun", 150, 0), ("Net Gun", 5, 200)],
)
def test_reload_restores_every_shot(harness, weapon_name, expected_shot_count, expected_price):
    user = create_character(harness, "Diplomat 1", weapon_name)
    user.gear.add_stack(build_money_stack(500))
    user.gear.spend_charges(normalize_name(weapon_name), 3)
    use_item(harness, user, weapon_name, user)
    assert get_charge_count(harness, user, weapon_name) == expected_shot_count
    assert user.gear.credits == 500 - expected_price


def test_only_an_expendable_item_is_consumed(harness):
    user = create_character(harness, "Diplomat 1", "Smoke Rocket", "Camp Lantern")
    assert use_item(harness, user, "Smoke Rocket", user)
    assert use_item(harness, user, "Camp Lantern", user) is None
    assert list(user.gear.stacks) == [normalize_name("Camp Lantern")]


@asserts_effect_of("Handcuffs")
@pytest.mark.parametrize(("face", "expected_names"), [(18, ["Handcuffed"]), (19, [])])
def test_breaking_handcuffs_is_a_str_save_at_minus_10(harness, face, expected_names):
    guard = create_character(harness, "Diplomat 1", "Handcuffs")
    captive = create_character(harness, "Diplomat 6", STR=16)  # ST 11
    use_item(harness, guard, "Handcuffs", captive)
    use_item(harness, guard, "Handcuffs", captive, faces=(face,))
    assert [effect.name for effect in captive.sheet.effects] == expected_names


def test_dying_user_cannot_fire_a_smoke_rocket(harness):
    user = create_character(harness, "Diplomat 1", "Smoke Rocket", lethal=22)
    with pytest.raises(UserError, match="dying"):
        use_item(harness, user, "Smoke Rocket", user)


@pytest.mark.parametrize("name", ["Stopper Bomb", "Mass Tanglefoot Projector", "Hellfire I"])
def test_using_a_bomb_or_a_field_weapon_without_an_attack_is_rejected(harness, name):
    user = create_character(harness, "Diplomat 1", name)
    with pytest.raises(UserError, match="is a weapon"):
        use_item(harness, user, name, user)
    assert user.gear.find_stack(name).quantity == 1
