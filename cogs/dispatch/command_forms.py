"""The buttons, menus and forms that run a slash command, so that nobody has to type it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from cogs.component_ids.dispatch import (
    OpenCommandFormId,
    ReadCommandId,
    SubmitCommandFormId,
    WriteCommandId,
)
from cogs.dispatch.command_calls import call_command, require_command
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.dispatch.source_pages import attach_source_page
from cogs.ui.reply import MAX_SELECT_OPTIONS, Modal, ModalSelect, Response, SelectOption
from rules.core.number_parsing import MAX_AMOUNT, parse_int, validate_range
from rules.core.wizard import TextField
from rules.errors import UserError

OMITTED_VALUE = "(omitted)"
"""The value of a form's menu option that leaves the command's option at its default."""
TRUE_VALUE = "true"

_MAX_TEXT_INPUT_LENGTH = 4_000


@dataclass(frozen=True, slots=True)
class FormMenu:
    """The last input of a form. It becomes a text field if it has too many options for a menu."""

    option_name: str
    label: str
    list_options: Callable[[CommandContext], Sequence[SelectOption]]


@dataclass(frozen=True, slots=True)
class CommandForm:
    """A modal that collects the options of a command. Declare it as an attribute of a cog."""

    key: str
    """The command's qualified name."""
    title: str
    fields: Mapping[str, TextField]
    """By the names of the options that they fill. The options limit their lengths."""
    menu: FormMenu | None = None


class CommandFormCog(BaseCog):
    @cached_property
    def forms(self) -> dict[str, tuple[commands.Cog, CommandForm]]:
        return self.index_handlers(CommandForm)

    @write_component(WriteCommandId)
    def run_write_command(self, context: CommandContext, component: WriteCommandId) -> Response:
        return self._run_command(context, component, can_write=True)

    @read_component(ReadCommandId)
    def run_read_command(self, context: CommandContext, component: ReadCommandId) -> Response:
        return self._run_command(context, component, can_write=False)

    @read_component(OpenCommandFormId)
    def open_form(self, context: CommandContext, button: OpenCommandFormId) -> Modal:
        form = self._require_form(button.command_name)
        parameters = self._get_parameters(form)
        fields = dict(form.fields)
        select = None
        if menu := form.menu:
            options = menu.list_options(context)
            if 0 < len(options) <= MAX_SELECT_OPTIONS:
                select = ModalSelect(menu.label, menu.option_name, options)
            else:
                is_required = parameters[menu.option_name].required
                fields[menu.option_name] = TextField(menu.label, is_required=is_required)
        limited_fields = [_limit_length(field, parameters[name]) for name, field in fields.items()]
        modal_id = SubmitCommandFormId(form.key, button.source_id)
        return Modal(form.title, modal_id, limited_fields, select)

    @write_component(SubmitCommandFormId)
    def on_form_submit(self, context: CommandContext, modal: SubmitCommandFormId) -> Response:
        form = self._require_form(modal.command_name)
        parameters = self._get_parameters(form)
        labels = {name: field.label for name, field in form.fields.items()}
        if form.menu:
            labels[form.menu.option_name] = form.menu.label
        options: dict[str, object] = {}
        texts = map(str.strip, context.interaction.submitted_values)
        for (name, label), text in zip(labels.items(), texts, strict=False):
            field = form.fields.get(name)
            if text and (field or text != OMITTED_VALUE):
                options[name] = _parse_option(text, label, parameters[name])
            elif parameters[name].required or (field and field.is_required):
                raise UserError(f"“{label}” can't be blank.")
        response = call_command(self.bot, context, form.key, options)
        attach_source_page(self.bot, context, response, modal.source_id)
        return response

    def _run_command(
        self, context: CommandContext, component: WriteCommandId, *, can_write: bool
    ) -> Response:
        options = {}
        if component.selected_option_name:
            options[component.selected_option_name] = context.interaction.submitted_values[0]
        response = call_command(
            self.bot, context, component.command_name, options, can_write=can_write
        )
        attach_source_page(self.bot, context, response, component.source_id)
        return response

    def _require_form(self, command_name: str) -> CommandForm:
        if command_name not in self.forms:
            raise StaleComponentError
        _, form = self.forms[command_name]
        return form

    def _get_parameters(self, form: CommandForm) -> dict[str, app_commands.Parameter]:
        command = require_command(self.bot, form.key)
        return {parameter.display_name: parameter for parameter in command.parameters}


def _limit_length(field: TextField, parameter: app_commands.Parameter) -> TextField:
    if parameter.type is not AppCommandOptionType.string or not parameter.max_value:
        return field
    return replace(field, max_length=min(int(parameter.max_value), _MAX_TEXT_INPUT_LENGTH))


def _parse_option(text: str, label: str, parameter: app_commands.Parameter) -> str | int:
    if parameter.type is AppCommandOptionType.boolean:
        return text == TRUE_VALUE
    if parameter.type is AppCommandOptionType.integer:
        minimum = int(parameter.min_value or 0)
        return parse_int(text, label, minimum, int(parameter.max_value or MAX_AMOUNT))
    if parameter.max_value:
        validate_range(len(text), f"The length of “{label}”", 1, int(parameter.max_value))
    return text
