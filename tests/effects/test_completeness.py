"""Every command and component handler has an effect test."""

import importlib
from pathlib import Path

import pytest

from rules.errors import UserError
from tests.effects.handler_coverage import assert_handlers_completed, covers, get_covered_handlers
from tests.support.command_session import ANN, GM
from tests.support.command_tree import COMMANDS, ROUTER


def iter_enabled_tests():
    """Import the modules, so that the result does not depend on which tests a process runs."""
    for path in Path(__file__).parent.glob("test_*.py"):
        module = importlib.import_module(f"tests.effects.{path.stem}")
        for name, test in vars(module).items():
            marks = {mark.name for mark in getattr(test, "pytestmark", ())}
            if name.startswith("test_") and not marks & {"skip", "skipif"}:
                yield test


def test_every_handler_has_an_effect_test():
    declared_names = {name for test in iter_enabled_tests() for name in get_covered_handlers(test)}
    handler_names = COMMANDS.keys() | ROUTER.handlers.keys()
    assert not handler_names - declared_names, "add a test with @covers for each of these"
    assert not declared_names - handler_names, "@covers names handlers that do not exist"


def test_declared_handler_counts_only_after_it_completes(session):
    test = covers("/xp")(lambda: None)
    with pytest.raises(UserError, match="Only the GM"):
        session.run_command(ANN, "/xp", amount="10")
    with pytest.raises(AssertionError, match="/xp"):
        assert_handlers_completed(test)
    session.run_command(GM, "/xp", amount="10")
    assert_handlers_completed(test)
