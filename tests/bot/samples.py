"""Locating and loading the databases and export files that each version wrote.

`tests/samples` has a directory for each version, with `database.sql` and, for each game,
`<game key>-campaign.json` and `<game key>-character.json`. Never edit a sample.
"""

from pathlib import Path

from bot.exports.campaign_import import prepare_import
from bot.services.context import CommandContext
from bot.services.interaction import InteractionInfo
from bot.store import Transaction
from bot.store.migrations import migrate_database
from rules.dice.rng import create_seeded_roller
from tests.support.command_session import CHANNEL_ID, GUILD_ID, CommandSession

_SAMPLES_DIRECTORY = Path(__file__).parents[1] / "samples"
_IMPORTED_CAMPAIGN_ID = 99

VERSIONS = sorted(int(path.name) for path in _SAMPLES_DIRECTORY.iterdir())


def get_sample_path(version, filename):
    return _SAMPLES_DIRECTORY / str(version) / filename


def list_sampled_games(version):
    """Return the key of each game that has export files in `version`."""
    paths = (_SAMPLES_DIRECTORY / str(version)).glob("*-character.json")
    return sorted(path.name.removesuffix("-character.json") for path in paths)


def list_oldest_samples(game_key, file_kind):
    """Return the paths of a game's "campaign" or "character" files in its first version."""
    version = min(version for version in VERSIONS if game_key in list_sampled_games(version))
    return sorted((_SAMPLES_DIRECTORY / str(version)).glob(f"{game_key}-*{file_kind}.json"))


def open_database_sample(path):
    """Return a session on the SQL dump at `path`, migrated to the latest version."""
    session = CommandSession()
    session.db.executescript(path.read_text("utf-8"))
    migrate_database(session.db)
    return session


def import_campaign_sample(db, path, gm_id, *, guild_id=GUILD_ID, timestamp=0):
    """Import the campaign file at `path` into `CHANNEL_ID`, and return a context of `gm_id`."""
    interaction = InteractionInfo(_IMPORTED_CAMPAIGN_ID, timestamp, gm_id, guild_id, CHANNEL_ID)
    context = CommandContext(Transaction(db), interaction, create_seeded_roller(1))
    context.switch_campaign(_IMPORTED_CAMPAIGN_ID)
    for chunk in prepare_import(path.read_bytes(), interaction):
        context.transaction.bulk.insert_chunk(_IMPORTED_CAMPAIGN_ID, chunk)
    return context
