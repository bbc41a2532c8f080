"""Exporting and importing a campaign, including ones at the size limits."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from bot.exports import campaign_export
from bot.exports.archives import MAX_ATTACHMENT_BYTES, unpack_file
from cogs.campaign import import_export
from rules.core.inventory import MAX_CONTAINER_KINDS, MAX_ITEM_NOTE_LENGTH
from rules.errors import UserError
from tests.cogs.queries import (
    assert_campaign_is_valid,
    build_interaction_info,
    count_rows,
    get_campaign_id,
    get_last_entry_number,
)
from tests.cogs.scenarios import (
    GAME_KEYS,
    SECONDS_PER_DAY,
    create_thread,
    export_campaign,
    import_campaign,
    join_new_guild,
    start_campaign,
    start_combat,
)
from tests.support.simcord_harness import get_message_text, query_rows, read_attachment


@pytest.fixture
def _increase_settle_timeout(campaign):
    """Large files take longer than simcord's default timeout on a loaded machine."""
    campaign.env.settle_timeout = 60


def insert_rolls(guild, details):
    """Append one public roll to the campaign's journal for each of `details`."""
    scope = get_campaign_id(guild)
    first_number = get_last_entry_number(guild) + 1
    rows = (
        (scope, number, guild.guild_id, guild.ann.id, detail)
        for number, detail in enumerate(details, first_number)
    )
    with closing(sqlite3.connect(guild.store.path)) as db, db:
        db.executemany(
            """INSERT INTO journal
                (scope, number, guild, user, at, kind, visibility, summary, detail)
            VALUES (?, ?, ?, ?, 0, 'roll', 'public', 'A roll', ?)""",
            rows,
        )


def build_spreadsheet(row_count, note):
    """Return a CSV file of `row_count` kinds of item, in as few containers as will hold them."""
    rows = (
        f"Item {index},2,{note},Bay {index // MAX_CONTAINER_KINDS}" for index in range(row_count)
    )
    return "\n".join(["Item,Quantity,Note,Container", *rows]).encode()


def read_container_stacks(guild, channel=None):
    statement = """SELECT body ->> 'name', name, note, quantity FROM stacks
        JOIN records ON records.scope = stacks.scope AND subject = holder
        WHERE stacks.scope = ? AND holder GLOB 'container/*' ORDER BY 1, 2"""
    return query_rows(guild, statement, get_campaign_id(guild, channel))


async def run_job_in_process(_interaction, _lane, job, *arguments):
    """Replace `run_job`, so that patched limits apply to the job."""
    return job(*arguments)


@pytest.mark.usefixtures("_increase_settle_timeout")
async def test_campaign_over_the_attachment_limit_exports_imports_and_deletes(campaign):
    insert_rolls(campaign, ["d20 (14) + 3 = **17** " * 15] * 32_000)
    scope = get_campaign_id(campaign)
    confirmation = await campaign.gm.run_command("/campaign delete")
    assert confirmation.message.attachments[0].filename == "campaign.json.zip"
    assert "history starts" not in confirmation
    content = await read_attachment(confirmation)
    assert len(content) < MAX_ATTACHMENT_BYTES < len(unpack_file(content))
    entry_count = get_last_entry_number(campaign)

    await campaign.gm.click_button(confirmation, "Delete for good")
    assert count_rows(campaign, scope) == 0
    assert "restored" in await import_campaign(campaign.gm, content)
    assert query_rows(campaign, "SELECT count(*) FROM journal") == [(entry_count,)]
    assert "Vasquez" in await campaign.ann.run_command("/sheet")


@pytest.mark.usefixtures("_increase_settle_timeout")
async def test_large_hold_round_trips_as_a_spreadsheet_and_in_a_campaign_file(campaign):
    await campaign.gm.run_command(
        "/party import", file=("hold.csv", build_spreadsheet(10_000, "n" * MAX_ITEM_NOTE_LENGTH))
    )
    expected_stacks = read_container_stacks(campaign)
    assert len(expected_stacks) == 10_000
    [campaign_importer] = join_new_guild(campaign, campaign.gm)
    reply = await import_campaign(campaign_importer, await export_campaign(campaign.gm))
    assert "restored" in reply
    assert read_container_stacks(campaign, campaign_importer.channel) == expected_stacks

    export_reply = await campaign.gm.run_command("/party export")
    assert export_reply.message.attachments[0].filename == "hold.csv.zip"
    [hold_importer] = join_new_guild(campaign, campaign.gm)
    await hold_importer.run_command("/campaign start", name="Copy")
    await hold_importer.run_command(
        "/party import", file=("hold.csv.zip", await read_attachment(export_reply))
    )
    assert read_container_stacks(campaign, hold_importer.channel) == expected_stacks


async def test_rolls_of_many_dice_keep_the_export_small(campaign):
    await campaign.gm.run_command("/campaign players", remove=campaign.newcomer.actor)
    for _ in range(5):
        await campaign.newcomer.run_command("/roll", dice="20#1000d1000000ro<999999")
        await campaign.ann.run_command("/roll", dice="1000d1000000ro<999999")
    assert query_rows(campaign, "SELECT count(*) FROM journal WHERE kind = 'roll'")[0][0] >= 5
    assert len(await export_campaign(campaign.gm)) < 100_000


@pytest.mark.parametrize("limit_name", ["MAX_UNPACKED_BYTES", "MAX_ATTACHMENT_BYTES"])
async def test_export_over_a_limit_omits_the_oldest_entries_and_reports_it(
    campaign, monkeypatch, limit_name
):
    max_bytes = 1_700_000
    generator = random.Random(1)
    insert_rolls(campaign, [generator.randbytes(2_000).hex() for _ in range(450)])
    monkeypatch.setattr(campaign_export, limit_name, max_bytes)
    monkeypatch.setattr(import_export, "run_job", run_job_in_process)

    reply = await campaign.gm.run_command("/campaign export")
    content = await read_attachment(reply)
    assert len(content) <= max_bytes
    entry_numbers = [entry["number"] for entry in json.loads(content)["journal"]]
    assert entry_numbers == list(range(entry_numbers[0], get_last_entry_number(campaign) + 1))
    assert entry_numbers[0] > 1
    assert f"history starts at #{entry_numbers[0]}" in reply
    importer, player = join_new_guild(campaign, campaign.gm, campaign.ann)
    assert "restored" in await import_campaign(importer, content)
    reply = await player.run_command("/sheet")
    assert reply.text == (await campaign.ann.run_command("/sheet")).text


async def test_campaign_is_deleted_even_if_its_export_fails(campaign, monkeypatch):
    monkeypatch.setattr(campaign_export, "MAX_ATTACHMENT_BYTES", 10)
    monkeypatch.setattr(import_export, "run_job", run_job_in_process)
    scope = get_campaign_id(campaign)
    with pytest.raises(UserError, match="Even without its history"):
        campaign_export.export_campaign(
            campaign.store.path, scope, build_interaction_info(campaign.gm)
        )
    confirmation = await campaign.gm.run_command("/campaign delete")
    assert "no export" in confirmation
    assert not confirmation.message.attachments
    assert "has been deleted" in await campaign.gm.click_button(confirmation, "Delete for good")
    assert count_rows(campaign, scope) == 0


async def test_export_includes_private_rolls_of_the_gm_and_lists_its_omissions(campaign):
    await campaign.gm.run_command("/roll", dice="d20", label="GM private", visibility="private")
    await campaign.gm.run_command("/roll", dice="d20", label="GM secret", visibility="gm")
    await campaign.ann.run_command("/roll", dice="d20", label="Player secret", visibility="gm")
    await campaign.ann.run_command(
        "/roll", dice="d20", label="Player private", visibility="private"
    )
    reply = await campaign.gm.run_command("/campaign export")
    assert "Left out: other people's private rolls" in reply
    content = await read_attachment(reply)
    assert b"Player private" not in content

    importer, player = join_new_guild(campaign, campaign.gm, campaign.bob)
    await import_campaign(importer, content)
    gm_log = await importer.run_command("/log rolls")
    player_log = await player.run_command("/log rolls")
    for label in "GM private", "GM secret", "Player secret":
        assert label in gm_log
        assert label not in player_log


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_combat_from_a_thread_is_resumed_after_import(guild, game):
    await start_campaign(guild, game)
    thread = await create_thread(guild)
    await start_combat(guild, game, thread)
    expected_tracker = (await guild.gm.with_channel(thread).run_command("/combat show")).text
    content = await export_campaign(guild.gm)
    for discord_id in guild.guild_id, guild.channel.id, thread.id:
        assert str(discord_id).encode() not in content

    [importer] = join_new_guild(guild, guild.gm)
    assert "1 fight elsewhere" in await import_campaign(importer, content)
    assert "Dirk" in await importer.run_command("/campaign status")
    assert (await importer.run_command("/combat move")).followups[0].text == expected_tracker
    await assert_campaign_is_valid(guild, importer)


@pytest.mark.parametrize("has_channel_id", [False, True], ids=["as exported", "edited"])
async def test_imported_reminder_is_paused_until_the_gm_selects_a_channel(
    guild, monkeypatch, has_channel_id
):
    monkeypatch.setattr("cogs.timers.cog.CHECK_SECONDS", SECONDS_PER_DAY // 2)
    await guild.restart_bot()
    await guild.gm.run_command("/campaign start", name="Weyn")
    reminder_reply = await guild.gm.run_command("/gm remind", when="1d", text="The butler strikes")
    file = json.loads(await export_campaign(guild.gm))
    await guild.gm.click_button(reminder_reply, "Undo")
    if has_channel_id:
        file["records"]["timer.reminder/1"] |= {
            "guild": guild.guild_id,
            "channel": guild.channel.id,
        }
    [importer] = join_new_guild(guild, guild.gm)
    import_reply = await import_campaign(importer, json.dumps(file).encode())
    assert "1 reminder paused" in import_reply
    assert "butler" not in import_reply

    gm_channel = importer.channel.guild.create_text_channel("gm-only")
    channels = guild.channel, importer.channel, gm_channel

    def count_posted_reminders():
        return [
            sum("⏰" in get_message_text(message) for message in channel.history())
            for channel in channels
        ]

    await guild.env.advance_time(2 * SECONDS_PER_DAY)
    assert count_posted_reminders() == [0, 0, 0]
    gm = importer.with_channel(gm_channel)
    await gm.run_command("/campaign link", name="Weyn")
    reminder_list = await gm.run_command("/gm remind")
    assert "(paused)" in reminder_list
    await gm.select_option(reminder_list, "1. The butler")
    await guild.env.advance_time(SECONDS_PER_DAY)
    assert count_posted_reminders() == [0, 0, 1]


@pytest.mark.parametrize("game", ["troopers", "blaster", "xerospace", "traveller", "vitality"])
async def test_export_of_an_imported_campaign_equals_the_original_export(guild, game):
    gm = guild.gm
    ann = guild.ann
    await gm.run_command("/campaign start", name="Weyn", game=game)
    await ann.run_command("/character create", name="Ann", quick=True)
    await ann.run_command("/party add", item="Rope", note="é")
    await ann.run_command("/roll", dice="2d6")
    await gm.run_command("/gm note", title="Plot", text="Twist")
    await gm.run_command("/gm remind", when="2d", text="Play")
    await gm.run_command("/combat start", foe=(await gm.list_suggestions("/combat add", "foe"))[0])
    original_export = await export_campaign(gm)

    other_guild_gm, other_guild_ann = join_new_guild(guild, gm, ann)
    reply = await other_guild_gm.run_command("/campaign import", file=("c.json", original_export))
    assert "restored" in reply
    assert await export_campaign(other_guild_gm) == original_export
    for command in "/sheet", "/combat show", "/party ledger":
        reply = await other_guild_ann.run_command(command)
        assert reply.text == (await ann.run_command(command)).text
    assert (await other_guild_gm.run_command("/undo")).is_error("nothing")
    assert "Ann takes Rope" in await other_guild_ann.run_command("/party take", item="Rope")
    assert "Rope" in await ann.run_command("/party show")

    attachments = (await ann.run_command("/character export")).message.attachments
    assert b"<h1>Ann</h1>" in await attachments[1].read()
    approval_request = await other_guild_ann.run_command(
        "/character import", file=("a.json", await attachments[0].read()), name="Twin"
    )
    assert "Twin joins" in await other_guild_gm.click_button(approval_request, "Approve")


async def test_repeating_reminder_is_imported_only_with_a_valid_recurrence(guild):
    await guild.gm.run_command("/campaign start", name="Weyn")
    question = await guild.gm.run_command("/gm remind", when="every sunday 20:00", text="Play")
    assert "Reminder set" in await guild.gm.select_option(question, "Europe/Berlin")
    content = await export_campaign(guild.gm)
    [importer] = join_new_guild(guild, guild.gm)
    for invalid_fields in (
        {"seconds": 1},
        {"zone": "Atlantis"},
        {"weekdays": [7]},
        {"start": 2**40},
        {"seconds": 86_400, "weekdays": [6], "ordinal": 6},
    ):
        file = json.loads(content)
        file["records"]["timer.reminder/1"]["recurrence"] |= invalid_fields
        assert "restored" not in await import_campaign(importer, json.dumps(file).encode())
    assert "1 reminder paused" in await import_campaign(importer, content)
    reminder_list = await importer.run_command("/gm remind")
    assert "every week in Europe/Berlin" in await importer.select_option(reminder_list, "1. Play")
