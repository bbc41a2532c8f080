"""The Preparation Round: one check, whose Ideal Effect is a bonus for the rest of the turn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import (
    ABILITIES,
    ALL_SKILLS,
    CALM,
    GUNNERY,
    TRAITS,
    DamageType,
    Maneuver,
    PreparationKind,
    Skill,
)

_PHASE_HALVING_EFFECTS = {DamageType.PHYSICAL: 1, DamageType.ENERGY: 3, DamageType.MUTATION: 5}
"""The Effect at which Phase halves each type of damage. A higher Effect negates it."""
_ENERGY_IMMUNITY_EFFECT = 5
"""The Effect at which Invisibility negates energy damage."""
_TELEPATHY_IMMUNITY_EFFECT = 5
"""The Effect at which Invisibility hides from the mutations of Telepathy."""
_RANGED_CONCEALMENT_MULTIPLIER = 2


@dataclass(frozen=True, slots=True, eq=False)
class Preparation:
    """A use of a skill in the Preparation Round."""

    name: str
    skill: Skill
    description_template: str
    """A format string with the field `effect`."""
    signs_by_skill: Mapping[str, int] = field(default_factory=dict)
    """1 for each skill that it raises by its Effect, and -1 for each that it lowers."""

    def get_energy_cost(self, stats: XerospaceStats) -> int:
        return stats.get_ideal_effect(self.skill) if self.skill.is_mutation else 0


@dataclass(frozen=True, slots=True)
class PreparationBonus:
    """The benefit of a successful preparation. The default is no benefit."""

    preparation: Preparation | None = None
    effect: int = 0

    @classmethod
    def from_preparation(cls, stats: XerospaceStats, preparation: Preparation | None) -> Self:
        """Return the bonus that the character gets if `preparation` succeeds."""
        return cls(preparation, stats.get_ideal_effect(preparation.skill) if preparation else 0)

    @property
    def skill_name(self) -> str:
        return self.preparation.skill.name if self.preparation else ""

    def format_description(self) -> str:
        if not self.preparation:
            return ""
        if self.get_effect(PreparationKind.PHASE):
            return f"phased, {self.preparation.skill.effect_scale[self.effect - 1]}"
        return self.preparation.description_template.format(effect=self.effect)

    def get_effect(self, kind: PreparationKind) -> int:
        """Return the Effect if the preparation is of `kind`, and otherwise 0."""
        if self.preparation and self.preparation.skill.preparation_kind is kind:
            return self.effect
        return 0

    def get_skill_modifier(self, skill: Skill) -> int:
        """Return the modifier to the target of `skill`, which counts towards Ideal Effect."""
        if not self.preparation:
            return 0
        return self.effect * self.preparation.signs_by_skill.get(skill.name, 0)

    def get_maneuver_modifier(self, maneuver: Maneuver) -> int:
        """Return `get_skill_modifier`, extended to a firearm's close-combat `maneuver`."""
        if maneuver.is_firearm_melee:
            return self.get_effect(PreparationKind.CLOSE_COMBAT) or self.get_skill_modifier(
                maneuver.skill
            )
        return self.get_skill_modifier(maneuver.skill)

    def is_hidden_from(self, skill: Skill) -> bool:
        """Return whether Invisibility prevents `skill` from finding this character."""
        concealment = self.get_effect(PreparationKind.CONCEALMENT)
        return skill.trait == "Telepathy" and concealment >= _TELEPATHY_IMMUNITY_EFFECT

    def get_concealment(self, *, is_close_combat: bool) -> int:
        """Return the amount to subtract from the target of an attack on this character."""
        effect = self.get_effect(PreparationKind.CONCEALMENT)
        return effect if is_close_combat else effect * _RANGED_CONCEALMENT_MULTIPLIER

    def is_immune_to(self, damage_type: DamageType) -> bool:
        """Return whether Phase or Invisibility negates all damage of `damage_type`."""
        if self.get_effect(PreparationKind.PHASE) > _PHASE_HALVING_EFFECTS[damage_type]:
            return True
        return (
            damage_type is DamageType.ENERGY
            and self.get_effect(PreparationKind.CONCEALMENT) >= _ENERGY_IMMUNITY_EFFECT
        )

    def reduce_damage(self, damage: int, damage_type: DamageType) -> int:
        """Return what remains of `damage` after Phase or Invisibility."""
        if self.is_immune_to(damage_type):
            return 0
        is_halved = self.get_effect(PreparationKind.PHASE) == _PHASE_HALVING_EFFECTS[damage_type]
        return damage // 2 if is_halved else damage


NO_BONUS = PreparationBonus()

_DESCRIPTION_TEMPLATES = {
    PreparationKind.COMBAT: "+{effect} to every combat skill",
    PreparationKind.CLOSE_COMBAT: "+{effect} to close combat",
    PreparationKind.GUNNERY: "+{effect} to Gunnery",
    PreparationKind.RECOVERY: "+{effect} to recovering",
    PreparationKind.AIM: "+{effect} to the chance to hit",
    PreparationKind.CONCEALMENT: "−{effect} to be hit in close combat, twice that at range",
    PreparationKind.PHASE: "phased at Effect {effect}",
}
_RAISED_SKILLS = {
    PreparationKind.COMBAT: [skill for skill in ALL_SKILLS.values() if skill.maneuver_names],
    PreparationKind.CLOSE_COMBAT: [
        skill for skill in ALL_SKILLS.values() if skill.damage_type is DamageType.PHYSICAL
    ],
    PreparationKind.GUNNERY: [GUNNERY],
    PreparationKind.RECOVERY: [skill for skill in ALL_SKILLS.values() if skill.restored_resource],
}


def _list_trait_skills(trait: str) -> list[Skill]:
    """Return the skills of `trait`. Those of Psionic include every mutation."""
    return [
        skill
        for skill in ALL_SKILLS.values()
        if skill.trait == trait or (trait == "Psionic" and skill.is_mutation)
    ]


def _build_signs(raised: Iterable[Skill], lowered: Iterable[Skill] = ()) -> dict[str, int]:
    return {skill.name: 1 for skill in raised} | {skill.name: -1 for skill in lowered}


def _build_boost(skill: Skill, trait: str) -> Preparation:
    signs = _build_signs(_list_trait_skills(trait))
    return Preparation(f"Boost {trait}", skill, f"+{{effect}} {trait}", signs)


def _build_transform(skill: Skill, form: str, raised_trait: str, lowered_trait: str) -> Preparation:
    signs = _build_signs(_list_trait_skills(raised_trait), _list_trait_skills(lowered_trait))
    template = f"+{{effect}} {raised_trait}, −{{effect}} {lowered_trait}"
    return Preparation(f"Transform {form}", skill, template, signs)


def _build_preparations(skill: Skill) -> list[Preparation]:
    match skill.preparation_kind:
        case None:
            return []
        case PreparationKind.BOOST:
            return [_build_boost(skill, trait) for trait in TRAITS]
        case PreparationKind.TRANSFORM:
            return [
                _build_transform(skill, "smaller", raised_trait="Movement", lowered_trait="Size"),
                _build_transform(skill, "larger", raised_trait="Size", lowered_trait="Movement"),
            ]
        case kind:
            signs = _build_signs(_RAISED_SKILLS.get(kind, ()))
            return [Preparation(skill.name, skill, _DESCRIPTION_TEMPLATES[kind], signs)]


PREPARATIONS = {
    preparation.name: preparation
    for skill in ABILITIES.values()
    for preparation in _build_preparations(skill)
}
CALM_PREPARATION = PREPARATIONS[CALM.name]
_SHIP_PREPARATIONS = [
    preparation for preparation in PREPARATIONS.values() if preparation.skill.can_prepare_aboard
]
_GROUND_PREPARATIONS = [
    preparation
    for preparation in PREPARATIONS.values()
    if preparation.skill.preparation_kind is not PreparationKind.GUNNERY
]


def list_preparations(stats: XerospaceStats) -> list[Preparation]:
    """Return the available preparations. Only a Gator can use a skill untrained."""
    sheet = stats.sheet
    if sheet.creature:
        return [
            preparation
            for preparation in PREPARATIONS.values()
            if preparation.skill.name in sheet.creature.die_rolls
        ]
    return [
        preparation
        for preparation in (_SHIP_PREPARATIONS if sheet.is_aboard else _GROUND_PREPARATIONS)
        if not preparation.skill.is_mutation or preparation.skill.name in sheet.skills
    ]


def get_rolled_bonus(stats: XerospaceStats) -> PreparationBonus:
    """Return the bonus of the preparation that is already rolled in this round, if any."""
    rolled = stats.rolled_preparation
    if not (rolled and rolled.effect):
        return NO_BONUS
    return PreparationBonus(PREPARATIONS.get(rolled.name), rolled.effect)


def get_expected_bonus(stats: XerospaceStats, preparation: Preparation | None) -> PreparationBonus:
    """Return the rolled bonus or, before the roll, the bonus if `preparation` succeeds."""
    if stats.rolled_preparation:
        return get_rolled_bonus(stats)
    return PreparationBonus.from_preparation(stats, preparation)


def get_unpaid_energy_cost(stats: XerospaceStats, preparation: Preparation | None) -> int:
    """Return the Energy that `preparation` has yet to cost, which is 0 after the roll."""
    if not preparation or stats.rolled_preparation:
        return 0
    return preparation.get_energy_cost(stats)
