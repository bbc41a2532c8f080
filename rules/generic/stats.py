"""The values that are derived from a sheet and its effects."""

from typing import override

from rules.core.health import Condition
from rules.core.modifiers import Modifiers, sum_modifiers
from rules.core.name_matching import find_closest_names
from rules.core.stats import CharacterStats
from rules.generic.bonuses import DEFENCE_TERMS, EFFECT_TERMS, find_bonus_name, get_bonus_key
from rules.generic.sheet import Sheet
from rules.markdown import Text


class GenericStats(CharacterStats[Sheet]):
    __slots__ = ()

    @property
    @override
    def injury_condition(self) -> Condition | None:
        """At 0 HP a foe is dead. Anyone else is incapacitated, unless they have been killed."""
        if self.sheet.hp:
            return None
        is_dead = self.sheet.is_dead or self.character.profile.role == "foe"
        return Condition.DEAD if is_dead else Condition.INCAPACITATED

    @override
    def measure_health(self) -> tuple[str, float]:
        sheet = self.sheet
        return f"{sheet.hp:,}/{sheet.max_hp:,} HP", sheet.hp / sheet.max_hp

    @property
    def defence(self) -> int | None:
        """The defence with its effects, or None if the sheet has none."""
        if self.sheet.defence is None:
            return None
        return self.sheet.defence + sum_modifiers(self.sheet.list_effect_modifiers(*DEFENCE_TERMS))

    def find_bonus_name(self, name: str) -> str | None:
        """Return the sheet's spelling of the bonus `name`, or None if it has no such bonus."""
        return find_bonus_name(self.sheet.bonuses, name)

    def find_bonus(self, name: str) -> int | None:
        """Return the bonus `name` with its effects, or None if the sheet has no such bonus."""
        if not self.find_bonus_name(name):
            return None
        return sum_modifiers(self.list_bonus_modifiers(name))

    def list_bonus_modifiers(self, name: str) -> Modifiers:
        """Return the bonus `name`, if the sheet has it, and each effect's modifier to it."""
        modifiers: Modifiers = []
        if own_name := self.find_bonus_name(name):
            modifiers.append((self.sheet.bonuses[own_name], own_name))
        key = get_bonus_key(name)
        modifiers += [
            (value, effect.name)
            for effect in self.sheet.effects
            for term, value in effect.modifiers.items()
            if term not in EFFECT_TERMS and get_bonus_key(term) == key
        ]
        return modifiers

    def describe_missing_bonus(self, name: str) -> list[Text]:
        """Return a note if the sheet lacks the bonus `name`, unless the sheet is secret."""
        if self.is_secret or self.find_bonus_name(name):
            return []
        note = t"{self.name} has no bonus called {name}"
        if similar_names := find_closest_names(name, self.sheet.bonuses, limit=1):
            return [t"{note}. Did you mean {similar_names[0]}?"]
        return [note]
