"""The parser of dice notation. It accepts all of a text or none; docs/dice.md has the grammar."""

import re
from collections.abc import Callable
from functools import lru_cache

from rules.dice import patterns
from rules.dice.edges import apply_edge, is_edge_label
from rules.dice.labels import can_start_label, validate_label
from rules.dice.limits import (
    MAX_NESTING_DEPTH,
    MAX_NOTATION_LENGTH,
    MAX_REPEATS,
    MAX_WORDS_PER_NAME,
)
from rules.dice.nodes import (
    Bracketed,
    Chain,
    Comparison,
    DecimalNumber,
    Labelled,
    Negated,
    Node,
    Number,
    Operation,
    Roll,
)
from rules.dice.other_notations import (
    DIVISION_FOOTNOTE,
    EDGE_LABEL_FOOTNOTE,
    PRODUCT_FOOTNOTE,
    SIGN_FOOTNOTE,
    reject_foreign_operator,
)
from rules.dice.pool_parser import parse_group, parse_pool
from rules.dice.scanner import Scanner, normalize_comparison
from rules.errors import UserError

type NameResolver = Callable[[str], int | str | None]
"""Returns what a lower-case name refers to: a bonus, the text of a macro, or None if unknown.

Only a bonus can have a name of several words.
"""

_OPERATOR_ALIASES = {"*": "×", "x": "×", "X": "×", "//": "/"}
_PRODUCT_SYMBOLS = frozenset("×/%")


class UnknownNameError(UserError):
    """An operand is a name that could not be resolved."""


def parse_notation(text: str, resolve_name: NameResolver | None = None) -> list[Roll]:
    """Return the rolls in `text`. Raises `UserError`, which locates the error, if it is invalid."""
    try:
        return _parse_without_names(text)
    except UnknownNameError:
        if resolve_name is None:
            raise
    return _Parser(text, resolve_name).parse_rolls()


@lru_cache(maxsize=1_024)
def _parse_without_names(text: str) -> list[Roll]:
    return _Parser(text, None).parse_rolls()


class _Parser(Scanner):
    """A recursive-descent parser of one text. Each macro in it is parsed by a nested instance."""

    def __init__(
        self, text: str, resolve_name: NameResolver | None, enclosing_macros: tuple[str, ...] = ()
    ) -> None:
        super().__init__(text)
        self.resolve_name = resolve_name
        self.enclosing_macros = enclosing_macros
        self.expanded_length = len(self.text)
        self.depth = len(enclosing_macros)
        self.decimal_count = 0
        self.edge = ""
        """The word, such as "adv" or "boon", that applies to the current roll."""
        self.symbols: list[str] = []
        """The arithmetic operators and the signs in the current roll."""
        self.macro_expansions: list[list[Roll]] = []
        """The rolls of each macro that the current roll uses."""

    def parse_rolls(self) -> list[Roll]:
        if not self.text:
            raise UserError("Give me some dice to roll, such as 2d6+1 or d20.")
        rolls = self._parse_roll()
        while self.index < len(self.text):
            if self.consume_pattern(patterns.FINAL_PUNCTUATION):
                break
            if not self.consume_pattern(patterns.ROLL_SEPARATOR):
                reject_foreign_operator(self)
                if self.text[self.index :].lstrip().startswith(("<", ">", "=")):
                    self.raise_error("A roll has one test, against a number, as in d20-d4 >= 8.")
                self.raise_error("Join parts with + - x or /, and separate whole rolls with “;”.")
            rolls += self._parse_roll()
        if len(rolls) > 1 or rolls[0].repeat_count != 1:
            repeat_counts = [roll.repeat_count for roll in rolls]
            if 0 in repeat_counts or sum(repeat_counts) > MAX_REPEATS:
                raise UserError(f"Ask for 1 to {MAX_REPEATS} rolls at a time.")
        return rolls

    def _parse_roll(self) -> list[Roll]:
        """Parse up to the next separator. Only a lone macro can give more than one roll."""
        start = self.index
        self.edge = ""
        self.footnotes = ()
        self.symbols = []
        self.macro_expansions = []
        prefix = self.consume_pattern(patterns.ROLL_PREFIX)
        roll = Roll(self._parse_expression())
        if self.index < len(self.text):
            roll.success_test = self._parse_success_test()
            roll.label = self._parse_trailing_label(roll.node)
        if prefix and prefix.lastindex:
            self._apply_prefix(roll, prefix)
        elif prefix:
            start = prefix.end()
        if self.macro_expansions:
            if self.text[start : self.index].strip().isidentifier():
                return self.macro_expansions[0]
            self._inherit_from_macros(roll, start)
        if self.edge:
            self._apply_edge(roll, start)
        if "/" in self.symbols and len(self.symbols) > 1:  # else, any notation has the same total
            self.footnotes += (DIVISION_FOOTNOTE,)
        roll.footnotes = tuple(dict.fromkeys(self.footnotes))
        return [roll]

    def _apply_edge(self, roll: Roll, start: int) -> None:
        if is_edge_label(roll.node, self.edge):
            roll.label = f"{self.edge} {roll.label}".strip()
            self.footnotes += (EDGE_LABEL_FOOTNOTE,)
        else:
            roll.node = apply_edge(self, start, roll.node, self.edge)

    def _apply_prefix(self, roll: Roll, prefix: re.Match[str]) -> None:
        if prefix["label"]:
            label = validate_label(self, prefix.start("label"), prefix["label"], is_delimited=False)
            roll.label = f"{label} {roll.label}".strip()
        if prefix["count"]:
            roll.repeat_count = int(prefix["count"])
        elif prefix["product"]:
            self.footnotes += (PRODUCT_FOOTNOTE,)
        elif prefix["sign"] and not self.edge:
            self.footnotes += (SIGN_FOOTNOTE,)

    def _parse_success_test(self) -> Comparison | None:
        """Parse a test such as ">= 8", "vs 15" or "7-", and any edge that follows it."""
        if not (match := self.consume_pattern(patterns.SUCCESS_TEST)):
            return None
        if match["symbol"]:
            symbol = normalize_comparison(match["symbol"])
        else:
            symbol = "<=" if match["suffix"] == "-" else ">="
        target = self.parse_number(match["target"] or match["suffixed_target"])
        if edge_match := self.consume_pattern(patterns.EDGE):
            self._set_edge(edge_match)
        return Comparison(symbol, target)

    def _parse_trailing_label(self, node: Node) -> str:
        """Parse the label that follows the expression `node`, or return an empty string."""
        if not (match := patterns.TRAILING_LABEL.match(self.text, self.index)):
            return ""
        is_delimited = match["delimiter"] is not None
        if not is_delimited:
            if not can_start_label(match["text"]):
                return ""
            reject_foreign_operator(self)
            if isinstance(node, Number) and not node.name:
                self.raise_error("Dice have no spaces, as in 2d6. Repeat a macro with 2#sneak.")
        self.index = match.end()
        return validate_label(self, match.start("text"), match["text"], is_delimited=is_delimited)

    def _inherit_from_macros(self, roll: Roll, start: int) -> None:
        """Give `roll` the success test and the label of its macros, unless it has its own."""
        if any(len(rolls) > 1 or rolls[0].repeat_count > 1 for rolls in self.macro_expansions):
            self.raise_error("A macro that makes several rolls must be rolled by itself.", start)
        macro_rolls = [rolls[0] for rolls in self.macro_expansions]
        tests = [macro_roll.success_test for macro_roll in macro_rolls if macro_roll.success_test]
        if tests and not roll.success_test:
            if len(tests) > 1:
                self.raise_error(
                    "Two of those macros test their total. End with the test to use.", start
                )
            roll.success_test = tests[0]
        roll.label = roll.label or macro_rolls[0].label
        for macro_roll in macro_rolls:
            self.footnotes += macro_roll.footnotes

    def _parse_expression(self) -> Node:
        """Parse a sum of products, in one loop rather than a call for each precedence level."""
        terms: list[Operation] = []
        factors: list[Operation] = []
        term_symbol = "+"
        symbol = ""
        while True:
            node = self._parse_operand()
            next_symbol = ""
            while self.index < len(self.text) and (
                match := self.consume_pattern(patterns.AFTER_OPERAND)
            ):
                if operator := match["operator"]:
                    next_symbol = _OPERATOR_ALIASES.get(operator, operator)
                    self.symbols.append(operator)
                    break
                node = self._apply_suffix(node, match)
            if next_symbol in _PRODUCT_SYMBOLS:
                factors.append((symbol, node))
            else:
                if factors:
                    node = _build_chain([*factors, (symbol, node)])
                    factors = []
                terms.append((term_symbol, node))
                if not next_symbol:
                    return _build_chain(terms)
                term_symbol = next_symbol
            symbol = next_symbol

    def _apply_suffix(self, node: Node, match: re.Match[str]) -> Node:
        """Return `node` with the label in `match`, or record the edge in it."""
        if match["edge"]:
            self._set_edge(match)
            return node
        is_delimited = match["label"] is not None
        group = "label" if is_delimited else "parenthesized_label"
        label = validate_label(self, match.start(group), match[group], is_delimited=is_delimited)
        return Labelled(node, label) if label else node

    def _set_edge(self, match: re.Match[str]) -> None:
        if self.edge:
            self.raise_error("Give adv, dis, boon or bane once.", match.start())
        self.edge = match["edge"].casefold()

    def _parse_operand(self) -> Node:
        if not (match := patterns.OPERAND.match(self.text, self.index)):
            self.raise_error("A number or dice must come here, as in 2d6+1.")
        self.index = match.end()
        sign, count, sides, decimal, number, name, bracket = match.groups()
        node: Node
        if number:
            node = Number(self.parse_number(number))
        elif name:
            start = match.start("name")
            node = self._parse_multiword_bonus(start) or self._expand_name(name.casefold(), start)
        elif bracket:
            node = self._parse_bracketed(bracket)
        elif decimal:
            node = DecimalNumber(self.parse_decimal(decimal), decimal)
            self.decimal_count += 1
        else:
            node = parse_pool(self, match.start(), count, sides)
        if sign != "-":
            return node
        self.symbols.append(sign)
        return Negated(node)

    def _parse_bracketed(self, bracket: str) -> Node:
        """Parse the expression or the group that follows the opening `bracket`."""
        start = self.index - 1
        self.depth += 1
        if self.depth > MAX_NESTING_DEPTH:
            self.raise_error(f"Brackets can go {MAX_NESTING_DEPTH} deep.", start)
        earlier_decimal_count = self.decimal_count
        members = [self._parse_expression()]
        while not self.consume_pattern(patterns.CLOSING_BRACKETS[bracket]):
            if not self.consume_pattern(patterns.MEMBER_SEPARATOR):
                reject_foreign_operator(self)
                self.raise_error(
                    "A bracket is still open: close it. A test comes last, as in (d6+1)x2 >= 8."
                )
            members.append(self._parse_expression())
        self.depth -= 1
        if len(members) == 1:
            return Bracketed(members[0])
        if self.decimal_count > earlier_decimal_count:
            self.raise_error("A group takes whole numbers. Write d6x1.5 as d6x3/2.", start)
        group = parse_group(self, members)
        if not group.operators and patterns.DECIMAL_COMMA.match(self.text, start + 1):
            self.raise_error("Write a decimal as 1.5, or a group as (1, 5).", start)
        return group

    def _parse_multiword_bonus(self, start: int) -> Number | None:
        """Parse the longest bonus name that begins at `start` and continues past the cursor."""
        if not self.resolve_name:
            return None
        word_ends = [self.index]
        while len(word_ends) < MAX_WORDS_PER_NAME and (
            match := patterns.NEXT_WORD_OF_NAME.match(self.text, word_ends[-1])
        ):
            word_ends.append(match.end())
        for end in reversed(word_ends[1:]):
            name = self.text[start:end].casefold()
            if isinstance(bonus := self.resolve_name(name), int):
                self.index = end
                return Number(bonus, name.upper())
        return None

    def _expand_name(self, name: str, start: int) -> Node:
        definition = self.resolve_name(name) if self.resolve_name else None
        if definition is None:
            if self.resolve_name:
                hint = "It is not dice, one of your macros, or a bonus of your active character."
            else:
                hint = "Only dice and numbers work here."
            raise UnknownNameError(self.format_error(hint, start))
        if isinstance(definition, int):
            return Number(definition, name.upper())
        return self._expand_macro(name, definition, start)

    def _expand_macro(self, name: str, text: str, start: int) -> Node:
        if name in self.enclosing_macros:
            raise UserError(f"The macro “{name}” refers to itself, so it could never be rolled.")
        parser = _Parser(text, self.resolve_name, (*self.enclosing_macros, name))
        parser.expanded_length += self.expanded_length
        parser.depth = self.depth + 1
        if parser.expanded_length > MAX_NOTATION_LENGTH or parser.depth > MAX_NESTING_DEPTH:
            self.raise_error(
                "With its macros written out, the roll is too long or too deep.", start
            )
        try:
            rolls = parser.parse_rolls()
        except UnknownNameError as error:
            raise UserError(f"In the macro “{name}”: {error}") from None
        self.expanded_length = parser.expanded_length
        self.decimal_count += parser.decimal_count
        self.macro_expansions.append(rolls)
        node = rolls[0].node
        return Bracketed(node) if isinstance(node, Chain | Negated) else node


def _build_chain(operations: list[Operation]) -> Node:
    """Return the node for `operations`. The symbol of the first is ignored."""
    _, first = operations[0]
    return Chain(first, operations[1:]) if len(operations) > 1 else first
