"""Damage and healing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.character import Effect
from rules.core.health import Condition
from rules.errors import UserError
from rules.markdown import format_lines
from rules.vitality import Vitality
from tests.rules.vitality.factories import create_marine
from tests.support.rule_coverage import asserts_effect_of
from tests.support.rules_harness import RulesHarness

PHYSICAL_TYPES = ["slashing", "piercing", "explosive", "bludgeoning"]
NON_PHYSICAL_TYPES = ["fire", "cold", "sonic", "psi", "photon", "warp", "poison", "electric"]


@asserts_effect_of("Vitality and wounds", "Dying", "Seals")
@pytest.mark.parametrize(
    ("damage", "wounds", "condition", "seal"),
    [
        (20, 13, None, "intact"),
        (21, 12, None, "breached"),
        (33, 0, Condition.DYING, "breached"),
        (42, -9, Condition.DYING, "breached"),
        (43, -10, Condition.DEAD, "breached"),
    ],
)
def test_damage_reduces_vitality_and_then_wounds(game, marine, damage, wounds, condition, seal):
    game.apply_damage(marine, damage, None)
    stats = game.get_stats(marine)
    assert (stats.vitality, stats.wounds) == (0, wounds)
    assert game.get_health(marine).condition is condition
    assert marine.sheet.seal == seal


def test_wound_damage_bypasses_vitality(game, marine):
    game.apply_damage(marine, 13, "wounds")
    stats = game.get_stats(marine)
    assert (stats.vitality, stats.wounds) == (20, 0)
    assert not game.is_in_combat(marine)


@asserts_effect_of("Fatigue")
def test_fatigue_reduces_str_and_dex_by_2_at_0_vitality(harness, game, marine, monster):
    game.apply_damage(marine, 20, None)
    assert game.format_defence(marine) == "AC 15, touch 11"
    assert "+ 7 Hide − 1 fatigue = 16" in harness.resolve_throw(marine, "hide", faces=[10])
    text = harness.resolve_attack(marine, monster, faces=[15, 3], weapon="Knife")
    assert "1 slashing − 1 fatigue = 3" in text
    game.apply_healing(marine, 1, "vitality")
    assert game.format_defence(marine) == "AC 16, touch 12"


def test_monster_has_hit_points_and_no_wounds(game, monster):
    game.apply_damage(monster, 59, "wounds")
    assert game.get_health(monster).summary == "1/60 HP"
    assert format_lines([game.apply_damage(monster, 1, None)]) == "Bug is dead"


def test_healing_wounds_stabilises_a_dying_character(game, marine):
    game.apply_damage(marine, 38, None)
    game.apply_healing(marine, 1, "vitality")
    assert game.get_health(marine).condition is Condition.DYING
    with pytest.raises(UserError, match="dying"):
        game.apply_rest(marine, 1, 0)
    game.apply_healing(marine, 1, "wounds")
    assert game.get_health(marine).condition is Condition.STABLE


@asserts_effect_of("Resistances", "Damage types")
def test_group_resistance_applies_to_each_of_its_damage_types(harness, game):
    damage_types = PHYSICAL_TYPES + NON_PHYSICAL_TYPES
    assert [kind for kind in game.damage_kinds if "wounds" not in kind] == damage_types
    for damage_type in damage_types:
        character = create_marine(harness, resistances="physical immune, non-physical 3")
        game.apply_damage(character, 5, f"{damage_type}, to wounds")
        stats = game.get_stats(character)
        expected_wounds = 13 if damage_type in PHYSICAL_TYPES else 11
        assert (stats.vitality, stats.wounds) == (20, expected_wounds)


@given(st.lists(st.tuples(st.integers(-15, 15), st.sampled_from([None, "wounds"])), max_size=12))
def test_vitality_and_wounds_stay_in_bounds(changes):
    harness = RulesHarness(Vitality)
    game = harness.game
    marine = create_marine(harness)
    stats = game.get_stats(marine)
    for change, kind in changes:
        if not game.get_health(marine).is_dead:
            apply_change = game.apply_healing if change > 0 else game.apply_damage
            apply_change(marine, abs(change), kind)
        assert 0 <= stats.vitality <= 20
        assert -10 <= stats.wounds <= 13
        assert game.is_in_combat(marine) == (stats.wounds > 0)


@asserts_effect_of("Constitution")
@pytest.mark.parametrize(
    ("change", "expected_summary"),
    [(-4, "14/14 vitality, 9/9 wounds"), (1, "23/23 vitality, 14/14 wounds")],
)
def test_con_effect_changes_wounds_and_vitality_until_it_ends(
    game, marine, change, expected_summary
):
    marine.sheet.add_effect(Effect(name="Drug", rounds=10, modifiers={"CON": change}))
    assert game.get_health(marine).summary == expected_summary
    game.apply_rest(marine, 0, 1)
    assert game.get_health(marine).summary == "20/20 vitality, 13/13 wounds"


def test_con_effect_changes_monster_hp_for_each_point_of_cr(harness, game):
    ravager = harness.create_foe("Ravager")
    ravager.sheet.add_effect(Effect(name="Poison", modifiers={"CON": -4}))
    assert game.get_health(ravager).summary == "29/29 HP"
    game.apply_damage(ravager, 29, None)
    assert game.get_health(ravager).is_dead


def test_con_0_is_death_and_outlasts_a_rest(game, marine):
    marine.sheet.add_effect(Effect(name="Poison", rounds=1, modifiers={"CON": -13}))
    game.apply_rest(marine, 1, 0)
    assert game.get_health(marine).is_dead


def test_first_healed_point_counts_after_con_effect_lowers_the_maximum(game, marine):
    game.apply_damage(marine, 18, None)
    marine.sheet.add_effect(Effect(name="Poison", modifiers={"CON": -4}))
    assert game.get_stats(marine).vitality == 0
    game.apply_healing(marine, 1, None)
    assert game.get_stats(marine).vitality == 1


@pytest.mark.parametrize(
    ("modifiers", "damage", "expected_scores"),
    [
        ({"CON": -4}, 0, {("CON", 9, -1)}),
        ({"STR": 4}, 20, {("STR", 14, 2), ("DEX", 12, 1)}),  # with fatigue
        ({"INT": -30}, 0, {("INT", 0, -5)}),
    ],
)
def test_sheet_shows_the_current_scores(game, marine, modifiers, damage, expected_scores):
    marine.sheet.add_effect(Effect(name="Drug", modifiers=modifiers))
    game.apply_damage(marine, damage, None)
    assert expected_scores <= set(game.build_sheet_view(marine).scores)
