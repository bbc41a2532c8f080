"""The commands of Vitality d20."""

import pytest

from tests.rules.vitality.factories import RIFLE_SOLDIER_FACES


@pytest.fixture
async def campaign(guild):
    """Ann's Sam and Bob's Jim are quick soldiers: 12 vitality, 14 wounds, AC 16, +3 to hit."""
    await guild.gm.run_command("/campaign start", name="Zebes", game="vitality")
    for player, name in (guild.ann, "Sam"), (guild.bob, "Jim"):
        guild.queue_faces(*RIFLE_SOLDIER_FACES)
        await player.run_command("/character create", name=name, quick=True)
    return guild


async def submit_entry_form(user, reply, *values):
    return await user.submit_form(await user.click_button(reply, "Fill in"), *values)


async def test_character_is_entered_approved_and_levelled(guild):
    gm = guild.gm
    ann = guild.ann
    await gm.run_command("/campaign start", name="Zebes", game="vitality")
    reply = await ann.run_command("/character enter", name="Samus")
    reply = await submit_entry_form(ann, reply, "Bounty hunter", "5", "14 16 12 14 10 8", "40", "")
    reply = await submit_entry_form(ann, reply, "18", "+5", "+6 +5 +2", "Gunnery +5", "")
    reply = await submit_entry_form(ann, reply, "Cannon 2d6 p", "", "", "", "")
    assert "damage type in full" in reply
    reply = await submit_entry_form(
        ann, reply, "Cannon 2d6 photon range 60", "fire 5", "yes", "", "Energy Tank"
    )
    assert "40/40 vitality, 12/12 wounds" in (await gm.click_button(reply, "Approve"))
    assert "Energy Tank" in await ann.run_command("/party stow", item="energy tank")

    reply = await ann.click_button(await gm.run_command("/xp", amount="5k"), "Level up Samus")
    assert "Attack bonus 5 → 6" in reply
    form = await ann.click_button(reply, "Change them…")
    reply = await ann.submit_form(
        form, "47", "Attack +6, AC 18", "+7 +5 +2", "14 16 12 14 10 8", ""
    )
    assert "Samus reaches level 6" in reply
    assert "**Cannon** +9/+4" in await ann.run_command("/sheet")


async def test_combat_runs_through_a_jam_critical_hits_and_first_aid(campaign):
    gm = campaign.gm
    ann = campaign.ann
    bob = campaign.bob
    campaign.queue_faces(18, 2, 10)
    reply = await gm.run_command(
        "/combat start", foe="Bug AC 13 HP 9 attack +4 damage 2d8 slashing"
    )
    campaign.queue_faces(2, 5)
    reply = await ann.click_button(reply.followups[-1], "Attack")
    assert "Sam's Rifle jams" in reply
    campaign.queue_faces(20, 15, 8, 7)
    reply = await gm.run_command("/attack", target="Jim", character="Bug")
    assert "**dying** (12/12 vitality, −1/14 wounds, seal breached)" in reply
    assert "Round 2: Sam" in reply.followups[0]
    assert (await bob.run_command("/attack")).is_error("can't act")

    assert (await ann.click_button(reply.followups[0], "Attack")).is_error("/vitality unjam")
    reply = await ann.run_command("/vitality unjam")
    assert "clears the Rifle's jam" in reply
    await gm.click_button(reply.followups[0], "End turn")
    campaign.queue_faces(20, 12, 1, 1)
    reply = await ann.run_command("/attack")
    assert "critically hits Bug for 14" in reply
    review = await gm.click_button(reply.followups[0], "End the fight")
    end_reply = await gm.click_button(review, "End, with 75 XP each")
    campaign.queue_faces(13)
    assert "Sam stabilises Jim" in await ann.click_button(end_reply, "First aid")
    assert "intact" in await bob.run_command("/vitality seal", state="intact")
    assert "Jim has 12/12 vitality, 14/14 wounds" in await gm.run_command("/rest", days=20)


async def test_jam_can_be_undone_adjusted_or_cleared(campaign):
    gm = campaign.gm
    ann = campaign.ann
    campaign.queue_faces(1, 1)
    await gm.click_button(await ann.run_command("/attack", target="Jim"), "Undo")
    assert (await ann.run_command("/vitality unjam")).is_error("None of Sam's weapons")
    campaign.queue_faces(1, 1)
    reply = await gm.open_adjustment(await ann.run_command("/attack", target="Jim"))
    assert "Sam hits Jim" in (await gm.click_button(reply, "Hit"))
    assert "jammed" not in await ann.run_command("/sheet")
    campaign.queue_faces(1, 1)
    await ann.run_command("/attack", target="Jim")
    assert await ann.list_suggestions("/vitality unjam", "weapon") == ["Rifle"]
    assert "clears" in await ann.run_command("/vitality unjam")


async def test_new_weapon_needs_approval_and_its_missile_lock_can_be_cleared(campaign):
    gm = campaign.gm
    ann = campaign.ann
    approval_request = await ann.run_command(
        "/vitality weapon", add="Seeker 3d6 explosive range 90 missile"
    )
    assert (await ann.click_button(approval_request, "Approve")).is_error("Only the GM")
    await gm.click_button(approval_request, "Approve")
    await ann.run_command("/vitality weapon", ready="seeker")
    assert "lock" in await ann.list_suggestions("/attack", "mode")
    reply = await ann.run_command("/attack", target="Jim", mode="lock", rolled=8)
    assert "locks on to Jim" in reply
    error_reply = await campaign.bob.run_command("/vitality unlock", character="Sam")
    assert error_reply.is_error("not your character")
    assert "loses the lock on Jim" in await gm.run_command("/vitality unlock", character="Sam")
    assert "**Seeker**" not in await ann.run_command("/vitality weapon", remove="Seeker")


async def test_stabilising_takes_a_turn(campaign):
    await campaign.gm.run_command("/damage", target="Jim", amount="15", kind="fire, to wounds")
    campaign.queue_faces(18, 2, 10)
    await campaign.gm.run_command("/combat start", foe="Raider")
    campaign.queue_faces(13)
    reply = await campaign.ann.run_command("/vitality stabilise", target="Jim")
    assert "Sam stabilises Jim" in reply
    assert "Raider" in reply.followups[0]


async def test_reactor_drains_and_recharges_outside_combat(campaign):
    ann = campaign.ann
    assert (await ann.run_command("/vitality reactor")).is_error("no reactors")
    await ann.run_command("/vitality reactor", name="Gunship", cells=10)
    assert (await ann.run_command("/vitality reactor", spend=11)).is_error("only 10 cells")
    error_reply = await campaign.newcomer.run_command("/vitality reactor", spend=1)
    assert error_reply.is_error("no character")
    drain_reply = await ann.run_command("/vitality reactor", spend=10)
    assert (await ann.run_command("/vitality reactor", spend=1)).is_error("drained")
    assert "**9/9** cells" in await ann.click_button(drain_reply, "Wait a round")
    spend_reply = await ann.run_command("/vitality reactor", spend=9)
    assert "Wait a round" not in drain_reply.refetch().button_labels
    assert (await ann.click_stale_button(drain_reply, "Wait a round")).is_error("has passed")
    await ann.click_button(spend_reply, "Undo")
    assert "**9/9**" in await ann.run_command("/vitality reactor")
    for gm_only_options in (
        {"action": "reset"},
        {"action": "remove"},
        {"name": "gunship", "cells": 99},
    ):
        error_reply = await ann.run_command("/vitality reactor", **gm_only_options)
        assert error_reply.is_error("Only the GM")
    assert "**10/10**" in await campaign.gm.run_command("/vitality reactor", action="reset")


async def test_drained_reactor_is_inactive_for_one_combat_round(campaign):
    gm = campaign.gm
    ann = campaign.ann
    await gm.run_command("/vitality reactor", name="Gunship", cells=10)
    await gm.run_command("/combat start", foe="Skitterer")
    assert "in round 3" in await ann.run_command("/vitality reactor", spend=10)
    error_reply = await ann.run_command("/vitality reactor", action="wait a round")
    assert error_reply.is_error("Only the GM")
    await gm.run_command("/combat next", character="Sam, Jim, Skitterer")
    assert (await ann.run_command("/vitality reactor", spend=1)).is_error("until round 3")
    await gm.run_command("/combat next", character="Sam, Jim, Skitterer")
    assert "**8/9** cells" in await ann.run_command("/vitality reactor", spend=1)


async def test_lookup_has_vitality_entries_and_another_game_rejects_its_commands(campaign):
    assert "photon, warp" in await campaign.ann.run_command("/lookup", name="damage types")
    assert "**Seals**" in await campaign.ann.run_command("/lookup", name="vacuum")
    other_gm = campaign.gm.with_channel(campaign.create_channel("weyn"))
    await other_gm.run_command("/campaign start", name="Weyn")
    assert (await other_gm.run_command("/vitality reactor")).is_error("That is for Vitality d20")
