"""The effects that some weapons and creatures have instead of damage, or in addition to it."""

from collections.abc import Container

from rules.core.character import Effect
from rules.core.health_text import format_health
from rules.markdown import Text, format_count
from rules.troopers import hazards
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_modes import AttackMode
from rules.troopers.attack_rolls import WeaponAttack
from rules.troopers.effects import BITTEN_KEY, SWALLOWER_ID_KEY, EffectName
from rules.troopers.force_fields import apply_tanglefoot
from rules.troopers.health import add_damage
from rules.troopers.skill_throw import roll_attribute_save, roll_attribute_throw
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ROUNDS_PER_MINUTE, ROUNDS_PER_TURN, Attribute

_SLEEP_ROUNDS = 10 * ROUNDS_PER_MINUTE
_DEATH_CLOUD_DIE_COUNT = 3
_FALLOUT_DAMAGE = 20
_FALLOUT_DISEASE_PENALTY = 1
_MIN_ROAR_IMMUNITY_HD = 4
_PACK_STR_BONUS = 2


def apply_special_effect(attack: WeaponAttack, target: TroopersStats) -> None:
    """Apply any special effect of the weapon to `target`, whom it has hit, and describe it."""
    if not attack.weapon.special or target.is_dead or target.is_vehicle:
        return
    initial_damage = target.sheet.lethal
    events = _resolve_special_effect(attack, target)
    attack.report.events += events
    attack.target_results[target].damage += target.sheet.lethal - initial_damage


def _resolve_special_effect(attack: WeaponAttack, target: TroopersStats) -> list[Text]:
    """Return the events of the effect. Its throws are added to the report of `attack`."""
    report = attack.report
    match attack.weapon.special:
        case "stun":
            return _apply_stun(report, target)
        case "drain":
            return _apply_brain_drain(report, target)
        case "net":
            return [_disable_target(target, EffectName.NETTED), "The net has DR 8 and 10 HP."]
        case "sleep" | "poison" if target.is_immune_to("Gas") or target.is_immune_to("Poison"):
            return [t"The gas has no effect on {target.name}"]
        case "sleep":
            attribute: Attribute = "DEX" if AttackMode.INDOORS in attack.modes else "CON"
            return _resolve_disabling_save(
                report, target, attribute, EffectName.ASLEEP, _SLEEP_ROUNDS
            )
        case "poison":
            hazards.roll_poison_saves(report, target, _DEATH_CLOUD_DIE_COUNT)
            return []
        case "nuke":
            return _apply_fallout(report, target, is_in_fringe=AttackMode.FRINGE in attack.modes)
        case "tanglefoot":
            return [apply_tanglefoot(attack.weapon, target)]
        case "roar":
            return _apply_roar(report, target)
        case "grip" | "pack":
            return _apply_overpowering(attack, target)
        case "swallow":
            return _swallow_target(attack.attacker, target)
        case _:
            return []


def apply_swallowed_damage(victim: TroopersStats, living_ids: Container[int]) -> list[Text]:
    """Deal a round's damage to a swallowed `victim`, or free them if the swallower is gone.

    `living_ids` holds the character ids of the living combatants.
    """
    swallowed = victim.sheet.find_effect(EffectName.SWALLOWED)
    if not swallowed or victim.is_dead:
        return []
    if swallowed.modifiers.get(SWALLOWER_ID_KEY) not in living_ids:
        victim.sheet.remove_effect(EffectName.SWALLOWED)
        return []
    if swallowed.modifiers.pop(BITTEN_KEY, 0):
        return []
    damage = max(0, sum(victim.dice(6, 6)) - victim.dr)
    reactions = add_damage(victim, damage)
    return [t"Swallowed, for {damage}: {format_health(victim)}", *reactions]


def _disable_target(
    target: TroopersStats, name: EffectName, round_count: int | None = None
) -> Text:
    """Make `target` helpless for `round_count` rounds, or indefinitely if that is None."""
    effect = Effect(name=name, rounds=round_count, is_helpless=True)
    target.context.apply_effect(target.character, effect)
    duration = t""
    # The duration of a stun would reveal a secret target's Skill Throw.
    if round_count and not target.is_secret:
        duration = t" for {format_count(round_count, 'round')}"
    return t"{target.name} is **{name.lower()}**{duration}"


def _resolve_disabling_save(
    report: ActionReport,
    target: TroopersStats,
    attribute: Attribute,
    name: EffectName,
    round_count: int,
) -> list[Text]:
    save = roll_attribute_save(target, attribute)
    if report.add_throw(save):
        return []
    return [_disable_target(target, name, round_count)]


def _apply_stun(report: ActionReport, target: TroopersStats) -> list[Text]:
    save = roll_attribute_save(target, "CON")
    if report.add_throw(save):
        return []
    return [_disable_target(target, EffectName.STUNNED, -save.margin)]


def _apply_brain_drain(report: ActionReport, target: TroopersStats) -> list[Text]:
    save = roll_attribute_save(target, "CON")
    if report.add_throw(save):
        return []
    round_count = sum(target.dice(2, 12)) * ROUNDS_PER_MINUTE
    if target.sheet.race != "Lur":
        return [_disable_target(target, EffectName.DAZED, round_count)]
    target.sheet.add_effect(Effect(name=EffectName.BERSERK, rounds=round_count))
    return [t"{target.name} goes **berserk**, and attacks friend and foe"]


def _apply_fallout(
    report: ActionReport, target: TroopersStats, *, is_in_fringe: bool
) -> list[Text]:
    """Roll the saves against a nuke's disease and poison. Each failure deals 20, or 2d10."""
    if target.is_immune_to("Radiation"):
        return [t"The fallout has no effect on {target.name}"]
    lines: list[Text] = []
    for hazard_name in "Disease", "Poison":
        if target.is_dead or target.is_immune_to(hazard_name):
            continue
        save = roll_attribute_save(target, "CON")
        if report.add_throw(save):
            continue
        damage = sum(target.dice(2, 10)) if is_in_fringe else _FALLOUT_DAMAGE
        lines.append(t"{target.name} takes **{damage}** from {hazard_name.lower()}")
        lines += add_damage(target, damage)
        if hazard_name == "Disease":
            hazards.start_disease(target, _FALLOUT_DISEASE_PENALTY, "CON")
    return lines


def _apply_roar(report: ActionReport, target: TroopersStats) -> list[Text]:
    if target.hd >= _MIN_ROAR_IMMUNITY_HD:
        return [t"{target.name} is unmoved"]
    return _resolve_disabling_save(report, target, "CHA", EffectName.FLEEING, ROUNDS_PER_TURN)


def _apply_overpowering(attack: WeaponAttack, target: TroopersStats) -> list[Text]:
    """Roll a STR save against a grip, or an opposed one against being knocked down by a pack."""
    is_pack = attack.weapon.special == "pack"
    name = EffectName.KNOCKED_DOWN if is_pack else EffectName.GRIPPED
    if target.sheet.find_effect(name) or (is_pack and target.sheet.race == "Lur"):
        return []
    save = roll_attribute_save(target, "STR")
    attack.report.add_throw(save)
    if is_pack:
        pack_result = roll_attribute_throw(attack.attacker, "STR", _PACK_STR_BONUS)
        attack.report.breakdown.append(pack_result.named_breakdown)
        has_resisted = save.is_win_over(pack_result)
    else:
        has_resisted = save.is_success
    if has_resisted:
        return []
    target.context.apply_effect(target.character, Effect(name=name, rounds=1 if is_pack else None))
    return [t"{target.name} is **{name.lower()}**"]


def _swallow_target(attacker: TroopersStats, target: TroopersStats) -> list[Text]:
    modifiers = {SWALLOWER_ID_KEY: attacker.character.id, BITTEN_KEY: 1}
    target.sheet.add_effect(Effect(name=EffectName.SWALLOWED, modifiers=modifiers))
    return [t"{target.name} is **swallowed**, and takes 6d6 each later round"]
