"""The headline of an attack, and the state in which it leaves its targets."""

from collections.abc import Mapping

from rules.core.attack_headlines import (
    format_attack_headline,
    format_group_headline,
)
from rules.core.health_text import format_health
from rules.core.results import ActionResult
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_rolls import TargetResult
from rules.troopers.equipment import Weapon
from rules.troopers.stats import TroopersStats


def build_attack_result(
    attacker: TroopersStats,
    weapon: Weapon,
    target_results: Mapping[TroopersStats, TargetResult],
    report: ActionReport,
) -> ActionResult:
    """Return `report` with a headline. Each of several targets that was hit gets an event."""
    if not target_results:
        return report.build_result(t"**{attacker.name} attacks with the {weapon.name}**")
    if len(target_results) == 1:
        [(target, result)] = target_results.items()
        damage = result.damage if result.damage or weapon.damage else None
        outcome = format_attack_headline(
            attacker.name, target, result.hit_count, damage, is_critical=result.is_critical
        )
        return report.build_result(outcome, is_success=result.hit_count > 0)
    hit_results = {target: result for target, result in target_results.items() if result.hit_count}
    report.events[:0] = [
        t"**{result.damage}** damage: {format_health(target)}"
        for target, result in hit_results.items()
        if result.damage or weapon.damage
    ]
    outcome = format_group_headline(attacker.name, len(target_results), len(hit_results))
    return report.build_result(outcome, is_success=bool(hit_results))
