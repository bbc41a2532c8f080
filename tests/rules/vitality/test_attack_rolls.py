"""Single attack rolls: hits, threats, jams, scopes and missile locks."""

import pytest

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.character import Effect
from tests.rules.vitality.factories import create_marine, create_monster
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Attacks", "Dexterity")
def test_total_equal_to_ac_hits_and_one_less_misses(harness, marine, monster):
    assert "misses" in harness.resolve_attack(marine, monster, faces=[9])
    text = harness.resolve_attack(marine, monster, faces=[10, 3])
    assert "d20 (10) + 3 base + 2 DEX = 15, hit" in text
    assert "AC" not in text
    assert monster.sheet.vitality_lost == 5


def test_natural_1_misses_and_natural_20_hits(harness, marine, monster):
    harness.resolve_attack(marine, monster, faces=[1], weapon="knife", modifier=50)
    assert monster.sheet.vitality_lost == 0
    harness.resolve_attack(marine, monster, faces=[20, 19, 2], weapon="knife", modifier=-50)
    assert monster.sheet.vitality_lost == 3


def test_critical_requires_a_hit_in_the_threat_range_and_confirmation(harness, marine, monster):
    assert "a plain hit" in harness.resolve_attack(marine, monster, faces=[19, 9, 3])
    assert "threat" not in harness.resolve_attack(marine, monster, faces=[18, 3])
    assert "misses" in harness.resolve_attack(marine, monster, faces=[19], modifier=-10)
    assert monster.sheet.vitality_lost == 10


@asserts_effect_of("Jams")
@pytest.mark.parametrize(
    ("faces", "modifier", "expected_jammed_names", "expected_damage"),
    [
        ([4], 0, [], 0),  # not below the jam score
        ([3, 9], 0, ["Rifle"], 0),
        ([3, 10], 0, [], 0),  # the second roll only prevents the jam
        ([3, 2, 4], 10, [], 6),  # the first roll counts, even as a hit
        ([3, 1], 10, ["Rifle"], 0),
    ],
)
def test_roll_below_jam_score_jams_if_second_roll_misses(
    harness, marine, monster, faces, modifier, expected_jammed_names, expected_damage
):
    harness.resolve_attack(marine, monster, faces=faces, modifier=modifier)
    assert marine.sheet.jammed_weapon_names == expected_jammed_names
    assert monster.sheet.vitality_lost == expected_damage


def test_jam_score_1_never_jams(harness, monster):
    attacker = create_marine(harness, weapons="Gun 1d6 jam 1 range 30")
    harness.resolve_attack(attacker, monster, faces=[1])
    assert not attacker.sheet.jammed_weapon_names


@asserts_effect_of("Scopes", "Intelligence")
@pytest.mark.parametrize(("concentration_face", "scope_damage"), [(14, 3 + 5), (9, 3), (2, 3)])
def test_scope_adds_int_bonus_and_concentration_margin(
    harness, marine, monster, concentration_face, scope_damage
):
    text = harness.resolve_attack(
        marine, monster, faces=[12, concentration_face, 3], modes=["scope"], distance=101
    )
    assert monster.sheet.vitality_lost == 5 + scope_damage
    assert "− 2 range" in text
    assert "+ 6 Concentration" not in text  # with the margin, it would reveal the AC


def test_critical_adds_scope_damage_once(harness, marine, monster):
    harness.resolve_attack(marine, monster, faces=[20, 15, 14, 3], modes=["scope"], distance=150)
    assert monster.sheet.vitality_lost == 15 + 8


@asserts_effect_of("Missile lock")
def test_gunnery_against_touch_ac_locks_missiles_on_one_target(harness, marine, monster):
    harness.start_combat([marine], [monster], faces=[20, 1])
    lock_parameters = {"weapon": "Launcher", "modes": ["lock"]}
    assert "fails to lock" in harness.resolve_attack(marine, monster, faces=[5], **lock_parameters)
    assert harness.get_turn(marine).is_over
    text = harness.resolve_attack(marine, monster, faces=[6], **lock_parameters)
    assert "d20 (6) + 5 Gunnery = 11, locked" in text

    harness.resolve_attack(marine, monster, faces=[3, 4], weapon="Launcher")
    assert monster.sheet.vitality_lost == 7
    other_monster = create_monster(harness)
    assert "misses" in harness.resolve_attack(marine, other_monster, faces=[5], weapon="Launcher")
    assert "misses" in harness.resolve_attack(marine, monster, faces=[5], weapon="Rifle")

    harness.game.leave_combat(marine)
    assert "misses" in harness.resolve_attack(marine, monster, faces=[5], weapon="Launcher")


def test_override_and_manual_roll_replace_the_attack_roll(harness, marine, monster):
    harness.resolve_attack(marine, monster, faces=[2, 3], override="hit")
    harness.resolve_attack(marine, monster, faces=[20], override="miss")
    harness.resolve_attack(marine, monster, faces=[5], manual_roll=15, override="half")
    assert monster.sheet.vitality_lost == 5 + 3
    assert not marine.sheet.jammed_weapon_names


def test_second_roll_is_reported_but_not_resolved_without_a_target(harness, marine):
    assert "Critical if this hits" in harness.resolve_attack(marine, faces=[19, 5, 3])
    assert "Jams if this misses" in harness.resolve_attack(marine, faces=[2, 5, 3])


@pytest.mark.parametrize(
    ("second_roll_faces", "expected_jammed_names", "is_gm_decided"),
    [([1], ["Rifle"], False), ([5, 3], [], True), ([20, 3], [], False)],
)
def test_jam_without_a_target_is_decided_only_by_a_natural_1_or_20(
    harness, marine, second_roll_faces, expected_jammed_names, is_gm_decided
):
    text = harness.resolve_attack(marine, faces=[2, *second_roll_faces])
    assert marine.sheet.jammed_weapon_names == expected_jammed_names
    assert (GM_DECIDES_LABEL in text) is is_gm_decided


def test_lock_takes_the_range_penalty(harness, marine, monster):
    text = harness.resolve_attack(
        marine, monster, weapon="Launcher", modes=["lock"], distance=450, manual_roll=7
    )
    assert "+ 5 Gunnery − 18 range = −6" in text
    assert marine.sheet.lock is None


def test_lock_takes_penalties_from_effects_and_later_attacks_but_no_bonuses(harness, monster):
    veteran = create_marine(harness, attack="6")
    veteran.sheet.add_effect(Effect(name="Stim", modifiers={"hit": 4}))
    veteran.sheet.add_effect(Effect(name="Smoke", modifiers={"hit": -2}))
    harness.game.apply_damage(veteran, 20, None)
    text = harness.resolve_attack(
        veteran, monster, faces=[8, 13], weapon="Launcher", modes=["lock", "full attack"]
    )
    assert "+ 5 Gunnery − 1 fatigue − 2 Smoke − 5 later attack = 10" in text
    assert veteran.sheet.lock is None
