"""/character delete."""

import pytest

from tests.cogs.queries import (
    assert_campaign_is_valid,
    read_character_ids,
    read_records,
    read_state,
)
from tests.cogs.scenarios import GAME_KEYS, create_character, start_campaign, start_combat


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_only_the_gm_deletes_a_character_and_can_undo_it(guild, game):
    await start_campaign(guild, game)
    initial_state = read_state(guild)
    character_id = read_character_ids(guild)["Dirk"]
    error_reply = await guild.bob.run_command("/character delete", character="Dirk")
    assert error_reply.is_error("Only the GM")
    assert read_state(guild) == initial_state

    deletion_reply = await guild.gm.run_command("/character delete", character="Dirk")
    assert character_id not in read_records(guild, "character") | read_records(guild, "sheet")
    assert not [stack for stack in read_state(guild)[1] if stack[1].endswith(f"/{character_id}")]
    assert (await guild.bob.run_command("/sheet")).is_error("no character")
    await assert_campaign_is_valid(guild)
    await guild.gm.click_button(deletion_reply, "Undo")
    assert read_state(guild) == initial_state


async def test_deletion_of_a_retired_character_deletes_hirelings_and_does_not_free_the_id(campaign):
    campaign.queue_faces(20)
    await campaign.bob.run_command("/troopers hire", name="Porter", job="Guard")
    await campaign.bob.run_command("/character retire")
    used_ids = set(read_character_ids(campaign).values())
    assert "with 1 hireling" in await campaign.gm.run_command("/character delete", character="Dirk")
    assert list(read_character_ids(campaign)) == ["Vasquez"]
    await create_character(campaign.bob, "Dirk")
    assert read_character_ids(campaign)["Dirk"] not in used_ids
    await assert_campaign_is_valid(campaign)


@pytest.mark.parametrize("name", ["Dirk", "Ogre"])
async def test_combatant_cannot_be_deleted(campaign, name):
    await start_combat(campaign, "troopers")
    expected_state = read_state(campaign)
    error_reply = await campaign.gm.run_command("/character delete", character=name)
    assert error_reply.is_error("is in a fight")
    assert read_state(campaign) == expected_state
