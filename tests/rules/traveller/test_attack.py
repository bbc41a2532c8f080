"""Attacks and their wounds. The expected DMs are from Book 1's matrices."""

import pytest

from rules.core.character import Effect
from rules.core.health import Condition
from rules.errors import UserError
from rules.traveller.evasion import start_evading
from tests.rules.traveller.factories import create_player, list_physical_scores


def test_attack_adds_dms_for_skill_dexterity_range_and_armour(harness):
    ann = create_player(harness, "Army 787777 Rifle-2")
    bob = create_player(harness, "Other 777777 Cloth", "Bob")
    text = harness.resolve_attack(ann, bob, faces=[4, 5, 2, 3, 4, 2, 1], distance=200)
    assert "2D (4, 5) + 2 skill + 1 Dex − 1 long range − 3 Cloth = 8 against 8+" in text
    # First blood puts all 9 points on Dex, and the excess on Str.
    assert list_physical_scores(harness, bob) == [5, 0, 7]
    assert harness.game.get_health(bob).condition is Condition.UNCONSCIOUS


def test_wound_dice_after_first_blood_reduce_the_highest_scores_but_not_their_dms(harness):
    ann = create_player(harness, "Army 777777 Revolver")
    bob = create_player(harness, "Army 9A8777 Revolver", "Bob")
    harness.resolve_attack(ann, bob, faces=[6, 6, 1, 1, 1, 2])
    harness.resolve_attack(ann, bob, faces=[6, 6, 6, 5, 1])
    assert list_physical_scores(harness, bob) == [3, 6, 3]
    assert "+ 1 Dex" in harness.resolve_attack(bob, ann, manual_roll=2, override="miss")


def test_blade_is_parried_and_a_doctor_is_untrained_with_guns(harness):
    ann = create_player(harness, "Doctor B77777 Cutlass, SMG")
    bob = create_player(harness, "777777 Sword-2", "Bob")
    text = harness.resolve_attack(ann, bob, weapon="Cutlass", modes=["close"], manual_roll=2)
    assert "+ 2 Str − 4 close range + 4 no armour − 2 parry = 2 against" in text
    text = harness.resolve_attack(
        ann, bob, faces=[1, 1], weapon="SMG", modes=["cover"], manual_roll=2
    )
    assert text.count("− 5 untrained − 4 cover + 3 short range + 5 no armour = 1 against") == 2


def test_auto_rifle_on_single_shot_throws_once_with_the_rifles_dms(harness):
    ann = create_player(harness, "777777 Auto Rifle")
    bob = create_player(harness, "777777", "Bob")
    text = harness.resolve_attack(ann, bob, modes=["single shot", "medium"], manual_roll=2)
    assert "+ 0 medium range + 3 no armour = 5 against" in text


@pytest.mark.parametrize(
    ("parameters", "expected_error"),
    [
        ({"distance": 251}, "reaches long range"),
        ({"modes": ["very long"]}, "no mode"),
        ({"modes": ["close"], "distance": 40}, "Give one range"),
        ({"weapon": "Rifle"}, "no weapon called"),
    ],
)
def test_invalid_attack_is_rejected(harness, parameters, expected_error):
    ann = create_player(harness, "777777 Revolver")
    with pytest.raises(UserError, match=expected_error):
        harness.resolve_attack(ann, **parameters)


def test_foes_armour_applies_but_is_not_shown(harness):
    ann = create_player(harness, "777777 Rifle")
    foe = harness.create_foe("777777 Cloth", "Thug")
    text = harness.resolve_attack(ann, foe, manual_roll=9)
    assert "misses Thug\n2D (9) + 1 short range = 10\n" in text
    assert "Cloth" not in text
    assert "chance" not in text


def test_half_override_halves_the_wounds_after_effect_modifiers(harness):
    ann = create_player(harness, "777777 Rifle")
    bob = create_player(harness, "FFF777", "Bob")
    ann.sheet.add_effect(Effect(name="Blinded", modifiers={"hit": -4, "damage": 2}))
    text = harness.resolve_attack(ann, bob, faces=[4, 4, 4, 1], manual_roll=2, override="half")
    assert "− 4 Blinded" in text
    assert list_physical_scores(harness, bob) == [8, 15, 15]


def test_combatant_killed_in_a_round_still_makes_that_rounds_attack(harness):
    ann = create_player(harness, "222777 Rifle")
    foe = harness.create_foe("222777 Rifle", "Thug")
    combat = harness.start_combat([ann], [foe])
    for attacker, target in (ann, foe), (foe, ann):
        assert not combat.winner
        harness.resolve_attack(attacker, target, faces=[6, 6, 6, 6, 6, 1, 1])
    assert harness.get_stats(ann).is_dead
    assert harness.get_stats(foe).is_dead


def test_melee_attacker_closes_one_band_per_round_and_is_weakened_after_end_blows(harness):
    harness.set_house_rule("Fights open at", "long")
    ann = create_player(harness, "771777 Sword")
    foe = harness.create_foe("777777", "Thug")
    harness.start_combat([ann], [foe])
    texts = []
    for _ in range(3):
        texts.append(harness.resolve_attack(ann, foe, manual_roll=2))
        harness.end_round()
    assert "closes to medium range, and can't yet reach Thug" in texts[0]
    assert "2D (2) + 1 short range = 3\nAnn closes to short range" in texts[1]
    assert "− 3 weakened" in texts[2]


def test_evading_ends_the_turn_and_a_crossbow_takes_a_round_to_reload(harness):
    harness.set_house_rule("Fights open at", "medium")
    ann = create_player(harness, "777777 Military Crossbow-0")
    bob = create_player(harness, "777777", "Bob")
    harness.start_combat([ann], [bob])
    start_evading(harness.get_stats(bob))
    assert harness.get_turn(bob).is_over
    assert "− 2 evading" in harness.resolve_attack(ann, bob, manual_roll=2)
    harness.end_round()
    assert "reloads" in harness.resolve_attack(ann, bob)
