"""/gm."""

import pytest

from bot.services import house_rules
from cogs.component_ids.gm import RequestDetailsId
from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, CHANNEL_ID, GM, GUILD_ID, get_text


@covers("/gm npc")
def test_npc_is_stored_hidden_until_it_is_made_known(session):
    session.run_command(GM, "/gm npc", name="Krell", kind="Bug", faces=(4, 5, 6))
    assert session.get_profile("Krell") == {"name": "Krell", "role": "npc", "hidden": True}
    assert session.get_sheet("Krell")["extra_hp"] == 4 + 5 + 6
    session.run_command(GM, "/gm npc", name="Krell", known=True)
    assert session.get_profile("Krell") == {"name": "Krell", "role": "npc"}


@covers("/gm encounter", "foes.start", "foes.drop")
def test_encounter_is_stored_started_and_deleted(session):
    session.run_command(GM, "/gm encounter", name="Ambush", foe="Gangboy", count=2)
    reply = session.run_command(GM, "/gm encounter", name="Ambush", foe="Bug")
    assert session.get_record("encounter", "ambush")["foes"] == [["Gangboy", 2], ["Bug", 1]]
    session.click_button(GM, reply, "Start")
    foes = [name for name, side in session.get_combatant_sides().items() if side == "foes"]
    assert foes == ["Gangboy 1", "Gangboy 2", "Bug"]
    session.click_button(GM, reply, "Delete")
    assert session.get_records("encounter") == {}


@covers("/gm note")
def test_note_is_stored_shared_and_deleted(session):
    note = {"name": "Map", "text": "North"}
    session.run_command(GM, "/gm note", title="Map", text="North")
    assert session.get_records("note") == {"map": note}
    session.run_command(GM, "/gm note", title="Map", shared=True)
    assert session.get_records("note") == {"map": note | {"secret": False}}
    session.run_command(GM, "/gm note", title="Map", delete=True)
    assert session.get_records("note") == {}


@covers("/gm note", "notes")
def test_note_list_paginates_the_stored_notes(session):
    for index in range(10, 26):
        session.run_command(GM, "/gm note", title=f"Clue {index}", text="North", shared=True)
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/gm note")
        second_page = session.click_button(ANN, first_page, "Next")
    assert "Clue 10 North" in get_text(first_page)
    assert [index for index in range(10, 26) if f"Clue {index}" in get_text(second_page)] == [
        14,
        15,
        16,
        17,
    ]


@covers("/gm request", "request.throw", "request")
def test_request_journals_one_throw_for_each_character(session):
    ann_id = session.get_id("Ann")
    bob_id = session.get_id("Bob")
    request_message = session.run_command(GM, "/gm request", what="WIS", modifier=2)
    [(key, request)] = session.get_records("request").items()
    assert request == {"what": "WIS", "modifier": 2, "characters": [ann_id, bob_id]}
    session.click_button(BOB, request_message, "Throw", faces=(14,))
    session.click_button(
        GM, session.click_button(GM, request_message, "GM"), "Throw for the rest", faces=(13,)
    )
    bob_entry, ann_entry = session.list_entries()[-2:]
    assert bob_entry["summary"] == "Bob, WIS: success (level 1)"
    assert ann_entry["summary"] == "Ann, WIS: failure (by 1)"
    assert session.get_record("request.answers", key)["entries"] == {
        str(bob_id): bob_entry["number"],
        str(ann_id): ann_entry["number"],
    }
    with session.assert_unchanged():
        assert "Bob, WIS: success" in get_text(session.refresh_live_message(request_message))


@covers("request.peek")
def test_results_button_shows_the_secret_throws(session):
    request_message = session.run_command(GM, "/gm request", what="WIS", secret=True)
    session.click_button(ANN, request_message, "Throw", faces=(17,))
    assert session.get_last_entry()["visibility"] == "gm"
    with session.assert_unchanged():
        assert "d20 (17)" in get_text(session.click_button(GM, request_message, "GM"))


@covers("request.details")
def test_request_details_show_a_secret_throw_only_to_the_gm(session):
    request_message = session.run_command(GM, "/gm request", what="WIS", secret=True)
    session.click_button(ANN, request_message, "Throw", faces=(17,))
    gm_view = session.click_button(GM, request_message, "GM")
    request_id = request_message.refresh_id.request_id
    with session.assert_unchanged():
        assert "d20 (17)" in get_text(session.click_button(GM, gm_view, "Details"))
        public_id = RequestDetailsId(request_id, is_gm_view=False)
        assert "d20" not in get_text(session.use_component(ANN, public_id.encode()))
        with pytest.raises(UserError, match="Only the GM"):
            session.click_button(ANN, gm_view, "Details")


@covers("request.withdraw")
def test_withdraw_button_deletes_only_its_request(session):
    request_message = session.run_command(GM, "/gm request", what="WIS")
    session.run_command(GM, "/gm request", what="DEX")
    session.click_button(GM, session.click_button(GM, request_message, "GM"), "Withdraw")
    assert [request["what"] for request in session.get_records("request").values()] == ["DEX"]


@covers("/gm homebrew")
def test_homebrew_is_stored_and_deleted(session):
    stats = "damage 3d4, price 120"
    session.run_command(GM, "/gm homebrew", name="Ray", kind="weapon", stats=stats)
    attributes = session.get_record("homebrew", "ray")["facts"]
    assert (attributes["damage"], attributes["price"]) == ("3d4", 120)
    session.run_command(GM, "/gm homebrew", name="Ray", delete=True)
    assert session.get_records("homebrew") == {}


@covers("/gm remind")
def test_remind_stores_a_timer(session):
    session.timestamp = 1_000
    session.run_command(GM, "/gm remind", when="1h 30m", text="Play", who="Bob")
    assert list(session.get_records("timer.reminder").values()) == [
        {"due": 6_400, "guild": GUILD_ID, "channel": CHANNEL_ID, "text": "Play", "users": [BOB]}
    ]


@covers("reminder.cancel")
def test_cancel_button_deletes_only_its_reminder(session):
    for text in "First", "Second":
        session.run_command(GM, "/gm remind", when="1h", text=text)
    session.click_button(GM, session.run_command(GM, "/gm remind"), "Cancel 1")
    assert [reminder["text"] for reminder in session.get_records("timer.reminder").values()] == [
        "Second"
    ]


@covers("reminder.resume")
def test_resume_menu_assigns_the_current_channel_to_a_paused_reminder(session):
    session.run_command(GM, "/gm remind", when="1h", text="Play")
    session.db.execute(  # an import pauses a reminder by setting its channel to 0
        "UPDATE records SET body = json_set(body, '$.channel', 0) WHERE subject LIKE 'timer.%'"
    )
    session.select_option(GM, session.run_command(GM, "/gm remind"), "1. Play")
    [reminder] = session.get_records("timer.reminder").values()
    assert reminder["channel"] == CHANNEL_ID


@covers("reminder.zone")
def test_zone_menu_sets_the_zone_and_the_drafted_reminder_once(session):
    question = session.run_command(GM, "/gm remind", when="tomorrow 7pm", text="Play", who="Bob")
    assert session.get_records("timer.reminder") == {}
    reply = session.select_option(GM, question, "Europe/Berlin")
    [reminder] = session.get_records("timer.reminder").values()
    assert (reminder["due"], reminder["text"], reminder["users"]) == (42 * 3_600, "Play", [BOB])
    assert f"<t:{reminder['due']}:F>" in get_text(reply)
    assert session.create_context().campaign.house_rules["Time zone"] == "Europe/Berlin"
    with pytest.raises(UserError, match="already set"):
        session.select_option(GM, question, "UTC")


@covers("reminder.zone.open", "reminder.time")
def test_draft_outlasts_an_unknown_zone_and_an_ambiguous_time(session):
    question = session.run_command(GM, "/gm remind", when="tomorrow at 7", text="Play")
    modal = session.click_button(GM, question, "Another zone")
    with pytest.raises(UserError, match="no time zone"):
        session.submit_form(GM, modal, "Atlantis")
    question = session.submit_form(GM, modal, "tokyo")
    assert session.get_records("timer.reminder") == {}
    with pytest.raises(UserError, match="GM"):
        session.select_option(BOB, question, "Fri 2 Jan 1970 19:00")
    session.select_option(GM, question, "Fri 2 Jan 1970 19:00")
    [reminder] = session.get_records("timer.reminder").values()
    assert reminder["due"] == 34 * 3_600


def test_zone_setting_suggests_cities_and_abbreviations(session):
    names = house_rules.list_setting_names(session.create_context(), "time zone")
    assert {"Europe/Oslo", "EST"} <= set(names)


def test_details_of_a_public_entry_are_shown_after_its_npc_is_hidden(session):
    session.run_command(GM, "/gm npc", name="Krell", kind="Gangboy", known=True)
    reply = session.run_command(GM, "/attack", character="Krell", target="Ann")
    session.run_command(GM, "/gm npc", name="Krell", known=False)
    assert "Krell" in get_text(session.click_button(ANN, reply, "Details"))
