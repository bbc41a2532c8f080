"""Options that autocomplete. Users can also type a value in full, so a service checks it again.

After a paste or an edit, Discord's client submits a choice's name instead of its value. A name is
therefore the value, optionally followed by a separator and a detail, which `Autocomplete` removes.
"""

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any, override

from discord import app_commands

from bot.client import Skillthrow
from bot.services.context import CommandContext
from bot.services.targets import split_names
from cogs.dispatch.dispatcher import run_query
from cogs.ui.controls import MAX_OPTION_TEXT_LENGTH
from cogs.ui.interactions import Interaction
from cogs.ui.reply import MAX_SELECT_OPTIONS
from rules.core.name_matching import normalize_name, suggest_names
from rules.errors import BudgetExceededError, UserError
from rules.markdown import USER_MENTION, get_utf16_length, truncate_text

log = logging.getLogger(__name__)

MAX_STRING_OPTION_LENGTH = 6_000
"""The largest `max_length` that Discord allows."""

_DETAIL_SEPARATOR = " \u2027"
"""A space follows it in a name, unless the client has trimmed the text."""
_ESCAPED_SEPARATOR = "\u00a0\u2027"
"""Replaces the separator inside a value. Services normalize the no-break space to a space."""

type OptionValues = Mapping[str, Any]
"""The command's other options so far, by the names that users see."""
type Suggestion = str | tuple[str, str]
"""A value, or a value and the detail to show after it."""
type Suggester = Callable[[CommandContext, OptionValues, str], Iterable[Suggestion]]
"""Returns the suggestions for what the user has typed."""
type NameSource = Callable[[CommandContext, OptionValues], Iterable[str]]


async def run_autocomplete(
    interaction: Interaction, query: str, suggest: Suggester
) -> list[app_commands.Choice[str]]:
    """Return the choices from `suggest` that fit Discord's limits, or none if it raises."""
    query = _remove_detail(query)
    if any(match.end() == len(query.rstrip()) for match in USER_MENTION.finditer(query)):
        return []  # Enter would replace a final mention with the first choice
    options = {
        name: _remove_detail(value) if isinstance(value, str) else value
        for name, value in interaction.namespace
    }
    try:
        suggestions = await run_query(
            interaction, lambda context: list(suggest(context, options, query))
        )
    except UserError, BudgetExceededError:
        return []
    except Exception:
        log.exception("Could not autocomplete in interaction %d", interaction.id)
        return []
    choices = []
    for suggestion in suggestions:
        value, detail = (suggestion, "") if isinstance(suggestion, str) else suggestion
        value = value.replace(_DETAIL_SEPARATOR, _ESCAPED_SEPARATOR)
        if 0 < get_utf16_length(value) <= MAX_OPTION_TEXT_LENGTH:
            choices.append(
                app_commands.Choice(name=_format_choice_name(value, detail), value=value)
            )
    return choices[:MAX_SELECT_OPTIONS]


def _format_choice_name(value: str, detail: str) -> str:
    """Return all of `value`, followed by as much of `detail` as fits."""
    prefix = f"{value}{_DETAIL_SEPARATOR} "
    max_detail_length = MAX_OPTION_TEXT_LENGTH - get_utf16_length(prefix)
    if not detail or max_detail_length < 1:
        return value
    return prefix + truncate_text(detail, max_detail_length)


def _remove_detail(text: str) -> str:
    return text.partition(_DETAIL_SEPARATOR)[0]


class Autocomplete(app_commands.Transformer[Skillthrow]):
    """The metadata of a text option with suggestions: `Annotated[str, Autocomplete(suggest)]`.

    The option accepts `max_length` characters, and never fewer than a choice's name can have.
    """

    def __init__(self, suggest: Suggester, max_length: int = MAX_OPTION_TEXT_LENGTH) -> None:
        self._suggest = suggest
        self._max_length = max(max_length, MAX_OPTION_TEXT_LENGTH)

    @property
    @override
    def max_value(self) -> int:
        return self._max_length

    @override
    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return _remove_detail(value)

    @override
    async def autocomplete(
        self, interaction: Interaction, value: str | float, /
    ) -> list[app_commands.Choice[Any]]:
        return await run_autocomplete(interaction, str(value), self._suggest)


def autocomplete_from(
    list_names: NameSource, max_length: int = MAX_OPTION_TEXT_LENGTH
) -> Autocomplete:
    """Suggest the names that match what the user has typed."""
    return Autocomplete(
        lambda context, options, query: suggest_names(query, list_names(context, options)),
        max_length,
    )


def autocomplete_list_from(
    list_names: NameSource, max_length: int = MAX_STRING_OPTION_LENGTH
) -> Autocomplete:
    """Complete the last name of a comma-separated list."""

    def complete_list(context: CommandContext, options: OptionValues, query: str) -> list[str]:
        *earlier_names, last_text = split_names(query)
        prefix = "".join(f"{name}, " for name in earlier_names if name)
        names = suggest_names(last_text, list_names(context, options))
        return [prefix + name for name in names if name not in earlier_names]

    return Autocomplete(complete_list, max_length)


def autocomplete_or_new(
    list_names: NameSource, max_length: int = MAX_OPTION_TEXT_LENGTH
) -> Autocomplete:
    """Suggest matching names after what the user has typed, for an option that accepts any name."""

    def suggest_with_query(context: CommandContext, options: OptionValues, query: str) -> list[str]:
        if get_utf16_length(query) > MAX_OPTION_TEXT_LENGTH:
            return []  # `query` can't be a choice, so Enter would replace it with another
        names = suggest_names(query, list_names(context, options))
        exact_names = [name for name in names if normalize_name(name) == normalize_name(query)]
        return list(dict.fromkeys([*(exact_names or [query.strip()]), *names]))

    return Autocomplete(suggest_with_query, max_length)
