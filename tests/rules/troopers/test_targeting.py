"""Blasts, spreads and attacks with several rolls."""

import pytest

from rules.core.inventory import ItemStack
from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of


def test_blast_allows_a_save_to_every_target_that_is_not_hit(harness):
    weapon_name = "Fragmentation Grenade"
    attacker = create_character(harness, "Diplomat 1", weapon_name)
    targets = [create_target(harness, extra_stats="ST 15") for _ in range(3)]
    harness.resolve_attack(
        attacker, *targets, faces=(15, 4, 4, 12, 11), weapon=weapon_name, modes=["cover"]
    )
    assert [target.sheet.lethal for target in targets] == [8, 0, 8]
    assert not attacker.gear.stacks


def test_shotgun_past_60_feet_allows_a_save_for_half_damage(harness):
    attacker = create_character(harness, "Diplomat 1", "Shotgun")
    target = create_target(harness)
    text = harness.resolve_attack(attacker, target, faces=(15, 20, 3, 3, 3), distance=70)
    assert "for 4:" in text


def test_apex_predator_rakes_for_4d6_if_both_claws_hit(harness):
    predator = harness.create_foe("Apex Predator HP 9")
    target = create_character(harness)
    assert "for 8:" in harness.resolve_attack(predator, target, faces=(1, 15, 2, 15, 2, 1, 1, 1, 1))


@asserts_effect_of("Missile Counterrocket")
@pytest.mark.parametrize("weapon_name", ["Hellfire I", "Rocket Launcher"])
def test_one_counterrocket_intercepts_a_missile_for_all_targets(harness, weapon_name):
    carrier = create_character(harness)
    carrier.gear.add_stack(ItemStack("Missile Counterrocket", quantity=5))
    targets = [create_character(harness, name="Cy"), carrier]
    attacker = create_target(harness)
    text = harness.resolve_attack(attacker, *targets, faces=(1, 2, 4), weapon=weapon_name)
    assert "= 7" in text
    assert [target.sheet.lethal for target in targets] == [0, 0]
    assert carrier.gear.find_stack("Missile Counterrocket").quantity == 4


def test_counterrocket_ignores_a_grenade_and_an_allied_missile(harness):
    carrier = create_character(harness, "Diplomat 1", "Missile Counterrocket")
    foe = create_target(harness)
    harness.resolve_attack(foe, carrier, faces=(15, 1, 1), weapon="Fragmentation Grenade")
    ally = create_character(harness, "Diplomat 1", "Hellfire I", name="Cy")
    harness.resolve_attack(ally, carrier, faces=(15, 1, 1, 1, 1, 1))
    assert carrier.sheet.lethal == 7
    assert carrier.gear.find_stack("Missile Counterrocket").quantity == 1
