"""Registering the command tree with Discord, which limits how often that is done."""

import hashlib
import json
import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from bot.connection_errors import format_http_error
from bot.errors import StartupError
from bot.models import CommandSyncState
from bot.store import Store

log = logging.getLogger(__name__)

type CommandTree = app_commands.CommandTree[Any]
type RemoteCommands = list[app_commands.AppCommand]


def disable_user_installs(tree: CommandTree) -> None:
    """Remove the installation type and the context that need User Install. Bot DMs remain."""
    for command in tree.get_commands():
        if command.allowed_installs:
            command.allowed_installs = command.allowed_installs.merge(
                app_commands.AppInstallationType(user=False)
            )
        if command.allowed_contexts:
            command.allowed_contexts = command.allowed_contexts.merge(
                app_commands.AppCommandContext(private_channel=False)
            )


async def sync_commands(tree: CommandTree, store: Store, application_id: int) -> dict[str, int]:
    """Register `tree` if it, or Discord's copy, has changed since the last registration.

    Return the id that mentions each slash command, by its qualified name.
    Raises `StartupError` if Discord refuses the commands.
    """
    stored_state = await store.read(
        lambda transaction: transaction.records.get(application_id, CommandSyncState)
    )
    if stored_state:
        remote_commands = await tree.fetch_commands()
        if stored_state == _build_sync_state(tree, remote_commands):
            return _index_command_ids(tree, remote_commands)
    try:
        registered_commands = await tree.sync()
    except discord.HTTPException as error:
        if error.status not in (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN):
            raise
        raise StartupError(
            f"Discord refused to register the commands ({format_http_error(error)}): "
            "`skillthrow doctor` checks the application's settings."
        ) from None
    state = _build_sync_state(tree, await tree.fetch_commands())
    await store.write(lambda transaction: transaction.records.put(application_id, state))
    log.info("Registered %d commands", len(registered_commands))
    return _index_command_ids(tree, registered_commands)


def _index_command_ids(tree: CommandTree, remote_commands: RemoteCommands) -> dict[str, int]:
    """Return the ids by qualified name. A subcommand has its group's id, and a group has none."""
    top_level_ids = {command.name: command.id for command in remote_commands}
    return {
        command.qualified_name: command_id
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (command_id := top_level_ids.get((command.root_parent or command).name))
    }


def _build_sync_state(tree: CommandTree, remote_commands: RemoteCommands) -> CommandSyncState:
    """Return a digest of the local commands and of Discord's, which it stores normalized."""
    local_payloads = [command.to_dict(tree) for command in tree.get_commands()]
    remote_payloads = [
        # `AppCommand.to_dict` omits who can use the command.
        (command.to_dict(), str(command.default_member_permissions), command.nsfw)
        for command in sorted(remote_commands, key=lambda command: command.name)
    ]
    serialized_payloads = json.dumps([local_payloads, remote_payloads])
    return CommandSyncState(digest=hashlib.sha256(serialized_payloads.encode()).hexdigest())
