"""Critical hits, and a target's defences against damage."""

import pytest

from rules.core.character import Effect
from tests.rules.troopers.factories import create_character, create_target


@pytest.mark.parametrize(
    ("ac", "faces", "expected_text"),
    [(20, (20, 3), "for 10:"), (21, (20, 3), "for 5:"), (0, (1,), "fumble")],
)
def test_natural_20_doubles_damage_only_if_it_reaches_the_ac_and_natural_1_misses(
    harness, ac, faces, expected_text
):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    assert expected_text in harness.resolve_attack(
        attacker, create_target(harness, ac), faces=faces
    )


def test_dr_is_subtracted_from_damage(harness):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    trooper = create_character(harness, "Trooper 1", name="Cy")
    assert "for 3:" in harness.resolve_attack(attacker, trooper, faces=(19, 5))


def test_armour_piercing_is_subtracted_from_dr(harness):
    attacker = create_character(harness, "Diplomat 1", "Sniper Rifle")
    target = create_target(harness, extra_stats="DR 10")
    assert "for 5:" in harness.resolve_attack(attacker, target, faces=(15, 3, 3, 3))


@pytest.mark.parametrize(
    ("creature_name", "faces", "expected_damage"),
    [("Predator Pack", (19, 6, 5, 4, 3, 1, 20, 1), 3), ("Swarm", (19, 12), 0)],
)
def test_dr_applies_to_each_bite(harness, creature_name, faces, expected_damage):
    creature = harness.create_foe(f"{creature_name} HP 9")
    trooper = create_character(harness, "Trooper 1")
    assert f"for {expected_damage}:" in harness.resolve_attack(creature, trooper, faces=faces)


def test_melee_hit_deals_1_damage_to_a_swarm(harness):
    attacker = create_character(harness, "Diplomat 1", "Shiv")
    swarm = harness.create_foe("Swarm HP 9")
    assert "for 1:" in harness.resolve_attack(attacker, swarm, faces=(19, 6))


def test_aura_field_absorbs_damage_up_to_the_cha_score(harness):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    effects = [Effect(name="Aura Field")]
    target = create_character(harness, "Diplomat 6", name="Cy", CHA=9, effects=effects)
    harness.resolve_attack(attacker, target, faces=(15, 8, 11))
    assert target.sheet.lethal == 1
