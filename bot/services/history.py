"""Reading the journal: single entries, the log, the ledger and the fairness of dice."""

import zlib
from typing import NamedTuple

from bot.journal import JournalEntry, LedgerEntry
from bot.journal_requests import JournalRequest, parse_request
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.state.containers import HOLD_CONTAINER_ID
from bot.store.records import build_record_key
from rules.core.campaign import Container
from rules.core.character import Profile
from rules.core.currency import MONEY_KEY, MONEY_NAME
from rules.core.name_matching import match_name, normalize_name
from rules.dice.fairness import FairnessReport
from rules.markdown import get_utf16_length

FAIRNESS_ROLL_COUNT = 1_000
"""How many of a user's latest rolls are compared with fair dice."""

_MAX_UNABBREVIATED_KEY_LENGTH = 40
_CHECKSUM_PREFIX = "CRC"
"""No key starts with this, since keys are in lower case."""


class LedgerFilter(NamedTuple):
    """Which ledger entries to list. A default matches every entry."""

    item_key: str = ""
    user_id: int = 0
    character_id: int = 0


def get_visible_entry(context: CommandContext, entry_number: int) -> JournalEntry | None:
    """Return an entry of the campaign's journal, if it exists and the caller may see it."""
    campaign_id = context.records.require_campaign_id()
    viewer = context.permissions.viewer
    return context.transaction.journal.get_entry(campaign_id, entry_number, viewer)


def require_visible_entry(context: CommandContext, entry_number: int) -> JournalEntry:
    """Return the result of `get_visible_entry`, or raise `StaleComponentError`."""
    if entry := get_visible_entry(context, entry_number):
        return entry
    raise StaleComponentError


def load_request[R: JournalRequest](
    context: CommandContext, entry_number: int, request_type: type[R]
) -> tuple[JournalEntry, R]:
    """Return a visible entry and its request of `request_type`, or raise `StaleComponentError`."""
    entry = require_visible_entry(context, entry_number)
    if not isinstance(request := parse_request(entry), request_type):
        raise StaleComponentError
    return entry, request


def list_rolls(
    context: CommandContext, user_id: int | None, limit: int, offset: int
) -> list[JournalEntry]:
    """Return the visible entries with dice, newest first, of `user_id` or of everyone."""
    campaign_id = context.records.require_campaign_id()
    viewer = context.permissions.viewer
    return context.transaction.journal.list_rolls(campaign_id, viewer, user_id, limit, offset)


def list_changes(context: CommandContext, limit: int, offset: int) -> list[JournalEntry]:
    """Return the visible changes and undos, newest first."""
    campaign_id = context.records.require_campaign_id()
    viewer = context.permissions.viewer
    return context.transaction.journal.list_changes(campaign_id, viewer, limit, offset)


def list_unseen_changes(context: CommandContext, limit: int) -> list[JournalEntry]:
    """Return the visible changes since the caller's latest entry, newest first."""
    campaign_id = context.records.require_campaign_id()
    own_entries = context.transaction.journal.list_by_user(campaign_id, context.user_id)
    last_number = own_entries[0].number if own_entries else 0
    return [entry for entry in list_changes(context, limit, 0) if entry.number > last_number]


def list_toggled_requests(context: CommandContext) -> list[JournalEntry]:
    """Return the public entries with a request that this command has reverted or reapplied."""
    journal = context.transaction.journal
    numbers = context.transaction.history.toggled_numbers
    entries = (journal.get_unchecked(context.journal.scope, number) for number in numbers)
    return [entry for entry in entries if entry and entry.request and entry.visibility == "public"]


def list_ledger_item_names(context: CommandContext) -> list[str]:
    """Return the name of every item in the ledger, including those that the party has lost."""
    campaign_id = context.records.require_campaign_id()
    names = context.transaction.get_ledger(campaign_id).list_item_names()
    return [context.game.currency.name if name == MONEY_NAME else name for name in names]


def abbreviate_item_key(item_key: str) -> str:
    """Return `item_key` or, if it is too long for a component's id, its checksum."""
    if get_utf16_length(item_key) <= _MAX_UNABBREVIATED_KEY_LENGTH:
        return item_key
    return f"{_CHECKSUM_PREFIX}{zlib.crc32(item_key.encode())}"


def expand_item_key(context: CommandContext, abbreviation: str) -> str:
    """Return the key of the ledger's item for which `abbreviate_item_key` gave `abbreviation`."""
    if not abbreviation.startswith(_CHECKSUM_PREFIX):
        return abbreviation
    item_keys = map(normalize_name, list_ledger_item_names(context))
    return next(
        (key for key in item_keys if abbreviate_item_key(key) == abbreviation), abbreviation
    )


def resolve_ledger_filter(
    context: CommandContext, item_name: str | None, user_id: int, character_name: str | None
) -> LedgerFilter:
    """Return the filter for the names that the caller typed. Raises `UserError` for a wrong one."""
    item_key = ""
    if item_name:
        name = match_name(item_name, list_ledger_item_names(context), "The ledger has no")
        item_key = MONEY_KEY if name == context.game.currency.name else normalize_name(name)
    character_id = 0
    if character_name:
        character_id = context.roster.find_character(character_name, include_retired=True).id
    return LedgerFilter(item_key, user_id, character_id)


def list_ledger_entries(
    context: CommandContext, ledger_filter: LedgerFilter, limit: int, offset: int
) -> list[LedgerEntry]:
    """Return the public entries that moved items, newest first.

    Their movements are those of the filter's character or, by default, of the hold.
    """
    ledger = context.transaction.get_ledger(context.records.require_campaign_id())
    character_id = ledger_filter.character_id
    holder = build_record_key(Profile, character_id) if character_id else None
    item_key = ledger_filter.item_key or None
    entries = ledger.list_entries(
        item_key=item_key,
        user_id=ledger_filter.user_id or None,
        holder=holder,
        limit=limit,
        offset=offset,
    )
    default_holder = build_record_key(Container, HOLD_CONTAINER_ID)
    return ledger.load_movements(entries, holder or default_holder, item_key)


def measure_fairness(context: CommandContext, user_id: int) -> FairnessReport:
    """Compare a user's public rolls with fair dice. A secret roll could be inferred from a mean."""
    campaign_id = context.records.require_campaign_id()
    journal = context.transaction.journal
    # A GM's other public results include foes' dice, which their replies do not show.
    is_notation_only = user_id in context.campaign.gm_ids and not context.is_gm
    faces = journal.list_public_faces(
        campaign_id, user_id, FAIRNESS_ROLL_COUNT, is_notation_only=is_notation_only
    )
    return FairnessReport.from_rolls(faces)
