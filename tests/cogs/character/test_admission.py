"""When a new character needs approval, and the campaign's character limit."""

import pytest

from tests.cogs.queries import assert_campaign_is_valid, read_character_ids
from tests.cogs.scenarios import GAME_KEYS, create_character, erase_personal_data, start_campaign


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_third_character_needs_approval_even_after_retiring(guild, game):
    await start_campaign(guild, game)
    await guild.ann.run_command("/character retire")
    assert "joins the party" in await create_character(guild.ann, "Second")
    await guild.ann.run_command("/character retire")
    approval_request = await create_character(guild.ann, "Third")
    assert "Waiting for the GM" in approval_request
    assert (await guild.ann.click_button(approval_request, "Approve")).is_error("Only the GM")
    assert "Third" not in read_character_ids(guild)

    await guild.gm.click_button(approval_request, "Approve")
    assert "Third" in await guild.ann.run_command("/sheet")
    error_reply = await guild.gm.click_stale_button(approval_request, "Approve")
    assert error_reply.is_error("already been settled")
    await assert_campaign_is_valid(guild)


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_dead_character_allows_one_replacement_without_approval(guild, game):
    await start_campaign(guild, game)
    await create_character(guild.ann, "Second")
    for _ in range(2):  # in Blaster!, the first /damage only sets the dying state
        await guild.gm.run_command("/damage", target="Second", amount="999")
    if game == "xerospace":  # damage alone never kills
        await guild.gm.run_command(
            "/character edit", character="Second", number="State", value="dead"
        )
    assert "joins the party" in await create_character(guild.ann, "Third")
    assert "Waiting for the GM" in await create_character(guild.ann, "Fourth")


async def test_killing_own_characters_does_not_allow_unlimited_replacements(campaign):
    await create_character(campaign.ann, "Second")
    await campaign.ann.run_command("/damage", target="Second", amount="999")
    await create_character(campaign.ann, "Third")
    await campaign.ann.run_command("/damage", target="Third", amount="999")
    assert "Waiting for the GM" in await create_character(campaign.ann, "Fourth")


async def test_repeated_erasure_does_not_reset_the_character_allowance(campaign):
    await create_character(campaign.ann, "Second")
    for _ in range(2):
        await erase_personal_data(campaign.ann)
        for name in "First", "Second":
            assert "joins the party" in await create_character(campaign.ann, name)
    await erase_personal_data(campaign.ann)
    assert "Waiting for the GM" in await create_character(campaign.ann, "Seventh")


async def test_characters_of_the_gm_need_no_approval(campaign):
    for name in "First", "Second", "Third":
        assert "joins the party" in await create_character(campaign.gm, name)


async def test_foes_do_not_count_against_the_character_limit(campaign, monkeypatch):
    monkeypatch.setattr("bot.services.state.roster.MAX_CHARACTERS", 3)
    await campaign.gm.run_command("/combat start", foe="Gangboy", count=3)
    assert "joins the party" in await create_character(campaign.newcomer, "Third")
    assert (await create_character(campaign.ann, "Fourth")).is_error("/character delete")
    assert "joins the fight" in await campaign.gm.run_command("/combat add", foe="Bug")
    await campaign.gm.run_command("/character delete", character="Third")
    assert "joins the party" in await create_character(campaign.ann, "Fourth")
