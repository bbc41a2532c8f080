"""/roll, /throw and /macro."""

from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_text


@covers("/roll", "roll")
def test_roll_and_roll_again_each_journal_their_dice(session):
    with session.assert_unchanged(allow_rolls=True):
        reply = session.run_command(ANN, "/roll", dice="2d6+1", faces=(3, 5))
        session.click_button(BOB, reply, "Roll again", faces=(6, 6))
    first_entry, second_entry = session.list_entries()[-2:]
    assert (first_entry["user"], first_entry["typed"], first_entry["faces"]) == (
        ANN,
        "2d6+1",
        {"6": [3, 5]},
    )
    assert (second_entry["user"], second_entry["typed"], second_entry["faces"]) == (
        BOB,
        "2d6+1",
        {"6": [6, 6]},
    )
    assert first_entry["summary"].endswith("= 9")
    assert second_entry["summary"].endswith("= 13")


@covers("secret", "reveal")
def test_secret_roll_is_shown_to_the_gm_and_then_made_public(session):
    reply = session.run_command(ANN, "/roll", dice="d20", visibility="gm", faces=(17,))
    [entry_number] = [
        entry["number"] for entry in session.list_entries() if entry["visibility"] == "gm"
    ]
    with session.assert_unchanged():
        gm_reply = session.click_button(GM, reply, "Show the GM")
    assert "(17)" in get_text(gm_reply)
    session.click_button(GM, gm_reply, "Reveal to the table")
    assert session.list_entries()[entry_number - 1]["visibility"] == "public"


@covers("reveal")
def test_gm_reveals_their_own_secret_roll(session):
    reply = session.run_command(GM, "/roll", dice="d20", visibility="gm")
    assert session.get_last_entry()["visibility"] == "gm"
    session.click_button(GM, reply, "Reveal")
    assert session.get_last_entry()["visibility"] == "public"


@covers("/throw")
def test_throw_journals_the_result_against_the_skill_throw(session):
    session.run_command(ANN, "/throw", what="DEX", modifier=1, difficulty=3, faces=(18,))
    entry = session.get_last_entry()
    assert entry["summary"] == "Ann, DEX: success (level 1)"  # 18 + 1 against ST 16 + 3
    assert entry["faces"] == {"20": [18]}


@covers("throw")
def test_old_sheet_button_and_menu_journal_a_throw(session):
    character_id = session.get_id("Ann")
    session.use_component(ANN, f"throw:{character_id}:WIS", faces=(13,))
    assert session.get_last_entry()["summary"] == "Ann, WIS: failure (by 3)"
    session.use_component(ANN, f"throw:{character_id}:", "CON save", faces=(17,))
    assert session.get_last_entry()["summary"] == "Ann, CON save: success (level 2)"


@covers("/macro save", "/macro delete")
def test_macros_are_stored_in_the_scope_of_the_user(session):
    session.run_command(ANN, "/macro save", name="sneak", dice="d20+2")
    session.run_command(ANN, "/macro save", name="stab", dice="d6")
    expected_macros = {"sneak": {"dice": "d20+2"}, "stab": {"dice": "d6"}}
    assert session.get_records("macro", ANN) == expected_macros
    session.run_command(ANN, "/macro delete", name="sneak")
    assert session.get_records("macro", ANN) == {"stab": {"dice": "d6"}}


@covers("/macro list", "macros")
def test_macro_list_paginates_the_stored_macros(session):
    for index in range(10, 29):
        session.run_command(ANN, "/macro save", name=f"macro_{index}", dice=f"d6+{index}")
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/macro list")
        second_page = session.click_button(ANN, first_page, "Next")
    assert get_text(first_page).startswith("macro_10 d6+10")
    assert get_text(second_page).startswith("macro_28 d6+28")
