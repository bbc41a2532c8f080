"""Searching the messages that a player can read for a secret of the GM."""

import json

from tests.support.simcord_harness import build_payload

SECRET_NAME = "Zorg"
_READ_COMMANDS = (
    "/log changes",
    "/log rolls",
    "/party ledger",
    "/campaign status",
    "/character list",
)


async def list_leaks(guild, secret=SECRET_NAME):
    """Return each text that contains `secret` and that Bob can read in the channel or request."""
    for command in _READ_COMMANDS:
        reply = await guild.bob.run_command(command)
        if command == "/log rolls" and reply.selects:
            for option in reply.selects[0]["options"]:
                await guild.bob.select_option(reply, option["label"])
    messages = guild.channel.history(viewer=guild.bob.actor)
    texts = (json.dumps(build_payload(message), ensure_ascii=False) for message in messages)
    return [text for text in texts if secret in text]
