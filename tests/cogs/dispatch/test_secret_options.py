"""The reply to a command with secret options is posted separately, which hides the options."""

import pytest

from tests.cogs.leaks import SECRET_NAME, list_leaks
from tests.cogs.queries import read_character_ids
from tests.cogs.scenarios import start_campaign, start_combat


def require_separate_message(reply):
    """Return `reply`, after checking that it is public and does not carry its options."""
    assert reply.is_posted_separately
    assert not reply.is_private
    return reply


async def test_combat_commands_with_foe_options_post_their_reply_separately(campaign):
    start_reply = require_separate_message(
        await campaign.gm.run_command("/combat start", foe="Guard AC 14 HD 2")
    )
    add_reply = require_separate_message(
        await campaign.gm.run_command("/combat add", foe="Agent 3", name="Old priest")
    )
    assert "The party fights" in start_reply
    assert "Old priest joins" in add_reply
    assert "Old priest" in campaign.get_card()
    assert not await list_leaks(campaign, "AC 14")
    assert not await list_leaks(campaign, "Agent")
    await campaign.gm.click_button(add_reply, "Undo")
    assert "Old priest" not in read_character_ids(campaign)


@pytest.mark.parametrize(
    ("user_name", "command", "options"),
    [
        ("gm", "/gm request", {"what": "WIS", "secret": True, "difficulty": 4}),
        ("gm", "/gm request", {"what": "WIS", "modifier": -3}),
        ("ann", "/roll", {"dice": "d20", "label": SECRET_NAME, "visibility": "gm"}),
        ("ann", "/throw", {"what": "stealth", "visibility": "gm"}),
    ],
    ids=["secret request", "request modifier", "secret roll", "secret throw"],
)
async def test_command_with_secret_options_posts_its_reply_separately(
    campaign, user_name, command, options
):
    require_separate_message(await campaign.get_user(user_name).run_command(command, **options))
    assert not await list_leaks(campaign)


async def test_separately_posted_request_message_is_refreshed(campaign):
    request_message = require_separate_message(
        await campaign.gm.run_command("/gm request", what="WIS", secret=True, difficulty=4)
    )
    await campaign.ann.click_button(request_message, "Throw")
    assert "Vasquez has thrown" in request_message.refetch()


async def test_command_without_secret_options_is_answered_directly(campaign):
    for reply in (
        await campaign.gm.run_command("/party add", item="Rope"),
        await campaign.ann.run_command("/roll", dice="d6"),
    ):
        assert not reply.is_posted_separately
        assert not reply.is_private


async def test_public_command_that_names_a_hidden_npc_posts_its_reply_separately(campaign):
    await campaign.gm.run_command("/gm npc", name=SECRET_NAME, kind="Agent 3")
    await start_combat(campaign, "troopers")
    await campaign.gm.run_command("/combat add", foe=SECRET_NAME, hidden=True)
    require_separate_message(
        await campaign.gm.run_command("/combat next", character=f"Dirk, {SECRET_NAME}")
    )
    require_separate_message(
        await campaign.gm.run_command("/combat remove", target=f"Ogre, {SECRET_NAME}")
    )
    assert not await list_leaks(campaign)


@pytest.mark.parametrize(
    ("options", "is_secret"),
    [({"weapon": "Club"}, False), ({"weapon": "Club 3d8+5"}, True), ({"rolled": 10}, True)],
)
async def test_gm_attack_hides_only_options_that_hold_numbers(guild, options, is_secret):
    await start_campaign(guild, "generic")
    await guild.gm.run_command("/party add", item="Club")
    await guild.gm.run_command("/party take", item="Club", character="Vasquez")
    reply = await guild.gm.run_command("/attack", character="Vasquez", **options)
    assert not reply.is_private
    assert reply.is_posted_separately == is_secret
