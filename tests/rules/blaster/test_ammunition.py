"""Magazines and power cells."""

import pytest

from rules.core.inventory import ItemStack
from rules.errors import UserError
from tests.rules.blaster.factories import (
    create_player,
    create_thug,
)


def test_empty_gun_is_skipped_without_a_magazine_and_reloaded_with_one(harness):
    scout = create_player(harness, "Scout", "Shotgun")
    thug = create_thug(harness)
    for _ in range(5):
        harness.resolve_attack(scout, thug, faces=[2])
    assert "Fists\nthe Shotgun is empty" in harness.resolve_attack(scout, thug, faces=[2])
    with pytest.raises(UserError, match="no Shotgun Magazine"):
        harness.resolve_attack(scout, thug, weapon="shotgun")
    scout.gear.add_stack(ItemStack("Shotgun Magazine", quantity=1))
    assert harness.resolve_attack(scout, thug) == "Kay reloads the Shotgun\n5/5 rounds"
    assert "shotgunmagazine" not in scout.gear.stacks


def test_empty_weapon_cell_is_rechargeable_and_empty_disposable_cell_is_removed(harness):
    scout = create_player(harness, "Scout", "Laser Rifle", "Disposable Cell")
    thug = create_thug(harness)
    texts = [harness.resolve_attack(scout, thug, faces=[2]) for _ in range(20)]
    assert "cell 1/10" in texts[8]
    assert "no cell" in texts[19]
    assert sorted(scout.gear.stacks) == ["flatcell", "laserrifle"]
    harness.game.use_item(scout, harness.game.catalogue["Flat Cell"], scout)
    assert "cell 9/10" in harness.resolve_attack(scout, thug, faces=[2])
