"""The Re-roll buttons of a reply, and the reply to a click on one."""

from collections.abc import Callable
from typing import Protocol

from bot.journal_requests import RerollableRequest
from bot.services import rerolls
from bot.services.context import CommandContext
from bot.services.rerolls import RerollOffer
from cogs.ui.components import ComponentId
from cogs.ui.reply import Button, Reply

MAX_REROLL_BUTTONS = 20
REROLL_NOTE = t"-# A re-roll, which stands"

_REACTION_KINDS = frozenset({"save", "opposing throw"})
"""The kinds of roll that are not made by the character who acts."""

type RerollIdType = Callable[[int, int, int], ComponentId]


class RerollId(Protocol):
    """The fields of each feature's id for a Re-roll button."""

    @property
    def entry_number(self) -> int: ...

    @property
    def action_index(self) -> int: ...

    @property
    def roll_index(self) -> int: ...


def add_reroll_buttons(
    context: CommandContext, reply: Reply, request: RerollableRequest, id_type: RerollIdType
) -> Reply:
    """Add a button for each roll that can be re-rolled and, if there is one, store `request`."""
    if buttons := list_reroll_buttons(context, request, context.journal.next_entry_number, id_type):
        reply.request = request
        reply.components += buttons
    return reply


def list_reroll_buttons(
    context: CommandContext,
    request: RerollableRequest,
    entry_number: int,
    id_type: RerollIdType,
    *,
    is_named: bool = False,
) -> list[Button]:
    """Return a button for each roll that can be re-rolled in the entry that stores `request`.

    If `is_named`, every label has the name of the roll's character.
    """
    has_many_actions = len(request.list_actions()) > 1
    return [
        Button(
            _format_label(context, offer, is_named=is_named, is_numbered=has_many_actions),
            id_type(entry_number, offer.action_index, offer.roll_index),
        )
        for offer in rerolls.list_offers(context, request)[:MAX_REROLL_BUTTONS]
    ]


def build_reroll_reply[R: RerollableRequest](
    context: CommandContext,
    button: RerollId,
    request_type: type[R],
    replay_request: Callable[[R], Reply],
) -> Reply:
    """Re-roll what `button` refers to, and return the reply from `replay_request`."""
    reply, entry = rerolls.reroll_entry(
        context,
        request_type,
        replay_request,
        entry_number=button.entry_number,
        action_index=button.action_index,
        roll_index=button.roll_index,
    )
    reply.lines.append(REROLL_NOTE)
    reply.visibility = entry.visibility
    # The message of a throw request has other answers too, so it must not be struck through.
    if not rerolls.get_throw_request_id(entry):
        reply.source_entry_number = entry.number
    return reply


def _format_label(
    context: CommandContext, offer: RerollOffer, *, is_named: bool, is_numbered: bool
) -> str:
    roll = offer.roll
    words = ["Re-roll"]
    if is_named or roll.roll_kind in _REACTION_KINDS:
        words.append(f"{context.roster[roll.character_id].profile.name}'s")
    if roll.roll_kind != "action":
        words.append(roll.roll_kind)
    elif is_named:
        words.append("throw")
    if is_numbered:
        words.append(f"no. {offer.action_index + 1}")
    return f"{' '.join(words)} ({offer.reroll_count} left)"
