"""Rolling an attack maneuver: the hit, the damage, and the bonus attacks of criticals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.modifiers import ModifierText, filter_nonzero, sum_modifiers
from rules.core.roll_summaries import format_success_mark
from rules.markdown import Text
from rules.xerospace import maneuvers
from rules.xerospace.checks import Attempt
from rules.xerospace.preparation import NO_BONUS, PreparationBonus
from rules.xerospace.roll_table import Roll
from rules.xerospace.spare_maneuvers import select_spare_maneuver
from rules.xerospace.tables import DamageType, Maneuver, PreparationKind
from rules.xerospace.turn_state import TurnState


@dataclass(slots=True)
class _TargetGroup:
    """The targets that one attack affects identically. It is empty if there is no target."""

    targets: Sequence[TurnState]
    struck_count: int = 1
    """The number of targets in all the groups of the attack."""

    @property
    def defence(self) -> PreparationBonus:
        return self.targets[0].bonus if self.targets else NO_BONUS

    def format_name(self) -> str:
        if len(self.targets) == 1:
            return self.targets[0].stats.name
        return f"{len(self.targets)} targets"


def resolve_attack_chain(
    attacker: TurnState, maneuver: Maneuver, targets: Sequence[TurnState]
) -> None:
    """Roll `maneuver`, and then the bonus attack that each critical hit earns.

    An area attack strikes all of `targets`, and any other attack strikes the first.
    """
    while attacker.try_spend_energy(maneuver.name, maneuver.energy_cost):
        is_critical_hit = _roll_attack(attacker, maneuver, targets)
        if not is_critical_hit:
            return
        if not (bonus_attack := _select_bonus_attack(attacker, maneuver, targets)):
            attacker.breakdown.append(t"💥 Critical, with no attack left to follow it")
            return
        attacker.breakdown.append(t"💥 Critical: a bonus {bonus_attack.name}")
        maneuver = bonus_attack


def _select_bonus_attack(
    attacker: TurnState, previous_maneuver: Maneuver, targets: Sequence[TurnState]
) -> Maneuver | None:
    """Return the attack that follows a critical hit. A whole-turn skill repeats its maneuver."""
    if not previous_maneuver.skill.whole_turn_name:
        return select_spare_maneuver(attacker, previous_maneuver, targets)
    is_affordable = previous_maneuver.energy_cost <= attacker.unreserved_energy
    return previous_maneuver if is_affordable else None


def _roll_attack(attacker: TurnState, maneuver: Maneuver, targets: Sequence[TurnState]) -> bool:
    """Roll one attack, record its damage, and return whether it was a critical hit."""
    attempt = attacker.roll_maneuver(maneuver)
    attempt.modifiers += filter_nonzero(
        (attacker.bonus.get_effect(PreparationKind.AIM), "Detect"),
        (attacker.declaration.modifier, "modifier"),
    )
    attempt.modifiers += attacker.stats.sheet.list_effect_modifiers("hit")
    attacker.has_attacked = True
    has_hit = False
    for group in _group_targets(maneuver, targets):
        has_hit |= _resolve_hit(attacker, maneuver, attempt, group)
    return has_hit and attempt.roll.is_critical


def _group_targets(maneuver: Maneuver, targets: Sequence[TurnState]) -> list[_TargetGroup]:
    if not (targets and maneuver.skill.is_area_attack):
        return [_TargetGroup(targets[:1])]
    targets_by_defence = defaultdict[tuple[int, int], list[TurnState]](list)
    for area_target in targets:
        phase_effect = area_target.bonus.get_effect(PreparationKind.PHASE)
        concealment_effect = area_target.bonus.get_effect(PreparationKind.CONCEALMENT)
        targets_by_defence[phase_effect, concealment_effect].append(area_target)
    return [_TargetGroup(members, len(targets)) for members in targets_by_defence.values()]


def _resolve_hit(
    attacker: TurnState, maneuver: Maneuver, attempt: Attempt, group: _TargetGroup
) -> bool:
    """Apply `attempt` to `group`, add its line to the breakdown, and return whether it hit."""
    if concealment := group.defence.get_concealment(is_close_combat=maneuver.is_close_combat):
        modifiers = [*attempt.modifiers, (-concealment, "Invisibility")]
        attempt = Attempt(attempt.roll, attempt.base_target, modifiers)
    override = attacker.declaration.override
    is_hit = override != "miss" if override else attempt.is_success

    name = (
        t"{maneuver.name} at {group.format_name()}" if len(attacker.targets) > 1 else maneuver.name
    )
    phrase = attacker.format_phrase(attempt, name, is_success=is_hit)
    line = t"{format_success_mark(is_hit)} {name} {attempt.format_dice(attacker.stats)}"
    if is_hit:
        damage, damage_text = _record_damage(attacker, maneuver, attempt.roll, group)
        attacker.hit_count += 1
        attacker.dealt_damage += damage
        phrase = t"{phrase} {damage}{' 💥' if attempt.roll.is_critical else ''}"
        line = t"{line}: {damage_text}"
    attacker.summary.append(phrase)
    attacker.breakdown.append(line)
    description = maneuver.skill.hit_descriptions.get(maneuver.name)
    if is_hit and description and not group.defence.is_immune_to(DamageType.PHYSICAL):
        attacker.events.append(t"{attacker.stats.name}'s {name} {description}. {GM_DECIDES_LABEL}")
    return is_hit


def _record_damage(
    attacker: TurnState, maneuver: Maneuver, roll: Roll, group: _TargetGroup
) -> tuple[int, Text]:
    """Add a hit to each target in `group`. Return its damage and its breakdown."""
    skill = maneuver.skill
    area_penalty = maneuvers.get_area_penalty(skill, group.struck_count)
    modifiers = filter_nonzero((skill.damage_bonus, skill.name), (-area_penalty, "for targets"))
    modifiers += attacker.stats.sheet.list_effect_modifiers("damage")
    rolled_damage = max(maneuver.effect + roll.low + sum_modifiers(modifiers), 0)
    is_halved = attacker.declaration.override == "half"
    damage = rolled_damage // 2 if is_halved else rolled_damage
    damage = group.defence.reduce_damage(
        damage, maneuvers.get_damage_type(attacker.stats, maneuver)
    )
    for target in group.targets:
        target.incoming_damage = (target.incoming_damage or 0) + damage

    text = t"{maneuver.effect} + {roll.low}{ModifierText(modifiers)} = **{rolled_damage}** damage"
    if damage == rolled_damage:
        return damage, text
    cause = "halving" if is_halved else group.defence.skill_name
    return damage, t"{text}, {damage} after {cause}"
