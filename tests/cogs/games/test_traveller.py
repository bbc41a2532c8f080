"""The commands of Traveller, including career generation."""

import pytest

from tests.support.simcord_harness import read_attachment

ROGUE_STAT_LINE = "Rogue 6984AB Age 26 2 terms Cr10,000 Streetwise-1, Forgery-2"
AVERAGE_UPP_FACES = [3, 4] * 6


@pytest.fixture
async def campaign(guild):
    await guild.gm.run_command("/campaign start", name="The Marches", game="traveller")
    return guild


async def enter_character(guild, player, name, stat_line):
    """Enter `stat_line` as a character of `player`, and return the reply to its approval."""
    reply = await player.run_command("/character enter", name=name)
    modal = await player.click_button(reply, "Fill in")
    approval_request = await player.submit_form(modal, stat_line)
    return await guild.gm.click_button(approval_request, "Approve")


async def test_career_wizard_stores_its_results_on_the_sheet(campaign):
    ann = campaign.ann
    campaign.queue_faces(*AVERAGE_UPP_FACES, 2, 2, 3, 3, 3, 2, 3, 3, 3)
    reply = await ann.run_command("/character create", name="Orsolya")
    wizard_step = await ann.click_button(reply, "Term by term")
    option_descriptions = {
        option["label"]: option["description"] for option in wizard_step.selects[0]["options"]
    }
    assert option_descriptions["Rogue"] == "97.2% to get in. 72.2% to survive term 1."
    wizard_step = await ann.select_option(wizard_step, "Rogue")
    for label in "Service skills", "Service skills":
        assert "Finish for me" in wizard_step.button_labels
        wizard_step = await ann.click_button(wizard_step, label)
    wizard_step = await ann.select_option(wizard_step, "Revolver")
    reply = await ann.click_button(wizard_step, "Muster out")
    wizard_step = await ann.click_button(reply, "Benefits")
    sheet = await ann.select_option(wizard_step, "Revolver")
    assert "**Orsolya joins the party**\n-# Rogue 777777" in sheet
    assert "Term 1: Demolition-1, Revolver-1" in await ann.click_button(sheet, "Notes")
    assert "Revolver" in await ann.click_button(sheet, "Gear")


async def test_death_in_creation_posts_the_log_and_a_retry_button_but_no_character(campaign):
    ann = campaign.ann
    campaign.queue_faces(*AVERAGE_UPP_FACES, 6, 6, 1, 1)
    wizard_step = await ann.run_command("/character create", name="Doomed: Jo", concept="Belter")
    reply = await ann.click_button(wizard_step, "Term by term")
    wizard_step = await ann.click_button(reply, "Finish for me")
    death_reply = wizard_step
    assert "**Doomed: Jo dies at 16**" in death_reply
    assert death_reply.button_labels == ["Try again"]
    assert "Nobody has a character" in await ann.run_command("/character list")
    assert (await campaign.bob.click_button(death_reply, "Try again")).is_error("someone else's")
    reply = await ann.click_button(death_reply, "Try again")
    retry_reply = await ann.click_button(reply, "Ready-made")
    assert "**Doomed: Jo joins the party**\n-# Belter" in retry_reply


async def test_quick_creation_replaces_a_draft_and_retries_until_the_career_is_survived(campaign):
    ann = campaign.ann
    reply = await ann.run_command("/character create", name="Jo", concept="Navy")
    await ann.click_button(reply, "Term by term")
    # The first attempt fails to enlist, and the second dies.
    campaign.queue_faces(*AVERAGE_UPP_FACES, 1, 1, *AVERAGE_UPP_FACES, 6, 6, 3, 1, 1)
    creation_reply = await ann.run_command(
        "/character create", name="Jo", concept="Navy", quick=True
    )
    assert "**Jo joins the party**\n-# Navy" in creation_reply


async def test_entered_character_throws_and_negotiates_but_earns_no_xp(campaign):
    ann = campaign.ann
    gm = campaign.gm
    sheet = await enter_character(campaign, ann, "Sly", ROGUE_STAT_LINE)
    assert "Age 26 · 2 terms · Knight" in await ann.click_button(sheet, "Abilities")
    assert "**10,000 Cr**" in sheet
    campaign.queue_faces(3, 4, 1, 1)
    assert "2D (7) + 1 against 8+" in await ann.select_option(sheet, "Streetwise")
    assert "Start the fight" in (await ann.run_command("/negotiate")).button_labels
    assert (await gm.run_command("/xp", amount="100")).is_error("no XP or levels")
    assert (await ann.run_command("/levelup")).is_error("no XP or levels")
    entry = await ann.run_command("/lookup", name="pirate")
    assert "(7) Corsair" in await ann.click_button(entry, "Next")


async def test_citizens_are_listed_in_private(campaign):
    gm = campaign.gm
    reply = await gm.run_command(
        "/traveller citizen", career="doctors", count=20, filters="Medical-3"
    )
    assert reply.is_private
    text = (await read_attachment(reply)).decode()
    assert text.count("Doctor ") == text.count("Medical-") == 20
    error_reply = await gm.run_command("/traveller citizen", career="Wizard")
    assert error_reply.is_error("no career called")


async def test_combat_runs_through_surprise_movement_attacks_and_treatment(campaign):
    ann = campaign.ann
    gm = campaign.gm
    await enter_character(campaign, ann, "Doc", "Army 777777 Rifle-1, Medical-1 Rifle")
    await gm.run_command("/combat start", foe="Thug 666666 Revolver-4")
    assert (await ann.run_command("/traveller range", to="long")).is_error("Only the GM")
    assert (await ann.run_command("/traveller surprise")).is_error("Only the GM")
    await gm.run_command("/traveller range", to="long")
    campaign.queue_faces(6, 1)
    assert "Surprise round: Doc" in (await gm.run_command("/traveller surprise")).followups[0]
    move_reply = await ann.run_command("/traveller move", how="close in")
    assert (await ann.run_command("/traveller move", how="close in")).is_error("already moved")
    assert "**Medium**: Doc\n**Long**: Thug" in await ann.run_command("/traveller range")
    campaign.queue_faces(1, 1)
    [card] = (await ann.click_button(move_reply, "Attack")).followups

    campaign.queue_faces(6, 6, 3, 3, 3, 1, 1)
    assert "hits Thug for 9**: unconscious" in await ann.click_button(card, "Attack")
    campaign.queue_faces(6, 6, 1, 1, 1, 3)
    foe_attack_reply = await gm.click_button(card, "Foes attack")
    assert "hits Doc for 3**: Str 7, Dex 7, End 4/7" in foe_attack_reply
    review = await gm.click_button(foe_attack_reply, "End the fight")
    assert "To the hold: Revolver" in (await gm.click_button(review, "End the fight"))
    assert "Doc has Str 7, Dex 7, End 7" in await ann.run_command("/traveller treat", target="Doc")
    await gm.run_command("/damage", target="Doc", amount="7", kind="End")
    error_reply = await ann.run_command("/traveller treat", target="Doc")
    assert error_reply.is_error("unconscious, and can't act")


@pytest.mark.parametrize(
    ("faces", "expected_heading"),
    [((6, 1), "Surprise round: Doc"), ((1, 6), "Surprise round: Thug"), ((3, 3), "Round 1")],
)
async def test_surprise_thrown_before_a_combat_applies_to_it(campaign, faces, expected_heading):
    gm = campaign.gm
    assert (await gm.run_command("/traveller surprise")).is_error("nobody in the party")
    await enter_character(campaign, campaign.ann, "Doc", "Doctor 777777")
    campaign.queue_faces(*faces)
    surprise_reply = await gm.run_command("/traveller surprise")
    error_reply = await campaign.ann.click_button(surprise_reply, "Start the fight")
    assert error_reply.is_error("Only the GM")
    modal = await gm.click_button(surprise_reply, "Start the fight")
    updated_reply = await gm.submit_form(modal, "Thug 666666", "1")
    assert updated_reply.button_labels == ["Details"]
    _start, _echo, card = updated_reply.followups
    assert expected_heading in card


async def test_range_reply_has_a_surprise_button_that_gives_one_surprise_round(campaign):
    gm = campaign.gm
    await enter_character(campaign, campaign.ann, "Doc", "Doctor 777777")
    await gm.run_command("/combat start", foe="Pirate 2 terms")
    range_reply = await gm.run_command("/traveller range", to="long")
    error_reply = await campaign.ann.click_button(range_reply, "Throw for surprise")
    assert error_reply.is_error("Only the GM")
    campaign.queue_faces(1, 6)
    [card] = (await gm.click_button(range_reply, "Throw for surprise")).followups
    assert "Round 1" in (await gm.click_button(card, "End turn")).followups[0]
    assert "Throw for surprise" not in range_reply.refetch().button_labels
    assert (await gm.click_stale_button(range_reply, "Throw for surprise")).is_error("too late")
