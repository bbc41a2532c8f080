"""/campaign import rejects an invalid file, and affects no other guild."""

import io
import json
import zipfile

import pytest

from bot.exports.archives import MAX_UNPACKED_BYTES
from tests.cogs.queries import get_campaign_id, read_records, read_state
from tests.cogs.scenarios import export_campaign, import_campaign, join_new_guild, start_combat
from tests.support.simcord_harness import query_rows


async def test_archive_over_the_unpacked_size_limit_is_rejected(guild):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("campaign.json", b" " * (MAX_UNPACKED_BYTES + 1))
    assert (await import_campaign(guild.gm, buffer.getvalue())).is_error("25 MB at most")
    assert read_state(guild) == ({}, [])


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("listing/{guild_id}", {}),
        ("channel/{channel_id}", {"campaign": 1}),
        ("timer.departure/", {"due": 1}),
        ("timer.inactivity/", {"due": 1}),
        ("timer.purge/{campaign_id}", {"due": 1}),
        ("timer.nudge/1", {"due": 1, "guild": 1, "channel": 1}),
        ("boards/", {"live": []}),
        ("registration/", {"digest": ""}),
        ("macro/sneak", {"dice": "d20"}),
        ("petition/1", {"user": 1, "matter": "Sale", "terms": "{}"}),
    ],
    ids=lambda value: value.partition("/")[0] if isinstance(value, str) else "",
)
async def test_import_with_a_foreign_record_kind_is_rejected(campaign, subject, body):
    file = json.loads(await export_campaign(campaign.gm))
    subject = subject.format(
        guild_id=campaign.guild_id,
        channel_id=campaign.channel.id,
        campaign_id=get_campaign_id(campaign),
    )
    file["records"][subject] = body
    expected_rows = query_rows(campaign, "SELECT * FROM records")
    [importer] = join_new_guild(campaign, campaign.newcomer)
    reply = await import_campaign(importer, json.dumps(file).encode())
    assert reply.is_error("no such kind of record")
    assert query_rows(campaign, "SELECT * FROM records") == expected_rows


async def test_imported_combat_cannot_post_in_another_guilds_channel(campaign):
    await start_combat(campaign, "troopers")
    file = json.loads(await export_campaign(campaign.gm))
    records = file["records"]
    records[f"fight/{campaign.channel.id}"] = records.pop("fight/0")
    for subject in records:
        if subject.startswith("combatant/"):
            records[subject]["fight"] = campaign.channel.id
    [importer] = join_new_guild(campaign, campaign.newcomer)
    expected_message_ids = [message.id for message in campaign.channel.history()]

    assert "/combat move" in await import_campaign(importer, json.dumps(file).encode())
    assert list(read_records(campaign, "fight", importer.channel)) == ["-1"]
    await importer.run_command("/damage", target="Ogre", amount="99")
    assert [message.id for message in campaign.channel.history()] == expected_message_ids


@pytest.mark.parametrize(
    ("old_bytes", "new_bytes", "expected_error"),
    [
        (b'"journal"', b'"jour', "damaged"),
        (b'"version":2', b'"version":3', "newer Skillthrow"),
        (b'"campaign","version"', b'"character","version"', "not a file from </campaign export:"),
        (b'"advancing":"Hunter"', b'"advancing":7', "advancing"),
        (b'"Hunter":{', b'"Wizard":{', "damaged"),
        (b'"holder":"character/1"', b'"holder":"character/9"', "character/9"),
        (b"{", b" " * 10_000_000 + b"{", "too big"),
    ],
    ids=range(7),
)
async def test_invalid_file_is_rejected_with_the_cause_and_changes_nothing(
    campaign, old_bytes, new_bytes, expected_error
):
    content = (await export_campaign(campaign.gm)).replace(old_bytes, new_bytes, 1)
    [gm] = join_new_guild(campaign, campaign.gm)
    error_reply = await gm.run_command("/campaign import", file=("c.json", content))
    assert error_reply.is_error(expected_error)
    assert (await gm.run_command("/campaign status")).is_error("no campaign")
