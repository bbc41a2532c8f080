"""The Redo button of an undo."""

import pytest

from tests.cogs.queries import assert_campaign_is_valid, read_quantities, read_state
from tests.cogs.scenarios import confirm_undo
from tests.support.simcord_harness import query_rows


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("/party add", {"item": "Rope", "quantity": "3", "note": "hemp"}),
        ("/party credits", {"amount": "3d6x100"}),
        ("/gear buy", {"item": "Med Kit", "character": "Dirk"}),
        ("/attack", {"character": "Dirk", "target": "Vasquez", "modifier": 20}),
        ("/combat start", {"foe": "Gangboy", "count": 2}),
        ("/character retire", {"character": "Dirk"}),
        ("/character delete", {"character": "Dirk"}),
        ("/gm note", {"title": "Plot", "text": "Twist"}),
        ("/gm remind", {"when": "2d", "text": "Play"}),
        ("/gm request", {"what": "perception"}),
        ("/campaign rules", {"rule": "Nudge after", "setting": "1h"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_undo_and_redo_alternate_between_the_exact_states(campaign, command, options):
    initial_state = read_state(campaign)
    await campaign.gm.run_command(command, **options)
    changed_state = read_state(campaign)
    assert changed_state != initial_state
    for _ in range(2):
        undo_reply = await campaign.gm.run_command("/undo")
        assert read_state(campaign) == initial_state
        assert "Redone" in await campaign.gm.click_button(undo_reply, "Redo")
        assert read_state(campaign) == changed_state
    await assert_campaign_is_valid(campaign)


async def test_redo_restores_every_step_of_a_multi_step_undo_after_a_restart(campaign):
    initial_state = read_state(campaign)
    await campaign.gm.run_command("/party add", item="Rope", quantity="3")
    await campaign.ann.run_command("/party take", item="Rope", quantity="2")
    await campaign.ann.run_command("/gear give", item="Rope", to="Dirk")
    changed_state = read_state(campaign)
    undo_reply = await campaign.gm.run_command("/undo", steps=3)
    assert read_state(campaign) == initial_state
    await campaign.restart_bot()
    assert "and 2 more" in await campaign.gm.click_button(undo_reply, "Redo")
    assert read_state(campaign) == changed_state


async def test_redo_of_a_multi_step_undo_is_atomic(campaign):
    await campaign.gm.run_command("/party add", item="Rope")
    await campaign.gm.run_command("/party add", item="Flare")
    await campaign.ann.run_command("/party take", item="Rope")
    undo_reply = await campaign.gm.run_command("/undo", steps=2)
    await campaign.bob.run_command("/party take", item="Rope")
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(undo_reply, "Redo")).is_error()
    assert read_state(campaign) == expected_state


async def test_second_click_of_undo_or_redo_changes_nothing(campaign):
    add_reply = await campaign.ann.run_command("/party add", item="Rope")
    undo_reply = await campaign.ann.click_button(add_reply, "Undo")
    assert (await campaign.ann.click_stale_button(add_reply, "Undo")).is_error(
        "already been undone"
    )
    redo_reply = await campaign.ann.click_button(undo_reply, "Redo")
    assert (await campaign.ann.click_stale_button(undo_reply, "Redo")).is_error(
        "already been redone"
    )
    assert read_quantities(campaign) == {"Rope": 1}

    await campaign.ann.click_button(redo_reply, "Undo")
    assert (await campaign.ann.click_button(undo_reply, "Redo")).is_error("already been redone")
    assert not read_quantities(campaign)


@pytest.mark.parametrize(
    ("undo_user_name", "redo_user_name", "is_allowed"),
    [
        ("ann", "ann", True),
        ("ann", "gm", True),
        ("ann", "bob", False),
        ("ann", "newcomer", False),
        ("gm", "ann", False),
    ],
)
async def test_only_the_gm_or_the_user_who_undid_can_redo(
    campaign, undo_user_name, redo_user_name, is_allowed
):
    add_reply = await campaign.ann.run_command("/party add", item="Rope")
    undo_reply = await campaign.get_user(undo_user_name).click_button(add_reply, "Undo")
    reply = await campaign.get_user(redo_user_name).click_button(undo_reply, "Redo")
    assert ("Redone" in reply) == is_allowed
    assert bool(read_quantities(campaign)) == is_allowed


async def test_removed_player_cannot_redo(campaign):
    reply = await campaign.ann.run_command("/party add", item="Rope")
    undo_reply = await campaign.ann.click_button(reply, "Undo")
    await campaign.gm.run_command("/campaign players", remove=campaign.ann.actor)
    assert (await campaign.ann.click_button(undo_reply, "Redo")).is_error("not in this campaign")
    assert not read_quantities(campaign)


async def test_former_gm_cannot_redo_a_gm_only_change(campaign):
    reply = await campaign.gm.run_command("/party credits", amount="500")
    undo_reply = await campaign.gm.click_button(reply, "Undo")
    await campaign.gm.run_command("/campaign gm", member=campaign.ann.actor)
    assert (await campaign.gm.click_button(undo_reply, "Redo")).is_error("Ask the GM")
    assert not read_quantities(campaign)


async def test_redo_is_rejected_if_it_would_duplicate_a_container_name(campaign):
    reply = await campaign.gm.run_command("/party containers", add="Ship")
    undo_reply = await campaign.gm.click_button(reply, "Undo")
    await campaign.gm.run_command("/party containers", add="Ship")
    expected_state = read_state(campaign)
    error_reply = await campaign.gm.click_button(undo_reply, "Redo")
    assert error_reply.is_error("two containers are called Ship")
    assert read_state(campaign) == expected_state


async def test_redo_of_a_combat_start_is_rejected_if_a_combatant_was_deleted_since(campaign):
    await campaign.gm.run_command("/combat start", foe="Gangboy")
    undo_reply = await campaign.gm.run_command("/undo")
    await campaign.gm.run_command("/character delete", character="Dirk")
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(undo_reply, "Redo")).is_error()
    assert read_state(campaign) == expected_state


async def test_redo_of_a_payment_is_rejected_if_its_recipient_was_deleted_since(campaign):
    payment_reply = await campaign.ann.run_command("/gear pay", amount="100", to="Dirk")
    undo_reply = await campaign.ann.click_button(payment_reply, "Undo")
    await campaign.gm.run_command("/character delete", character="Dirk")
    expected_state = read_state(campaign)
    assert (await campaign.ann.click_button(undo_reply, "Redo")).is_error()
    assert read_state(campaign) == expected_state


async def test_only_its_gm_can_redo_an_undone_campaign_start(guild):
    start_reply = await guild.gm.run_command("/campaign start", name="Weyn")
    expected_state = read_state(guild)
    undo_reply = await guild.gm.click_button(start_reply, "Undo")
    assert (await guild.gm.run_command("/campaign status")).is_error("no campaign")
    assert (await guild.ann.click_button(undo_reply, "Redo")).is_error("Only its GM")
    assert "Redone" in await guild.gm.click_button(undo_reply, "Redo")
    assert read_state(guild) == expected_state
    reply = await guild.ann.run_command("/character create", name="Jo", quick=True)
    assert "joins the party" in reply


async def test_redo_of_a_campaign_start_does_not_replace_a_newer_campaign(guild):
    reply = await guild.gm.run_command("/campaign start", name="Weyn")
    undo_reply = await guild.gm.click_button(reply, "Undo")
    await guild.ann.run_command("/campaign start", name="Rim")
    expected_state = read_state(guild)
    assert (await guild.gm.click_button(undo_reply, "Redo")).is_error()
    assert read_state(guild) == expected_state


@pytest.mark.parametrize("has_campaign", [False, True])
async def test_macro_is_undone_and_redone_in_private(guild, has_campaign):
    if has_campaign:
        await guild.ann.run_command("/campaign start", name="Weyn")
        await guild.env.advance_time(1)
    statement = "SELECT body ->> 'dice' FROM records WHERE subject = 'macro/sneak'"
    await guild.ann.run_command("/macro save", name="sneak", dice="d20")
    await guild.ann.run_command("/macro save", name="sneak", dice="d20+2")
    undo_reply = await guild.ann.run_command("/undo")
    assert query_rows(guild, statement) == [("d20",)]
    redo_reply = await guild.ann.click_button(undo_reply, "Redo")
    assert query_rows(guild, statement) == [("d20+2",)]
    assert undo_reply.is_private
    assert redo_reply.is_private
    assert (await guild.ann.click_stale_button(undo_reply, "Redo")).is_error("already been redone")
    await guild.ann.click_button(redo_reply, "Undo")
    assert query_rows(guild, statement) == [("d20",)]


async def test_undo_after_redo_reverts_the_redone_change_and_not_a_newer_one(campaign):
    older_change = await campaign.gm.run_command("/party add", item="Rope")
    await campaign.gm.run_command("/party add", item="Flare")
    await campaign.gm.click_button(await campaign.gm.click_button(older_change, "Undo"), "Redo")
    assert "Rope" in await campaign.gm.run_command("/undo")
    assert read_quantities(campaign) == {"Flare": 1}


async def test_player_can_use_the_undo_button_of_their_own_redo(campaign):
    add_reply = await campaign.ann.run_command("/party add", item="Rope")
    undo_reply = await campaign.ann.click_button(add_reply, "Undo")
    await campaign.ann.run_command("/party add", item="Flare")
    redo_reply = await campaign.ann.click_button(undo_reply, "Redo")
    assert "Undone" in await campaign.ann.click_button(redo_reply, "Undo")
    assert read_quantities(campaign) == {"Flare": 1}


async def test_undo_and_redo_of_a_secret_change_are_private(campaign):
    await campaign.gm.run_command("/gm npc", name="Krell", kind="Agent 3")
    undo_reply = await confirm_undo(campaign.gm, await campaign.gm.run_command("/undo"))
    redo_reply = await campaign.gm.click_button(undo_reply, "Redo")
    assert undo_reply.is_private
    assert redo_reply.is_private
    assert "Krell" not in await campaign.ann.run_command("/log changes")


async def test_ledger_sums_to_the_stored_quantity_after_undo_and_redo(campaign):
    reply = await campaign.gm.run_command("/party add", item="Rope", quantity="3")
    undo_reply = await campaign.gm.click_button(reply, "Undo")
    statement = "SELECT sum(quantity) FROM movements WHERE key = 'rope'"
    assert query_rows(campaign, statement) == [(0,)]
    await campaign.gm.click_button(undo_reply, "Redo")
    assert query_rows(campaign, statement) == [(3,)]
