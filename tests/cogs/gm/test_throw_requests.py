"""Throws that the GM requests from the party."""

from tests.cogs.queries import read_records


async def test_request_accepts_one_throw_per_character(campaign):
    assert (await campaign.gm.run_command("/gm request", what="nonsense")).is_error("no throw")
    request_message = await campaign.gm.run_command("/gm request", what="perception")
    assert "A throw that the GM asked for" in await campaign.ann.run_command("/campaign status")
    campaign.queue_faces(20, 1)
    await campaign.ann.click_button(request_message, "Throw")
    assert (await campaign.ann.click_button(request_message, "Throw")).is_error("No throw")
    assert "Vasquez, Perception: success" in request_message.refetch()
    error_reply = await campaign.ann.click_button(request_message, "GM")
    assert error_reply.is_error("Only the GM")
    gm_view = await campaign.gm.click_button(request_message, "GM")
    await campaign.gm.click_button(gm_view, "Throw for the rest")
    assert "Dirk, Perception: failure" in request_message.refetch()
    assert request_message.refetch().button_labels == ["Details"]


async def test_results_of_a_secret_request_are_visible_only_to_the_gm(campaign):
    request_message = await campaign.gm.run_command(
        "/gm request", what="WIS", who="Vasquez", secret=True
    )
    campaign.queue_faces(17)
    player_replies = [
        await campaign.ann.click_button(request_message, "Throw"),
        request_message.refetch(),
        await campaign.ann.run_command("/log rolls"),
    ]
    assert not any("(17)" in reply or "success" in reply for reply in player_replies)
    assert "(17)" in await campaign.gm.click_button(request_message, "GM")


async def test_withdrawal_of_a_partly_answered_request_keeps_its_throws(campaign):
    request_message = await campaign.gm.run_command("/gm request", what="perception")
    await campaign.ann.click_button(request_message, "Throw")
    error_reply = await campaign.bob.click_button(request_message, "GM")
    assert error_reply.is_error("Only the GM")
    assert read_records(campaign, "request")

    gm_view = await campaign.gm.click_button(request_message, "GM")
    withdrawal_reply = await campaign.gm.click_button(gm_view, "Withdraw")
    assert not read_records(campaign, "request")
    assert "Throw" not in request_message.refetch().button_labels
    assert "Vasquez, Perception" in await campaign.bob.run_command("/log rolls")

    [new_request_message] = (await campaign.gm.click_button(withdrawal_reply, "Undo")).followups
    assert "Vasquez, Perception" in new_request_message
    assert (await campaign.ann.click_button(new_request_message, "Throw")).is_error("No throw")
    await campaign.bob.click_button(new_request_message, "Throw")
    assert "Dirk, Perception" in new_request_message.refetch()
