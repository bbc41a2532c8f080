"""What a character sheet shows. Each game fills it in, and `cogs.shared.sheet` lays it out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import batched
from typing import NamedTuple

from rules.markdown import Text, join_text

_PHRASES_PER_LINE = 10
_DICE_WITH_CONSTANT_PATTERN = re.compile(r"(?P<dice>\d*d\d+)(?P<constant>[+-]\d+)")


class SheetScore(NamedTuple):
    name: str
    """It is shown unescaped in a code block, so it has only letters, digits and spaces."""
    value: int | None
    bonus: int | None = None


class SheetWeapon(NamedTuple):
    name: str
    """One of `Game.list_weapon_names`."""
    attack_values: Sequence[Text]
    """Such as the hit bonus and the damage."""
    properties: Sequence[Text] = ()
    """Such as the remaining shots and the range."""


class PowerTargeting(Enum):
    """Whether a power is used on another character."""

    NONE = auto()
    OPTIONAL = auto()
    REQUIRED = auto()


class SheetPower(NamedTuple):
    name: str
    """One of `Game.list_throw_names`."""
    description: str
    targeting: PowerTargeting


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetView:
    """The game's part of a sheet. It omits the name, the health, the effects and the gear."""

    progress: Sequence[Text] = ()
    """Phrases that follow the summary, such as the experience."""
    defences: Sequence[Text] = ()
    """Phrases such as the armour class."""
    scores: Sequence[SheetScore] = ()
    highlights: Sequence[Text] = ()
    """A few short lines for the main page."""
    weapons: Sequence[SheetWeapon] = ()
    """The default weapon is first."""
    powers: Sequence[SheetPower] = ()
    power_noun: str = "power"
    abilities: Sequence[Text] = ()
    """The lines of the abilities page."""
    history: Sequence[Text] = ()
    """Lines that follow the player's notes."""


def format_damage(notation: str, bonus: int) -> str:
    """Return `notation` with `bonus` added to its constant: "1d6+2" and 4 give "1d6+6"."""
    if match := _DICE_WITH_CONSTANT_PATTERN.fullmatch(notation):
        notation = match["dice"]
        bonus += int(match["constant"])
    return f"{notation}{bonus:+}".replace("-", "−") if bonus else notation


def format_titled_list(title: str, phrases: Iterable[Text]) -> list[Text]:
    """Return `title` and `phrases` as lines that each fit on a page, or none without `phrases`."""
    lines: list[Text] = [
        join_text(" · ", batch) for batch in batched(phrases, _PHRASES_PER_LINE, strict=False)
    ]
    return [t"**{title}** {lines[0]}", *lines[1:]] if lines else []


def format_weapon_lines(weapon: SheetWeapon) -> list[Text]:
    """Return the name and the attack values of `weapon`, and its properties as subtext."""
    lines: list[Text] = [t"**{weapon.name}** {join_text(' · ', weapon.attack_values)}"]
    if weapon.properties:
        lines.append(t"-# {join_text(' · ', weapon.properties)}")
    return lines
