"""The card, damage, negotiation and forecasts, in Colonial Troopers."""

import pytest


async def test_foe_statistics_and_hidden_foes_are_not_visible_to_players(campaign, card):
    gm = campaign.gm
    ann = campaign.ann
    assert (await gm.run_command("/combat add", foe="Xenophorm", count=2, hidden=True)).is_private
    await gm.run_command("/damage", target="Hidden Xenophorm 1", amount="1")
    player_replies = [
        await gm.run_command("/combat add", foe="Gangboy"),
        card.refetch(),
        campaign.get_card(),
        await ann.run_command("/attack", target="Ogre"),
    ]
    read_commands = "/log rolls", "/log changes", "/party ledger", "/character list", "/combat show"
    player_replies += [await ann.run_command(command) for command in read_commands]
    player_replies += [
        await ann.run_command(command, character="Ogre") for command in ("/sheet", "/gear show")
    ]
    player_replies += [
        await ann.run_command("/throw", what="STR", against="Ogre"),
        await ann.run_command("/combat forecast"),
        await ann.click_button(campaign.get_card(), "GM"),
        await ann.run_command("/combat show", numbers=True),
    ]
    for reply in player_replies:
        for secret in "Xenophorm", "/37", "AC 12", "against 9":
            assert secret not in reply
    assert not [name for name in await ann.list_suggestions("/attack", "target") if "Xeno" in name]
    assert "/37 HP · AC 12" in await gm.click_button(campaign.get_card(), "GM")
    reply = await gm.run_command("/combat reveal", target="Hidden Xenophorm 2")
    assert "Revealed: Xenophorm 1" in reply


async def test_physical_dice_are_labelled_and_range_checked(campaign):
    reply = await campaign.ann.run_command("/throw", what="STR", rolled=13)
    assert "success" in reply
    assert "real dice" in reply
    assert (await campaign.ann.run_command("/attack", target="Dirk", rolled=21)).is_error("1 to 20")


async def test_damage_to_several_targets_is_halved_by_each_successful_save(campaign):
    campaign.queue_faces(20, 2)
    reply = await campaign.gm.run_command(
        "/damage", target="Vasquez, Dirk", amount="7", save="evasion"
    )
    assert "Vasquez has 7/10" in reply
    assert "Dirk has 1/8" in reply


async def test_negotiation_starts_a_surprise_round_or_ends_the_combat(campaign):
    await campaign.ann.run_command("/character create", name="Ilsa", concept="Diplomat", quick=True)
    campaign.queue_faces(2, 19)
    failure_reply = await campaign.ann.run_command("/negotiate")
    modal = await campaign.gm.click_button(failure_reply, "Start the fight, by surprise")
    campaign.queue_faces(6, 3, 3, 1)
    _start, card = (await campaign.gm.submit_form(modal, "Gangboy", "2")).followups
    assert failure_reply.refetch().button_labels == ["Details"]
    assert "Surprise round: Gangboy 1, Gangboy 2" in card
    assert (await campaign.bob.run_command("/attack", target="Gangboy 1")).is_private
    campaign.queue_faces(20, 2)
    success_reply = await campaign.ann.run_command("/negotiate")
    reply = await campaign.gm.click_button(success_reply, "End the fight: won over")
    assert "2 won over at 100 XP" in reply


@pytest.mark.usefixtures("card")
async def test_card_and_target_menus_fit_sixty_combatants(campaign):
    gm = campaign.gm
    await gm.run_command("/combat add", foe="Gangboy", count=57, name="_" * 30)
    assert (await gm.run_command("/combat add", foe="Gangboy")).is_error("60")
    await gm.run_command("/combat effect", target="foes", name="*" * 30, rounds=999)
    card = campaign.get_card()
    assert "more line" not in card
    assert "Dirk" in card
    assert card.text.count("\n") < 15
    first_page = await gm.run_command("/combat show", numbers=True)
    second_page = await gm.click_button(first_page, "Next")
    assert "Page 2 of" in second_page
    assert second_page.message.id == first_page.message.id
    assert len((await gm.run_command("/attack", character="Dirk")).selects) == 3


async def test_forecast_is_private_and_changes_nothing(campaign):
    await campaign.gm.run_command("/combat start", foe="Oort Whale")
    initial_tracker_text = (await campaign.gm.run_command("/combat show", numbers=True)).text
    reply = await campaign.gm.run_command("/combat forecast")
    assert reply.is_private
    assert "Someone dies: **100%**" in reply
    assert "at 95% confidence" in reply
    reply = await campaign.gm.run_command("/combat show", numbers=True)
    assert reply.text == initial_tracker_text
