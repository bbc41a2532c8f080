"""/roll, macros, roll visibility and /odds."""


async def test_roll_needs_no_campaign_and_works_in_a_direct_message(guild):
    guild.queue_faces(3, 4, 20)
    reply = await guild.ann.run_command("/roll", dice="2d6+1", label="@everyone *run*")
    assert reply.text == "**@\u200beveryone \\*run\\***: 2d6 (3, 4) + 1 = **8**"
    direct_message_result = await guild.ann.actor.user.slash("roll", dice="d20")
    assert direct_message_result.response.content == "d20 (20) = **20**"
    assert (await guild.ann.run_command("/roll", dice="2d6+")).is_error("character 5")
    assert (await guild.ann.run_command("/roll", dice="d6", visibility="gm")).is_error("no GM here")


async def test_roll_again_uses_bonus_of_clicking_user_and_macro_of_author_after_a_restart(campaign):
    await campaign.ann.run_command("/macro save", name="Heave", dice="d20+STR")
    campaign.queue_faces(10, 10)
    reply = await campaign.ann.run_command("/roll", dice="heave+2")
    assert "= **14**" in reply
    await campaign.restart_bot()
    repeat_reply = await campaign.bob.click_button(reply, "Roll again")
    assert "= **12**" in repeat_reply
    assert campaign.bob.mention in repeat_reply


async def test_macros_are_validated_scoped_to_their_user_and_restored_by_undo(guild):
    ann = guild.ann
    for name, expected_error in ("dex", "bonus"), ("d6", "read as dice"), ("two words", "one word"):
        assert (await ann.run_command("/macro save", name=name, dice="1")).is_error(expected_error)
    await ann.run_command("/macro save", name="a", dice="d6")
    await ann.run_command("/macro save", name="b", dice="a+1")
    assert (await ann.run_command("/macro save", name="a", dice="b+1")).is_error("refers to itself")
    assert (await guild.bob.run_command("/roll", dice="a")).is_error("not dice")
    await ann.run_command("/macro delete", name="A")
    assert "d6" not in await ann.run_command("/macro list")
    assert (await ann.run_command("/undo")).is_private
    assert "**a** d6" in await ann.run_command("/macro list")


async def test_dice_autocomplete_lists_the_query_first_and_is_scoped_to_the_guild(guild):
    await guild.ann.run_command("/macro save", name="dodge", dice="d20")
    await guild.ann.run_command("/roll", dice="d12+7")
    assert await guild.ann.list_suggestions("/roll", "dice", "d") == ["d", "dodge", "d12+7"]
    assert await guild.bob.list_suggestions("/roll", "dice", "d") == ["d"]
    direct_message_choices = await guild.ann.actor.user.autocomplete("roll", "dice", "d")
    assert [choice["value"] for choice in direct_message_choices] == ["d", "dodge"]


async def test_secret_roll_is_visible_only_to_the_gm_until_revealed(campaign):
    campaign.queue_faces(17)
    reply = await campaign.ann.run_command("/roll", dice="d20", label="ambush", visibility="gm")
    assert not reply.is_private
    for player_reply in (
        reply,
        await campaign.ann.run_command("/log rolls"),
        await campaign.bob.run_command("/log rolls"),
    ):
        assert "(17)" not in player_reply
        assert "ambush" not in player_reply
    assert "d20" not in await campaign.ann.run_command("/log luck")
    assert (await campaign.ann.click_button(reply, "Show the GM")).is_error("Only the GM")
    gm_reply = await campaign.gm.click_button(reply, "Show the GM")
    assert gm_reply.is_private
    assert "(17)" in gm_reply
    assert not (await campaign.gm.click_button(gm_reply, "Reveal to the table")).is_private
    stale_reply = await campaign.gm.click_stale_button(gm_reply, "Reveal to the table")
    assert stale_reply.is_error("already")
    assert "(17)" in await campaign.bob.run_command("/log rolls")


async def test_private_roll_is_visible_only_to_its_user(campaign):
    campaign.queue_faces(17)
    assert (await campaign.ann.run_command("/throw", what="DEX", visibility="private")).is_private
    assert "(17)" in await campaign.ann.run_command("/log rolls")
    assert "(17)" not in await campaign.gm.run_command("/log rolls")


async def test_odds_reports_probability_mean_and_range_within_the_complexity_limit(campaign):
    reply = await campaign.ann.run_command("/odds", dice="2d6 8+")
    assert "**41.7%**" in reply
    assert "Mean **7.00** · range 2 to 12" in reply
    assert max(map(len, reply.text.split("```")[1].splitlines())) <= 28
    assert "**40%**" in await campaign.ann.run_command("/odds", dice="d20+STR vs 15")
    reply = await campaign.ann.run_command("/odds", dice="d6! >= 100")
    assert "under 0.1%" in reply
    assert "1 to no limit" in reply
    assert (await campaign.ann.run_command("/odds", dice="100d100")).is_error("Try fewer dice")
