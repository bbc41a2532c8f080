"""/undo: which changes it selects, who may run it, and when it requires confirmation."""

import pytest

from tests.cogs.queries import (
    assert_campaign_is_valid,
    read_character_ids,
    read_quantities,
    read_state,
)
from tests.cogs.scenarios import GAME_KEYS, confirm_undo, start_campaign


async def test_undo_after_a_throw_request_withdraws_it_and_deletes_no_character(campaign):
    initial_state = read_state(campaign)
    request_message = await campaign.gm.run_command("/gm request", what="perception")
    assert "Undone:** The GM asks for a throw" in await campaign.gm.run_command("/undo")
    assert read_state(campaign) == initial_state
    assert "Throw" not in request_message.refetch().button_labels
    assert "A throw that the GM asked for" not in await campaign.ann.run_command("/campaign status")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("/say", {"text": "Hello", "character": "Vasquez"}),
        ("/roll", {"dice": "d20"}),
        ("/roll", {"dice": "d20", "visibility": "private"}),
        ("/throw", {"what": "STR", "character": "Vasquez"}),
    ],
    ids=["speech", "roll", "private roll", "throw"],
)
@pytest.mark.parametrize("user_name", ["gm", "ann"])
async def test_undo_past_the_latest_action_requires_confirmation(
    campaign, user_name, command, options
):
    user = campaign.get_user(user_name)
    await user.run_command("/party add", item="Rope")
    await user.invoke_command(command, **options)
    confirmation = await user.run_command("/undo")
    assert confirmation.is_private
    assert "Rope added" in confirmation
    assert "not the last thing that you did" in confirmation
    assert read_quantities(campaign) == {"Rope": 1}
    assert "Undone" in await confirm_undo(user, confirmation)
    assert not read_quantities(campaign)


async def test_undo_of_the_latest_action_needs_no_confirmation_after_reads_and_other_users(
    campaign,
):
    await campaign.ann.run_command("/party add", item="Rope")
    await campaign.ann.run_command("/log changes")
    await campaign.ann.run_command("/sheet")
    await campaign.bob.run_command("/roll", dice="d20")
    assert "Undone" in await campaign.ann.run_command("/undo")
    assert not read_quantities(campaign)


@pytest.mark.parametrize(("age_seconds", "is_confirmation_required"), [(590, False), (610, True)])
async def test_undo_of_a_change_over_ten_minutes_old_requires_confirmation(
    campaign, age_seconds, is_confirmation_required
):
    add_reply = await campaign.ann.run_command("/party add", item="Rope")
    await campaign.env.advance_time(age_seconds)
    reply = await campaign.ann.click_button(add_reply, "Undo")
    assert ("over 10 minutes old" in reply) == is_confirmation_required
    assert bool(read_quantities(campaign)) == is_confirmation_required


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_undo_that_deletes_a_character_requires_confirmation_and_can_be_redone(guild, game):
    await start_campaign(guild, game)
    initial_state = read_state(guild)
    confirmation = await guild.gm.run_command("/undo")
    assert "Dirk joins the party" in confirmation
    assert "deletes a character" in confirmation
    assert read_state(guild) == initial_state

    undo_reply = await confirm_undo(guild.gm, confirmation)
    assert list(read_character_ids(guild)) == ["Vasquez"]
    await assert_campaign_is_valid(guild)
    await guild.gm.click_button(undo_reply, "Redo")
    assert read_state(guild) == initial_state


async def test_confirmation_undoes_only_the_changes_that_it_listed(campaign):
    for item in "Rope", "Flare":
        await campaign.gm.run_command("/party add", item=item)
    await campaign.gm.run_command("/roll", dice="d6")
    confirmation = await campaign.gm.run_command("/undo", steps=2)
    await campaign.ann.run_command("/party add", item="Tent")
    await confirm_undo(campaign.gm, confirmation)
    assert read_quantities(campaign) == {"Tent": 1}


async def test_confirmation_is_rejected_if_a_listed_change_was_undone_meanwhile(campaign):
    await campaign.gm.run_command("/party add", item="Rope")
    add_reply = await campaign.ann.run_command("/party add", item="Flare")
    await campaign.gm.run_command("/roll", dice="d6")
    confirmation = await campaign.gm.run_command("/undo", steps=2)
    await campaign.ann.click_button(add_reply, "Undo")
    assert (await confirm_undo(campaign.gm, confirmation)).is_private
    assert read_quantities(campaign) == {"Rope": 1}


async def test_undo_of_a_campaign_link_keeps_the_campaign_reachable(campaign):
    other_gm = campaign.gm.with_channel(campaign.create_channel("bridge"))
    link = await other_gm.run_command("/campaign link", name="Weyn")
    assert "Undone" in await other_gm.click_button(link, "Undo")
    assert (await other_gm.run_command("/campaign status")).is_error("no campaign")
    assert "Weyn" in await campaign.gm.run_command("/campaign status")


async def test_undo_checks_ownership_and_dependencies_and_keeps_the_roll_log(campaign):
    gm = campaign.gm
    ann = campaign.ann
    bob = campaign.bob
    add_reply = await gm.run_command("/party add", item="Rope", quantity="2")
    ann_take_reply = await ann.run_command("/party take", item="Rope")
    bob_take_reply = await bob.run_command("/party take", item="Rope")
    assert (await ann.click_button(bob_take_reply, "Undo")).is_error("someone else's")
    assert (await gm.click_button(add_reply, "Undo")).is_error("Dirk takes Rope")
    undo_reply = await ann.click_button(ann_take_reply, "Undo")
    assert "Undone:** Vasquez takes Rope" in undo_reply
    assert not undo_reply.is_private
    assert (await ann.click_stale_button(ann_take_reply, "Undo")).is_error("already been undone")

    campaign.queue_faces(19, 3)
    await bob.run_command("/attack", target="Vasquez")
    assert (await bob.run_command("/undo")).is_error("only the GM")
    await gm.run_command("/undo", steps=3)
    assert "10/10 HP" in await ann.run_command("/sheet")
    assert "No items" in await ann.run_command("/party show")
    assert "against AC 17 · 19 ✓" in await ann.run_command("/log rolls")
    assert "undone by" in await ann.run_command("/log changes")


async def test_multi_step_undo_keeps_the_campaign_and_buttons_of_an_undone_one_are_stale(campaign):
    sheet = await campaign.ann.run_command("/sheet")
    await campaign.gm.click_button(await campaign.gm.run_command("/undo", steps=25), "Yes, undo")
    assert "Weyn" in await campaign.gm.run_command("/campaign status")
    await campaign.gm.run_command("/undo")
    await campaign.gm.run_command("/campaign start", name="Second")
    await campaign.ann.run_command("/character create", name="New", quick=True)
    assert (await campaign.ann.select_option(sheet, "STR")).is_error("out of date")
