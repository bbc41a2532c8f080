"""Which commands answer in private, because anyone can read the options behind a public reply."""

from collections.abc import Mapping
from itertools import starmap

from bot.services.context import CommandContext

PUBLIC_OPTION_NAMES = frozenset(
    """aboard action add admit amount back because boost by cargo cells change channel character
    concept container days delay delete dice distance docking earned effect end entries fight fit
    game high hireling how hull item job kind label low member minutes missions mode name newcomers
    note notes off on pay_from person player portrait price quantity quick quickly quote ready
    reason remove replace rule scooped setting shared ship spend state steps surprised target text
    title to vehicle vessel visibility wage wanted what who""".split()  # noqa: SIM905
)
"""Options whose value a public reply discloses anyway. Any other, given by a GM, is a secret."""


def has_secret_options(context: CommandContext, options: Mapping[str, object]) -> bool:
    """Return whether the `options` that the caller filled in must not be shown to the players."""
    if options.get("visibility") == "gm" or context.roster.has_found_hidden_character:
        return True
    is_public = all(starmap(_is_public_option, options.items()))
    return not is_public and context.permissions.viewer.is_gm


def _is_public_option(name: str, value: object) -> bool:
    if name == "weapon":  # its name is in the reply, but some games also take its dice
        return not any(map(str.isdigit, str(value)))
    return name in PUBLIC_OPTION_NAMES
