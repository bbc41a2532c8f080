"""Reading the bot's access to an interaction's channel, and saying how to grant what it lacks."""

from functools import lru_cache

import discord

from bot.client import Skillthrow
from bot.services.channel_access import FULL_ACCESS, ChannelAccess, Installation, MissingPermission
from cogs.ui.reply import Component, LinkButton, Reply, build_private_reply
from rules.markdown import Text

PERMISSIONS_BY_FLAG = {
    "view_channel": MissingPermission("View Channel", "to update the round card and the hold"),
    "send_messages": MissingPermission("Send Messages", "to post reminders"),
    "send_messages_in_threads": MissingPermission(
        "Send Messages in Threads", "to post reminders in threads"
    ),
    "embed_links": MissingPermission("Embed Links", "for long messages and portraits"),
    "attach_files": MissingPermission("Attach Files", "for exports"),
    "manage_webhooks": MissingPermission("Manage Webhooks", "for /say to use a character's name"),
}


def is_user_install_only(interaction: discord.Interaction) -> bool:
    return interaction.is_user_integration() and not interaction.is_guild_integration()


def get_channel_access(interaction: discord.Interaction[Skillthrow]) -> ChannelAccess:
    client = interaction.client
    if not interaction.guild_id:
        return FULL_ACCESS
    if not client.has_bot_user(interaction.guild_id):
        is_user_only = is_user_install_only(interaction)
        installation = Installation.USER_ONLY if is_user_only else Installation.WITHOUT_BOT_USER
        return ChannelAccess(
            installation, can_edit=False, can_post=False, invite_link=client.invite_link
        )
    permission_bits = interaction.app_permissions.value
    if isinstance(thread := interaction.channel, discord.Thread):
        return _build_access(permission_bits, True, _is_outside_private_thread(client, thread))
    return _build_access(permission_bits, False, False)


def _is_outside_private_thread(client: Skillthrow, thread: discord.Thread) -> bool:
    """Discord sends a private thread to the cache only if the bot user can access it."""
    guild = client.get_guild(thread.guild.id) if thread.is_private() else None
    return guild is not None and not guild.unavailable and not guild.get_thread(thread.id)


@lru_cache(maxsize=256)
def _build_access(
    permission_bits: int, is_thread: bool, is_outside_private_thread: bool
) -> ChannelAccess:
    permissions = discord.Permissions(permission_bits)
    if permissions.administrator:
        permissions = discord.Permissions.all()
    missing_flags = {flag for flag in PERMISSIONS_BY_FLAG if not getattr(permissions, flag)}
    if is_thread:
        missing_flags.discard("send_messages")
    can_edit = permissions.view_channel and not is_outside_private_thread
    can_send = permissions.send_messages_in_threads if is_thread else permissions.send_messages
    return ChannelAccess(
        can_edit=can_edit,
        can_post=can_edit and can_send,
        missing_permissions=tuple(
            permission for flag, permission in PERMISSIONS_BY_FLAG.items() if flag in missing_flags
        ),
        is_outside_private_thread=is_outside_private_thread,
    )


def format_access_advice(access: ChannelAccess) -> list[Text]:
    """Return the steps that give the bot what it lacks. The list is empty if it lacks nothing."""
    match access.installation:
        case Installation.USER_ONLY:
            return [
                "You have added me to your own account, and this server has not added me. "
                "A member with Manage Server can, with this button."
            ]
        case Installation.WITHOUT_BOT_USER:
            return [
                "This server added my commands without my bot user, which posts and edits. "
                "A member with Manage Server can add it, with this button."
            ]
    lines: list[Text] = []
    if access.is_outside_private_thread:
        lines.append("I am not in this private thread. Mention me in it, and I will be.")
    if access.missing_permissions:
        lines.append(t"In **Edit Channel**, under **Permissions**, add me and allow:")
        lines += (
            t"- **{permission.name}**, {permission.purpose}"
            for permission in access.missing_permissions
        )
    return lines


def build_invite_buttons(access: ChannelAccess) -> list[Component]:
    """Return the button that installs the app, if this guild lacks its bot user."""
    return [LinkButton("Add to this server", access.invite_link)] if access.invite_link else []


def build_access_reply(access: ChannelAccess, headline: Text) -> Reply:
    """Return `headline`, which says what the bot can't do, with the steps that allow it."""
    return build_private_reply(
        t"⚠️ **{headline}**", *format_access_advice(access), components=build_invite_buttons(access)
    )
