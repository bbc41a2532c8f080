"""The command line. Each command imports its own dependencies, so that `roll` starts quickly.

Typer uses the commands' docstrings as help text, and their parameter names as option names.
"""

import asyncio
import io
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import StartupError
from bot.exit_status import CONFIGURATION_ERROR_STATUS, FAILURE_STATUS, ConfigurationError
from rules import dice
from rules.errors import UserError
from rules.markdown import strip_markdown

_MAX_PORT = 65_535

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _exit_on_error() -> Iterator[None]:
    """Print an expected error without a traceback, and exit with its status. Suppress Ctrl+C."""
    try:
        with suppress(KeyboardInterrupt):
            yield
    except ConfigurationError as error:
        typer.echo(error, err=True)
        raise typer.Exit(CONFIGURATION_ERROR_STATUS) from None
    except (StartupError, UserError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(FAILURE_STATUS) from None


def _run_event_loop(coroutine: Coroutine[None, None, None]) -> None:
    """Run `coroutine` on uvloop, or on asyncio's loop where uvloop is unavailable."""
    if sys.platform == "win32":
        asyncio.run(coroutine)
    else:
        import uvloop

        uvloop.run(coroutine)


@app.callback(invoke_without_command=True)
def run_default_command(context: typer.Context) -> None:
    """A Discord bot for old-school science-fiction role-playing games.

    With no command it runs the bot, or opens the practice table if there is no token.
    """
    # On Windows, redirected output defaults to a code page that lacks symbols such as "→".
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if context.invoked_subcommand:
        return
    from bot.settings import MISSING_TOKEN_MESSAGE, load_settings

    with _exit_on_error():
        if load_settings().discord_token:
            start_bot()
        else:
            typer.echo(f"{MISSING_TOKEN_MESSAGE}\nUntil then, here is the practice table.")
            start_practice()


@app.command(name="run")
def start_bot() -> None:
    """Connect to Discord with DISCORD_TOKEN."""
    from bot.runner import run_bot
    from bot.settings import load_settings

    with _exit_on_error():
        _run_event_loop(run_bot(load_settings()))


@app.command(name="practice")
def start_practice(
    port: Annotated[
        int | None, typer.Option(min=1, max=_MAX_PORT, help="A free one, if unset.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Try the bot in your browser, with no token or network."""
    with _exit_on_error():
        if not find_spec("simcord"):
            raise StartupError(
                'The practice table needs an extra: in a clone, pip install ".[practice]".'
            )
        from bot.practice import run_practice_server

        asyncio.run(run_practice_server(port=port, should_open_browser=browser))


@app.command(name="roll", context_settings={"ignore_unknown_options": True})
def roll_dice(notation: Annotated[list[str], typer.Argument(help="Such as 2d6+1.")]) -> None:
    """Roll some dice."""
    with _exit_on_error():
        result = dice.roll_notation(" ".join(notation))
        typer.echo(strip_markdown(str(result)))


@app.command(name="backup")
def back_up_database() -> None:
    """Copy the database into its backups folder. The bot may be running."""
    from bot.settings import load_settings
    from bot.store.backups import create_backup
    from bot.store.database_file import wrap_database_errors

    with _exit_on_error():
        database_path = load_settings().database_path
        with wrap_database_errors(database_path):
            typer.echo(create_backup(database_path, "manual"))


@app.command(name="restore")
def restore_database(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.settings import load_settings
    from bot.store.backups import restore_backup

    with _exit_on_error():
        replaced_path = restore_backup(load_settings().database_path, file)
        message = f"Restored {file}."
        if replaced_path:
            message += f" What was there is now {replaced_path}."
        typer.echo(message)


@app.command(name="doctor")
def print_diagnostics() -> None:
    """Check the settings, the database, the token and the application. Changes nothing."""
    from bot.diagnostics import Severity, run_checks
    from bot.settings import load_settings

    with _exit_on_error():
        results = asyncio.run(run_checks(load_settings()))
        for result in results:
            typer.echo(f"{result.severity:4} {result.message}")
        if any(result.severity is Severity.ERROR for result in results):
            raise typer.Exit(FAILURE_STATUS)
