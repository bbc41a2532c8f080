"""Homebrew items."""

import pytest

from rules.errors import UserError
from rules.vitality.weapon_parser import parse_weapon
from tests.rules.vitality.factories import build_item, give_item
from tests.support.rules_harness import render_result


def test_using_a_consumable_item_removes_it(harness, game, marine):
    stim = build_item("item", "Stim", "consumed")
    give_item(harness, marine, stim)
    assert "uses up Stim" in render_result(game.use_item(marine, stim, marine))
    assert not marine.gear.stacks


@pytest.mark.parametrize(
    ("attributes_text", "message"),
    [
        ("price 5", "needs its damage"),
        ("damage fire 2d6", "dice first"),
        ("damage 99d6", "1 to 40"),
        ("damage 2d6 plasma", "plasma"),
        ("damage 2d6, threat 0", "2 to 20"),
        ("damage 2d6, multiplier 9", "2 to 6"),
        ("damage 2d6, jam 21", "0 to 20"),
        ("damage 2d6, hit -21", "20"),
        ("damage 2d6, scope", "range increment"),
    ],
)
def test_invalid_weapon_item_is_rejected(attributes_text, message):
    with pytest.raises(UserError, match=message):
        build_item("weapon", "Thing", attributes_text)


@pytest.mark.parametrize("penalty", ["4", "-4"])
def test_weapon_item_equals_the_same_weapon_on_a_sheet(penalty):
    attributes = "threat 19-20, multiplier 3, jam 3, range 90, hit -1, scope, missile"
    item = build_item("weapon", "Gun", f"damage 2d8 fire, long {penalty}, {attributes}")
    expected = parse_weapon("Gun 2d8 fire 19-20/x3 jam 3 range 90 hit -1 long -4 scope missile")
    assert item.build_weapon() == expected
