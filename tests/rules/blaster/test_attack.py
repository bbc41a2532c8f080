"""Attack rolls, their modes and modifiers, and damage."""

import pytest

from rules.blaster.cover import Cover, set_cover
from rules.core.character import Effect
from rules.errors import UserError
from tests.rules.blaster.factories import (
    MARINE,
    create_player,
    create_thug,
)


def test_total_must_exceed_the_ac(harness):
    marine = create_player(harness, MARINE, "Slug Rifle", scores=(10, 14, 10))
    thug = create_thug(harness)
    text = harness.resolve_attack(marine, thug, faces=[8])
    assert "misses" in text
    assert "d20 (8) + 1 level + 2 DEX + 1 Marine = 12" in text
    assert "AC" not in text
    assert "hits Thug for 6" in harness.resolve_attack(marine, thug, faces=[9, 5])


def test_natural_20_deals_maximum_damage_and_natural_1_misses(harness):
    scout = create_player(harness, "Scout", "Blaster Rifle")
    tank = harness.create_foe("Tank AC 40 HP 50")
    assert "critically hits Tank for 17" in harness.resolve_attack(scout, tank, faces=[20])
    assert "misses" in harness.resolve_attack(scout, create_thug(harness), faces=[1], modifier=50)


@pytest.mark.parametrize(
    ("strength", "modes", "expected_damage"),
    [(16, [], 7), (16, ["two-handed"], 10), (8, ["two-handed"], 3), (3, [], 1)],
)
def test_melee_damage_adds_str(harness, strength, modes, expected_damage):
    scout = create_player(harness, "Scout", "Sword", scores=(strength, 10, 10))
    text = harness.resolve_attack(scout, create_thug(harness), faces=[19, 4], modes=modes)
    assert f"for {expected_damage}:" in text


def test_cover_mode_does_not_stack_with_a_cover_effect(harness):
    attacker = create_player(harness)
    target = create_player(harness, "Scout", "Civilian Armour", name="Doc")
    assert "AC 14" in harness.resolve_attack(attacker, target, faces=[2], modes=["soft cover"])
    set_cover(harness.get_stats(target), Cover.HARD)
    assert "AC 16" in harness.resolve_attack(attacker, target, faces=[2], modes=["Soft Cover"])
    harness.game.leave_combat(target)
    assert "AC 12" in harness.resolve_attack(attacker, target, faces=[2])


def test_hp_stops_at_zero_and_further_damage_kills(harness):
    marine = create_player(harness, MARINE, "Blaster Rifle")
    target = create_player(harness, name="Doc")
    text = harness.resolve_attack(marine, target, faces=[20])
    assert "dying (0/13 HP, 10 minutes" in text
    with pytest.raises(UserError, match="can't act"):
        harness.resolve_attack(target, marine)
    assert "hits Doc for 3: dead" in harness.resolve_attack(marine, target, faces=[15, 1, 1])
    with pytest.raises(UserError, match="is dead"):
        harness.game.apply_healing(target, 5, None)


@pytest.mark.parametrize(
    ("profession", "weapon_name", "is_untrained"),
    [
        ("Scientist", "Laser Pistol", False),
        ("Scientist", "Shotgun", True),
        ("Free Trader", "Shotgun", False),
        ("Free Trader", "Slug Rifle", True),
        ("Scout", "Plasma Torch", False),
    ],
)
def test_untrained_penalty_depends_on_the_profession(
    harness, profession, weapon_name, is_untrained
):
    attacker = create_player(harness, profession, weapon_name)
    text = harness.resolve_attack(attacker, create_thug(harness), faces=[2])
    assert ("− 4 untrained" in text) == is_untrained


@pytest.mark.parametrize(
    ("weapon_name", "parameters", "expected_error"),
    [
        ("Slug Rifle", {"distance": 1}, "too long"),
        ("Slug Pistol", {"distance": 16}, "reaches 15"),
        ("Blade", {"distance": 2}, "charge"),
        ("Blade", {"distance": 7, "modes": ["charge"]}, "only 6"),
        ("Slug Pistol", {"modes": ["burst"]}, "no mode"),
        ("Slug Pistol", {"modes": ["reload"]}, "already full"),
        ("Slug Pistol", {"modes": ["soft cover", "hard cover"]}, "Choose one"),
        ("Slug SMG", {"modes": ["burst", "club"]}, "Choose one"),
        ("Slug SMG", {"modes": ["reload", "charge"]}, "Choose one"),
        ("Blade", {"modes": ["knock out"]}, "helpless"),
    ],
)
def test_invalid_distance_or_mode_is_rejected(harness, weapon_name, parameters, expected_error):
    scout = create_player(harness, "Scout", weapon_name)
    with pytest.raises(UserError, match=expected_error):
        harness.resolve_attack(scout, create_thug(harness), **parameters)


def test_club_mode_is_two_handed_and_fires_no_round(harness):
    scout = create_player(harness, "Scout", "Slug Rifle", scores=(14, 10, 10))
    thug = create_thug(harness)
    assert "for 7" in harness.resolve_attack(scout, thug, faces=[15, 3], modes=["club"], distance=1)
    assert not scout.gear.find_stack("Slug Rifle").spent


def test_burst_doubles_the_dice_and_fires_three_rounds(harness):
    trader = create_player(harness, "Free Trader", "Slug SMG")
    text = harness.resolve_attack(trader, create_thug(harness), faces=[16, 3, 4], modes=["burst"])
    assert "− 4 burst = 13\n2d8 (3, 4) = 7" in text
    assert "27/30 rounds" in text


def test_grenade_compares_one_roll_with_the_ac_of_each_target(harness):
    scout = create_player(harness, "Scout", "Grenade Launcher", "Grenade")
    thug = create_thug(harness)
    tank = harness.create_foe("Tank AC 18 HP 50")
    text = harness.resolve_attack(scout, thug, tank, faces=[12, 3, 4])
    assert "hits 1 of 2 targets for 8" in text
    assert harness.get_stats(thug).hp == 42
    assert harness.get_stats(tank).hp == 50
    assert "grenade" not in scout.gear.stacks
    with pytest.raises(UserError, match="one target"):
        harness.resolve_attack(scout, thug, tank)


def test_failed_save_against_a_taser_removes_the_target_from_combat(harness):
    scout = create_player(harness, "Scout", "Taser")
    thug = create_thug(harness)
    assert "hits Thug: unhurt" in harness.resolve_attack(scout, thug, faces=[15, 15])
    assert "hits Thug: unconscious" in harness.resolve_attack(scout, thug, faces=[15, 14])
    assert not harness.game.is_in_combat(thug)


def test_knock_out_mode_removes_a_helpless_target_from_combat(harness):
    scout = create_player(harness, "Scout", "Taser")
    thug = create_thug(harness)
    thug.sheet.add_effect(Effect(name="Pinned", is_helpless=True))
    assert harness.game.is_in_combat(thug)
    assert not harness.game.can_act(thug)
    harness.resolve_attack(scout, thug, modes=["knock out"])
    assert not harness.game.is_in_combat(thug)


def test_plasma_torch_penalizes_attackers_without_a_visor(harness):
    target = create_player(harness, "Scout", "Plasma Torch", name="Doc")
    assert "− 1 glare" in harness.resolve_attack(create_player(harness), target, faces=[2])
    attacker_with_visor = create_player(harness, "Scout", "EVA Suit")
    assert "glare" not in harness.resolve_attack(attacker_with_visor, target, faces=[2])


def test_override_takes_precedence_over_a_manual_roll(harness):
    trader = create_player(harness, "Free Trader", "Blade")
    thug = create_thug(harness)
    text = harness.resolve_attack(trader, thug, faces=[5], manual_roll=2, override="half")
    assert "for 2" in text
    assert "misses" in harness.resolve_attack(trader, thug, manual_roll=20, override="miss")


def test_glare_follows_the_weapon_that_was_last_used(harness):
    marine = create_player(harness, MARINE, "Slug Pistol", "Plasma Torch")
    trader = create_player(harness, name="Doc")
    assert "− 1 glare" in harness.resolve_attack(marine, trader, faces=[2], weapon="Plasma Torch")
    assert "− 1 glare" in harness.resolve_attack(trader, marine, faces=[2])
    assert "glare" not in harness.resolve_attack(marine, trader, faces=[2])
    assert "glare" not in harness.resolve_attack(trader, marine, faces=[2])


def test_penalty_to_cover_lowers_the_ac_in_an_attack(harness):
    attacker = create_player(harness)
    target = create_player(harness, name="Doc")
    target.sheet.add_effect(Effect(name="Exposed", modifiers={"cover": -2}))
    assert harness.get_stats(target).ac == 8
    assert "AC 8" in harness.resolve_attack(attacker, target, faces=[2])
    assert "AC 12" in harness.resolve_attack(attacker, target, faces=[2], modes=["hard cover"])


@pytest.mark.parametrize(
    "effect",
    [
        Effect(name="Unconscious"),
        Effect(name="unconscious"),
        Effect(name="Weak", modifiers={"STR": -10}),
    ],
)
def test_unconscious_or_collapsed_character_is_helpless(harness, effect):
    scout = create_player(harness, "Scout", "Blade")
    target = create_player(harness, name="Doc")
    target.sheet.add_effect(effect)
    assert not harness.game.can_act(target)
    with pytest.raises(UserError, match="can't act"):
        harness.resolve_attack(target, scout)
    harness.resolve_attack(scout, target, modes=["knock out"])
    assert not harness.game.is_in_combat(target)
