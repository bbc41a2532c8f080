"""The rolls, probabilities and initiative that the d20 games share."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from rules.core.character import Character, Sheet
from rules.core.combat_state import Combatant
from rules.core.initiative import assign_initiatives
from rules.core.modifiers import Modifiers, ModifierText, sum_modifiers
from rules.core.number_parsing import validate_range
from rules.core.results import format_percent
from rules.core.roll_summaries import format_bonus
from rules.dice import DiceRoller
from rules.markdown import Text

FACES = range(1, 21)
FACE_CHANCE = 1 / len(FACES)
SAVE_WITH_DC_PATTERN = re.compile(r"(.+?)\s*(?:DC)?\s*([0-9]+)", re.IGNORECASE)
"""Matches a save's name and its DC, as in "Reflex 18"."""


def roll_d20(dice: DiceRoller, manual_roll: int | None = None) -> int:
    """Roll a d20, unless the player gave a `manual_roll`. Raises `UserError` if that is invalid."""
    if manual_roll is None:
        return dice(1, 20)[0]
    return validate_range(manual_roll, "A real d20", 1, 20)


def format_d20_breakdown(face: int, modifiers: Modifiers, *, is_secret: bool) -> Text:
    """Return the breakdown of a roll. If it `is_secret`, its modifiers are shown as "+ ?"."""
    if is_secret:
        return format_d20_summary(face, 0, is_secret=True)
    return t"d20 ({face}){ModifierText(modifiers)} = **{face + sum_modifiers(modifiers)}**"


def format_d20_summary(face: int, bonus: int, *, is_secret: bool) -> Text:
    """Return text such as "d20 (17) + 3". If it `is_secret`, `bonus` is shown as "+ ?"."""
    return t"d20 ({face}){format_bonus(bonus, is_hidden=is_secret)}"


def is_face_a_hit(face: int, *, is_ac_reached: bool) -> bool:
    """Return whether an attack roll hits, where a natural 20 always does and a natural 1 never."""
    return face == FACES[-1] or (face != FACES[0] and is_ac_reached)


def compute_chance(is_success: Callable[[int], bool]) -> float:
    """Return the probability that the face of a d20 satisfies `is_success`."""
    return sum(map(is_success, FACES)) / len(FACES)


def format_chance(is_success: Callable[[int], bool]) -> str:
    """Return the probability that the face of a d20 satisfies `is_success`, as a phrase."""
    return _format_success_rate([is_success(face) for face in FACES])


def format_opposed_chance(is_win: Callable[[int, int], bool]) -> str:
    """Return the probability of `is_win(face, opposing_face)` for two d20, as a phrase."""
    return _format_success_rate(
        [is_win(face, opposing_face) for face in FACES for opposing_face in FACES]
    )


def _format_success_rate(results: list[bool]) -> str:
    return f"{format_percent(Fraction(results.count(True), len(results)))} chance"


def get_ability_bonus(score: int) -> int:
    return (score - 10) // 2


def roll_initiative[S: Sheet](
    joining: Sequence[Combatant[S]],
    present: Sequence[Combatant[S]],
    get_bonus: Callable[[Character[S]], int],
    dice: DiceRoller,
) -> None:
    """Give each of `joining` a unique initiative, from a d20 and their bonus."""
    assign_initiatives(joining, present, get_bonus, lambda: roll_d20(dice))
