"""The round card. In Colonial Troopers a Handgun does 1d8+2, and the characters attack at +0."""

import pytest

from rules.errors import UserError
from tests.effects.effect_session import DIPLOMAT_FORMS, create_session
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text

BUG = "Bug AC 12 HD 1 HP 30 damage 1d4"


@pytest.fixture
def card(session):
    """The party's first turn against two Bugs."""
    return session.run_command(GM, "/combat start", foe=BUG, count=2, faces=(5, 2)).followups[-1]


@covers("card.attack")
def test_round_of_six_against_four_takes_seven_clicks_and_two_new_messages(session):
    player_ids = [ANN, BOB, 11, 12, 13, 14]
    for user_id in player_ids[2:]:
        request = session.enter_character(user_id, f"Hero {user_id}", *DIPLOMAT_FORMS)
        session.click_button(GM, request, "Approve")
    card = session.run_command(GM, "/combat start", foe=BUG, count=4, faces=(5, 2)).followups[-1]
    clicks = [(user_id, "Attack", (15, 1)) for user_id in player_ids] + [(GM, "Foes attack", None)]
    edits = []
    new_messages = []
    for user_id, label, faces in clicks:
        edits.append(session.click_button(user_id, card, label, faces=faces))
        new_messages += edits[-1].followups
        card = edits[-1].followups[-1] if edits[-1].followups else edits[-1]
    assert session.get_combat()["round"] == 2
    assert session.get_damage("Bug 1") == 6 * (1 + 2)
    assert all(edit.edits_in_place for edit in edits)
    assert [list(message.pinged_user_ids) for message in new_messages] == [[GM], player_ids]
    closed_card = edits[5]
    assert get_text(closed_card).count("hits Bug 1 for 3") == 6
    assert not closed_card.list_components()


@covers("card.target", "card.attack")
def test_attack_keeps_the_last_target_until_it_is_down(session, card):
    session.select_option(ANN, card, "Bug 2", faces=(15, 1))
    for expected_name, expected_damage in ("Bug 2", 3 + 3), ("Bug 1", 3):
        session.run_command(GM, "/combat next")
        [card] = session.run_command(GM, "/combat next").followups
        session.click_button(ANN, card, "Attack", faces=(15, 1))
        assert session.get_damage(expected_name) == expected_damage
        session.try_command(GM, "/damage", target="Bug 2", amount="99")


def test_attack_is_rejected_out_of_turn_and_for_a_target_who_is_down(session, card):
    session.click_button(ANN, card, "Attack")
    session.run_command(GM, "/damage", target="Bug 2", amount="99")
    with session.assert_unchanged():
        with pytest.raises(UserError, match="not your turn"):
            session.click_button(ANN, card, "Attack")
        with pytest.raises(UserError, match="out of the fight"):
            session.select_option(BOB, card, "Bug 2")


def test_attack_makes_every_attack_of_the_turn(session, card):
    options = {"character": "Ann", "number": "Classes", "value": "Mercenary 6"}
    session.run_command(GM, "/character edit", **options)
    edited_card = session.click_button(ANN, card, "Attack", faces=(2, 2))
    assert get_text(edited_card).count("Ann misses Bug 1") == 2
    assert session.get_turn("Ann")["over"]


def test_attack_plays_all_waiting_characters_of_the_player(session):
    session.click_button(GM, session.enter_character(ANN, "Cid", *DIPLOMAT_FORMS), "Approve")
    start_reply = session.run_command(
        GM, "/combat start", foe=BUG, who="Ann, Bob, Cid", faces=(5, 2)
    )
    session.click_button(ANN, start_reply.followups[-1], "Attack", faces=(15, 1, 15, 2))
    assert session.get_damage("Bug") == (1 + 2) + (2 + 2)
    assert not session.get_turn("Bob").get("over")


def test_double_click_on_attack_does_not_use_a_delayed_turn(session):
    session.click_button(GM, session.enter_character(ANN, "Cid", *DIPLOMAT_FORMS), "Approve")
    start_reply = session.run_command(
        GM, "/combat start", foe=BUG, who="Ann, Bob, Cid", faces=(5, 2)
    )
    card = start_reply.followups[-1]
    session.run_command(ANN, "/combat next", character="Cid", delay=True)
    session.click_button(ANN, card, "Attack", faces=(15, 1))
    with session.assert_unchanged(), pytest.raises(UserError, match="delaying"):
        session.click_button(ANN, card, "Attack")


@covers("card.details")
def test_results_follow_adjust_undo_and_redo(session, card):
    card = session.click_button(ANN, card, "Attack", faces=(15, 6))
    assert "Undo" not in get_labels(session.click_button(BOB, card, "Details"))
    details = session.click_button(ANN, card, "Details")
    assert "d20 (15)" in get_text(details)
    prompt = session.click_button(GM, session.click_button(GM, card, "GM"), "Adjust")
    session.click_button(GM, prompt, "Half damage")
    card = session.run_command(ANN, "/combat show")
    assert session.get_damage("Bug 1") == 4
    undo_reply = session.click_button(GM, session.click_button(GM, card, "GM"), "Undo")
    assert session.get_damage("Bug 1") == 8
    assert "for 8" in get_text(session.refresh_live_message(card))
    session.click_button(GM, undo_reply, "Redo")
    text = get_text(session.refresh_live_message(card))
    assert "for 4" in text
    assert "for 8" not in text


def test_card_shows_bars_and_modifiers_of_heroes_and_no_numbers_of_foes(session, card):
    session.run_command(GM, "/combat effect", target="Ann", name="Dazzled", modifiers="hit -4")
    session.run_command(GM, "/damage", target="Ann", amount="10")
    text = get_text(session.refresh_live_message(card))
    assert "`▰▰▰▱▱▱` ▶ Ann 10/20 HP · Dazzled: hit -4" in text
    assert "Bug 1 and Bug 2 unhurt" in text
    assert "/30" not in text


def test_foes_attack_plays_consecutive_foes_with_separate_initiatives():
    session = create_session("blaster")
    foe = "Pirate AC 12 HP 9 attack +0 damage 1d4"
    session.run_command(GM, "/combat start", foe=foe, faces=(2, 1, 20))
    session.run_command(GM, "/combat add", foe=foe, name="Raider", faces=(18,))
    card = session.run_command(GM, "/combat show")
    assert "Details" not in get_text(card)
    closed_card = session.click_button(GM, card, "Foes attack")
    assert "Re-rolls are in Details" in get_text(closed_card.followups[0])
    assert session.get_turn("Pirate")["over"]
    assert session.get_turn("Raider")["over"]
    [card] = closed_card.followups
    assert list(card.pinged_user_ids) == [ANN]
    [card] = session.click_button(ANN, card, "End turn").followups
    [foes_card] = session.click_button(BOB, card, "End turn").followups
    assert list(foes_card.pinged_user_ids) == [GM]
    assert "Foes attack" in get_labels(foes_card)
    session.db.close()


def test_automatic_foe_turns_are_shown_on_the_clicked_card(session):
    foe = "Beetle AC 12 HD 1 HP 30 damage 1d4"
    card = session.run_command(GM, "/combat start", foe=foe, count=2, faces=(5, 2)).followups[-1]
    session.run_command(GM, "/campaign rules", rule="Foes act", setting="by themselves")
    session.click_button(ANN, card, "End turn")
    closed_card = session.click_button(BOB, card, "End turn")
    assert closed_card.edits_in_place
    assert "Beetle 2" in get_text(closed_card)
    [next_card] = closed_card.followups
    assert list(next_card.pinged_user_ids) == [ANN, BOB]
    assert session.get_combat()["round"] == 2


def test_latest_closed_card_is_refreshed_after_an_undo(session, card):
    session.click_button(BOB, card, "End turn")
    closed_card = session.click_button(ANN, card, "Attack", faces=(15, 6))
    assert "for 8" in get_text(session.refresh_live_message(closed_card))
    assert session.refresh_live_message(closed_card).refresh_id
    session.try_undo(GM)
    refreshed_card = session.refresh_live_message(closed_card)
    assert get_text(refreshed_card) == "-# Round 1\nTurn over: Bob"
    assert not refreshed_card.refresh_id


def test_closed_card_without_results_refers_to_the_next_card(session, card):
    session.run_command(GM, "/combat next")
    session.try_undo(GM)
    assert get_text(session.refresh_live_message(card)) == "-# Round 1 · continued below"
