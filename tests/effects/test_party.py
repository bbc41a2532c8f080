"""/party, and the live message that shows the hold."""

import re

import pytest

from tests.effects.effect_session import DIPLOMAT_GEAR, HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_text


@covers("/party add")
def test_add_stores_the_quantity_and_the_note(session):
    session.run_command(ANN, "/party add", item="Rope", quantity=3, note="50 ft")
    session.run_command(GM, "/party add", item="rope", quantity=2)
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 5}
    assert session.get_stacks(HOLD_SUBJECT, "note") == {"Rope": "50 ft"}
    assert session.get_stacks(HOLD_SUBJECT, "claimed") == {"Rope": 3}


@covers("/party remove")
def test_remove_reduces_and_then_deletes_the_stack(session):
    session.run_command(GM, "/party add", item="Rope", quantity=5)
    session.run_command(ANN, "/party remove", item="Rope", quantity=2)
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 3}
    session.run_command(ANN, "/party remove", item="Rope", quantity=3)
    assert session.get_stacks(HOLD_SUBJECT) == {}


@covers("/party take", "/party stow")
def test_take_and_stow_transfer_between_the_hold_and_a_character(session):
    session.run_command(GM, "/party add", item="Rope", quantity=5)
    session.run_command(ANN, "/party take", item="Rope", quantity=3)
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 2}
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Rope": 3}
    session.run_command(ANN, "/party stow", item="Rope", quantity=2)
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 4}
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Rope": 1}


@covers("/party containers")
def test_containers_adds_and_removes_a_record(session):
    session.run_command(ANN, "/party containers", add="Ship")
    assert session.list_names("container") == ["Ship"]
    session.run_command(ANN, "/party containers", add="Cache", remove="Ship")
    assert session.list_names("container") == ["Cache"]


@covers("/party move")
def test_move_transfers_between_containers(session):
    session.run_command(GM, "/party add", item="Rope", quantity=5)
    session.run_command(ANN, "/party containers", add="Ship")
    session.run_command(ANN, "/party move", item="Rope", to="Ship", quantity=2)
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 3}
    assert session.get_stacks(f"container/{session.get_id('Ship', 'container')}") == {"Rope": 2}


@covers("/party credits")
@pytest.mark.parametrize(("is_earned", "expected_xp"), [(True, 300), (False, 0)])
def test_credits_adds_to_the_purse_with_one_xp_for_each_credit_earned(
    session, is_earned, expected_xp
):
    session.run_command(GM, "/party credits", amount="600", earned=is_earned)
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 600}
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (expected_xp, expected_xp)


@covers("/party credits")
def test_credits_for_one_character_bypass_the_purse(session):
    session.run_command(GM, "/party credits", amount="600", character="Bob")
    assert (session.get_stacks(HOLD_SUBJECT), session.get_gear("Bob")["Credits"]) == ({}, 1600)
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (0, 600)


@covers("/party credits")
def test_negative_credits_are_subtracted_from_the_purse(session):
    session.run_command(GM, "/party credits", amount="600")
    session.run_command(GM, "/party credits", amount="-200")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 400}
    assert session.get_xp("Ann") == 300


@covers("xp.refund")
def test_refund_button_subtracts_the_xp_for_the_credits(session):
    session.run_command(GM, "/party credits", amount="600")
    reply = session.run_command(GM, "/party credits", amount="-200")
    session.click_button(GM, reply, "Take back 100 XP each")
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (200, 200)


@covers("/party split")
def test_split_leaves_the_remainder_in_the_purse(session):
    session.run_command(GM, "/party credits", amount="101")
    session.run_command(ANN, "/party split")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 1}
    assert session.get_gear("Ann")["Credits"] == session.get_gear("Bob")["Credits"] == 1050


@covers("/party ledger", "book")
def test_ledger_paginates_the_deltas_of_one_item(session):
    for quantity in range(10, 21):
        session.run_command(GM, "/party add", item="Rope", quantity=quantity)
    session.run_command(GM, "/party add", item="Flare", quantity=21)
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/party ledger", item="Rope")
        second_page = session.click_button(ANN, first_page, "Next")
    assert re.findall(r"→ (\d+)", get_text(first_page)) == ["165", "145", "126", "108", "91"]
    assert re.findall(r"→ (\d+)", get_text(second_page)) == ["75", "60", "46", "33", "21"]
    assert re.findall(r"→ (\d+)", get_text(session.click_button(ANN, second_page, "Next"))) == [
        "10"
    ]


@covers("/party show", "hold", "hold.page")
def test_hold_message_shows_refreshes_and_paginates_the_stored_stacks(session):
    session.run_command(GM, "/party add", item="Rope", quantity=5)
    with session.assert_unchanged():
        hold_message = session.run_command(ANN, "/party show")
    assert "5 × Rope" in get_text(hold_message)
    for index in range(10, 25):
        session.run_command(GM, "/party add", item=f"Crate {index}")
    with session.assert_unchanged():
        first_page = session.refresh_live_message(hold_message)
        second_page = session.click_button(ANN, first_page, "Next")
    assert "Crate 19" in get_text(first_page)
    assert "Rope" not in get_text(first_page)
    assert "5 × Rope" in get_text(second_page)


@covers("take", "hold.take")
def test_take_components_transfer_one_item_or_the_remainder(session):
    session.run_command(GM, "/party add", item="Rope", quantity=5)
    reply = session.select_option(ANN, session.run_command(ANN, "/party show"), "5 × Rope")
    session.click_button(ANN, reply, "Take one")
    assert (session.get_stacks(HOLD_SUBJECT), session.get_gear("Ann")["Rope"]) == ({"Rope": 3}, 2)
    session.click_button(BOB, reply, "Take the rest")
    assert (session.get_stacks(HOLD_SUBJECT), session.get_gear("Bob")["Rope"]) == ({}, 3)


@covers("stow.list", "stow")
def test_stow_menu_transfers_the_selected_item(session):
    with session.assert_unchanged():
        stow_prompt = session.click_button(BOB, session.run_command(ANN, "/party show"), "Stow")
    session.select_option(BOB, stow_prompt, "Med Kit")
    assert session.get_stacks(HOLD_SUBJECT) == {"Med Kit": 1}
    assert session.get_gear("Bob") == {"Credits": 1000, "Handgun": 1}
