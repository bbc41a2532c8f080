"""The values that the rules derive from a sheet."""

from rules.core.context import RulesContext
from rules.core.health import Condition
from rules.core.modifiers import Modifiers, sum_modifiers
from rules.core.stats import CharacterStats
from rules.xerospace import levels, roll_table
from rules.xerospace.sheet import DoublesPool, HealthState, RolledPreparation, Sheet
from rules.xerospace.tables import ABILITY_NAMES_BY_TRAIT, AVERAGE_TRAIT_SCORE, Skill

_CONDITIONS_BY_STATE: dict[HealthState, Condition | None] = {
    "awake": None,
    "unconscious": Condition.UNCONSCIOUS,
    "hospital": Condition.INCAPACITATED,
    "feedback": Condition.INCAPACITATED,
    "dead": Condition.DEAD,
}
_LABELS_BY_STATE: dict[HealthState, str] = {
    "hospital": "unconscious and in need of a hospital",
    "feedback": "stricken by Feedback",
}


class XerospaceStats(CharacterStats[Sheet]):
    """A Gator or a creature in a campaign."""

    __slots__ = ()

    # Every turn is simultaneous. The only exception is in `declarations.require_can_declare`.
    acts_if_felled_simultaneously = False

    @property
    def points(self) -> int:
        """The sum of the skill and mutation scores, which determines the level."""
        return sum(self.sheet.skills.values())

    @property
    def level(self) -> int:
        return levels.get_level(self.points)

    @property
    def max_life(self) -> int:
        creature = self.sheet.creature
        return creature.life if creature else self._get_resource_maximum("Size")

    @property
    def max_energy(self) -> int:
        creature = self.sheet.creature
        return creature.energy if creature else self._get_resource_maximum("Psionic")

    def _get_resource_maximum(self, trait: str) -> int:
        scores = self.sheet.skills
        skill_total = sum(scores.get(name, 0) for name in ABILITY_NAMES_BY_TRAIT[trait])
        return self.sheet.traits[trait] + skill_total + self.level

    @property
    def life(self) -> int:
        return max(self.max_life - self.sheet.wounds, 0) if self.is_standing else 0

    @property
    def energy(self) -> int:
        return max(self.max_energy - self.sheet.spent_energy, 0)

    @property
    def injury_condition(self) -> Condition | None:
        return _CONDITIONS_BY_STATE[self.sheet.state]

    @property
    def is_turn_cancelled(self) -> bool:
        """Whether the character is dead or helpless. Unconsciousness does not cancel a turn."""
        return self.is_dead or any(effect.is_helpless for effect in self.sheet.effects)

    @property
    def rolled_preparation(self) -> RolledPreparation | None:
        """The preparation that is already rolled in this round of a combat, or None."""
        preparation = self.sheet.rolled_preparation
        return preparation if preparation and self.turn else None

    def measure_health(self) -> tuple[str, float]:
        life = self.life
        max_life = self.max_life
        return f"{life}/{max_life} Life, {self.energy}/{self.max_energy} Energy", life / max_life

    def format_condition(self, condition: Condition) -> str:
        """Return the label of `condition`. An effect's name keeps its capitalization."""
        if condition is Condition.HELPLESS:
            return next(effect.name for effect in self.sheet.effects if effect.is_helpless)
        return _LABELS_BY_STATE.get(self.sheet.state, condition.label)

    def get_trait_score(self, trait: str) -> int:
        """Return the score of a trait or sub-trait. A creature's is average."""
        return self.sheet.traits.get(trait, AVERAGE_TRAIT_SCORE)

    def is_trained(self, skill: Skill) -> bool:
        creature = self.sheet.creature
        return skill.name in (creature.die_rolls if creature else self.sheet.skills)

    def list_target_terms(self, skill: Skill) -> Modifiers:
        """Return the terms of the target for `skill`, which all count towards Ideal Effect."""
        sheet = self.sheet
        name = skill.name
        if creature := sheet.creature:
            digits = creature.die_rolls.get(name, creature.default_die_roll)
            terms = [(roll_table.parse_roll(digits).result, name)]
        else:
            terms = [(sheet.traits[skill.trait], skill.trait), (sheet.skills.get(name, 0), name)]
        for artifact in sheet.artifacts:
            if artifact.skill_name == name:
                terms.append((artifact.bonus, artifact.name))
        if sheet.effects:
            parent_traits = ["Psionic"] if skill.is_mutation else []
            terms += sheet.list_effect_modifiers(name, skill.trait, *parent_traits)
        return terms

    def get_target(self, skill: Skill) -> int:
        """Return the highest result that succeeds on an unmodified check of `skill`."""
        return sum_modifiers(self.list_target_terms(skill))

    def get_ideal_effect(self, skill: Skill) -> int:
        return roll_table.get_ideal_effect(self.get_target(skill))


def get_doubles_pool(context: RulesContext) -> DoublesPool:
    """Return the campaign's pool of doubles."""
    pool: DoublesPool = context.get_shared_record(DoublesPool)
    return pool
