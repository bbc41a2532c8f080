"""Every reply is within Discord's limits in a campaign whose names and lists are at their limits.

The names are made of characters that are escaped, which doubles their rendered length.
"""

from collections import deque

import pytest

from cogs.ui.reply import Button, Reply, Select
from rules.registry import GAMES
from tests.cogs.scenarios import FOE_BY_GAME
from tests.support.command_session import ANN, GM, CommandSession, get_text
from tests.support.command_tree import COMMANDS, is_write_command
from tests.support.rendering import render_payload

LIST_LENGTH = 27
"""More than a menu holds."""
PLAYER_COUNT = 12
COMBATANT_COUNT = 60
USES_PER_HANDLER = 2
SKIPPED_COMMANDS = {
    "/campaign archive",
    "/campaign delete",
    "/combat start",
    "/campaign unlink",
    "/character retire",
    "/undo",
}
SKIPPED_HANDLER_PREFIXES = ("undo", "privacy")


def build_text(prefix, length):
    return f"{prefix} ".ljust(length, "*")


def build_largest_campaign(game_key):
    session = CommandSession.start_campaign(game_key)
    run_command = session.run_command
    for user_id in range(100, 100 + PLAYER_COUNT):
        run_command(user_id, "/character create", name=build_text(f"P{user_id}", 40), quick=True)
    for index in range(LIST_LENGTH if game_key == "troopers" else 1):  # these lists are shared code
        name = build_text(f"N{index}", 60)
        run_command(GM, "/party add", item=name, quantity=1_000_000, note=build_text(name, 300))
        run_command(ANN, "/party take", item=name)
        run_command(GM, "/gm note", title=name, text=build_text(name, 1_500), shared=True)
        run_command(GM, "/table save", name=name, entries="1 Calm; 2 Storm", shared=True)
        run_command(GM, "/gm encounter", name=name, foe=FOE_BY_GAME[game_key])
        run_command(ANN, "/macro save", name=f"macro{index}".ljust(32, "x"), dice="d6")
    for index in range(20):
        run_command(GM, "/party containers", add=build_text(f"C{index}", 40))
        run_command(GM, "/gm remind", when="2h", text=build_text(f"R{index}", 500))
        run_command(GM, "/combat effect", target="party", name=build_text(f"E{index}", 30))
    run_command(GM, "/character edit", character="Ann", notes=build_text("Notes", 1_000))
    run_command(ANN, "/character edit", name=build_text("Ann", 40))
    run_command(GM, "/party credits", amount="999,999,999", earned=False)
    return session


def start_largest_combat(session, game_key):
    """Return the replies that start a combat with as many combatants as it can have."""
    start_reply = session.run_command(GM, "/combat start")
    count = COMBATANT_COUNT - len(session.create_context().combats.require_current().combatants)
    options = {"foe": FOE_BY_GAME[game_key], "count": count, "name": build_text("Foe", 30)}
    return [start_reply, session.run_command(GM, "/combat add", **options)]


def list_plain_commands():
    """Return the commands that need no options, and that run in one transaction."""
    return [
        name
        for name, command in COMMANDS.items()
        if name not in SKIPPED_COMMANDS and hasattr(command.callback, "command_handler")
        if not any(parameter.required for parameter in command.parameters)
    ]


def crawl_replies(session, user_id, first_replies, caplog):
    """Render `first_replies` and what their components lead to. Return those that overflow."""
    pending = deque(first_replies)
    used_ids_by_key = {}
    overflowed_headlines = set()
    while pending:
        if not isinstance(reply := pending.popleft(), Reply):
            continue
        render_payload(reply)
        if "overflowed" in caplog.text:
            overflowed_headlines.add(get_text(reply).partition("\n")[0])
            caplog.clear()
        pending += reply.followups
        for component in reply.list_components():
            if not isinstance(component, Button | Select):
                continue
            key = component.id.handler_key
            used_ids = used_ids_by_key.setdefault(key, set())
            if key.startswith(SKIPPED_HANDLER_PREFIXES) or len(used_ids) >= USES_PER_HANDLER:
                continue
            if component.id not in used_ids:
                used_ids.add(component.id)
                pending += use_component(session, user_id, component)
    return overflowed_headlines


def use_component(session, user_id, component):
    """Return the responses to a click, or to the selection of each of a menu's first options."""
    is_menu = isinstance(component, Select)
    selections = [(option.value,) for option in component.options[:12]] if is_menu else [()]
    responses = []
    for values in selections:
        with session.suppress_user_error():
            responses.append(session.use_component(user_id, component.id.encode(), *values))
    return responses


def run_plain_commands(session, user_id):
    names = sorted(list_plain_commands(), key=lambda name: is_write_command(COMMANDS[name]))
    return [session.try_command(user_id, name) for name in names]


def request_throw(session):
    context = session.create_context(ANN)
    throw_name = context.game.list_throw_names(context.roster.resolve_actor())[0]
    return [session.run_command(GM, "/gm request", what=throw_name)]


def defeat_side(session, target):
    session.run_command(GM, "/combat next")
    return [
        session.run_command(GM, "/damage", target=target, amount="999"),
        session.run_command(GM, "/combat end"),
    ]


@pytest.mark.parametrize("game_key", GAMES)
def test_replies_fit_at_the_largest_sizes(game_key, caplog):
    session = build_largest_campaign(game_key)
    overflowed_headlines = set()

    def check_scenario(user_id, list_replies):
        snapshot = session.db.serialize()
        overflowed_headlines.update(crawl_replies(session, user_id, list_replies(), caplog))
        session.db.deserialize(snapshot)

    check_scenario(ANN, lambda: run_plain_commands(session, ANN))
    check_scenario(GM, lambda: run_plain_commands(session, GM))
    check_scenario(GM, lambda: request_throw(session))
    combat_replies = start_largest_combat(session, game_key)
    check_scenario(ANN, lambda: [*combat_replies, session.run_command(ANN, "/play")])
    check_scenario(GM, lambda: [*combat_replies, session.run_command(GM, "/combat show")])
    check_scenario(GM, lambda: defeat_side(session, "foes"))
    check_scenario(GM, lambda: defeat_side(session, "party"))

    assert {"play", "sheet", "details"} <= session.completed_handlers
    assert not overflowed_headlines
