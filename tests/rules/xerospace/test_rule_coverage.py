"""Every skill, mutation and artifact has a tested effect, or is left to the GM."""

import pytest

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.name_matching import normalize_name
from rules.xerospace import equipment
from rules.xerospace.tables import ALL_SKILLS
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_duelists, create_gator
from tests.support.rule_coverage import assert_features_covered, asserts_effect_of

ATTACK_CASES = [
    ("Gunnery", "Blast", 3),
    ("Pistol", "Snap Shot", 3),
    ("Rifle", "Bayonet", 4),
    ("Armed HTH", "Chop", 4),
    ("Kick", "Boot", 3),
    ("Punch", "Jab", 3),
    ("Psi-Bolt", "Jolt", 4),
    ("Claw", "Claw", 3),
    ("Bite", "Gnaw", 3),
]
"""Each skill, its maneuver of Effect 2, and the damage with a low die of 1."""


def test_every_feature_is_tested_or_left_to_the_gm():
    features = {name: skill.gm_decides for name, skill in ALL_SKILLS.items()}
    features |= {item.name: item.gm_decides for item in equipment.BOOK_CATALOGUE}
    assert_features_covered("xerospace", features | {equipment.RAY_GUN.name: False})


def test_narrative_ability_is_marked_in_its_entry_and_its_result(harness):
    names = [name for name, skill in ALL_SKILLS.items() if skill.gm_decides]
    ann = create_gator(harness, dict.fromkeys(names, 1))
    entries = {entry.name: entry for entry in harness.game.list_lookup_entries()}
    for name in names:
        assert entries[name].is_gm_decided
        assert len(ALL_SKILLS[name].effect_scale) == 5
        assert GM_DECIDES_LABEL in harness.resolve_throw(ann, name, split_faces(12), difficulty=1)


def test_lookup_names_and_aliases_are_unique(harness):
    keys = [
        normalize_name(name)
        for entry in harness.game.list_lookup_entries()
        for name in (entry.name, *entry.aliases)
    ]
    assert not {key for key in keys if keys.count(key) > 1}


@asserts_effect_of(*(skill_name for skill_name, _, _ in ATTACK_CASES))
@pytest.mark.parametrize(("skill_name", "maneuver_name", "expected_damage"), ATTACK_CASES)
def test_attack_skill_deals_its_damage(harness, skill_name, maneuver_name, expected_damage):
    ann, foe = create_duelists(harness, foe_description=f"Guard Life 9 {skill_name} 22")
    harness.resolve_attack(foe, ann, modes=[maneuver_name])
    harness.end_round(split_faces(12))
    assert ann.sheet.wounds == expected_damage


@asserts_effect_of("Ambulate")
def test_ambulate_moves_the_effect_plus_the_low_die_in_spaces(harness):
    ann, _ = create_duelists(harness, {"Ambulate": 1})
    harness.resolve_attack(ann, modes=["Jog"])
    assert "moves 20 ft" in harness.end_round(split_faces(22))


@asserts_effect_of("Ray Gun of Varlax")
def test_ray_gun_adds_2_to_pistol(harness):
    ann, dummy = create_duelists(harness)
    equipment.grant_artifact(harness.get_stats(ann), "Ray Gun of Varlax", None, None)
    harness.resolve_attack(ann, dummy, modes=["Snap Shot"])
    harness.end_round(split_faces(23))
    assert dummy.sheet.wounds == 2 + 2
