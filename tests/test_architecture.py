"""The rules of docs/architecture.md that import-linter cannot check."""

import ast
import re
from pathlib import Path

import pytest

from cogs.ui.action_names import COMMANDS_BY_ACTION
from rules.actions import UserAction
from rules.registry import GAMES
from tests.support.command_tree import BOT, COMMANDS

ROOT = Path(__file__).parents[1]
GAME_MODULE_NAMES = {
    "game",
    "sheet",
    "stats",
    "creation",
    "manual_entry",
    "editing",
    "display",
    "lookup",
    "throws",
    "attack",
    "health",
    "foes",
    "equipment",
    "house_rules",
}


def iter_nodes(package_name):
    for path in (ROOT / package_name).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield path.relative_to(ROOT), node


def test_cogs_use_neither_the_records_nor_the_transaction_of_a_context():
    violations = [
        f"{path}:{node.lineno}"
        for path, node in iter_nodes("cogs")
        if isinstance(node, ast.Attribute) and node.attr in {"records", "transaction"}
    ]
    assert not violations


def test_cogs_check_no_permission():
    violations = [
        f"{path}:{node.lineno}"
        for path, node in iter_nodes("cogs")
        if isinstance(node, ast.Attribute)
        and ast.unparse(node).startswith("context.permissions.require_")
    ]
    assert not violations


def test_rules_name_no_slash_command():
    top_level_names = "|".join(command.name for command in BOT.tree.get_commands())
    command_pattern = re.compile(rf"(?<![\w/])/({top_level_names})\b")
    violations = [
        str(path)
        for path in (ROOT / "rules").rglob("*")
        if path.suffix in {".py", ".toml"} and command_pattern.search(path.read_text("utf-8"))
    ]
    assert not violations


def test_every_user_action_is_performed_by_a_command():
    assert COMMANDS_BY_ACTION.keys() == set(UserAction)
    assert set(COMMANDS_BY_ACTION.values()) <= COMMANDS.keys()


def test_every_command_belongs_to_a_cog():
    assert all(command.binding in BOT.cogs.values() for command in COMMANDS.values())


@pytest.mark.parametrize("game_key", GAMES)
def test_every_game_has_the_standard_modules(game_key):
    module_names = {path.stem for path in (ROOT / "rules" / game_key).glob("*.py")}
    assert not GAME_MODULE_NAMES - module_names
