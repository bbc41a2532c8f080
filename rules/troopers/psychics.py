"""Using a psychic power: the psychic's throw and the target's resistance."""

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.health_text import format_health
from rules.core.name_matching import normalize_name
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult
from rules.core.sheet_view import PowerTargeting
from rules.errors import UserError
from rules.troopers.action_report import ActionReport
from rules.troopers.effects import EMPATHIC_BOOST_NAMES, EffectName
from rules.troopers.health import add_damage
from rules.troopers.power_effects import PowerUse, apply_power, has_applied_effect
from rules.troopers.power_names import PowerName
from rules.troopers.psychic_defences import build_resistance_throw, resolve_psionic_cloak
from rules.troopers.sheet import Sheet
from rules.troopers.skill_throw import SkillThrow, list_chance_notes, list_target_notes
from rules.troopers.skills import parse_throw_name
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import POWERS, Attribute, Power

_POWERS_BY_KEY = {normalize_name(name): power for name, power in POWERS.items()}
_POWERS_EXCLUDING_SELF = frozenset(
    {
        PowerName.EMPATHIC_CURE,
        PowerName.EMPATHIC_SUSTENANCE,
        PowerName.PARALYZE_FOE,
        PowerName.PSIONIC_SHOCK,
        PowerName.REVIVIFY,
    }
)


def find_power(query: str) -> Power | None:
    """Return the power that `query` names, ignoring any attribute suffix, or None."""
    return _POWERS_BY_KEY.get(normalize_name(parse_throw_name(query).name))


def list_power_names(psychic: TroopersStats) -> list[str]:
    """Return the throw name of each known power. Empathic Boost has one per attribute."""
    names = [name for name in psychic.sheet.powers if name != PowerName.EMPATHIC_BOOST]
    if PowerName.EMPATHIC_BOOST in psychic.sheet.powers:
        names += EMPATHIC_BOOST_NAMES.values()
    return names


def get_targeting(power: Power) -> PowerTargeting:
    """Return whether `power` must, can or cannot be used on another character."""
    if power.name in _POWERS_EXCLUDING_SELF:
        return PowerTargeting.REQUIRED
    is_unopposed = not (power.is_sensing or power.resisting_attribute)
    if power.range == "self" or (power.is_gm_decided and is_unopposed):
        return PowerTargeting.NONE
    return PowerTargeting.OPTIONAL


def resolve_power(
    power: Power,
    throw: SkillThrow,
    target: TroopersStats | None,
    parameters: ThrowParameters[Sheet],
) -> ActionResult:
    """Roll the psychic's `throw` and, if it succeeds, apply `power` to `target` or the psychic.

    Raises `UserError` if the psychic cannot use `power` now, or on that target.
    """
    psychic = throw.stats
    attribute = parse_throw_name(parameters.name).attribute
    if not target or target.character is psychic.character:
        target = psychic
    _validate_power_use(power, psychic, target, attribute)
    title = t"{psychic.name}, {power.name}"
    # An Aura Field is instantaneous, and can be raised out of turn.
    if (turn := psychic.turn) and power.name != PowerName.AURA_FIELD:
        psychic.context.require_turn(psychic.character)
        turn.is_over = True
        if turn.was_hurt:
            return ActionResult(
                t"**{title}: interrupted**",
                summary=["They were hurt while preparing it"],
                is_success=False,
            )

    # Naming the target's throw declares that an ally is unwilling.
    is_willing = target is psychic or (
        not power.is_resisted_by_allies
        and psychic.is_ally_of(target)
        and not parameters.opposing_name
    )
    resistance = None if is_willing else build_resistance_throw(target, power)
    notes = [*list_target_notes(throw), *list_chance_notes(throw, resistance, is_tie_a_win=True)]
    result = throw.roll_die(parameters.manual_roll)
    report = ActionReport([result.breakdown], notes, [result.summary])
    if not result.is_success:
        add_damage(psychic, -result.margin, is_lethal=False)
        feedback = t"" if psychic.is_secret else t", and {-result.margin} feedback"
        report.events.append(format_health(psychic))
        return report.build_result(t"**{title}: failure{feedback}**", is_success=False)
    if power.is_sensing and target is not psychic and resolve_psionic_cloak(target, result.margin):
        return report.build_result(
            t"**{title}: {target.name}'s mind is cloaked**", is_success=False
        )
    if resistance:
        resistance_result = resistance.roll_die()
        report.breakdown.append(resistance_result.named_breakdown)
        report.summary.append(t"{target.name}: {resistance_result.summary}")
        if resistance_result.margin > result.margin:
            return report.build_result(t"**{title}: {target.name} resists**", is_success=False)
    events = apply_power(PowerUse(power, psychic, target, result.margin, attribute, report))
    report.events += events
    notes.insert(0, f"Range: {power.range} · Lasts: {power.duration}")
    if power.is_gm_decided:
        report.events.append(t"{GM_DECIDES_LABEL} what happens")
    return report.build_result(t"**{title}: success**{result.degree_suffix}", is_success=True)


def _validate_power_use(
    power: Power, psychic: TroopersStats, target: TroopersStats, attribute: Attribute | None
) -> None:
    if power.name not in psychic.sheet.powers:
        raise UserError(f"{psychic.name} does not have the power {power.name}.")
    psychic.require_able()
    if power.name == PowerName.AURA_FIELD and psychic.sheet.find_effect(EffectName.AURA_FIELD_DOWN):
        raise UserError(f"{psychic.name}'s Aura Field has fallen, and is down until their turn.")
    if power.name in _POWERS_EXCLUDING_SELF and target is psychic:
        raise UserError(f"{power.name} is used on someone else. Name them in the against option.")
    if power.name == PowerName.EMPATHIC_BOOST and not attribute:
        raise UserError("Say which attribute, as in Empathic Boost (STR).")
    if has_applied_effect(power):
        if target.is_vehicle:
            raise UserError(f"{target.name} is a vehicle, which {power.name} does not affect.")
        if (vehicle := target.vehicle) and not (target is psychic or psychic.is_ally_of(target)):
            raise UserError(f"{target.name} is aboard {vehicle.name}, and can't be targeted.")
    if power.name != PowerName.REVIVIFY:
        target.require_alive()
    elif not target.is_dead:
        raise UserError(f"{target.name} is not dead.")
