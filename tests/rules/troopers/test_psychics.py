"""Psychic powers, and the defences against them."""

import pytest

from rules.core.character import Effect
from rules.errors import UserError
from rules.troopers.power_names import PowerName
from rules.troopers.tables import POWERS
from tests.rules.troopers.factories import create_character, create_psychic, create_target
from tests.support.rule_coverage import asserts_effect_of


def test_failed_power_deals_its_margin_as_nonlethal_damage(harness):
    psychic = create_psychic(harness, "ESP")
    assert "4 feedback" in harness.resolve_throw(psychic, "esp", faces=(7,))
    assert psychic.sheet.nonlethal == 4
    assert psychic.sheet.lethal == 0


def test_power_that_the_psychic_lacks_is_rejected(harness):
    with pytest.raises(UserError, match="does not have the power"):
        harness.resolve_throw(create_psychic(harness, "ESP"), "Command")


@asserts_effect_of("Empathic Cure")
def test_empathic_cure_heals_only_another_character_and_damages_the_psychic(harness):
    psychic = create_psychic(harness, "Empathic Cure")
    patient = create_character(harness, name="Cy", lethal=15)
    harness.resolve_throw(psychic, "Empathic Cure", faces=(11, 3), opponent=patient)
    assert patient.sheet.lethal == 6
    assert psychic.sheet.lethal == 3
    with pytest.raises(UserError, match="someone else"):
        harness.resolve_throw(psychic, "Empathic Cure")


@pytest.mark.parametrize(
    ("ward_names", "resistance_face", "expected_damage"),
    [([], 16, 12), ([], 17, 0), (["Psionic Shield"], 16, 7), (["Psionic Repeller"], 12, 0)],
)
@asserts_effect_of("Psionic Shock", "Psionic Shield", "Psionic Repeller")
def test_psychic_wins_ties_and_wards_apply(harness, ward_names, resistance_face, expected_damage):
    psychic = create_psychic(harness, "Psionic Shock")
    target = create_character(harness, "Diplomat 1", *ward_names, name="Cy")
    damage_faces = (4, 4, 4) if expected_damage else ()
    faces = (11, resistance_face, *damage_faces)
    harness.resolve_throw(psychic, "Psionic Shock", faces, opponent=target)
    assert target.sheet.nonlethal == expected_damage


@pytest.mark.parametrize(("face", "expected_text"), [(13, "is cloaked"), (14, "success")])
def test_cloak_psionics_blocks_sensing_up_to_its_margin_and_starts_its_duration(
    harness, face, expected_text
):
    cloak = Effect(name="Cloak Psionics", modifiers={"margin": 2})
    target = create_character(harness, name="Cy", effects=[cloak])
    psychic = create_psychic(harness, "ESP")
    assert expected_text in harness.resolve_throw(psychic, "ESP", faces=(face,), opponent=target)
    assert target.sheet.find_effect("Cloak Psionics").rounds == 60


@asserts_effect_of("Empathic Boost")
def test_empathic_boost_lasts_10_minutes_and_is_followed_by_a_30_minute_penalty(harness):
    psychic = create_psychic(harness, "Empathic Boost")
    stats = harness.get_stats(psychic)
    harness.resolve_throw(psychic, "Empathic Boost (STR)", faces=(11, 6))
    assert stats.get_score("STR") == 16
    with harness.expect_dice(2, 3):
        harness.game.apply_rest(psychic, days=0, minutes=10)
    assert stats.get_score("STR") == 5
    harness.game.apply_rest(psychic, days=0, minutes=30)
    assert stats.get_score("STR") == 10


@asserts_effect_of("Revivify")
def test_revivify_restores_1_hp_and_a_failed_throw_costs_1d6_int(harness):
    psychic = create_psychic(harness, "Revivify")
    patient = create_character(harness, name="Cy", lethal=40, is_dead=True, INT=12)
    harness.resolve_throw(psychic, "Revivify", faces=(11, 1, 2, 3, 5, 4), opponent=patient)
    assert harness.game.get_health(patient).summary == "1/20 HP"
    assert patient.sheet.scores["INT"] == 8
    assert psychic.sheet.nonlethal == 6


def test_every_power_name_is_in_the_table():
    assert set(PowerName) <= POWERS.keys()


@asserts_effect_of("Cloak Psionics")
def test_cloak_psionics_stores_its_margin_on_the_target(harness):
    target = create_character(harness, name="Cy")
    psychic = create_psychic(harness, "Cloak Psionics")
    harness.resolve_throw(psychic, "Cloak Psionics", faces=(13,), opponent=target)
    assert target.sheet.effects == [Effect(name="Cloak Psionics", modifiers={"margin": 2})]


@asserts_effect_of("Aura Field")
def test_aura_field_absorbs_each_strike_of_a_creature_separately(harness):
    psychic = create_character(harness, "Diplomat 6", powers=["Aura Field"], CHA=12)
    harness.resolve_throw(psychic, "Aura Field", faces=(18,))
    creature = harness.create_foe("Bug-Eyed Monster HP 60")
    tentacle_faces = (18, 5, 18, 18)  # to hit, damage, the field and the grip
    harness.resolve_attack(creature, psychic, faces=(*tentacle_faces * 4, 18, 5, 5, 18))
    assert psychic.sheet.lethal == 0


def test_aura_field_counts_a_burst_as_one_strike(harness):
    psychic = create_character(harness, "Diplomat 6", effects=[Effect(name="Aura Field")])
    attacker = create_character(harness, "Diplomat 1", "Auto Gun")
    harness.resolve_attack(attacker, psychic, faces=(15, 3, 3, 18, 15, 3, 3, 15, 3, 3))
    assert psychic.sheet.lethal == 18 - 10


def test_fallen_aura_field_cannot_be_raised_before_the_next_turn(harness):
    psychic = create_psychic(harness, "Aura Field")
    foe = create_target(harness)
    harness.start_combat([psychic], [foe], faces=(1, 6))
    harness.resolve_throw(psychic, "Aura Field", faces=(18,))
    harness.resolve_attack(foe, psychic, faces=(15, 3, 2))
    with pytest.raises(UserError, match="until their turn"):
        harness.resolve_throw(psychic, "Aura Field")
    harness.combat.advance_if_contested()
    harness.resolve_throw(psychic, "Aura Field", faces=(18,))
    assert [effect.name for effect in psychic.sheet.effects] == ["Aura Field"]


@asserts_effect_of("Psi Blade")
@pytest.mark.parametrize(("ward_names", "expected_damage"), [([], 12), (["Psionic Shield"], 7)])
def test_psi_blade_ignores_dr_but_not_a_psionic_shield(harness, ward_names, expected_damage):
    psychic = create_psychic(harness, "Psi Blade")
    target = create_character(harness, "Diplomat 1", "Shock Plates 3", *ward_names)
    harness.resolve_throw(psychic, "Psi Blade", faces=(11,))
    harness.resolve_attack(psychic, target, faces=(7, 4, 4, 4))
    assert target.sheet.lethal == expected_damage


@asserts_effect_of("Aura Shock")
@pytest.mark.parametrize(("ward_names", "expected_damage"), [([], 10), (["Psionic Shield"], 5)])
def test_aura_shock_deals_3d6_up_to_the_cha_score(harness, ward_names, expected_damage):
    psychic = create_psychic(harness, "Aura Shock")
    attacker = create_character(harness, "Diplomat 1", "Shiv", *ward_names)
    harness.resolve_throw(psychic, "Aura Shock", faces=(11,))
    harness.resolve_attack(attacker, psychic, faces=(15, 1, 4, 4, 4))
    assert attacker.sheet.lethal == expected_damage


@asserts_effect_of("Paralyze Foe")
def test_any_damage_allows_a_throw_against_paralysis(harness):
    psychic = create_psychic(harness, "Paralyze Foe", "Psionic Shock")
    target = create_character(harness, name="Cy")
    harness.resolve_throw(psychic, "Paralyze Foe", faces=(12, 2), opponent=target)
    assert harness.get_stats(target).ac == 5
    harness.resolve_throw(psychic, "Psionic Shock", faces=(11, 2, 1, 1, 1, 17), opponent=target)
    assert not harness.game.can_act(target)
    with harness.expect_dice(18):
        harness.game.apply_damage(target, 1, None)
    assert harness.game.can_act(target)


@asserts_effect_of("Boosted Empathic Heal", "Empathic Sustenance")
@pytest.mark.parametrize(
    ("power_name", "faces", "expected_healing", "expected_cost"),
    [("Boosted Empathic Heal", (2, 8, 3, 1), 12, 2), ("Empathic Sustenance", (5,), 5, 1)],
)
def test_healing_power_costs_the_psychic_hit_points(
    harness, power_name, faces, expected_healing, expected_cost
):
    psychic = create_psychic(harness, power_name)
    patient = create_character(harness, name="Cy", lethal=15)
    harness.resolve_throw(psychic, power_name, faces=(11, *faces), opponent=patient)
    assert (15 - patient.sheet.lethal, psychic.sheet.lethal) == (expected_healing, expected_cost)


@asserts_effect_of("Neutralize Molecules")
def test_neutralize_molecules_cures_disease(harness):
    psychic = create_psychic(harness, "Neutralize Molecules")
    patient = create_character(harness, name="Cy", effects=[Effect(name="Diseased")])
    harness.resolve_throw(psychic, "Neutralize Molecules", faces=(11,), opponent=patient)
    assert patient.sheet.effects == []


def test_only_an_unwilling_target_resists_telepathy(harness):
    power_name = "Telepathic Communication"
    psychic = create_psychic(harness, power_name)
    ally = create_character(harness, name="Cy")
    assert "success" in harness.resolve_throw(psychic, power_name, (11,), opponent=ally)
    for parameters in (
        {"opponent": ally, "opposing_name": "CHA"},
        {"opponent": create_target(harness)},
    ):
        assert "resists" in harness.resolve_throw(psychic, power_name, (11, 19), **parameters)


def test_npc_accepts_telepathy_only_while_on_the_same_side(harness):
    power_name = "Telepathic Communication"
    psychic = create_psychic(harness, power_name)
    npc = harness.create_foe("Guide AC 10 HP 5", role="npc")
    assert "resists" in harness.resolve_throw(psychic, power_name, (11, 19), opponent=npc)
    harness.start_combat([psychic, npc], [create_target(harness)], faces=(6, 1))
    assert "success" in harness.resolve_throw(psychic, power_name, (11,), opponent=npc)
