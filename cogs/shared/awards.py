"""The reply to an award of XP, for a party of any size."""

from collections.abc import Sequence

from bot.services.context import CommandContext
from cogs.shared.sheet import build_level_up_buttons
from cogs.ui.reply import Reply
from cogs.ui.results import fit_to_screen
from rules.core.character import Character
from rules.markdown import Text

_MAX_LEVEL_UP_BUTTONS = 4


def build_award_reply(
    context: CommandContext,
    heading: Sequence[Text],
    award_lines: Sequence[Text],
    recipients: Sequence[Character],
) -> Reply:
    """Return `heading` and the first `award_lines`, with Level up buttons. Details has the rest."""
    buttons = build_level_up_buttons(context, recipients)
    reply = fit_to_screen(Reply([*heading, *award_lines], buttons[:_MAX_LEVEL_UP_BUTTONS]))
    if len(buttons) > _MAX_LEVEL_UP_BUTTONS:
        reply.lines.append(t"-# Anyone without a button can use /levelup")
    return reply
