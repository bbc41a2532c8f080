"""The sheet's pages, and its attacks, throws and powers."""

from contextlib import closing

import pytest

from cogs.component_ids.character import SheetPageId
from cogs.ui.pagination import Page
from cogs.ui.render import render_message
from cogs.ui.reply import MAX_SELECT_OPTIONS, Select
from rules.core.sheet_view import format_damage
from rules.errors import UserError
from rules.registry import GAMES
from rules.troopers.tables import POWERS
from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    GM,
    CommandSession,
    get_labels,
    get_text,
    list_components,
)

MAX_SHEET_COMPONENTS = 30


def edit_character(session, field_name, value):
    session.run_command(GM, "/character edit", character="Ann", number=field_name, value=value)


def list_option_labels(reply):
    return [option.label for menu in list_components(reply, Select) for option in menu.options]


def grant_powers(session, power_names):
    edit_character(session, "Classes", "Diplomat 10")
    edit_character(session, "Powers", ", ".join(power_names))
    return session.run_command(ANN, "/sheet")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_private_pages_and_an_attack(game):
    session = CommandSession.start_campaign(game)
    with closing(session.db):
        assert_pages_and_attack_work(session)


def assert_pages_and_attack_work(session):
    sheet = session.run_command(ANN, "/sheet")
    assert not sheet.is_private
    assert render_message(sheet)["view"].total_children_count <= MAX_SHEET_COMPONENTS
    for label in set(get_labels(sheet)) - {"Attack"}:
        page = session.click_button(BOB, sheet, label)
        assert page.is_private
        assert page.edits_in_place
        assert get_text(page).startswith(f"Ann's {label.lower()}")
        assert get_text(session.click_button(BOB, page, "Back")) == get_text(sheet)
    attack_reply = session.click_button(ANN, sheet, "Attack")
    [attack] = attack_reply.request.list_attacks()
    assert f"\n{attack.weapon} " in get_text(sheet)


@covers("sheet")
def test_id_without_a_character_opens_a_new_private_sheet(session):
    sheet = session.use_component(BOB, SheetPageId(0).encode())
    assert get_text(sheet).startswith("Bob\n")
    assert sheet.is_private
    assert not sheet.edits_in_place


@pytest.mark.parametrize("game", ["generic"])
def test_custom_bonuses_are_aligned_in_a_code_block(session):
    edit_character(session, "Bonuses", "Stealth +3, Sleight of Hand -1, Pilot's luck +12")
    sheet = session.run_command(ANN, "/sheet")
    assert "```\nStealth         +3\nSleight of Hand -1\n```" in get_text(sheet)
    assert "Pilot's luck +12" in get_text(session.click_button(ANN, sheet, "Abilities"))


@pytest.mark.parametrize("game", GAMES)
def test_approval_request_fits_one_page_and_has_details(session):
    session.run_command(ANN, "/character create", name="Cy", quick=True)
    request = session.run_command(ANN, "/character create", name="Di", quick=True)
    assert not Page.from_lines(request.lines, 0).has_next
    assert session.click_button(GM, request, "Details").is_private
    session.click_button(GM, request, "Approve")
    assert "Di" in session.list_names("character")


def test_only_the_controller_gets_actions(session):
    sheet = session.run_command(BOB, "/sheet", character="Ann")
    assert "Attack" not in get_labels(sheet)
    assert not list_option_labels(sheet)
    assert get_labels(session.click_button(BOB, sheet, "Gear")) == ["Back"]
    assert get_labels(session.click_button(ANN, sheet, "Gear")) == ["Back", "Manage", "Shop"]
    with pytest.raises(UserError, match="not your character"):
        session.click_button(BOB, session.run_command(ANN, "/sheet"), "Attack")


def test_player_cannot_open_a_page_of_a_foe(session):
    session.run_command(GM, "/combat start", foe="Gangboy", count=2, faces=(5, 4, 6, 2))
    page_id = SheetPageId(session.get_id("Gangboy 1"), "abilities")
    with pytest.raises(UserError):
        session.use_component(ANN, page_id.encode())


@covers("sheet.attack", "sheet.attack.target")
def test_attack_asks_for_a_target_among_several_enemies(session):
    session.run_command(GM, "/combat start", foe="Gangboy", count=2, faces=(5, 4, 6, 2))
    with session.assert_unchanged():
        prompt = session.click_button(ANN, session.run_command(ANN, "/sheet"), "Attack")
    assert prompt.is_private
    reply = session.select_option(ANN, prompt, "Gangboy 2")
    [attack] = reply.request.list_attacks()
    assert (attack.weapon, attack.target_ids) == ("Handgun", [session.get_id("Gangboy 2")])
    assert reply.closes_source


def test_attack_with_a_dropped_weapon_is_refused(session):
    sheet = session.run_command(ANN, "/sheet")
    session.run_command(ANN, "/gear drop", item="Handgun")
    with pytest.raises(UserError, match="no longer has that weapon"):
        session.click_button(ANN, sheet, "Attack")


@covers("sheet.throw")
def test_throw_menu_starts_with_own_skills_and_reaches_every_throw(session):
    edit_character(session, "Classes", "Pilot 1")
    sheet = session.run_command(ANN, "/sheet")
    labels = list_option_labels(sheet)
    assert (labels[0], len(labels)) == ("Piloting", MAX_SELECT_OPTIONS)
    with session.assert_unchanged():
        throws_page = session.select_option(ANN, sheet, "All ")
    context = session.create_context()
    expected_names = context.game.list_throw_names(context.roster[session.get_id("Ann")])
    assert sorted(list_option_labels(throws_page)) == sorted(expected_names)
    session.select_option(ANN, sheet, "Piloting", faces=(20,))
    assert "Piloting" in session.get_last_entry()["summary"]


@covers("sheet.power", "sheet.power.target")
def test_power_asks_for_a_target_only_if_it_can_have_one(session):
    session.run_command(GM, "/damage", target="Bob", amount="10")
    sheet = grant_powers(session, ["Empathic Cure", "Aura Shock"])
    assert not session.select_option(ANN, sheet, "Aura Shock", menu_index=1).is_private
    prompt = session.select_option(ANN, sheet, "Empathic Cure", menu_index=1)
    assert list_option_labels(prompt) == ["Bob"]
    session.select_option(ANN, prompt, "Bob", faces=(20, 2))
    assert session.get_damage("Bob") == 2  # it heals 1d6+6


def test_sheet_with_every_power_and_long_notes_fits_the_limits(session, caplog):
    session.run_command(
        ANN, "/character edit", notes="*" * 1_000, portrait="https://a.example/a.png"
    )
    sheet = grant_powers(session, POWERS)
    assert {name for name in POWERS if name != "Empathic Boost"} <= set(list_option_labels(sheet))
    assert render_message(sheet)["view"].total_children_count <= MAX_SHEET_COMPONENTS
    for label in "Abilities", "Notes":
        render_message(session.click_button(ANN, sheet, label))
    assert "overflowed" not in caplog.text


@pytest.mark.parametrize(
    ("notation", "bonus", "expected_text"),
    [("1d6+2", 4, "1d6+6"), ("1d6+2", -2, "1d6"), ("2d6", -1, "2d6−1"), ("2d6", 0, "2d6")],
)
def test_damage_has_one_constant(notation, bonus, expected_text):
    assert format_damage(notation, bonus) == expected_text
