"""Tanglefoot and chameleon fields. The default character has ST 16 and AC 10."""

import pytest

from rules.troopers.effects import EffectName
from rules.troopers.equipment import EQUIPMENT
from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of

CHAMELEON_PROJECTOR_NAME = "Mass Chameleon Projector"


@asserts_effect_of("Stopper Bomb", "Mass Tanglefoot Projector")
@pytest.mark.parametrize(
    ("weapon_name", "expected_round_count", "expected_stack_count"),
    [("Stopper Bomb", 60, 0), ("Mass Tanglefoot Projector", None, 1)],
)
def test_tanglefoot_field_affects_every_target_without_a_roll(
    harness, weapon_name, expected_round_count, expected_stack_count
):
    attacker = create_character(harness, "Diplomat 1", weapon_name)
    targets = [create_target(harness), create_target(harness)]
    harness.resolve_attack(attacker, *targets, weapon=weapon_name)
    for target in targets:
        assert target.sheet.find_effect(EffectName.TANGLED).rounds == expected_round_count
    assert len(attacker.gear.stacks) == expected_stack_count


@pytest.mark.parametrize(
    ("weapon_name", "min_escape_face"), [("Stopper Bomb", 11), ("Mass Tanglefoot Projector", 16)]
)
def test_tangled_attacker_needs_a_str_save_only_to_move(harness, weapon_name, min_escape_face):
    attacker = create_character(harness, "Diplomat 6")
    foe = create_target(harness)
    harness.resolve_attack(foe, attacker, weapon=weapon_name)
    harness.resolve_attack(attacker, foe, faces=(15, 1))
    harness.resolve_attack(attacker, foe, faces=(min_escape_face - 1,), modes=["charge"])
    assert foe.sheet.nonlethal == 1
    harness.resolve_attack(attacker, foe, faces=(min_escape_face, 15, 1), modes=["charge"])
    assert foe.sheet.nonlethal == 3
    assert not attacker.sheet.find_effect(EffectName.TANGLED)


@asserts_effect_of(CHAMELEON_PROJECTOR_NAME)
def test_chameleon_field_hides_from_radar_until_its_subject_attacks(harness):
    user = create_character(harness, "Diplomat 1", CHAMELEON_PROJECTOR_NAME)
    shooter = create_character(harness, "Diplomat 1", "Handgun", "Radar", name="Cy")
    harness.game.use_item(user, EQUIPMENT[CHAMELEON_PROJECTOR_NAME], user)
    assert user.sheet.find_effect(EffectName.CHAMELEON_FIELD).rounds == 2160
    assert user.gear.find_stack(CHAMELEON_PROJECTOR_NAME).quantity == 1
    harness.resolve_attack(shooter, user, faces=(13,))
    harness.resolve_attack(shooter, user, faces=(14, 1))
    harness.resolve_attack(user, shooter, faces=(2,))
    harness.resolve_attack(shooter, user, faces=(10, 1))
    assert user.sheet.lethal == 6
