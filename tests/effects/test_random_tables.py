"""/table."""

import pytest

from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM, get_labels, get_text

EXPECTED_ENTRIES = [{"most": 4, "text": "Pirates"}, {"most": 6, "text": "Storm"}]


@pytest.fixture
def saved_table(session):
    session.run_command(GM, "/table save", name="Void", entries="1-4 Pirates; 5-6 Storm")


@covers("/table save")
def test_table_is_stored_secret_until_it_is_shared(session):
    session.run_command(GM, "/table save", name="Void", entries="1-4 Pirates; 5-6 Storm")
    random_table = session.get_record("table", "void")
    assert random_table["bands"] == EXPECTED_ENTRIES
    assert random_table.get("secret", True)
    session.run_command(GM, "/table save", name="Void", shared=True)
    assert session.get_record("table", "void")["secret"] is False


@covers("table.save", "table.mend")
def test_table_modal_keeps_invalid_entries_until_they_are_corrected(session):
    modal = session.run_command(GM, "/table save", name="Void")
    error_reply = session.submit_form(GM, modal, "1-3 Pirates\n5-6 Storm", "")
    assert session.get_records("table") == {}
    with session.assert_unchanged():
        modal = session.click_button(GM, error_reply, "Mend it")
    assert modal.fields[0].value == "1-3 Pirates\n5-6 Storm"
    session.submit_form(GM, modal, "1-4 Pirates\n5-6 Storm", "")
    assert session.get_record("table", "void")["bands"] == EXPECTED_ENTRIES
    assert session.get_records("draft") == {}


@covers("/table roll", "table")
@pytest.mark.usefixtures("saved_table")
def test_table_roll_and_roll_again_journal_the_entry(session):
    reply = session.run_command(GM, "/table roll", name="Void", faces=(4,))
    session.click_button(GM, reply, "Roll again", faces=(5,))
    summaries = [entry["summary"] for entry in session.list_entries()[-2:]]
    assert summaries == ["Void: Pirates", "Void: Storm"]


@covers("/table list", "tables")
def test_table_list_paginates_the_stored_tables(session):
    for index in range(10, 29):
        session.run_command(GM, "/table save", name=f"Loot {index}", entries="Ring; Dust")
    with session.assert_unchanged():
        first_page = session.run_command(GM, "/table list")
        second_page = session.click_button(GM, first_page, "Next")
    assert "Loot 10" in get_text(first_page)
    assert [index for index in range(10, 29) if f"Loot {index}" in get_text(second_page)] == [28]


@covers("/table delete")
@pytest.mark.usefixtures("saved_table")
def test_table_delete_removes_only_the_named_table(session):
    session.run_command(GM, "/table save", name="Loot", entries="Ring; Dust")
    session.run_command(GM, "/table delete", name="Void")
    assert session.list_names("table") == ["Loot"]


@covers("table.mod")
def test_roll_again_repeats_the_modifier(session):
    session.run_command(GM, "/table save", name="Mood", entries="d6; 1-6 Wary; 7+ Helpful")
    reply = session.run_command(GM, "/table roll", name="Mood", modifier=2, faces=(4,))
    session.click_button(GM, reply, "Roll again", faces=(5,))
    summaries = [entry["summary"] for entry in session.list_entries()[-2:]]
    assert summaries == ["Mood: Wary", "Mood: Helpful"]


@covers("/table show", "table.show")
def test_table_show_paginates_the_entries(session):
    entries = "; ".join(f"Ship {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV")
    session.run_command(GM, "/table save", name="Ships", entries=entries)
    with session.assert_unchanged():
        first_page = session.run_command(GM, "/table show", name="Ships")
        second_page = session.click_button(GM, first_page, "Next")
    assert "18: Ship R" in get_text(first_page)
    assert "19: Ship S" in get_text(second_page)
    assert second_page.is_private
    with pytest.raises(UserError, match="no table called"):
        session.click_button(ANN, first_page, "Next")


@covers("table.edit")
@pytest.mark.usefixtures("saved_table")
def test_edit_prefills_the_modal_for_the_gm_only(session):
    reply = session.run_command(GM, "/table show", name="Void")
    modal = session.click_button(GM, reply, "Edit")
    assert modal.fields[0].value == "1–4: Pirates\n5–6: Storm"
    assert session.run_command(GM, "/table save", name="Void").fields == modal.fields
    session.submit_form(GM, modal, f"{modal.fields[0].value}\n7-8 Calm", "")
    assert session.get_record("table", "void")["dice"] == "d8"
    with pytest.raises(UserError, match="GM"):
        session.click_button(ANN, reply, "Edit")


@covers("table.confirm", "table.preview")
def test_ambiguous_table_is_stored_only_after_confirmation(session):
    entries = "; ".join([*(f"{total} Wary" for total in range(1, 21)), "21+ Helpful"])
    preview = session.run_command(GM, "/table save", name="Mood", entries=entries, shared=True)
    assert "the dice are d20" in get_text(preview)
    second_page = session.click_button(GM, preview, "Next")
    assert "21+: Helpful" in get_text(second_page)
    assert session.get_records("table") == {}
    session.click_button(GM, second_page, "Save")
    assert session.get_record("table", "mood")["secret"] is False
    assert session.get_records("draft") == {}


def test_stale_preview_does_not_store_a_later_draft(session):
    preview = session.run_command(GM, "/table save", name="A", entries="0-4 Rain; 5-9 Fog")
    session.run_command(GM, "/table save", name="B", entries="0-4 Rope; 5-9 Dust")
    with pytest.raises(UserError, match="out of date"):
        session.click_button(GM, preview, "Save")
    assert session.get_records("table") == {}


def test_cyclic_reference_is_not_stored(session):
    reply = session.run_command(GM, "/table save", name="A", entries="Dust; [[table:b]]")
    assert "yet to save: b" in get_text(reply)
    with pytest.raises(UserError, match="B would roll on itself"):
        session.run_command(GM, "/table save", name="B", entries="Rope; [[table:a]]")
    assert session.list_names("table") == ["A"]


def test_shared_table_discloses_only_the_result_of_a_secret_table(session):
    session.run_command(GM, "/table save", name="Zorg", entries="1-16 Ring; 17 Crown")
    session.run_command(GM, "/table save", name="Box", entries="Dust; [[table:Zorg]]", shared=True)
    roll_reply = session.run_command(ANN, "/table roll", name="Box", faces=(2, 17))
    assert not roll_reply.is_private
    assert "Crown" in get_text(roll_reply)
    show_reply = session.run_command(ANN, "/table show", name="Box")
    assert "Edit" not in get_labels(show_reply)
    for reply in roll_reply, show_reply, session.run_command(ANN, "/log luck"):
        assert "Zorg" not in get_text(reply)
        assert "d17" not in get_text(reply)
    session.run_command(GM, "/table delete", name="Zorg")
    with pytest.raises(UserError, match=r"^Box has an entry that can't be rolled\. Tell the GM\.$"):
        session.run_command(ANN, "/table roll", name="Box", faces=(2,))


def test_abandoned_preview_does_not_share_a_later_table(session):
    session.run_command(GM, "/table save", name="A", entries="0-4 Rain; 5-9 Fog", shared=True)
    modal = session.run_command(GM, "/table save", name="A")
    session.submit_form(GM, modal, "Rope\nDust", "")
    assert session.get_record("table", "a").get("secret", True)
