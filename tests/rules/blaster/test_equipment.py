"""Homebrew items: additions to the equipment lists, and overrides of them."""

import pytest

from rules.blaster import Blaster
from rules.core import trade
from rules.core.combat_state import CombatState
from rules.core.context import RulesContext
from rules.core.forecast import Scenario, run_forecast
from rules.core.health import Condition
from rules.core.inventory import Inventory, ItemStack, build_money_stack, transfer_item
from rules.core.turn_order import Combat
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from tests.rules.blaster.factories import (
    MARINE,
    create_player,
    create_thug,
)


def add_homebrew(harness, kind_key, name, attributes_text):
    """Add a homebrew item to the campaign of `harness`, and return it."""
    kind = Blaster.item_kinds[kind_key]
    base_item = harness.game.catalogue.get(name)
    item = kind.model.model_validate(kind.parse_attributes(name, attributes_text, None, base_item))
    # A context caches its catalogue, so it is replaced instead of mutated.
    homebrew = [*harness.context.homebrew, item]
    harness.context = RulesContext(harness.dice, harness.house_rules, homebrew=homebrew)
    harness.game = Blaster(harness.context)
    return item


def test_homebrew_gun_can_be_bought_fired_and_reloaded(harness):
    attributes_text = "price 90, encumbrance 1, damage 3d4+1, form pistol, range 12, magazine 1"
    add_homebrew(harness, "weapon", "Needler", attributes_text)
    player = create_player(harness)
    thug = create_thug(harness)
    player.gear.add_stack(build_money_stack(100))
    trade.buy_item(harness.game.catalogue["needler"], 1, payer=player.gear, recipient=player.gear)
    assert player.gear.credits == 10
    assert harness.game.get_encumbrance(player).carried == 1

    with pytest.raises(UserError, match="reaches 12 squares"):
        harness.resolve_attack(player, thug, distance=13)
    text = harness.resolve_attack(player, thug, faces=[12, 1, 2, 3])
    assert "hits Thug for 7" in text
    assert "Ours" not in text

    with pytest.raises(UserError, match="no Needler Magazine"):
        harness.resolve_attack(player, thug, weapon="Needler")
    player.gear.add_stack(ItemStack("needler magazine", quantity=1))
    assert "reloads the Needler" in harness.resolve_attack(player, thug)


def test_homebrew_gun_can_use_ammunition_from_the_book(harness):
    attributes_text = "damage 1d8, form long, range 9, magazine 2, ammunition Shotgun Magazine"
    add_homebrew(harness, "weapon", "Sawn-off", attributes_text)
    scout = create_player(harness, "Scout", "Sawn-off", "Shotgun Magazine")
    harness.resolve_attack(scout, create_thug(harness), faces=[2])
    result = harness.game.use_item(scout, harness.game.catalogue["Shotgun Magazine"], scout)
    assert result.notes == ["2/2 rounds"]


@pytest.mark.parametrize("shot_count", [1, 7, 40, 97])
def test_cell_lasts_for_exactly_the_configured_shot_count(harness, shot_count):
    attributes_text = f"damage 1d6, form pistol, range 9, cell shots {shot_count}"
    add_homebrew(harness, "weapon", "Maser", attributes_text)
    scout = create_player(harness, "Scout", "Maser")
    thug = create_thug(harness)
    for remaining_count in reversed(range(shot_count)):
        expected_note = f"cell {remaining_count}/{shot_count}" if remaining_count else "no cell"
        assert expected_note in harness.resolve_attack(scout, thug, faces=[1])


def test_weapon_can_burst_without_ammunition_and_both_damage_and_stun(harness):
    add_homebrew(harness, "weapon", "Arc Gun", "damage 1d6, stuns, form long, range 9, burst")
    trader = create_player(harness, "Free Trader", "Arc Gun")
    thug = create_thug(harness)
    harness.resolve_attack(trader, thug, faces=[19, 2, 3, 4], modes=["burst"])
    assert harness.get_stats(thug).hp == 45
    assert harness.game.get_health(thug).condition is Condition.UNCONSCIOUS
    assert [effect.name for effect in thug.sheet.effects] == ["Unconscious"]


def test_empty_weapon_is_noted_when_its_name_is_a_prefix_of_the_fallback(harness):
    add_homebrew(harness, "weapon", "Slug", "damage 1d6, form pistol, range 9, magazine 1")
    scout = create_player(harness, "Scout", "Slug", "Slug Pistol")
    thug = create_thug(harness)
    harness.resolve_attack(scout, thug, faces=[1])
    assert "the Slug is empty" in harness.resolve_attack(scout, thug, faces=[1])


def test_override_preserves_other_fields_and_applies_to_foes(harness):
    add_homebrew(harness, "weapon", "slug rifle", "damage 4d6")
    add_homebrew(harness, "armour", "Military Armour", "bonus 9")
    with harness.expect_dice(*[4, 3, 3, 1] * 3):
        marine = harness.get_stats(harness.create_foe("Marine"))
    rifle = marine.list_weapons()[0]
    assert rifle.damage == "4d6"
    assert rifle.range == 100
    assert rifle.magazine_capacity == 30
    assert rifle.price == 400
    assert marine.ac == 19
    assert marine.move == 4


def test_manual_entry_accepts_homebrew_and_using_a_consumable_removes_one(harness):
    add_homebrew(harness, "armour", "Mesh", "bonus 3, weight heavy")
    stim = add_homebrew(harness, "item", "Stim", "consumed")
    sheet_form = ("Scout", "10 10 10", "", "", "")
    gear_form = ("", "", "", "", "mesh, 2 stims")
    scout = harness.enter_character(*sheet_form, *gear_form)
    harness.game.use_item(scout, stim, scout)
    assert harness.game.format_defence(scout) == "AC 13, EL 1"
    assert scout.gear.find_stack("Stim").quantity == 1


def test_forecast_uses_a_homebrew_weapon_taken_from_the_hold(harness):
    add_homebrew(harness, "weapon", "Monoblade", "damage 40d10")
    marine = create_player(harness, MARINE, level=20)
    ogre = harness.create_foe("Ogre AC 5 HP 150 attack 9 damage 4d10")
    hold = Inventory("The hold")
    hold.add_stack(ItemStack("Monoblade", quantity=1))
    harness.context.dice = create_seeded_roller(1)
    combat = Combat(harness.game, CombatState(id=1), [])
    combat.add_combatants([marine], "party", 1)
    combat.add_combatants([ogre], "foes", 1)
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=20).win_count == 0
    transfer_item("Monoblade", 1, source=hold, destination=marine.gear)
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=20).win_count == 20


@pytest.mark.parametrize(
    ("kind_key", "attributes_text", "expected_error"),
    [
        ("weapon", "price 5", "needs its damage"),
        ("weapon", "damage 4d6kh3", "plain dice"),
        ("weapon", "damage 1d6, range 30", "needs form pistol"),
        ("weapon", "damage 1d6, form long", "needs a range"),
        ("weapon", "damage 1d6, form bazooka", "form"),
        ("weapon", "damage 1d6, cell shots 5000", "100"),
        ("weapon", "damage 1d6, magazine -1", "magazine"),
        ("weapon", "damage 1d6, magazine 5, ammunition thing", "what refills"),
        ("armour", "bonus 31", "30"),
        ("armour", "weight huge", "weight"),
    ],
)
def test_invalid_attributes_are_rejected(harness, kind_key, attributes_text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        add_homebrew(harness, kind_key, "Thing", attributes_text)


def test_price_override_preserves_the_category(harness):
    assert add_homebrew(harness, "item", "Grenade", "price 5").category == "Ammunition"
