"""The sequence of an attack."""

import pytest

from rules.errors import UserError
from tests.rules.troopers.factories import create_character, create_target


@pytest.mark.parametrize(
    ("setting", "expected_total", "expected_damage"), [("Unarmed", 18, 4), ("All melee", 20, 6)]
)
def test_book_example_of_a_melee_attack(harness, setting, expected_total, expected_damage):
    """Arnold attacks a Gangboy. The example omits Martial Arts, which the rule includes."""
    harness.set_house_rule("Martial Arts", setting)
    mercenary = create_character(harness, "Mercenary 2", "Vibro-dagger")
    gangboy = harness.create_foe("Gangboy AC 14 HP 2")
    text = harness.resolve_attack(mercenary, gangboy, faces=(16, 2))
    assert f"= {expected_total}, hit" in text
    assert f"for {expected_damage}: dead" in text


@pytest.mark.parametrize(
    ("level", "face", "expected_damage"), [(1, 10, 10), (5, 10, 15), (1, 20, 15)]
)
def test_backstab_multiplier_increases_at_level_5_and_on_a_critical(
    harness, level, face, expected_damage
):
    agent = create_character(harness, f"Agent {level}", "Handgun")
    target = create_target(harness, ac=15)
    text = harness.resolve_attack(agent, target, faces=(face, 3), modes=["backstab"])
    assert f"for {expected_damage}:" in text


def test_attack_with_an_empty_gun_reloads_it_instead(harness):
    attacker = create_character(harness, "Diplomat 1", "Rifle")
    target = create_target(harness)
    for faces in (2, 2), (2, 2), (2,):
        harness.resolve_attack(attacker, target, faces=faces)
    assert "reloads" in harness.resolve_attack(attacker, target)
    assert "3/5" in harness.resolve_attack(attacker, target, faces=(2, 2))


def test_shot_into_melee_has_a_random_target_after_a_failed_throw(harness):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    ally = create_character(harness, name="Cy")
    target = create_target(harness)
    harness.resolve_attack(attacker, target, ally, faces=(2, 2, 15, 1), modes=["into melee"])
    assert ally.sheet.lethal == 3


def test_charge_adds_1_to_damage_and_subtracts_2_from_ac(harness):
    attacker = create_character(harness, "Diplomat 1", "Shiv")
    target = create_target(harness)
    text = harness.resolve_attack(attacker, target, faces=(15, 3), modes=["charge"], distance=40)
    assert "for 4:" in text
    assert harness.get_stats(attacker).ac == 8


@pytest.mark.parametrize(
    "modes", [["butt", "full auto"], ["butt", "burst"], ["butt", "reload"], ["move", "sprint"]]
)
def test_exclusive_modes_are_rejected(harness, modes):
    attacker = create_character(harness, "Diplomat 1", "Assault Rifle")
    with pytest.raises(UserError, match=r"can't be combined|Choose one"):
        harness.resolve_attack(attacker, create_target(harness), modes=modes)


def test_gun_can_charge_only_with_its_butt(harness):
    attacker = create_character(harness, "Diplomat 1", "Assault Rifle")
    target = create_target(harness)
    with pytest.raises(UserError, match="except with butt"):
        harness.resolve_attack(attacker, target, modes=["charge"])
    harness.resolve_attack(attacker, target, faces=(15, 3), modes=["butt", "charge"])
    assert target.sheet.lethal == 4


@pytest.mark.parametrize(("faces", "expected_damage"), [((15,), 0), ((16, 15, 3), 5)])
def test_moving_before_a_shot_needs_a_dex_throw(harness, faces, expected_damage):
    attacker = create_character(harness, "Diplomat 1", "Handgun")
    target = create_target(harness)
    harness.resolve_attack(attacker, target, faces=faces, modes=["move"])
    assert target.sheet.lethal == expected_damage


def test_target_who_delayed_can_shoot_before_a_charge_strikes(harness):
    shooter = create_character(harness, "Diplomat 1", "Handgun")
    foe = create_target(harness)
    combat = harness.start_combat([shooter], [foe], faces=(6, 1))
    combat.delay_turn(combat.find_combatant(shooter))
    combat.advance_if_contested()
    assert "may shoot first" in harness.resolve_attack(foe, shooter, modes=["charge"])
    harness.resolve_attack(shooter, foe, faces=(8, 3))  # against AC 10 - 2
    combat.advance_if_contested()
    harness.resolve_attack(foe, shooter, faces=(15, 3), modes=["charge"])
    assert (foe.sheet.lethal, shooter.sheet.lethal) == (5, 4)


@pytest.mark.parametrize(
    ("weapon_name", "modes", "max_feet"),
    [("Shiv", ["sprint", "charge"], 120 + 10), ("Plasma Blaster I", [], 60)],
)
def test_sprint_and_cone_have_a_limited_reach(harness, weapon_name, modes, max_feet):
    attacker = create_character(harness, "Diplomat 1", weapon_name)
    harness.resolve_attack(attacker, faces=(1,), modes=modes, distance=max_feet)
    with pytest.raises(UserError, match="reach"):
        harness.resolve_attack(attacker, modes=modes, distance=max_feet + 1)


def test_creature_reach_is_limited_without_revealing_its_movement(harness):
    gangboy = harness.create_foe("Gangboy HP 3")
    with pytest.raises(UserError, match=r"^Gangboy can't reach 71 ft"):
        harness.resolve_attack(gangboy, create_character(harness), distance=71)


@pytest.mark.parametrize("weapon_name", ["Peashooter", "Shiv"])
def test_angry_native_adds_1_to_the_damage_of_any_weapon(harness, weapon_name):
    target = create_character(harness)
    native = harness.create_foe("Angry Native HP 5")
    harness.resolve_attack(native, target, faces=(15, 4), weapon=weapon_name)
    assert target.sheet.lethal == 5


def test_martial_arts_ac_applies_against_a_knife_under_the_unarmed_rule(harness):
    harness.set_house_rule("Martial Arts", "Unarmed")
    defender = create_character(harness, "Mercenary 1")
    gangboy = harness.create_foe("Gangboy HP 3")
    assert "against AC 12" in harness.resolve_attack(gangboy, defender, faces=(2,))


def test_agent_skill_bonus_adds_to_martial_arts(harness):
    agent = create_character(harness, "Agent 2", "Shiv")
    text = harness.resolve_attack(agent, create_target(harness, ac=40), faces=(10,))
    assert "+ 1 skill + 2 Martial Arts" in text


@pytest.mark.parametrize(
    ("creature_name", "faces", "expected_damage"), [("Gangboy", (12,), 0), ("Bug", (11, 1), 3)]
)
def test_int_bonus_applies_only_against_armour(harness, creature_name, faces, expected_damage):
    attacker = create_character(harness, "Diplomat 1", "Handgun", INT=18)
    target = harness.create_foe(f"{creature_name} HP 9")
    harness.resolve_attack(attacker, target, faces=faces)
    assert target.sheet.lethal == expected_damage


@pytest.mark.parametrize(
    ("extra_stats", "modes", "max_feet"),
    [("", ["charge"], 70), ("move 20", ["charge", "sprint"], 50), ("range 300", [], 300)],
)
def test_typed_foe_is_limited_by_its_movement_or_range(harness, extra_stats, modes, max_feet):
    foe = create_target(harness, extra_stats=extra_stats)
    target = create_character(harness)
    with pytest.raises(UserError, match="reach"):
        harness.resolve_attack(foe, target, modes=modes, distance=max_feet + 1)
    harness.resolve_attack(foe, target, faces=(15, 3), modes=modes, distance=max_feet)
    assert target.sheet.lethal == (4 if "charge" in modes else 3)
