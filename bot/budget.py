"""The CPU time limit of a command, and rule calls that are deferred to a worker process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.catalogue import Item
from rules.core.context import RulesContext
from rules.core.game import Game
from rules.dice import DiceRoller
from rules.dice.rng import create_seeded_roller
from rules.errors import BudgetExceededError

MAX_CPU_SECONDS = 1.0
"""A fallback limit. The limits on dice and on stored sizes keep commands far below it."""
_DRAWS_PER_CHECK = 16


def limit_cpu_time(dice: DiceRoller) -> DiceRoller:
    """Wrap `dice` to raise `BudgetExceededError` once this thread has used `MAX_CPU_SECONDS`.

    Every long loop in the rules rolls dice, so the roller can interrupt any of them.
    """
    deadline = time.thread_time() + MAX_CPU_SECONDS
    draw_count = 0

    def draw_dice(count: int, sides: int) -> list[int]:
        nonlocal draw_count
        draw_count += 1
        if draw_count % _DRAWS_PER_CHECK == 0 and time.thread_time() > deadline:
            raise BudgetExceededError(
                f"One command can take {MAX_CPU_SECONDS:g} s of work at most. "
                "Ask for less at a time."
            )
        return dice(count, sides)

    return draw_dice


@dataclass(frozen=True, slots=True)
class RuleCall:
    """A call of `function(game, *arguments)` that can be sent to a worker process."""

    game_type: type[Game]
    house_rules: dict[str, str]
    homebrew: Sequence[Item]
    function: Callable[..., Any]
    arguments: tuple[object, ...]

    def run_seeded(self, seed: int) -> Any:
        """Return the result of the call, with dice that are seeded with `seed`."""
        context = RulesContext(create_seeded_roller(seed), self.house_rules, homebrew=self.homebrew)
        return self.function(self.game_type(context), *self.arguments)


class WorkerRequiredError(Exception):
    """Aborts a command until `call` has been run in a worker. The command is then retried."""

    def __init__(self, call: RuleCall) -> None:
        self.call = call
