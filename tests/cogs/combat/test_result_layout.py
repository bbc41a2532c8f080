"""What a result shows to everyone, and what it moves behind Details."""

import re

import pytest

from bot.services.turn_tokens import build_turn_token
from cogs.component_ids.combat import PlayGmTurnsId
from cogs.ui.pagination import Page
from rules.markdown import format_lines, strip_markdown
from tests.support.command_session import ANN, CAMPAIGN_ID, GM, CommandSession, get_labels, get_text

FOE_COUNT = 12


def get_visible_text(reply):
    return format_lines(reply.list_lines())


def start_traveller_combat(foe_count):
    session = CommandSession.start_campaign("traveller")
    session.run_command(GM, "/combat start", foe="Pirate", count=foe_count, who="Ann")
    session.run_command(GM, "/traveller range", to="short")
    return session


@pytest.mark.parametrize("game", ["troopers", "blaster", "traveller", "vitality", "xerospace"])
def test_manual_roll_is_noted_outside_details(game):
    session = CommandSession.start_campaign(game)
    reply = session.run_command(ANN, "/attack", target="Bob", rolled=11)
    assert "real dice" in get_visible_text(reply)


@pytest.mark.parametrize("game", ["troopers", "blaster", "vitality"])
def test_d20_games_summarize_an_attack_alike(game):
    session = CommandSession.start_campaign(game)
    headline, summary = session.run_command(ANN, "/attack", target="Bob", rolled=5).lines
    assert strip_markdown(headline) == "Ann misses Bob"
    assert re.match(r"-# [\w ]+ \+\d against AC \d+ · 5 ✗", summary)


def test_deferred_attack_has_details_when_its_target_is_removed():
    session = start_traveller_combat(1)
    session.run_command(GM, "/attack", character="Pirate", target="Ann")
    reply = session.run_command(GM, "/combat remove", target="Ann")
    assert "at Ann: 2D" in get_text(session.click_button(ANN, reply, "Details"))


def test_deferred_attack_has_details_when_the_combat_ends():
    session = start_traveller_combat(1)
    session.run_command(GM, "/attack", character="Pirate", target="Ann")
    reply = session.click_button(GM, session.run_command(GM, "/combat end"), "End the fight")
    assert "at Ann: 2D" in get_text(session.click_button(ANN, reply, "Details"))


def test_tally_does_not_count_deferred_attacks_as_misses():
    session = start_traveller_combat(FOE_COUNT)
    combat = session.create_context().combats.get_current()
    reply = session.use_component(GM, PlayGmTurnsId(build_turn_token(combat)).encode())
    assert "no hits" not in get_visible_text(reply)
    entry = session.create_context().transaction.journal.list_by_user(CAMPAIGN_ID, GM)[0]
    assert strip_markdown(entry.detail).count("attacks Ann") >= FOE_COUNT


def test_declared_preparation_is_summarized_with_its_dice_behind_details():
    session = CommandSession.start_campaign("xerospace")
    session.run_command(GM, "/combat start", foe="Small Psi-Wolf")
    reply = session.run_command(ANN, "/attack", mode="Calm")
    assert reply.lines[1].startswith("-# Calm")
    assert "Calm (" not in get_visible_text(reply)
    assert "Calm (" in get_text(reply)


def test_citizens_that_exceed_a_screen_are_all_in_a_file():
    session = CommandSession.start_campaign("traveller")
    reply = session.run_command(GM, "/traveller citizen", count=10)
    assert 0 < sum(line.startswith("- ") for line in reply.lines) < 10
    assert len(reply.files["citizens.txt"].splitlines()) == 10


def test_large_request_fits_a_screen_and_its_details_list_everyone():
    session = CommandSession.start_campaign("generic")
    for user_id in range(100, 120):
        session.run_command(user_id, "/character create", name=f"Crew {user_id}", quick=True)
    request_message = session.run_command(GM, "/gm request", what="Perception", difficulty=10)
    assert all(f"<@{user_id}>" in get_visible_text(request_message) for user_id in range(100, 120))
    gm_view = session.click_button(GM, request_message, "GM")
    session.click_button(GM, gm_view, "Throw for the rest")
    request_message = session.refresh_live_message(request_message)
    assert not Page.from_lines(request_message.lines, 0).has_next
    pages = [session.click_button(ANN, request_message, "Details")]
    while "Next" in get_labels(pages[-1]):
        pages.append(session.click_button(ANN, pages[-1], "Next"))
    assert sum(get_text(page).count(", Perception") for page in pages) == 22
