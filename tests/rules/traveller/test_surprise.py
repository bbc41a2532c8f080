"""The throw for surprise."""

import pytest

from rules.errors import UserError
from rules.traveller.surprise import resolve_surprise
from tests.rules.traveller.factories import create_player
from tests.support.rules_harness import render_result

NO_EXTRA_DMS = {"party": 0, "foes": 0}


def test_surprise_needs_a_margin_of_3_and_gives_one_free_round(harness):
    ann = create_player(harness, "Army 777777 Leader-1")
    foe = harness.create_foe("777777", "Thug")
    combat = harness.start_combat([ann], [foe])
    with harness.expect_dice(3, 3):
        assert "Nobody" in render_result(resolve_surprise(combat, NO_EXTRA_DMS))
    with harness.expect_dice(4, 3):
        resolve_surprise(combat, NO_EXTRA_DMS)
    assert combat.state.round == 0
    assert [combatant.character for combatant in combat.list_current_combatants()] == [ann]
    with pytest.raises(UserError, match="too late"):
        resolve_surprise(combat, NO_EXTRA_DMS)
