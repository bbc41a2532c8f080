"""The conditions and the health guards of `CharacterStats`."""

import pytest

from rules.core.character import Effect, Sheet
from rules.core.combat_state import Turn
from rules.core.context import RulesContext
from rules.core.health import Condition, HealthStatus
from rules.core.stats import CharacterStats
from rules.core.trade import SALE_RATE
from rules.errors import UserError
from tests.support.dice import ScriptedDice

PARALYSIS = Effect(name="Paralysed", is_helpless=True)


class FakeStats(CharacterStats):
    injury_condition = None

    def measure_health(self):
        return ("0/8 HP", 0) if self.injury_condition else ("8/8 HP", 1)


class SequentialStats(FakeStats):
    acts_if_felled_simultaneously = False


def create_stats(injury_condition=None, *, effects=(), turn=None, stats_type=FakeStats):
    context = RulesContext(ScriptedDice(), get_turn=lambda _: turn)
    stats = stats_type.from_sheet(Sheet(effects=list(effects)), context, "Ann")
    stats.injury_condition = injury_condition
    return stats


def test_healthy_character_passes_both_guards():
    stats = create_stats(effects=[Effect(name="Blessed")])
    stats.require_alive()
    stats.require_able()
    assert stats.can_act
    assert stats.is_standing
    assert stats.get_health() == HealthStatus("8/8 HP", 1)


@pytest.mark.parametrize("condition", [Condition.DEAD, Condition.DRIVEN_OFF])
def test_require_alive_rejects_a_final_condition(condition):
    with pytest.raises(UserError, match="Ann is dead"):
        create_stats(condition).require_alive()


@pytest.mark.parametrize("condition", [Condition.UNCONSCIOUS, Condition.DYING, Condition.STABLE])
def test_injured_character_is_alive_but_cannot_act(condition):
    stats = create_stats(condition)
    stats.require_alive()
    assert not stats.is_standing
    with pytest.raises(UserError, match=f"Ann is {condition.label}, and can't act"):
        stats.require_able()


def test_helpless_character_is_standing_and_is_labelled_by_the_effect():
    stats = create_stats(effects=[Effect(name="Blessed"), PARALYSIS])
    assert stats.is_standing
    assert not stats.can_act
    assert stats.get_health() == HealthStatus("8/8 HP", 1, Condition.HELPLESS, "paralysed")
    with pytest.raises(UserError, match="Ann is paralysed, and can't act"):
        stats.require_able()


def test_injury_takes_precedence_over_an_effect():
    assert create_stats(Condition.DYING, effects=[PARALYSIS]).condition is Condition.DYING


def test_downed_character_may_finish_a_simultaneous_turn():
    stats = create_stats(Condition.DEAD, turn=Turn(is_simultaneous=True))
    stats.require_able()
    assert not stats.can_act


@pytest.mark.parametrize(
    ("stats_type", "turn"),
    [
        (FakeStats, Turn()),
        (FakeStats, Turn(is_simultaneous=True, is_over=True)),
        (SequentialStats, Turn(is_simultaneous=True)),
    ],
    ids=["not simultaneous", "turn is over", "game forbids it"],
)
def test_downed_character_cannot_act_in_any_other_turn(stats_type, turn):
    with pytest.raises(UserError, match="Ann is dead, and can't act"):
        create_stats(Condition.DEAD, turn=turn, stats_type=stats_type).require_able()


def test_house_rule_is_read_from_the_context():
    stats = create_stats()
    stats.context.house_rules = {SALE_RATE.key: "80%"}
    assert stats.get_house_rule(SALE_RATE) == 80
