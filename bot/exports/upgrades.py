"""Upgrading an export file to the current version, with the same steps as the database."""

from typing import Any

import migrations
from migrations import DataUpgrade, ScopeData

type _Document = dict[str, Any]


def upgrade_document(document: _Document) -> None:
    """Upgrade the parsed JSON of a campaign or character file in place."""
    for migration in migrations.list_migrations()[document["version"] :]:
        if migration.upgrade_type:
            if document["skillthrow"] == "campaign":
                _upgrade_campaign(document, migration.upgrade_type)
            else:
                _upgrade_character(document, migration.upgrade_type)
        document["version"] += 1


def _upgrade_campaign(document: _Document, upgrade_type: type[DataUpgrade]) -> None:
    entries = document["journal"]
    items = list(document["stacks"])
    for entry in entries:
        items += entry.get("moved", ())
    summaries = [entry["summary"] for entry in entries if entry["kind"] == "change"]
    scope_data = ScopeData(
        document["records"], summaries=summaries, item_names={item["name"] for item in items}
    )
    upgrade = upgrade_type(scope_data)
    document["records"] = upgrade.upgrade_records()
    for entry in entries:
        entry["summary"] = upgrade.upgrade_text(entry["summary"])
        entry["detail"] = upgrade.upgrade_text(entry.get("detail", ""))


def _upgrade_character(document: _Document, upgrade_type: type[DataUpgrade]) -> None:
    upgrade = upgrade_type(ScopeData(records={}))
    document["sheet"] = upgrade.upgrade_record("sheet/0", document["sheet"])
