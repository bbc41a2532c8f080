"""Adjusting an attack, and undoing and redoing the adjustment."""

import pytest

from tests.cogs.queries import assert_campaign_is_valid, read_records, read_sheet, read_state
from tests.cogs.scenarios import GAME_KEYS, start_campaign, start_combat


@pytest.fixture
async def card(campaign):
    """The party's first turn, against an Ogre with 30 HP. Dirk's attack deals 3d6 + 2."""
    await campaign.gm.run_command("/gm homebrew", name="Handgun", stats="damage 3d6+2")
    campaign.queue_faces(5, 2)
    reply = await campaign.gm.run_command("/combat start", foe="Ogre AC 12 HD 2 HP 30 damage 1d4")
    _echo, card = reply.followups
    return card


async def adjust_attack(gm, attack_reply, override_label):
    """Click `override_label` in the Adjust menu, and return the new attack reply or the error."""
    return await gm.click_button(await gm.open_adjustment(attack_reply), override_label)


def read_damage(guild, name="Ogre"):
    return read_sheet(guild, name).get("lethal", 0)


async def kill_ogre_with_two_attacks(campaign):
    campaign.queue_faces(15, 6, 6, 5, 15, 6, 5)
    attack_replies = (
        await campaign.bob.run_command("/attack"),
        await campaign.ann.run_command("/attack"),
    )
    assert "for 19" in attack_replies[0]
    assert "for 12" in attack_replies[1]
    return attack_replies


@pytest.mark.usefixtures("card")
async def test_undo_of_an_adjustment_restores_both_original_attacks(campaign):
    attack_replies = await kill_ogre_with_two_attacks(campaign)
    original_state = read_state(campaign)
    campaign.queue_faces(2, 2)  # the ogre now survives Vasquez's first shot, and her other two miss
    adjustment_reply = await adjust_attack(campaign.gm, attack_replies[0], "Half damage")
    assert read_damage(campaign) == 9 + 12
    adjusted_state = read_state(campaign)
    for attack_reply in attack_replies:
        assert attack_reply.refetch().text.startswith("~~")
        assert not attack_reply.refetch().button_labels

    undo_reply = await campaign.gm.click_button(adjustment_reply, "Undo")
    assert read_state(campaign) == original_state
    assert "−1/30" in await campaign.gm.run_command("/combat show", numbers=True)
    assert "Details" in attack_replies[0].refetch().button_labels
    assert adjustment_reply.refetch().text.startswith("~~")

    await campaign.gm.click_button(undo_reply, "Redo")
    assert read_state(campaign) == adjusted_state
    assert not attack_replies[0].refetch().button_labels
    assert "Details" in adjustment_reply.refetch().button_labels


@pytest.mark.usefixtures("card")
async def test_repeated_undo_reverts_two_adjustments_and_then_the_attack(campaign):
    states = [read_state(campaign)]
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    for override_label in "Half damage", "Miss":
        states.append(read_state(campaign))
        attack_reply = await adjust_attack(campaign.gm, attack_reply, override_label)
    assert read_damage(campaign) == 0
    for expected_state in reversed(states):
        assert "Undone" in await campaign.gm.run_command("/undo")
        assert read_state(campaign) == expected_state


@pytest.mark.usefixtures("card")
async def test_multi_step_undo_that_ends_at_an_adjustment_is_redone_exactly(campaign):
    campaign.queue_faces(15, 6, 6, 5)
    await adjust_attack(campaign.gm, await campaign.bob.run_command("/attack"), "Half damage")
    await campaign.gm.run_command("/party add", item="Rope")
    expected_state = read_state(campaign)
    undo_reply = await campaign.gm.run_command("/undo", steps=2)
    assert read_damage(campaign) == 19
    await campaign.gm.click_button(undo_reply, "Redo")
    assert read_state(campaign) == expected_state


@pytest.mark.usefixtures("card")
async def test_multi_step_undo_reverts_an_adjustment_and_then_the_original_attack(campaign):
    expected_state = read_state(campaign)
    campaign.queue_faces(15, 6, 6, 5)
    await adjust_attack(campaign.gm, await campaign.bob.run_command("/attack"), "Half damage")
    assert "Undone" in await campaign.gm.run_command("/undo", steps=2)
    assert read_state(campaign) == expected_state


@pytest.mark.usefixtures("card")
async def test_redo_of_an_adjustment_is_rejected_after_the_attack_is_adjusted_again(campaign):
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    reply = await adjust_attack(campaign.gm, attack_reply, "Half damage")
    undo_reply = await campaign.gm.click_button(reply, "Undo")
    await adjust_attack(campaign.gm, attack_reply, "Miss")
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(undo_reply, "Redo")).is_error()
    assert read_state(campaign) == expected_state


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_adjustment_is_undone_and_redone_exactly(guild, game):
    await start_campaign(guild, game)
    await start_combat(guild, game)
    if game == "xerospace":  # the last declaration resolves the round
        await guild.gm.run_command("/combat next", character="Dirk, Ogre")
    attack_reply = await guild.gm.run_command(
        "/attack", character="Vasquez", target="Ogre", modifier=-4
    )
    miss_reply = await adjust_attack(guild.gm, attack_reply, "Miss")
    miss_state = read_state(guild)
    undamaged_sheet = read_sheet(guild, "Ogre")
    hit_reply = await adjust_attack(guild.gm, miss_reply, "Hit")
    hit_state = read_state(guild)
    assert read_sheet(guild, "Ogre") != undamaged_sheet

    undo_reply = await guild.gm.click_button(hit_reply, "Undo")
    assert read_state(guild) == miss_state
    await guild.gm.click_button(undo_reply, "Redo")
    assert read_state(guild) == hit_state
    await assert_campaign_is_valid(guild)


async def test_killing_attack_is_adjusted_after_end_turn(campaign, card):
    await campaign.gm.run_command("/combat add", foe="Gangboy")
    await campaign.gm.run_command("/damage", target="Ogre", amount="15")
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack", target="Ogre")
    assert "Turn over" in await campaign.ann.click_button(card, "End turn")
    assert read_sheet(campaign, "Ogre")["dead"]
    original_state = read_state(campaign)

    adjustment_reply = await adjust_attack(campaign.gm, attack_reply, "Half damage")
    assert read_damage(campaign) == 15 + 9
    assert not read_sheet(campaign, "Ogre").get("dead")
    assert attack_reply.refetch().text.startswith("~~")
    assert not attack_reply.refetch().button_labels
    await campaign.gm.click_button(adjustment_reply, "Undo")
    assert read_state(campaign) == original_state


@pytest.mark.usefixtures("card")
async def test_attack_is_adjusted_after_an_effect_is_added_to_its_target(campaign):
    campaign.queue_faces(12, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    await campaign.gm.run_command(
        "/combat effect", target="Ogre", name="Shielded", modifiers="AC +10"
    )
    override_menu = await campaign.gm.open_adjustment(attack_reply)
    modal = await campaign.gm.click_button(override_menu, "Modifier or target…")
    adjustment_reply = await campaign.gm.submit_form(modal, "+1", "Ogre", "")
    assert "hits Ogre for 19" in adjustment_reply
    assert read_damage(campaign) == 19
    assert [effect["name"] for effect in read_sheet(campaign, "Ogre")["effects"]] == ["Shielded"]


async def test_attack_is_adjusted_in_the_next_round_without_changing_the_turn(campaign, card):
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    [foe_card] = (await campaign.ann.click_button(card, "End turn")).followups
    campaign.queue_faces(1, 19, 3)
    await campaign.gm.click_button(foe_card, "Foes attack")
    expected_records = read_records(campaign, "fight"), read_records(campaign, "combatant")
    expected_damage = read_damage(campaign, "Vasquez"), read_damage(campaign, "Dirk")

    await adjust_attack(campaign.gm, attack_reply, "Half damage")
    assert read_damage(campaign) == 9
    assert (read_damage(campaign, "Vasquez"), read_damage(campaign, "Dirk")) == expected_damage
    assert (
        read_records(campaign, "fight"),
        read_records(campaign, "combatant"),
    ) == expected_records


@pytest.mark.parametrize("command", ["/damage", "/heal"])
@pytest.mark.usefixtures("card")
async def test_adjust_after_a_manual_change_to_hit_points_names_the_conflict(campaign, command):
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    await campaign.gm.run_command(command, target="Ogre", amount="2")
    expected_state = read_state(campaign)
    assert (await adjust_attack(campaign.gm, attack_reply, "Miss")).is_error("must be undone first")
    assert read_state(campaign) == expected_state


@pytest.mark.usefixtures("card")
async def test_adjusted_attack_message_is_struck_through_after_a_restart(campaign):
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    await campaign.restart_bot()
    await adjust_attack(campaign.gm, attack_reply, "Miss")
    assert attack_reply.refetch().text.startswith("~~")
    assert not attack_reply.refetch().button_labels


@pytest.mark.usefixtures("card")
async def test_second_adjust_menu_for_the_same_attack_is_rejected(campaign):
    campaign.queue_faces(15, 6, 6, 5)
    attack_reply = await campaign.bob.run_command("/attack")
    stale_menu = await campaign.gm.open_adjustment(attack_reply)
    await adjust_attack(campaign.gm, attack_reply, "Half damage")
    assert (await campaign.gm.click_button(stale_menu, "Miss")).is_error("already been adjusted")
    assert read_damage(campaign) == 9


@pytest.mark.usefixtures("start_reply")
async def test_adjustment_reuses_the_dice_after_later_attacks(campaign):
    gm = campaign.gm
    campaign.queue_faces(9, 2, 2, 19, 3, 3)
    miss_reply = await campaign.bob.run_command("/attack")
    await campaign.ann.run_command("/attack")
    assert "Adjust" not in (await campaign.bob.click_button(miss_reply, "Details")).button_labels
    override_menu = await gm.open_adjustment(miss_reply)
    modal = await gm.click_button(override_menu, "Modifier or target…")
    campaign.queue_faces(6)
    hit_reply = await gm.submit_form(modal, "+1", "Ogre", "")
    assert "9 ✓ 8" in hit_reply
    assert "22/37" in await gm.run_command("/combat show", numbers=True)
    override_menu = await gm.select_option(await gm.open_adjustment(hit_reply), "Dirk hits")
    half_damage_reply = await gm.click_button(override_menu, "Half damage")
    assert "for 4**" in half_damage_reply
    assert "26/37" in await gm.run_command("/combat show", numbers=True)
    assert "9/10" in await campaign.bob.run_command("/gear show")
