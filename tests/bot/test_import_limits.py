"""Limits on the contents of imported character files, campaign files and archives."""

import io
import json
import zipfile

import pytest

from bot.exports import schemas
from bot.exports.campaign_export import build_export
from bot.exports.campaign_import import prepare_import
from bot.exports.character import dump_character, load_character
from rules.errors import UserError
from tests.support.command_session import ANN, PLAYERS

LARGE_EFFECTS = [
    {"name": f"E{effect_index}", "modifiers": {f"m{index}": 1 for index in range(50)}}
    for effect_index in range(50)
]


def build_campaign_file(context, character_count, **sheet_fields):
    """Return the campaign's export, extended to `character_count` characters.

    Each added character has the first character's sheet, updated with `sheet_fields`.
    """
    export = build_export(context.transaction, context.campaign_id, context.interaction)
    document = json.loads(export.file.content)
    records = document["records"]
    for character_id in range(len(PLAYERS) + 1, character_count + 1):
        records[f"character/{character_id}"] = {"name": f"Extra {character_id}"}
        records[f"sheet/{character_id}"] = records["sheet/1"] | sheet_fields
    document["serial"] = character_count
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("session", "field_name", "value", "expected_message"),
    [
        ("vitality", "attacks", 3_000_000, "attacks must be from 1 to 8"),
        ("vitality", "jammed", ["Gun"] * 101, "jammed has 101 entries; the maximum is 100"),
        ("troopers", "hit_dice", [6] * 601, "hit_dice has 601 entries"),
        ("troopers", "specialty", "x" * 501, "specialty is 501 characters long"),
        ("troopers", "effects", LARGE_EFFECTS, "over 12,000 characters"),
        ("blaster", "level", 10**9, "level must be from -20 to 100"),
        ("xerospace", "skills", {"Pistol": 10**6}, "skills must be from 0 to 100"),
        ("traveller", "blows", 10**30, "blows must be from"),
    ],
    indirect=["session"],
)
def test_a_character_file_with_an_out_of_range_field_is_rejected(
    session, field_name, value, expected_message
):
    context = session.create_context(ANN)
    document = json.loads(dump_character(context, context.roster.get_active_character()))
    document["sheet"][field_name] = value
    content = json.dumps(document).encode()
    with pytest.raises(UserError, match=expected_message):
        load_character(context, schemas.parse_export(content, schemas.CharacterFile))


@pytest.mark.parametrize(
    ("character_count", "expected_message"), [(501, "500 characters"), (2_500, "maximum is 1,000")]
)
def test_a_campaign_file_over_the_character_limit_is_rejected(
    session, character_count, expected_message
):
    context = session.create_context()
    content = build_campaign_file(context, character_count)
    with pytest.raises(UserError, match=expected_message):
        prepare_import(content, context.interaction)


def test_a_campaign_file_over_the_total_sheet_size_limit_is_rejected(session):
    context = session.create_context()
    content = build_campaign_file(context, 299, effects=LARGE_EFFECTS[:25])
    with pytest.raises(UserError, match=r"over 1\.5 MB in all"):
        prepare_import(content, context.interaction)


def test_an_archive_over_the_uncompressed_size_limit_is_rejected():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("campaign.json", b" " * 26_000_000)
    with pytest.raises(UserError, match="25 MB"):
        schemas.parse_export(buffer.getvalue(), schemas.CampaignFile)
