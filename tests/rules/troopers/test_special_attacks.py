"""Weapons and creatures with a special effect. The default character has ST 16."""

import pytest

from rules.core.character import Effect
from rules.troopers.special_attacks import apply_swallowed_damage
from tests.rules.troopers.factories import create_character
from tests.support.rule_coverage import asserts_effect_of

HIT_FACE = 19
"""A d20 face that hits every target here without a critical."""
ROUNDS_PER_MINUTE = 6


def fire_weapon(harness, weapon_name, target, faces, **parameters):
    attacker = create_character(harness, "Mercenary 5", weapon_name, STR=12)
    return harness.resolve_attack(attacker, target, faces=faces, weapon=weapon_name, **parameters)


def get_effect_durations(character):
    return {effect.name: effect.rounds for effect in character.sheet.effects}


@pytest.mark.parametrize(
    ("save_face", "expected_effects"), [(16, {}), (15, {"Stunned": 1}), (9, {"Stunned": 7})]
)
@asserts_effect_of("Stunner")
def test_stunner_disables_for_one_round_per_point_of_failure(harness, save_face, expected_effects):
    target = create_character(harness)
    fire_weapon(harness, "Stunner", target, (HIT_FACE, save_face))
    assert get_effect_durations(target) == expected_effects
    assert harness.game.can_act(target) == (not expected_effects)
    assert target.sheet.lethal == 0


def test_wielded_stunner_is_the_default_weapon_although_it_deals_no_damage(harness):
    attacker = create_character(harness, "Diplomat 1", "Stunner")
    target = create_character(harness, name="Cy")
    harness.resolve_attack(attacker, target, faces=(15, 13))
    assert [(effect.name, effect.rounds) for effect in target.sheet.effects] == [("Stunned", 3)]


def test_stunner_save_includes_the_constitution_bonus(harness):
    target = create_character(harness, CON=16)
    fire_weapon(harness, "Stunner", target, (HIT_FACE, 11))
    assert get_effect_durations(target) == {"Stunned": 16 - (11 + 2)}


@pytest.mark.parametrize("weapon_name", ["Stunner", "Brain Drainer", "Net Gun"])
def test_miss_has_no_special_effect(harness, weapon_name):
    target = create_character(harness)
    fire_weapon(harness, weapon_name, target, (1,))
    assert target.sheet.effects == []


@pytest.mark.parametrize(
    ("faces", "expected_effects"), [((16,), {}), ((15, 12, 7), {"Dazed": 19 * ROUNDS_PER_MINUTE})]
)
@asserts_effect_of("Brain Drainer")
def test_brain_drainer_disables_for_2d12_minutes(harness, faces, expected_effects):
    target = create_character(harness)
    fire_weapon(harness, "Brain Drainer", target, (HIT_FACE, *faces))
    assert get_effect_durations(target) == expected_effects
    assert harness.game.can_act(target) == (not expected_effects)


def test_brain_drainer_makes_a_lur_berserk_and_not_helpless(harness):
    target = create_character(harness, race="Lur")
    fire_weapon(harness, "Brain Drainer", target, (HIT_FACE, 15, 3, 4))
    assert get_effect_durations(target) == {"Berserk": 7 * ROUNDS_PER_MINUTE}
    assert harness.game.can_act(target)


@asserts_effect_of("Net Gun")
def test_net_holds_indefinitely_without_a_save(harness):
    target = create_character(harness)
    fire_weapon(harness, "Net Gun", target, (HIT_FACE,))
    assert get_effect_durations(target) == {"Netted": None}
    assert not harness.game.can_act(target)


@pytest.mark.parametrize(("save_face", "expected_names"), [(16, []), (15, ["Asleep"])])
@asserts_effect_of("Sleep Gas Bomb")
def test_sleep_gas_needs_no_attack_roll_and_allows_a_save(harness, save_face, expected_names):
    target = create_character(harness)
    fire_weapon(harness, "Sleep Gas Bomb", target, (save_face,))
    assert list(get_effect_durations(target)) == expected_names
    assert harness.game.can_act(target) == (not expected_names)


@pytest.mark.parametrize(
    ("faces", "expected_damage"),
    [((16,), 0), ((15, 1, 2, 3, 16), 6), ((15, 1, 2, 3, 15, 4), 10)],
)
@asserts_effect_of("Death Cloud Bomb")
def test_death_cloud_halves_its_dice_after_each_failed_save(harness, faces, expected_damage):
    """The book gives no potency. The catalogue's unofficial value is 3d6."""
    target = create_character(harness)
    fire_weapon(harness, "Death Cloud Bomb", target, faces)
    assert target.sheet.lethal == expected_damage


@pytest.mark.parametrize(
    ("modes", "faces", "expected_damage", "expected_names"),
    [
        ([], (16, 16), 200, []),
        ([], (15, 15), 200 + 20 + 20, ["Diseased"]),
        (["fringe"], (1, 2, 3, 4, 16, 15, 10, 3), 30 + 13, []),
    ],
)
@asserts_effect_of("Baby Nuke")
def test_each_failed_nuke_save_deals_20_or_2d10_in_the_fringe(
    harness, modes, faces, expected_damage, expected_names
):
    target = create_character(harness, hp=300)
    fire_weapon(harness, "Baby Nuke", target, faces, modes=modes)
    assert target.sheet.lethal == expected_damage
    assert list(get_effect_durations(target)) == expected_names


def test_synthetic_takes_only_the_blast_of_a_nuke(harness):
    target = create_character(harness, hp=300, race="Synthetic")
    fire_weapon(harness, "Baby Nuke", target, ())
    assert (target.sheet.lethal, target.sheet.effects) == (200 - 2, [])  # DR 2


def test_target_killed_by_a_nuke_makes_no_saves(harness):
    target = create_character(harness)
    fire_weapon(harness, "Baby Nuke", target, ())
    assert (target.sheet.is_dead, target.sheet.effects) == (True, [])


@pytest.mark.parametrize(
    ("level", "faces", "expected_effects"),
    [(3, (13,), {"Fleeing": ROUNDS_PER_MINUTE}), (3, (14,), {}), (4, (), {})],
)
def test_roar_makes_a_target_under_4_hit_dice_flee_for_a_turn(
    harness, level, faces, expected_effects
):
    target = create_character(harness, f"Diplomat {level}")  # ST 14 at level 3
    creature = harness.create_foe("Apex Predator HP 30")
    harness.resolve_attack(creature, target, faces=faces, weapon="Roar")
    assert get_effect_durations(target) == expected_effects


@pytest.mark.parametrize(
    ("target_face", "pack_face", "expected_effects"),
    [
        (18, 10, {}),  # margin +2 against +1
        (18, 11, {"Knocked down": 1}),  # a tie does not beat the pack
        (15, 2, {"Knocked down": 1}),  # nor does a failed throw
    ],
)
def test_pack_knocks_down_unless_beaten_in_strength(
    harness, target_face, pack_face, expected_effects
):
    target = create_character(harness)  # the pack throws at +2 against ST 11
    creature = harness.create_foe("Predator Pack HP 30")
    harness.resolve_attack(
        creature, target, faces=(HIT_FACE, 1, 1, 1, 2, 3, target_face, pack_face)
    )
    assert get_effect_durations(target) == expected_effects
    assert target.sheet.lethal == 8


@pytest.mark.parametrize(
    ("faces", "expected_effects"),
    [
        ((HIT_FACE, 2, 16, HIT_FACE, 3, 16, 1, 1), {}),
        ((HIT_FACE, 2, 15, HIT_FACE, 3, 1, 1), {"Gripped": None}),  # no save once gripped
    ],
)
def test_tentacle_does_1d6_and_grips(harness, faces, expected_effects):
    """The STR save against the grip is not from the book."""
    target = create_character(harness)
    creature = harness.create_foe("Bug-Eyed Monster HP 60")
    harness.resolve_attack(creature, target, faces=faces, weapon="Tentacle")
    assert get_effect_durations(target) == expected_effects
    assert target.sheet.lethal == 2 + 3


def test_oort_whale_swallows_the_target_of_its_bite(harness):
    whale = harness.create_foe("Oort Whale HP 100")
    target = create_character(harness)
    harness.resolve_attack(whale, target, faces=(HIT_FACE, *[1] * 6), weapon="Bite")
    assert target.sheet.effects == [
        Effect(name="Swallowed", modifiers={"by": whale.id, "bitten": 1})
    ]


@pytest.mark.parametrize(("classes", "expected_damage"), [("Diplomat 1", 21), ("Trooper 1", 17)])
def test_swallowed_target_takes_6d6_each_round_less_its_dr(harness, classes, expected_damage):
    target = create_character(
        harness, classes, hp=50, effects=[Effect(name="Swallowed", modifiers={"by": 7})]
    )
    with harness.expect_dice(1, 2, 3, 4, 5, 6):
        apply_swallowed_damage(harness.get_stats(target), living_ids={7})
    assert target.sheet.lethal == expected_damage
    assert list(get_effect_durations(target)) == ["Swallowed"]


def test_swallowed_target_is_released_when_the_whale_is_dead(harness):
    target = create_character(harness, effects=[Effect(name="Swallowed", modifiers={"by": 7})])
    apply_swallowed_damage(harness.get_stats(target), living_ids={8})
    assert (target.sheet.lethal, target.sheet.effects) == (0, [])


def test_oort_whale_deals_6d6_once_in_the_round_of_its_bite(harness):
    whale = harness.create_foe("Oort Whale HP 100")
    target = create_character(harness, hp=100)
    harness.start_combat([target], [whale], faces=(1, 6))
    harness.resolve_attack(whale, target, faces=(HIT_FACE, *[4] * 6), weapon="Bite")
    harness.end_round()
    assert target.sheet.lethal == 24
    harness.end_round(faces=[4] * 6)
    assert target.sheet.lethal == 48


@asserts_effect_of("Hazmat Suit", "Space Suit")
@pytest.mark.parametrize("weapon_name", ["Sleep Gas Bomb", "Death Cloud Bomb"])
@pytest.mark.parametrize(
    ("arguments", "race"),
    [
        (("Diplomat 1", "Hazmat Suit"), "Human"),
        (("Diplomat 1", "Space Suit"), "Human"),
        (("Trooper 1",), "Human"),
        (("Diplomat 1",), "Synthetic"),
    ],
)
def test_sealed_suit_or_poison_immunity_negates_gas(harness, weapon_name, arguments, race):
    target = create_character(harness, *arguments, race=race)
    fire_weapon(harness, weapon_name, target, ())
    assert (target.sheet.lethal, target.sheet.effects) == (0, [])


def test_hazmat_suit_negates_fallout(harness):
    target = create_character(harness, "Diplomat 1", "Hazmat Suit", hp=300)
    fire_weapon(harness, "Baby Nuke", target, ())
    assert (target.sheet.lethal, target.sheet.effects) == (200, [])


def test_sleep_gas_allows_a_dex_save_indoors(harness):
    target = create_character(harness, DEX=16)
    fire_weapon(harness, "Sleep Gas Bomb", target, (14,), modes=["indoors"])
    assert target.sheet.effects == []


def test_death_cloud_shows_its_damage_and_saves(harness):
    text = fire_weapon(harness, "Death Cloud Bomb", create_character(harness), (2, 4, 4, 4, 16))
    assert "for 12:" in text
    assert text.count("CON save") == 2


def test_lur_can_be_gripped(harness):
    target = create_character(harness, race="Lur")
    creature = harness.create_foe("Bug-Eyed Monster HP 60")
    harness.resolve_attack(creature, target, faces=(HIT_FACE, 2, 2, 1, 1, 1), weapon="Tentacle")
    assert list(get_effect_durations(target)) == ["Gripped"]
