"""Awarding and subtracting XP, and levelling up."""

import pytest

from tests.cogs.queries import read_quantities, read_state, read_xp
from tests.cogs.scenarios import start_campaign


@pytest.mark.parametrize("game", ["troopers", "blaster", "vitality"])
async def test_negative_xp_award_cancels_an_equal_award(guild, game):
    await start_campaign(guild, game)
    initial_state = read_state(guild)
    await guild.gm.run_command("/xp", amount="8")
    assert read_state(guild) != initial_state
    await guild.gm.run_command("/xp", amount="-8")
    assert read_state(guild) == initial_state


async def test_negative_xp_award_subtracts_xp_but_not_below_zero(campaign):
    await campaign.gm.run_command("/xp", amount="1000")
    initial_xp = read_xp(campaign, "Dirk")
    other_xp = read_xp(campaign, "Vasquez")
    assert (await campaign.bob.run_command("/xp", amount="-500")).is_error("Only the GM")
    await campaign.gm.run_command("/xp", amount="-500", character="Dirk")
    assert read_xp(campaign, "Dirk") == initial_xp // 2
    await campaign.gm.run_command("/xp", amount="-5000", character="Dirk")
    assert (read_xp(campaign, "Dirk"), read_xp(campaign, "Vasquez")) == (0, other_xp)


async def test_credit_removal_offers_to_subtract_the_xp_once(campaign):
    await campaign.gm.run_command("/party credits", amount="10000")
    initial_xp = read_xp(campaign, "Dirk")
    removal_reply = await campaign.gm.run_command("/party credits", amount="-9000")
    label = "Take back 4,500 XP each"
    assert (await campaign.bob.click_button(removal_reply, label)).is_error("Only the GM")
    assert read_xp(campaign, "Dirk") == initial_xp
    await campaign.gm.click_button(removal_reply, label)
    error_reply = await campaign.gm.click_button(removal_reply, label)
    assert error_reply.is_error("already been taken back")
    assert read_xp(campaign, "Dirk") == initial_xp // 10
    assert read_quantities(campaign) == {"Credits": 1000}


async def test_undone_credit_removal_has_no_button_to_subtract_xp(campaign):
    await campaign.gm.run_command("/party credits", amount="10000")
    expected_state = read_state(campaign)
    removal_reply = await campaign.gm.run_command("/party credits", amount="-9000")
    assert "Undone" in await campaign.gm.click_button(removal_reply, "Undo")
    assert "Take back 4,500 XP each" not in removal_reply.refetch().button_labels
    assert read_state(campaign) == expected_state


async def test_xp_award_has_a_button_that_opens_the_level_up_wizard(campaign):
    bob = campaign.bob
    award_reply = await campaign.gm.run_command("/xp", amount="1k", reason="the heist")
    assert award_reply.button_labels == ["Level up Dirk", "Undo"]
    error_reply = await campaign.ann.click_button(award_reply, "Level up Dirk")
    assert error_reply.is_error("not your character")
    reply = await bob.click_button(award_reply, "Level up Dirk")
    wizard_step = await bob.click_button(reply, "Hunter 2")
    modal = await bob.click_button(wizard_step, "Something else…")
    wizard_step = await bob.submit_form(modal, "Xenobiology")
    wizard_step = await bob.click_button(wizard_step, "Awaken")
    campaign.queue_faces(5)
    level_up_reply = await bob.select_option(wizard_step, "ESP")
    assert "now **12**" in level_up_reply
    roll_reply = await bob.run_command("/throw", what="xenobiology")
    assert "+ 1 skill" in await bob.click_button(roll_reply, "Details")
    assert (await bob.click_button(award_reply, "Level up Dirk")).is_error("needs 1,200 more XP")
    assert (await campaign.gm.click_button(award_reply, "Undo")).is_error("Dirk is now Hunter 2")
