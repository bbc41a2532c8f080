"""Experience points, which are only counted."""

from rules.core.number_parsing import MAX_AMOUNT
from rules.generic.sheet import GenericCharacter
from rules.markdown import Text


def award_xp(character: GenericCharacter, amount: int) -> Text:
    """Add `amount` XP, which may be negative, and return a line with the new total."""
    sheet = character.sheet
    sheet.xp = max(0, min(sheet.xp + amount, MAX_AMOUNT))
    return t"{character.name} has {sheet.xp:,} XP"
