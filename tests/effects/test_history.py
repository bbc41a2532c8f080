"""/log, /undo and redo."""

import pytest

from bot.services.errors import StaleComponentError
from cogs.component_ids.history import DetailsId
from tests.effects.effect_session import HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, create_user, get_labels, get_text


@covers("/log rolls", "rolls", "details.choose")
def test_roll_log_paginates_the_rolls_of_one_player(session):
    for face in range(1, 7):
        session.run_command(ANN, "/roll", dice="d20", faces=(face,))
    session.run_command(BOB, "/roll", dice="d20", faces=(20,))
    with session.assert_unchanged():
        first_page = session.run_command(BOB, "/log rolls", player=create_user(ANN))
        second_page = session.click_button(BOB, first_page, "Next")
        details = session.select_option(BOB, second_page, "#")
    assert [face for face in range(1, 21) if f"d20 ({face})" in get_text(first_page)] == [
        *range(2, 7)
    ]
    assert [face for face in range(1, 21) if f"d20 ({face})" in get_text(second_page)] == [1]
    assert details.is_private
    assert get_text(details).startswith("d20 (1)")


@covers("/log changes", "changes")
def test_change_log_paginates_the_journal(session):
    for index in range(10, 16):
        session.run_command(GM, "/party add", item=f"Crate {index}")
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/log changes")
        second_page = session.click_button(ANN, first_page, "Next")
    assert [index for index in range(10, 16) if f"Crate {index}" in get_text(first_page)] == [
        *range(11, 16)
    ]
    assert [index for index in range(10, 16) if f"Crate {index}" in get_text(second_page)] == [10]


@covers("/log luck")
def test_luck_averages_the_public_dice_of_the_user(session):
    session.run_command(ANN, "/roll", dice="3d20", faces=(20, 20, 5))
    session.run_command(ANN, "/roll", dice="d20", visibility="private", faces=(1,))
    session.run_command(BOB, "/roll", dice="d20", faces=(1,))
    with session.assert_unchanged():
        assert "3 × d20: average 15.0" in get_text(session.run_command(ANN, "/log luck"))


@covers("/undo", "redo")
def test_undo_reverts_the_last_change_and_redo_reapplies_it(session):
    session.run_command(ANN, "/party add", item="Rope", quantity=2)
    session.run_command(ANN, "/party add", item="Rope", quantity=3)
    reply = session.run_command(ANN, "/undo")
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 2}
    change_entry, undo_entry = session.list_entries()[-2:]
    assert (undo_entry["kind"], change_entry["undone_by"]) == ("undo", undo_entry["number"])
    session.click_button(ANN, reply, "Redo")
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 5}


@covers("undo")
def test_undo_button_reverts_the_change_of_its_own_reply(session):
    reply = session.run_command(ANN, "/party add", item="Rope")
    session.run_command(ANN, "/party add", item="Flare")
    session.click_button(GM, reply, "Undo")
    assert session.get_stacks(HOLD_SUBJECT) == {"Flare": 1}


@covers("undo.confirm")
def test_undo_of_old_changes_takes_effect_on_confirmation(session):
    for item in "Rope", "Flare", "Crate":
        session.run_command(ANN, "/party add", item=item)
    session.timestamp += 86_400
    with session.assert_unchanged():
        confirmation = session.run_command(GM, "/undo", steps=2)
    session.click_button(GM, confirmation, "Yes, undo")
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 1}


@covers("details")
def test_details_are_private_and_offer_adjust_to_the_gm_alone(session):
    attack_reply = session.run_command(ANN, "/attack", target="Bob", faces=(1,))
    details_id = DetailsId(session.get_next_entry_number() - 1).encode()
    with session.assert_unchanged():
        player_reply = session.use_component(BOB, details_id)
        gm_reply = session.use_component(GM, details_id)
    assert player_reply.is_private
    assert get_text(player_reply).startswith(get_text(attack_reply))
    assert get_labels(player_reply) == []
    assert get_labels(gm_reply) == ["Adjust"]


def test_details_of_a_secret_roll_are_refused_to_players(session):
    session.run_command(GM, "/roll", dice="d20", visibility="gm", faces=(7,))
    details_id = DetailsId(session.get_next_entry_number() - 1).encode()
    assert "d20 (7)" in get_text(session.use_component(GM, details_id))
    with pytest.raises(StaleComponentError):
        session.use_component(ANN, details_id)
