"""Archiving and deleting a campaign."""

from tests.cogs.queries import find_user_data


async def test_deleting_a_campaign_removes_its_bytes(campaign):
    await campaign.gm.run_command("/gm note", title="Plot", text="Tethys")
    confirmation = await campaign.gm.run_command("/campaign delete")
    await campaign.gm.click_button(confirmation, "Delete for good")
    assert not find_user_data(campaign, campaign.ann, "Vasquez", "Tethys", "Weyn")


async def test_archive_keeps_the_data_and_deletion_requires_confirmation(campaign):
    await campaign.gm.run_command("/campaign archive")
    assert (await campaign.ann.run_command("/sheet")).is_error("no campaign")
    await campaign.gm.run_command("/campaign link", name="Weyn")
    confirmation = await campaign.gm.run_command("/campaign delete")
    assert confirmation.message.attachments
    assert "Vasquez" in await campaign.ann.run_command("/sheet")
    await campaign.gm.click_button(confirmation, "Delete for good")
    error_reply = await campaign.gm.run_command("/campaign link", name="Weyn")
    assert error_reply.is_error("run no campaign")
