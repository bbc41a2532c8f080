"""The layout of the replies to /damage."""

from bot.services.targets import MAX_TARGETS
from cogs.ui.pagination import Page
from tests.support.command_session import GM, CommandSession, get_labels, get_text


def test_damage_to_many_targets_moves_the_excess_and_the_saves_behind_details():
    session = CommandSession.start_campaign("generic")
    foe_count = MAX_TARGETS // 2
    session.run_command(GM, "/combat start", foe="Rat HP 9", count=foe_count)
    reply = session.run_command(
        GM, "/damage", target=f"Rat 1-{foe_count}", amount="4", save="Dodge 15"
    )
    _headline, *state_lines, footer = reply.lines
    assert not Page.from_lines(reply.lines[:-1], 0).has_next
    assert f"{foe_count - len(state_lines)} more lines in Details" in footer
    assert "Details" in get_labels(reply)
    assert get_text(reply).count("is hurt") == foe_count
    assert get_text(reply).count("Dodge: d20") == foe_count
