"""The most expensive loads that one user can send. Each is a function of a `LoadClient`."""

import asyncio

from benchmarks.isolation.import_files import (
    build_large_campaign,
    build_large_party_campaign,
    build_spreadsheet,
)
from tests.e2e.payloads import build_user_option, get_text
from tests.e2e.polling import wait_until
from tests.e2e.protocol import MANAGE_GUILD_PERMISSION

ACTIONS_PER_MINUTE = 120
"""The bot's default rate limit."""
IDLE_SECONDS = 3
FLOOD_COUNT = ACTIONS_PER_MINUTE - 1
SPEECH_COUNT = 110
HAZARD_COUNT = 50
SHORT_JOB_COUNT = 15
CREDIT_CHANGE_COUNT = 20
FOE_COUNT = 59
LARGE_PARTY_SIZE = 120
MAX_SPREADSHEET_ROW_COUNT = 39_900
UNDONE_SPREADSHEET_ROW_COUNT = 10_000
LARGE_CAMPAIGN_ENTRY_COUNT = 50_000
LARGE_CAMPAIGN_NPC_COUNT = 490
OVERSIZED_CAMPAIGN_NPC_COUNT = 20_000
LARGEST_ROLL = "20#1000d1000000ro<999999"
MANAGER_ID, NON_MEMBER_ID = 5, 6


async def stay_idle(_client):
    await asyncio.sleep(IDLE_SECONDS)


async def import_largest_spreadsheet(client):
    await client.start_campaign()
    content = await asyncio.to_thread(build_spreadsheet, MAX_SPREADSHEET_ROW_COUNT, note_length=170)
    await client.run_command("/party import", file=content)
    client.assert_reply_contains(f"{MAX_SPREADSHEET_ROW_COUNT:,} rows")
    await client.run_command("/party export")
    await client.run_command("/campaign export")
    # An erasure compacts the database, which is still small enough in this scenario.
    gm_id = client.user_id
    client.user_id = NON_MEMBER_ID
    await client.erase_data()
    client.user_id = gm_id
    await client.run_command("/undo")
    client.assert_reply_contains("Undone")


async def flood_rolls(client):
    await client.run_concurrently(FLOOD_COUNT, "/roll", dice=f"{LARGEST_ROLL}mi999999ma1")


async def flood_speech(client):
    await client.start_campaign()
    await client.run_command("/say", text=f"[[{LARGEST_ROLL}]]")
    await client.run_command("/log luck")
    await client.run_concurrently(SPEECH_COUNT, "/say", text=f"[[{LARGEST_ROLL}]] " * 10)


async def flood_large_combat(client):
    await client.start_campaign()
    await client.run_command("/character edit", number="Maximum HP", value="9999")
    await client.run_command("/combat start", foe="Trooper 30", count=FOE_COUNT, surprised="party")
    posts = client.discord.api.channel_posts
    await wait_until(lambda: "Surprise round:" in get_text(posts[-1]))
    await client.click_button(posts[-1], "Foes attack")
    gm_view = await client.run_command("/combat show", numbers=True)
    attack_menu = await client.click_button(gm_view, "Adjust")
    adjustment_prompt = await client.select_option(attack_menu, "Choose…", "0")
    await client.click_button(adjustment_prompt, "Miss")
    for kind, amount in ("poison", "100"), ("suffocation", "1000"):
        await client.run_concurrently(
            HAZARD_COUNT, "/troopers hazard", kind=kind, target="foes", amount=amount
        )


async def flood_large_party(client):
    await client.run_command("/campaign import", file=build_large_party_campaign(LARGE_PARTY_SIZE))
    client.assert_reply_contains("restored")
    await client.run_concurrently(CREDIT_CHANGE_COUNT, "/party credits", amount="1m")


async def flood_workers(client):
    await client.start_campaign("traveller")
    await client.run_command("/combat start", foe="Pirate", count=FOE_COUNT)
    await asyncio.gather(
        client.run_concurrently(2, "/combat forecast"),
        client.run_concurrently(
            SHORT_JOB_COUNT, "/traveller citizen", filters="Medical-15", count=20
        ),
        client.run_concurrently(SHORT_JOB_COUNT, "/odds", dice="30d20!kh15"),
    )


async def flood_imports(client):
    content = await asyncio.to_thread(
        build_large_campaign, client.user_id, entry_count=1, npc_count=OVERSIZED_CAMPAIGN_NPC_COUNT
    )
    await client.run_concurrently(FLOOD_COUNT, "/campaign import", file=content)


async def undo_imports(client):
    await client.start_campaign()
    for index in range(3):
        content = build_spreadsheet(
            UNDONE_SPREADSHEET_ROW_COUNT,
            note_length=100,
            item_prefix=f"Relic {index} of ",
            container_prefix=f"Box {index}",
        )
        await client.run_command("/party import", file=content)
    await client.click_button(await client.run_command("/undo", steps=25), "Yes, undo")
    await client.click_button(await client.run_command("/undo"), "Redo")


async def import_and_delete_large_campaign(client):
    content = await asyncio.to_thread(
        build_large_campaign,
        client.user_id,
        entry_count=LARGE_CAMPAIGN_ENTRY_COUNT,
        npc_count=LARGE_CAMPAIGN_NPC_COUNT,
    )
    await client.run_command("/campaign import", file=content)
    client.assert_reply_contains("restored")
    await client.run_concurrently(5, "/party ledger", item="Rope", character="Extra 10")
    confirmation = await client.run_command("/campaign delete")
    await client.erase_data()
    # The GM has been erased, so a member with Manage Server becomes the GM.
    event = client.discord.build_command_event(
        MANAGER_ID, "/campaign gm", member=build_user_option(MANAGER_ID)
    )
    event["member"]["permissions"] = str(MANAGE_GUILD_PERMISSION)
    await client.discord.send_interaction(event)
    client.user_id = MANAGER_ID
    await client.click_button(confirmation, "Delete for good")


SCENARIO_LABELS = {
    stay_idle: "None",
    import_largest_spreadsheet: (
        f"A spreadsheet of {MAX_SPREADSHEET_ROW_COUNT:,} rows and 10 MB, "
        "its exports, an erasure, and its undo"
    ),
    flood_rolls: f"{FLOOD_COUNT} × the most expensive roll",
    flood_speech: f"{SPEECH_COUNT} × /say with ten maximal rolls, and /log luck",
    flood_large_combat: f"{FOE_COUNT} foes of level 30, their attacks, an adjustment and hazards",
    flood_large_party: (
        f"A party of {LARGE_PARTY_SIZE} with the largest sheets, "
        f"and {CREDIT_CHANGE_COUNT} × /party credits"
    ),
    flood_workers: f"Forecasts of {FOE_COUNT + 1} combatants, rare citizens and expensive odds",
    flood_imports: (
        f"{FLOOD_COUNT} imports of a campaign with {OVERSIZED_CAMPAIGN_NPC_COUNT:,} characters"
    ),
    undo_imports: (
        f"Three imports of {UNDONE_SPREADSHEET_ROW_COUNT:,} rows, /undo steps:25, /undo and Redo"
    ),
    import_and_delete_large_campaign: (
        f"A campaign of {LARGE_CAMPAIGN_NPC_COUNT} characters and "
        f"{LARGE_CAMPAIGN_ENTRY_COUNT:,} journal entries, its ledger, erasure and deletion"
    ),
}
"""In the order that they run. The first provides the idle latency."""
