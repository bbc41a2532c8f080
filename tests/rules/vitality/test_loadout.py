"""Weapon items, together with the weapons on a sheet."""

import pytest

from rules.core import trade
from rules.core.forecast import Scenario, run_forecast
from rules.core.inventory import Inventory, ItemStack, build_money_stack, transfer_item
from rules.errors import UserError
from rules.vitality.loadout import find_weapon, ready_weapon, remove_weapon
from rules.vitality.weapon_actions import clear_jam
from tests.rules.vitality.factories import (
    GAUSS_RIFLE_ATTRIBUTES,
    build_item,
    create_marine,
    give_item,
)
from tests.support.rules_harness import format_sheet_view


def test_bought_weapon_follows_sheet_weapons_until_equipped(harness, game, marine, monster):
    item = build_item("weapon", "Gauss d6", f"{GAUSS_RIFLE_ATTRIBUTES}, hit +1, long -4, scope")
    harness.context.homebrew = [item]
    assert item.list_attributes() == [
        "2d8 piercing + 1d4 fire, 19-20/×3, jam 3, range 90, hit +1, long -4, scope"
    ]
    marine.gear.add_stack(build_money_stack(90))
    trade.buy_item(game.catalogue["gauss d6"], 1, payer=marine.gear, recipient=marine.gear)
    expected_names = ["Rifle", "Launcher", "Knife", "Gauss d6", "Unarmed strike"]
    assert game.list_weapon_names(marine) == expected_names
    assert "Gauss d6 +6" in format_sheet_view(game.build_sheet_view(marine))

    [item_key] = marine.gear.stacks
    game.equip_item(marine, item, item_key)
    assert "hits Bug for 9" in harness.resolve_attack(marine, monster, faces=[9, 2, 3, 4])


def test_melee_weapon_item_adds_str_bonus_to_damage(harness, marine, monster):
    give_item(harness, marine, build_item("weapon", "Psi Blade", "damage 1d8 psi"))
    assert "for 6" in harness.resolve_attack(marine, monster, faces=[15, 5], weapon="psi blade")


def test_item_with_the_name_of_a_sheet_weapon_is_a_separate_weapon(harness, game, marine):
    give_item(harness, marine, build_item("weapon", "Rifle", GAUSS_RIFLE_ATTRIBUTES))
    stats = game.get_stats(marine)
    ready_weapon(stats, "rifle (carried)")
    assert find_weapon(stats, None).critical_multiplier == 3
    ready_weapon(stats, "knife")
    assert game.list_weapon_names(marine)[:4] == ["Knife", "Rifle", "Launcher", "Rifle (carried)"]
    with pytest.raises(UserError, match="is gear"):
        remove_weapon(stats, "Rifle (carried)")


def test_item_jam_persists_after_a_sheet_edit_but_not_without_the_item(harness, marine, monster):
    give_item(harness, marine, build_item("weapon", "Gauss", GAUSS_RIFLE_ATTRIBUTES))
    stats = harness.get_stats(marine)
    assert "Gauss jams" in harness.resolve_attack(marine, monster, faces=[1, 1], weapon="Gauss")
    remove_weapon(stats, "Knife")
    assert "clears" in harness.resolve_attack(marine, monster, weapon="Gauss")

    harness.resolve_attack(marine, monster, faces=[1, 1], weapon="Gauss")
    marine.gear.remove_stack("Gauss", 1)
    with pytest.raises(UserError, match="None of Ann's weapons"):
        clear_jam(stats, None)


def test_forecast_uses_a_weapon_taken_from_the_hold(harness):
    harness.context.homebrew = [build_item("weapon", "Cannon", "damage 40d10, range 50")]
    marine = create_marine(harness, weapons="", attack="+16", vitality="60")
    ogre = harness.create_foe("Ogre AC 5 HP 150 attack 20 damage 4d10")
    hold = Inventory("The hold")
    hold.add_stack(ItemStack("Cannon", quantity=1))
    combat = harness.start_combat([marine], [ogre], faces=[3, 17])
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=20).win_count == 0
    transfer_item("Cannon", 1, source=hold, destination=marine.gear)
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=20).win_count >= 18
