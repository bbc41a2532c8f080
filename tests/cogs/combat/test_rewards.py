"""The XP and loot that are awarded at the end of a combat."""

from tests.cogs.queries import read_records, read_xp


async def test_stale_end_button_shows_the_current_xp_before_awarding_it(campaign):
    await campaign.gm.run_command("/combat start", foe="Gangboy", count=6)
    await campaign.gm.run_command("/damage", target="Gangboy 1-3", amount="99")
    review = await campaign.gm.run_command("/combat end")
    stale_label = review.button_labels[0]
    stale_xp = int(stale_label.split()[2])
    await campaign.gm.run_command("/damage", target="Gangboy 4-6", amount="99")

    updated_review = await campaign.gm.click_button(review, stale_label)
    assert "has changed" in updated_review
    assert read_xp(campaign, "Dirk") == 0
    end_reply = await campaign.gm.click_button(updated_review, f"End, with {2 * stale_xp} XP each")
    assert f"{2 * stale_xp} XP each" in end_reply
    assert read_xp(campaign, "Dirk") >= 2 * stale_xp
    assert not read_records(campaign, "fight")


async def test_stale_end_button_awards_no_xp_for_a_kill_that_was_undone(campaign):
    await campaign.gm.run_command("/combat start", foe="Gangboy")
    await campaign.gm.run_command("/damage", target="Gangboy", amount="99")
    review = await campaign.gm.run_command("/combat end")
    await campaign.gm.run_command("/undo")
    assert "has changed" in await campaign.gm.click_button(review, review.button_labels[0])
    assert read_xp(campaign, "Dirk") == 0


async def test_combat_end_awards_xp_and_loot_and_can_be_undone(campaign, card):
    gm = campaign.gm
    await gm.run_command("/combat add", foe="Skinny Agent 3")
    await gm.run_command("/combat remove", target="Ogre", because="fled")
    [victory_reply] = (await gm.run_command("/damage", target="Agent", amount="99")).followups
    review = await gm.click_button(victory_reply, "End the fight")
    end_reply = await gm.click_button(review, "End, with 400 XP each")
    assert "Vasquez: +440" in end_reply
    assert "Handgun" in await gm.run_command("/party show")
    assert "over" in victory_reply.refetch()
    assert not card.refetch().button_labels
    await gm.click_button(end_reply, "Undo")
    assert "Handgun" not in await gm.run_command("/party show")
    modal = await gm.click_button(await gm.run_command("/combat end"), "Change the XP…")
    assert "Vasquez: +110" in (await gm.submit_form(modal, "100"))
