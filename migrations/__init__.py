"""Numbered migrations. Never edit one that has been released.

`NNNN_name.sql` changes the schema. `NNNN_name.py`, if it exists, defines `Upgrade`, a subclass of
`DataUpgrade` that transforms the JSON and the text of the database and of export files.
"""

import importlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

type Body = dict[str, Any]


@dataclass(slots=True)
class ScopeData:
    """The data of one scope that an upgrade can read, in the format before the upgrade."""

    records: dict[str, Body]
    """By subject."""
    earlier_profiles: Sequence[tuple[str, Body]] = ()
    """The subject and body of each revision of a character, oldest first."""
    summaries: Sequence[str] = ()
    """The summary of each change in the journal, oldest first."""
    item_names: Iterable[str] = field(default_factory=set)
    """The name of each item in a stack or in the ledger."""


class DataUpgrade:
    """Transforms one scope to the next format version. The base methods change nothing."""

    def __init__(self, data: ScopeData) -> None:
        self.data = data

    def upgrade_record(self, subject: str, body: Body) -> Body:
        """Return the upgraded `body` of a record, a revision or the sheet of a character file."""
        return body

    def upgrade_records(self) -> dict[str, Body]:
        """Return all upgraded records by subject. An override can add and remove records."""
        records = self.data.records
        return {subject: self.upgrade_record(subject, body) for subject, body in records.items()}

    def upgrade_request(self, request: str) -> str:
        """Return the upgraded `request` of a journal entry."""
        return request

    def upgrade_text(self, markup: str) -> str:
        """Return the upgraded summary or detail of a journal entry."""
        return markup


@dataclass(frozen=True, slots=True)
class Migration:
    """An SQL script, and the data upgrade that runs after it, if there is one."""

    script: str
    upgrade_type: type[DataUpgrade] | None = None


def list_migrations() -> list[Migration]:
    """Return every migration, in order. A format version is the number of them applied."""
    paths_by_name = {path.name: path for path in files(__name__).iterdir()}
    stems = sorted(name.removesuffix(".sql") for name in paths_by_name if name.endswith(".sql"))
    migrations = []
    for stem in stems:
        script = paths_by_name[f"{stem}.sql"].read_text("utf-8")
        upgrade_type = None
        if f"{stem}.py" in paths_by_name:
            upgrade_type = importlib.import_module(f"{__name__}.{stem}").Upgrade
        migrations.append(Migration(script, upgrade_type))
    return migrations
