"""Attack actions: their validation, and the attacks that a turn allows."""

import pytest

from rules.core.character import Effect
from rules.errors import UserError
from tests.rules.vitality.factories import build_item, create_marine, create_monster, give_item
from tests.support.rule_coverage import asserts_effect_of


@pytest.mark.parametrize(
    ("weapon_name", "modes", "distance", "message"),
    [
        ("Rifle", ["scope"], 100, "beyond 100 ft"),
        ("Rifle", ["scope"], None, "Give the distance"),
        ("Rifle", [], 1001, "reaches 1,000 ft"),
        ("Rifle", ["lock"], None, "no mode"),
        ("Rifle", ["in melee"], 50, "not in melee"),
        ("Rifle, Rifle", [], None, "needs a second weapon"),
        ("Rifle, Knife", [], 50, "can't reach"),
        ("Knife", [], 30, "melee weapon"),
        ("Spoon", [], None, "no weapon called"),
    ],
)
def test_invalid_weapon_mode_or_distance_is_rejected(
    harness, marine, monster, weapon_name, modes, distance, message
):
    with pytest.raises(UserError, match=message):
        harness.resolve_attack(marine, monster, weapon=weapon_name, modes=modes, distance=distance)


def test_helpless_character_cannot_attack(harness, marine, monster):
    marine.sheet.add_effect(Effect(name="Stunned", is_helpless=True))
    with pytest.raises(UserError, match="stunned"):
        harness.resolve_attack(marine, monster)


@asserts_effect_of("Guns")
@pytest.mark.parametrize("parameters", [{"distance": 5}, {"modes": ["in melee"]}])
def test_long_gun_penalty_applies_at_melee_range(harness, marine, monster, parameters):
    text = harness.resolve_attack(marine, monster, faces=[13], **parameters)
    assert "− 4 long gun = 14, miss" in text


@pytest.mark.parametrize(
    ("base_attack_bonus", "attack_count"), [(0, 1), (5, 1), (6, 2), (11, 3), (16, 4), (25, 4)]
)
def test_base_attack_bonus_determines_attack_count(
    harness, monster, base_attack_bonus, attack_count
):
    attacker = create_marine(harness, attack=str(base_attack_bonus))
    harness.start_combat([attacker], [monster], faces=[20, 1])
    text = harness.resolve_attack(
        attacker, monster, faces=[1] * attack_count, weapon="Knife", modes=["full attack"]
    )
    assert harness.get_turn(attacker).is_over
    assert (f"− {5 * (attack_count - 1)} later attack" in text) == (attack_count > 1)


def test_target_count_is_limited_by_attack_count(harness, marine, monster):
    other_monster = create_monster(harness)
    veteran = create_marine(harness, attack="6")
    harness.resolve_attack(veteran, monster, other_monster, faces=[10, 3, 12, 4])
    assert monster.sheet.vitality_lost == 5
    assert other_monster.sheet.vitality_lost == 6
    with pytest.raises(UserError, match="has 1 attack"):
        harness.resolve_attack(marine, monster, other_monster)


def test_two_weapon_mode_adds_an_attack_and_penalises_both(harness, marine, monster):
    harness.start_combat([marine], [monster], faces=[20, 1])
    turn = harness.get_turn(marine)
    first_text = harness.resolve_attack(marine, monster, faces=[10], modes=["two weapons"])
    assert not turn.is_over
    second_text = harness.resolve_attack(marine, monster, faces=[10], weapon="Knife")
    assert turn.is_over
    assert "− 6 two weapons" in first_text
    assert "− 6 two weapons" in second_text


def test_scope_and_lock_exclude_each_other(harness, monster):
    attacker = create_marine(harness, weapons="Seeker 2d6 range 50 scope missile")
    with pytest.raises(UserError, match="scope or lock"):
        harness.resolve_attack(attacker, monster, modes=["scope", "lock"], distance=60)


@asserts_effect_of("Two weapons")
def test_two_weapon_full_attack_uses_each_weapon(harness, monster):
    attacker = create_marine(harness, weapons="Sword 1d8; Gun 1d6+20 range 30; Knife 1d4+10")
    modes = ["two weapons", "full attack"]
    harness.resolve_attack(attacker, monster, faces=[17, 8, 17, 1], modes=modes)
    assert monster.sheet.vitality_lost == 8 + 11
    harness.resolve_attack(
        attacker, monster, faces=[17, 8, 17, 1], weapon="Sword, Gun", modes=modes
    )
    assert monster.sheet.vitality_lost == 19 + 8 + 21


def test_two_weapon_mode_requires_a_second_weapon_or_two_of_one_item(harness, monster):
    attacker = create_marine(harness, weapons="")
    pistol = build_item("weapon", "Pistol", "damage 1d6, range 30")
    modes = ["two weapons", "full attack"]
    give_item(harness, attacker, pistol)
    with pytest.raises(UserError, match="needs a second weapon"):
        harness.resolve_attack(attacker, monster, modes=modes)
    give_item(harness, attacker, pistol)
    harness.resolve_attack(attacker, monster, faces=[16, 2, 16, 3], modes=modes)
    assert monster.sheet.vitality_lost == 5


@pytest.mark.parametrize(
    ("later_weapon_names", "expected_names"),
    [([None, None], ["Axe", "Axe", "Sword"]), (["Knife", None], ["Axe", "Knife", "Axe"])],
)
def test_off_hand_attack_is_made_once_and_takes_no_iterative_penalty(
    harness, monster, later_weapon_names, expected_names
):
    attacker = create_marine(harness, attack="6", weapons="Sword 1d8; Axe 1d8; Knife 1d4")
    harness.start_combat([attacker], [monster], faces=[20, 1])
    turn = harness.get_turn(attacker)
    harness.resolve_attack(attacker, monster, faces=[2], weapon="Axe", modes=["two weapons"])
    for weapon_name in later_weapon_names:
        assert not turn.is_over
        text = harness.resolve_attack(attacker, monster, faces=[2], weapon=weapon_name)
        assert ("later attack" in text) is (turn.weapons_used[-1] == "Axe")
    assert turn.weapons_used == expected_names
    assert turn.is_over


def test_off_hand_weapon_out_of_range_leaves_its_attack_unspent(harness, monster):
    attacker = create_marine(harness, attack="6", weapons="Pistol 1d6 range 30; Knife 1d4")
    harness.start_combat([attacker], [monster], faces=[20, 1])
    harness.resolve_attack(attacker, monster, faces=[2], modes=["two weapons"])
    harness.resolve_attack(attacker, monster, faces=[2], modes=["full attack"], distance=50)
    turn = harness.get_turn(attacker)
    assert turn.weapons_used == ["Pistol", "Pistol"]
    assert not turn.is_over


def test_main_weapon_cannot_make_the_off_hand_attack(harness, marine, monster):
    harness.start_combat([marine], [monster], faces=[20, 1])
    harness.resolve_attack(marine, monster, faces=[10], modes=["two weapons"])
    with pytest.raises(UserError, match="second weapon's"):
        harness.resolve_attack(marine, monster, weapon="Rifle")
    with pytest.raises(UserError, match="no attack left"):
        harness.resolve_attack(marine, monster, modes=["scope"], distance=150)


def test_repeated_target_has_one_health_state(harness, monster):
    veteran = create_marine(harness, attack="6")
    text = harness.resolve_attack(veteran, monster, monster, faces=[10, 3, 12, 4])
    assert text.startswith("Ann hits Bug twice for 11: hurt\n")
    assert text.count("hurt") == 1


def test_no_attack_is_spent_on_a_repeated_target_that_is_dead(harness, monster):
    veteran = create_marine(harness, attack="11")
    rat = harness.create_foe("Rat AC 10 HP 1")
    harness.resolve_attack(veteran, rat, rat, monster, faces=[10, 3, 7, 4])
    assert monster.sheet.vitality_lost == 6
