"""Exporting the party's containers as a spreadsheet, and importing one.

A worker process reads the file and plans the changes. One transaction then applies the plan.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bot.exports import inventory_csv
from bot.exports.archives import MAX_ATTACHMENT_BYTES, ExportedFile, pack_file
from bot.exports.inventory_csv import InventoryRow, RowNotice
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.services.state.containers import HOLD_CONTAINER_ID, HOLD_NAMES, is_hold_name
from bot.store import open_snapshot
from bot.store.inventory import InventoryDelta, StackRow, build_delta
from bot.store.records import build_record_key
from bot.store.transaction import MAX_STACKS_PER_CAMPAIGN
from rules.core.campaign import Container
from rules.core.currency import DEFAULT_CURRENCY, MONEY_KEY, Currency
from rules.core.inventory import MAX_CONTAINER_KINDS, Inventory, ItemStack, validate_stack
from rules.core.name_matching import normalize_name
from rules.core.plurals import find_inflected_name
from rules.dice import roll_system_dice
from rules.errors import UserError


@dataclass(slots=True)
class ContainerUpdate:
    """What an import does to one container. The holder of its rows is empty until it exists."""

    name: str
    inline_name: str
    container_id: int | None
    first_row_number: int
    removed_kind_count: int = 0
    stack_rows: list[StackRow] = field(default_factory=list)
    deltas: list[InventoryDelta] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ImportPlan:
    campaign_id: int
    last_change_number: int
    """The plan is valid only if no later change has touched the party's containers."""
    should_replace: bool
    row_count: int
    updates: list[ContainerUpdate]
    row_numbers_by_notice: dict[RowNotice, list[int]]


def export_containers(
    database_path: Path, interaction: InteractionInfo
) -> tuple[ExportedFile, int]:
    """Return the spreadsheet of every container, and its number of rows."""
    with open_snapshot(database_path) as transaction:
        context = CommandContext(transaction, interaction, roll_system_dice)
        rows = [
            InventoryRow("" if container_id == HOLD_CONTAINER_ID else name, stack)
            for name, container_id in context.containers.get_ids_by_name().items()
            for _, stack in sorted(context.containers[container_id].stacks.items())
        ]
        file = pack_file("hold.csv", inventory_csv.write_csv(rows, context.game.catalogue))
    if len(file.content) > MAX_ATTACHMENT_BYTES:
        raise UserError(f"The hold is over {MAX_ATTACHMENT_BYTES // 10**6} MB compressed.")
    return file, len(rows)


def authorize_import(context: CommandContext, *, should_replace: bool) -> int:
    """Return the campaign's id, or raise `UserError` unless the caller may import."""
    context.permissions.require_player()
    if should_replace:
        context.permissions.require_gm("replace the hold")
    return context.records.require_campaign_id()


def plan_import(
    content: bytes, database_path: Path, interaction: InteractionInfo, should_replace: bool
) -> ImportPlan:
    """Return what the spreadsheet `content` changes, or raise `UserError` with its first error."""
    with open_snapshot(database_path) as transaction:
        context = CommandContext(transaction, interaction, roll_system_dice)
        rows, row_numbers_by_notice = inventory_csv.parse_spreadsheet(
            content,
            context.game.catalogue,
            is_gm=context.is_gm,
            currency=_select_currency(context),
        )
        ids_by_name = context.containers.get_ids_by_name()
        ids_by_key = {normalize_name(name): key for name, key in ids_by_name.items()}
        rows_by_key = defaultdict[str, list[InventoryRow]](list)
        stacks_by_container_key = {
            key: dict(context.containers[container_id].stacks.items())
            for key, container_id in ids_by_key.items()
        }
        for row in rows:
            is_hold = not row.container or is_hold_name(row.container)
            key = normalize_name(HOLD_NAMES[0] if is_hold else row.container)
            stack = _resolve_inflection(context, stacks_by_container_key.get(key, {}), row.stack)
            if stack.name != row.stack.name:
                row_numbers = row_numbers_by_notice.setdefault(RowNotice.NAME_INFLECTED, [])
                row_numbers.append(row.row_number)
            rows_by_key[key].append(row._replace(stack=stack))
        updates = [
            _plan_container(context, ids_by_key.get(key), container_rows, should_replace)
            for key, container_rows in rows_by_key.items()
        ]
        if sum(len(update.stack_rows) for update in updates) > MAX_STACKS_PER_CAMPAIGN:
            raise UserError(
                f"One import can change {MAX_STACKS_PER_CAMPAIGN:,} kinds of item at most."
            )
        campaign_id = context.records.require_campaign_id()
        last_change_number = transaction.journal.get_last_change_number(campaign_id)
        return ImportPlan(
            campaign_id,
            last_change_number,
            should_replace,
            len(rows),
            updates,
            row_numbers_by_notice,
        )


def apply_import(context: CommandContext, plan: ImportPlan) -> None:
    """Store the changes of `plan`. Raises `UserError` if the containers have changed since."""
    transaction = context.transaction
    campaign_id = authorize_import(context, should_replace=plan.should_replace)
    is_stale = transaction.journal.has_changed_containers(campaign_id, plan.last_change_number)
    if campaign_id != plan.campaign_id or is_stale:
        raise UserError("The hold changed while I was reading. Nothing was imported: try again.")
    for update in plan.updates:
        stack_rows = update.stack_rows
        deltas = update.deltas
        if update.container_id is None:
            with _name_row_in_errors(update.first_row_number):
                container = context.containers.create_container(update.name)
            holder = build_record_key(Container, container.id)
            stack_rows = [(holder, key, stack) for _, key, stack in stack_rows]
            deltas = [delta._replace(holder=holder) for delta in deltas]
        transaction.apply_deltas(campaign_id, stack_rows, deltas)


def _select_currency(context: CommandContext) -> Currency:
    """Return the campaign's currency, unless the party has an item that was given its name."""
    currency = context.game.currency
    container_ids = context.containers.get_ids_by_name().values()
    keys = (context.containers[key].resolve_key(currency.name) for key in container_ids)
    return currency if all(key == MONEY_KEY for key in keys) else DEFAULT_CURRENCY


def _resolve_inflection(
    context: CommandContext, held_stacks: dict[str, ItemStack], stack: ItemStack
) -> ItemStack:
    """Return `stack`, renamed if its name is only the singular or plural of a known item's."""
    catalogue = context.game.catalogue

    def get_known_name(name: str) -> str | None:
        key = normalize_name(name)
        item = held_stacks.get(key) or catalogue.get(name)
        return item.name if item and key != MONEY_KEY else None

    if stack.is_money or get_known_name(stack.name):
        return stack
    if not (name := find_inflected_name(stack.name, get_known_name)):
        return stack
    return validate_stack(catalogue, stack._replace(name=name), is_gm=context.is_gm)


def _plan_container(
    context: CommandContext,
    container_id: int | None,
    rows: list[InventoryRow],
    should_replace: bool,
) -> ContainerUpdate:
    inventory = Inventory(rows[0].container, {}, MAX_CONTAINER_KINDS, context.game.currency)
    update = ContainerUpdate(inventory.name, inventory.name, container_id, rows[0].row_number)
    holder = ""
    old_stacks: dict[str, ItemStack] = {}
    if container_id is not None:
        container = context.containers[container_id]
        inventory.name = update.name = container.name
        update.inline_name = container.inline_name
        holder = build_record_key(Container, container_id)
        old_stacks = dict(container.stacks.items())
    if not should_replace:
        inventory.stacks.update(old_stacks)
    elif MONEY_KEY in old_stacks and not any(row.stack.is_money for row in rows):
        inventory.stacks[MONEY_KEY] = old_stacks[MONEY_KEY]
    update.removed_kind_count = len(old_stacks) - len(inventory.stacks)
    for row in rows:
        with _name_row_in_errors(row.row_number):
            inventory.add_stack(row.stack)
    for key in sorted({*old_stacks, *inventory.stacks}):
        before = old_stacks.get(key)
        after = inventory.stacks.get(key)
        if before != after:
            update.stack_rows.append((holder, key, after))
            update.deltas.append(build_delta(holder, key, before, after))
    return update


@contextmanager
def _name_row_in_errors(row_number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise inventory_csv.build_row_error(row_number, error) from None
