"""One-sentence messages for the errors that end a login or a gateway connection."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.errors import StartupError
from bot.exit_status import ConfigurationError

_AUTHENTICATION_FAILED_CLOSE_CODE = 4004
_MAX_ERROR_TEXT_LENGTH = 200
_REJECTED_TOKEN_MESSAGE = (
    "Discord rejected DISCORD_TOKEN: reset it on your application's Bot page at "
    "https://discord.com/developers/applications and use the new one."
)
_RATE_LIMIT_MESSAGE = (
    "Discord is rate limiting this machine's IP address (HTTP 429): try again in an hour, or from "
    "an address that no other bot shares."
)


@contextmanager
def wrap_connection_errors() -> Iterator[None]:
    """Re-raise a rejected token as a `ConfigurationError`, and an outage as a `StartupError`."""
    try:
        yield
    except discord.LoginFailure:
        raise ConfigurationError(_REJECTED_TOKEN_MESSAGE) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED_CLOSE_CODE:
            raise ConfigurationError(_REJECTED_TOKEN_MESSAGE) from None
        raise StartupError(f"Discord closed the connection with code {error.code}.") from None
    except discord.GatewayNotFound:
        raise StartupError("Discord did not give its gateway's address: try again later.") from None
    except discord.RateLimited:
        raise StartupError(_RATE_LIMIT_MESSAGE) from None
    except discord.HTTPException as error:
        raise _convert_http_error(error) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise StartupError(f"Can't reach Discord: {str(error) or 'it timed out'}.") from None


def format_http_error(error: discord.HTTPException) -> str:
    """Return the status, the error code and the start of the message of `error`, on one line."""
    message = textwrap.shorten(error.text, _MAX_ERROR_TEXT_LENGTH, placeholder="...")
    return f"HTTP {error.status}, code {error.code}: {message}"


def _convert_http_error(error: discord.HTTPException) -> StartupError:
    if error.status == HTTPStatus.UNAUTHORIZED:
        return ConfigurationError(_REJECTED_TOKEN_MESSAGE)
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return StartupError(_RATE_LIMIT_MESSAGE)
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return StartupError(f"Discord is unavailable (HTTP {error.status}): try again later.")
    return StartupError(f"Discord refused a request at startup ({format_http_error(error)}).")
