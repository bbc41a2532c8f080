"""Quick creation, the creation wizard and manual entry, in Colonial Troopers."""

import pytest


@pytest.mark.parametrize(
    "concept", ["Agent", "Diplomat", "Hunter", "Mercenary", "Pilot", "Trooper"]
)
async def test_quick_character_has_a_weapon(campaign, concept):
    reply = await campaign.ann.run_command(
        "/character create", name="Cy", concept=concept, quick=True
    )
    assert f"{concept} 1" in reply
    assert "shots" in await campaign.ann.run_command("/attack", target="Dirk")


async def choose_option(user, wizard_step, label):
    """Answer a step, whose options are buttons or a menu depending on their length."""
    if label in wizard_step.button_labels:
        return await user.click_button(wizard_step, label)
    return await user.select_option(wizard_step, label)


async def test_creation_wizard_edits_one_message_and_resumes_after_a_restart(campaign):
    newcomer = campaign.newcomer
    first_step = await newcomer.run_command("/character create", name="Cy")
    campaign.queue_faces(*[4] * 18)
    wizard_step = await newcomer.click_button(first_step, "Roll 3d6 in order")
    [race_menu] = wizard_step.selects
    assert any("INT 12→14" in option["description"] for option in race_menu["options"])
    assert "Back" not in wizard_step.button_labels
    await campaign.restart_bot()
    assert "Rolled STR 12" in await newcomer.run_command("/character create", name="Cy")
    wizard_step = await newcomer.select_option(wizard_step, "Rackni")
    assert "Mercenary" not in wizard_step.button_labels
    for label in "Back", "Synthetic", "Pilot":
        wizard_step = await choose_option(newcomer, wizard_step, label)
    assert wizard_step.message.id == first_step.message.id
    assert wizard_step.is_private
    sheet = await newcomer.click_button(wizard_step, "Take the kit")
    assert "Synthetic Free Pilot 1" in sheet
    assert not sheet.is_private
    remaining_ids = {message.id for message in campaign.channel.history(viewer=newcomer.actor)}
    assert first_step.message.id not in remaining_ids


async def test_creation_wizard_opens_the_shop_instead_of_giving_a_kit(campaign):
    wizard_step = await campaign.newcomer.run_command(
        "/character create", name="Cy", concept="Agent"
    )
    for label in "Specialist", "Human", "INT, then CON", "Go shopping":
        wizard_step = await choose_option(campaign.newcomer, wizard_step, label)
    sheet = wizard_step
    [shop] = wizard_step.followups
    assert "CON 16 +2" in sheet
    purchase_reply = await campaign.newcomer.select_option(shop, "Handgun")
    assert "equips the Handgun" in await campaign.newcomer.click_button(
        purchase_reply, "Equip Handgun"
    )


async def test_manual_entry_is_validated_keeps_its_input_and_needs_approval(campaign):
    newcomer = campaign.newcomer
    wizard_step = await newcomer.run_command("/character enter", name="Cy")
    field_values = [
        "bug",
        "Mercenary 6",
        "cha 8, STR 12 (+0), int 9, wis 15, dex 13, con 10",
        "17/22",
        "",
    ]
    modal = await newcomer.click_button(wizard_step, "Fill in")
    wizard_step = await newcomer.submit_form(modal, *field_values)
    assert "can't be a Mercenary" in wizard_step
    modal = await newcomer.click_button(wizard_step, "Fill in")
    assert modal.modal["components"][3]["component"]["value"] == "17/22"
    wizard_step = await newcomer.submit_form(modal, "bug", "Hunter 6", *field_values[2:])
    modal = await newcomer.click_button(wizard_step, "Fill in")
    approval_request = await newcomer.submit_form(
        modal, "1,500", "2 Med Kits\nhandgun", "tracking +2", "ESP"
    )
    assert (await newcomer.click_button(approval_request, "Approve")).is_error("Only the GM")
    await campaign.gm.click_button(approval_request, "Approve")
    assert (await campaign.gm.click_stale_button(approval_request, "Approve")).is_error("already")
    sheet = await newcomer.run_command("/sheet")
    for expected_text in "Rackni Hunter 6", "17/22 HP", "1,500 Cr":
        assert expected_text in sheet
    abilities_page = await newcomer.click_button(sheet, "Abilities")
    assert "Psychic 5" in abilities_page
    assert "Tracking +2" in abilities_page
    assert "2 × Med Kit" in await newcomer.click_button(sheet, "Gear")
