"""Tanglefoot fields, which restrict movement, and chameleon fields, which hide characters."""

from rules.core.character import Effect
from rules.core.results import ActionResult
from rules.markdown import Text, format_count
from rules.troopers.action_report import ActionReport
from rules.troopers.effects import ESCAPE_DIFFICULTY_KEY, EffectName
from rules.troopers.equipment import Gear, Weapon
from rules.troopers.skill_throw import roll_attribute_save
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ROUNDS_PER_MINUTE, get_attribute_bonus


def apply_tanglefoot(weapon: Weapon, target: TroopersStats) -> Text:
    """Put `target` in the field of `weapon`, whose Strength bonus is the difficulty of escape."""
    difficulty = get_attribute_bonus(weapon.field_strength)
    modifiers = {ESCAPE_DIFFICULTY_KEY: difficulty}
    effect = Effect(name=EffectName.TANGLED, rounds=_get_round_count(weapon), modifiers=modifiers)
    target.context.apply_effect(target.character, effect)
    difficulty_suffix = t" at difficulty {difficulty}" if difficulty else t""
    return t"{target.name} is **tangled**: moving needs a STR save{difficulty_suffix}"


def resolve_tanglefoot_escape(stats: TroopersStats, report: ActionReport) -> bool:
    """Return whether the character can move. A tangled one rolls a STR save to end the effect."""
    if not (effect := stats.sheet.find_effect(EffectName.TANGLED)):
        return True
    difficulty = effect.modifiers.get(ESCAPE_DIFFICULTY_KEY, 0)
    save = roll_attribute_save(stats, "STR", difficulty=difficulty)
    if report.add_throw(save):
        stats.sheet.remove_effect(EffectName.TANGLED)
    return save.is_success


def apply_chameleon_field(projector: Gear, target: TroopersStats) -> ActionResult:
    """Hide `target` for the duration of `projector`. Raises `UserError` if `target` is dead."""
    target.require_alive()
    effect = Effect(name=EffectName.CHAMELEON_FIELD, rounds=_get_round_count(projector))
    target.sheet.add_effect(effect)
    duration = format_count(projector.duration_minutes, "minute")
    notes: list[Text] = [f"Ours, not the book's: {projector.unofficial_note}"]
    return ActionResult(
        t"**A chameleon field hides {target.name} for {duration}**",
        [],
        notes,
        summary=[projector.name],
    )


def _get_round_count(item: Gear) -> int | None:
    """Return the duration of the field of `item`, or None if it is unlimited."""
    return item.duration_minutes * ROUNDS_PER_MINUTE or None
