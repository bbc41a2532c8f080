"""Handlers that take a file or finish after their transaction, run through simcord.

The `campaign` fixture has Ann's Vasquez (10 HP) and Bob's Dirk.
"""

import csv
import json

import pytest

from bot.worker_pool import WorkerPool
from cogs.dispatch.handlers import ComponentCall
from tests.cogs.queries import read_sheet
from tests.effects.handler_coverage import completed_handlers, covers
from tests.support.simcord_harness import get_message_text, query_rows, read_attachment


@pytest.fixture(autouse=True)
def _run_jobs_in_process(monkeypatch):
    """Starting the worker processes would take most of each test's time."""

    async def run_job(_workers, _timeout, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(WorkerPool, "run_job", run_job)
    monkeypatch.setattr("rules.core.forecast.MAX_TRIAL_COUNT", 20)


@pytest.fixture(autouse=True)
def _record_completed_handlers(campaign, monkeypatch):
    original_call = ComponentCall.__call__

    def call_and_record(call, *arguments):
        reply = original_call(call, *arguments)
        completed_handlers.add(call.handler.key)
        return reply

    monkeypatch.setattr(ComponentCall, "__call__", call_and_record)

    @campaign.env.bot.event
    async def on_app_command_completion(_interaction, command):
        completed_handlers.add(f"/{command.qualified_name}")


def read_raw_state(campaign):
    return [
        query_rows(campaign, f"SELECT * FROM {name}") for name in ("records", "stacks", "journal")
    ]


def list_character_names(campaign):
    statement = "SELECT body ->> 'name' FROM records WHERE subject LIKE 'character/%'"
    return sorted(name for [name] in query_rows(campaign, statement))


def read_hold_quantities(campaign):
    return dict(
        query_rows(campaign, "SELECT name, quantity FROM stacks WHERE holder = 'container/0'")
    )


@covers("/odds")
async def test_odds_uses_a_stored_macro(campaign):
    await campaign.ann.run_command("/macro save", name="task", dice="2d6")
    initial_state = read_raw_state(campaign)
    assert "41.7%" in await campaign.ann.run_command("/odds", dice="task 8+")  # 15 of 36
    assert read_raw_state(campaign) == initial_state


@covers("/say")
async def test_say_journals_its_inline_roll(campaign):
    campaign.queue_faces(14)
    await campaign.ann.invoke_command("/say", text="I try [[1d20+2]]")
    message = campaign.channel.last_message
    assert (message.author.name, get_message_text(message).split("\n")[0]) == (
        "Vasquez",
        "I try **16**",
    )
    [(user_id, faces)] = query_rows(campaign, "SELECT user, faces FROM journal WHERE kind = 'roll'")
    assert (user_id, json.loads(faces)) == (campaign.ann.id, {"20": [14]})


@covers("say", "say.edit")
async def test_speech_is_written_and_edited_in_modals_and_its_entry_is_unchanged(campaign):
    ann = campaign.ann
    campaign.queue_faces(14)
    modal = await ann.run_command("/say")
    await ann.actor.submit_modal(modal, {"0": "I *try*\n\n\n\n[[1d20+2]]"})
    message = campaign.channel.last_message
    assert get_message_text(message).startswith("I *try*\n\n**16**\n-# d20 (14)")
    initial_state = read_raw_state(campaign)
    await campaign.restart_bot()
    for text, expected_answer in ("[[20]]", "Keep \\[\\[16"), ("**Ha!** [[16]]", "Speech edited"):
        modal = await ann.actor.context_menu(campaign.channel, "Edit speech", message)
        assert expected_answer in await ann.submit_form(modal, text)
    assert get_message_text(campaign.channel.history(viewer=campaign.bob.actor)[-1]).startswith(
        "**Ha!** **16**\n-# d20 (14)"
    )
    assert read_raw_state(campaign) == initial_state


@covers("/combat forecast", "foes.odds")
async def test_forecasts_use_the_stored_foes_and_change_nothing(campaign):
    encounter = await campaign.gm.run_command(
        "/gm encounter", name="Hunt", foe="Oort Whale", count=3
    )
    await campaign.gm.run_command("/combat start", foe="Rat AC 10 HD 1 HP 1 damage 1")
    initial_state = read_raw_state(campaign)
    assert "The party wins 100%" in await campaign.gm.run_command("/combat forecast")
    assert "The party wins 0%" in await campaign.gm.click_button(encounter, "Forecast")
    assert read_raw_state(campaign) == initial_state


@covers("/party export")
async def test_hold_export_contains_the_stored_stacks(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="3", note="50 ft")
    initial_state = read_raw_state(campaign)
    content = await read_attachment(await campaign.ann.run_command("/party export"))
    [row] = csv.DictReader(content.decode("utf-8-sig").splitlines())
    assert (row["Item"], row["Quantity"], row["Note"]) == ("Rope", "3", "50 ft")
    assert read_raw_state(campaign) == initial_state


@covers("/party import")
async def test_hold_import_adds_or_replaces_stacks(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="3")
    await campaign.ann.run_command(
        "/party import", file=("hold.csv", b"Item,Quantity\nRope,2\nFlare,4")
    )
    assert read_hold_quantities(campaign) == {"Rope": 5, "Flare": 4}
    await campaign.gm.run_command(
        "/party import", file=("hold.csv", b"Item,Quantity\nCrate,1"), replace=True
    )
    assert read_hold_quantities(campaign) == {"Crate": 1}


@covers("/character import")
async def test_character_import_stores_a_copy_of_the_sheet_and_gear(campaign):
    content = await read_attachment(await campaign.ann.run_command("/character export"))
    await campaign.gm.run_command(
        "/character import", file=("character.json", content), name="Twin"
    )
    assert list_character_names(campaign) == ["Dirk", "Twin", "Vasquez"]
    statement = "SELECT body FROM records WHERE subject = ?"
    assert (
        query_rows(campaign, statement, "sheet/3")
        == query_rows(campaign, statement, "sheet/1")
        != []
    )
    statement = "SELECT name, quantity FROM stacks WHERE holder = ?"
    original_gear = query_rows(campaign, statement, "character/1")
    assert query_rows(campaign, statement, "character/3") == original_gear != []


@covers("/campaign export", "/campaign import")
async def test_campaign_export_changes_nothing_and_import_stores_a_copy(campaign):
    await campaign.gm.run_command("/party add", item="Rope", quantity="3")
    initial_state = read_raw_state(campaign)
    content = await read_attachment(await campaign.gm.run_command("/campaign export"))
    assert read_raw_state(campaign) == initial_state
    channel = campaign.create_channel("copy")
    await campaign.gm.with_channel(channel).run_command(
        "/campaign import", file=("campaign.json", content)
    )
    statement = "SELECT body ->> 'campaign' FROM records WHERE subject = ?"
    [[original_id]] = query_rows(campaign, statement, f"channel/{campaign.channel.id}")
    [[copy_id]] = query_rows(campaign, statement, f"channel/{channel.id}")
    assert copy_id != original_id
    assert list_character_names(campaign) == ["Dirk", "Dirk", "Vasquez", "Vasquez"]
    statement = "SELECT holder, name, quantity FROM stacks WHERE scope = ?"
    assert (
        query_rows(campaign, statement, copy_id)
        == query_rows(campaign, statement, original_id)
        != []
    )


@covers("/campaign delete", "campaign.erase")
async def test_campaign_delete_purges_every_row_on_confirmation(campaign):
    initial_state = read_raw_state(campaign)
    [[scope]] = query_rows(campaign, "SELECT scope FROM records WHERE subject = 'campaign/'")
    confirmation = await campaign.gm.run_command("/campaign delete")
    assert read_raw_state(campaign) == initial_state
    await campaign.gm.click_button(confirmation, "Delete for good")
    for name in "records", "stacks", "journal", "revisions", "movements":
        assert query_rows(campaign, f"SELECT * FROM {name} WHERE scope = ?", scope) == []
    assert query_rows(campaign, "SELECT * FROM records WHERE scope = ?", campaign.guild_id) == []


@covers("privacy.data")
async def test_data_download_contains_only_the_macros_of_the_user(campaign):
    await campaign.ann.run_command("/macro save", name="sneak", dice="d20+7")
    await campaign.bob.run_command("/macro save", name="stab", dice="d4+9")
    initial_state = read_raw_state(campaign)
    reply = await campaign.ann.click_button(
        await campaign.ann.run_command("/privacy"), "Download my data"
    )
    content = await read_attachment(reply)
    assert b"d20+7" in content
    assert b"d4+9" not in content
    assert read_raw_state(campaign) == initial_state


@covers("privacy.erase")
async def test_erasure_deletes_the_macros_and_the_name_of_only_that_user(campaign):
    await campaign.ann.run_command("/macro save", name="sneak", dice="d20")
    await campaign.bob.run_command("/macro save", name="stab", dice="d4")
    reply = await campaign.ann.run_command("/privacy")
    confirmation = await campaign.ann.click_button(reply, "Erase my data…")
    await campaign.ann.click_button(confirmation, "Erase for good")
    macros = query_rows(campaign, "SELECT subject FROM records WHERE subject LIKE 'macro/%'")
    assert macros == [("macro/stab",)]
    stored_text = str(read_raw_state(campaign))
    assert "Dirk" in stored_text
    assert "Vasquez" not in stored_text
    assert str(campaign.ann.id) not in stored_text


@covers("correct")
async def test_suggestion_runs_the_command_with_its_other_options(campaign):
    gm = campaign.gm
    error_reply = await gm.run_command("/damage", target="Dirk, Vasqeuz", amount="3")
    assert error_reply.is_error("Vasqeuz")
    damage_reply = await gm.click_button(error_reply, "Vasquez")
    assert not damage_reply.is_private
    assert [read_sheet(campaign, name)["lethal"] for name in ("Dirk", "Vasquez")] == [3, 3]
    assert error_reply.message.id not in {
        message.id for message in campaign.channel.history(viewer=gm.actor)
    }


async def test_suggestion_is_out_of_date_after_a_restart(campaign):
    error_reply = await campaign.gm.run_command("/damage", target="Vasqeuz", amount="3")
    await campaign.restart_bot()
    assert (await campaign.gm.click_button(error_reply, "Vasquez")).is_error("out of date")
    assert "lethal" not in read_sheet(campaign, "Vasquez")
