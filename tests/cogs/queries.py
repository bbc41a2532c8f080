"""Queries of what the bot of a `SimulatedGuild` has stored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.services.validation import validate_campaign
from rules.dice.rng import create_seeded_roller
from tests.support.simcord_harness import query_rows
from tests.support.stored_state import query_state

SCOPED_TABLE_NAMES = "records", "stacks", "journal", "revisions", "movements", "storage"


def get_campaign_id(guild, channel=None):
    """Return the id of the campaign in `channel`, or else in the first channel of `guild`."""
    subject = f"channel/{(channel or guild.channel).id}"
    statement = "SELECT body ->> 'campaign' FROM records WHERE subject = ?"
    [(campaign_id,)] = query_rows(guild, statement, subject)
    return campaign_id


def get_last_entry_number(guild):
    statement = "SELECT max(number) FROM journal WHERE scope = ?"
    [(entry_number,)] = query_rows(guild, statement, get_campaign_id(guild))
    return entry_number


def count_rows(guild, scope):
    """Return the number of rows in `scope`, over all tables."""
    return sum(
        query_rows(guild, f"SELECT count(*) FROM {table_name} WHERE scope = ?", scope)[0][0]
        for table_name in SCOPED_TABLE_NAMES
    )


def read_state(guild):
    """Return the journalled records and the stacks of every scope."""
    with closing(sqlite3.connect(guild.store.path)) as db:
        return query_state(db)


def read_records(guild, kind, channel=None):
    """Return the parsed records of `kind` in the campaign of `channel`, by key."""
    statement = "SELECT subject, body FROM records WHERE scope = ? AND subject GLOB ?"
    rows = query_rows(guild, statement, get_campaign_id(guild, channel), f"{kind}/*")
    return {subject.partition("/")[2]: json.loads(body) for subject, body in rows}


def read_character_ids(guild):
    """Return the id of each character, as a string, by name."""
    return {body["name"]: key for key, body in read_records(guild, "character").items()}


def read_sheet(guild, name):
    return read_records(guild, "sheet")[read_character_ids(guild)[name]]


def read_xp(guild, name):
    """Return the XP of a Colonial Troopers character."""
    return sum(career.get("xp", 0) for career in read_sheet(guild, name)["careers"].values())


def read_quantities(guild, holder_name="Hold", channel=None):
    """Return the quantity of each item that a container or a character holds, by item name."""
    holders = {"Hold": "container/0"} | {
        body["name"]: f"{kind}/{key}"
        for kind in ("container", "character")
        for key, body in read_records(guild, kind, channel).items()
    }
    statement = "SELECT name, quantity FROM stacks WHERE scope = ? AND holder = ?"
    return dict(query_rows(guild, statement, get_campaign_id(guild, channel), holders[holder_name]))


def dump_database(guild):
    """Return the whole database as SQL text."""
    with closing(sqlite3.connect(guild.store.path)) as db:
        return "\n".join(db.iterdump())


def find_user_data(guild, user, *texts):
    """Return the SQL rows, or else the files, that contain the id of `user` or any of `texts`.

    Each match is a tuple whose first element is the pattern that matched.
    """
    patterns = [str(user.id), *(text.lower() for text in texts)]
    row_matches = [
        (pattern, table_name, row)
        for table_name in SCOPED_TABLE_NAMES
        for row in query_rows(guild, f"SELECT * FROM {table_name}")
        for pattern in patterns
        if pattern in str(row).lower()
    ]
    byte_patterns = [*(pattern.encode() for pattern in patterns), user.id.to_bytes(8)]
    return row_matches or _search_database_files(guild.store.path, byte_patterns)


def _search_database_files(database_path, patterns):
    matches = []
    for path in database_path, Path(f"{database_path}-wal"):
        content = path.read_bytes()
        matches += [
            (pattern, path.name)
            for pattern in patterns
            if pattern in content or pattern in content.lower()
        ]
    return matches


def build_interaction_info(user):
    """Return an `InteractionInfo` for `user` in their channel."""
    return InteractionInfo(1, 0, user.id, user.channel.guild.id, user.channel.id)


async def assert_campaign_is_valid(guild, gm=None):
    """Run the campaign validator on the campaign in the channel of `gm`."""
    gm = gm or guild.gm
    channel_ids = {gm.channel.id, *(thread.id for thread in gm.channel.threads)}
    interaction = build_interaction_info(gm)
    await guild.store.read(
        lambda transaction: validate_campaign(
            CommandContext(transaction, interaction, create_seeded_roller(0)), channel_ids
        )
    )
