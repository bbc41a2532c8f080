"""A custom `Currency`, by itself and in inventories and trade."""

import pytest

from rules.core.catalogue import Catalogue, Item, build_item_entry
from rules.core.currency import DEFAULT_CURRENCY, MONEY_KEY, Currency
from rules.core.inventory import (
    Inventory,
    ItemStack,
    build_money_stack,
    transfer_item,
    validate_stack,
)
from rules.core.number_parsing import MAX_AMOUNT
from rules.core.trade import buy_item, split_money
from rules.errors import UserError

GOLD = Currency("Gold", "gp")
ROPE = Item(name="Rope", price=1_000)


@pytest.fixture
def purse():
    inventory = Inventory("The hold", currency=GOLD)
    inventory.add_stack(build_money_stack(1_500))
    return inventory


def test_amount_is_formatted_with_the_unit():
    assert DEFAULT_CURRENCY.format_amount(1_500) == "1,500 Cr"
    assert build_money_stack(1_500).format_quantity(GOLD) == "1,500 gp"
    assert build_item_entry(ROPE, GOLD).lines[0].startswith("1,000 gp")


@pytest.mark.parametrize("name", ["Gold", " GOLD ", "gp", "Credits", "credit", "Cr"])
def test_own_and_default_names_mean_money(name):
    assert GOLD.matches_name(name)


def test_other_names_do_not_mean_money():
    assert not GOLD.matches_name("Gold ring")
    assert not DEFAULT_CURRENCY.matches_name("Gold")


@pytest.mark.parametrize("text", ["50", "50gp", " 50 GP ", "gp50", "Gp. 50", "50 gold"])
def test_unit_is_stripped_from_either_end(text):
    assert GOLD.strip_unit(text) == "50"


def test_money_is_stored_under_one_key_and_listed_by_the_currency_name(purse):
    assert list(purse.stacks) == [MONEY_KEY]
    assert purse.list_names() == ["Gold"]
    assert purse.list_items() == {}
    assert purse.kind_count == 0


@pytest.mark.parametrize("name", ["gold", "gp", "credits"])
def test_money_is_transferred_by_any_of_its_names(purse, name):
    gear = Inventory("Ann", currency=GOLD)
    transfer_item(name, 400, source=purse, destination=gear)
    assert purse.credits == 1_100
    assert gear.credits == 400


def test_existing_item_takes_precedence_over_the_currency_name(purse):
    purse.add_stack(ItemStack("Gold", quantity=2))
    assert not purse.remove_stack("gold", 2).is_money
    assert purse.credits == 1_500
    assert purse.find_stack("gold").is_money


def test_new_item_cannot_have_the_currency_name():
    stack = ItemStack("Gold", quantity=1)
    assert validate_stack(Catalogue([]), stack, is_gm=True) == stack
    with pytest.raises(UserError, match="Money is not an item"):
        validate_stack(Catalogue([]), stack, is_gm=True, currency=GOLD)


def test_inventory_errors_use_the_unit(purse):
    with pytest.raises(UserError, match="The hold has only 1,500 gp, not 2,000"):
        purse.remove_stack("gold", 2_000)
    with pytest.raises(UserError, match="Ann has only 0 gp"):
        Inventory("Ann", currency=GOLD).remove_stack("gold", 1)
    with pytest.raises(UserError, match=f"{MAX_AMOUNT:,} gp at most"):
        purse.add_stack(build_money_stack(MAX_AMOUNT))


def test_trade_errors_use_the_unit(purse):
    with pytest.raises(UserError, match="2 × Rope costs 2,000 gp, and The hold has 1,500 gp"):
        buy_item(ROPE, 2, payer=purse, recipient=purse)
    with pytest.raises(UserError, match="The purse has only 1,500 gp"):
        split_money(2_000, purse=purse, recipients=[Inventory("Ann", currency=GOLD)])
