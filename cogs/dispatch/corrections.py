"""Buttons that run a command again, with a suggestion in place of a name that was not found.

The commands are kept in memory, since their options don't fit in a component's id. A button is
out of date after a restart.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

from bot.client import Skillthrow
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.targets import split_names
from cogs.component_ids.dispatch import CorrectNameId
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.ui.reply import Button, Reply, Response
from rules.core.name_matching import normalize_name
from rules.errors import NameResolutionError, UserError

MAX_PENDING_COMMANDS = 1_000

type Arguments = Mapping[str, object]


class CorrectableError(UserError):
    """A name was not resolved, and each of `buttons` retries the command with another."""

    def __init__(self, message: str, buttons: Sequence[Button]) -> None:
        super().__init__(message)
        self.buttons = buttons


class _PendingCommand(NamedTuple):
    user_id: int
    method: Callable[..., Response]
    """It takes a context and keyword arguments."""
    corrected_arguments: list[Arguments]
    """For each suggestion."""


class CorrectionCog(BaseCog):
    def __init__(self, bot: Skillthrow) -> None:
        super().__init__(bot)
        self._pending_commands: dict[int, _PendingCommand] = {}
        """By the id of their interaction, oldest first."""

    def offer_corrections(
        self,
        interaction_id: int,
        user_id: int,
        method: Callable[..., Response],
        arguments: Arguments,
        error: NameResolutionError,
    ) -> UserError:
        """Return `error` with a button for each suggestion, if only one argument has its query."""
        parameter_names = [
            name
            for name, value in arguments.items()
            if isinstance(value, str) and _replace_name(value, error.query, "") is not None
        ]
        if len(parameter_names) != 1 or not error.suggestions:
            return error
        [parameter_name] = parameter_names
        text = str(arguments[parameter_name])
        corrected_arguments: list[Arguments] = [
            {**arguments, parameter_name: _replace_name(text, error.query, suggestion)}
            for suggestion in error.suggestions
        ]
        commands = self._pending_commands
        commands[interaction_id] = _PendingCommand(user_id, method, corrected_arguments)
        if len(commands) > MAX_PENDING_COMMANDS:
            commands.pop(min(commands.copy()), None)  # the writer thread also removes entries
        buttons = [
            Button(suggestion, CorrectNameId(interaction_id, index), "primary")
            for index, suggestion in enumerate(error.suggestions)
        ]
        return CorrectableError(str(error), buttons)

    @write_component(CorrectNameId)
    def on_suggestion_click(self, context: CommandContext, button: CorrectNameId) -> Response:
        command = self._pending_commands.get(button.interaction_id)
        if not command or command.user_id != context.user_id:
            raise StaleComponentError
        response = command.method(context, **command.corrected_arguments[button.suggestion_index])
        if isinstance(response, Reply):
            self._pending_commands.pop(button.interaction_id, None)
            response.closes_source = True
        return response


def get_correction_cog(bot: Skillthrow) -> CorrectionCog:
    return cast("CorrectionCog", bot.get_cog(CorrectionCog.__cog_name__))


def _replace_name(text: str, query: str, name: str) -> str | None:
    """Return `text` with `name` for `query`, or None unless `query` is it or an item of it."""
    key = normalize_name(query)
    if normalize_name(text) == key:
        return name
    items = split_names(text)
    if key not in map(normalize_name, items):
        return None
    return ", ".join(name if normalize_name(item) == key else item for item in items if item)
