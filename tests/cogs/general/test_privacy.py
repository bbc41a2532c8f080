"""Erasing a user's data through /privacy."""

import json

import pytest

from tests.cogs.queries import (
    assert_campaign_is_valid,
    dump_database,
    find_user_data,
    read_character_ids,
    read_quantities,
    read_records,
)
from tests.cogs.scenarios import (
    GAME_KEYS,
    erase_personal_data,
    export_campaign,
    start_campaign,
    start_combat,
)
from tests.support.simcord_harness import read_attachment


async def test_erased_players_changes_stay_in_the_ledger_and_can_be_undone(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="40")
    removal_reply = await campaign.ann.run_command("/party remove", item="Rope", quantity="40")
    await campaign.gm.run_command("/campaign players", remove=campaign.ann.actor)
    await erase_personal_data(campaign.ann)

    ledger = await campaign.gm.run_command("/party ledger", item="Rope")
    assert "40 × Rope removed" in ledger
    assert str(campaign.ann.id) not in ledger
    assert "<@0>" not in ledger
    assert "Undone" in await campaign.gm.click_button(removal_reply, "Undo")
    assert read_quantities(campaign) == {"Rope": 40}


async def test_transfer_by_the_character_of_an_erased_player_can_be_undone(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="40")
    take_reply = await campaign.ann.run_command("/party take", item="Rope", quantity="40")
    await erase_personal_data(campaign.ann)
    undo_reply = await campaign.gm.click_button(take_reply, "Undo")
    assert "Vasquez" not in undo_reply
    assert read_quantities(campaign) == {"Rope": 40}
    await assert_campaign_is_valid(campaign)


async def test_player_removal_persists_after_erasure_as_the_confirmation_states(campaign):
    await campaign.gm.run_command("/campaign players", remove=campaign.ann.actor)
    reply = await campaign.ann.run_command("/privacy")
    confirmation = await campaign.ann.click_button(reply, "Erase my data…")
    assert "the removal stays" in confirmation
    await campaign.ann.click_button(confirmation, "Erase for good")
    assert read_records(campaign, "seat")[str(campaign.ann.id)] == {"removed": True}
    creation_options = {"name": "Ilsa", "quick": True}
    error_reply = await campaign.ann.run_command("/character create", **creation_options)
    assert error_reply.is_error("not in this campaign")
    await campaign.gm.run_command("/campaign players", admit=campaign.ann.actor)
    reply = await campaign.ann.run_command("/character create", **creation_options)
    assert "joins the party" in reply


async def test_erasure_removes_earlier_names_notes_and_portraits(campaign):
    await campaign.ann.run_command(
        "/character edit", notes="Born on Tethys", portrait="https://example.org/v.png"
    )
    await campaign.gm.run_command("/damage", target="Vasquez", amount="1")
    await campaign.ann.run_command("/character edit", name="Ximena", notes="none")
    await campaign.gm.run_command("/heal", target="Ximena", amount="1")
    await campaign.ann.run_command("/macro save", name="sneakily", dice="d20")
    texts = "Vasquez", "Ximena", "Tethys", "example.org", "sneakily"
    assert {match[0] for match in find_user_data(campaign, campaign.ann, *texts)} > {
        *map(str.lower, texts)
    }
    await erase_personal_data(campaign.ann)
    assert not find_user_data(campaign, campaign.ann, *texts)


async def test_erasure_includes_a_campaign_whose_start_was_undone(guild):
    start_reply = await guild.gm.run_command("/campaign start", name="Weyn")
    await guild.ann.run_command("/roll", dice="d20", label="Tethys")
    assert "Undone" in await guild.gm.click_button(start_reply, "Undo")
    await erase_personal_data(guild.ann)
    assert not find_user_data(guild, guild.ann, "Tethys")


@pytest.mark.parametrize("has_campaign", [False, True])
async def test_erasure_removes_the_user_id_from_another_users_repeat_of_a_roll(guild, has_campaign):
    if has_campaign:
        await guild.gm.run_command("/campaign start", name="Weyn")
    await guild.ann.run_command("/macro save", name="sneak", dice="d20")
    reply = await guild.ann.run_command("/roll", dice="sneak+1")
    repeat_reply = await guild.bob.click_button(reply, "Roll again")
    assert "Rolled by" in repeat_reply
    await erase_personal_data(guild.ann)
    assert not find_user_data(guild, guild.ann)


async def test_erasure_removes_a_deleted_character_and_unapproved_ones(campaign):
    content = await read_attachment(await campaign.ann.run_command("/character export"))
    await campaign.ann.run_command("/character import", file=("c.json", content), name="Ximena")
    approval_request = await campaign.ann.run_command(
        "/character import", file=("c.json", content), name="Yolanda"
    )
    await campaign.gm.click_button(approval_request, "Decline")
    await campaign.ann.run_command("/character create", name="Zenobia")
    deletion_reply = await campaign.gm.run_command("/character delete", character="Vasquez")
    await erase_personal_data(campaign.ann)
    await campaign.gm.click_button(deletion_reply, "Undo")
    assert not find_user_data(campaign, campaign.ann, "Vasquez", "Ximena", "Yolanda", "Zenobia")
    await assert_campaign_is_valid(campaign)


async def test_erasure_of_a_gm_keeps_the_campaign_for_its_players(campaign):
    await campaign.gm.run_command("/gm npc", name="Krell", kind="Agent 3")
    await campaign.gm.run_command("/party add", item="Rope")
    await campaign.gm.run_command("/campaign gm", member=campaign.bob.actor, change="add")
    await erase_personal_data(campaign.gm)
    assert not find_user_data(campaign, campaign.gm)
    assert read_records(campaign, "campaign")[""]["gms"] == [campaign.bob.id]
    assert "Vasquez takes Rope" in await campaign.ann.run_command("/party take", item="Rope")


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_erasure_removes_the_name_from_journal_entries_of_other_users(guild, game):
    await start_campaign(guild, game)
    gm = guild.gm
    bob = guild.bob
    throw_name = (await gm.list_suggestions("/gm request", "what"))[0]
    reply = await gm.run_command("/gm request", what=throw_name)
    gm_view = await gm.click_button(reply, "GM")
    await gm.click_button(gm_view, "Throw for the rest")
    await gm.run_command("/party credits", amount="900", character="Vasquez")
    await gm.run_command("/gear pay", amount="10", to="party", character="Vasquez")
    await gm.run_command("/party split")
    await gm.run_command("/xp", amount="50000")
    await gm.run_command("/levelup", character="Vasquez")
    await gm.run_command("/say", text="Hello [[1d6]]", character="Vasquez")
    await gm.run_command("/gm remind", when="2d", text="Play", who="Vasquez")
    await gm.run_command("/combat effect", target="party", name="Dazzled", rounds=1)
    await bob.run_command("/throw", what=throw_name, against="Vasquez")
    await bob.run_command("/negotiate", against="Vasquez")
    await gm.run_command("/damage", target="Vasquez", amount="1d2")
    await gm.run_command("/rest")
    await start_combat(guild, game)
    for attacker, target in ("Vasquez", "Ogre"), ("Ogre", "Vasquez"), ("Dirk", "Vasquez"):
        await gm.run_command("/attack", character=attacker, target=target, modifier=-4)
    await gm.run_command("/combat next")
    await gm.run_command("/undo")

    await erase_personal_data(guild.ann)
    assert not find_user_data(guild, guild.ann, "Vasquez")
    await assert_campaign_is_valid(guild)
    assert "Dirk" in await gm.run_command("/combat show")


async def test_erasure_removes_the_name_from_an_imported_copy_of_the_campaign(campaign):
    await campaign.gm.run_command("/damage", target="Vasquez", amount="1")
    importer = campaign.gm.with_channel(campaign.create_channel("copy"))
    await importer.run_command(
        "/campaign import", file=("c.json", await export_campaign(campaign.gm))
    )
    await erase_personal_data(campaign.ann)
    assert not find_user_data(campaign, campaign.ann, "Vasquez")


async def test_erasure_removes_the_name_from_a_prepared_encounter(campaign):
    assert "1 × Gangboy" in await campaign.gm.run_command(
        "/gm encounter", name="Duel", foe="Gangboy"
    )
    await campaign.ann.run_command("/character edit", name="Gangboy")  # the row now names hers
    await erase_personal_data(campaign.ann)
    assert not find_user_data(campaign, campaign.ann, "Gangboy")


async def test_erasure_changes_only_references_to_the_erased_character(campaign):
    await campaign.ann.run_command("/character edit", name="Laser")
    await campaign.gm.run_command(
        "/party add", item="Laser Sight Mk II", reason="from the Laser shop"
    )
    await campaign.gm.run_command("/gm note", title="Laser", text="A Laser cuts", shared=True)
    await campaign.gm.run_command("/party take", item="Laser Sight Mk II", character="Laser")
    former_name = f"Former character {read_character_ids(campaign)['Laser']}"
    await erase_personal_data(campaign.ann)

    log = await campaign.gm.run_command("/log changes")
    assert "Laser Sight Mk II added to the hold: from the Laser shop" in log
    assert f"{former_name} takes Laser Sight Mk II" in log
    assert read_records(campaign, "note")["laser"]["text"] == "A Laser cuts"
    assert read_quantities(campaign, former_name)["Laser Sight Mk II"] == 1


async def test_erasure_keeps_another_players_character_that_reuses_the_name(campaign):
    await campaign.ann.run_command("/character edit", name="Ximena")
    await campaign.bob.run_command("/character edit", name="Vasquez")
    await campaign.gm.run_command("/damage", target="Vasquez", amount="1")
    await erase_personal_data(campaign.ann)
    assert "1 damage to Vasquez" in await campaign.gm.run_command("/log changes")
    assert "Vasquez" in read_character_ids(campaign)


async def test_erasure_keeps_a_character_that_was_given_to_another_player(campaign):
    await campaign.gm.run_command("/character edit", character="Vasquez", player=campaign.bob.actor)
    await erase_personal_data(campaign.ann)
    assert not find_user_data(campaign, campaign.ann)
    assert "Vasquez" in await campaign.bob.run_command("/sheet")


async def test_personal_download_is_empty_after_erasure(campaign):
    await campaign.ann.run_command("/roll", dice="d20")
    await erase_personal_data(campaign.ann)
    reply = await campaign.ann.run_command("/privacy")
    download = await campaign.ann.click_button(reply, "Download my data")
    personal_data = json.loads(await read_attachment(download))
    assert personal_data == {"user": campaign.ann.id, "macros": {}, "rolls": [], "campaigns": []}


async def test_erasure_removes_all_user_data_and_leaves_the_campaign_usable(campaign):
    ann = campaign.ann
    await ann.run_command("/macro save", name="sneak", dice="d20")
    await ann.run_command("/roll", dice="d6", label="my label")
    await ann.run_command("/party add", item="Rope", quantity="2")
    await campaign.gm.run_command("/xp", amount="10")
    await campaign.gm.run_command("/gm remind", when="every 2h", text="Go", who="Vasquez")
    await campaign.gm.run_command("/combat start", foe="Gangboy")
    await campaign.bob.run_command("/party take", item="Rope")
    await erase_personal_data(ann)

    database_dump = dump_database(campaign)
    assert not [
        text for text in (str(ann.id), "Vasquez", "sneak", "my label") if text in database_dump
    ]
    assert "Undone" in await campaign.bob.run_command("/undo")
    assert "2 × Rope" in await campaign.bob.run_command("/party show")
    assert "Dirk" in await campaign.gm.run_command("/combat show")
    assert await export_campaign(campaign.gm)
