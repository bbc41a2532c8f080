"""The command line, and the settings that it loads."""

import re
import socket

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.exit_status import CONFIGURATION_ERROR_STATUS
from bot.settings import load_settings


@pytest.fixture(autouse=True)
def _isolate_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable_name in "DISCORD_TOKEN", "DATABASE_PATH":
        monkeypatch.delenv(variable_name, raising=False)


def test_roll_joins_its_arguments_and_prints_the_result():
    assert CliRunner().invoke(app, ["roll", "-2d1", "+ 5"]).stdout == "-2d1 (1, 1) + 5 = 3\n"


def test_roll_reports_a_syntax_error_on_one_line():
    result = CliRunner().invoke(app, ["roll", "2d6+"])
    assert result.exit_code == 1
    assert re.fullmatch(r"[^\n]*character 5[^\n]*\n", result.stderr)


def test_default_command_without_a_token_prints_instructions_and_starts_practice(monkeypatch):
    calls = []

    async def record_call(**options):
        calls.append(options)

    monkeypatch.setattr("bot.practice.run_practice_server", record_call)
    assert "discord.com/developers" in CliRunner().invoke(app, []).stdout
    assert calls == [{"port": None, "should_open_browser": True}]


def test_env_file_can_have_a_byte_order_mark_and_crlf_line_endings(tmp_path):
    (tmp_path / ".env").write_bytes(
        b'\xef\xbb\xbfDISCORD_TOKEN = "a.b.c" \r\nDATABASE_PATH=\r\nX=1'
    )
    settings = load_settings()
    assert settings.require_token() == "a.b.c"
    assert settings.database_path.parts[-2:] == ("skillthrow", "skillthrow.db")
    assert "a.b.c" not in repr(settings)


def test_roll_writes_utf_8_to_a_stream_with_a_windows_code_page(monkeypatch):
    monkeypatch.setattr("rules.dice.roll_notation", lambda _: "1 → 2")
    result = CliRunner(charset="cp1252").invoke(app, ["roll", "d6"])
    assert result.stdout_bytes.decode() == "1 → 2\n"


def test_practice_reports_a_busy_port_on_one_line():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, port = listener.getsockname()
        result = CliRunner().invoke(app, ["practice", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert re.fullmatch(f"Port {port} is in use.*\n", result.stderr)


@pytest.mark.parametrize(
    ("variable_name", "value"),
    [
        ("PRIVACY_POLICY_URL", "example.org/privacy"),
        ("PRIVACY_POLICY_URL", f"https://example.org/{'x' * 500}"),
        ("HOST_CONTACT", "x" * 201),
    ],
)
def test_invalid_setting_is_named_in_a_configuration_error(variable_name, value):
    result = CliRunner().invoke(app, ["run"], env={variable_name: value})
    assert result.exit_code == CONFIGURATION_ERROR_STATUS
    assert result.stderr.startswith(f"{variable_name}: ")
