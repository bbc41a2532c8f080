"""The parser of a pool and its operators, such as the `kh3` of `4d6kh3`."""

import re

from rules.dice.limits import MAX_DICE_PER_ROLL, MAX_OPERATORS_PER_POOL, MAX_SIDES
from rules.dice.nodes import (
    FUDGE,
    AddDie,
    Clamp,
    Comparison,
    CountSuccesses,
    Explode,
    Filter,
    Group,
    Node,
    Pool,
    PoolOperator,
    Reroll,
    RerollRanked,
    Select,
    Sides,
    list_faces,
)
from rules.dice.other_notations import EXPLOSION_FOOTNOTE, INEQUALITY_HINT, VALUE_FILTER_HINT
from rules.dice.patterns import EXCLAMATION_DELIMITER
from rules.dice.scanner import COMPARISON_PATTERN, Scanner, normalize_comparison

_NAME_PATTERN = (
    r"(?:keep|drop)(?=[<>=≥≤])|(?:km|ro[hl])(?=[0-9])|ra(?=[0-9<>=])|"
    r"k[hl]?|[dp][hl]|d(?=[0-9])|!!?|e|r[or]?|m[ia]|cs"
    r"|t(?=[0-9])|f(?=[0-9<>=≥≤])"
)
_ARGUMENT_PATTERN = rf"(?P<symbol>{COMPARISON_PATTERN})(?P<target>-?[0-9]+)|(?P<number>[0-9]+)"
_OPERATOR = re.compile(rf"\s*(?P<name>{_NAME_PATTERN})(?:{_ARGUMENT_PATTERN})?", re.IGNORECASE)
# The whole word must be operators, so that "2d6 damage" drops nothing.
_OPERATOR_WORD = re.compile(
    rf"\s*(?:(?:{_NAME_PATTERN})(?:{_ARGUMENT_PATTERN})?+)++(?:(?![^\W_x]|x[^\W\d]|['’])|(?<=!))",
    re.IGNORECASE,
)
_EXCLAMATION_COMMENT = re.compile(EXCLAMATION_DELIMITER, re.IGNORECASE)
_INEQUALITY = re.compile(r"\s+!=|!=\s")
_CUSTOM_FACE = re.compile(r"\s*[-+]?[0-9]+\s*")
_STANDALONE_OPERATOR_NAMES = {"k", "kh", "kl", "dh", "dl", "r", "ro", "rr"}
"""The only alphabetic words that are read as operators when they follow a space."""
_SELECTION_NAMES = {"k", "kh", "kl", "km", "d", "dh", "dl", "ph", "pl"}
_USAGE_HINTS_BY_NAME = {
    **dict.fromkeys(["keep", "drop"], VALUE_FILTER_HINT),
    **dict.fromkeys(["cs", "t"], "Say which dice count, as in 6d6cs>=5 or 6d6cs=6."),
    **dict.fromkeys(
        ["mi", "ma"], "Give the least or the most for each die, as in 8d6mi2 or 8d6ma5."
    ),
    **dict.fromkeys(
        ["r", "ro", "rr"], "Write ro1 to reroll ones once, or rr1 to reroll until they are gone."
    ),
    "ra": "Say which face adds a die, as in 2d6ra6.",
    "f": "Failures follow a count of successes, as in 6d10t7f1.",
}
_COMMON_SIDES = {4, 6, 8, 10, 12, 20, 66, 100}
_NON_NUMERIC_SIDES: dict[str, Sides] = {"": 6, "%": 100, "f": FUDGE, "F": FUDGE}


def parse_pool(scanner: Scanner, start: int, count_text: str | None, sides_text: str) -> Pool:
    """Return the pool whose count and sides were just read, and consume its operators.

    `start` is the index of the pool in the text. Raises `UserError` if the pool is invalid.
    """
    if not count_text and not sides_text:
        scanner.raise_error("A die needs its sides, as in d20, or a count, as in 2D.", start)
    count = int(count_text or 1)
    if count > MAX_DICE_PER_ROLL:
        scanner.raise_error(f"Roll up to {MAX_DICE_PER_ROLL:,} dice.", start)
    sides: Sides
    if sides_text.isdigit():
        sides = int(sides_text)
        if not 1 <= sides <= MAX_SIDES:
            scanner.raise_error(f"A die has from 1 to {MAX_SIDES:,} sides.", start)
    else:
        sides = _NON_NUMERIC_SIDES.get(sides_text) or _parse_faces(scanner, start, sides_text)
    pool = Pool(count, sides)
    if scanner.index < len(scanner.text):
        _parse_operators(scanner, pool)
    return pool


def parse_group(scanner: Scanner, members: list[Node]) -> Group:
    """Return the group of `members`, and consume its operators. Raises `UserError` if invalid."""
    start = scanner.index
    totals = Pool(len(members), MAX_SIDES)
    _parse_operators(scanner, totals)
    if any(
        isinstance(operator, Explode | Reroll | RerollRanked | AddDie)
        for operator in totals.operators
    ):
        scanner.raise_error("Only dice explode or reroll, as in (d6!, d8!)kh1.", start)
    return Group(members, totals.operators)


def _parse_faces(scanner: Scanner, start: int, text: str) -> tuple[int, ...]:
    """Return the custom faces in `text`, such as "{1,1,2}", in ascending order."""
    face_texts = text[1:-1].split(",")
    if len(face_texts) == 1 or not all(map(_CUSTOM_FACE.fullmatch, face_texts)):
        scanner.raise_error("List two or more whole numbers, as in d{1,1,2,3}.", start)
    return tuple(sorted(scanner.parse_number(face_text.strip()) for face_text in face_texts))


def _parse_operators(scanner: Scanner, pool: Pool) -> None:
    """Consume the operators at the cursor, and append them to those of `pool`."""
    text = scanner.text
    while (word := _OPERATOR_WORD.match(text, scanner.index)) and not _is_label(word[0]):
        if "!" in word[0]:
            if _EXCLAMATION_COMMENT.match(text, scanner.index):
                return
            if _INEQUALITY.search(text, scanner.index, word.end() + len("= ")):
                scanner.raise_error(f"{INEQUALITY_HINT} To explode on a 5, write d20e5.")
        while scanner.index < word.end() and (match := _OPERATOR.match(text, scanner.index)):
            if pool.operators and isinstance(counting := pool.operators[-1], CountSuccesses):
                counting.failure_condition = _parse_failure_condition(scanner, counting, match)
            elif len(pool.operators) == MAX_OPERATORS_PER_POOL:
                scanner.raise_error(f"Dice can have {MAX_OPERATORS_PER_POOL} operators at most.")
            else:
                pool.operators += (_parse_operator(scanner, pool, match),)


def _parse_failure_condition(
    scanner: Scanner, counting: CountSuccesses, match: re.Match[str]
) -> Comparison:
    """Return the condition of the `f` in `match`, the only operator that may follow `counting`."""
    condition = _parse_condition(scanner, match)
    if match["name"].lower() != "f" or counting.failure_condition or not condition:
        scanner.raise_error("Counting comes last, after the other operators, as in 6d10!t7f1.")
    scanner.index = match.end()
    return condition if match["symbol"] else Comparison("<=", condition.target)


def _is_label(word: str) -> bool:
    """Return whether `word`, which parses as operators, is a label such as " Mike" or " eek"."""
    if not word[0].isspace():
        return False
    letters = word.strip().lower()
    return letters.isalpha() and letters not in _STANDALONE_OPERATOR_NAMES


def _parse_operator(scanner: Scanner, pool: Pool, match: re.Match[str]) -> PoolOperator:
    """Return the operator in `match`, which is at the cursor, and advance past it."""
    name = match["name"].lower()
    if name in _SELECTION_NAMES:
        return _parse_selection(scanner, pool, name, match)
    if name in {"roh", "rol"}:
        return RerollRanked(_parse_selection(scanner, pool, name, match))
    condition = _parse_condition(scanner, match)
    operator: PoolOperator
    match name:
        case "!" | "!!" | "e":
            condition = condition or Comparison("=", list_faces(pool.sides)[-1])
            _require_termination(scanner, pool, condition)
            operator = Explode(condition, is_compounding=name == "!!")
            if name == "!" and match["symbol"] == "=":
                scanner.footnotes += (EXPLOSION_FOOTNOTE,)
        case "ro" | "rr" if condition:
            if name == "rr":
                _require_termination(scanner, pool, condition)
            operator = Reroll(condition, is_once=name == "ro")
        case "ra" if condition:
            operator = AddDie(condition)
        case "mi" | "ma" if condition and match["number"]:
            operator = Clamp(condition.target, is_minimum=name == "mi")
        case "t" | "cs" if condition and (name == "t" or match["symbol"]):
            operator = CountSuccesses(
                condition if name == "cs" else Comparison(">=", condition.target)
            )
        case "keep" | "drop" if condition:
            operator = Filter(name == "keep", condition)
        case _:
            scanner.raise_error(_USAGE_HINTS_BY_NAME[name])
    scanner.index = match.end()
    return operator


def _parse_condition(scanner: Scanner, match: re.Match[str]) -> Comparison | None:
    """Return the argument of the operator in `match`, if any. A number alone means equality."""
    if symbol := match["symbol"]:
        return Comparison(normalize_comparison(symbol), scanner.parse_number(match["target"]))
    if digits := match["number"]:
        return Comparison("=", scanner.parse_number(digits))
    return None


def _parse_selection(scanner: Scanner, pool: Pool, name: str, match: re.Match[str]) -> Select:
    count = int(match["number"] or 1)
    follows_space = match[0][0].isspace()
    if name == "d" and follows_space and count in _COMMON_SIDES:
        scanner.raise_error(f"To add a die, write + d{count}. To drop dice, write dl{count}.")
    if name == "k" and match["symbol"] in {"<", ">"}:
        scanner.raise_error(f"{VALUE_FILTER_HINT} To test the highest die, write 4d6kh1 > 3.")
    is_keep = name[0] in "kr"
    is_highest = name == "k" or name.endswith("h")
    selection = Select(is_keep, is_highest, count, is_middle=name == "km")
    available_count = _get_max_dice_count(pool)
    if count > available_count:
        verb = {"k": "keeps", "r": "rerolls"}.get(name[0], "drops")
        scanner.raise_error(f"That {verb} {count} dice out of {available_count}.")
    if not _count_retained_dice(selection, available_count):
        scanner.raise_error("That leaves no dice.")
    # A comparison is left unread, because it applies to the total: 2d20kh>=15.
    scanner.index = match.end("name") if match["symbol"] else match.end()
    return selection


def _get_max_dice_count(pool: Pool) -> int:
    """Return how many dice `pool` can have after its operators so far."""
    dice_count = pool.count
    for operator in pool.operators:
        if isinstance(operator, Select):
            dice_count = _count_retained_dice(operator, dice_count)
        elif isinstance(operator, AddDie):
            dice_count += 1
        elif isinstance(operator, Explode) and not operator.is_compounding:
            dice_count = MAX_DICE_PER_ROLL
    return dice_count


def _count_retained_dice(selection: Select, dice_count: int) -> int:
    """Return how many of `dice_count` dice remain after `selection`, which selects no more."""
    return selection.count if selection.is_keep else dice_count - selection.count


def _require_termination(scanner: Scanner, pool: Pool, condition: Comparison) -> None:
    """Raise `UserError` if every face of the pool's dice meets `condition`."""
    faces = list_faces(pool.sides)
    if condition.accepts_value(faces[0]) and condition.accepts_value(faces[-1]):
        scanner.raise_error("Every face would roll again, so the roll could never end.")
