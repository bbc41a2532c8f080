"""The parsed form of a stat block, and its echo."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.number_parsing import MAX_QUOTED_LENGTH
from rules.core.stat_blocks.attacks import Attack
from rules.markdown import truncate_text

_MAX_ABBREVIATION_LENGTH = 3


@dataclass(frozen=True, slots=True)
class StatSyntax:
    """What one game reads from a stat block."""

    keys: tuple[str, ...]
    """The labels that it uses, in upper case. Any other old-school field is ignored."""
    hint: str
    """The example that ends an error message."""
    can_repeat_keys: bool = True
    """Whether a plain stat line may repeat a key, whose last value then applies."""


@dataclass(slots=True)
class StatBlock:
    name: str
    values: dict[str, str] = field(default_factory=dict)
    """The text of each number or dice notation, by key. "ATTACK" is the bonus to hit."""
    attacks: list[Attack] = field(default_factory=list)
    """All are made in one action. A lone damage value is `values["DAMAGE"]` instead."""
    alternative_attacks: list[Attack] = field(default_factory=list)
    ignored_texts: list[str] = field(default_factory=list)
    is_plain: bool = True
    """Whether it has only the game's own keys, each with one number or dice notation."""

    @property
    def is_empty(self) -> bool:
        """Whether it has only a name."""
        return not (self.values or self.attacks or self.ignored_texts)

    def ignore_value(self, key: str) -> None:
        """Move the value of `key` to `ignored_texts`."""
        self.ignored_texts.append(_format_value(key, self.values.pop(key)))

    def list_attack_names(self) -> list[str]:
        """Return the distinct names of the attacks, including the alternative ones."""
        attacks = (*self.attacks, *self.alternative_attacks)
        return list(dict.fromkeys(attack.name for attack in attacks))

    def reduce_to_one_attack(self) -> None:
        """Store the first attack's damage as the value of "DAMAGE", and ignore the others."""
        if not self.attacks:
            return
        first, *others = self.attacks
        self.values["DAMAGE"] = first.damage
        if first.attack_count > 1:
            others.insert(0, first._replace(attack_count=first.attack_count - 1))
        self.ignored_texts += map(str, others + self.alternative_attacks)
        self.attacks = []
        self.alternative_attacks = []

    def format_line(self) -> str:
        """Return a line that `parse_stat_block` parses to the same name, values and attacks."""
        parts = [_format_value(key, value) for key, value in self.values.items()]
        if self.attacks:
            routines = [", ".join(map(str, self.attacks)), *map(str, self.alternative_attacks)]
            parts.append(f"Atk {' or '.join(routines)}")
        return f"{self.name}: {', '.join(parts)}".strip(": ")

    def format_echo(self, clauses: Sequence[str] = ()) -> list[str]:
        """Return the lines that tell the GM what was read and ignored, or none for a bare name."""
        if self.is_empty and not clauses:
            return []
        lines = [f"Read as {'; '.join([self.format_line(), *clauses])}"]
        if self.ignored_texts:
            excerpts = (truncate_text(text, MAX_QUOTED_LENGTH) for text in self.ignored_texts)
            lines.append(f"Ignored: {' · '.join(excerpts)}")
        return lines


def _format_value(key: str, value: str) -> str:
    label = key if len(key) <= _MAX_ABBREVIATION_LENGTH else key.title()
    unit = " ft" if key == "MOVE" else ""
    return f"{label} {value}{unit}"
