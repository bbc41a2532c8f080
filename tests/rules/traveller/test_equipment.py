"""Homebrew weapons and armour."""

import pytest

from rules.core.forecast import Scenario, run_forecast
from rules.core.inventory import Inventory, ItemStack, build_money_stack, transfer_item
from rules.core.trade import buy_item
from rules.errors import UserError
from rules.traveller.equipment import BOOK_CATALOGUE, ITEM_KINDS
from tests.rules.traveller.factories import create_player

GAUSS_RIFLE_TEXT = (
    "price 1500, wounds 4D, skill rifle, ranges -4/+1/+2, armour 3/3/2/1/3/2/-2, deft 8/+2"
)


def parse_homebrew(name, text, kind_key="weapon"):
    """Return the item `name` with the attributes in `text`, as a GM types them."""
    kind = ITEM_KINDS[kind_key]
    attributes = kind.parse_attributes(name, text, None, BOOK_CATALOGUE.get(name))
    return kind.model.model_validate(attributes)


def test_bought_homebrew_weapon_uses_its_skill_and_its_dms_in_the_given_order(harness):
    harness.context.homebrew = [
        parse_homebrew("Gauss Rifle", GAUSS_RIFLE_TEXT),
        parse_homebrew("Flak Vest", "counts as cloth", "armour"),
    ]
    ann = create_player(harness, "Ann 787777 Rifle-2")
    bob = create_player(harness, "Bob 777777 Flak Vest", "Bob")
    rifle = harness.game.catalogue["gauss rifle"]
    ann.gear.add_stack(build_money_stack(1_500))
    buy_item(rifle, 1, payer=ann.gear, recipient=ann.gear, unit_price=None)
    harness.game.equip_item(ann, rifle, "gaussrifle")

    text = harness.resolve_attack(ann, bob, faces=[1, 1, 1, 1, 1, 1, 3], distance=30)
    assert "+ 2 skill + 2 Dex + 2 medium range + 1 Flak Vest = 9 against" in text
    assert harness.get_stats(bob).get_current_score("End") == 3
    with pytest.raises(UserError, match="reaches medium range"):
        harness.resolve_attack(ann, bob, distance=200)


def test_forecast_uses_a_homebrew_weapon_transferred_from_the_hold(harness):
    harness.context.homebrew = [parse_homebrew("Fusion Gun", "wounds 20, ranges 20/20")]
    ann = create_player(harness, "Ann 777777")
    foe = harness.create_foe("Brute FFF777 Combat Armour")
    hold = Inventory("The hold")
    hold.add_stack(ItemStack("Fusion Gun", quantity=1))
    transfer_item("Fusion Gun", 1, source=hold, destination=ann.gear)
    combat = harness.start_combat([ann], [foe])
    assert run_forecast(Scenario.from_combat(combat), seed=1, trial_count=20).win_count == 20


def test_homebrew_override_keeps_unspecified_values_and_precedes_a_house_rule(harness):
    harness.context.homebrew = [
        parse_homebrew("rifle", "wounds 5, ranges 0/7"),
        parse_homebrew("Sling", "ranges 1/2"),
    ]
    harness.set_house_rule("Sling by range", "9 9 9 9 9")
    harness.set_house_rule("Long Bow by range", "3 no no no no")
    catalogue = harness.game.catalogue
    rifle = catalogue["Rifle"]
    assert rifle.skill_name == "Rifle"
    assert rifle.wound_dice_count == 5
    assert rifle.price == 200
    assert rifle.armour_dms[0] == 3
    assert catalogue["Sling"].range_dms == (1, 2)
    assert catalogue["Long Bow"].range_dms == (3,)

    ann = create_player(harness, "A 777777 Auto Rifle")
    text = harness.resolve_attack(ann, faces=[1] * 5, modes=["single shot"], override="hit")
    assert "+ 7 short" in text


def test_homebrew_melee_weapon_reaches_short_range_and_has_its_own_skill(harness):
    harness.context.homebrew = [
        parse_homebrew("Vibro Axe", "category melee, wounds 3d6"),
        parse_homebrew("AK-47", "wounds 3"),
    ]
    game = harness.game
    assert game.catalogue["Vibro Axe"].list_attributes()[:2] == ["3D wounds", "close +0, short +0"]
    axe_user = harness.create_foe("Raider 777777 vibro axe-2")
    assert game.format_defence(axe_user) == "Vibro Axe-2, no armour"
    gun_user = harness.create_foe("Raider 777777 Pilot-1 AK-47")
    assert game.format_defence(gun_user) == "AK-47-0, no armour"


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("price 5", "wounds"),
        ("wounds 21", "wounds"),
        ("wounds 2d6+1", "wounds"),
        ("wounds 1, ranges", "ranges"),
        ("wounds 1, ranges 0/0/0/0/0/0", "close/short/medium/long/very long"),
        ("wounds 1, armour 1/2", "nothing/jack"),
        ("wounds 1, ranges 21", "ranges"),
        ("wounds 1, deft 16/1", "deft"),
        ("wounds 1, clumsy 5", "score/DM"),
        ("wounds 1, skill Pilot", "name Brawling"),
        ("wounds 1, category spoon", "category"),
        ("wounds 1, shots -1", "shots"),
        ("wounds 1, weakened 2", "weakened"),
    ],
)
def test_invalid_weapon_attribute_is_rejected(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        parse_homebrew("Thing", text)
