"""Evasion, parries and reloading, which must not depend on the order of a round's commands."""

import pytest

from rules.traveller.evasion import start_evading
from tests.rules.traveller.factories import create_player, list_physical_scores
from tests.support.rules_harness import render_result

UNHURT_SCORES = [7, 7, 7]
FIRST_BLOOD_FACES = [1, 1, 1, 1]
"""Three wound dice, and the die that selects Str."""


def start_duel(harness, npc_line, foe_line, opening_range="short"):
    """Return an NPC of the party and a foe. Attacks on both are provisional, and not deferred."""
    harness.set_house_rule("Fights open at", opening_range)
    ann = harness.create_foe(npc_line, "Ann", role="npc")
    foe = harness.create_foe(foe_line, "Thug")
    harness.start_combat([ann], [foe])
    return ann, foe


def resolve_evasion(harness, character, faces=()):
    with harness.expect_dice(*faces):
        return render_result(start_evading(harness.get_stats(character)))


@pytest.mark.parametrize(("roll", "expected_scores"), [(9, UNHURT_SCORES), (10, [4, 7, 7])])
@pytest.mark.parametrize("is_evasion_first", [True, False])
def test_evasion_is_minus_4_at_long_range_in_either_order(
    harness, is_evasion_first, roll, expected_scores
):
    # The rifle is +3 against no armour, and −1 at long range.
    ann, foe = start_duel(harness, "777777", "777777 Rifle", "long")
    if is_evasion_first:
        resolve_evasion(harness, ann)
    is_miss = is_evasion_first and expected_scores == UNHURT_SCORES
    harness.resolve_attack(foe, ann, faces=[] if is_miss else FIRST_BLOOD_FACES, manual_roll=roll)
    if not is_evasion_first:
        resolve_evasion(harness, ann)
    assert list_physical_scores(harness, ann) == expected_scores


def test_evasion_ends_with_its_round(harness):
    ann, foe = start_duel(harness, "777777 Rifle", "777777 Rifle", "long")
    resolve_evasion(harness, ann)
    harness.end_round()
    harness.resolve_attack(foe, ann, faces=FIRST_BLOOD_FACES, manual_roll=6)
    harness.resolve_attack(ann, foe, manual_roll=2)
    harness.end_round()
    resolve_evasion(harness, ann)
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_evasion_reverts_a_fatal_hit_with_its_first_blood_and_serious_wounds(harness):
    ann, foe = start_duel(harness, "222777", "777777 Rifle", "long")
    harness.resolve_attack(foe, ann, faces=[6, 6, 6, 1, 1], manual_roll=6)
    assert harness.get_stats(ann).is_dead
    assert "A hit for 18 earlier this round now misses" in resolve_evasion(harness, ann)
    assert list_physical_scores(harness, ann) == [2, 2, 2]
    assert not ann.sheet.has_serious_wounds
    assert ann.sheet.wounds_before_combat is None


def test_second_hit_becomes_first_blood_when_the_first_is_evaded(harness):
    # The SMG is +5 against no armour, and −3 at long range.
    ann, foe = start_duel(harness, "777777", "777777 SMG", "long")
    harness.resolve_attack(foe, ann, faces=[3, 3, 6, 6, *FIRST_BLOOD_FACES, 2, 2, 1])
    resolve_evasion(harness, ann, faces=[3])
    assert list_physical_scores(harness, ann) == [7, 7, 2]


@pytest.mark.parametrize(("healing", "expected_total"), [(2, 17), (5, 20), (9, 21)])
def test_healing_still_applies_after_a_hit_is_evaded(harness, healing, expected_total):
    ann, foe = start_duel(harness, "777777", "777777 SMG", "long")
    harness.resolve_attack(foe, ann, faces=[3, 3, 6, 6, *FIRST_BLOOD_FACES, 2, 2, 2])
    harness.game.apply_healing(ann, healing, None)
    resolve_evasion(harness, ann, faces=[3])
    assert sum(list_physical_scores(harness, ann)) == expected_total


@pytest.mark.parametrize(("damage", "expected_total"), [(18, 3), (20, 1), (30, 0)])
def test_fatal_damage_applies_in_full_after_a_hit_is_evaded(harness, damage, expected_total):
    ann, foe = start_duel(harness, "777777", "777777 Rifle", "long")
    harness.resolve_attack(foe, ann, faces=FIRST_BLOOD_FACES, manual_roll=6)
    harness.game.apply_damage(ann, damage, None)
    resolve_evasion(harness, ann)
    assert sum(list_physical_scores(harness, ann)) == expected_total


@pytest.mark.parametrize(("override", "own_faces"), [(None, []), ("hit", [6, 6, 6, 1, 1])])
def test_revised_attack_has_the_same_dice_whatever_the_outcome_of_the_targets_attack(
    harness, override, own_faces
):
    line = "Marines 777777 Cutlass-3, Revolver-1 Cutlass, Revolver"
    ann, foe = start_duel(harness, line, "777777 Sword, Cloth")
    harness.resolve_attack(foe, ann, manual_roll=5)
    harness.resolve_attack(
        ann, foe, faces=[1, 2, 1, *own_faces], weapon="Revolver", manual_roll=2, override=override
    )
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_blade_that_is_equipped_after_shooting_parries_only_from_the_next_round(harness):
    line = "Marines 777777 Cutlass-2, Revolver-3 Cutlass, Revolver"
    ann, foe = start_duel(harness, line, "777777 Sword, Cloth")
    harness.resolve_attack(ann, foe, manual_roll=2)
    harness.game.equip_item(ann, harness.game.catalogue["Cutlass"], "cutlass")
    harness.resolve_attack(foe, ann, faces=[1, 2, 1], manual_roll=5)
    harness.end_round()
    harness.resolve_attack(foe, ann, manual_roll=5)
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_outcome_that_the_gm_imposes_is_not_revised(harness):
    ann, foe = start_duel(harness, "777777", "777777 Rifle", "long")
    harness.resolve_attack(foe, ann, faces=FIRST_BLOOD_FACES, manual_roll=6, override="hit")
    resolve_evasion(harness, ann)
    assert list_physical_scores(harness, ann) == [4, 7, 7]


@pytest.mark.parametrize("is_defender_first", [True, False])
def test_parry_uses_the_attacks_weapon_and_not_the_equipped_gun(harness, is_defender_first):
    # The sword is +3 against no armour and +1 at short range, so 5 hits without a parry of −2.
    line = "Marines 777777 Cutlass-2, Revolver-3 Cutlass, Revolver"
    ann, foe = start_duel(harness, line, "777777 Sword, Cloth")
    if is_defender_first:
        harness.resolve_attack(ann, foe, weapon="Cutlass", manual_roll=2)
        harness.resolve_attack(foe, ann, manual_roll=5)
    else:
        harness.resolve_attack(foe, ann, faces=[1, 2, 1], manual_roll=5)
        harness.resolve_attack(ann, foe, weapon="Cutlass", manual_roll=2)
    assert list_physical_scores(harness, ann) == UNHURT_SCORES


@pytest.mark.parametrize("is_defender_first", [True, False])
def test_character_who_shoots_does_not_parry_with_the_equipped_blade(harness, is_defender_first):
    line = "Marines 777777 Cutlass-3, Revolver-1 Cutlass, Revolver"
    ann, foe = start_duel(harness, line, "777777 Sword, Cloth")
    if is_defender_first:
        harness.resolve_attack(ann, foe, weapon="Revolver", manual_roll=2)
        harness.resolve_attack(foe, ann, faces=[1, 2, 1], manual_roll=5)
    else:
        harness.resolve_attack(foe, ann, manual_roll=5)
        harness.resolve_attack(ann, foe, faces=[1, 2, 1], weapon="Revolver", manual_roll=2)
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_firing_an_untrained_gun_adds_3_to_an_earlier_attack(harness):
    ann, foe = start_duel(harness, "Doctor 777777 Sword, Revolver", "777777 Rifle", "long")
    harness.resolve_attack(foe, ann, manual_roll=3)
    harness.resolve_attack(ann, foe, faces=FIRST_BLOOD_FACES, weapon="Revolver", manual_roll=2)
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_untrained_gun_is_not_wielded_until_it_is_equipped(harness):
    ann = create_player(harness, "Doctor 777777 Revolver")
    ann.sheet.equipped.clear()
    assert harness.game.list_weapon_names(ann) == ["Hands", "Revolver"]


def test_equipping_a_weapon_replaces_that_of_the_last_attack(harness):
    ann = create_player(harness, "777777 Revolver-1 Cutlass, Revolver")
    harness.resolve_attack(ann, weapon="Cutlass", manual_roll=2)
    assert harness.get_stats(ann).wielded_weapon.name == "Cutlass"
    harness.game.equip_item(ann, harness.game.catalogue["Revolver"], "revolver")
    assert harness.get_stats(ann).wielded_weapon.name == "Revolver"


def test_character_knocked_out_in_a_round_parries_until_it_ends(harness):
    ann, foe = start_duel(harness, "777777 Cutlass-2", "777777 Sword")
    harness.game.apply_damage(ann, 7, "Str")
    assert harness.get_stats(ann).can_defend
    harness.resolve_attack(foe, ann, manual_roll=5)
    assert list_physical_scores(harness, ann) == [0, 7, 7]
    harness.combat.end_round()
    assert not harness.get_stats(ann).can_defend


@pytest.mark.parametrize(
    ("weapon_name", "shot_count"), [("Military Crossbow", 1), ("Repeating Crossbow", 10)]
)
def test_reloading_takes_two_rounds_while_evading(harness, weapon_name, shot_count):
    ann, _ = start_duel(harness, f"777777 {weapon_name}-1", "777777")
    ann.sheet.shots_fired[weapon_name] = shot_count
    resolve_evasion(harness, ann)
    assert ann.sheet.shots_fired == {weapon_name: shot_count}
    harness.end_round()
    resolve_evasion(harness, ann)
    assert ann.sheet.shots_fired == {}
    assert ann.sheet.find_effect("Evading")
