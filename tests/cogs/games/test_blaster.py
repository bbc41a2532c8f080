"""The commands of Blaster!, including rerolls and ships."""

import pytest

REROLL_LABEL = "Re-roll (1 left)"
PIRATE = "Pirate AC 12 HP 8 attack 2 damage 1d8 EL 5"


@pytest.fixture
async def campaign(guild):
    """Ann's Kay: Marine, STR 15, DEX 12, 18 HP, Blaster Rifle. Bob's Doc: Doctor, all 10s."""
    await guild.gm.run_command("/campaign start", name="Rim", game="blaster")
    guild.queue_faces(6, 5, 4, 1, 4, 4, 4, 1, 3, 3, 3, 1, 2, 3, *[4, 3, 3, 1] * 3, 5, 6)
    await guild.ann.run_command(
        "/character create", name="Kay", concept="Corporate Marine", quick=True
    )
    await guild.bob.run_command("/character create", name="Doc", concept="Scientist", quick=True)
    return guild


async def start_pirate_combat(campaign):
    """Start a combat in the turn order Kay, Pirate, Doc, and return Kay's turn prompt."""
    campaign.queue_faces(18, 2, 10)
    return (await campaign.gm.run_command("/combat start", foe=PIRATE)).followups[-1]


async def test_combat_with_a_rerolled_miss_leads_to_a_level_up(campaign):
    card = await start_pirate_combat(campaign)
    campaign.queue_faces(9)
    closed_card = await campaign.ann.click_button(card, "Attack")
    assert "Kay misses Pirate" in closed_card
    [card] = closed_card.followups
    miss_reply = await campaign.ann.click_button(card, "Details")
    other_details = await campaign.bob.click_button(card, "Details")
    error_reply = await campaign.bob.click_button(other_details, "Re-roll Kay's throw (1 left)")
    assert error_reply.is_error("not your character")
    campaign.queue_faces(10, 4, 4)
    hit_reply = await campaign.ann.click_button(miss_reply, REROLL_LABEL)
    assert "hits Pirate for 9" in hit_reply
    assert "29/30 rounds" in hit_reply
    assert REROLL_LABEL not in hit_reply.button_labels
    assert "Kay misses Pirate" not in closed_card.refetch()
    assert (await campaign.ann.click_button(hit_reply, "Undo")).is_error("only the GM")

    review = await campaign.gm.click_button(hit_reply.followups[0], "End the fight")
    reply = await campaign.gm.click_button(review, "End, with 2 EL each")
    assert "Kay: +2, now 2/10 EL" in reply
    award_reply = await campaign.gm.run_command("/xp", amount="17")
    assert "Doc: +8, now 10 EL" in award_reply
    wizard_step = await campaign.ann.click_button(award_reply, "Level up Kay")
    reply = await campaign.ann.click_button(wizard_step, "+1 to every skill")
    assert "reaches level 2" in reply
    assert "re-rolls 0/1" in await campaign.ann.run_command("/sheet")
    await campaign.gm.run_command("/rest")
    assert "re-rolls 1/1" in await campaign.ann.run_command("/sheet")


async def test_reroll_reverts_the_damage_and_stays_spent_after_an_adjustment(campaign):
    campaign.queue_faces(15, 1, 1)
    hit_reply = await campaign.ann.run_command("/attack", target="Doc")
    campaign.queue_faces(2)
    miss_reply = await campaign.ann.click_button(hit_reply, REROLL_LABEL)
    assert "13/13 HP" in await campaign.bob.run_command("/sheet")
    await campaign.gm.click_button(await campaign.gm.open_adjustment(miss_reply), "Hit")
    assert "10/13 HP" in await campaign.bob.run_command("/sheet")
    assert "re-rolls 0/1" in await campaign.ann.run_command("/sheet")


async def test_reroll_is_rejected_after_a_later_turn_or_roll(campaign):
    card = await start_pirate_combat(campaign)
    campaign.queue_faces(2, 2)
    [card] = (await campaign.ann.click_button(card, "Attack")).followups
    miss_reply = await campaign.ann.click_button(card, "Details")
    await campaign.gm.click_button(card, "End turn")
    assert (await campaign.ann.click_button(miss_reply, REROLL_LABEL)).is_error("play has moved on")
    first_throw = await campaign.bob.run_command("/throw", what="Will")
    await campaign.bob.run_command("/throw", what="Will")
    error_reply = await campaign.bob.click_button(first_throw, REROLL_LABEL)
    assert error_reply.is_error("only the latest roll")


async def test_reroll_keeps_the_die_of_the_opponent_after_a_restart(campaign):
    campaign.queue_faces(12, 3)
    loss_reply = await campaign.bob.run_command(
        "/throw", what="Subterfuge", against="Kay", opposing="Perception"
    )
    assert "loses to Kay" in loss_reply
    await campaign.restart_bot()
    campaign.queue_faces(19)
    win_reply = await campaign.bob.click_button(loss_reply, REROLL_LABEL)
    assert "beats Kay" in win_reply
    assert "against d20 (12)" in win_reply
    assert REROLL_LABEL not in (await campaign.bob.run_command("/throw", what="Will")).button_labels
    reply = await campaign.ann.run_command("/throw", what="Will", rolled=3)
    assert REROLL_LABEL not in reply.button_labels


async def test_failed_first_aid_can_be_rerolled_and_care_increases_healing(campaign):
    await campaign.gm.run_command("/gear buy", item="Medical Kit", price="0", character="Doc")
    await campaign.gm.run_command("/damage", target="Kay", amount="30")
    campaign.queue_faces(8)
    failure_reply = await campaign.bob.run_command("/throw", what="First aid", against="Kay")
    assert "heals nothing" in failure_reply
    campaign.queue_faces(9, 3)
    assert "Kay has 3/18 HP" in await campaign.bob.click_button(failure_reply, REROLL_LABEL)
    assert "Kay has 7/18 HP" in await campaign.ann.run_command("/blaster care", by="Doctor")
    error_reply = await campaign.ann.run_command("/blaster care", by="Medbay")
    assert error_reply.is_error("no ship with an Autodoc")
    await campaign.ann.run_command("/blaster ship", name="Lex", hull="100 t", fit="Autodoc")
    assert "Kay has 18/18 HP" in await campaign.ann.run_command("/blaster care", by="Medbay")


async def test_cover_and_house_rules_apply_to_the_sheet_and_lookup(campaign):
    await campaign.ann.run_command("/blaster cover", kind="hard")
    await campaign.gm.run_command("/campaign rules", rule="Blaster Rifle damage", setting="3d6")
    sheet = await campaign.ann.run_command("/sheet")
    assert "AC **15**" in sheet
    assert "3d6+1" in sheet
    lookup_reply = await campaign.ann.run_command("/lookup", name="blaster rifle")
    assert "3d6" in lookup_reply
    assert "Ours" in lookup_reply
    error_reply = await campaign.bob.run_command("/blaster cover", kind="none", target="Kay")
    assert error_reply.is_error("not your character")


async def test_ship_is_designed_refitted_loaded_and_charged_for_trips(campaign):
    assert (await campaign.ann.run_command("/blaster ship")).is_error("no ship")
    ship_reply = await campaign.ann.run_command(
        "/blaster ship", name="Lex", hull="The book's scout"
    )
    assert "665,000 Cr · 7 t of cargo · 3,000 Cr a trip" in ship_reply
    assert (await campaign.ann.select_option(ship_reply, "Shuttle")).is_error("13 t too much")
    assert (await campaign.newcomer.select_option(ship_reply, "Cryopod")).is_error("no character")
    refit_reply = await campaign.ann.select_option(ship_reply, "Cryopod")
    assert "6 t of cargo" in refit_reply
    await campaign.ann.click_button(refit_reply, "Undo")
    assert "7 t of cargo" in await campaign.bob.run_command("/blaster ship")
    assert "to Lex" in await campaign.ann.run_command("/party add", item="Crowbar", container="lex")

    assert "3,000 Cr from the purse" in await campaign.ann.run_command("/blaster trip", quote=True)
    assert (await campaign.ann.run_command("/blaster trip")).is_error("the purse has 0")
    await campaign.gm.run_command("/party credits", amount="4000")
    assert "now has **1,000 Cr**" in await campaign.ann.run_command("/blaster trip")
    approval_request = await campaign.ann.run_command("/blaster trip", cargo=7, high=1)
    assert (await campaign.ann.click_button(approval_request, "Approve")).is_error("Only the GM")
    assert "now has **1,300 Cr**" in await campaign.gm.click_button(approval_request, "Approve")


async def test_ship_is_deleted_with_its_container(campaign):
    error_reply = await campaign.ann.run_command("/blaster ship", name="Lex", hull="900")
    assert error_reply.is_error("own fuel")
    ship_reply = await campaign.ann.run_command("/blaster ship", name="Lex", hull="200")
    await campaign.ann.run_command("/party containers", remove="Lex")
    error_reply = await campaign.ann.select_option(ship_reply, "Autodoc")
    assert error_reply.is_error("no longer has that ship")


async def test_save_accepts_a_dc_and_first_aid_rejects_one(campaign):
    campaign.queue_faces(17)
    reply = await campaign.gm.run_command("/damage", target="Doc", amount="4", save="Reflex DC 18")
    assert "Save ✗ · Doc has 9/13 HP" in reply
    assert "**18**, to beat 18, failed" in await campaign.gm.click_button(reply, "Details")
    error_reply = await campaign.bob.run_command("/throw", what="First aid", difficulty=5)
    assert error_reply.is_error("the same DC")


async def test_answered_request_is_refreshed_after_a_reroll_and_its_undo(campaign):
    request_message = await campaign.gm.run_command("/gm request", what="Will", who="Kay")
    campaign.queue_faces(2, 19)
    gm_view = await campaign.gm.click_button(request_message, "GM")
    await campaign.gm.click_button(gm_view, "Throw for the rest")
    reply = await campaign.ann.click_button(
        request_message.refetch(), "Re-roll Kay's throw (1 left)"
    )
    assert "d20 (19)" in request_message.refetch()
    assert "~~" not in request_message.refetch().text
    await campaign.gm.click_button(reply, "Undo")
    assert "d20 (2)" in request_message.refetch()


async def test_negotiation_can_be_rerolled(guild):
    await guild.gm.run_command("/campaign start", name="Rim", game="blaster")
    await guild.ann.run_command("/character create", name="Flash", quick=True)
    guild.queue_faces(10, 1, 20)
    reply = await guild.ann.run_command("/negotiate")
    reroll_reply = await guild.ann.click_button(reply, "Re-roll (1 left)")
    assert "d20 (20)" in reroll_reply
    assert "d20 (10)" in reroll_reply
    assert "d20 (1)" not in reroll_reply
