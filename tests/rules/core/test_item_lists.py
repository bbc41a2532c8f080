"""Parsing lists of items and money."""

from contextlib import suppress
from random import Random

import pytest

from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.inventory import ItemStack
from rules.core.item_lists import MAX_ITEM_LIST_LENGTH, parse_item_list
from rules.core.name_matching import normalize_name
from rules.errors import UserError

KNOWN_NAMES = [
    *("Rope", "Flare", "Med Kit", "Knife", "Battery", "Torch", "Rations", "Can", "Box of Nails"),
    *("Armor +1", "Strength Boost x2", "Booster Drug (STR)", "Salt, fine", "7 League Boots"),
]
TOKENS = [*KNOWN_NAMES, *' ,;"“”()x×*-•.$\n\u00a0', " and ", "3", "1,500", "2k", "Cr", "ft", "d6"]


def parse_entries(text, known_names=KNOWN_NAMES, currency=DEFAULT_CURRENCY):
    names_by_key = {normalize_name(name): name for name in known_names}
    entries = parse_item_list(text, lambda name: names_by_key.get(normalize_name(name)), currency)
    return [(entry.name, entry.quantity or 1) for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        "Rope, 2 flares, Med Kit x3, 1,500 Cr",
        "a rope, two flares, 3x medkits, and Cr1500.",
        "Rope,2flares;Med Kits (3) + 1.5k credits",
        "• Rope • 2\u00a0× Flare • Med Kit ×3 • 1 500 CR",
        "- Rope\r\n– 2 FLARES\r\n\r\n* Med Kit: 3\r\n4. $1500",
        "rope and \uff12 flares\uff0cmed-kit (x3) & \uff11\uff15\uff10\uff10cr",
    ],
)
def test_separators_quantities_and_money_are_parsed(text):
    assert parse_entries(text) == [("Rope", 1), ("Flare", 2), ("Med Kit", 3), ("Credits", 1500)]


@pytest.mark.parametrize(
    ("text", "expected_entries"),
    [
        ("2 knives, 3 batteries, 4 torches", [("Knife", 2), ("Battery", 3), ("Torch", 4)]),
        ("Ration, 2 boxes of nails", [("Rations", 1), ("Box of Nails", 2)]),
        ("Strength Boost x2, 2 armor +1", [("Strength Boost x2", 1), ("Armor +1", 2)]),
        ("2 Booster Drugs (STR)", [("Booster Drug (STR)", 2)]),
        ("2 salt, fine", [("Salt, fine", 2)]),
        ("7 league boots", [("7 League Boots", 1)]),
        ('2 “Tea, green”, "3 Wishes", "Ropes"', [("Tea, green", 2), ("3 Wishes", 1), ("Ropes", 1)]),
        ("a dozen flares, half a dozen eggs", [("Flare", 12), ("eggs", 6)]),
        ("2 dozen fish, twenty-five bolts", [("fish", 24), ("bolts", 25)]),
        ("five hundred cr, 2 million credits", [("Credits", 500), ("Credits", 2_000_000)]),
        ("Gem, 2 gems", [("Gem", 1), ("Gem", 2)]),
        ("Rope and flares", [("Rope", 1), ("Flare", 1)]),
        ("2 10 ft poles, 3 X-ray plates", [("10 ft poles", 2), ("X-ray plates", 3)]),
    ],
)
def test_known_names_plurals_and_quoted_names_are_resolved(text, expected_entries):
    assert parse_entries(text) == expected_entries


@pytest.mark.parametrize(
    "name",
    [
        *("Med", "Flare Gun", "Canes", "50 ft rope", "50' chain", "9mm ammo", "+1 Sword", "E.M.P."),
        *("Six Shooter", "ten foot poles", "a pair of boots"),
        *("Mortar and Pestle", "Map (torn, old)", "One Ring", "Crate 7", '12" blade', "Crowbar"),
    ],
)
def test_a_new_name_is_unchanged(name):
    assert parse_entries(name) == [(name, 1)]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Rope, 50 ft", "“50 ft” names no item"),
        ("Rope, 2", "“2” names no item"),
        ("2d6 flares", "needs a whole number"),
        ("-3 flares", "needs a whole number"),
        ("2-3 gems", "needs a whole number"),
        ("1.5 rations", "must be a whole number"),
        ("0 Rope", "must be from 1"),
        ("-500 Cr", "must be from 1"),
        ("1.500 Cr", "could mean 1500"),
        ("500 Cr each", "looks like money"),
        ("1 1/2 loaves", "two quantities"),
        ("a few flares", "needs a whole number"),
        ("two hundred fifty credits", "in digits"),
        ("500 gp", "looks like money"),
        ("gem x2 and idol x3", "could be several items"),
        ("2 gems x3", "two quantities"),
        ("2 flares and string", "could be several items"),
        ("x" * (MAX_ITEM_LIST_LENGTH + 1), "4,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_an_ambiguous_or_invalid_entry_is_rejected(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_entries(text)


def test_money_is_parsed_in_the_campaign_currency():
    entries = parse_entries("30gp, 5 gold, 2 gold rings", currency=Currency("Gold", "gp"))
    assert entries == [("Credits", 30), ("Credits", 5), ("gold rings", 2)]


def test_random_text_is_rejected_or_round_trips_through_its_echo():
    random = Random(1)
    parsed_count = 0
    for _ in range(1_000):
        text = "".join(random.choices(TOKENS, k=random.randint(1, 8)))
        entries = []
        with suppress(UserError):
            entries = parse_entries(text)
        for name, quantity in entries:
            echo = str(ItemStack(name, quantity=quantity))
            assert parse_entries(echo, [name]) == [(name, quantity)], text
            parsed_count += 1
    assert parsed_count > 500
