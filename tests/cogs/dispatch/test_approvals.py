"""Withdrawing an approval request, and approving a stale one."""

import pytest

from tests.cogs.queries import read_records, read_state
from tests.cogs.scenarios import create_character


@pytest.mark.parametrize("method", ["command", "button"])
@pytest.mark.parametrize("kind", ["sale", "consent", "character"])
@pytest.mark.usefixtures("purge_kit")
async def test_player_withdraws_their_own_approval_request(campaign, kind, method):
    ann = campaign.ann
    await create_character(ann, "Second")
    await ann.run_command("/character use", character="Vasquez")
    expected_state = read_state(campaign)
    command, options = {
        "sale": ("/gear sell", {"item": "Purge Kit", "price": "9999"}),
        "consent": ("/gear use", {"item": "Purge Kit", "on": "Dirk"}),
        "character": ("/character create", {"name": "Third", "quick": True}),
    }[kind]
    approval_request = await ann.run_command(command, **options)
    error_reply = await campaign.newcomer.click_button(approval_request, "Decline")
    assert error_reply.is_error("Only the GM")
    assert read_records(campaign, "petition")

    if method == "command":
        withdrawal_reply = await ann.run_command("/undo")
    else:
        withdrawal_reply = await ann.click_button(approval_request, "Decline")
    assert "withdrawn" in withdrawal_reply
    assert not read_records(campaign, "petition")
    error_reply = await campaign.gm.click_stale_button(approval_request, "Approve")
    assert error_reply.is_error("already been settled")
    assert read_state(campaign) == expected_state


async def test_undo_reverts_a_change_made_after_a_request_before_withdrawing_it(campaign):
    await campaign.ann.run_command("/gear sell", item="Auto Gun", price="9999")
    await campaign.ann.run_command("/party add", item="Rope")
    assert "Rope" in await campaign.ann.run_command("/undo")
    assert read_records(campaign, "petition")
    assert "withdrawn" in await campaign.ann.run_command("/undo")
    assert not read_records(campaign, "petition")


async def test_approving_a_sale_by_a_deleted_character_changes_nothing(campaign):
    approval_request = await campaign.ann.run_command("/gear sell", item="Auto Gun", price="9999")
    await campaign.gm.run_command("/character delete", character="Vasquez")
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(approval_request, "Approve")).is_error("no longer here")
    assert read_state(campaign) == expected_state
