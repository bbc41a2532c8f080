"""Defences against psychic powers, and the powers that react to an attack."""

from rules.core.character import Effect
from rules.core.health_text import format_health
from rules.core.modifiers import Modifiers
from rules.markdown import Text
from rules.troopers.action_report import ActionReport
from rules.troopers.effects import MARGIN_KEY, EffectName
from rules.troopers.equipment import Ward
from rules.troopers.health import add_damage
from rules.troopers.power_names import PowerName
from rules.troopers.skill_throw import SkillThrow, build_attribute_throw, roll_attribute_throw
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ROUNDS_PER_MINUTE, Power

WARD_BONUS = 5

_PSIONIC_CLOAK_ROUNDS = 10 * ROUNDS_PER_MINUTE


def find_ward(stats: TroopersStats) -> Ward | None:
    """Return the kind of psionic protection that the character has equipped, or None."""
    return next((item.ward for item in stats.list_equipped_items() if item.ward), None)


def get_shield_reduction(target: TroopersStats) -> int:
    """Return the damage that a Psionic Shield subtracts from each psychic attack on `target`."""
    return WARD_BONUS if find_ward(target) == "shield" else 0


def build_resistance_throw(target: TroopersStats, power: Power) -> SkillThrow | None:
    """Return the throw with which `target` resists `power`, or None if it cannot be resisted."""
    if not power.resisting_attribute:
        return None
    throw = build_attribute_throw(target, power.resisting_attribute)
    throw.modifiers.extend(_list_ward_modifiers(target, power))
    return throw


def resolve_psionic_cloak(target: TroopersStats, margin: int) -> bool:
    """Return whether Cloak Psionics hides `target` from a power that succeeded by `margin`.

    The first attempt against the cloak starts its duration.
    """
    if not (cloak := target.sheet.find_effect(EffectName.CLOAK_PSIONICS)):
        return False
    if cloak.rounds is None:
        cloak.rounds = _PSIONIC_CLOAK_ROUNDS
    return cloak.modifiers.get(MARGIN_KEY, 0) >= margin


def resolve_aura_field(target: TroopersStats, report: ActionReport) -> int:
    """Throw to keep any Aura Field against a hit, and return the damage that it can absorb."""
    if not target.sheet.find_effect(EffectName.AURA_FIELD):
        return 0
    if report.add_throw(roll_attribute_throw(target, "CHA")):
        report.events.append(t"{target.name}'s Aura Field holds")
        return target.get_score("CHA")
    target.sheet.remove_effect(EffectName.AURA_FIELD)
    if target.turn:
        target.sheet.add_effect(Effect(name=EffectName.AURA_FIELD_DOWN))
    report.events.append(t"{target.name}'s Aura Field falls")
    return 0


def resolve_aura_shock(target: TroopersStats, attacker: TroopersStats) -> list[Text]:
    """Discharge any Aura Shock of `target` into `attacker`, who has hit them in melee."""
    if not target.sheet.find_effect(EffectName.AURA_SHOCK):
        return []
    target.sheet.remove_effect(EffectName.AURA_SHOCK)
    shock = min(sum(target.dice(3, 6)), target.get_score("CHA"))
    damage = max(0, shock - attacker.dr - get_shield_reduction(attacker))
    reactions = add_damage(attacker, damage)
    return [t"Aura Shock strikes back for **{damage}**: {format_health(attacker)}", *reactions]


def _list_ward_modifiers(target: TroopersStats, power: Power) -> Modifiers:
    ward = find_ward(target)
    if ward == "repeller" and power.resisting_attribute == "CHA":
        return [(WARD_BONUS, "Repeller")]
    # A Shield reduces a power's damage. Against a power with none, it reduces the psychic's lead.
    if ward == "shield" and power.name != PowerName.PSIONIC_SHOCK:
        return [(WARD_BONUS, "Shield")]
    return []
