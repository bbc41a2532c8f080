"""A fake of Discord's gateway, which sends events to the bot's shards over WebSockets."""

import asyncio
import itertools

import discord
from aiohttp import web

from tests.e2e.http_json import build_json_response
from tests.e2e.payloads import APPLICATION_ID, GUILD_ID, build_user
from tests.e2e.protocol import API_PATH, GATEWAY_PATH, SHARD_SHIFT, Opcode

HEARTBEAT_INTERVAL_MILLISECONDS = 41_250
RESUME_TIMEOUT_SECONDS = 10
SESSION_START_LIMIT = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}


def get_shard_guild_id(shard_id):
    """Return the id of the only guild on shard `shard_id` that has the bot user."""
    return GUILD_ID + (shard_id << SHARD_SHIFT)


class FakeGateway:
    """Accepts one connection for each of `shard_count` shards."""

    def __init__(self):
        self.shard_count = 1
        self.intents = None
        """The `discord.Intents` that the bot identified with."""
        self.added_guild_ids = set()
        """The guilds that have added the bot user during the current session."""
        self.removed_guild_ids = set()
        """The guilds that have removed the bot user, and that a new session therefore omits."""
        self._missed_events = []
        self._sockets_by_shard = {}
        self._sequence_numbers = itertools.count(1)
        self._ready_event = asyncio.Event()

    def list_routes(self):
        return [
            web.get(GATEWAY_PATH, self._handle_connection),
            web.get(f"{API_PATH}/gateway/bot", self._get_connection_info),
        ]

    def has_bot_user(self, guild_id):
        is_shard_guild = guild_id == get_shard_guild_id(
            (guild_id >> SHARD_SHIFT) % self.shard_count
        )
        is_added = is_shard_guild or guild_id in self.added_guild_ids
        return is_added and guild_id not in self.removed_guild_ids

    async def add_bot_user(self, guild_id):
        self.added_guild_ids.add(guild_id)
        await self.dispatch_event(guild_id, "GUILD_CREATE", {"id": str(guild_id)})

    def clear_connections(self):
        self._ready_event.clear()
        self._sockets_by_shard.clear()

    async def wait_until_ready(self, timeout_seconds):
        """Wait until every shard has identified, or the first has resumed."""
        async with asyncio.timeout(timeout_seconds):
            await self._ready_event.wait()

    async def dispatch_event(self, guild_id, event_name, data):
        """Send an event to the shard of `guild_id`."""
        socket = self._sockets_by_shard[(guild_id >> SHARD_SHIFT) % self.shard_count]
        await self._send_event(socket, event_name, data)

    async def force_new_session(self):
        """Invalidate the first shard's session, and wait until it has identified again."""
        self._ready_event.clear()
        await self._sockets_by_shard[0].send_json({"op": Opcode.INVALID_SESSION, "d": False})
        await self.wait_until_ready(RESUME_TIMEOUT_SECONDS)

    async def force_resume(self, missed_interactions=()):
        """Have the first shard reconnect and resume, and replay `missed_interactions` to it."""
        self._missed_events = list(missed_interactions)
        self._ready_event.clear()
        await self._sockets_by_shard[0].send_json({"op": Opcode.RECONNECT})
        await self.wait_until_ready(RESUME_TIMEOUT_SECONDS)

    async def close_connection(self, close_code):
        """Close the first shard's connection with `close_code`."""
        await self._sockets_by_shard[0].close(code=close_code)

    async def _send_event(self, socket, event_name, data):
        await socket.send_json(
            {"op": Opcode.DISPATCH, "t": event_name, "s": next(self._sequence_numbers), "d": data}
        )

    async def _get_connection_info(self, request):
        return build_json_response(
            {
                "url": _get_gateway_url(request),
                "shards": self.shard_count,
                "session_start_limit": SESSION_START_LIMIT,
            }
        )

    async def _handle_connection(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json(
            {"op": Opcode.HELLO, "d": {"heartbeat_interval": HEARTBEAT_INTERVAL_MILLISECONDS}}
        )
        async for frame in socket:
            payload = frame.json()
            match payload["op"]:
                case Opcode.HEARTBEAT:
                    await socket.send_json({"op": Opcode.HEARTBEAT_ACK})
                case Opcode.IDENTIFY:
                    await self._start_session(socket, payload["d"], _get_gateway_url(request))
                case Opcode.RESUME:
                    self._sockets_by_shard[0] = socket
                    for event in self._missed_events:
                        await self._send_event(socket, "INTERACTION_CREATE", event)
                    await self._send_event(socket, "RESUMED", {})
                    self._ready_event.set()
        return socket

    async def _start_session(self, socket, identity, gateway_url):
        self.intents = discord.Intents._from_value(identity["intents"])
        shard_id, _ = identity.get("shard", (0, 1))
        self._sockets_by_shard[shard_id] = socket
        guild_id = get_shard_guild_id(shard_id)
        guilds = [{"id": str(guild_id)}] if self.has_bot_user(guild_id) else []
        session = {
            "user": build_user(APPLICATION_ID),
            "session_id": "session",
            "shard": [shard_id, self.shard_count],
            "resume_gateway_url": gateway_url,
            "guilds": [guild | {"unavailable": True} for guild in guilds],
        }
        await self._send_event(socket, "READY", session)
        for guild in guilds:
            await self._send_event(socket, "GUILD_CREATE", guild | {"unavailable": False})
        if len(self._sockets_by_shard) == self.shard_count:
            self._ready_event.set()


def _get_gateway_url(request):
    return f"ws://{request.host}{GATEWAY_PATH}"
