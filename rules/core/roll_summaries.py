"""The phrases of a result's one-line summary, and the house rule that opens the foes' rolls."""

from rules.core.house_rules import ChoiceRule, Setting
from rules.markdown import Text

OPEN_FOE_ROLLS = ChoiceRule(
    "Foes' rolls",
    [
        Setting("hidden", False, "a foe's bonuses are shown as ?"),
        Setting("open", True, "everyone sees a foe's bonuses and totals"),
    ],
)


def format_success_mark(is_success: bool) -> str:
    """Return ✓ or ✗, which mean only success and failure."""
    return "✓" if is_success else "✗"


def format_bonus(bonus: int, *, is_hidden: bool) -> Text:
    """Return what follows the dice, such as " + 3" or " + ?". A visible 0 is omitted."""
    if is_hidden:
        return t" + ?"
    return t" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else t""
