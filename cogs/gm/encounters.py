"""The card of a prepared encounter, and the components that edit it."""

from collections.abc import Mapping, Sequence

from bot.services import encounters
from bot.services.context import CommandContext
from bot.services.encounter_validation import EncounterRow, get_row_errors
from bot.services.encounters import EncounterUpdate
from cogs.component_ids.combat import ForecastEncounterId, StartEncounterId
from cogs.component_ids.foes import PasteEncounterId
from cogs.component_ids.gm import (
    DeleteEncounterId,
    EditEncounterRowId,
    EncounterCardId,
    EncounterFormId,
    EncounterPageId,
    EncounterRowMenuId,
    RemoveEncounterRowId,
    RenameEncounterId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.foes import build_count_field, build_echo_replies, build_stat_block_field
from cogs.shared.gm_lists import build_encounter_list_reply
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Modal, Reply, Response, Select, SelectOption
from rules.core.campaign import Encounter
from rules.core.name_matching import MAX_NAME_LENGTH, normalize_name
from rules.core.wizard import TextField
from rules.markdown import Text, truncate_text

_MAX_LISTED_DESCRIPTION_LENGTH = 200
_MAX_OPTION_DESCRIPTION_LENGTH = 60


class EncounterCog(BaseCog):
    @read_component(EncounterPageId)
    def on_page_click(self, context: CommandContext, button: EncounterPageId) -> Reply:
        return build_encounter_list_reply(context, button.page_index, EncounterPageId)

    @read_component(EncounterCardId)
    def on_card_page_click(self, context: CommandContext, button: EncounterCardId) -> Reply:
        name = encounters.get_encounter_name(context, button.encounter_key)
        encounter = encounters.find_encounter(context, name)
        return make_private_page(
            build_encounter_reply(context, encounter, page_index=button.page_index)
        )

    @read_component(EncounterFormId)
    def open_foe_modal(self, context: CommandContext, button: EncounterFormId) -> Modal:
        return build_encounter_modal(encounters.get_encounter_name(context, button.encounter_key))

    @write_component(PasteEncounterId)
    def on_stat_block_submit(self, context: CommandContext, _: PasteEncounterId) -> Reply:
        name, text, count_text = context.interaction.submitted_values
        update = encounters.add_foe_group(context, name, text, count_text)
        reply = build_addition_reply(context, update)
        reply.closes_source = True
        return reply

    @read_component(EncounterRowMenuId)
    def on_row_select(self, context: CommandContext, menu: EncounterRowMenuId) -> Reply:
        encounter = encounters.require_encounter(context, menu.encounter_key, menu.checksum)
        [row_index] = map(int, context.interaction.submitted_values)
        return make_private_page(_build_row_reply(context, encounter, row_index))

    @write_component(EditEncounterRowId)
    def on_row_edit(self, context: CommandContext, button: EditEncounterRowId) -> Response:
        encounter = encounters.require_encounter(context, button.encounter_key, button.checksum)
        row_index = button.row_index
        if not (values := context.interaction.submitted_values):
            description, count = encounter.foe_groups[row_index]
            fields = [build_stat_block_field(description), build_count_field(count)]
            return Modal(f"Edit row {row_index + 1}", button, fields)
        text, count_text = values
        update = encounters.save_row(context, encounter, row_index, text, count_text)
        reply = _build_change_reply(context, encounter, t"row {row_index + 1} saved", row_index)
        reply.followups += build_echo_replies(update.echo_lines)
        return reply

    @write_component(RemoveEncounterRowId)
    def on_row_remove_click(self, context: CommandContext, button: RemoveEncounterRowId) -> Reply:
        encounter = encounters.require_encounter(context, button.encounter_key, button.checksum)
        row_index = button.row_index
        encounters.remove_row(context, encounter, row_index)
        return _build_change_reply(context, encounter, t"row {row_index + 1} removed", row_index)

    @write_component(RenameEncounterId)
    def on_rename(self, context: CommandContext, button: RenameEncounterId) -> Response:
        name = encounters.get_encounter_name(context, button.encounter_key)
        if not (values := context.interaction.submitted_values):
            field = TextField("Encounter", value=name, max_length=MAX_NAME_LENGTH)
            return Modal("Rename the encounter", button, [field])
        encounter = encounters.rename_encounter(context, name, values[0])
        return _build_change_reply(context, encounter, t"renamed from {name}", row_index=0)

    @write_component(DeleteEncounterId)
    def on_delete_click(self, context: CommandContext, button: DeleteEncounterId) -> Reply:
        name = encounters.get_encounter_name(context, button.encounter_key)
        encounter = encounters.delete_encounter(context, name)
        return Reply(
            [t"**Encounter deleted: {encounter.name}**"], subjects=[encounter], closes_source=True
        )


def build_encounter_modal(name: str, foe: str | None = None, count: int = 1) -> Modal:
    fields = [
        TextField("Encounter", value=name),
        build_stat_block_field(foe),
        build_count_field(count),
    ]
    return Modal("Add to an encounter", PasteEncounterId(), fields)


def build_addition_reply(context: CommandContext, update: EncounterUpdate) -> Reply:
    """Return the encounter's last page, which has the foes that were added."""
    encounter, echo_lines = update
    reply = build_encounter_reply(context, encounter, page_index=len(encounter.foe_groups))
    reply.followups += build_echo_replies(echo_lines)
    return reply


def build_encounter_reply(
    context: CommandContext, encounter: Encounter, page_index: int = 0
) -> Reply:
    """Return the page `page_index` of the card of `encounter`, with its invalid rows marked."""
    row_errors = get_row_errors(context, encounter, context.roster.list_party())
    page = Page.from_lines(_format_rows(encounter, row_errors), page_index)
    return _build_card(encounter, row_errors, page)


def _build_change_reply(
    context: CommandContext, encounter: Encounter, summary: Text, row_index: int
) -> Reply:
    """Return the page of the card that has `row_index`, with `summary` in its headline."""
    row_errors = get_row_errors(context, encounter, context.roster.list_party())
    page = _find_row_page(_format_rows(encounter, row_errors), row_index)
    reply = _build_card(encounter, row_errors, page)
    reply.lines[0] = t"{reply.lines[0]} · {summary}"
    reply.closes_source = True
    return reply


def _build_card(encounter: Encounter, row_errors: Mapping[int, str], page: Page[Text]) -> Reply:
    key = normalize_name(encounter.name)
    lines: list[Text] = [t"**Encounter: {encounter.name}**"]
    if row_errors:
        noun = "row" if len(row_errors) == 1 else "rows"
        row_numbers = ", ".join(str(row_index + 1) for row_index in row_errors)
        lines.append(t"⚠ Fix {noun} {row_numbers} before you start.")
    reply = page.build_reply([*lines, *page.items], lambda index: EncounterCardId(index, key))
    reply.components[:0] = [
        Button("Start", StartEncounterId(key), "danger"),
        Button("Forecast", ForecastEncounterId(key)),
        Button("Add foes", EncounterFormId(key)),
        Button("Rename", RenameEncounterId(key)),
        Button("Delete", DeleteEncounterId(key)),
    ]
    options = [
        SelectOption(
            _format_row_label(row_index, row, _MAX_OPTION_DESCRIPTION_LENGTH),
            str(row_index),
            "⚠ Needs fixing" if row_index in row_errors else "",
        )
        for row_index, row in enumerate(encounter.foe_groups)
    ]
    if options:
        menu_id = EncounterRowMenuId(encounter.checksum, key)
        reply.components.insert(0, Select("Edit or remove a row…", menu_id, options))
    reply.subjects = [encounter]
    return reply


def _build_row_reply(context: CommandContext, encounter: Encounter, row_index: int) -> Reply:
    key = normalize_name(encounter.name)
    row_errors = get_row_errors(context, encounter, context.roster.list_party())
    row_lines = _format_rows(encounter, row_errors)
    reply = Reply(
        [t"**Encounter: {encounter.name}**", row_lines[row_index]],
        [Button("Edit", EditEncounterRowId(row_index, encounter.checksum, key), "primary")],
        subjects=[encounter],
    )
    if len(row_lines) > 1:
        removal_id = RemoveEncounterRowId(row_index, encounter.checksum, key)
        reply.components.append(Button("Remove", removal_id, "danger"))
    page_index = _find_row_page(row_lines, row_index).index
    reply.components.append(Button("Back", EncounterCardId(page_index, key)))
    return reply


def _find_row_page(row_lines: Sequence[Text], row_index: int) -> Page[Text]:
    """Return the page that has `row_index`, or the last page if the row does not exist."""
    page_index = Page.from_lines(row_lines[: row_index + 1], row_index).index
    return Page.from_lines(row_lines, page_index)


def _format_rows(encounter: Encounter, row_errors: Mapping[int, str]) -> list[Text]:
    lines: list[Text] = []
    for row_index, row in enumerate(encounter.foe_groups):
        label = _format_row_label(row_index, row, _MAX_LISTED_DESCRIPTION_LENGTH)
        error = row_errors.get(row_index)
        lines.append(t"{label}\n-# ⚠ {error}" if error else t"{label}")
    return lines


def _format_row_label(row_index: int, row: EncounterRow, max_description_length: int) -> str:
    description, count = row
    return f"Row {row_index + 1}: {count} × {truncate_text(description, max_description_length)}"
