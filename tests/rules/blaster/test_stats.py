"""The values that derive from a sheet and its gear."""

import pytest

from rules.core.inventory import ItemStack
from tests.rules.blaster.factories import (
    create_player,
)


@pytest.mark.parametrize(
    ("crowbar_count", "expected_strength", "expected_move", "expected_penalty"),
    [(37, 10, 4, ""), (40, 7, 2, "half speed, −3 STR"), (47, 0, 0, "collapsed")],
)
def test_load_over_four_times_str_reduces_str_but_not_hp(
    harness, crowbar_count, expected_strength, expected_move, expected_penalty
):
    scout = create_player(harness, "Scout", "Military Armour")
    scout.gear.add_stack(ItemStack("Crowbar", quantity=crowbar_count))
    stats = harness.get_stats(scout)
    assert stats.get_effective_score("STR") == expected_strength
    assert stats.move == expected_move
    assert stats.hp == 13
    assert harness.game.get_encumbrance(scout).penalty == expected_penalty
