"""The combatants of a round card or of the GM's view, in turn order, with their health."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from bot.services.context import CommandContext
from cogs.shared.sheet_text import format_effect
from cogs.ui.formatting import format_health_bar, format_name_excerpt
from rules.core.character import Character, Effect
from rules.core.combat_state import Combatant, Side
from rules.core.turn_order import Combat
from rules.markdown import Text, truncate_text

_HEALTH_BAR_WIDTH = 6
_MAX_HEALTH_BARS = 12
_MAX_STATUS_LENGTH = 120


class _Status(NamedTuple):
    text: str
    is_current: bool
    is_dead: bool


def format_public_combatants(context: CommandContext, combat: Combat) -> list[Text]:
    """Return a line with a health bar for each hero, and one for each status that others share.

    Beyond `_MAX_HEALTH_BARS`, heroes share lines too.
    """
    current = combat.list_current_combatants() if combat.is_contested else []
    ordered = sorted(combat.visible_combatants, key=_get_order_key)
    heroes = [combatant for combatant in ordered if not combatant.character.is_secret]
    has_bars = len(heroes) <= _MAX_HEALTH_BARS
    groups: dict[tuple[_Status, Side, int], list[Character]] = defaultdict(list)
    for combatant in ordered:
        character = combatant.character
        has_bar = has_bars and not character.is_secret
        status = _get_status(context, combatant, current, has_numbers=has_bar)
        status = status._replace(text=truncate_text(status.text, _MAX_STATUS_LENGTH))
        groups[status, combatant.side, character.id if has_bar else 0].append(character)
    lines: list[Text] = []
    for (status, _, hero_id), characters in groups.items():
        line = _format_line(format_name_excerpt(characters), status)
        if hero_id:
            fraction = context.game.get_health(characters[0]).fraction
            line = t"{format_health_bar(fraction, _HEALTH_BAR_WIDTH)} {line}"
        lines.append(line)
    return lines


def format_secret_combatants(context: CommandContext, combat: Combat) -> list[Text]:
    """Return a line with the numbers of each combatant, hidden or not, under its initiative."""
    current = combat.list_current_combatants()
    ordered = sorted(combat.combatants, key=_get_order_key)
    lines: list[Text] = []
    for (negated_initiative, side), group in groupby(ordered, _get_order_key):
        lines.append(t"-# {side.title()} · {context.game.format_initiative(-negated_initiative)}")
        for combatant in group:
            status = _get_status(context, combatant, current, has_numbers=True)
            lines.append(_format_line(combatant.character.name, status))
    return lines


def _get_order_key(combatant: Combatant) -> tuple[int, Side]:
    return -combatant.state.initiative, combatant.side


def _get_status(
    context: CommandContext, combatant: Combatant, current: list[Combatant], *, has_numbers: bool
) -> _Status:
    character = combatant.character
    health = context.game.get_health(character)
    parts = [health.condition_label, health.summary] if has_numbers else [health.public_label]
    if character.is_secret and has_numbers:
        parts.append(context.game.format_defence(character))
        if character.profile.is_hidden:
            parts.append("hidden")
    if combatant.state.has_fled:
        parts.append("surrendered" if combatant.state.has_surrendered else "fled")
    if combatant.turn.is_delayed and not combatant.turn.is_over:
        parts.append("delaying")
    if not health.is_dead:
        effects = character.sheet.effects
        parts += [_format_full_effect(effect) if has_numbers else effect.name for effect in effects]
    return _Status(" · ".join(filter(None, parts)), combatant in current, health.is_dead)


def _format_full_effect(effect: Effect) -> str:
    modifiers = ", ".join(f"{name} {value:+}" for name, value in effect.modifiers.items())
    return ": ".join(filter(None, [format_effect(effect), modifiers]))


def _format_line(names: Text, status: _Status) -> Text:
    if status.is_dead:
        return t"~~{names}~~ {status.text}"
    if status.is_current:
        return t"▶ **{names}** {status.text}"
    return t"{names} {status.text}"
