"""/party, and the live message that shows the hold."""

from cogs.component_ids.inventory import ContainerViewId, StowMenuId, TakeItemId
from cogs.ui.reply import Button, Reply, Select, SelectOption
from tests.cogs.queries import read_quantities


async def test_take_and_stow_update_the_live_hold_message(campaign):
    ann = campaign.ann
    bob = campaign.bob
    for spelling in "med kit", "Med Kit", "MED KIT ":
        await campaign.gm.run_command("/party add", item=spelling)
    hold_message = await campaign.gm.run_command("/party show")
    assert "3 × Med Kit" in hold_message
    take_reply = await ann.select_option(hold_message, "3 × Med Kit")
    assert "2 × Med Kit" in hold_message.refetch()
    second_reply = await ann.select_option(hold_message.refetch(), "2 × Med Kit")
    await bob.click_button(second_reply, "Take one")
    assert (await ann.click_button(take_reply, "Take one")).is_error("none left")
    assert (await campaign.newcomer.click_button(hold_message, "Stow")).is_error("no character")
    await bob.select_option(await bob.click_button(hold_message, "Stow"), "Handcuffs")
    assert "Handcuffs" in hold_message.refetch()
    error_reply = await ann.run_command("/party take", item="handcufs")
    assert error_reply.is_error("Did you mean Handcuffs")
    error_reply = await ann.run_command("/party take", item="handcuffs", quantity="2")
    assert error_reply.is_error("only Handcuffs")


async def test_pinned_hold_message_stays_live_and_a_deleted_one_is_ignored(campaign):
    pinned_message, old_message, deleted_message = [
        await campaign.gm.run_command("/party show") for _ in range(3)
    ]
    channel = campaign.env.bot.get_partial_messageable(campaign.channel.id)
    await channel.get_partial_message(pinned_message.message.id).pin()
    await channel.get_partial_message(deleted_message.message.id).delete()
    assert "Rope added" in await campaign.gm.run_command("/party add", item="Rope")
    assert "Rope" in pinned_message.refetch()
    assert "newer one" in old_message.refetch()
    new_message = await campaign.ann.run_command("/party show")
    await campaign.gm.run_command("/party add", item="Flare")
    assert "Flare" in new_message.refetch()


async def test_later_pages_of_the_hold_are_private(campaign):
    rows = "".join(f"{'🎲' * 28} {index:03},1,{'*' * 200}\n" for index in range(40))
    await campaign.gm.run_command(
        "/party import", file=("loot.csv", f"Item,Quantity,Note\n{rows}".encode())
    )
    hold_message = await campaign.ann.run_command("/party show")
    page = await campaign.ann.click_button(hold_message, "Next")
    assert page.is_private
    assert "Page 2 · 40 kinds" in page
    assert "Page 1 · 40 kinds" in hold_message.refetch()
    await campaign.ann.select_option(page, "🎲")
    assert f"{'🎲' * 28} 003" in read_quantities(campaign, "Vasquez")


async def test_earned_credits_award_xp_once_and_a_split_leaves_the_remainder(campaign):
    await campaign.gm.run_command("/party credits", amount="1,001 Cr", reason="bounty")
    reply = await campaign.ann.run_command("/party split")
    assert "500 Cr each" in reply
    assert "1 Cr left" in reply
    await campaign.ann.run_command("/gear pay", amount="2k", to="Dirk")
    await campaign.bob.run_command("/gear pay", amount="100", to="party")
    sheet = await campaign.bob.run_command("/sheet")
    assert "600 of 1,200 XP" in sheet
    assert "10,700 Cr" in sheet


async def test_ledger_filters_by_item_and_by_user(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="5", reason="the wreck")
    await campaign.ann.run_command("/party take", item="Rope", quantity="2")
    await campaign.bob.run_command("/gear drop", item="Handcuffs")
    item_ledger = await campaign.bob.run_command("/party ledger", item="rope")
    assert "the wreck" in item_ledger
    assert "Vasquez takes 2" in item_ledger
    assert "drops" not in item_ledger
    user_ledger = await campaign.ann.run_command("/party ledger", person=campaign.bob.actor)
    assert "Dirk drops" in user_ledger
    assert "Rope" not in user_ledger


async def test_classic_board_keeps_its_components_working_and_is_updated(campaign, monkeypatch):
    await campaign.gm.run_command("/party add", item="3 Rope")

    def build_classic_board(*_):
        menu = Select("Take one…", TakeItemId(0, 1, ""), [SelectOption("3 × Rope", "rope")])
        return Reply(
            [t"**The hold** · purse **0 Cr**", t"- 3 × Rope"],
            [Button("Stow…", StowMenuId(0, 0)), menu],
            is_plain=True,
            refresh_id=ContainerViewId(0),
        )

    with monkeypatch.context() as patch:
        for module in "party", "hold_view":
            patch.setattr(f"cogs.inventory.{module}.build_container_reply", build_classic_board)
        board = await campaign.gm.run_command("/party show")
    await campaign.restart_bot()
    assert board.refetch().payload["content"].startswith("**The hold**")
    assert "What does Dirk stow?" in await campaign.bob.click_button(board, "Stow…")

    await campaign.ann.select_option(board, "3 × Rope")

    assert read_quantities(campaign, "Vasquez")["Rope"] == 1
    updated_board = board.refetch()
    assert not updated_board.payload["content"]
    assert "2 × Rope" in updated_board
    assert updated_board.button_labels == ["Add", "Stow", "Sell"]


async def test_amounts_form_replaces_the_private_menu_with_one_public_line(campaign):
    board = await campaign.bob.run_command("/party show")
    menu = await campaign.bob.click_button(board, "Stow")
    form = await campaign.bob.select_option(menu, "Credits")
    reply = await campaign.bob.submit_form(form, "Credits: 300")
    assert (reply.text, reply.is_private) == ("**Dirk stows 300 Cr** in the hold", False)
    assert "**300 Cr**" in board.refetch()
