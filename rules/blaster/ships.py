"""Starship construction: a hull, and the modules that fit in its free tonnage."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core import sheet_parsing
from rules.core.bounds import Bounds
from rules.core.catalogue import Catalogue, Item
from rules.core.models import Record
from rules.core.toml_loader import load_table
from rules.errors import UserError
from rules.markdown import Text, format_count, join_text

TONNES_PER_HULL_UNIT = 100
MIN_HULL_TONNES = 100
MAX_HULL_TONNES = 700
MAX_OFFICIAL_HULL_TONNES = 400
"""The largest hull for which the book gives a price and a crew."""
HULL_TONNAGES = range(MIN_HULL_TONNES, MAX_HULL_TONNES + 1, TONNES_PER_HULL_UNIT)
FUEL_TONNES_PER_SQUARED_UNIT = 10
SYSTEMS_TONNES_PER_UNIT = 25
HULL_PRICE_COEFFICIENT = 125_000

LIFE_SUPPORT = "Life Support"
HARD_POINT = "Hard Point"


@dataclass(frozen=True, slots=True)
class Hull:
    tonnes: int

    @property
    def unit_count(self) -> int:
        """The size in units of `TONNES_PER_HULL_UNIT`."""
        return self.tonnes // TONNES_PER_HULL_UNIT

    @property
    def fuel_tonnes(self) -> int:
        """The hydrogen for one fold."""
        return FUEL_TONNES_PER_SQUARED_UNIT * self.unit_count**2

    @property
    def systems_tonnes(self) -> int:
        return SYSTEMS_TONNES_PER_UNIT * self.unit_count

    @property
    def free_tonnes(self) -> int:
        """The capacity for modules and cargo."""
        return self.tonnes - self.fuel_tonnes - self.systems_tonnes

    @property
    def price(self) -> int:
        """The value of the quadratic that fits the book's four prices."""
        return HULL_PRICE_COEFFICIENT * self.unit_count * (self.unit_count + 1)

    @property
    def crew_count(self) -> int:
        """The legal minimum."""
        return 2 * self.unit_count - 1

    @property
    def is_estimated(self) -> bool:
        """Whether `price` and `crew_count` are extrapolated from the book's."""
        return self.tonnes > MAX_OFFICIAL_HULL_TONNES


class Module(Item):
    price: int
    tonnes: int
    is_defence: bool = False
    """Whether it is a weapon or a shield, which needs a hard point."""
    is_scaled_by_hull: bool = False
    """Whether `price` and `tonnes` are per hull unit. A ship has at most one such module."""

    def format_summary(self) -> str:
        """Return the mass, the price and the requirements."""
        summary = f"{self.tonnes} t · {self.price:,} Cr"
        if self.is_scaled_by_hull:
            summary += f", for each {TONNES_PER_HULL_UNIT} t of hull"
        if self.is_defence:
            summary += " · needs a hard point"
        return summary


MODULES = Catalogue(load_table(__package__, "modules", Module).values())


class Ship(Record):
    """A ship's design. Its key is the id of the party's container that is its hold."""

    kind = "ship"

    tonnes: Annotated[int, Bounds(MIN_HULL_TONNES, MAX_HULL_TONNES)]
    module_counts: Annotated[dict[str, int], Bounds(1)] = Field(
        default_factory=dict, alias="modules"
    )
    """By the module's name."""

    def is_consistent(self) -> bool:
        return self.tonnes in HULL_TONNAGES and all(map(MODULES.get, self.module_counts))

    @property
    def hull(self) -> Hull:
        return Hull(self.tonnes)

    def count_modules(self, module_name: str) -> int:
        return self.module_counts.get(module_name, 0)

    def get_module_tonnes(self, module_name: str) -> int:
        """Return the total mass of the ship's modules called `module_name`."""
        return MODULES[module_name].tonnes * self._count_module_units(module_name)

    def get_module_price(self, module_name: str) -> int:
        """Return the total price of the ship's modules called `module_name`."""
        return MODULES[module_name].price * self._count_module_units(module_name)

    def _count_module_units(self, module_name: str) -> int:
        scale = self.hull.unit_count if MODULES[module_name].is_scaled_by_hull else 1
        return scale * self.count_modules(module_name)

    @property
    def cargo_tonnes(self) -> int:
        """The capacity that the modules leave. Negative if they do not fit."""
        return self.hull.free_tonnes - sum(map(self.get_module_tonnes, self.module_counts))

    @property
    def price(self) -> int:
        return self.hull.price + sum(map(self.get_module_price, self.module_counts))

    @property
    def defence_count(self) -> int:
        return sum(count for name, count in self.module_counts.items() if MODULES[name].is_defence)

    @property
    def spare_berth_count(self) -> int:
        """Negative if there is too little life support for the legal crew."""
        return self.count_modules(LIFE_SUPPORT) - self.hull.crew_count


def build_sample_scout() -> Ship:
    """Return L'Extraordinaire, the book's sample ship."""
    module_counts = {
        LIFE_SUPPORT: 4,
        HARD_POINT: 2,
        "Laser Battery": 1,
        "Torpedo Tube": 1,
        "Autodoc": 1,
        "Shield Generator": 1,
    }
    return Ship(tonnes=100, module_counts=module_counts)


def refit_ship(
    ship: Ship, *, tonnes: int | None = None, additions: str = "", removals: str = ""
) -> Ship:
    """Return a copy of `ship` with the changes. Raises `UserError` if it cannot be built.

    `additions` and `removals` are lists of modules, such as "4 Life Support, Autodoc".
    """
    counts = dict(ship.module_counts)
    _adjust_module_counts(counts, removals, sign=-1)
    _adjust_module_counts(counts, additions, sign=1)
    counts_in_book_order = {
        module.name: count for module in MODULES if (count := counts.get(module.name))
    }
    new_ship = Ship(
        tonnes=ship.tonnes if tonnes is None else tonnes, module_counts=counts_in_book_order
    )
    _validate_design(new_ship)
    return new_ship


def list_design_warnings(ship: Ship) -> list[str]:
    """Return the defects that are not errors. The book's own scout lacks a hard point."""
    warnings = []
    if ship.spare_berth_count < 0:
        warnings.append(f"The legal crew needs {-ship.spare_berth_count} more Life Support")
    missing_hard_point_count = ship.defence_count - ship.count_modules(HARD_POINT)
    if missing_hard_point_count > 0:
        hard_points = format_count(missing_hard_point_count, "more hard point")
        warnings.append(f"Its weapons and shields need {hard_points}")
    if ship.hull.is_estimated:
        warnings.append(
            f"Over {MAX_OFFICIAL_HULL_TONNES} t, the hull's price and crew are our estimates"
        )
    return warnings


def format_ship(ship: Ship) -> list[Text]:
    """Return lines for the hull, the modules and the warnings."""
    hull = ship.hull
    used_tonnes = hull.tonnes - ship.cargo_tonnes
    facts = [
        t"{hull.tonnes} t hull, {hull.price:,} Cr",
        t"systems {hull.systems_tonnes} t",
        t"fuel {hull.fuel_tonnes} t",
        t"{used_tonnes} t used",
        t"legal crew {hull.crew_count}",
    ]
    lines: list[Text] = [t"-# {join_text(' · ', facts)}"]
    modules: list[Text] = [
        t"{count} × {name}" if count > 1 else name for name, count in ship.module_counts.items()
    ]
    if modules:
        lines.append(join_text(", ", modules))
    return [*lines, *(t"⚠️ {warning}" for warning in list_design_warnings(ship))]


def format_module_totals(ship: Ship, module_name: str) -> str:
    """Return the count, the total mass and the total price of the modules `module_name`."""
    return (
        f"{ship.count_modules(module_name)} fitted · {ship.get_module_tonnes(module_name)} t · "
        f"{ship.get_module_price(module_name):,} Cr"
    )


def _adjust_module_counts(counts: dict[str, int], text: str, *, sign: int) -> None:
    """Add the modules that `text` lists to `counts` if `sign` is 1, or subtract them if -1."""
    for stack in sheet_parsing.parse_gear(text, MODULES):
        module = MODULES[stack.name]
        previous_count = counts.get(module.name, 0)
        count = previous_count + sign * stack.quantity
        if count < 0:
            raise UserError(
                f"The ship has {previous_count} × {module.name}, so that many can't come out."
            )
        if count > 1 and module.is_scaled_by_hull:
            raise UserError(f"A ship can have {module.name} only once.")
        counts[module.name] = count


def _validate_design(ship: Ship) -> None:
    if ship.tonnes not in HULL_TONNAGES:
        raise UserError(
            f"A hull is {MIN_HULL_TONNES} to {MAX_HULL_TONNES} t, in hundreds. "
            "A bigger one could not carry its own fuel."
        )
    if ship.cargo_tonnes < 0:
        raise UserError(
            f"That is {-ship.cargo_tonnes:,} t too much: a {ship.tonnes} t hull has "
            f"{ship.hull.free_tonnes} t for modules. Remove something, or change the hull."
        )
