"""The result of a morale check, in a game whose book has one."""

from typing import NamedTuple

from rules.markdown import Text


class MoraleCheck(NamedTuple):
    is_success: bool
    """If not, the side flees."""
    summary: Text
    """A public line with the dice."""
