"""The commands of Xerospace, including declared turns."""

import pytest

from tests.cogs.scenarios import start_xerospace_campaign

FAILURE_FACES = (5, 6)


@pytest.fixture
async def campaign(guild):
    await start_xerospace_campaign(guild)
    return guild


async def start_wolf_combat(campaign, foe_count=2):
    """Start a combat against Small Psi-Wolves, and return the first turn prompt."""
    start_reply = await campaign.gm.run_command(
        "/combat start", foe="Small Psi-Wolf", count=foe_count
    )
    return start_reply.followups[-1]


async def test_combat_runs_through_declarations_two_rounds_and_sharing_the_pool(campaign):
    gm = campaign.gm
    ann = campaign.ann
    bob = campaign.bob
    card = await start_wolf_combat(campaign)
    assert card.button_labels == ["Declare", "Repeat", "Foes declare", "Resolve now", "GM"]
    assert (await ann.click_button(card, "Repeat")).is_error("no turn to repeat")

    wizard_step = await ann.click_button(card, "Declare")
    campaign.queue_faces(*FAILURE_FACES, 4, 4)
    preparation_reply = await ann.select_option(wizard_step, "No preparation")
    [wizard_step] = preparation_reply.followups
    assert "Phase" not in preparation_reply
    for label in "Snap Shot", "Shot", "Nothing more":
        if wizard_step.selects:
            wizard_step = await ann.select_option(wizard_step, label)
        else:
            wizard_step = await ann.click_button(wizard_step, label)
    declaration_reply = await ann.click_button(wizard_step, "Small Psi-Wolf 1 (unhurt)")
    assert "**Gemini declares**: Snap Shot, Shot at Small Psi-Wolf 1" in declaration_reply
    assert declaration_reply.is_private
    assert "Gemini declares" in card.refetch()
    assert "Round 1: Rook, Small Psi-Wolf 1" in card.refetch()
    assert (await ann.click_button(card, "Declare")).is_error("nobody left to declare for")
    assert (await ann.click_button(card, "Resolve now")).is_error("Only the GM")

    foe_declaration_reply = await gm.click_button(card, "Foes declare")
    assert "in secret" in foe_declaration_reply
    assert "Claw" not in await ann.run_command("/combat show")
    reply = await gm.run_command("/combat show", numbers=True)
    assert "declared Phase, Scratch, Claw, Nip" in reply

    campaign.queue_faces(2, 3, 2, 3, 2, 3, 2, 3, *FAILURE_FACES * 6)
    card = card.refetch()
    reply = await bob.run_command("/attack", target="Small Psi-Wolf 2", mode="Snap Shot, Shot")
    [second_round_prompt] = reply.followups
    assert "**Small Psi-Wolf 1 takes 7**: badly hurt" in second_round_prompt
    assert "Round 2" in second_round_prompt
    details = await ann.click_button(second_round_prompt, "Details")
    assert details.is_private
    while "Snap Shot (2, 3) = **8**" not in details:
        details = await ann.click_button(details, "Next")
    assert (await bob.click_stale_button(card, "Repeat")).is_error("has been resolved")

    await ann.click_button(second_round_prompt, "Repeat")
    await bob.click_button(campaign.get_card(), "Repeat")
    campaign.queue_faces(*FAILURE_FACES, 5, 5, 1, 1, 2, 3, 2, 3, 2, 3, 2, 3, *FAILURE_FACES * 6)
    await gm.click_button(campaign.get_card(), "Resolve now")
    victory_reply = campaign.get_card()
    assert "The foes are beaten" in victory_reply
    await gm.click_button(await gm.click_button(victory_reply, "End the fight"), "End the fight")

    pool_reply = await ann.run_command("/xerospace pool")
    assert "holds 2 doubles" in pool_reply
    assert (await ann.click_button(pool_reply, pool_reply.button_labels[0])).is_error("Only the GM")
    share_reply = await gm.click_button(pool_reply, pool_reply.button_labels[0])
    level_up_reply = await ann.click_button(
        await ann.click_button(share_reply, "Level up Gemini"), "Pistol"
    )
    assert "Pistol 2, for 1 double" in level_up_reply


async def test_declaration_can_be_undone_and_the_gm_declares_for_a_foe(campaign):
    gm = campaign.gm
    ann = campaign.ann
    await start_wolf_combat(campaign, foe_count=1)
    await ann.click_button(await ann.run_command("/attack", mode="Punch"), "Undo")
    card = campaign.get_card()
    declaration_reply = await ann.click_button(
        await ann.run_command("/combat declare"), "Finish for me"
    )
    assert "Gemini declares" in declaration_reply

    reply = await gm.click_button(card, "Declare")
    wizard_step = await gm.select_option(reply, "Small Psi-Wolf")
    foe_declaration_reply = await gm.click_button(wizard_step, "Finish for me")
    assert "Claw" not in foe_declaration_reply
    assert "Nothing declared: Rook" in await gm.click_button(card, "Resolve now")


async def test_foe_without_a_previous_declaration_repeats_its_default_routine(campaign):
    gm = campaign.gm
    card = await start_wolf_combat(campaign)
    await gm.run_command("/attack", character="Small Psi-Wolf 1", target="Rook", mode="Nip")
    campaign.queue_faces(*FAILURE_FACES, 1, *FAILURE_FACES * 4)
    await gm.click_button(card, "Resolve now")
    await gm.run_command("/combat add", foe="Large Psi-Wolf")
    assert "The foes have declared" in await gm.click_button(campaign.get_card(), "Repeat")
    gm_tracker = await gm.run_command("/combat show", numbers=True)
    assert "declared Phase, Nip" in gm_tracker
    assert "declared Phase, Spur, Gouge, Chew" in gm_tracker


async def test_opposed_throw_reports_whether_it_was_resisted(campaign):
    throw_options = {"what": "Charm", "against": "66", "rolled": 12}
    assert "Not resisted" in await campaign.ann.run_command("/throw", **throw_options)
    reply = await campaign.ann.run_command("/throw", **throw_options, opposing="Calm")
    assert "is resisted" in reply


async def test_gm_can_adjust_a_declared_attack_with_the_same_dice(campaign):
    gm = campaign.gm
    await start_wolf_combat(campaign, foe_count=1)
    await gm.run_command("/combat next", character="Rook, Small Psi-Wolf")
    campaign.queue_faces(4, 5)
    attack_reply = await campaign.ann.run_command("/attack", mode="Shot")
    assert "Nobody is hurt" in attack_reply.followups[0]
    adjustment_reply = await gm.click_button(await gm.open_adjustment(attack_reply), "Hit")
    assert "Small Psi-Wolf takes 5" in adjustment_reply.followups[-1]


async def test_failed_jump_has_a_button_that_starts_a_combat_with_wolves(campaign):
    campaign.queue_faces(*FAILURE_FACES * 4, 1, 2)
    jump_reply = await campaign.ann.run_command("/xerospace jump")
    error_reply = await campaign.ann.click_button(jump_reply, "Fight: Large Psi-Wolf")
    assert error_reply.is_error("Only the GM")
    modal = await campaign.gm.click_button(jump_reply, "Fight: Large Psi-Wolf")
    reply = await campaign.gm.submit_form(modal, "Large Psi-Wolf", "1")
    assert "Large Psi-Wolf" in reply.followups[0]
    assert (await campaign.ann.run_command("/xerospace jump")).is_error("during a fight")


@pytest.mark.parametrize(
    ("label", "expected_text"), [("Confirm the death", "killed"), ("Spare them", "survives")]
)
async def test_only_the_gm_resolves_feedback_and_only_once(campaign, label, expected_text):
    campaign.queue_faces(*FAILURE_FACES * 3, 6, 6, *FAILURE_FACES * 3)
    jump_reply = await campaign.ann.run_command("/xerospace jump", vessel=2)
    assert (await campaign.ann.click_button(jump_reply, label)).is_error("Only the GM")
    assert expected_text in await campaign.gm.click_button(jump_reply, label)
    assert (await campaign.gm.click_stale_button(jump_reply, label)).is_error(
        "already been settled"
    )


async def test_only_the_gm_grants_artifacts(campaign):
    artifact_options = {"character": "Gemini", "name": "Ray Gun of Varlax"}
    error_reply = await campaign.ann.run_command("/xerospace artifact", **artifact_options)
    assert error_reply.is_error("Only the GM")
    assert "Pistol +2" in await campaign.gm.run_command("/xerospace artifact", **artifact_options)
    reply = await campaign.ann.run_command("/xerospace check", what="Pistol", effect=1)
    assert "= 13 (Die Roll 34)" in await campaign.ann.click_button(reply, "Details")
    await campaign.gm.run_command("/xerospace artifact", **artifact_options, remove=True)
    assert "Varlax" not in await campaign.ann.run_command("/sheet")


async def test_unconscious_character_is_revived_only_after_the_ship_combat(campaign):
    gm = campaign.gm
    await gm.run_command("/combat start", foe="Gator 1")
    await gm.run_command("/xerospace ships")
    assert "Bomb" in await campaign.ann.list_suggestions("/attack", "mode")
    assert (await campaign.ann.run_command("/attack", mode="Shot")).is_error("ship to ship")
    await gm.run_command("/damage", target="Rook", amount="9")
    error_reply = await campaign.ann.run_command("/throw", what="Medical", against="Rook")
    assert error_reply.is_error("during a fight")
    end_reply = await gm.click_button(await gm.run_command("/combat end"), "End the fight")
    campaign.queue_faces(1, 2)
    error_reply = await campaign.ann.click_button(end_reply, "First aid")
    assert error_reply.is_error("the patient's player or the GM")
    assert "Gemini revives Rook" in await campaign.bob.click_button(end_reply, "First aid")


async def test_surprised_characters_and_hidden_foes_do_not_declare(campaign):
    gm = campaign.gm
    reply = await gm.run_command("/combat start", foe="Small Psi-Wolf", surprised="party")
    card = reply.followups[-1]
    await gm.run_command("/combat add", foe="Large Psi-Wolf", hidden=True)
    assert (await campaign.ann.run_command("/combat declare")).is_error("already acted")
    # The die after the foe's Phase selects its target.
    campaign.queue_faces(*FAILURE_FACES, 1, 1, 2, *FAILURE_FACES * 2)
    [first_round_prompt] = (await gm.click_button(card, "Foes declare")).followups
    assert "**Gemini takes 2**: 4/6 Life" in first_round_prompt
    assert "Round 1" in first_round_prompt
    assert "Large" not in first_round_prompt
