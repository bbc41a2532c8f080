"""A Monte Carlo forecast of a combat, which is simulated many times with the game's own rules."""

import math
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_low
from typing import NamedTuple

from rules.core.catalogue import Item
from rules.core.combat_state import Combatant, CombatState
from rules.core.context import RulesContext
from rules.core.crews import bind_crew_queries
from rules.core.game import Game
from rules.core.health import Condition
from rules.core.inventory import Inventory
from rules.core.tactics import EstimateCache, play_turns
from rules.core.turn_order import Combat
from rules.dice.rng import create_seeded_roller

TARGET_MARGIN = 0.03
MAX_TRIAL_COUNT = 1_100
"""Enough for `TARGET_MARGIN` at even odds, which need the most trials."""
MAX_ROUNDS = 50
DEFAULT_TACTICS = (
    "Everyone attacks a random enemy who is still fighting, with their best weapon against them, "
    "and reloads when empty. Hidden foes join in. Nobody heals or uses a power."
)

_Z_SCORE = 1.96
"""For a confidence level of 95%."""
_TRIALS_PER_BATCH = 25
"""The margin is checked after each batch."""


@dataclass(frozen=True, slots=True)
class Scenario:
    """A copy of a combat that does not refer to the store, so it can be sent to another process."""

    game_type: type[Game]
    house_rules: dict[str, str]
    homebrew: Sequence[Item]
    pickled_combat: bytes
    """The `CombatState` and the combatants. Each trial unpickles its own copy."""
    is_in_progress: bool
    """If not, each trial rolls initiative again."""

    @classmethod
    def from_combat(cls, combat: Combat, *, is_in_progress: bool = True) -> Scenario:
        combatants = [_detach_from_store(combatant) for combatant in combat.combatants]
        context = combat.game.context
        return cls(
            game_type=type(combat.game),
            house_rules=dict(context.house_rules),
            homebrew=context.homebrew,
            pickled_combat=pickle.dumps((combat.state, combatants)),
            is_in_progress=is_in_progress,
        )


@dataclass(frozen=True, slots=True)
class Forecast:
    """The number of trials with each result for the party. Forecasts can be added together."""

    win_count: int
    death_count: int
    """Trials in which a member of the party died, or was dying when the party did not win."""
    downed_count: int
    """Trials that ended with a member of the party at no health."""
    unfinished_count: int
    """Trials that had no winner after `MAX_ROUNDS`."""
    round_counts: list[int]
    """The length of each trial."""

    @property
    def trial_count(self) -> int:
        return len(self.round_counts)

    @property
    def median_round_count(self) -> int:
        return median_low(self.round_counts)

    def get_margin(self, process_count: int = 1) -> float:
        """Return the largest 95% margin of error of the fractions of wins, deaths and downs.

        It is projected for the sum of `process_count` forecasts like this one.
        """
        return max(
            _get_wilson_margin(count / self.trial_count, self.trial_count * process_count)
            for count in (self.win_count, self.death_count, self.downed_count)
        )

    def __add__(self, other: Forecast) -> Forecast:
        return Forecast(
            win_count=self.win_count + other.win_count,
            death_count=self.death_count + other.death_count,
            downed_count=self.downed_count + other.downed_count,
            unfinished_count=self.unfinished_count + other.unfinished_count,
            round_counts=self.round_counts + other.round_counts,
        )


class _Trial(NamedTuple):
    is_win: bool
    has_death: bool
    has_downed_character: bool
    is_unfinished: bool
    round_count: int


def run_forecast(
    scenario: Scenario, seed: int, trial_count: int = MAX_TRIAL_COUNT, process_count: int = 1
) -> Forecast:
    """Simulate `scenario` until the margin is `TARGET_MARGIN`, at most `trial_count` times.

    `process_count` forecasts are to be added together. The same `seed` gives the same forecast.
    """
    dice = create_seeded_roller(seed)
    context = RulesContext(
        dice, scenario.house_rules, homebrew=scenario.homebrew, is_simulated=True
    )
    cache: EstimateCache = {}
    forecast = Forecast(0, 0, 0, 0, [])
    while batch_size := min(_TRIALS_PER_BATCH, trial_count - forecast.trial_count):
        trials = [_run_trial(_restore_combat(scenario, context), cache) for _ in range(batch_size)]
        forecast += _summarize_trials(trials)
        if forecast.get_margin(process_count) <= TARGET_MARGIN:
            break
    return forecast


def _get_wilson_margin(fraction: float, trial_count: int) -> float:
    """Return the distance from `fraction` to the further bound of its Wilson score interval."""
    weight = _Z_SCORE**2 / trial_count
    centre = (fraction + weight / 2) / (1 + weight)
    half_width = math.sqrt(weight * fraction * (1 - fraction) + weight**2 / 4) / (1 + weight)
    return abs(centre - fraction) + half_width


def _summarize_trials(trials: Sequence[_Trial]) -> Forecast:
    return Forecast(
        win_count=sum(1 for trial in trials if trial.is_win),
        death_count=sum(1 for trial in trials if trial.has_death),
        downed_count=sum(1 for trial in trials if trial.has_downed_character),
        unfinished_count=sum(1 for trial in trials if trial.is_unfinished),
        round_counts=[trial.round_count for trial in trials],
    )


def _detach_from_store(combatant: Combatant) -> Combatant:
    """Return `combatant` with its stacks in a plain `dict`, which can be pickled."""
    character = combatant.character
    gear = Inventory(character.gear.name, dict(character.gear.stacks.items()))
    return replace(combatant, character=replace(character, gear=gear))


def _restore_combat(scenario: Scenario, context: RulesContext) -> Combat:
    """Return a new copy of the combat with no foe hidden, and point `context` at its turns."""
    state: CombatState
    combatants: list[Combatant]
    state, combatants = pickle.loads(scenario.pickled_combat)
    states_by_character = {combatant.character: combatant.state for combatant in combatants}
    context.get_turn = lambda character: states_by_character[character].turn
    context.get_side = lambda character: states_by_character[character].side
    bind_crew_queries(context, combatants)
    combat = Combat(scenario.game_type(context), state, combatants)
    if not scenario.is_in_progress:
        combat.reroll_initiative()
    combat.reveal_combatants(
        [combatant for combatant in combatants if combatant.character.profile.is_hidden]
    )
    return combat


def _run_trial(combat: Combat, cache: EstimateCache) -> _Trial:
    first_round = combat.state.round
    party = combat.list_active_combatants("party")
    _simulate_rounds(combat, cache, stop_round=first_round + MAX_ROUNDS)
    is_party_active = bool(combat.list_active_combatants("party"))
    is_win = is_party_active and not combat.list_active_combatants("foes")
    statuses = [combat.game.get_health(combatant.character) for combatant in party]
    return _Trial(
        is_win=is_win,
        has_death=any(
            status.is_dead or (status.condition is Condition.DYING and not is_win)
            for status in statuses
        ),
        has_downed_character=any(status.fraction == 0 for status in statuses),
        is_unfinished=combat.winner is None,
        round_count=combat.state.round - first_round + 1,
    )


def _simulate_rounds(combat: Combat, cache: EstimateCache, stop_round: int) -> None:
    """Play turns until one side has won or the round `stop_round` starts."""
    while combat.is_contested:
        current_combatants = combat.advance_turn().combatants
        if combat.state.round >= stop_round:
            return
        play_turns(combat, current_combatants, cache=cache)
