"""Cloaks, darkness and sensors."""

import pytest

from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Chameleon Cloak")
def test_cloak_hides_its_wearer_again_only_after_a_round_without_an_attack(harness):
    agent = create_character(harness, "Agent 5", "Handgun", "Chameleon Cloak")
    target = create_target(harness)
    harness.start_combat([agent], [target], faces=(6, 1))
    for expected_damage in 18, 6, 6, 6:
        assert f"for {expected_damage}:" in harness.resolve_attack(agent, target, faces=(10, 4))
        harness.end_round()
    harness.end_round()
    assert "for 18:" in harness.resolve_attack(agent, target, faces=(10, 4))


@asserts_effect_of("Night Vision Goggles", "Wide Spectrum Goggles")
@pytest.mark.parametrize(
    ("classes", "item_names", "expected_modifier"),
    [
        ("Diplomat 1", [], -4),
        ("Diplomat 1", ["Night Vision Goggles"], -2),
        ("Diplomat 1", ["Wide Spectrum Goggles"], 0),
        ("Diplomat 1", ["Radar"], 0),
        ("Trooper 1", ["Night Vision Goggles"], 0),
    ],
)
def test_best_sensor_sets_the_darkness_modifier(harness, classes, item_names, expected_modifier):
    attacker = create_character(harness, classes, "Handgun", *item_names)
    text = harness.resolve_attack(
        attacker, create_target(harness, 40), faces=(10,), modes=["darkness"]
    )
    assert f"= {10 + harness.get_stats(attacker).bhb + expected_modifier}, miss" in text


@asserts_effect_of("Radar")
@pytest.mark.parametrize(("item_names", "faces"), [([], (13,)), (["Radar"], (10, 1))])
def test_radar_cancels_the_penalty_against_a_cloak(harness, item_names, faces):
    attacker = create_character(harness, "Diplomat 1", "Handgun", *item_names)
    target = create_character(harness, "Diplomat 1", "Chameleon Cloak")
    harness.resolve_attack(attacker, target, faces=faces)
    assert target.sheet.lethal == (3 if item_names else 0)


@pytest.mark.parametrize(("hd", "faces", "expected_damage"), [(6, (7,), 0), (7, (3, 2), 2)])
def test_creature_with_over_6_hit_dice_detects_a_cloak(harness, hd, faces, expected_damage):
    target = create_character(harness, "Diplomat 1", "Chameleon Cloak")
    harness.resolve_attack(create_target(harness, extra_stats=f"HD {hd}"), target, faces=faces)
    assert target.sheet.lethal == expected_damage
