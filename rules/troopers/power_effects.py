"""The effect of each psychic power that has succeeded."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.character import Effect
from rules.core.health_text import format_health
from rules.markdown import Text
from rules.troopers import health
from rules.troopers.action_report import ActionReport
from rules.troopers.effects import EMPATHIC_BOOST_NAMES, MARGIN_KEY, EffectName
from rules.troopers.power_names import PowerName
from rules.troopers.psychic_defences import get_shield_reduction
from rules.troopers.skill_throw import SkillThrow
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import (
    ROUNDS_PER_HOUR,
    ROUNDS_PER_MINUTE,
    Attribute,
    Power,
    get_attribute_bonus,
)

_BOOST_ROUNDS = 10 * ROUNDS_PER_MINUTE
_PSI_BLADE_ROUNDS = 10 * ROUNDS_PER_MINUTE
_EMPATHIC_CURE_BONUS = 6
_SUSTENANCE_COST = 1
_PARALYSIS_AC_MODIFIER = -5
_REVIVIFIED_HP = 1


@dataclass(frozen=True, slots=True)
class PowerUse:
    """A successful use of a power."""

    power: Power
    psychic: TroopersStats
    target: TroopersStats
    """The psychic, if the power has no other target."""
    margin: int
    attribute: Attribute | None
    """The attribute that an Empathic Boost raises."""
    report: ActionReport


def has_applied_effect(power: Power) -> bool:
    """Return whether `apply_power` changes a sheet for `power`."""
    return power.name in _HANDLERS_BY_POWER_NAME


def apply_power(use: PowerUse) -> list[Text]:
    """Apply the power and return its events. A power with no mechanics is only described."""
    if apply_effect := _HANDLERS_BY_POWER_NAME.get(use.power.name):
        return apply_effect(use)
    use.report.breakdown.append(use.power.effect)
    if kilograms_per_level := use.power.kilograms_per_level:
        return [f"Up to {kilograms_per_level * use.psychic.psychic_level} kg"]
    return []


def _heal_target(use: PowerUse, amount: int, cost: int) -> list[Text]:
    """Heal the target by `amount`. The psychic has already taken `cost` as damage."""
    healed = health.heal_damage(use.target, amount)
    participants = [use.target] if use.target is use.psychic else [use.target, use.psychic]
    return [t"It heals **{healed}** and costs **{cost}**", *map(format_health, participants)]


def _apply_empathic_cure(use: PowerUse) -> list[Text]:
    [cost] = use.psychic.dice(1, 6)
    health.add_damage(use.psychic, cost)
    return _heal_target(use, cost + _EMPATHIC_CURE_BONUS, cost)


def _apply_boosted_heal(use: PowerUse) -> list[Text]:
    [cost] = use.psychic.dice(1, 6)
    health.add_damage(use.psychic, cost)
    if use.psychic.hp <= 0:
        return [t"It costs **{cost}**, and heals nothing", format_health(use.psychic)]
    return _heal_target(use, sum(use.psychic.dice(3, 8)), cost)


def _apply_sustenance(use: PowerUse) -> list[Text]:
    health.add_damage(use.psychic, _SUSTENANCE_COST)
    [amount] = use.psychic.dice(1, 6)
    return [*_heal_target(use, amount, _SUSTENANCE_COST), t"-# Only for hunger, poison or disease"]


def _apply_empathic_boost(use: PowerUse) -> list[Text]:
    attribute = use.attribute
    assert attribute, "use.attribute is None; Empathic Boost requires an attribute"
    [bonus] = use.psychic.dice(1, 6)
    name = EMPATHIC_BOOST_NAMES[attribute]
    boost = Effect(name=name, rounds=_BOOST_ROUNDS, modifiers={attribute: bonus})
    use.target.sheet.add_effect(boost)
    return [t"{use.target.name} gains **{bonus} {attribute}**"]


def _apply_psionic_shock(use: PowerUse) -> list[Text]:
    target = use.target
    total = sum(use.psychic.dice(3, 6))
    damage = total
    reduction = t""
    if shielded := get_shield_reduction(target):
        damage = max(0, total - shielded)
        reduction = t", a shield absorbs some" if target.is_secret else t" − {shielded} Shield"
    reactions = health.add_damage(target, damage, is_lethal=False)
    use.report.breakdown.append(t"3d6 ({total}){reduction} = **{damage}** non-lethal")
    return [t"**{damage}** non-lethal damage: {format_health(target)}", *reactions]


def _apply_paralysis(use: PowerUse) -> list[Text]:
    paralysis = Effect(
        name=EffectName.PARALYZED,
        rounds=ROUNDS_PER_HOUR,
        modifiers={"AC": _PARALYSIS_AC_MODIFIER, MARGIN_KEY: use.margin},
        is_helpless=True,
    )
    use.target.sheet.add_effect(paralysis)
    return [t"{use.target.name} is **paralyzed**, at {_PARALYSIS_AC_MODIFIER} AC"]


def _apply_revivify(use: PowerUse) -> list[Text]:
    patient = use.target
    cost = sum(use.psychic.dice(3, 6))
    health.add_damage(use.psychic, cost, is_lethal=False)
    health.reset_hp(patient, _REVIVIFIED_HP)
    half_int_bonus = get_attribute_bonus(patient.get_score("INT") // 2)
    result = SkillThrow(patient, "half INT", [(half_int_bonus, "INT")], patient.st).roll_die()
    use.report.notes.append(t"The {_REVIVIFIED_HP} HP is our figure")
    lines: list[Text] = [t"{patient.name} **lives again**, with {_REVIVIFIED_HP} HP"]
    if not use.report.add_throw(result):
        [loss] = patient.dice(1, 6)
        health.reduce_score(patient, "INT", loss)
        lines.append(t"They lose **{loss} INT**")
    return [*lines, t"It costs **{cost}** non-lethal: {format_health(use.psychic)}"]


def _apply_neutralize_molecules(use: PowerUse) -> list[Text]:
    health.cure_poison_and_disease(use.target)
    return [t"{use.target.name} is rid of poison and disease"]


def _start_effect(
    use: PowerUse, bearer: TroopersStats, name: EffectName, round_count: int | None = None
) -> list[Text]:
    """Give `bearer` the effect `name`, which records the margin of the psychic's throw."""
    effect = Effect(name=name, rounds=round_count, modifiers={MARGIN_KEY: use.margin})
    bearer.sheet.add_effect(effect)
    use.report.breakdown.append(use.power.effect)
    return []


_HANDLERS_BY_POWER_NAME: dict[str, Callable[[PowerUse], list[Text]]] = {
    PowerName.AURA_FIELD: lambda use: _start_effect(use, use.psychic, EffectName.AURA_FIELD),
    PowerName.AURA_SHOCK: lambda use: _start_effect(use, use.psychic, EffectName.AURA_SHOCK),
    PowerName.BOOSTED_EMPATHIC_HEAL: _apply_boosted_heal,
    PowerName.CLOAK_PSIONICS: lambda use: _start_effect(use, use.target, EffectName.CLOAK_PSIONICS),
    PowerName.EMPATHIC_BOOST: _apply_empathic_boost,
    PowerName.EMPATHIC_CURE: _apply_empathic_cure,
    PowerName.EMPATHIC_SUSTENANCE: _apply_sustenance,
    PowerName.NEUTRALIZE_MOLECULES: _apply_neutralize_molecules,
    PowerName.PARALYZE_FOE: _apply_paralysis,
    PowerName.PSI_BLADE: lambda use: _start_effect(
        use, use.psychic, EffectName.PSI_BLADE, _PSI_BLADE_ROUNDS
    ),
    PowerName.PSIONIC_SHOCK: _apply_psionic_shock,
    PowerName.REVIVIFY: _apply_revivify,
}
