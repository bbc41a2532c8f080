"""The costs and the income of one fold, at the rates of the book's sample ship."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from rules.actions import UserAction
from rules.blaster.house_rules import HIGH_PASSAGE_FARE
from rules.blaster.ships import LIFE_SUPPORT, Ship
from rules.core.currency import MONEY_KEY
from rules.core.house_rules import StoredSettings
from rules.core.inventory import Inventory, build_money_stack
from rules.core.models import StoredModel
from rules.errors import UserError
from rules.markdown import Text

FUEL_COST_PER_TONNE = 100
MAINTENANCE_COST_PER_TONNE = 10
LIFE_SUPPORT_COST_PER_BERTH = 100
DEFAULT_DOCKING_FEE = 600
CARGO_INCOME_PER_TONNE = 100
LOW_PASSAGE_FARE = 1_000
HIGH_PASSAGE_FARE_PER_DEFENCE = 200
LIFE_SUPPORT_WEEKS = 2
SUPPLY_TONNES_PER_PERSON_WEEK = 1
OFFICIAL_FARE_HULL_TONNES = 100
"""The only hull for which the book gives the fare of a High Passage."""


class Manifest(StoredModel):
    """What a ship carries on a trip, and the costs that vary."""

    cargo_tonnes: int = Field(default=0, alias="cargo")
    low_passenger_count: int = Field(default=0, alias="low")
    high_passenger_count: int = Field(default=0, alias="high")
    docking_fee: int = Field(default=DEFAULT_DOCKING_FEE, alias="docking")
    is_fuel_scooped: bool = Field(default=False, alias="scooped")
    week_count: int = Field(default=LIFE_SUPPORT_WEEKS, alias="weeks")


class LineItem(NamedTuple):
    description: str
    amount: int
    """In credits."""


@dataclass(frozen=True, slots=True)
class TripAccount:
    costs: Sequence[LineItem]
    income: Sequence[LineItem]

    @property
    def profit(self) -> int:
        """Negative for a loss."""
        return sum_amounts(self.income) - sum_amounts(self.costs)

    def format_lines(self) -> list[Text]:
        """Return the costs and then the income, each under a heading with its total."""
        return [*_format_section("Costs", self.costs), *_format_section("Income", self.income)]

    def settle_balance(self, purse: Inventory) -> None:
        """Pay the profit into `purse`, or the loss from it. Raises `UserError` if it is short."""
        if self.profit >= 0:
            purse.add_stack(build_money_stack(self.profit))
            return
        loss = -self.profit
        if loss > purse.credits:
            raise UserError(
                f"The trip would leave {loss:,} Cr to pay, and the purse has {purse.credits:,}. "
                f"Pay some in with {UserAction.PAY_MONEY}, or take on cargo or passengers."
            )
        purse.remove_stack(MONEY_KEY, loss)


def build_trip_account(ship: Ship, manifest: Manifest, house_rules: StoredSettings) -> TripAccount:
    """Return the account of one trip. Raises `UserError` if `ship` cannot carry `manifest`."""
    _validate_manifest(ship, manifest)
    return TripAccount(list_costs(ship, manifest), _list_income(ship, manifest, house_rules))


def list_costs(ship: Ship, manifest: Manifest) -> list[LineItem]:
    """Return the nonzero costs of one trip."""
    fuel_tonnes = 0 if manifest.is_fuel_scooped else ship.hull.fuel_tonnes
    berth_count = ship.count_modules(LIFE_SUPPORT)
    costs = (
        LineItem(f"Fuel, {fuel_tonnes} t", fuel_tonnes * FUEL_COST_PER_TONNE),
        LineItem("Maintenance", ship.tonnes * MAINTENANCE_COST_PER_TONNE),
        LineItem(f"Life support for {berth_count}", berth_count * LIFE_SUPPORT_COST_PER_BERTH),
        LineItem("Docking and taxes", manifest.docking_fee),
    )
    return [line_item for line_item in costs if line_item.amount]


def get_supply_tonnes(ship: Ship, manifest: Manifest) -> int:
    """Return the supplies for the legal crew and the High Passengers, beyond life support's."""
    extra_week_count = max(0, manifest.week_count - LIFE_SUPPORT_WEEKS)
    person_count = ship.hull.crew_count + manifest.high_passenger_count
    return SUPPLY_TONNES_PER_PERSON_WEEK * person_count * extra_week_count


def sum_amounts(line_items: Iterable[LineItem]) -> int:
    return sum(line_item.amount for line_item in line_items)


def _list_income(ship: Ship, manifest: Manifest, house_rules: StoredSettings) -> list[LineItem]:
    high_fare = HIGH_PASSAGE_FARE.get_value(house_rules) * ship.hull.unit_count
    high_fare += HIGH_PASSAGE_FARE_PER_DEFENCE * ship.defence_count
    fare_suffix = " (our fare)" if ship.tonnes > OFFICIAL_FARE_HULL_TONNES else ""
    cargo_tonnes = manifest.cargo_tonnes
    low_count = manifest.low_passenger_count
    high_count = manifest.high_passenger_count
    income = (
        LineItem(f"Cargo, {cargo_tonnes} t", cargo_tonnes * CARGO_INCOME_PER_TONNE),
        LineItem(f"{low_count} × Low Passage", low_count * LOW_PASSAGE_FARE),
        LineItem(f"{high_count} × High Passage{fare_suffix}", high_count * high_fare),
    )
    return [line_item for line_item in income if line_item.amount]


def _format_section(heading: str, line_items: Sequence[LineItem]) -> list[Text]:
    if not line_items:
        return []
    return [
        t"{heading} **{sum_amounts(line_items):,} Cr**",
        *(t"-# {description}: {amount:,}" for description, amount in line_items),
    ]


def _validate_manifest(ship: Ship, manifest: Manifest) -> None:
    if ship.spare_berth_count < 0:
        raise UserError(
            f"Fit Life Support for the legal crew of {ship.hull.crew_count} before it flies."
        )
    if manifest.is_fuel_scooped and not ship.count_modules("Ramscoops"):
        raise UserError("The ship needs Ramscoops to gather its own fuel.")
    _validate_capacity(
        manifest.cargo_tonnes, ship.cargo_tonnes, "Cargo is limited by the tonnes left free"
    )
    if supply_tonnes := get_supply_tonnes(ship, manifest):
        _validate_capacity(
            manifest.cargo_tonnes + supply_tonnes,
            ship.cargo_tonnes,
            f"Cargo shares the free tonnes with {supply_tonnes:,} t of supplies",
        )
    _validate_capacity(
        manifest.low_passenger_count,
        ship.count_modules("Cryopod"),
        "Each Low Passage takes a Cryopod",
    )
    _validate_capacity(
        manifest.high_passenger_count,
        ship.spare_berth_count,
        "Each High Passage takes Life Support beyond the crew's",
    )


def _validate_capacity(quantity: int, capacity: int, error_prefix: str) -> None:
    if quantity > capacity:
        raise UserError(f"{error_prefix}: the ship has {capacity}, not {quantity:,}.")
