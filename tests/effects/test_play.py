"""/play, and the buttons and forms that run commands."""

import itertools

import pytest

from bot.services.errors import StaleComponentError
from cogs.component_ids.dispatch import ReadCommandId, SubmitCommandFormId, WriteCommandId
from cogs.component_ids.play import PanelPageId
from cogs.dispatch.command_forms import OMITTED_VALUE, TRUE_VALUE, CommandForm
from cogs.dispatch.corrections import CorrectableError
from cogs.play.panel import PAGES
from cogs.ui.render import render_message
from cogs.ui.reply import Select
from rules.core.campaign import MAX_ENCOUNTER_GROUPS, MAX_NOTE_LENGTH
from rules.core.name_matching import MAX_NAME_LENGTH
from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.effect_session import DIPLOMAT_FORMS, HOLD_SUBJECT, EffectSession
from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    CAMPAIGN_ID,
    GM,
    NEWCOMER,
    CommandSession,
    get_labels,
    get_text,
    list_components,
)
from tests.support.command_tree import COMMANDS, DISPATCHER
from tests.support.dice import HUMAN_HERO_FACES, ScriptedDice, ScriptedThenSeededDice

MAX_WIZARD_STEPS = 10


def open_page(session, user_id, label):
    """Open the panel, and go to the page `label` with its buttons and its menu."""
    panel = session.run_command(user_id, "/play")
    if "More" in get_labels(panel):
        panel = session.click_button(user_id, panel, "More")
    return session.select_option(user_id, panel, label, menu_index=-1)


def submit_panel_form(session, page_label, button_label, *values, user_id=GM):
    modal = session.click_button(user_id, open_page(session, user_id, page_label), button_label)
    response = session.submit_form(user_id, modal, *values)
    return response.followups[0] if response.edits_in_place else response


@covers("/play", "play", "form.open", "form.submit")
def test_newcomers_play_from_an_empty_channel_with_no_other_command():
    session = EffectSession()
    modal = session.click_button(GM, session.run_command(GM, "/play"), "Start a campaign")
    session.interaction_ids = itertools.count(CAMPAIGN_ID)
    session.submit_form(GM, modal, "Weyn", "troopers")

    modal = session.click_button(ANN, session.run_command(ANN, "/play"), "Make a quick character")
    session.dice = ScriptedThenSeededDice()
    session.dice.scripted_dice = ScriptedDice(*HUMAN_HERO_FACES)
    session.submit_form(ANN, modal, "Ann", "Pilot")
    panel = session.run_command(ANN, "/play")

    submit_panel_form(session, "Awards", "Money", "500", "Salvage", OMITTED_VALUE)
    submit_panel_form(session, "Awards", "Loot", "Vase", "")
    initial_credits = session.get_gear("Ann")["Credits"]
    modal = session.click_button(ANN, session.click_button(ANN, panel, "Hold"), "Split")
    session.submit_form(ANN, modal, modal.fields[0].value)
    assert session.get_gear("Ann")["Credits"] == initial_credits + 500
    session.select_option(ANN, session.click_button(ANN, panel, "Hold"), "Vase")
    assert session.get_gear("Ann")["Vase"] == 1

    shop = session.click_button(ANN, panel, "Shop")
    session.select_option(ANN, shop, "Assault Rifle", menu_index=-1)
    assert session.get_gear("Ann")["Credits"] == initial_credits + 500 - 1_500

    submit_panel_form(session, "Party", "Ask for a throw", "DEX", "", "", "", OMITTED_VALUE)
    tasks = session.click_button(ANN, session.run_command(ANN, "/play"), "Waiting for you (1)")
    assert "Nothing is waiting" in get_text(session.click_button(ANN, tasks, "Throw"))
    assert "Ann" in session.get_last_entry()["summary"]
    assert "No throw is outstanding" in get_text(open_page(session, GM, "Throw requests"))

    submit_panel_form(session, "Awards", "Experience", "2000", "", "party")
    panel = session.run_command(ANN, "/play")
    assert "Level up Ann" not in get_labels(panel)
    tasks = session.click_button(ANN, panel, "Waiting for you (1)")
    reply = session.click_button(ANN, tasks, "Level up")
    for _ in range(MAX_WIZARD_STEPS):
        if not reply.is_private:
            break
        reply = session.click_button(ANN, reply, get_labels(reply)[0])
    assert session.get_sheet("Ann")["careers"]["Pilot"]["level"] == 2
    session.db.close()


@pytest.mark.parametrize("game_key", GAMES)
def test_every_page_is_private_and_renders_within_the_limits(game_key, caplog):
    session = CommandSession.start_campaign(game_key)
    for user_id in GM, ANN, NEWCOMER:
        for page_key in PAGES:
            reply = session.use_component(user_id, PanelPageId(page_key).encode())
            assert (reply.visibility, reply.edits_in_place) == ("private", True)
            ids = [component.id.encode() for component in reply.list_components()]
            assert len(ids) == len(set(ids))
            render_message(reply)
    assert not caplog.records
    session.db.close()


def test_player_gets_their_sheet_in_place_of_a_gm_page(session):
    session.run_command(GM, "/gm encounter", name="Trap", foe="Gangboy")
    reply = session.use_component(ANN, PanelPageId("encounters").encode())
    assert get_text(reply) == get_text(session.run_command(ANN, "/play"))
    assert "Trap" in get_text(open_page(session, GM, "Encounters"))


def test_every_form_fills_the_required_options_of_its_command():
    for _, form in DISPATCHER.index_handlers(CommandForm).values():
        parameters = COMMANDS[f"/{form.key}"].parameters
        names = {*form.fields, *([form.menu.option_name] if form.menu else [])}
        assert names <= {option.display_name for option in parameters}
        assert names >= {option.display_name for option in parameters if option.required}


@covers("play.sheet")
def test_party_page_opens_a_sheet_in_a_new_private_message(session):
    sheet = session.select_option(ANN, open_page(session, ANN, "Party"), "Bob")
    assert get_text(sheet).startswith("Bob")
    assert (sheet.visibility, sheet.edits_in_place) == ("private", False)


def test_health_forms_change_damage(session):
    submit_panel_form(session, "Health", "Damage", "9", "", "Ann")
    submit_panel_form(session, "Health", "Heal", "2", "Ann", user_id=ANN)
    assert session.get_damage("Ann") == 7
    with pytest.raises(UserError, match="Days"):
        submit_panel_form(session, "Health", "Rest", "9999", "", "party")
    submit_panel_form(session, "Health", "Rest", "30", "", "party")
    assert session.get_damage("Ann") == 0


def test_form_has_the_permissions_of_its_command(session):
    with session.assert_unchanged(), pytest.raises(UserError, match="Only the GM"):
        session.use_component(ANN, SubmitCommandFormId("xp").encode(), "500", "", "Ann")


@covers("command.read")
def test_gm_runs_a_combat(session):
    submit_panel_form(session, "Fight", "Start a fight", "Gangboy", "2")
    submit_panel_form(session, "Fight", "Add foes", "Gangboy", "2", "Sniper", TRUE_VALUE)
    assert session.get_profile("Hidden Sniper 1")["hidden"]
    session.click_button(GM, open_page(session, GM, "Fight"), "Reveal hidden foes")
    assert "hidden" not in session.get_profile("Sniper 1")
    review = session.click_button(GM, open_page(session, GM, "Fight"), "End the fight")
    assert not review.edits_in_place
    session.click_button(GM, review, get_labels(review)[0])
    assert session.get_combat() is None


def test_target_menu_becomes_a_text_field_above_25_options(session):
    session.run_command(GM, "/combat start", foe="Gangboy", count=25)
    modal = session.click_button(GM, open_page(session, GM, "Health"), "Damage")
    assert modal.select is None
    session.submit_form(GM, modal, "1", "", "Ann, Bob")
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (1, 1)


@pytest.mark.parametrize(
    "component_id",
    [
        ReadCommandId("party split"),
        WriteCommandId("party vanish"),
        WriteCommandId("xp"),
        SubmitCommandFormId("sheet"),
    ],
)
def test_outdated_command_component_is_stale(session, component_id):
    with pytest.raises(StaleComponentError):
        session.use_component(GM, component_id.encode())


def test_loot_table_and_reminder_forms_store_their_records(session):
    submit_panel_form(session, "Awards", "Loot", "2 Rope", "")
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 2}
    submit_panel_form(session, "Tables", "New table", "Weather", "Rain; Sun", "", TRUE_VALUE)
    roll = session.select_option(ANN, open_page(session, ANN, "Tables"), "Weather", faces=(2,))
    assert "Sun" in get_text(roll)
    submit_panel_form(session, "Reminders", "New reminder", "2h", "Play", "")
    assert "Cancel 1" in get_labels(open_page(session, GM, "Reminders"))


@covers("note")
def test_note_is_written_edited_shared_and_deleted(session):
    def open_note(user_id):
        return session.select_option(user_id, open_page(session, user_id, "Notes"), "Plot")

    submit_panel_form(session, "Notes", "New note", "Plot", "The butler")
    assert "Plot" not in get_text(open_page(session, ANN, "Notes"))
    modal = session.click_button(GM, open_note(GM), "Edit")
    assert modal.fields[0].value == "The butler"
    session.submit_form(GM, modal, "The cook")
    session.click_button(GM, open_note(GM), "Share")
    assert (get_text(open_note(ANN)), get_labels(open_note(ANN))) == ("Plot\nThe cook", [])
    with pytest.raises(UserError, match="Only the GM"):
        session.click_button(ANN, open_note(GM), "Delete")
    session.click_button(GM, open_note(GM), "Delete")
    assert session.list_names("note") == []


@covers("foes.more")
def test_encounter_is_prepared_and_started(session):
    encounter = submit_panel_form(session, "Encounters", "New encounter", "Trap", "Gangboy", "2")
    modal = session.click_button(GM, encounter, "Add foes")
    session.submit_form(GM, modal, modal.fields[0].value, "Gangboy", "1")
    encounter = session.select_option(GM, open_page(session, GM, "Encounters"), "Trap")
    session.click_button(GM, encounter, "Start")
    assert list(session.get_combatant_sides().values()).count("foes") == 3


@covers("approvals")
def test_gm_reviews_pending_requests(session):
    session.enter_character(ANN, "Cleo", *DIPLOMAT_FORMS)
    session.enter_character(BOB, "Dirk", *DIPLOMAT_FORMS)
    assert "Review" not in get_labels(open_page(session, ANN, "Waiting"))
    first_request = session.click_button(GM, open_page(session, GM, "Waiting"), "Review")
    assert "play Cleo, with" in get_text(first_request)
    session.click_button(GM, session.click_button(GM, first_request, "Next"), "Approve")
    assert session.list_names("character") == ["Ann", "Bob", "Dirk"]
    session.select_option(BOB, open_page(session, BOB, "More"), "Bob")
    assert get_text(session.run_command(BOB, "/play")).startswith("Bob")


@covers("encounters", "homebrew", "reminders", "campaign.rules", "campaign.status")
def test_long_lists_are_paginated(session):
    for number in range(10, 26):
        session.run_command(GM, "/gm encounter", name=f"Trap {number}", foe="Gangboy")
        session.run_command(
            GM, "/gm homebrew", name=f"Grue {number}", kind="creature", stats="AC 11 HP 4"
        )
    for number in range(1, 9):
        session.run_command(GM, "/gm remind", when="2h", text=f"Session {number} " * 9)
    for _ in range(8):
        session.run_command(GM, "/party add", item="Rope", reason="Found in the wreck " * 4)
    for user_id, command_name, expected_text in [
        (GM, "/gm encounter", "Trap 25"),
        (GM, "/gm homebrew", "Grue 25"),
        (GM, "/gm remind", "Session 8"),
        (GM, "/campaign rules", "Page 2"),
        (ANN, "/campaign status", "Purse"),
    ]:
        first_page = session.run_command(user_id, command_name)
        assert expected_text not in get_text(first_page)
        assert expected_text in "\n".join(list_page_texts(session, first_page, user_id))


def test_page_menu_lists_only_the_pages_of_the_role(session):
    menu = list_components(open_page(session, ANN, "Party"), Select)[-1]
    expected_keys = ["party", "tasks", "health", "notes", "tables", "sheet", "more"]
    assert [option.value for option in menu.options] == expected_keys


def test_sheet_pages_lead_back_to_the_panel(session):
    panel = session.run_command(ANN, "/play")
    gear_page = session.click_button(ANN, panel, "Gear")
    assert get_text(gear_page).startswith("Ann's gear")
    assert session.click_button(ANN, gear_page, "Back") == panel
    all_throws_page = session.select_option(ANN, panel, "All ")
    assert not all_throws_page.edits_in_place


@covers("command.write")
def test_form_refreshes_its_page_and_posts_its_result(session):
    modal = session.click_button(GM, open_page(session, GM, "Awards"), "Money")
    page = session.submit_form(GM, modal, "500", "", OMITTED_VALUE)
    assert (page.visibility, page.edits_in_place) == ("private", True)
    assert "The purse has 500" in get_text(page)
    assert [reply.visibility for reply in page.followups] == ["public"]
    assert "Split the purse" not in get_labels(session.click_button(GM, page, "Split the purse"))


def test_secret_result_of_a_form_is_private(session):
    assert submit_panel_form(session, "Notes", "New note", "Plot", "The butler").is_private
    submit_panel_form(session, "Fight", "Start a fight", "Gangboy", "2")
    modal = session.click_button(GM, open_page(session, GM, "Fight"), "Add foes")
    page = session.submit_form(GM, modal, "Gangboy", "1", "Sniper", TRUE_VALUE)
    replies = [reply for reply in page.followups if "Sniper" in get_text(reply)]
    assert {reply.visibility for reply in replies} == {"private"}


@pytest.mark.parametrize(
    ("text", "expected_error"), [("  ", "“Text” can't be blank"), ("x" * 1_501, "1 to 1,500")]
)
def test_form_has_the_length_limits_of_its_command(session, text, expected_error):
    with session.assert_unchanged(), pytest.raises(UserError, match=expected_error):
        submit_panel_form(session, "Notes", "New note", "Plot", text)


def test_misspelt_name_in_a_form_offers_corrections(session):
    with pytest.raises(CorrectableError) as error_info:
        submit_panel_form(session, "Health", "Effect", "Dazed", "Bobby", "", "", OMITTED_VALUE)
    [button] = error_info.value.buttons
    session.use_component(GM, button.id.encode())
    assert "Dazed" in str(session.get_sheet("Bob")["effects"])


def list_page_texts(session, reply, user_id=GM):
    """Return the text of `reply`, and of each page that Next leads to."""
    texts = [get_text(reply)]
    while "Next" in get_labels(reply):
        reply = session.click_button(user_id, reply, "Next")
        assert reply.is_private
        texts.append(get_text(reply))
    return texts


@covers("note.text", "foes.page")
def test_longest_note_and_encounter_are_paginated(session):
    title = "T" * MAX_NAME_LENGTH
    saved = session.run_command(GM, "/gm note", title=title, text="word " * (MAX_NOTE_LENGTH // 5))
    assert get_text(saved).count("word") == MAX_NOTE_LENGTH // 5
    texts = list_page_texts(session, session.run_command(GM, "/gm note", title=title))
    assert [text.count("word") for text in texts] == [100, 100, 100]
    for index in range(MAX_ENCOUNTER_GROUPS):
        foe = f"Raider {index} of the outer belt: AC 12, HP {index + 1}, damage 1d6"
        card = session.run_command(GM, "/gm encounter", name=title, foe=foe)
        assert f"Raider {index} " in get_text(card)
    with pytest.raises(UserError, match="Only the GM"):
        session.click_button(ANN, card, "Previous")
    texts = list_page_texts(session, session.run_command(GM, "/gm encounter", name=title))
    assert [text.count("Raider") for text in texts] == [9, 6]


@covers("lookup.page")
def test_long_lookup_entry_is_paginated(session):
    session.channel_id += 1
    session.run_command(GM, "/campaign start", name="Spinward", game="traveller")
    first_page = session.run_command(ANN, "/lookup", name="Pirate")
    assert not first_page.is_private
    texts = list_page_texts(session, first_page, ANN)
    assert [text.startswith("Pirate") for text in texts] == [True, True]
    assert ["Cash" in text for text in texts] == [False, True]
