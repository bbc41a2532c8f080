"""Fixtures for the tests of the store, the services and the file formats."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.migrations import migrate_database
from tests.support.command_session import CommandSession


@pytest.fixture
def db():
    """Return a connection to an empty database of the latest version."""
    with closing(sqlite3.connect(":memory:", autocommit=True)) as connection:
        migrate_database(connection)
        yield connection


@pytest.fixture
def session(request):
    """Return a session in a new campaign. An indirect parameter is the key of its game."""
    session = CommandSession.start_campaign(game=getattr(request, "param", "troopers"))
    with closing(session.db):
        yield session
