"""Initiative, and the end of a round."""

import pytest

from rules.core.combat_state import Combatant, CombatantState
from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.vitality.factories import create_marine


def test_initiative_is_d20_plus_dex_bonus_plus_modifier(harness, game):
    combat = harness.start_combat([create_marine(harness, initiative="+4")], [], faces=[9])
    [combatant] = combat.combatants
    assert game.format_initiative(combatant.state.initiative) == "initiative 15"


def test_dying_character_loses_one_wound_per_round_until_stable_or_dead(harness, game, marine):
    # `harness.end_round` does nothing once a side is down, so this calls the game directly.
    combatants = [Combatant(marine, CombatantState(channel_id=1, side="party"))]
    stats = harness.get_stats(marine)
    game.apply_damage(marine, 21, "wounds")
    for faces in [11], [10], []:
        with harness.expect_dice(*faces):
            game.end_round(combatants)
    assert (stats.vitality, stats.wounds) == (20, -9)
    assert game.get_health(marine).condition is Condition.STABLE
    assert game.get_health(marine).condition_label == "down, but stable"

    game.set_field(marine, "Wounds", "-8")
    game.apply_damage(marine, 1, "wounds")
    with harness.expect_dice(50):
        game.end_round(combatants)
    assert game.get_health(marine).is_dead
    with pytest.raises(UserError, match="dead"):
        game.apply_healing(marine, 5, None)
