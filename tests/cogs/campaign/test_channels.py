"""Which campaign a channel, a thread or a guild resolves to."""

from tests.cogs.scenarios import create_thread, join_new_guild


async def test_each_linked_channel_has_its_own_combat(campaign):
    linked_channel = campaign.create_channel("bridge")
    linked_gm = campaign.gm.with_channel(linked_channel)
    error_reply = await campaign.ann.with_channel(linked_channel).run_command(
        "/campaign link", name="Weyn"
    )
    assert error_reply.is_error("run no campaign")
    await linked_gm.run_command("/campaign link", name="weyn")
    await campaign.gm.run_command("/combat start", foe="Gangboy", who="Vasquez")
    [tracker] = (await linked_gm.run_command("/combat start", foe="Bug")).followups
    assert "Dirk" in tracker
    assert "Vasquez" not in tracker
    assert (await linked_gm.run_command("/campaign unlink")).is_error("fight here")
    await campaign.gm.click_button(await campaign.gm.run_command("/combat end"), "End the fight")
    assert "Bug" in (await campaign.gm.run_command("/combat move")).followups[0]
    await linked_gm.run_command("/campaign unlink")
    error_reply = await campaign.bob.with_channel(linked_channel).run_command("/sheet")
    assert error_reply.is_error("no campaign")


async def test_player_in_two_campaigns_has_a_separate_character_in_each(campaign):
    ann = campaign.ann.with_channel(campaign.create_channel("other"))
    await ann.run_command("/campaign start", name="Other", game="blaster")
    await ann.run_command("/character create", name="Flash", quick=True)
    assert "Flash" in await ann.run_command("/sheet")
    assert "Vasquez" in await campaign.ann.run_command("/sheet")


async def test_thread_uses_the_campaign_of_its_channel_until_it_has_its_own(campaign):
    gm = campaign.gm.with_channel(await create_thread(campaign))
    assert "Weyn" in await gm.run_command("/campaign status")
    await gm.run_command("/campaign start", name="Aside")
    assert "Aside" in await gm.run_command("/campaign status")
    error_reply = await campaign.ann.run_command("/campaign start", name="Coup")
    assert error_reply.is_error("already played here")


async def test_characters_are_not_visible_in_another_guild(campaign):
    [ann] = join_new_guild(campaign, campaign.ann)
    await ann.run_command("/campaign start", name="Other")
    assert (await ann.run_command("/sheet", character="Vasquez")).is_error("nobody here")
    assert await ann.list_suggestions("/sheet", "character") == []
