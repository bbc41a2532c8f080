"""The text of a sheet, for its pages, an approval request and the printable export."""

import textwrap
from collections.abc import Sequence
from itertools import batched

from bot.services.context import CommandContext
from cogs.ui.formatting import format_health_bar, format_subtext
from rules.core.capabilities import Equipment
from rules.core.character import Character, Effect
from rules.core.sheet_view import SheetScore, SheetView, format_titled_list, format_weapon_lines
from rules.markdown import Markup, Text, format_count, format_free_text, join_text

_MAX_OVERVIEW_NAMES = 3
_MAX_SCORE_TABLE_WIDTH = 25
"""The characters that fit across a code block on a phone."""
_MAX_INLINE_HEALTH_LENGTH = 12
"""The characters that fit beside the health bar on a phone."""
_COLUMN_GAP = "   "
_MAX_COLUMN_COUNT = 3
_MAX_NOTES_LINE_LENGTH = 500


def format_effect(effect: Effect) -> str:
    if not effect.rounds:
        return effect.name
    return f"{effect.name} ({format_count(effect.rounds, 'round')})"


def format_overview(context: CommandContext, character: Character, view: SheetView) -> list[Text]:
    """Return the lines between the name and the weapons."""
    game = context.game
    retired_labels = ["retired"] if character.profile.is_retired else []
    health = game.get_health(character)
    condition = t" · **{health.condition_label}**" if health.is_down else t""
    health_bar = format_health_bar(health.fraction)
    health_text = t"**{health.summary}**{condition}"
    is_inline = len(health.summary) <= _MAX_INLINE_HEALTH_LENGTH
    lines: list[Text] = [
        *format_subtext([game.format_summary(character), *view.progress, *retired_labels]),
        *([t"{health_bar} {health_text}"] if is_inline else [health_bar, health_text]),
    ]
    if effects := character.sheet.effects:
        lines.append(t"**Effects** {_format_first_names([*map(format_effect, effects)])}")
    if view.defences:
        lines.append(join_text(" · ", view.defences))
    lines += view.highlights
    if view.scores:
        lines.append(Markup(f"```\n{format_score_table(view.scores)}\n```"))
    return lines


def format_score_table(scores: Sequence[SheetScore]) -> str:
    """Return `scores` as monospaced columns, in as many as fit across a phone."""
    if not scores:
        return ""
    name_width = max(len(score.name) for score in scores)
    values = ["" if score.value is None else f" {score.value}" for score in scores]
    value_width = max(map(len, values))
    bonuses = ["" if score.bonus is None else f" {score.bonus:+}" for score in scores]
    bonus_width = max(map(len, bonuses))
    cells = [
        f"{score.name:<{name_width}}{value:>{value_width}}{bonus:>{bonus_width}}"
        for score, value, bonus in zip(scores, values, bonuses, strict=True)
    ]
    gap_width = len(_COLUMN_GAP)
    fitting_count = (_MAX_SCORE_TABLE_WIDTH + gap_width) // (len(cells[0]) + gap_width)
    column_count = max(1, min(fitting_count, _MAX_COLUMN_COUNT))
    rows = batched(cells, column_count, strict=False)
    return "\n".join(_COLUMN_GAP.join(row).rstrip() for row in rows)


def format_weapons(view: SheetView) -> list[Text]:
    return [line for weapon in view.weapons for line in format_weapon_lines(weapon)]


def format_worn_items(context: CommandContext, character: Character) -> list[Text]:
    """Return a line of subtext for the equipped items that are not weapons, if there are any."""
    game = context.game
    if not isinstance(game, Equipment):
        return []
    equipped_keys = set(game.list_equipped_keys(character))
    weapon_names = game.list_weapon_names(character)
    names = [
        stack.name
        for key, stack in character.gear.list_items().items()
        if key in equipped_keys and stack.name not in weapon_names
    ]
    return [t"-# Wearing {_format_first_names(names)}"] if names else []


def format_abilities(character: Character, view: SheetView) -> list[Text]:
    """Return the game's abilities, and then every effect."""
    effects = map(format_effect, character.sheet.effects)
    return [*view.abilities, *format_titled_list("Effects", effects)]


def format_notes(character: Character, view: SheetView) -> list[Text]:
    """Return the player's notes, in lines that each fit on a page, and then the history."""
    paragraphs = textwrap.wrap(
        character.profile.notes, _MAX_NOTES_LINE_LENGTH, break_on_hyphens=False
    )
    return [*map(format_free_text, paragraphs), *view.history]


def _format_first_names(names: Sequence[str]) -> Text:
    text = join_text(", ", names[:_MAX_OVERVIEW_NAMES])
    omitted_count = len(names) - _MAX_OVERVIEW_NAMES
    return t"{text} and {omitted_count} more" if omitted_count > 0 else text
