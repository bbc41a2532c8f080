"""The GM's secrets reach no player through a reply, a live message, the log or an export."""

import pytest

from bot.services.errors import STALE_COMPONENT_MESSAGE
from tests.cogs.leaks import SECRET_NAME, list_leaks
from tests.cogs.queries import (
    get_last_entry_number,
    read_character_ids,
    read_quantities,
    read_records,
    read_sheet,
)
from tests.cogs.scenarios import (
    FOE_BY_GAME,
    GAME_KEYS,
    erase_personal_data,
    join_new_guild,
    start_campaign,
    start_combat,
)
from tests.support.simcord_harness import read_attachment


@pytest.fixture
async def _create_secrets(campaign):
    """Create one secret of each kind, each containing "Zorg", and one shared note."""
    gm = campaign.gm
    await gm.run_command("/gm npc", name="Zorg", kind="Agent 3")
    await gm.run_command("/gm note", title="Zorg's plan", text="Zorg lies")
    await gm.run_command("/gm note", title="Map", text="North", shared=True)
    await gm.run_command("/gm encounter", name="Zorg's trap", foe="Zorg")
    await gm.run_command("/gm remind", when="9d", text="Zorg strikes")
    await gm.run_command("/table save", name="Loot", entries="Zorg's ring; Dust")
    await gm.run_command("/roll", dice="d20", label="Zorg", visibility="gm")
    await gm.run_command("/combat start", foe="Gangboy")
    await gm.run_command("/combat add", foe="Bug", name="Zorgling", hidden=True)
    await gm.run_command("/party add", item="Rope")
    await gm.run_command("/party take", item="Rope", character="Zorg")


async def test_journal_numbers_are_not_reused_after_erasure(campaign):
    request_message = await campaign.gm.run_command("/gm request", what="perception")
    await campaign.ann.click_button(request_message, "Throw")
    throw_number = get_last_entry_number(campaign)
    await erase_personal_data(campaign.ann)
    await campaign.gm.run_command("/gm npc", name=SECRET_NAME, kind="Agent 3")
    assert get_last_entry_number(campaign) == throw_number + 1
    await campaign.bob.click_button(request_message, "Throw")
    assert "Dirk, Perception" in request_message.refetch()
    assert not await list_leaks(campaign)


@pytest.mark.parametrize("has_campaign", [False, True])
async def test_roll_again_after_erasure_does_not_repeat_a_later_private_roll(guild, has_campaign):
    if has_campaign:
        await guild.gm.run_command("/campaign start", name="Weyn")
    public_roll = await guild.ann.run_command("/roll", dice="d6")
    await erase_personal_data(guild.ann)
    [ann_in_other_guild] = join_new_guild(guild, guild.ann)
    for ann in ann_in_other_guild, guild.ann:
        await ann.run_command("/roll", dice="d20", label=SECRET_NAME, visibility="private")
    for user in guild.bob, guild.gm, guild.ann:
        error_reply = await user.click_button(public_roll, "Roll again")
        assert error_reply.is_error(STALE_COMPONENT_MESSAGE)


async def test_public_request_message_omits_a_deleted_character(campaign):
    request_message = await campaign.gm.run_command("/gm request", what="perception")
    await campaign.gm.run_command("/character delete", character="Vasquez")
    await campaign.gm.run_command("/gm npc", name=SECRET_NAME, kind="Agent 3")
    assert "Vasquez" not in request_message.refetch()
    assert not await list_leaks(campaign)


async def test_player_cannot_select_a_secret_change_by_number(campaign):
    await campaign.gm.run_command("/gm npc", name=SECRET_NAME, kind="Agent 3")
    reply = await campaign.bob.run_command("/undo", change=str(get_last_entry_number(campaign)))
    assert reply.is_error("There is no change")
    assert SECRET_NAME in read_character_ids(campaign)
    assert not await list_leaks(campaign)


async def test_hidden_npc_hires_and_pays_in_private(campaign):
    gm = campaign.gm
    await gm.run_command("/gm npc", name=SECRET_NAME, kind="Agent 3")
    await gm.run_command("/party credits", amount="90000", earned=False)
    campaign.queue_faces(20)
    hire_reply = await gm.run_command(
        "/troopers hire", name="Zorgling", job="Guard", character=SECRET_NAME
    )
    assert "Zorgling" in read_character_ids(campaign)
    wages_reply = await gm.run_command("/troopers wages", character=SECRET_NAME, missions=1)
    assert read_quantities(campaign)["Credits"] < 90_000
    for reply in (
        hire_reply,
        wages_reply,
        await gm.run_command("/troopers loyalty", hireling="Zorgling"),
        await gm.run_command("/undo"),
    ):
        assert reply.is_private
        assert SECRET_NAME in reply
    assert not await list_leaks(campaign)


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_commands_about_a_hidden_npc_are_private(guild, game):
    await start_campaign(guild, game)
    gm = guild.gm
    await gm.run_command("/gm npc", name=SECRET_NAME, kind=FOE_BY_GAME[game])
    await gm.run_command("/party add", item="Rope", quantity="3")
    character_option = {"character": SECRET_NAME}
    target_option = {"target": SECRET_NAME}
    commands = [
        ("/party credits", character_option | {"amount": "100"}),
        ("/party take", character_option | {"item": "Rope", "quantity": "3"}),
        ("/party stow", character_option | {"item": "Rope"}),
        ("/gear give", character_option | {"item": "Rope", "to": "Dirk"}),
        ("/gear drop", character_option | {"item": "Rope"}),
        ("/gear pay", character_option | {"amount": "5", "to": "party"}),
        ("/gear show", character_option),
        ("/sheet", character_option),
        ("/damage", {"target": f"Dirk, {SECRET_NAME}", "amount": "1"}),
        ("/heal", target_option | {"amount": "1"}),
        ("/rest", target_option),
        ("/combat effect", target_option | {"name": "Dazzled"}),
        ("/character edit", character_option | {"notes": "Tall"}),
        ("/character retire", character_option),
        ("/character delete", character_option),
    ]
    for command, options in commands:
        reply = await gm.run_command(command, **options)
        assert reply.is_private, command
        assert SECRET_NAME in reply, command
    assert SECRET_NAME not in read_character_ids(guild)
    assert not await list_leaks(guild)


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_combat_end_does_not_name_an_incapacitated_hidden_ally(guild, game):
    await start_campaign(guild, game)
    gm = guild.gm
    ally_kind, damage_options = {
        "troopers": ("Agent 3", {"amount": "1"}),
        "xerospace": (FOE_BY_GAME["xerospace"], {"amount": "99"}),
        "traveller": (FOE_BY_GAME["traveller"], {"amount": "15", "kind": "Str"}),
        "vitality": ("Soldier 1", {"amount": "16", "kind": "wounds"}),
    }.get(game, (FOE_BY_GAME[game], {"amount": "37"}))
    await gm.run_command("/gm npc", name=SECRET_NAME, kind=ally_kind)
    await start_combat(guild, game)
    await gm.run_command("/combat add", foe=SECRET_NAME, side="party", hidden=True)
    if game == "troopers":
        await gm.run_command("/character edit", character=SECRET_NAME, number="HP", value="0")
    await gm.run_command("/damage", target=SECRET_NAME, **damage_options)
    end_reply = await gm.click_button(await gm.run_command("/combat end"), "End the fight")
    _, warning = end_reply.followups
    assert not end_reply.is_private
    assert not read_records(guild, "fight")
    assert warning.is_private
    assert f"{SECRET_NAME} is" in warning
    assert not await list_leaks(guild)


async def test_damage_reduction_of_a_foe_is_not_shown(campaign):
    campaign.queue_faces(5, 2)
    await campaign.gm.run_command("/combat start", foe="Ogre AC 12 HD 2 HP 37 DR 3")
    campaign.queue_faces(15, 8)
    roll_reply = await campaign.bob.run_command("/attack")
    assert "armour absorbs some" in await campaign.bob.click_button(roll_reply, "Details")
    assert read_sheet(campaign, "Ogre")["lethal"] == 7
    await campaign.gm.run_command("/damage", target="Ogre", amount="5")
    assert not await list_leaks(campaign, "3 DR")
    assert not await list_leaks(campaign, "DR 3")


@pytest.mark.parametrize(
    ("command", "options"),
    [("/roll", {"dice": "d20"}), ("/throw", {"what": "STR", "character": "Dirk"})],
    ids=["roll", "throw"],
)
async def test_secret_roll_by_the_gm_is_private_and_can_be_revealed(campaign, command, options):
    message_count = len(campaign.channel.history(viewer=campaign.bob.actor))
    campaign.queue_faces(17)
    roll_reply = await campaign.gm.run_command(command, visibility="gm", **options)
    assert "(17)" in roll_reply
    assert len(campaign.channel.history(viewer=campaign.bob.actor)) == message_count
    assert not await list_leaks(campaign, "(17)")

    reveal_reply = await campaign.gm.click_button(roll_reply, "Reveal")
    assert not reveal_reply.is_private
    assert "(17)" in reveal_reply
    assert "(17)" in await campaign.bob.run_command("/log rolls")
    assert "Reveal" not in roll_reply.refetch().button_labels
    stale_reply = await campaign.gm.click_stale_button(roll_reply, "Reveal")
    assert stale_reply.is_error("already been revealed")


@pytest.mark.usefixtures("_create_secrets")
async def test_no_reply_autocomplete_or_export_discloses_a_secret_to_a_player(campaign):
    ann = campaign.ann
    visible_texts = []
    for command in campaign.env.bot.tree.walk_commands():
        command_name = f"/{command.qualified_name}"
        options = getattr(command, "parameters", None)
        if options is None:  # a command group
            continue
        for option in options:
            if option.autocomplete:
                for query in "", "Zor":
                    visible_texts += await ann.list_suggestions(
                        command_name, option.display_name, query
                    )
        if not any(option.required for option in options):
            reply = await ann.run_command(command_name)
            if modal := getattr(reply, "modal", None):
                visible_texts.append(str(modal))
                continue
            visible_texts += [reply.text, *(followup.text for followup in reply.followups)]
            visible_texts += [(await file.read()).decode() for file in reply.message.attachments]
    for command, option in ("/sheet", "character"), ("/gm note", "title"), ("/lookup", "name"):
        visible_texts.append((await ann.run_command(command, **{option: "Zor"})).text)
    download_reply = await ann.click_button(await ann.run_command("/privacy"), "Download my data")
    visible_texts.append((await read_attachment(download_reply)).decode())
    assert any("North" in text for text in visible_texts)
    assert not [text for text in visible_texts if "Zorg" in text]
    assert "Zorg lies" in await campaign.gm.run_command("/gm note")
