"""Attacks: one roll against the defence of each target, and one roll for damage."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.attack_headlines import (
    add_target_states,
    format_area_damage,
    format_attack_headline,
    format_group_headline,
)
from rules.core.modifiers import filter_nonzero
from rules.core.parameters import AttackOverride, AttackParameters
from rules.core.result_summaries import AttackRollSummary, AttackSummary
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.generic.health import deduct_hp
from rules.generic.house_rules import THROW_FORMULA
from rules.generic.loadout import Attack, select_attack
from rules.generic.sheet import Sheet
from rules.generic.stats import GenericStats
from rules.markdown import Text


def resolve_attack(attacker: GenericStats, parameters: AttackParameters[Sheet]) -> ActionResult:
    """Attack every target, and end the turn. With no target, only show the rolls.

    Raises `UserError` if `attacker` cannot act, or if one of `parameters` is invalid.
    """
    attacker.require_able()
    attacker.context.require_turn(attacker.character)
    targets = [GenericStats(target, attacker.context) for target in parameters.targets]
    _validate_parameters(attacker, targets, parameters)
    attack = select_attack(attacker, parameters.weapon)
    modifiers = attack.hit_modifiers + filter_nonzero((parameters.modifier, "modifier"))
    formula = attacker.get_house_rule(THROW_FORMULA)
    roll = formula.roll_total(attacker.dice, modifiers, parameters.manual_roll)
    hit_targets = [
        target for target in targets if is_total_a_hit(roll.total, target, parameters.override)
    ]

    is_hidden = attacker.has_hidden_rolls
    roll_line = roll.format_breakdown(is_secret=is_hidden)
    defence: Text = ""
    if len(targets) == 1 and not targets[0].is_secret and targets[0].defence is not None:
        defence = t"defence {targets[0].defence}"
        roll_line = t"{roll_line} against {defence}"
    breakdown = [roll_line]
    damage = None
    if hit_targets or not targets:
        damage, damage_line = _roll_damage(attacker, attack, parameters.override)
        breakdown.append(damage_line)
        for target in hit_targets:
            # Anyone can type an attack's damage, so it must not be able to kill a character.
            deduct_hp(target, damage, can_kill=False)
    notes: list[Text] = [
        t"{target.name} has no defence, so any attack hits"
        for target in hit_targets
        if target.defence is None
    ]
    if turn := attacker.turn:
        turn.weapons_used.append(attack.name)
        turn.is_over = True
    if attacker.context.is_simulated:
        return ActionResult.create_blank()
    is_hit = bool(hit_targets) if targets else None
    roll_summary = roll.summarize_roll(is_hidden=is_hidden)
    attack_summary = AttackRollSummary(attack.name, roll_summary, is_hit, damage, defence)
    result = ActionResult(
        _format_outcome(attacker, targets, len(hit_targets), damage or 0),
        breakdown,
        notes,
        summary=[t"{AttackSummary([attack_summary])}"],
        is_success=is_hit,
    )
    if len(targets) > 1:
        add_target_states(result, hit_targets)
    return result


def _validate_parameters(
    attacker: GenericStats, targets: Sequence[GenericStats], parameters: AttackParameters[Sheet]
) -> None:
    if parameters.modes or parameters.distance is not None:
        raise UserError("This game has no attack modes or ranges. Give a modifier instead.")
    for target in targets:
        target.require_alive()
        if target.character is attacker.character:
            raise UserError(
                f"{attacker.name} can't be their own target. "
                f"Use {UserAction.DEAL_DAMAGE} for an accident."
            )


def is_total_a_hit(total: int, target: GenericStats, override: AttackOverride | None) -> bool:
    """Return whether the attack roll `total` hits `target`. `override` takes precedence."""
    if override:
        return override != "miss"
    defence = target.defence
    return defence is None or total >= defence


def _roll_damage(
    attacker: GenericStats, attack: Attack, override: AttackOverride | None
) -> tuple[int, Text]:
    """Return the damage, which is never negative, and its line. Hidden dice are omitted."""
    roll = attack.damage.roll_total(attacker.dice, attacker.sheet.list_effect_modifiers("damage"))
    damage = max(0, roll.total)
    if attacker.has_hidden_rolls or not (attack.damage.pools or roll.modifiers):
        line = t"Damage **{damage}**"
    else:
        line = t"Damage {roll.format_breakdown(is_secret=False)}"
    if override == "half":
        return damage // 2, t"{line}, halved"
    return damage, line


def _format_outcome(
    attacker: GenericStats, targets: Sequence[GenericStats], hit_count: int, damage: int
) -> Text:
    if not targets:
        return t"**{attacker.name} attacks**"
    if len(targets) == 1:
        return format_attack_headline(attacker.name, targets[0], hit_count, damage)
    damage_text = format_area_damage(damage, hit_count)
    return format_group_headline(attacker.name, len(targets), hit_count, damage_text)
