"""House rules that replace the unofficial values of items."""

import pytest

from rules.blaster import Blaster
from rules.errors import UserError
from tests.rules.blaster.factories import (
    MARINE,
    create_player,
)


def test_item_stat_overrides_apply_to_attacks(harness):
    harness.set_house_rule("Blade damage", "2D4 + 1")
    harness.set_house_rule("Power Armour bonus", "8")
    attacker = create_player(harness, "Scout", "Blade")
    target = create_player(harness, MARINE, "Power Armour", name="Doc")
    text = harness.resolve_attack(attacker, target, faces=[19, 1, 2])
    assert "AC 18\n2d4 (1, 2) + 1 = 4" in text


def test_official_value_has_no_override():
    assert "Hazmat Suit bonus" not in [rule.name for rule in Blaster.house_rules]


def test_damage_override_must_be_plain_dice(harness):
    with pytest.raises(UserError, match="plain dice"):
        harness.set_house_rule("Blade damage", "1d6!")
