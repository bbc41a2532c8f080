"""Attacks, and the selection of their bonus and damage."""

import pytest

from rules.core.character import Effect
from rules.core.combat_state import CombatState
from rules.core.forecast import Scenario, run_forecast
from rules.core.inventory import ItemStack
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.generic.equipment import Weapon
from rules.generic.sheet import Sheet


@pytest.mark.parametrize(
    ("weapon", "min_hit_face", "damage_faces", "expected_damage"),
    [
        (None, 15, [8], 9),
        ("sword", 15, [8], 9),
        ("Bow", 13, [6], 6),
        ("Bow 2d10", 13, [10, 10], 20),
        ("d12", 15, [12], 12),
        ("Fireball 3", 17, [], 3),
    ],
)
def test_weapon_option_selects_the_bonus_and_the_damage(
    harness, rogue, ogre, weapon, min_hit_face, damage_faces, expected_damage
):
    assert "misses" in harness.resolve_attack(rogue, ogre, faces=[min_hit_face - 1], weapon=weapon)
    harness.resolve_attack(rogue, ogre, faces=[min_hit_face, *damage_faces], weapon=weapon)
    assert ogre.sheet.damage == expected_damage


def test_equipped_homebrew_weapon_is_the_default(harness, rogue, ogre):
    weapon = Weapon(name="Longbow +1", damage="1d10", attack_bonus=1, bonus_name="bow")
    harness.context.homebrew = [weapon]
    rogue.gear.add_stack(ItemStack(weapon.name, quantity=1))
    harness.game.equip_item(rogue, weapon, rogue.gear.resolve_key(weapon.name))
    assert harness.game.list_weapon_names(rogue)[:2] == ["Longbow +1", "Sword"]
    for weapon_name in None, "longbow +1":
        harness.resolve_attack(rogue, ogre, faces=[12, 10], weapon=weapon_name)
    assert ogre.sheet.damage == 20


def test_text_omits_the_numbers_of_a_foe(harness, rogue, ogre):
    assert harness.resolve_attack(rogue, ogre, faces=[20, 1]) == (
        "Ann hits Ogre for 2: hurt\nd20 (20) + 2 Sword = 22\nDamage d8 (1) + 1 base = 2"
    )
    assert harness.resolve_attack(ogre, rogue, faces=[7, 1]) == (
        "Ogre hits Ann for 10: 2/12 HP\nd20 (7) + ? against defence 13\nDamage 10"
    )


def test_target_with_no_defence_is_always_hit(harness, rogue):
    rat = harness.create_foe("Rat HP 2")
    text = harness.resolve_attack(rogue, rat, faces=[1, 1])
    assert text.startswith("Ann hits Rat for 2: dead")
    assert text.endswith("Rat has no defence, so any attack hits")


def test_effects_modify_the_roll_the_damage_and_the_defence(harness, rogue, ogre):
    rogue.sheet.add_effect(Effect(name="Rage", modifiers={"hit": 1, "Sword": 1, "damage": 3}))
    ogre.sheet.add_effect(Effect(name="Prone", modifiers={"AC": -2}))
    assert "misses" in harness.resolve_attack(rogue, ogre, faces=[10])
    assert "for 5" in harness.resolve_attack(rogue, ogre, faces=[11, 1])


@pytest.mark.parametrize(
    ("override", "faces", "expected_damage"),
    [("hit", [1, 8], 9), ("half", [1, 8], 4), ("miss", [20], 0)],
)
def test_override_decides_the_outcome(harness, rogue, ogre, override, faces, expected_damage):
    harness.resolve_attack(rogue, ogre, faces=faces, override=override)
    assert ogre.sheet.damage == expected_damage


@pytest.mark.parametrize(
    "parameters",
    [{"weapon": "Swrod"}, {"weapon": "Sword +2"}, {"modes": ["burst"]}, {"distance": 30}],
)
def test_unsupported_parameter_is_rejected(harness, rogue, ogre, parameters):
    with pytest.raises(UserError):
        harness.resolve_attack(rogue, ogre, **parameters)


def test_character_at_zero_hp_cannot_attack_until_rested(harness, rogue, ogre):
    harness.game.apply_damage(rogue, 99, None)
    harness.game.apply_rest(rogue, 0, 60)
    with pytest.raises(UserError, match="incapacitated"):
        harness.resolve_attack(rogue, ogre)
    harness.game.apply_rest(rogue, 1, 0)
    assert rogue.sheet.hp == 12


def test_forecast_terminates_if_nobody_can_be_hit(harness):
    combat = Combat(harness.game, CombatState(id=1), [])
    with harness.expect_dice(1, 2):
        combat.add_combatants([harness.create_character(Sheet(defence=99))], "party", 1)
        combat.add_combatants([harness.create_foe("Ghost HP 1 AC 99")], "foes", 1)
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=3).unfinished_count == 3
