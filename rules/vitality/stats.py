"""The values that the rules derive from a sheet: ability bonuses, health and defences."""

from typing import override

from rules.core.d20 import get_ability_bonus
from rules.core.health import Condition
from rules.core.modifiers import Modifiers, sum_modifiers
from rules.core.stats import CharacterStats
from rules.vitality.sheet import Sheet
from rules.vitality.tables import (
    AVERAGE_SCORE,
    BASE_AC,
    GROUPS_BY_DAMAGE_TYPE,
    Ability,
    DamageType,
)

MIN_WOUNDS = -10
"""A character dies at this value."""
FATIGUE_SCORE_MODIFIER = -2
FATIGUE_ABILITIES = frozenset({"STR", "DEX"})


class VitalityStats(CharacterStats[Sheet]):
    """A character or a monster. A "base" value excludes fatigue and effects."""

    __slots__ = ()

    acts_if_felled_simultaneously = False

    # Abilities

    def get_score(self, ability: Ability) -> int:
        """Return the base score of `ability`."""
        return self.sheet.scores.get(ability, AVERAGE_SCORE)

    def get_current_score(self, ability: Ability) -> int:
        """Return the score of `ability` with fatigue and effects. The minimum is 0."""
        return max(0, self.get_score(ability) + sum_modifiers(self._list_score_changes(ability)))

    def _list_score_changes(self, ability: Ability) -> Modifiers:
        score_changes = self.sheet.list_effect_modifiers(ability)
        if ability in FATIGUE_ABILITIES and self.is_fatigued:
            score_changes.append((FATIGUE_SCORE_MODIFIER, "fatigue"))
        return score_changes

    def get_base_bonus(self, ability: Ability) -> int:
        return get_ability_bonus(self.get_score(ability))

    def list_temporary_modifiers(self, ability: Ability) -> Modifiers:
        """Return how fatigue and effects change the bonus of `ability`, and each total with it."""
        if not self.sheet.effects and self.sheet.vitality_lost < self.sheet.max_vitality:
            return []  # the usual case, which a forecast reaches very often
        score = self.get_score(ability)
        bonus = get_ability_bonus(score)
        modifiers = []
        for score_change, source in self._list_score_changes(ability):
            score += score_change
            if bonus_change := get_ability_bonus(max(0, score)) - bonus:
                modifiers.append((bonus_change, source))
                bonus += bonus_change
        return modifiers

    def list_ability_modifiers(self, ability: Ability) -> Modifiers:
        """Return the base bonus of `ability`, followed by its temporary modifiers."""
        return [(self.get_base_bonus(ability), ability), *self.list_temporary_modifiers(ability)]

    def get_bonus(self, ability: Ability) -> int:
        """Return the current bonus of `ability`."""
        return sum_modifiers(self.list_ability_modifiers(ability))

    @property
    def initiative_bonus(self) -> int:
        return self.get_bonus("DEX") + self.sheet.initiative_modifier

    # Health

    @property
    def max_vitality(self) -> int:
        """The sheet's maximum, plus the change in the CON bonus for each level or point of CR."""
        sheet = self.sheet
        if not sheet.effects:
            return sheet.max_vitality
        bonus_change = sum_modifiers(self.list_temporary_modifiers("CON"))
        return max(1, sheet.max_vitality + bonus_change * max(1, sheet.level))

    @property
    def vitality(self) -> int:
        return max(0, self.max_vitality - self.sheet.vitality_lost)

    @property
    def max_wounds(self) -> int:
        return 0 if self.sheet.is_monster else self.get_current_score("CON")

    @property
    def wounds(self) -> int:
        """The wound points that remain."""
        return self.max_wounds - self.sheet.wounds_lost

    @property
    def is_fatigued(self) -> bool:
        return self.vitality <= 0 and not self.sheet.is_monster

    @property
    def is_dying(self) -> bool:
        return self.injury_condition is Condition.DYING

    @property
    @override
    def injury_condition(self) -> Condition | None:
        # A forecast reads this very often, so it avoids the properties above unless it has effects.
        sheet = self.sheet
        if sheet.effects and not self.get_current_score("CON"):
            return Condition.DEAD
        if sheet.is_monster:
            max_hp = self.max_vitality if sheet.effects else sheet.max_vitality
            return None if sheet.vitality_lost < max_hp else Condition.DEAD
        max_wounds = self.max_wounds if sheet.effects else sheet.scores.get("CON", AVERAGE_SCORE)
        wounds = max_wounds - sheet.wounds_lost
        if wounds > 0:
            return None
        if wounds <= MIN_WOUNDS or not max_wounds:
            return Condition.DEAD
        return Condition.STABLE if sheet.is_stable else Condition.DYING

    @override
    def mark_dead(self) -> None:
        """Set a monster's HP to 0, or anyone else's wounds to `MIN_WOUNDS`."""
        if self.sheet.is_monster:
            self.sheet.vitality_lost = self.max_vitality
        else:
            self.sheet.wounds_lost = self.max_wounds - MIN_WOUNDS

    @override
    def measure_health(self) -> tuple[str, float]:
        fraction = 0.0
        if self.is_standing:
            fraction = (self.vitality + self.wounds) / (self.max_vitality + self.max_wounds)
        return self._format_health_summary(), fraction

    def _format_health_summary(self) -> str:
        if self.sheet.is_monster:
            return f"{self.vitality}/{self.max_vitality} HP"
        summary = (
            f"{self.vitality}/{self.max_vitality} vitality, {self.wounds}/{self.max_wounds} wounds"
        )
        if self.is_fatigued and self.is_standing:
            summary += ", fatigued"
        if self.has_breached_seal:
            summary += ", seal breached"
        return summary.replace("-", "−")

    @property
    def has_breached_seal(self) -> bool:
        """Whether the seal is breached and the character is alive."""
        return self.sheet.seal == "breached" and not self.is_dead

    # Defence

    @property
    def ac(self) -> int:
        return self.sheet.ac + self._temporary_ac_modifier

    @property
    def default_touch_ac(self) -> int:
        return BASE_AC + self.get_base_bonus("DEX")

    @property
    def base_touch_ac(self) -> int:
        stored_touch_ac = self.sheet.touch_ac_override
        return self.default_touch_ac if stored_touch_ac is None else stored_touch_ac

    @property
    def touch_ac(self) -> int:
        return self.base_touch_ac + self._temporary_ac_modifier

    @property
    def _temporary_ac_modifier(self) -> int:
        modifiers = self.list_temporary_modifiers("DEX") + self.sheet.list_effect_modifiers("AC")
        return sum_modifiers(modifiers)

    def get_resisted_damage(self, amount: int, damage_type: DamageType | None) -> int:
        """Return how much of `amount` the better resistance, to the type or its group, stops."""
        if not damage_type:
            return 0
        resistances = self.sheet.resistances
        type_resistance = resistances.get(damage_type, 0)
        group_resistance = resistances.get(GROUPS_BY_DAMAGE_TYPE[damage_type], 0)
        if type_resistance == "immune" or group_resistance == "immune":
            return amount
        return min(amount, max(type_resistance, group_resistance))
