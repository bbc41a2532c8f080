"""The databases and export files of every version load without loss of data."""

import json
from contextlib import closing

import pytest

from bot.exports import schemas
from bot.exports.character import load_character
from bot.models import ChannelCampaignLink, GuildCampaignLink, Macro
from bot.services.undo import list_undo_targets, undo_entries
from bot.services.validation import validate_campaign
from bot.store import Transaction
from rules.core.campaign import Campaign
from rules.registry import GAMES
from tests.bot.samples import (
    VERSIONS,
    get_sample_path,
    import_campaign_sample,
    list_sampled_games,
    open_database_sample,
)


def assert_sample_campaign_is_complete(context):
    """Assert the contents that the sample campaigns of all games and versions share."""
    ann = context.roster.find_character("Ann")
    assert context.containers.hold.find_stack("Rope").quantity == 2
    assert ann.gear.find_stack("Rope").note == "hemp"
    assert context.game.build_sheet_view(ann).weapons
    assert context.game.catalogue["Gem"].price == 5
    assert context.combats.require_current().list_current_combatants()


@pytest.mark.parametrize("game_key", GAMES)
def test_the_latest_version_has_samples_of_every_registered_game(game_key):
    assert get_sample_path(VERSIONS[-1], f"{game_key}-campaign.json").is_file()
    assert get_sample_path(VERSIONS[-1], f"{game_key}-character.json").is_file()


@pytest.mark.parametrize("version", VERSIONS)
def test_a_migrated_database_is_complete_valid_and_undoable(version):
    session = open_database_sample(get_sample_path(version, "database.sql"))
    with closing(session.db):
        transaction = Transaction(session.db)
        [session.guild_id] = transaction.bulk.list_scopes_with(GuildCampaignLink.kind)
        [user_id] = transaction.bulk.list_scopes_with(Macro.kind)
        assert transaction.records.get(user_id, Macro, "sneak").notation == "d20+2"

        links = transaction.records.get_all(session.guild_id, ChannelCampaignLink)
        game_keys = set()
        for channel_key, link in links.items():
            session.channel_id = int(channel_key)
            [gm_id] = transaction.records.get(link.campaign_id, Campaign).gm_ids
            context = session.create_context(gm_id)
            game_keys.add(context.game.key)
            assert_sample_campaign_is_complete(context)
            validate_campaign(context, {session.channel_id})
            undo_entries(context, list_undo_targets(context, 1))
            assert context.containers.hold.find_stack("Rope").quantity == 3

    assert len(links) == len(game_keys)
    # A game that was added after the database was dumped has only export files.
    assert game_keys >= set(list_sampled_games(VERSIONS[0]))


@pytest.mark.parametrize(
    ("version", "game_key"),
    [(version, game_key) for version in VERSIONS for game_key in list_sampled_games(version)],
)
def test_campaign_and_character_files_import_completely(db, version, game_key):
    campaign_path = get_sample_path(version, f"{game_key}-campaign.json")
    [gm_id] = json.loads(campaign_path.read_bytes())["records"]["campaign/"]["gms"]
    context = import_campaign_sample(db, campaign_path, gm_id)
    assert_sample_campaign_is_complete(context)

    content = get_sample_path(version, f"{game_key}-character.json").read_bytes()
    new_character = load_character(context, schemas.parse_export(content, schemas.CharacterFile))
    assert new_character.sheet == context.roster.find_character("Ann").sheet
