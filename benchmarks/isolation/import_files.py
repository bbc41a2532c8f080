"""The large spreadsheets and campaign files that the scenarios import."""

import base64
import json
from pathlib import Path
from random import Random

from bot.exports.archives import pack_file

SAMPLE_PATH = Path(__file__).parents[2] / "tests" / "samples" / "1" / "troopers-campaign.json"
ROWS_PER_CONTAINER = 5_000
FIRST_EXTRA_CHARACTER_ID = 10
EFFECTS_PER_SHEET = 27
MODIFIERS_PER_EFFECT = 50


def generate_incompressible_text(random, length):
    return base64.b64encode(random.randbytes(length)).decode()[:length].replace("+", "a")


def build_spreadsheet(row_count, note_length, item_prefix="Relic ", container_prefix="Box "):
    """Return an inventory file with a distinct item in each row."""
    random = Random(1)
    lines = ["Item,Quantity,Note,Container"]
    for index in range(row_count):
        note = generate_incompressible_text(random, note_length)
        lines.append(
            f"{item_prefix}{index},1,{note},{container_prefix}{index // ROWS_PER_CONTAINER}"
        )
    return pack_file("hold.csv", "\n".join(lines).encode()).content


def build_large_campaign(user_id, *, entry_count, npc_count):
    """Return a campaign file in which `user_id` is the GM, a player and every entry's author."""
    campaign = json.loads(SAMPLE_PATH.read_bytes())
    records = campaign["records"]
    records["character/1"]["owner"] = user_id
    records["campaign/"]["gms"] = [user_id]
    for character_id in _list_extra_character_ids(npc_count):
        records[f"character/{character_id}"] = {"name": f"Extra {character_id}", "role": "npc"}
        records[f"sheet/{character_id}"] = records["sheet/1"]
    entry = {
        "user": user_id,
        "at": 2**31,
        "kind": "change",
        "visibility": "public",
        "summary": "**Ann takes Rope**",
        "detail": "Ann: d20 (7) + 2 = **9** " * 8,
        "faces": {"20": [7]},
        "moved": [{"holder": "character/1", "name": "Rope", "quantity": 1}],
    }
    campaign["journal"] = [entry | {"number": index + 1} for index in range(entry_count)]
    campaign["serial"] = 10**6
    return pack_file("campaign.json", json.dumps(campaign, separators=(",", ":")).encode()).content


def build_large_party_campaign(player_count):
    """Return a campaign file with `player_count` more players, whose sheets are of maximum size."""
    campaign = json.loads(SAMPLE_PATH.read_bytes())
    records = campaign["records"]
    modifiers = {f"m{index}": 1 for index in range(MODIFIERS_PER_EFFECT)}
    effects = [{"name": f"E{index}", "modifiers": modifiers} for index in range(EFFECTS_PER_SHEET)]
    for character_id in _list_extra_character_ids(player_count):
        records[f"character/{character_id}"] = {"name": f"X{character_id}", "owner": character_id}
        records[f"sheet/{character_id}"] = records["sheet/1"] | {"effects": effects}
        records[f"seat/{character_id}"] = {"active": character_id}
    campaign["serial"] = FIRST_EXTRA_CHARACTER_ID + player_count
    return json.dumps(campaign).encode()


def _list_extra_character_ids(character_count):
    return range(FIRST_EXTRA_CHARACTER_ID, FIRST_EXTRA_CHARACTER_ID + character_count)
