"""A harmful action on another player's character needs that player's or the GM's approval."""

import pytest

from tests.cogs.queries import read_sheet, read_state
from tests.cogs.scenarios import start_xerospace_campaign


def queue_failed_purge_faces(guild):
    """Queue the faces with which the patient fails the save and loses 1 WIS."""
    guild.queue_faces(1, 5, 1)


def sum_scores(guild, name):
    return sum(read_sheet(guild, name)["scores"].values())


@pytest.mark.parametrize("approver_name", ["bob", "gm"])
@pytest.mark.usefixtures("purge_kit")
async def test_purge_kit_needs_the_consent_of_the_owner_or_the_gm(campaign, approver_name):
    initial_state = read_state(campaign)
    initial_total = sum_scores(campaign, "Dirk")
    approval_request = await campaign.ann.run_command("/gear use", item="Purge Kit", on="Dirk")
    assert campaign.bob.mention in approval_request
    for user in campaign.ann, campaign.newcomer:
        assert (await user.click_button(approval_request, "Approve")).is_error("Only the GM")
    assert read_state(campaign) == initial_state

    queue_failed_purge_faces(campaign)
    reply = await campaign.get_user(approver_name).click_button(approval_request, "Approve")
    assert "The purge costs" in reply
    error_reply = await campaign.bob.click_stale_button(approval_request, "Approve")
    assert error_reply.is_error("already been settled")
    assert sum_scores(campaign, "Dirk") == initial_total - 1


@pytest.mark.usefixtures("purge_kit")
async def test_declined_purge_changes_nothing(campaign):
    expected_state = read_state(campaign)
    approval_request = await campaign.ann.run_command("/gear use", item="Purge Kit", on="Dirk")
    assert "declined" in await campaign.bob.click_button(approval_request, "Decline")
    error_reply = await campaign.gm.click_stale_button(approval_request, "Approve")
    assert error_reply.is_error("already been settled")
    assert read_state(campaign) == expected_state


@pytest.mark.parametrize(("user_name", "patient"), [("ann", "Vasquez"), ("gm", "Dirk")])
@pytest.mark.usefixtures("purge_kit")
async def test_purge_by_the_owner_or_the_gm_needs_no_consent(campaign, user_name, patient):
    initial_total = sum_scores(campaign, patient)
    queue_failed_purge_faces(campaign)
    await campaign.get_user(user_name).run_command(
        "/gear use", item="Purge Kit", on=patient, character="Vasquez"
    )
    assert sum_scores(campaign, patient) == initial_total - 1


async def test_only_a_second_dose_of_a_booster_drug_needs_consent(campaign):
    drug = "Booster Drug (STR)"
    await campaign.gm.run_command(
        "/gear buy", item=drug, quantity=2, price="0", character="Vasquez"
    )
    reply = await campaign.ann.run_command("/gear use", item=drug, on="Dirk")
    assert "Approve" not in reply.button_labels
    expected_state = read_state(campaign)
    reply = await campaign.ann.run_command("/gear use", item=drug, on="Dirk")
    assert "Approve" in reply.button_labels
    assert read_state(campaign) == expected_state


@pytest.mark.usefixtures("purge_kit")
async def test_purge_of_another_players_hireling_needs_that_players_consent(campaign):
    campaign.queue_faces(20)
    await campaign.bob.run_command("/troopers hire", name="Porter", job="Guard")
    approval_request = await campaign.ann.run_command("/gear use", item="Purge Kit", on="Porter")
    assert f"Waiting for {campaign.bob.mention} or the GM" in approval_request


async def test_harmless_item_needs_no_consent(campaign):
    await campaign.gm.run_command("/gear buy", item="Med Kit", price="0", character="Vasquez")
    await campaign.gm.run_command("/damage", target="Dirk", amount="5")
    reply = await campaign.ann.run_command("/gear use", item="Med Kit", on="Dirk")
    assert "Approve" not in reply.button_labels
    assert read_sheet(campaign, "Dirk").get("lethal", 0) < 5


@pytest.mark.usefixtures("purge_kit")
async def test_consent_from_a_former_owner_is_rejected(campaign):
    approval_request = await campaign.ann.run_command("/gear use", item="Purge Kit", on="Dirk")
    await campaign.gm.run_command(
        "/character edit", character="Dirk", player=campaign.newcomer.actor
    )
    expected_state = read_state(campaign)
    queue_failed_purge_faces(campaign)
    await campaign.bob.click_button(approval_request, "Approve")
    assert read_state(campaign) == expected_state


async def test_risky_revival_in_xerospace_needs_consent(guild):
    await start_xerospace_campaign(guild)
    await guild.gm.run_command("/damage", target="Rook", amount="9")
    unconscious_sheet = read_sheet(guild, "Rook")
    approval_request = await guild.ann.run_command("/throw", what="Medical", against="Rook")
    assert read_sheet(guild, "Rook") == unconscious_sheet
    guild.queue_faces(1, 2)
    assert "revives Rook" in await guild.bob.click_button(approval_request, "Approve")
    assert read_sheet(guild, "Rook") != unconscious_sheet
