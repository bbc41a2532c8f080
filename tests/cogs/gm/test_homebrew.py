"""Homebrew items and creatures, and their visibility to players."""

import pytest

from tests.cogs.leaks import list_leaks
from tests.cogs.queries import get_last_entry_number, read_records
from tests.cogs.scenarios import FOE_BY_GAME, GAME_KEYS, start_campaign
from tests.support.simcord_harness import query_rows


async def test_homebrew_works_in_lookup_purchases_and_combat(campaign):
    gm = campaign.gm
    bob = campaign.bob
    error_reply = await gm.run_command(
        "/gm homebrew", name="Ray", kind="weapon", stats="damage 2#d6"
    )
    assert error_reply.is_error("plain")
    await gm.run_command(
        "/gm homebrew", name="Ray", kind="weapon", stats="damage 3d4, range 80, price 1,200"
    )
    await gm.run_command("/gm homebrew", name="handgun", stats="damage 1d4")
    await gm.run_command(
        "/gm homebrew", name="Grue", kind="creature", stats="AC 11 HP 40 damage 1d4", shared=True
    )
    assert "3d4 · 80 ft" in await bob.run_command("/lookup", name="ray")
    assert "1d4 · 50 ft" in await bob.run_command("/lookup", name="handgun")
    assert "AC 11" in await bob.run_command("/lookup", name="grue")
    assert "1,200 Cr" in await bob.run_command("/gear buy", item="Ray")
    campaign.queue_faces(5, 2, 15, 4, 4, 4)
    await gm.run_command("/combat start", foe="Grue")
    assert "hits Grue for 12" in await bob.run_command("/attack", weapon="Ray")


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_homebrew_creature_is_secret_until_shared(guild, game):
    await start_campaign(guild, game)
    stats = {"xerospace": "Life 12 Pistol 33", "traveller": "9A7666 Revolver-1"}.get(
        game, FOE_BY_GAME[game].removeprefix("Ogre ")
    )
    gm = guild.gm
    bob = guild.bob
    await gm.run_command("/gm homebrew", name="Zorgling", kind="creature", stats=stats)
    assert list(read_records(guild, "homebrew")) == ["zorgling"]
    assert "Zorgling" not in await bob.list_suggestions("/lookup", "name", "Zorg")
    assert "Zorgling" not in await bob.list_suggestions("/throw", "against", "Zorg")
    assert "Zorgling" not in await bob.run_command("/lookup", name="Zorglin")
    assert stats not in await bob.run_command("/lookup", name="Zorgling")
    assert not await list_leaks(guild, stats)

    await gm.run_command("/gm homebrew", name="Zorgling", shared=True)
    assert stats in await bob.run_command("/lookup", name="Zorgling")
    await gm.run_command("/gm homebrew", name="Zorgling", shared=False)
    assert stats not in await bob.run_command("/lookup", name="Zorgling")


async def test_player_cannot_throw_against_a_secret_creature(campaign):
    await campaign.gm.run_command(
        "/gm homebrew", name="Zorgling", kind="creature", stats="AC 11 HP 40 ST 9"
    )
    entry_number = get_last_entry_number(campaign)
    assert (await campaign.bob.run_command("/throw", what="STR", against="Zorgling")).is_error()
    assert (await campaign.bob.run_command("/negotiate", against="Zorgling")).is_error()
    assert get_last_entry_number(campaign) == entry_number


async def test_table_or_creature_stored_without_a_secret_field_is_secret(campaign):
    await campaign.gm.run_command("/table save", name="Loot", entries="Ring; Crown")
    await campaign.gm.run_command("/gm homebrew", name="Grue", kind="creature", stats="AC 11 HP 40")
    statement = "SELECT body ->> 'secret' FROM records WHERE body ->> 'name' IN ('Loot', 'Grue')"
    assert query_rows(campaign, statement) == [(None,), (None,)]
    assert (await campaign.bob.run_command("/table roll", name="Loot")).is_error()
    assert "AC 11" not in await campaign.bob.run_command("/lookup", name="Grue")
