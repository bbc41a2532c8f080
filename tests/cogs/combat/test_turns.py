"""The round card, and advancing turns and rounds."""

import pytest

from tests.cogs.queries import read_records
from tests.cogs.scenarios import FOE_BY_GAME, GAME_KEYS, create_thread, start_campaign, start_combat
from tests.support.simcord_harness import get_message_text


async def test_round_takes_one_click_per_turn_and_resumes_after_a_restart(campaign, card):
    gm = campaign.gm
    ann = campaign.ann
    bob = campaign.bob
    assert ann.mention in card
    assert card.button_labels == ["Attack", "Act…", "End turn", "GM"]
    assert (await campaign.newcomer.click_button(card, "Attack")).is_error("not your turn")
    campaign.queue_faces(15, 8)
    edited_card = await bob.click_button(card, "Attack")
    assert "Dirk hits Ogre for 10**: hurt" in edited_card
    assert edited_card.message.id == card.message.id
    assert not edited_card.followups
    assert (await bob.click_button(card, "Attack")).is_error("already")
    assert (await bob.run_command("/attack")).is_error("already acted")
    await campaign.restart_bot()
    closed_card = await ann.click_button(card, "End turn")
    assert "Dirk hits Ogre for 10" in closed_card
    assert not closed_card.button_labels
    [foe_card] = closed_card.followups
    assert (await ann.click_button(foe_card, "Foes attack")).is_error("Only the GM")
    campaign.queue_faces(2, 19, 3)
    [next_card] = (await gm.click_button(foe_card, "Foes attack")).followups
    assert "Round 2: Vasquez, Dirk" in next_card
    assert "▶ **Dirk** 5/8 HP" in next_card
    assert (await gm.click_stale_button(foe_card, "Foes attack")).is_error("passed")

    await gm.run_command("/undo")
    assert not next_card.refetch().button_labels
    assert "▶ **Ogre** hurt" in campaign.get_card()
    assert "Dirk 8/8 HP" in campaign.get_card()


async def test_target_menu_attacks_in_one_interaction(campaign, card):
    await campaign.gm.run_command("/combat add", foe="Gangboy", count=2)
    card = campaign.get_card()
    edited_card = await campaign.bob.select_option(card, "Gangboy 2")
    assert edited_card.message.id == card.message.id
    assert "Handgun" in edited_card


async def test_delayed_turn_can_be_taken_during_the_turn_of_the_foes(campaign, card):
    await campaign.bob.run_command("/combat next", delay=True)
    [foe_card] = (await campaign.ann.click_button(card, "End turn")).followups
    assert "Round 1: Ogre" in foe_card
    assert "Handgun" in await campaign.bob.click_button(foe_card, "Attack")


async def test_effect_rolls_a_save_for_each_target_and_expires(campaign, card):
    gm = campaign.gm
    campaign.queue_faces(20, 2)
    await gm.run_command(
        "/combat effect", target="party", name="Dazzled", rounds=1, modifiers="hit -4", save="CON"
    )
    assert card.refetch().text.count("Dazzled") == 1
    attack_reply = await campaign.bob.run_command("/attack")
    assert "− 4 Dazzled" in await campaign.bob.click_button(attack_reply, "Details")
    await gm.run_command("/combat next")
    assert "Dirk: Dazzled ends" in (await gm.run_command("/combat next")).followups[0]


@pytest.mark.parametrize("is_in_thread", [False, True], ids=["channel", "thread"])
@pytest.mark.parametrize("game", GAME_KEYS)
async def test_hiding_the_last_npc_to_act_advances_the_round(guild, game, is_in_thread):
    await start_campaign(guild, game)
    channel = await create_thread(guild) if is_in_thread else guild.channel
    gm = guild.gm.with_channel(channel)
    await gm.run_command("/gm npc", name="Krell", kind=FOE_BY_GAME[game], known=True)
    await start_combat(guild, game, channel)
    await gm.run_command("/combat add", foe="Krell")
    await gm.run_command("/combat next", character="Vasquez, Dirk, Ogre")
    assert read_records(guild, "fight")[str(channel.id)].get("round", 1) == 1

    await guild.gm.run_command("/gm npc", name="Krell", known=False)
    assert read_records(guild, "fight")[str(channel.id)].get("round", 1) == 2
    assert "Round 2" in get_message_text(channel.last_message)
    assert "Krell" not in get_message_text(channel.last_message)


async def test_undo_of_a_turn_does_not_strike_out_the_automatic_attacks_as_that_turn(campaign):
    gm = campaign.gm
    await gm.run_command("/campaign rules", rule="Foes act", setting="by themselves")
    campaign.queue_faces(6, 1)
    await gm.run_command("/combat start", foe="Ogre AC 12 HP 37 damage 1", who="Dirk")
    attack_reply = await campaign.bob.run_command("/attack", target="Ogre")
    foe_reply = attack_reply.followups[0]
    assert foe_reply.text.startswith("**Ogre")
    await gm.click_button(foe_reply, "Undo")
    await gm.click_button(attack_reply, "Undo")
    assert attack_reply.refetch().text.startswith("~~**Dirk")
    assert "**Dirk misses" not in foe_reply.refetch()
    assert "**Dirk hits" not in foe_reply.refetch()
