"""The headline of an attack in any game, and the state in which it leaves its targets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules.core.health_text import format_health_state
from rules.core.results import ActionResult
from rules.core.stats import CharacterStats
from rules.markdown import Text, join_text

MAX_NAMED_TARGETS = 6

_SUFFIXES_BY_HIT_COUNT = {1: "", 2: " twice"}

type AnyStats = CharacterStats[Any]


def format_attack_headline(
    subject: Text,
    target: AnyStats | None,
    hit_count: int,
    damage: int | None,
    *,
    is_critical: bool = False,
    is_plural: bool = False,
) -> Text:
    """Return the outcome of attacks by `subject` on at most one `target`.

    `damage` is None if the weapon deals none. `is_plural` applies to `subject`.
    """
    target_suffix = t" {target.name}" if target else ""
    if not hit_count:
        return t"**{subject} {'miss' if is_plural else 'misses'}{target_suffix}**"
    adverb = "critically " if is_critical else ""
    verb = "hit" if is_plural else "hits"
    count_suffix = _SUFFIXES_BY_HIT_COUNT.get(hit_count, t" {hit_count} times")
    damage_suffix = "" if damage is None else t" for {damage}"
    headline = t"**{subject} {adverb}{verb}{target_suffix}{count_suffix}{damage_suffix}**"
    return t"{headline}: {format_health_state(target)}" if target else headline


def format_group_headline(
    subject: Text,
    target_count: int,
    hit_target_count: int,
    damage: Text = "",
    *,
    is_critical: bool = False,
) -> Text:
    """Return the outcome of attacks on several targets. `damage` is empty, or such as "7 each"."""
    all_targets = "both targets" if target_count == 2 else t"all {target_count} targets"
    if not hit_target_count:
        return t"**{subject} misses {all_targets}**"
    verb = "critically hits" if is_critical else "hits"
    is_partial = hit_target_count < target_count
    targets = t"{hit_target_count} of {target_count} targets" if is_partial else all_targets
    damage_suffix = t" for {damage}" if damage else ""
    return t"**{subject} {verb} {targets}{damage_suffix}**"


def format_area_damage(damage: int, hit_target_count: int) -> Text:
    """Return the `damage` that each target takes, for `format_group_headline`."""
    return t"{damage} each" if hit_target_count > 1 else t"{damage}"


def add_target_states(result: ActionResult, targets: Sequence[AnyStats]) -> None:
    """Add the health of `targets` to the events of `result`.

    Above `MAX_NAMED_TARGETS`, the events count each state and the breakdown names each target.
    """
    lines: list[Text] = [t"{target.name}: {format_health_state(target)}" for target in targets]
    if len(targets) <= MAX_NAMED_TARGETS:
        result.events += lines
        return
    result.breakdown += lines
    label_counts = Counter(target.get_health().public_label for target in targets)
    phrases = (t"{count} {label}" for label, count in label_counts.items())
    result.events.append(join_text(" · ", phrases))
