"""The GM's random tables."""

import zlib
from dataclasses import dataclass

from bot.models import TableDraft
from bot.services.context import CommandContext
from rules.core import table_rolls
from rules.core.name_matching import normalize_name, validate_name
from rules.core.random_tables import TABLE_REFERENCE, RandomTable, TableParseResult, parse_table
from rules.core.table_parsing.lines import ParseReport
from rules.core.table_rolls import TableFinder, TableReferenceError, TableRollResult
from rules.errors import UserError


@dataclass(frozen=True, slots=True)
class SavedTable:
    table: RandomTable
    replaced_table: RandomTable | None
    report: ParseReport
    missing_names: list[str]
    """The tables that its entries roll on and that don't exist."""


@dataclass(frozen=True, slots=True)
class TablePreview:
    """The reading of a draft, which the GM has yet to confirm."""

    table: RandomTable
    report: ParseReport
    draft: TableDraft

    @property
    def draft_checksum(self) -> int:
        return _compute_checksum(self.draft)


def list_tables(context: CommandContext) -> list[RandomTable]:
    """Return the tables that the caller may know of."""
    return context.get_repository(RandomTable).list_visible()


def find_table(context: CommandContext, name: str) -> RandomTable:
    """Return the visible table called `name`, or raise `UserError` with suggestions."""
    return context.get_repository(RandomTable).find_record(name)


def require_table(context: CommandContext, key: str) -> RandomTable:
    """Return the visible table whose key is exactly `key`, or raise `UserError`."""
    return context.get_repository(RandomTable).require_record(key)


def authorize_saving(context: CommandContext, name: str) -> str:
    """Return `name` as a table's name, or raise `UserError` unless the caller may save one."""
    context.permissions.require_gm("keep a table")
    return validate_name(name, "A table's name")


def find_editable_table(context: CommandContext, name: str) -> RandomTable | None:
    """Return the table `name`, if it exists. Raises `UserError` for anyone but a GM."""
    return context.get_repository(RandomTable).get_visible(authorize_saving(context, name))


def roll_table(context: CommandContext, table: RandomTable, modifier: int) -> TableRollResult:
    """Roll on `table`, whose entries may roll on secret tables. Raises `UserError` on failure."""

    def roll_unrecorded(count: int, sides: int) -> list[int]:
        # Players can read recorded faces in their dice statistics.
        with context.dice.suspend_recording():
            return context.dice(count, sides)

    try:
        return table_rolls.roll_table(
            table, context.dice, _build_finder(context), modifier, reference_dice=roll_unrecorded
        )
    except TableReferenceError:
        if context.permissions.is_gm:
            raise
        # The original message may name a secret table.
        raise UserError(f"{table.name} has an entry that can't be rolled. Tell the GM.") from None


def redact_references(context: CommandContext, entry_text: str) -> str:
    """Return `entry_text` without the names of tables that the caller may not know of."""
    if context.permissions.is_gm:
        return entry_text
    repository = context.get_repository(RandomTable)
    return TABLE_REFERENCE.sub(
        lambda match: match[0] if repository.get_visible(match["name"]) else "(another table)",
        entry_text,
    )


def save_table(
    context: CommandContext, name: str, entries_text: str, notation: str, is_shared: bool | None
) -> SavedTable | TablePreview:
    """Store a table, or a draft if it has two plausible readings. Raises `UserError` if invalid.

    If `is_shared` is None, it is shared only if the old one was.
    """
    name = authorize_saving(context, name)
    draft = TableDraft(entries=entries_text, dice=notation, name=name, is_shared=is_shared)
    table, report = _parse_draft(context, draft)
    if report.assumptions:
        context.records.put(draft, _build_draft_key(context))
        return TablePreview(table, report, draft)
    return _store_table(context, table, report, is_shared)


def save_pasted_table(
    context: CommandContext, name: str, entries_text: str, notation: str
) -> SavedTable | TablePreview | UserError:
    """Call `save_table` for a modal. If the text is invalid, store a draft and return the error."""
    name = authorize_saving(context, name)
    # The draft may be abandoned, so it can make the table secret but never shared.
    is_shared = False if get_draft(context, name).is_shared is False else None
    try:
        return save_table(context, name, entries_text, notation, is_shared)
    except UserError as error:
        draft = TableDraft(entries=entries_text, dice=notation, name=name, is_shared=is_shared)
        context.records.put(draft, _build_draft_key(context))
        return error


def get_draft(context: CommandContext, name: str) -> TableDraft:
    """Return the caller's draft of the table `name`, or an empty draft."""
    return _find_draft(context, name) or TableDraft(entries="", dice="")


def preview_draft(context: CommandContext, draft_checksum: int) -> TablePreview:
    """Return the reading of the caller's draft. Raises `UserError` if it has another checksum."""
    context.permissions.require_gm("keep a table")
    draft = context.records.get(TableDraft, _build_draft_key(context))
    if not draft or _compute_checksum(draft) != draft_checksum:
        raise UserError("That preview is out of date. Use /table save again.")
    return TablePreview(*_parse_draft(context, draft), draft)


def confirm_draft(context: CommandContext, draft_checksum: int) -> SavedTable:
    """Store the table that `preview_draft` returns. Raises `UserError` if that does."""
    preview = preview_draft(context, draft_checksum)
    return _store_table(context, preview.table, preview.report, preview.draft.is_shared)


def share_table(context: CommandContext, name: str, *, is_shared: bool) -> RandomTable:
    """Show or hide the table `name`. Raises `UserError` for anyone but a GM."""
    name = authorize_saving(context, name)
    if not (table := context.get_repository(RandomTable).get_visible(name)):
        raise UserError(f"There is no table called {name} to share. Save its entries first.")
    table.is_secret = not is_shared
    if draft := _find_draft(context, name):
        draft.is_shared = None
    return table


def delete_table(context: CommandContext, name: str) -> RandomTable:
    """Delete and return the table `name`. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("delete a table")
    return context.get_repository(RandomTable).delete_record(name)


def _build_finder(context: CommandContext) -> TableFinder:
    """Return a function that finds any of the campaign's tables, including secret ones."""
    return lambda name: context.records.get(RandomTable, normalize_name(name))


def _parse_draft(context: CommandContext, draft: TableDraft) -> TableParseResult:
    result = parse_table(draft.name, draft.entries, draft.dice)
    table_rolls.validate_references(result.table, _build_finder(context))
    return result


def _find_draft(context: CommandContext, name: str) -> TableDraft | None:
    draft = context.records.get(TableDraft, _build_draft_key(context))
    # A draft from an earlier version has no name.
    return draft if draft and normalize_name(draft.name) in {"", normalize_name(name)} else None


def _compute_checksum(draft: TableDraft) -> int:
    return zlib.crc32(draft.model_dump_json().encode())


def _store_table(
    context: CommandContext, table: RandomTable, report: ParseReport, is_shared: bool | None
) -> SavedTable:
    if _find_draft(context, table.name):
        context.records.delete(TableDraft, _build_draft_key(context))
    replaced_table = context.get_repository(RandomTable).save_record(table.name, table)
    if is_shared is None:
        table.is_secret = not replaced_table or replaced_table.is_secret
    else:
        table.is_secret = not is_shared
    find_reference = _build_finder(context)
    missing_names = [name for name in table.list_referenced_names() if not find_reference(name)]
    return SavedTable(table, replaced_table, report, missing_names)


def _build_draft_key(context: CommandContext) -> str:
    return f"table/{context.user_id}"
