"""The damage of a hit: criticals, resistances and the minimum."""

import pytest

from rules.core.character import Effect
from tests.rules.vitality.factories import create_marine
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Critical hits")
@pytest.mark.parametrize(
    ("weapon_description", "damage_faces", "expected_damage"),
    [
        ("Gun 1d8+2 x2", [3], 10 + 5),
        ("Gun 1d8+2 x3", [3, 4], 10 + 5 + 6),
        ("Gun 2d6 fire + 1d4 cold", [1, 2, 3], 12 + 3 + 4 + 3),
    ],
)
def test_critical_deals_maximum_plus_one_roll_per_multiplier_step(
    harness, monster, weapon_description, damage_faces, expected_damage
):
    attacker = create_marine(harness, weapons=weapon_description)
    harness.resolve_attack(attacker, monster, faces=[20, 15, *damage_faces])
    assert monster.sheet.vitality_lost == expected_damage


def test_critical_multiplies_damage_modifiers(harness, marine, monster):
    marine.sheet.add_effect(Effect(name="Stim", modifiers={"damage": 2, "hit": 1}))
    harness.resolve_attack(marine, monster, faces=[20, 9, 3])
    assert monster.sheet.vitality_lost == 12 + 7


def test_monster_critical_is_one_roll_that_bypasses_vitality(harness, marine, monster):
    text = harness.resolve_attack(monster, marine, faces=[20, 12, 4])
    stats = harness.get_stats(marine)
    assert (stats.vitality, stats.wounds) == (20, 8)
    assert "seal is breached" in text
    assert "+ 4" not in text


def test_player_critical_does_not_bypass_vitality(harness, marine):
    guard = harness.create_foe("Guard AC 10 HP 12 wounds 10; sealed")
    text = harness.resolve_attack(marine, guard, faces=[20, 10, 3])
    stats = harness.get_stats(guard)
    assert (stats.vitality, stats.wounds) == (0, 7)
    assert "seal is breached" in text
    assert "7/10" not in text


def test_each_damage_type_is_resisted_separately(harness):
    attacker = create_marine(harness, weapons="Gun 1d8 piercing + 1d6 fire + 1d4 poison")
    target = harness.create_foe(
        "Bug AC 10 HP 30; resists physical 2, piercing 1, fire 9, immune to poison"
    )
    text = harness.resolve_attack(attacker, target, faces=[15, 8, 5, 4])
    assert "poison, some is resisted = 6" in text


def test_hit_deals_at_least_1_damage(harness, monster):
    attacker = create_marine(harness, weapons="Twig 1d4-3")
    harness.resolve_attack(attacker, monster, faces=[15, 1])
    assert monster.sheet.vitality_lost == 1


def test_npc_critical_on_a_monster_multiplies_the_rolls(harness, monster):
    guard = harness.create_foe("Guard AC 10 HP 9 wounds 10; Gun 1d8+2 x3", role="npc")
    harness.resolve_attack(guard, monster, faces=[20, 15, 3, 4, 5])
    assert monster.sheet.vitality_lost == 5 + 6 + 7
