"""Editing an encounter's rows, and their validation."""

import pytest

from rules.core.campaign import MAX_FOE_DESCRIPTION_LENGTH
from rules.errors import NameResolutionError, UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM, get_labels, get_text


def add_row(session, foe, count=1, name="Ambush"):
    return session.run_command(GM, "/gm encounter", name=name, foe=foe, count=count)


def open_card(session):
    return session.run_command(GM, "/gm encounter", name="Ambush")


def open_row(session, row_number):
    return session.select_option(GM, open_card(session), f"Row {row_number}:")


def get_rows(session):
    return session.get_record("encounter", "ambush")["foes"]


@covers("foes.rows", "foes.edit", "foes.remove")
def test_row_is_edited_and_removed_and_each_change_is_undone(session):
    add_row(session, "Gangboy", 2)
    assert get_labels(open_row(session, 1)) == ["Edit", "Back"]
    add_row(session, "Bug")
    modal = session.click_button(GM, open_row(session, 1), "Edit")
    assert [field.value for field in modal.fields] == ["Gangboy", "2"]
    edit_reply = session.submit_form(GM, modal, "Mercenary 2", "3")
    assert edit_reply.is_private
    assert get_rows(session) == [["Mercenary 2", 3], ["Bug", 1]]
    removal_reply = session.click_button(GM, open_row(session, 1), "Remove")
    assert get_rows(session) == [["Bug", 1]]
    session.click_button(GM, removal_reply, "Undo")
    session.click_button(GM, edit_reply, "Undo")
    assert get_rows(session) == [["Gangboy", 2], ["Bug", 1]]


def test_stale_components_and_players_are_refused(session):
    for _ in range(3):
        card = add_row(session, "Gangboy")
    row_reply = open_row(session, 1)
    modal = session.click_button(GM, row_reply, "Edit")
    for label in "Edit", "Remove":
        with pytest.raises(UserError, match="Only the GM"):
            session.click_button(ANN, row_reply, label)
    session.click_button(GM, row_reply, "Remove")
    with pytest.raises(UserError, match="has changed"):
        session.click_button(GM, row_reply, "Remove")
    with pytest.raises(UserError, match="has changed"):
        session.submit_form(GM, modal, "Bug", "1")
    with pytest.raises(UserError, match="has changed"):
        session.select_option(GM, card, "Row 3")
    assert get_rows(session) == [["Gangboy", 1]] * 2


@covers("foes.rename")
def test_encounter_is_renamed_to_an_unused_name_and_restored_by_undo(session):
    add_row(session, "Bug", name="Nest")
    card = add_row(session, "Gangboy")
    initial_records = session.get_records("encounter")
    modal = session.click_button(GM, card, "Rename")
    with pytest.raises(UserError, match="already an encounter called Nest"):
        session.submit_form(GM, modal, "nest")
    reply = session.submit_form(GM, modal, "Docks")
    assert session.get_record("encounter", "docks") == {"name": "Docks", "foes": [["Gangboy", 1]]}
    with pytest.raises(UserError, match="no encounter called"):
        session.click_button(GM, card, "Start")
    session.click_button(GM, reply, "Undo")
    assert session.get_records("encounter") == initial_records
    session.submit_form(GM, modal, "AMBUSH")
    assert session.get_record("encounter", "ambush")["name"] == "AMBUSH"


def test_row_that_could_not_start_is_refused_with_its_number_and_cause(session):
    session.run_command(GM, "/gm npc", name="Krell", kind="Gangboy")
    add_row(session, "Krell")
    for foe, count, expected_cause in [
        (f"{'N' * 31} AC 12 HD 1", 1, "A foe's name can be 30"),
        ("Krell", 2, "count must be 1"),
        ("krell", 1, "already in row 1"),
        ("Ann", 1, "A player's character"),
        ("Gangboy", 58, "59 foes, and the party needs room for 2"),
    ]:
        with pytest.raises(UserError, match=f"^Row 2: .*{expected_cause}"):
            add_row(session, foe, count)
    with pytest.raises(NameResolutionError, match=r"^Row 2: "):
        add_row(session, "Gangbyo")
    assert get_rows(session) == [["Krell", 1]]
    add_row(session, "Gangboy", 57)
    session.run_command(ANN, "/character edit", name="Gangboy")
    assert "⚠ A player's character" in get_text(open_card(session))


def test_longest_description_is_stored(session):
    description = "Raider AC 12, HD 1, Special: ".ljust(MAX_FOE_DESCRIPTION_LENGTH, "x")
    add_row(session, description)
    assert get_rows(session) == [[description, 1]]


def test_deleted_and_renamed_foes_are_marked_and_fixed_one_row_at_a_time(session):
    session.run_command(GM, "/gm homebrew", name="Grue", kind="creature", stats="AC 11 HP 4")
    for name in "Krell", "Voss":
        session.run_command(GM, "/gm npc", name=name, kind="Gangboy", known=True)
    for foe in "Bug", "Grue", "Krell", "Voss":
        add_row(session, foe)
    add_row(session, "Bug", name="Nest")
    for deletion_reply in (
        session.run_command(GM, "/gm homebrew", name="Grue", delete=True),
        session.run_command(GM, "/character delete", character="Krell"),
    ):
        [warning] = deletion_reply.followups
        assert warning.is_private
        assert get_text(warning) == "⚠ Used in 1 encounter\nAmbush"
        assert "Ambush" not in get_text(deletion_reply)
    session.run_command(GM, "/character edit", character="Voss", name="Vane")
    card = open_card(session)
    assert "Fix rows 2, 3, 4" in get_text(card)
    for label in "Start", "Forecast":
        with pytest.raises(UserError, match="Row 2: No creature or NPC has this name"):
            session.click_button(GM, card, label)
    session.submit_form(GM, session.click_button(GM, open_row(session, 4), "Edit"), "Vane", "1")
    for _ in range(2):
        card = session.click_button(GM, open_row(session, 2), "Remove")
    assert "⚠" not in get_text(card)
    session.click_button(GM, card, "Start")
    assert set(session.get_combatant_sides()) == {"Ann", "Bob", "Bug", "Vane"}


def test_counted_plural_with_statistics_is_stored_in_the_singular(session):
    card = add_row(session, "3 Raiders AC 7 HD 1")
    assert "Name: Raider, from Raiders" in get_text(card.followups[0])
    add_row(session, "Hades AC 7 HD 1", 2)
    add_row(session, "2x Mars Raider AC 7 HD 1")
    session.click_button(GM, card, "Start")
    assert {"Raider 3", "Hades 2", "Mars Raider 2"} <= session.get_combatant_sides().keys()
