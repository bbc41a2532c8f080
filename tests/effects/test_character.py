"""/character, /sheet, advancement and health, in Colonial Troopers."""

import json

import pytest

from tests.effects.effect_session import DIPLOMAT_FORMS, DIPLOMAT_GEAR
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, NEWCOMER, create_user, get_labels, get_text
from tests.support.dice import HUMAN_HERO_FACES

HERO_SCORES = [8, 10, 11, 12, 14, 16]


def assert_active_character(session, user_id, name):
    assert session.get_profile(name)["owner"] == user_id
    assert session.get_record("seat", user_id)["active"] == session.get_id(name)


def assert_reached_level_2(session, initial_hit_dice):
    sheet = session.get_sheet("Ann")
    assert sheet["careers"] == {"Diplomat": {"level": 2, "xp": 1000}}
    assert sheet["hit_dice"] == [*initial_hit_dice, 5]


@covers("/character create")
def test_quick_create_stores_the_class_hit_die_and_hero_scores(session):
    options = {"name": "Cy", "concept": "Mercenary", "quick": True}
    faces = (*HUMAN_HERO_FACES, 10, 3, 3, 4)
    session.run_command(NEWCOMER, "/character create", faces=faces, **options)
    assert_active_character(session, NEWCOMER, "Cy")
    sheet = session.get_sheet("Cy")
    assert list(sheet["careers"]) == ["Mercenary"]
    assert sheet["hit_dice"] == [10]
    assert sorted(sheet["scores"].values()) == HERO_SCORES


@covers("character.ask", "character.make")
def test_creation_modal_stores_a_character(session):
    reply = session.run_command(NEWCOMER, "/campaign status")
    with session.assert_unchanged():
        modal = session.click_button(NEWCOMER, reply, "Make a quick character")
    session.submit_form(NEWCOMER, modal, "Cy", "Hunter")
    assert_active_character(session, NEWCOMER, "Cy")
    assert list(session.get_sheet("Cy")["careers"]) == ["Hunter"]


@covers("step")
def test_wizard_stores_each_answer_and_then_the_character(session):
    def list_answers():
        draft = session.get_record("draft", f"create/{NEWCOMER}")
        return [answer for _, answer in draft.get("progress", {}).get("answers", [])]

    reply = session.run_command(NEWCOMER, "/character create", name="Cy", concept="Pilot")
    label = get_labels(reply)[1]
    reply = session.click_button(NEWCOMER, reply, label)
    assert list_answers() == [label]
    session.click_button(NEWCOMER, reply, "Finish for me")
    assert session.get_records("draft") == {}
    assert_active_character(session, NEWCOMER, "Cy")


@covers("/character enter", "step.form", "step", "petition")
def test_entered_character_is_stored_on_approval(session):
    approval_request = session.enter_character(
        NEWCOMER,
        "Cy",
        ("Human", "Pilot 3", "12 9 15 13 10 8", "17/22", "3000"),
        ("1,500", "2 Med Kit", ""),
    )
    assert session.list_names("character") == ["Ann", "Bob"]
    session.click_button(GM, approval_request, "Approve")
    assert_active_character(session, NEWCOMER, "Cy")
    sheet = session.get_sheet("Cy")
    assert sheet["careers"] == {"Pilot": {"level": 3, "xp": 3000}}
    assert sheet["scores"] == {"STR": 12, "INT": 9, "WIS": 15, "DEX": 13, "CON": 10, "CHA": 8}
    assert sheet["lethal"] == 22 - 17
    assert session.get_gear("Cy") == {"Credits": 1500, "Med Kit": 2}
    assert session.get_records("petition") == {}


@covers("petition")
@pytest.mark.parametrize("user_id", [GM, NEWCOMER], ids=["declined", "withdrawn"])
def test_decline_deletes_the_approval_request_and_stores_no_character(session, user_id):
    approval_request = session.enter_character(NEWCOMER, "Cy", *DIPLOMAT_FORMS)
    assert len(session.get_records("petition")) == 1
    session.click_button(user_id, approval_request, "Decline")
    assert session.get_records("petition") == {}
    assert session.list_names("character") == ["Ann", "Bob"]


@covers("/character retire", "/character use")
def test_retire_deactivates_and_use_reactivates(session):
    session.run_command(ANN, "/character retire")
    assert session.get_profile("Ann")["retired"]
    assert "active" not in session.get_record("seat", ANN)
    session.run_command(ANN, "/character use", character="Ann")
    assert "retired" not in session.get_profile("Ann")
    assert_active_character(session, ANN, "Ann")


@covers("/character list", "characters")
def test_list_paginates_the_stored_characters(session):
    for index in range(14):
        session.run_command(GM, "/gm npc", name=f"Guard {index}", kind="Gangboy", known=True)
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/character list")
        second_page = session.click_button(ANN, first_page, "Next")
    assert "Bob\n-# Human Diplomat 1" in get_text(first_page)
    assert "Guard 13" not in get_text(first_page)
    assert "Guard 13" in get_text(second_page)


@covers("/character edit")
def test_edit_stores_the_name_portrait_and_notes(session):
    fields = {"name": "Anna", "portrait": "https://example.invalid/a.png", "notes": "Tall"}
    session.run_command(ANN, "/character edit", **fields)
    assert session.get_profile("Anna") == fields | {"owner": ANN}


@covers("/character edit")
def test_edit_stores_a_score_and_a_new_owner(session):
    options = {"character": "Bob", "number": "STR", "value": "17"}
    session.run_command(GM, "/character edit", player=create_user(NEWCOMER), **options)
    assert session.get_sheet("Bob")["scores"]["STR"] == 17
    assert_active_character(session, NEWCOMER, "Bob")
    assert "active" not in session.get_record("seat", BOB)


@covers("/character delete")
def test_delete_removes_the_profile_sheet_and_gear(session):
    character_id = session.get_id("Bob")
    session.run_command(GM, "/character delete", character="Bob")
    assert session.list_names("character") == ["Ann"]
    assert session.get_record("sheet", character_id) is None
    assert session.get_stacks(f"character/{character_id}") == {}


@covers("/character export")
def test_export_contains_the_stored_sheet_and_gear(session):
    session.run_command(GM, "/damage", target="Ann", amount="7")
    with session.assert_unchanged():
        files = session.run_command(ANN, "/character export").files
    exported_character = json.loads(files["character.json"])
    assert (exported_character["name"], exported_character["sheet"]["lethal"]) == ("Ann", 7)
    assert {
        stack["name"]: stack["quantity"] for stack in exported_character["gear"]
    } == DIPLOMAT_GEAR
    assert b"13/20" in files["sheet.html"]


@covers("/sheet")
def test_sheet_shows_stored_damage_and_gear(session):
    session.run_command(GM, "/damage", target="Bob", amount="7")
    with session.assert_unchanged():
        sheet = session.run_command(ANN, "/sheet", character="Bob")
        gear_page = session.click_button(ANN, sheet, "Gear")
    assert "`▰▰▰▰▰▰▰▱▱▱` 13/20" in get_text(sheet)
    assert "Handgun" in get_text(gear_page)
    assert "Med Kit" in get_text(gear_page)


@covers("/xp")
def test_xp_applies_the_bonus_of_each_character(session):
    session.run_command(GM, "/character edit", character="Bob", number="CHA", value="16")
    session.run_command(GM, "/xp", amount="500")
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (500, 550)  # Table 1: 16 is +10%
    session.run_command(GM, "/xp", amount="-200", character="Ann")
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (300, 550)


@covers("/levelup")
def test_levelup_command_adds_a_level_and_a_hit_die(session):
    hit_dice = session.get_sheet("Ann").get("hit_dice", [])
    session.run_command(GM, "/xp", amount="1000")
    reply = session.run_command(ANN, "/levelup")
    session.click_button(ANN, reply, "Finish for me", faces=(5,))
    assert_reached_level_2(session, hit_dice)


@covers("levelup")
def test_levelup_button_adds_a_level_and_a_hit_die(session):
    hit_dice = session.get_sheet("Ann").get("hit_dice", [])
    reply = session.click_button(ANN, session.run_command(GM, "/xp", amount="1000"), "Level up Ann")
    session.click_button(ANN, reply, "Finish for me", faces=(5,))
    assert_reached_level_2(session, hit_dice)


@covers("/damage")
def test_damage_is_rolled_once_and_halved_by_a_save(session):
    options = {"target": "party", "amount": "2d6", "save": "DEX"}
    session.run_command(GM, "/damage", faces=(4, 5, 16, 15), **options)  # ST 16
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (4, 9)


@covers("/heal")
def test_heal_reduces_the_damage_of_the_target(session):
    session.run_command(GM, "/damage", target="party", amount="9")
    session.run_command(ANN, "/heal", target="Ann", amount="1d4+1", faces=(3,))
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (5, 9)


@covers("/rest")
@pytest.mark.parametrize(("days", "expected_damage"), [(None, 8), (3, 6)])
def test_rest_heals_one_hit_point_a_day(session, days, expected_damage):
    session.run_command(GM, "/damage", target="party", amount="9")
    session.run_command(ANN, "/rest", days=days)
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (expected_damage, 9)
