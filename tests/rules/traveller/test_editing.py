"""The GM's edits to a sheet."""

import pytest

from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.traveller.factories import create_player


def test_editing_a_current_score_revives_a_character_who_cannot_be_healed(harness):
    game = harness.game
    ann = create_player(harness, "Doctor 78777C 6 terms Medical-3")
    game.apply_damage(ann, 22, None)
    with pytest.raises(UserError, match="is dead"):
        game.apply_healing(ann, 1, None)
    game.set_field(ann, "End now", "1")
    assert game.get_health(ann).condition is Condition.SERIOUSLY_WOUNDED
