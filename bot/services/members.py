"""Who plays in a campaign, who runs it, and who is away."""

from collections.abc import Iterable
from typing import Literal

from bot.services.context import CommandContext
from rules.core.campaign import MAX_GMS, Membership
from rules.errors import UserError

MAX_PINGED_USERS = 100

type GmChange = Literal["replace", "add", "remove"]


def list_player_ids(context: CommandContext) -> list[int]:
    """Return the id of each member who has not been removed."""
    memberships = context.records.get_all(Membership).items()
    return [int(key) for key, membership in memberships if not membership.is_removed]


def list_away_ids(context: CommandContext) -> list[int]:
    """Return the id of each member who is marked as away."""
    memberships = context.records.get_all(Membership).items()
    return [int(key) for key, membership in memberships if membership.is_away]


def filter_pingable(context: CommandContext, user_ids: Iterable[int]) -> list[int]:
    """Return those of `user_ids` who are present and have not opted out of reminders."""
    pingable_ids = []
    for user_id in dict.fromkeys(user_ids):
        membership = context.records.get(Membership, user_id) or Membership()
        if membership.allows_pings and not (membership.is_away or membership.is_removed):
            pingable_ids.append(user_id)
    return pingable_ids[:MAX_PINGED_USERS]


def update_admission(
    context: CommandContext,
    *,
    admitted_id: int | None,
    removed_id: int | None,
    is_closed: bool | None,
) -> None:
    """Admit a user, remove a user, and open or close the campaign. None changes nothing."""
    context.permissions.require_gm("choose who plays")
    if admitted_id and admitted_id == removed_id:
        raise UserError("Admit them or remove them, but not both.")
    records = context.records
    for user_id, is_removed in (admitted_id, False), (removed_id, True):
        if not user_id:
            continue
        is_full = len(records.get_all(Membership)) >= Membership.max_count
        if is_full and not records.get(Membership, user_id):
            raise UserError(f"A campaign can list {Membership.max_count:,} people at most.")
        records.get_or_create(Membership, user_id).is_removed = is_removed
    if is_closed is not None:
        context.campaign.is_closed = is_closed


def change_gms(
    context: CommandContext, user_id: int, change: GmChange, *, is_bot: bool
) -> list[int]:
    """Make `user_id` the only GM, another GM or no longer a GM. Return the GMs' ids."""
    context.permissions.require_gm("change who the GM is", allow_manager=True)
    if is_bot:
        raise UserError("A bot can't be the GM.")
    gm_ids = [] if change == "replace" else list(context.campaign.gm_ids)
    gm_ids = [gm_id for gm_id in gm_ids if gm_id != user_id]
    if change != "remove":
        gm_ids.append(user_id)
    if not 1 <= len(gm_ids) <= MAX_GMS:
        raise UserError(f"A campaign has from 1 to {MAX_GMS} GMs.")
    context.campaign.gm_ids = gm_ids
    return gm_ids


def set_away(context: CommandContext, user_id: int, *, is_away: bool) -> None:
    """Mark `user_id` as away or back. Only the GM can mark someone else."""
    if user_id != context.user_id:
        context.permissions.require_gm("mark someone else as away")
    context.permissions.require_access()
    _require_membership(context, user_id).is_away = is_away


def set_pings(context: CommandContext, *, allows_pings: bool) -> None:
    """Store whether reminders ping the caller. Raises `UserError` for a non-member."""
    _require_membership(context, context.user_id).allows_pings = allows_pings


def _require_membership(context: CommandContext, user_id: int) -> Membership:
    if user_id in context.campaign.gm_ids or context.records.get(Membership, user_id):
        return context.records.get_or_create(Membership, user_id)
    raise UserError("That is for someone who plays in this campaign.")
