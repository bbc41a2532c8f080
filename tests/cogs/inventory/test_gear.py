"""Buying and selling a character's gear."""

from tests.cogs.queries import read_quantities


async def test_stale_sale_approval_pays_the_current_shop_rate(campaign):
    await campaign.ann.run_command("/party add", item="Purge Kit")
    await campaign.ann.run_command("/party take", item="Purge Kit")
    initial_credits = read_quantities(campaign, "Vasquez")["Credits"]
    approval_request = await campaign.ann.run_command("/gear sell", item="Purge Kit")
    assert "2,000 Cr" in approval_request
    await campaign.gm.run_command("/campaign rules", rule="Shops pay", setting="10%")
    assert "for 400 Cr" in await campaign.gm.click_button(approval_request, "Approve")
    assert read_quantities(campaign, "Vasquez")["Credits"] == initial_credits + 400


async def test_buying_and_selling_update_credits_and_encumbrance(campaign):
    bob = campaign.bob
    assert (await bob.run_command("/gear buy", item="Baby Nuke")).is_error("Dirk has 8,300 Cr")
    assert "overloaded: −6" in await bob.run_command("/gear buy", item="Sniper Rifle", quantity=2)
    roll_reply = await bob.run_command("/throw", what="WIS")
    assert "− 6 load" in await bob.click_button(roll_reply, "Details")
    await campaign.gm.run_command("/campaign rules", rule="Shops pay", setting="25")
    assert "for 2,000 Cr" in await bob.run_command("/gear sell", item="sniper rifle", quantity="2")
    await campaign.gm.run_command("/party credits", amount="500", earned=False)
    assert "300 Cr left" in await bob.run_command("/gear buy", item="Handgun", pay_from="party")
    assert "**2,300 Cr** · load 4/11" in await bob.run_command("/gear show")


async def test_sale_of_a_player_added_item_needs_approval_after_a_transfer(campaign):
    await campaign.ann.run_command("/party add", item="Sniper Rifle")
    await campaign.ann.run_command("/party take", item="Sniper Rifle")
    await campaign.ann.run_command("/gear give", item="Sniper Rifle", to="Dirk")
    approval_request = await campaign.bob.run_command("/gear sell", item="Sniper Rifle")
    assert "8,300 Cr" in await campaign.bob.run_command("/gear show")
    assert (await campaign.bob.click_button(approval_request, "Approve")).is_error("Only the GM")
    await campaign.gm.click_button(approval_request, "Approve")
    assert "10,300 Cr" in await campaign.bob.run_command("/gear show")
    assert (await campaign.ann.run_command("/party add", item="credits")).is_error("not an item")
