"""What holds in every game: lookups, drafts, and what a character who is down can do."""

import pytest

from bot.models import ThrowRequest
from bot.services import lookup
from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    GM,
    NEWCOMER,
    CommandSession,
    get_labels,
    get_text,
)


@pytest.mark.parametrize(
    ("query", "expected_name"),
    [("handguns", "Handgun"), ("Diplomta", "Diplomat"), ("plasma blastr ii", "Plasma Blaster II")],
)
def test_lookup_opens_a_plural_or_a_typo(session, query, expected_name):
    assert get_text(session.run_command(ANN, "/lookup", name=query)).startswith(
        f"{expected_name} ·"
    )


@covers("lookup")
@pytest.mark.parametrize("query", ["Psionic Protector", "Plasma Blaster IIII", "Gas Field"])
def test_lookup_offers_similar_names_instead_of_opening_one(session, query):
    suggestions = session.run_command(ANN, "/lookup", name=query)
    assert suggestions.is_private
    entry_reply = session.click_button(ANN, suggestions, get_labels(suggestions)[0])
    assert not entry_reply.is_private


@pytest.mark.parametrize(
    ("game", "query"),
    [
        *(("troopers", query) for query in ("firing", "flight", "prison", "barrier")),
        ("blaster", "contract"),
        ("blaster", "far"),
        ("traveller", "ranger"),
    ],
)
def test_lookup_does_not_treat_another_word_as_a_typo(session, query):
    assert lookup.find_entry(session.create_context(ANN), query) is None


def test_starting_over_reopens_the_choices_and_keeps_the_dice(session):
    def get_draft():
        return session.get_record("draft", f"create/{NEWCOMER}")

    question = session.run_command(NEWCOMER, "/character create", name="Cy", concept="Pilot")
    while "faces" not in get_draft().get("progress", {}):
        question = session.click_button(NEWCOMER, question, get_labels(question)[0])
    expected_faces = get_draft()["progress"]["faces"]

    question = session.click_button(NEWCOMER, question, "Start over", faces=())
    assert get_draft()["progress"]["faces"] == expected_faces
    assert "concept" not in get_draft()

    assert not session.click_button(NEWCOMER, question, "Abandon", faces=()).components
    first_question = session.run_command(NEWCOMER, "/character create", name="Di", faces=())
    assert get_labels(first_question) == get_labels(question)
    assert get_draft()["progress"]["faces"] == expected_faces


@pytest.mark.parametrize(("name", "is_resumed"), [("Cy", True), ("Di", False)])
def test_unfinished_manual_entry_resumes_only_under_its_name(session, name, is_resumed):
    session.enter_character(NEWCOMER, "Cy", ("Human", "Pilot 3", "12 9 15 13 10 8", "17", ""))
    session.enter_character(NEWCOMER, name)
    assert ("progress" in session.get_record("draft", f"enter/{NEWCOMER}")) is is_resumed


@pytest.mark.parametrize("action_label", ["Start over", "Abandon"])
@pytest.mark.parametrize(
    ("game", "first_label", "is_kept"),
    [
        ("troopers", "Roll 3d6 in order", True),
        ("vitality", "Rolled", True),
        ("traveller", "Term by term", True),
        ("xerospace", "Roll", False),
    ],
)
def test_restart_keeps_only_the_choice_to_roll_scores(session, first_label, is_kept, action_label):
    first_question = session.run_command(NEWCOMER, "/character create", name="Cy")
    second_question = session.click_button(NEWCOMER, first_question, first_label)
    session.click_button(NEWCOMER, second_question, action_label, faces=())
    question = session.run_command(NEWCOMER, "/character create", name="Cy", faces=())
    assert get_text(question) == get_text(second_question if is_kept else first_question)


@pytest.mark.parametrize("game_key", GAMES)
def test_character_who_is_down_acquires_nothing_but_can_hand_over_gear(game_key):
    session = CommandSession.start_campaign(game_key)
    session.run_command(GM, "/gm homebrew", name="Gem", kind="item", stats="price 0")
    session.run_command(GM, "/party add", item="Gem", quantity=3)
    session.run_command(ANN, "/party take", item="Gem", quantity=2)
    session.run_command(GM, "/damage", target="Ann", amount="500")
    expected_state = session.query_state()

    for command_name in "/party take", "/gear buy", "/gear sell":
        with pytest.raises(UserError, match="can't act"):
            session.run_command(ANN, command_name, item="Gem")
    assert session.query_state() == expected_state
    session.run_command(GM, "/gear give", item="Gem", to="Bob", character="Ann")
    assert session.create_context(BOB).roster.resolve_actor().gear.find_stack("Gem").quantity == 1
    session.db.close()


@pytest.mark.parametrize("game", ["vitality"])
def test_throw_request_leaves_out_a_character_who_is_down(session):
    earlier_request = session.run_command(GM, "/gm request", what="Climb")
    session.run_command(GM, "/damage", target="Ann", amount="15", kind="wounds")
    session.click_button(
        GM, session.click_button(GM, earlier_request, "GM"), "Throw for the rest", faces=(10,)
    )
    assert "Bob, Climb" in session.get_last_entry()["summary"]

    session.run_command(GM, "/gm request", what="Climb")
    requests = session.create_context().records.get_all(ThrowRequest)
    assert requests[max(requests, key=int)].character_ids == [session.get_id("Bob")]
