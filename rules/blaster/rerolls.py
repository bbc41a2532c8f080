"""The daily re-rolls of player characters."""

from rules.blaster.stats import BlasterStats
from rules.core.context import RollKind
from rules.dice import DiceRoller


def count_rerolls(stats: BlasterStats) -> int:
    """Return how many re-rolls the character has left today. Foes and NPCs have none."""
    return 0 if stats.is_secret else stats.remaining_reroll_count


def spend_reroll(stats: BlasterStats) -> None:
    """Deduct one of today's re-rolls."""
    stats.sheet.used_reroll_count += 1


def get_own_dice(stats: BlasterStats, roll_kind: RollKind) -> DiceRoller:
    """Return the roller for one of the character's own rolls, which a hero can re-roll."""
    if stats.is_secret:
        return stats.dice

    def roll_own_dice(count: int, sides: int) -> list[int]:
        stats.context.mark_own_roll(stats.character, roll_kind, count, sides)
        return stats.dice(count, sides)

    return roll_own_dice
