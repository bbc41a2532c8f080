"""The text that reports the rolls of one attack action."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.attack_headlines import (
    add_target_states,
    format_attack_headline,
    format_group_headline,
)
from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.result_summaries import AttackRollSummary, AttackSummary
from rules.core.results import ActionResult
from rules.markdown import Text
from rules.vitality.attack_modifiers import AttackMode
from rules.vitality.attack_rolls import AttackOutcome, AttackRoll
from rules.vitality.stats import VitalityStats


def build_attack_result(rolls: Sequence[AttackRoll]) -> ActionResult:
    """Return the result of `rolls`, which are resolved and share an attacker."""
    targets = list(dict.fromkeys([roll.target for roll in rolls if roll.target]))
    hits = [roll for roll in rolls if roll.is_hit]
    is_success = bool(hits) or rolls[-1].outcome is AttackOutcome.LOCK
    result = ActionResult(
        _format_outcome(rolls, targets, hits),
        [line for roll in rolls for line in roll.breakdown],
        _list_notes(rolls),
        summary=[t"{AttackSummary([_summarize_attack(roll) for roll in rolls])}"],
        events=_list_events(rolls),
        is_success=is_success if targets else None,
    )
    if len(rolls) > 1 and any(roll.outcome is AttackOutcome.CRITICAL for roll in hits):
        result.summary.append("critical")
    if len(targets) > 1:
        add_target_states(result, _list_hit_targets(hits))
    return result


def _summarize_attack(roll: AttackRoll) -> AttackRollSummary:
    is_hit = roll.is_hit or roll.outcome is AttackOutcome.LOCK
    return AttackRollSummary(
        roll.weapon.name,
        roll.first_roll,
        is_hit if roll.target else None,
        roll.damage_dealt if roll.is_hit else None,
        roll.defence,
    )


def _list_hit_targets(hits: Sequence[AttackRoll]) -> list[VitalityStats]:
    return list(dict.fromkeys(roll.target for roll in hits if roll.target))


def _format_outcome(
    rolls: Sequence[AttackRoll], targets: Sequence[VitalityStats], hits: Sequence[AttackRoll]
) -> Text:
    last_roll = rolls[-1]
    attacker = last_roll.attacker
    if len(rolls) == 1 and last_roll.outcome is AttackOutcome.JAM:
        return t"**{attacker.name}'s {last_roll.weapon.name} jams**"
    if not targets:
        if len(rolls) > 1:
            return t"**{attacker.name} makes {len(rolls)} attacks**"
        return t"**{attacker.name} attacks with the {last_roll.weapon.name}**"
    if AttackMode.LOCK in last_roll.modes:
        verb = "locks" if last_roll.outcome is AttackOutcome.LOCK else "fails to lock"
        return t"**{attacker.name} {verb} on to {targets[0].name}**"
    damage = sum(roll.damage_dealt for roll in hits)
    if len(targets) > 1:
        hit_target_count = len(_list_hit_targets(hits))
        damage_text = t"{damage} in all" if hit_target_count > 1 else t"{damage}"
        return format_group_headline(attacker.name, len(targets), hit_target_count, damage_text)
    is_critical = len(rolls) == 1 and last_roll.outcome is AttackOutcome.CRITICAL
    return format_attack_headline(
        attacker.name, targets[0], len(hits), damage, is_critical=is_critical
    )


def _list_events(rolls: Sequence[AttackRoll]) -> list[Text]:
    events = [event for roll in rolls for event in roll.events]
    last_roll = rolls[-1]
    if last_roll.outcome is AttackOutcome.JAM:
        label = t"The {last_roll.weapon.name} jams" if len(rolls) > 1 else "Jammed"
        events.append(t"{label}: {UserAction.CLEAR_JAM} takes a whole turn")
    if any(roll.is_jam_undecided for roll in rolls):
        events.append(
            f"{GM_DECIDES_LABEL} if it jams, and sets Jammed with {UserAction.EDIT_CHARACTER}"
        )
    return events


def _list_notes(rolls: Sequence[AttackRoll]) -> list[Text]:
    notes: list[Text] = [" and ".join(dict.fromkeys([roll.weapon.name for roll in rolls]))]
    if scoped_rolls := [roll for roll in rolls if AttackMode.SCOPE in roll.modes]:
        notes.append(f"Scoping provokes attacks of opportunity. {GM_DECIDES_LABEL}")
        if any(roll.outcome is AttackOutcome.CRITICAL for roll in scoped_rolls):
            notes.append("Ours, not the text's: a critical adds the scope once")
    return notes
