"""Every rule, foe and starting weapon has a tested effect, or is marked as the GM's to decide."""

import pytest

from rules.core.name_matching import normalize_name
from rules.vitality.tables import PROFESSIONS
from rules.vitality.weapon_parser import parse_weapon
from tests.rules.vitality.factories import create_marine
from tests.support.rule_coverage import assert_features_covered, asserts_effect_of


def test_every_feature_is_tested_or_gm_decided(game):
    features = {entry.name: entry.is_gm_decided for entry in game.list_lookup_entries()}
    features |= {item.name: item.is_gm_decided for item in game.catalogue}
    for profession in PROFESSIONS.values():
        for description in *profession.guns, profession.blade:
            features[parse_weapon(description).name] = False
    assert_features_covered("vitality", features)


def test_lookup_names_and_aliases_are_unique(game):
    entries = game.list_lookup_entries()
    keys = [normalize_name(name) for entry in entries for name in (entry.name, *entry.aliases)]
    assert len(keys) == len(set(keys))


@asserts_effect_of("Knife", "Strength")
def test_soldier_knife_adds_str_to_attack_and_damage(harness, monster):
    soldier = harness.create_foe("Soldier 1")
    harness.resolve_attack(soldier, monster, faces=[13, 3], weapon="Knife")
    assert monster.sheet.vitality_lost == 4


@asserts_effect_of("Wisdom")
@pytest.mark.parametrize(("face", "expected"), [(11, "success"), (10, "failure")])
def test_untrained_spot_check_adds_wis(harness, face, expected):
    scout = create_marine(harness, scores="10 10 10 10 18 10")
    assert expected in harness.resolve_throw(scout, "Spot", faces=[face])


@asserts_effect_of("Initiative")
def test_initiative_adds_dex(harness, marine, monster):
    combat = harness.start_combat([marine], [monster], faces=[10, 11])
    assert [combatant.character for combatant in combat.list_current_combatants()] == [marine]
