"""/help, /privacy and /lookup."""

import pytest

from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    GM,
    get_labels,
    get_text,
)


@covers("/help")
@pytest.mark.parametrize(("game", "other_game"), [("troopers", "blaster"), ("blaster", "troopers")])
def test_help_lists_the_commands_of_the_stored_game(session, game, other_game):
    with session.assert_unchanged():
        text = get_text(session.run_command(ANN, "/help"))
    assert f"/{game} " in text
    assert f"/{other_game} " not in text


@covers("/privacy", "privacy.ask")
def test_privacy_erases_nothing_before_confirmation(session):
    with session.assert_unchanged():
        confirmation = session.click_button(
            ANN, session.run_command(ANN, "/privacy"), "Erase my data…"
        )
    assert get_labels(confirmation) == ["Erase for good"]
    assert confirmation.sender is None


@covers("/lookup", "lookup.share")
def test_lookup_shows_a_stored_creature_in_private_until_it_is_shared(session):
    session.run_command(GM, "/gm homebrew", name="Grue", kind="creature", stats="AC 11 HP 40")
    with session.assert_unchanged():
        private_reply = session.run_command(GM, "/lookup", name="Grue")
        shared_reply = session.click_button(GM, private_reply, "Share")
    assert (private_reply.visibility, shared_reply.visibility) == ("private", "public")
    assert "AC 11 HP 40" in get_text(private_reply)
    assert "AC 11 HP 40" in get_text(shared_reply)


@covers("help")
def test_help_has_14_lines_for_the_role_and_pages_for_the_rest(session):
    gm_text = get_text(session.run_command(GM, "/help"))
    reply = session.run_command(ANN, "/help")
    assert max(len(text.splitlines()) for text in (gm_text, get_text(reply))) <= 14
    assert "/combat start" in gm_text
    assert "/combat start" not in get_text(reply)
    reply = session.click_button(ANN, reply, "All commands")
    texts = [get_text(reply)]
    while "Next" in get_labels(reply):
        reply = session.click_button(ANN, reply, "Next")
        texts.append(get_text(reply))
    assert "/combat start" in "\n".join(texts)
    assert "Start with /play" in get_text(session.click_button(ANN, reply, "Overview"))
