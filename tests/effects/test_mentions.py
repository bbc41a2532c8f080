"""Tokens in free text, and mentions of players as the names of characters."""

import pytest

from bot.services.privacy import UserAnonymizer
from bot.services.validation import validate_campaign
from rules.errors import UserError
from rules.markdown import escape_markdown, format_lines
from tests.support.command_session import ANN, BOB, CAMPAIGN_ID, CHANNEL_ID, GM, NEWCOMER, get_text

TEXT = f"<@{BOB}> <#20> <:d20:7> <t:1800000000:R>"
FREE_TEXT_COMMANDS = {
    "speech": [(ANN, "/say", {"text": TEXT})],
    "label option": [(ANN, "/roll", {"dice": "d6", "label": TEXT})],
    "trailing label": [(ANN, "/roll", {"dice": f"d6 {TEXT}"})],
    "bracketed label": [(ANN, "/roll", {"dice": f"d6 [{TEXT}] + 1"})],
    "reason": [(GM, "/party credits", {"amount": "5", "reason": TEXT})],
    "reminder": [(GM, "/gm remind", {"when": "2h", "text": TEXT}), (GM, "/gm remind", {})],
    "note": [
        (GM, "/gm note", {"title": "Plot", "text": TEXT}),
        (GM, "/gm note", {"title": "Plot"}),
    ],
    "character notes": [(ANN, "/character edit", {"notes": TEXT}), (ANN, "/sheet", {})],
    "item note": [(ANN, "/party add", {"item": "Orb", "note": TEXT}), (ANN, "/party show", {})],
    "table entry": [
        (GM, "/table save", {"name": "Who", "entries": TEXT}),
        (GM, "/table roll", {"name": "Who"}),
    ],
    "homebrew effect": [
        (GM, "/gm homebrew", {"name": "Orb", "kind": "item", "effect": TEXT}),
        (ANN, "/lookup", {"name": "Orb"}),
    ],
    "truncated log line": [
        (GM, "/party credits", {"amount": "5", "reason": f"{TEXT} {'x' * 150}"}),
        (GM, "/log changes", {}),
    ],
}


def run_commands(session, commands):
    """Return the markdown of the last reply, or of its notes if it is a sheet."""
    replies = [session.run_command(user_id, name, **options) for user_id, name, options in commands]
    user_id, name, _ = commands[-1]
    reply = session.click_button(user_id, replies[-1], "Notes") if name == "/sheet" else replies[-1]
    return format_lines(reply.list_lines())


@pytest.mark.parametrize("kind", FREE_TEXT_COMMANDS)
def test_tokens_render_in_free_text(session, kind):
    assert TEXT in run_commands(session, FREE_TEXT_COMMANDS[kind])


def test_tokens_in_a_name_are_escaped_even_in_a_truncated_log_line(session):
    options = {"item": TEXT, "reason": "x" * 200}
    assert escape_markdown(TEXT) in run_commands(session, [(ANN, "/party add", options)])
    assert escape_markdown(TEXT) in run_commands(session, [(ANN, "/log changes", {})])


def test_erasure_removes_mentions_from_records_and_the_journal_but_not_from_names(session):
    for kind in FREE_TEXT_COMMANDS.keys() - {"item note"}:
        run_commands(session, FREE_TEXT_COMMANDS[kind])
    session.run_command(GM, "/gm note", title=f"<@{BOB}>", text="A name")
    transaction = session.create_context().transaction
    assert UserAnonymizer(CAMPAIGN_ID, BOB).run_step(transaction)
    transaction.close()
    dump = "\n".join(session.db.iterdump())
    assert TEXT not in dump
    assert "someone <#20>" in dump
    validate_campaign(session.create_context(), {CHANNEL_ID})


def test_a_mention_names_the_active_character_of_the_player(session):
    session.run_command(ANN, "/character create", name="Mara", quick=True)
    mention = f"<@{ANN}>"
    assert get_text(session.run_command(BOB, "/sheet", character=f"<@!{ANN}>")).startswith("Mara")
    assert get_text(session.run_command(GM, "/say", text="Hi", character=mention)).startswith(
        "Mara"
    )
    assert "Mara" in get_text(session.run_command(BOB, "/throw", what="STR", against=mention))
    with pytest.raises(UserError, match="A player's character"):
        session.run_command(GM, "/gm encounter", name="Duel", foe=mention)
    session.run_command(GM, "/combat start", who="Bob")
    assert "Mara joins" in get_text(session.run_command(GM, "/combat add", foe=mention))


@pytest.mark.parametrize(
    "targets", ["<@2> <@3>", "<@2><@3>", "<@2>, <@3>,", "Ann <@3>", "<@2> Bob", "<@2>, Ann, Bob"]
)
def test_mentions_in_a_list_are_separated_by_commas_or_spaces(session, targets):
    session.run_command(GM, "/damage", target=targets, amount="3")
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (3, 3)


def test_a_mention_of_a_user_with_no_active_character_is_refused(session):
    session.run_command(BOB, "/character retire")
    for user_id in BOB, NEWCOMER:
        with pytest.raises(UserError, match="no active character"):
            session.run_command(GM, "/damage", target=f"Ann <@{user_id}>", amount="3")
        with pytest.raises(UserError, match="no active character"):
            session.run_command(GM, "/say", text="Hi", character=f"<@{user_id}>")


def test_a_mention_gives_no_control_of_the_character(session):
    with session.assert_unchanged(), pytest.raises(UserError):
        session.run_command(BOB, "/character retire", character=f"<@{ANN}>")


def test_a_character_whose_name_is_a_mention_is_named_with_its_id(session):
    mention = f"<@{ANN}>"
    session.run_command(BOB, "/character edit", name=mention)
    session.run_command(GM, "/damage", target=mention, amount="1")
    session.run_command(GM, "/damage", target=f"{mention} #{session.get_id(mention)}", amount="2")
    assert (session.get_damage("Ann"), session.get_damage(mention)) == (1, 2)
    with pytest.raises(UserError, match="already someone"):
        session.run_command(ANN, "/character edit", name=mention)
