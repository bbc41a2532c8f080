"""The checks of `skillthrow doctor`. None of them changes anything, locally or on Discord."""

import asyncio
import os
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import discord

from bot.application import (
    CODE_GRANT_MESSAGE,
    list_missing_install_settings,
    require_gateway_delivery,
)
from bot.client import PERMISSIONS, build_invite_link
from bot.connection_errors import wrap_connection_errors
from bot.errors import StartupError
from bot.settings import Settings
from bot.store.backups import list_backups
from bot.store.database_file import require_sqlite_version, verify_database, wrap_database_errors

_MAX_RATE_LIMIT_WAIT_SECONDS = 30


class Severity(StrEnum):
    """The values are the labels that `skillthrow doctor` prints."""

    OK = "ok"
    WARNING = "note"
    ERROR = "BAD"


class CheckResult(NamedTuple):
    """The outcome of one check, with a one-line message for the host."""

    severity: Severity
    message: str


async def run_checks(settings: Settings) -> list[CheckResult]:
    """Check the settings, SQLite, the database, the token and the application.

    A failure does not skip later checks, except that the application's need the token.
    """
    results = [
        _run_check(partial(_check_settings, settings)),
        _run_check(_check_sqlite),
        await asyncio.to_thread(_run_check, partial(_check_database, settings)),
    ]
    try:
        application = await _fetch_application(settings.require_token())
    except StartupError as error:
        return [*results, CheckResult(Severity.ERROR, str(error))]
    return [*results, *_check_application(application, settings)]


def _run_check(check: Callable[[], str]) -> CheckResult:
    """Return the message that `check` returns, or that of the `StartupError` that it raises."""
    try:
        return CheckResult(Severity.OK, check())
    except StartupError as error:
        return CheckResult(Severity.ERROR, str(error))


def _check_settings(settings: Settings) -> str:
    path = settings.require_persistent_database_path()
    existing_directory = next(parent for parent in path.absolute().parents if parent.exists())
    if not os.access(existing_directory, os.W_OK):
        raise StartupError(
            f"{existing_directory} can't be written to: set DATABASE_PATH to somewhere that can."
        )
    rate_limit = settings.actions_per_minute or "any number of"
    return f"Campaigns are kept in {path}, and a user may take {rate_limit} actions a minute."


def _check_sqlite() -> str:
    return f"Python has SQLite {require_sqlite_version()}."


def _check_database(settings: Settings) -> str:
    path = settings.database_path
    if not path.exists():
        return "There is no database yet. The first run makes it."
    with wrap_database_errors(path):
        version = verify_database(path)
    if backups := list_backups(path):
        backup_status = f"The newest backup is {backups[-1].name}."
    else:
        backup_status = "It has no backup yet."
    return f"The database is version {version}, and is sound. {backup_status}"


async def _fetch_application(token: str) -> discord.AppInfo:
    async with discord.Client(
        intents=discord.Intents(guilds=True), max_ratelimit_timeout=_MAX_RATE_LIMIT_WAIT_SECONDS
    ) as client:
        with wrap_connection_errors():
            await client.login(token)
        assert client.application, "`client.application` is None after the login"
        return client.application


def _check_application(application: discord.AppInfo, settings: Settings) -> Iterator[CheckResult]:
    yield CheckResult(Severity.OK, f"Discord accepts the token, for {application.name}.")
    yield _run_check(partial(_check_delivery, application))
    if application.bot_require_code_grant:
        yield CheckResult(Severity.ERROR, CODE_GRANT_MESSAGE)
    else:
        yield CheckResult(Severity.OK, f"The invite link is {build_invite_link(application.id)}")
    for message in _list_warnings(application, settings):
        yield CheckResult(Severity.WARNING, message)


def _check_delivery(application: discord.AppInfo) -> str:
    require_gateway_delivery(application)
    return "Discord sends commands through the gateway."


def _list_warnings(application: discord.AppInfo, settings: Settings) -> Iterator[str]:
    """Yield a message for each setting that limits the bot without preventing its use."""
    if not application.bot_public:
        yield (
            "Only the application's owner can add the bot to a server: to let others, turn on "
            "Public Bot in the developer portal, under Bot."
        )
    if missing_names := list_missing_install_settings(application, PERMISSIONS):
        yield (
            f"The Default Install Settings, which Add App uses, lack {', '.join(missing_names)}: "
            "`skillthrow run` adds what is missing, or do so in the portal, under Installation."
        )
    if application.custom_install_url:
        yield "Add App opens the custom URL under Installation, which must add the bot scope."
    if not application.user_integration_config:
        yield (
            "User Install is off, so /roll works only in the bot's servers and DMs: to offer it "
            "everywhere, turn that on under Installation, and restart the bot."
        )
    if not (settings.privacy_policy_url or application.privacy_policy_url):
        yield (
            "/privacy has no link to a privacy policy, which Discord requires: add one under "
            "General Information, or set PRIVACY_POLICY_URL."
        )
