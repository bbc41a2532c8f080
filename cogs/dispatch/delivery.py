"""Getting a reply to its audience or, if Discord won't take it, telling the user what happened."""

import logging
from dataclasses import replace
from http import HTTPStatus

import discord

from cogs.ui.formatting import format_channel, format_mention
from cogs.ui.interactions import Interaction, format_outcome, get_state
from cogs.ui.reply import Modal, Reply, build_private_reply
from cogs.ui.responses import (
    ALREADY_ACKNOWLEDGED_CODE,
    AUTOMOD_CODES,
    DELIVERY_ERRORS,
    UNKNOWN_INTERACTION_CODE,
    is_in_other_guild,
    post_message,
    send_response,
)
from rules.markdown import Text

log = logging.getLogger(__name__)

_REJECTION_STATUSES = frozenset({HTTPStatus.BAD_REQUEST, HTTPStatus.CONTENT_TOO_LARGE})


async def deliver_reply(interaction: Interaction, reply: Reply) -> int | None:
    """Send `reply`, and return the id of the new message, if there is one."""
    channel_id = reply.channel_id
    if channel_id and is_in_other_guild(interaction.client, channel_id, interaction.guild_id):
        return None
    send = reply.sender or (post_message if channel_id else send_response)
    try:
        return await send(interaction, reply)
    except DELIVERY_ERRORS as error:
        log.warning("Could not answer interaction %d: %s", interaction.id, error)
        return await _recover_from_failure(interaction, reply, error)


async def deliver_modal(interaction: Interaction, modal: Modal) -> None:
    try:
        await send_response(interaction, modal)
    except DELIVERY_ERRORS as error:
        log.warning("Could not answer interaction %d: %s", interaction.id, error)
        await _notify_user(interaction, "Discord would not open the form.")


async def _recover_from_failure(
    interaction: Interaction, reply: Reply, error: Exception
) -> int | None:
    status = error.status if isinstance(error, discord.HTTPException) else None
    code = error.code if isinstance(error, discord.HTTPException) else None
    if code == ALREADY_ACKNOWLEDGED_CODE:
        return None
    if reply.channel_id:
        channel = format_channel(reply.channel_id)
        await _notify_user(interaction, t"I could not post in {channel}, where the fight moved on.")
    elif code in AUTOMOD_CODES:
        await _notify_user(interaction, "This server's AutoMod blocked my answer.", reply)
    elif status not in _REJECTION_STATUSES:
        message_id = await _post_stored_result(interaction, reply)
        if not message_id and code != UNKNOWN_INTERACTION_CODE:
            await _notify_user(interaction, "Discord did not take my answer.")
        return message_id
    elif reply.portrait:
        return await deliver_reply(interaction, replace(reply, portrait="", sender=None))
    else:
        await _notify_user(interaction, "Discord would not show my answer.")
    return None


async def _notify_user(
    interaction: Interaction, problem: Text, blocked_reply: Reply | None = None
) -> None:
    """Tell the user of `problem`, and of whether their command was saved, at most once.

    If Discord accepts `blocked_reply` in private, it is included, with its buttons.
    """
    state = get_state(interaction)
    if state.has_reported_failure:
        return
    state.has_reported_failure = True
    notice = build_private_reply(t"⚠️ {problem} {format_outcome(interaction)}")
    attempts = [_include_reply(notice, blocked_reply), notice] if blocked_reply else [notice]
    for attempt in attempts:
        try:
            await send_response(interaction, attempt)
        except DELIVERY_ERRORS as error:
            log.warning("Could not report that to the user either: %s", error)
        else:
            return


def _include_reply(notice: Reply, reply: Reply) -> Reply:
    lines = [*notice.lines, *reply.lines]
    if reply.approval_id:
        lines.append(t"**Nobody else can see this request.** Decline it, and ask in other words.")
    return replace(
        notice,
        lines=lines,
        sections=reply.sections,
        components=reply.components,
        campaign_tag=reply.campaign_tag,
    )


async def _post_stored_result(interaction: Interaction, reply: Reply) -> int | None:
    """Post a stored result in the channel, since the interaction can't be answered.

    For a private change, only the fact that it was saved is posted. Return the public result's id.
    """
    state = get_state(interaction)
    needs_byline = not state.has_reported_failure
    if not state.is_stored or (reply.is_private and not (state.is_change and needs_byline)):
        return None
    post = Reply([]) if reply.is_private else reply
    if needs_byline:
        user_id = interaction.user.id
        byline = t"-# {format_mention(user_id)}: I answered too late, but your command was saved"
        pinged_user_ids = [user_id, *post.pinged_user_ids]
        post = replace(post, lines=[*post.lines, byline], pinged_user_ids=pinged_user_ids)
    try:
        message_id = await post_message(interaction, post)
    except DELIVERY_ERRORS as error:
        log.warning("Could not post in its channel either: %s", error)
        return None
    state.has_reported_failure = True
    return None if reply.is_private else message_id
