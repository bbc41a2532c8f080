"""The renderer's bounds, and the order and pace of edits to live messages."""

import discord

from bot.client import PERMISSIONS
from cogs.component_ids.history import UndoId
from cogs.component_ids.inventory import EquipItemId
from cogs.dispatch import live_messages
from cogs.ui.channel_access import PERMISSIONS_BY_FLAG
from cogs.ui.formatting import format_mentions
from cogs.ui.render import render_message
from cogs.ui.reply import Button, Reply
from tests.e2e.limits import MAX_PING_COUNT


async def test_pings_fit_the_allowed_mentions():
    user_ids = range(10**18, 10**18 + 150)
    arguments = render_message(Reply([format_mentions(user_ids)], pinged_user_ids=user_ids))
    assert all(f"<@{user_id}>" in arguments["view"].children[0].content for user_id in user_ids)
    assert 0 < len(arguments["allowed_mentions"].users) <= MAX_PING_COUNT


async def test_component_with_an_oversized_id_is_omitted():
    buttons = [Button("Equip", EquipItemId(1, "x" * 100)), Button("Undo", UndoId(False, 1))]
    view = render_message(Reply(["Bought"], buttons))["view"]
    assert [button.label for button in view.children] == ["Undo"]


def test_every_requested_permission_has_advice():
    assert discord.Permissions(**dict.fromkeys(PERMISSIONS_BY_FLAG, True)) == PERMISSIONS


async def test_ledger_pages_keep_a_filter_with_the_longest_item_name(campaign):
    item_name = "x" * 60
    await campaign.gm.run_command("/party add", item=item_name, quantity="20")
    await campaign.gm.run_command("/party add", item="Rope", quantity="20")
    for _ in range(12):
        await campaign.ann.run_command("/party take", item=item_name)
        await campaign.ann.run_command("/party take", item="Rope")
    first_page = await campaign.gm.run_command(
        "/party ledger", item=item_name, person=campaign.ann.actor, character="Vasquez"
    )
    second_page = await campaign.gm.click_button(first_page, first_page.button_labels[-1])
    assert item_name in second_page
    assert "Rope" not in second_page


async def test_old_live_messages_are_edited_newest_first_and_one_per_pass(campaign, monkeypatch):
    monkeypatch.setattr("cogs.timers.cog.CHECK_SECONDS", 3_600)
    await campaign.restart_bot()
    await campaign.gm.run_command("/party containers", add="Ship")
    await campaign.gm.run_command("/party add", item="Rope")
    hold_view = await campaign.gm.run_command("/party show")
    ship_view = await campaign.gm.run_command("/party show", container="Ship")
    await campaign.env.advance_time(2 * 3_600)
    edited_ids_by_pass = []
    save_digests = live_messages.LiveMessageRepository.save_digests

    async def record_pass(repository, digests):
        edited_ids_by_pass.append(list(digests))
        await save_digests(repository, digests)

    monkeypatch.setattr(live_messages.LiveMessageRepository, "save_digests", record_pass)
    await campaign.gm.run_command("/party move", item="Rope", to="Ship")

    assert edited_ids_by_pass == [[ship_view.message.id], [hold_view.message.id]]
    assert "Rope" in ship_view.refetch()
    assert "Rope" not in hold_view.refetch()
