"""Attack routines, such as "2 claws (1d4), bite (1d8)", or "#AT 2" with damage "1-4/1-4"."""

import re
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import NamedTuple

from rules.core.name_matching import validate_length
from rules.core.number_parsing import MAX_QUOTED_LENGTH, parse_int
from rules.core.stat_blocks.fields import split_outside_parentheses
from rules.core.stat_blocks.values import convert_damage_range
from rules.dice import parse_notation
from rules.errors import UserError

MAX_ATTACKS = 10
"""The limit of an attack's count, and of the number of different attacks."""
MAX_ATTACK_NAME_LENGTH = 30

_DEFAULT_NAME = "Strike"
_DEFAULT_WEAPON_DAMAGE = "1d6"
_DICE = r"(?<![\w+-])(?:[0-9]*d[0-9]+(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*|[0-9]+ ?- ?[0-9]+)(?!\w)"
_DAMAGE = re.compile(
    rf"(?P<damage>{_DICE}|^[0-9]+(?![\w']| (?!hp|points?|each|x)[a-z]))(?: ?x ?(?P<count>[0-9]+))?",
    re.IGNORECASE,
)
_INLINE_DAMAGE = re.compile(rf"\(|{_DICE}", re.IGNORECASE)
_COUNT_AND_NAME = re.compile(
    r"(?:(?P<count>[0-9]+) ?(?:x\b)? ?)?(?P<name>[^0-9]*?)(?: x ?(?P<suffix_count>[0-9]+))?",
    re.IGNORECASE,
)
_TOTAL_WITH_DETAILS = re.compile(
    r"[0-9]+ \((?P<details>(?:[0-9]+ )?[a-z]{3}[^()]*)\)", re.IGNORECASE
)
_UNSUPPORTED_COUNT = re.compile(r"[0-9]+ ?[-/] ?[0-9]+(?! ?[a-z0-9])", re.IGNORECASE)
_ALTERNATIVE_SEPARATOR = re.compile(r"\bor\b", re.IGNORECASE)
_ATTACK_SEPARATOR = re.compile(
    r"[,;&]|(?<!\bw)/|\band\b| \+ (?=(?:[0-9]+ )?[a-z]{3})", re.IGNORECASE
)
_FILLER_WORDS = frozenset({"", "each"})


class Attack(NamedTuple):
    name: str
    damage: str
    """Dice notation."""
    attack_count: int = 1

    def __str__(self) -> str:
        count = f"{self.attack_count} × " if self.attack_count > 1 else ""
        return f"{count}{self.name} ({self.damage})"


@dataclass(slots=True)
class AttackParser:
    """It collects the text that it can't use, such as "poison", in `ignored_texts`."""

    ignored_texts: list[str] = field(default_factory=list)

    def parse_routines(self, attacks_text: str, damage_text: str) -> list[list[Attack]]:
        """Return each alternative list of attacks. Raises `UserError` if the two texts conflict."""
        if _UNSUPPORTED_COUNT.match(attacks_text):
            excerpt = attacks_text[:MAX_QUOTED_LENGTH]
            raise UserError(f"Give one whole number of attacks, not “{excerpt}”.")
        if match := _TOTAL_WITH_DETAILS.fullmatch(attacks_text):
            attacks_text = match["details"]
        attack_lists = [
            [self._parse_attack(part) for part in parts] for parts in _split_routines(attacks_text)
        ]
        damage_lists = [self._parse_damages(parts) for parts in _split_routines(damage_text)]
        if not any(damage_lists) and "weapon" in damage_text.lower():
            damage_lists = [[_DEFAULT_WEAPON_DAMAGE]]
        if len(damage_lists) == 1 and all(len(attacks) == 1 for attacks in attack_lists):
            damage_lists = _distribute_damages(damage_lists[0], len(attack_lists))
        pairs = zip_longest(attack_lists, damage_lists, fillvalue=())
        routines = [
            self._filter_attacks(_assign_damages(list(attacks), list(damages)))
            for attacks, damages in pairs
        ]
        if sum(map(len, routines)) > MAX_ATTACKS:
            raise UserError(f"A foe can have {MAX_ATTACKS} different attacks at most.")
        return [routine for routine in routines if routine]

    def _parse_attack(self, text: str) -> Attack:
        """Parse "2 claws (1d4)". The damage is empty if `text` has none."""
        damage_match = _INLINE_DAMAGE.search(text)
        damage_index = damage_match.start() if damage_match else len(text)
        if not (match := _COUNT_AND_NAME.fullmatch(text[:damage_index].strip(" :"))):
            raise UserError(
                f"I can't read the attack “{text[:MAX_QUOTED_LENGTH]}”. Write it as 2 claws (1d4)."
            )
        count = _parse_count(match["count"] or match["suffix_count"])
        name = validate_length(match["name"], "An attack's name", MAX_ATTACK_NAME_LENGTH)
        damage_text = re.sub(r"[()]", "", text[damage_index:]).strip()
        damages = self._parse_damages([damage_text])
        name = name[:1].upper() + name[1:] or _DEFAULT_NAME
        if len(damages) > 1:
            count = _parse_count(str(max(count, len(damages))))
        return Attack(name, damages[0] if damages else "", count)

    def _parse_damages(self, texts: list[str]) -> list[str]:
        """Return the dice notation in each of `texts` that has any. "1d4 x2" counts twice."""
        damages = []
        for text in texts:
            remainder = text
            if match := _DAMAGE.search(text):
                damage = convert_damage_range(match["damage"].replace(" ", "").lower())
                parse_notation(damage)  # raises `UserError` for dice beyond the limits
                damages += [damage] * _parse_count(match["count"])
                remainder = f"{text[: match.start()]}{text[match.end() :]}".strip(" ,")
            if remainder.lower() not in _FILLER_WORDS:
                self.ignored_texts.append(remainder)
        return damages

    def _filter_attacks(self, attacks: list[Attack]) -> list[Attack]:
        """Return the attacks that have damage. An unspecified weapon gets the default damage."""
        damaging_attacks = []
        for attack in attacks:
            if attack.damage:
                damaging_attacks.append(attack)
            elif attack.name == _DEFAULT_NAME or "weapon" in attack.name.lower():
                damaging_attacks.append(attack._replace(damage=_DEFAULT_WEAPON_DAMAGE))
            else:
                self.ignored_texts.append(f"{attack.name} (no damage)")
        return damaging_attacks


def _parse_count(text: str | None) -> int:
    return parse_int(text or "1", "The number of attacks", 1, MAX_ATTACKS)


def _split_routines(text: str) -> list[list[str]]:
    text = re.sub(r"[\[\]]", "", text)
    routines = split_outside_parentheses(text, _ALTERNATIVE_SEPARATOR)
    return [split_outside_parentheses(routine, _ATTACK_SEPARATOR) for routine in routines]


def _distribute_damages(damages: list[str], routine_count: int) -> list[list[str]]:
    """Return the damages of each single-attack routine, as in "bite or sting" with "1d4/1d6"."""
    if len(damages) == routine_count:
        return [[damage] for damage in damages]
    return [damages] * max(routine_count, 1)


def _assign_damages(attacks: list[Attack], damages: list[str]) -> list[Attack]:
    """Pair `damages` with `attacks`. Raises `UserError` if their counts don't correspond."""
    if not damages:
        return attacks
    if any(attack.damage for attack in attacks):
        raise UserError("The damage is given twice: with the attacks, and on its own.")
    attacks = attacks or [Attack(_DEFAULT_NAME, "", _parse_count(str(len(damages))))]
    if len(damages) == len(attacks):
        pairs = zip(attacks, damages, strict=True)
        return [attack._replace(damage=damage) for attack, damage in pairs]
    names = [attack.name for attack in attacks for _ in range(attack.attack_count)]
    if len(damages) != len(names):
        raise UserError(
            f"The number of attacks is {len(names)}, and of damage values {len(damages)}. "
            "Write them as Atk 2 claws (1d4), bite (1d8)."
        )
    groups = groupby(zip(names, damages, strict=True))
    return [Attack(name, damage, len(list(group))) for (name, damage), group in groups]
