"""/undo: field-level conflicts with later changes, and campaign invariants."""

import pytest

from tests.cogs.queries import (
    assert_campaign_is_valid,
    get_last_entry_number,
    read_quantities,
    read_sheet,
    read_state,
    read_xp,
)
from tests.cogs.scenarios import (
    GAME_KEYS,
    confirm_undo,
    create_thread,
    export_campaign,
    join_new_guild,
    start_campaign,
    start_combat,
)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("/damage", {"target": "Vasquez", "amount": "1"}),
        ("/gear equip", {"item": "Auto Gun", "off": True}),
        ("/character edit", {"notes": "Tall"}),
    ],
    ids=["damage", "equipment", "notes"],
)
async def test_xp_award_is_undone_despite_a_later_change_to_another_field(
    campaign, command, options
):
    initial_state = read_state(campaign)
    award_reply = await campaign.gm.run_command("/xp", amount="100")
    later_change = await campaign.ann.run_command(command, **options)
    expected_sheet = read_sheet(campaign, "Vasquez")
    del expected_sheet["careers"]["Mercenary"]["xp"]

    assert "Undone" in await campaign.gm.click_button(award_reply, "Undo")
    assert read_sheet(campaign, "Vasquez") == expected_sheet
    assert read_xp(campaign, "Dirk") == 0
    assert "Undone" in await campaign.ann.click_button(later_change, "Undo")
    assert read_state(campaign) == initial_state


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_effect_is_undone_despite_later_damage_and_another_effect(guild, game):
    await start_campaign(guild, game)
    effect_reply = await guild.gm.run_command("/combat effect", target="Dirk", name="Dazzled")
    await guild.gm.run_command("/combat effect", target="Dirk", name="Slowed")
    await guild.gm.run_command("/damage", target="Dirk", amount="1")
    expected_sheet = read_sheet(guild, "Dirk")
    del expected_sheet["effects"][0]
    assert "Undone" in await guild.gm.click_button(effect_reply, "Undo")
    assert read_sheet(guild, "Dirk") == expected_sheet


async def test_later_change_to_the_same_field_blocks_undo_and_is_named(campaign):
    first_edit = await campaign.gm.run_command(
        "/character edit", character="Dirk", number="STR", value="9"
    )
    await campaign.gm.run_command("/character edit", character="Dirk", number="STR", value="7")
    expected_state = read_state(campaign)
    blocking_number = get_last_entry_number(campaign)
    error_reply = await campaign.gm.click_button(first_edit, "Undo")
    assert error_reply.is_error(f"#{blocking_number} conflicts")
    assert read_state(campaign) == expected_state


async def test_conflict_message_does_not_show_an_escaped_mention(campaign):
    first_change = await campaign.gm.run_command("/campaign players", remove=campaign.ann.actor)
    await campaign.gm.run_command("/campaign players", admit=campaign.ann.actor)
    reply = await campaign.gm.click_button(first_change, "Undo")
    assert reply.is_error("conflicts")
    assert "\\<@" not in reply


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_undo_of_a_creation_is_rejected_while_the_character_is_in_combat_in_a_thread(
    guild, game
):
    await start_campaign(guild, game)
    creation_number = get_last_entry_number(guild)
    thread = await create_thread(guild)
    await start_combat(guild, game, thread)
    expected_state = read_state(guild)

    confirmation = await guild.gm.run_command("/undo", change=str(creation_number))
    assert (await confirm_undo(guild.gm, confirmation)).is_error("conflicts")
    assert read_state(guild) == expected_state
    await assert_campaign_is_valid(guild)
    assert "Dirk" in await guild.gm.with_channel(thread).run_command("/combat show")
    assert "Dirk" in await guild.gm.run_command("/campaign status")
    [importer] = join_new_guild(guild, guild.gm)
    content = await export_campaign(guild.gm)
    reply = await importer.run_command("/campaign import", file=("campaign.json", content))
    assert "restored" in reply


async def test_undo_of_a_combat_start_is_rejected_after_a_foe_has_joined(campaign):
    start_reply = await campaign.gm.run_command("/combat start")
    await campaign.gm.run_command("/combat add", foe="Gangboy")
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(start_reply, "Undo")).is_error("conflicts")
    assert read_state(campaign) == expected_state


async def test_undo_of_a_combat_end_is_rejected_while_its_combatants_are_in_another_combat(
    campaign,
):
    await campaign.gm.run_command("/combat start", foe="Gangboy")
    reply = await campaign.gm.click_button(
        await campaign.gm.run_command("/combat end"), "End the fight"
    )
    end_reply = reply
    await start_combat(campaign, "troopers", await create_thread(campaign))
    expected_state = read_state(campaign)
    assert (await campaign.gm.click_button(end_reply, "Undo")).is_error("conflicts")
    assert read_state(campaign) == expected_state


async def test_undo_of_a_container_removal_is_rejected_if_its_name_is_taken(campaign):
    await campaign.gm.run_command("/party containers", add="Ship")
    removal_reply = await campaign.gm.run_command("/party containers", remove="Ship")
    await campaign.gm.run_command("/party containers", add="ship")
    await campaign.gm.run_command("/party add", item="Rope", container="ship")
    expected_state = read_state(campaign)
    error_reply = await campaign.gm.click_button(removal_reply, "Undo")
    assert error_reply.is_error("two containers are called")
    assert read_state(campaign) == expected_state


async def test_undo_of_a_container_creation_is_rejected_while_it_holds_items(campaign):
    creation_reply = await campaign.gm.run_command("/party containers", add="Ship")
    await campaign.ann.run_command("/party add", item="Rope", container="Ship")
    assert (await campaign.gm.click_button(creation_reply, "Undo")).is_error("conflicts")
    assert read_quantities(campaign, "Ship") == {"Rope": 1}


@pytest.mark.parametrize(
    ("command", "options"),
    [("/character edit", {"name": "Largo"}), ("/character delete", {})],
    ids=["rename", "delete"],
)
async def test_undo_is_rejected_if_it_would_duplicate_a_character_name(campaign, command, options):
    change = await campaign.gm.run_command(command, character="Dirk", **options)
    await campaign.ann.run_command("/character create", name="Dirk", quick=True)
    expected_state = read_state(campaign)
    error_reply = await campaign.gm.click_button(change, "Undo")
    assert error_reply.is_error("two characters are called Dirk")
    assert read_state(campaign) == expected_state
