"""The login and `doctor` under each of the application's settings, with the client in-process."""

from http import HTTPStatus

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.client import PERMISSIONS, Skillthrow
from bot.connection_errors import wrap_connection_errors
from bot.diagnostics import Severity, run_checks
from bot.errors import StartupError
from bot.exit_status import ConfigurationError
from bot.settings import Settings
from bot.store import Store
from tests.e2e.fake_application import BOT_TOKEN, FakeApplication, build_install_config
from tests.e2e.fake_rest_api import FakeRestApi
from tests.e2e.payloads import build_user
from tests.e2e.protocol import API_PATH, GUILD_INSTALL, USER_INSTALL

BOT_SCOPES = ["applications.commands", "bot"]


@pytest.fixture
def api():
    return FakeRestApi(snowflakes=None, has_bot_user=None, is_strict=True)


@pytest.fixture
async def application(api, monkeypatch):
    """A `FakeApplication` on loopback, to which discord.py sends its requests."""
    application = FakeApplication()
    app = web.Application(middlewares=[api.intercept_request])
    app.add_routes(application.list_routes())
    async with TestServer(app, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url(API_PATH)))
        yield application
    assert not api.violations


@pytest.fixture
def log_in(application, tmp_path):
    """A function that logs a new client in, on the same database each time, and returns it."""

    async def log_in():
        async with Store(tmp_path / "bot.db") as store, Skillthrow(store) as client:
            with wrap_connection_errors():
                await client.login(BOT_TOKEN)
        return client

    return log_in


@pytest.fixture
def run_doctor(application, tmp_path):
    """A function that runs the checks, and returns the messages of one severity as one text."""

    async def run_doctor(severity):
        database_path = tmp_path / "bot.db"
        settings = Settings(_env_file=None, discord_token=BOT_TOKEN, database_path=database_path)
        results = await run_checks(settings)
        return "\n".join(result.message for result in results if result.severity is severity)

    return run_doctor


@pytest.mark.parametrize("user_config", [build_install_config(), {}])
async def test_install_settings_keep_other_permissions_and_user_install(
    application, log_in, user_config
):
    other_permissions = discord.Permissions(add_reactions=True)
    application.install_configs[GUILD_INSTALL] = build_install_config(
        ["bot"], other_permissions.value
    )
    application.install_configs[USER_INSTALL] = user_config
    await log_in()

    expected_configs = {
        GUILD_INSTALL: build_install_config(BOT_SCOPES, (PERMISSIONS | other_permissions).value),
        USER_INSTALL: build_install_config(),
    }
    assert application.edits == [{"integration_types_config": expected_configs}]
    commands = {command["name"]: command for command in application.commands}
    assert commands["roll"]["integration_types"] == [0, 1]
    assert commands["roll"]["contexts"] == [0, 1, 2]
    assert commands["party"]["integration_types"] == [0]


async def test_refused_install_settings_are_logged_and_the_login_succeeds(
    api, application, log_in, caplog
):
    api.inject_error(f"{API_PATH}/applications/@me", HTTPStatus.BAD_REQUEST)
    await log_in()
    assert "under Installation: the bot scope" in caplog.text
    assert application.commands


async def test_user_only_application_fails_to_sync_until_guild_install_is_added(
    api, application, log_in
):
    application.settings["integration_types_config"] = {USER_INSTALL: build_install_config()}
    api.inject_error(f"{API_PATH}/applications/@me", HTTPStatus.FORBIDDEN)
    with pytest.raises(StartupError, match=r"^Discord refused to register .*50035.*settings\.$"):
        await log_in()
    await log_in()
    assert application.install_configs.keys() == {GUILD_INSTALL, USER_INSTALL}


async def test_commands_are_registered_again_only_if_discords_copy_has_changed(application, log_in):
    await log_in()
    await log_in()
    assert len(application.registrations) == 1
    application.commands[0]["description"] = "Replaced by another program"
    await log_in()
    assert len(application.registrations) == 2


async def test_endpoint_url_fails_the_login_before_any_change(application, log_in):
    application.settings["interactions_endpoint_url"] = "https://example.org/interactions"
    with pytest.raises(StartupError, match="Interactions Endpoint URL"):
        await log_in()
    assert not application.edits
    assert not application.registrations


async def test_rate_limit_and_outage_are_not_configuration_errors(api, application, log_in):
    api.inject_error("/users/@me", HTTPStatus.SERVICE_UNAVAILABLE)
    application.is_ip_address_banned = True
    for expected_message in r"^Discord is unavailable.*\.$", r"^Discord is rate limiting.*\.$":
        with pytest.raises(StartupError, match=expected_message) as error_info:
            await log_in()
        assert not isinstance(error_info.value, ConfigurationError)


async def test_privacy_policy_and_contact_default_to_those_of_the_application(application, log_in):
    team_owner = build_user(2) | {"username": "team_owner"}
    member = {"user": team_owner, "membership_state": 2, "role": "admin"}
    application.settings |= {
        "privacy_policy_url": "https://example.org/privacy",
        "team": {"id": "3", "name": "T", "icon": None, "owner_user_id": "2", "members": [member]},
    }
    client = await log_in()
    assert client.privacy_policy_url == "https://example.org/privacy"
    assert client.host_contact == "team_owner on Discord"


async def test_doctor_names_each_misconfiguration_and_changes_nothing(
    application, run_doctor, monkeypatch, tmp_path
):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 37, 2))
    application.settings |= {
        "interactions_endpoint_url": "https://example.org/interactions",
        "custom_install_url": "https://example.org/install",
        "bot_public": False,
        "bot_require_code_grant": True,
    }
    errors = await run_doctor(Severity.ERROR)
    for expected_text in "needs 3.38", "Interactions Endpoint URL", "Code Grant":
        assert expected_text in errors
    warnings = await run_doctor(Severity.WARNING)
    for expected_text in "Public Bot", "the bot scope", "View Channel", "custom URL", "privacy":
        assert expected_text in warnings
    assert not application.edits
    assert not application.registrations
    assert not list(tmp_path.iterdir())


async def test_doctor_has_no_warning_for_a_complete_application(application, run_doctor):
    administrator = discord.Permissions(administrator=True)
    application.install_configs[GUILD_INSTALL] = build_install_config(
        BOT_SCOPES, administrator.value
    )
    application.install_configs[USER_INSTALL] = build_install_config()
    application.settings["privacy_policy_url"] = "https://example.org/privacy"
    assert not await run_doctor(Severity.WARNING)
