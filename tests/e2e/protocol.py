"""The constants of Discord's API that the end-to-end tests use."""

from enum import IntEnum

API_PATH = "/api/v10"
GATEWAY_PATH = "/gw"
RESPONSE_DEADLINE_SECONDS = 3
EPHEMERAL_FLAG = 1 << 6
COMPONENTS_V2_FLAG = 1 << 15
MANAGE_GUILD_PERMISSION = 1 << 5
GUILD_INSTALL, USER_INSTALL = "0", "1"
SHARD_SHIFT = 22
"""A guild's shard is its id, shifted right by this many bits, modulo the shard count."""


class Opcode(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class InteractionType(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class ResponseType(IntEnum):
    DEFERRED_MESSAGE = 5
    UPDATE_MESSAGE = 7
    AUTOCOMPLETE_RESULT = 8
    MODAL = 9


class OptionType(IntEnum):
    SUBCOMMAND = 1
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ATTACHMENT = 11


class ComponentType(IntEnum):
    ACTION_ROW = 1
    BUTTON = 2
    LABEL = 18


class ErrorCode(IntEnum):
    GENERAL = 0
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    INVALID_FORM_BODY = 50035
    THREAD_ARCHIVED = 50083
    BLOCKED_BY_AUTOMOD = 200000
