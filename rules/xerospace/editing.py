"""The fields of a sheet that the GM can edit."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.editing import EditableField, FieldTable, build_attribute_field, build_integer_field
from rules.core.name_matching import find_by_name
from rules.core.number_parsing import parse_int
from rules.core.sheet_parsing import parse_bonuses
from rules.errors import UserError
from rules.xerospace import health
from rules.xerospace.foes import MAX_CREATURE_RESOURCE, parse_die_roll
from rules.xerospace.sheet import MAX_DOUBLES, HealthState
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import (
    MAX_SCORE,
    MUTATIONS,
    SKILLS,
    Creature,
    Resource,
    Skill,
    find_skill,
)

type _Field = EditableField[XerospaceStats]

_STATES: tuple[HealthState, ...] = ("awake", "unconscious", "hospital", "feedback", "dead")


@dataclass(frozen=True, slots=True)
class AbilityList:
    """The skills or the mutations of a Gator, as text such as "Pistol 2, Calm 1"."""

    noun: str
    abilities: Mapping[str, Skill]

    def format_scores(self, stats: XerospaceStats) -> str:
        scores = stats.sheet.skills.items()
        return ", ".join(f"{name} {score}" for name, score in scores if name in self.abilities)

    def set_scores(self, stats: XerospaceStats, text: str) -> None:
        """Replace this list with the scores in `text`. Raises `UserError` if one is invalid."""
        scores = {
            name: score for name, score in stats.sheet.skills.items() if name not in self.abilities
        }
        for name, score_text in parse_bonuses(text, self.noun):
            ability = find_skill(name, self.abilities, self.noun)
            scores[ability.name] = parse_int(score_text, f"A {self.noun}'s value", 1, MAX_SCORE)
        stats.sheet.skills = scores


SKILL_LIST = AbilityList("skill", SKILLS)
MUTATION_LIST = AbilityList("mutation", MUTATIONS)


def get_field_values(stats: XerospaceStats) -> dict[str, str]:
    """Return the current value of each editable field, by name."""
    return _FIELDS.get_values(stats)


def set_field(stats: XerospaceStats, field_name: str, text: str) -> None:
    """Set the field `field_name` from `text`. Raises `UserError` if `text` is invalid."""
    _FIELDS.set_value(stats, field_name, text)
    health.apply_wound_limit(stats)  # a lower maximum can leave the character with no Life


def _require_combat_below_maximum(
    stats: XerospaceStats, resource: Resource, value: int, maximum: int
) -> None:
    """Raise `UserError` if `value` is below `maximum` outside a combat, where it would refill."""
    if value < maximum and stats.context.get_side(stats.character) is None:
        raise UserError(
            f"Outside a fight, {stats.name}'s {resource} refills to {maximum} at once. "
            "Lower it once they are in one."
        )


def _set_life(stats: XerospaceStats, life: int) -> None:
    if life:
        _require_combat_below_maximum(stats, Resource.LIFE, life, stats.max_life)
        health.restore_consciousness(stats)
    stats.sheet.wounds = stats.max_life - life


def _set_energy(stats: XerospaceStats, energy: int) -> None:
    _require_combat_below_maximum(stats, Resource.ENERGY, energy, stats.max_energy)
    stats.sheet.spent_energy = stats.max_energy - energy


def _set_state(stats: XerospaceStats, text: str) -> None:
    state = find_by_name(text, {state: state for state in _STATES}, "There is no state called")
    if state == "awake" and not stats.is_standing:
        health.restore_consciousness(stats)
    stats.sheet.state = state


def _build_gator_fields(stats: XerospaceStats) -> list[_Field]:
    if stats.sheet.creature:
        return []
    return [
        build_attribute_field("Doubles", lambda stats: stats.sheet, "doubles", 0, MAX_DOUBLES),
        *map(_build_trait_field, stats.sheet.traits),
        EditableField("Skills", SKILL_LIST.format_scores, SKILL_LIST.set_scores),
        EditableField("Mutations", MUTATION_LIST.format_scores, MUTATION_LIST.set_scores),
    ]


def _build_trait_field(trait: str) -> _Field:
    def set_score(stats: XerospaceStats, score: int) -> None:
        stats.sheet.traits[trait] = score

    return build_integer_field(
        trait, lambda stats: stats.sheet.traits[trait], set_score, 1, MAX_SCORE
    )


def _build_creature_fields(stats: XerospaceStats) -> list[_Field]:
    if not (creature := stats.sheet.creature):
        return []
    return [
        _build_maximum_field(creature, "Maximum Life", "life", minimum=1),
        _build_maximum_field(creature, "Maximum Energy", "energy", minimum=0),
        *(_build_die_roll_field(creature, skill_name) for skill_name in creature.die_rolls),
    ]


def _build_maximum_field(
    creature: Creature, field_name: str, attribute_name: str, minimum: int
) -> _Field:
    def set_maximum(stats: XerospaceStats, value: int) -> None:
        stats.sheet.creature = creature.model_copy(update={attribute_name: value})

    return build_integer_field(
        field_name,
        lambda _: getattr(creature, attribute_name),
        set_maximum,
        minimum,
        MAX_CREATURE_RESOURCE,
    )


def _build_die_roll_field(creature: Creature, skill_name: str) -> _Field:
    def set_die_roll(stats: XerospaceStats, text: str) -> None:
        die_rolls = creature.die_rolls | {skill_name: parse_die_roll(text)}
        stats.sheet.creature = creature.model_copy(update={"die_rolls": die_rolls})

    return EditableField(skill_name, lambda _: creature.die_rolls[skill_name], set_die_roll)


_FIELDS = FieldTable[XerospaceStats](
    build_integer_field(
        "Life", lambda stats: stats.life, _set_life, 0, lambda stats: stats.max_life
    ),
    build_integer_field(
        "Energy", lambda stats: stats.energy, _set_energy, 0, lambda stats: stats.max_energy
    ),
    EditableField("State", lambda stats: stats.sheet.state, _set_state),
    _build_gator_fields,
    _build_creature_fields,
)
