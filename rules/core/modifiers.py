"""Named bonuses and penalties to a roll, and their formatting."""

from dataclasses import dataclass

from rules.markdown import Markup, render_text

type Modifiers = list[tuple[int, str]]
"""The value and the name of each bonus or penalty."""


def sum_modifiers(modifiers: Modifiers) -> int:
    return sum(value for value, _ in modifiers)


def filter_nonzero(*modifiers: tuple[int, str]) -> Modifiers:
    """Return the `modifiers` whose value is not 0."""
    return [(value, name) for value, name in modifiers if value]


@dataclass(slots=True)
class ModifierText:
    """Text such as " + 3 base − 1 DEX". It is lazy, because a forecast never displays it."""

    modifiers: Modifiers

    def __str__(self) -> Markup:
        return Markup(
            "".join(
                f" {'−' if value < 0 else '+'} {abs(value)} {render_text(name)}"
                for value, name in self.modifiers
            )
        )
