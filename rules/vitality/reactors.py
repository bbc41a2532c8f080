"""Energy reactors, which lose one cell of capacity each time that they are drained."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from rules.core.bounds import Bounds, Identifier, Total
from rules.core.combat_state import CombatState
from rules.core.models import Record, StoredModel
from rules.core.name_matching import validate_name
from rules.core.number_parsing import validate_range
from rules.errors import UserError
from rules.markdown import Text, format_count

MAX_REACTORS = 25
MAX_CELLS = 1_000
MAX_REACTOR_NAME_LENGTH = 30
OUTAGE_ROUNDS = 1
"""The full rounds for which a drained reactor supplies nothing."""


class Outage(StoredModel):
    """The combat and the round in which a reactor was drained."""

    combat_id: Identifier = Field(alias="fight")
    round: Total

    @property
    def end_round(self) -> int:
        """The first round in which the reactor supplies cells again."""
        return self.round + OUTAGE_ROUNDS + 1

    def is_ongoing(self, combats: Iterable[CombatState]) -> bool:
        """Return whether its combat is one of `combats`, and has not reached round `end_round`."""
        return any(
            combat.id == self.combat_id and combat.round < self.end_round for combat in combats
        )


class Reactor(Record):
    """A campaign's reactor. Its size, capacity and charge are numbers of cells."""

    kind = "reactor"
    key_type = "name"
    max_count = MAX_REACTORS

    name: str
    size: Annotated[int, Bounds(1, MAX_CELLS)]
    inactive_cell_count: Annotated[int, Bounds(0, MAX_CELLS)] = Field(default=0, alias="inactive")
    spent_cell_count: Annotated[int, Bounds(0, MAX_CELLS)] = Field(default=0, alias="spent")
    outage: Outage | None = None
    """Set while it is recharging, if it was drained in a combat."""

    @property
    def capacity(self) -> int:
        return self.size - self.inactive_cell_count

    @property
    def available_cell_count(self) -> int:
        """The number of cells that can be spent now."""
        return self.capacity - self.spent_cell_count

    @property
    def is_dead(self) -> bool:
        """Whether it is drained, and would have no capacity after a recharge."""
        return not self.available_cell_count and self.capacity <= 1

    @property
    def is_recharging(self) -> bool:
        return not self.available_cell_count and not self.is_dead

    def spend_cells(self, cell_count: int, outage: Outage | None = None) -> None:
        """Spend `cell_count` cells, or raise `UserError` if they are not available.

        `outage` is the current combat and round, if any. It is stored if the reactor is drained.
        """
        validate_range(cell_count, "The cells to spend", 1, MAX_CELLS)
        self._require_not_dead()
        if self.is_recharging:
            end = f"round {self.outage.end_round}" if self.outage else "you wait a round"
            raise UserError(f"{self.name} is drained, and gives nothing until {end}.")
        if cell_count > self.available_cell_count:
            available_cells = format_count(self.available_cell_count, "cell")
            raise UserError(f"{self.name} has only {available_cells}, not {cell_count:,}.")
        self.spent_cell_count += cell_count
        self.outage = outage if self.is_recharging else None

    def recharge_cells(self) -> None:
        """Deactivate one cell and refill the others. Raises `UserError` unless it is recharging."""
        self._require_not_dead()
        if not self.is_recharging:
            raise UserError(f"{self.name} recharges only once drained.")
        self.inactive_cell_count += 1
        self.spent_cell_count = 0
        self.outage = None

    def copy_with_recharge(self, combats: Iterable[CombatState]) -> Self:
        """Return a copy, which is recharged if the outage has ended. `combats` are all ongoing."""
        reactor = self.model_copy()
        if self.outage and not self.outage.is_ongoing(combats):
            reactor.recharge_cells()
        return reactor

    def format_state(self) -> Text:
        """Return the charge, or when the reactor will next supply cells."""
        if self.is_dead:
            return t"**dead**, until the GM resets it to {self.size:,}"
        if self.is_recharging:
            end = t"in round {self.outage.end_round}" if self.outage else t"after a round"
            return t"**drained**, and back {end} with {format_count(self.capacity - 1, 'cell')}"
        charge = t"**{self.available_cell_count:,}/{self.capacity:,}** cells"
        if self.inactive_cell_count:
            return t"{charge}, and {self.inactive_cell_count:,} inactive"
        return charge

    def _require_not_dead(self) -> None:
        if self.is_dead:
            raise UserError(f"{self.name} is dead until the GM resets it.")


def create_reactor(name: str, size: int) -> Reactor:
    """Return a full reactor of `size` cells. Raises `UserError` if `name` or `size` is invalid."""
    return Reactor(
        name=validate_name(name, "A reactor's name", MAX_REACTOR_NAME_LENGTH),
        size=validate_range(size, "A reactor's cells", 1, MAX_CELLS),
    )
