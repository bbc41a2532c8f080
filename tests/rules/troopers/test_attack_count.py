"""The number of attacks in a turn."""

import re

import pytest

from rules.errors import UserError
from tests.rules.troopers.factories import create_character, create_target
from tests.support.rule_coverage import asserts_effect_of


def test_free_attack_has_the_full_bonus_and_second_attack_is_at_minus_5(harness):
    mercenary = create_character(harness, "Mercenary 6", "Handgun")
    weak_foe = harness.create_foe("Weak AC 10 HP 1")
    armoured_foe = create_target(harness, ac=30)
    harness.start_combat([mercenary], [weak_foe, armoured_foe], faces=(6, 1))
    totals = []
    for target, faces in (weak_foe, (10, 1)), (armoured_foe, (10,)), (armoured_foe, (10,)):
        assert not harness.get_turn(mercenary).is_over
        text = harness.resolve_attack(mercenary, target, faces=faces)
        totals.append(int(re.search(r"= ([0-9]+)", text)[1]))
    assert totals == [16, 16, 11]
    assert harness.get_turn(mercenary).is_over


@asserts_effect_of("Trooper Second")
def test_trooper_second_requires_a_different_weapon(harness):
    trooper = create_character(harness, "Trooper 8", "Handgun", "Revolver", "Trooper Second")
    target = create_target(harness, ac=40)
    harness.start_combat([trooper], [target], faces=(6, 1))
    harness.resolve_attack(trooper, target, faces=(5,))
    with pytest.raises(UserError, match="another weapon"):
        harness.resolve_attack(trooper, target, weapon="Handgun")
    assert "Revolver" in harness.resolve_attack(trooper, target, faces=(5, 5))
    assert harness.get_turn(trooper).is_over


@asserts_effect_of("Trooper Third")
def test_trooper_third_gives_a_third_action(harness):
    weapon_names = ("Handgun", "Shiv", "Vibro-dagger")
    trooper = create_character(
        harness, "Trooper 10", *weapon_names, "Trooper Second", "Trooper Third"
    )
    target = create_target(harness, ac=40)
    harness.start_combat([trooper], [target], faces=(6, 1))
    for _ in weapon_names:
        assert not harness.get_turn(trooper).is_over
        harness.resolve_attack(trooper, target, faces=(5,))
    assert harness.get_turn(trooper).is_over


def test_each_extra_attack_of_an_auto_gun_is_a_burst(harness):
    mercenary = create_character(harness, "Mercenary 6", "Auto Gun")
    weak_foe = harness.create_foe("Weak AC 10 HP 1")
    target = create_target(harness, ac=40)
    harness.start_combat([mercenary], [weak_foe, target], faces=(6, 1))
    harness.resolve_attack(mercenary, weak_foe, faces=(10, 1, 1))
    for _ in range(2):
        harness.resolve_attack(mercenary, target, faces=(5, 5, 5))
    assert mercenary.gear.stacks["autogun"].spent == 9


def test_extra_attack_rejects_more_targets_than_rolls(harness):
    mercenary = create_character(harness, "Mercenary 6", "Revolver")
    targets = [create_target(harness), create_target(harness)]
    with pytest.raises(UserError, match="1 attack roll"):
        harness.resolve_attack(mercenary, *targets, modes=["second attack"])


def test_felling_an_ally_earns_no_free_attack(harness):
    mercenary = create_character(harness, "Mercenary 1", "Handgun")
    ally = create_character(harness, hp=1, name="Cy")
    harness.start_combat([mercenary, ally], [create_target(harness)], faces=(6, 1))
    harness.resolve_attack(mercenary, ally, faces=(15, 1))
    assert harness.get_turn(mercenary).is_over


def test_free_attack_reaches_only_10_feet(harness):
    novice = create_character(harness, "Mercenary 1", "Handgun")
    veteran = create_character(harness, "Mercenary 6", "Handgun")
    weak_foes = [harness.create_foe("Weak AC 10 HP 1") for _ in range(2)]
    target = create_target(harness, ac=40)
    harness.start_combat([novice, veteran], [*weak_foes, target], faces=(6, 1))
    for mercenary, foe in zip((novice, veteran), weak_foes, strict=True):
        harness.resolve_attack(mercenary, foe, faces=(15, 1))
    with pytest.raises(UserError, match="reaches 10 ft"):
        harness.resolve_attack(novice, target, distance=11)
    assert "second attack" in harness.resolve_attack(veteran, target, faces=(5,), distance=11)
    assert harness.get_turn(veteran).is_over


@pytest.mark.parametrize(("side", "expected_free_attack_count"), [("party", 0), ("foes", 1)])
def test_felling_an_npc_earns_a_free_attack_only_against_the_other_side(
    harness, side, expected_free_attack_count
):
    mercenary = create_character(harness, "Mercenary 1", "Handgun")
    npc = harness.create_foe("Guide AC 10 HP 1", role="npc")
    members_by_side = {"party": [mercenary], "foes": [create_target(harness)]}
    members_by_side[side].append(npc)
    harness.start_combat(**members_by_side, faces=(6, 1))
    harness.resolve_attack(mercenary, npc, faces=(15, 1))
    assert harness.get_turn(mercenary).free_attack_count == expected_free_attack_count
