"""Conversion of a syntax tree to canonical notation, which shows how a roll was understood."""

from collections.abc import Iterable
from typing import Literal

from rules.dice.nodes import (
    AddDie,
    Bracketed,
    Chain,
    Clamp,
    Comparison,
    CountSuccesses,
    DecimalNumber,
    Explode,
    Filter,
    Group,
    Labelled,
    Negated,
    Node,
    Number,
    Pool,
    PoolOperator,
    Reroll,
    RerollRanked,
    Roll,
    Select,
    list_faces,
)
from rules.markdown import escape_markdown, format_free_text

type _Style = Literal["notation", "numeric", "template"]


def unparse_rolls(rolls: Iterable[Roll], *, substitutes_bonuses: bool = False) -> str:
    """Return notation that parses back to `rolls`.

    If `substitutes_bonuses`, each bonus is a labelled number, so parsing it needs no character.
    """
    style: _Style = "numeric" if substitutes_bonuses else "notation"
    return "; ".join(_unparse_roll(roll, style) for roll in rolls)


def get_breakdown_template(roll: Roll) -> str:
    """Return the expression of `roll` as markdown, with a `%s` for the dice of each pool."""
    if not roll.breakdown_template:
        roll.breakdown_template = _unparse_node(roll.node, "template")
    return roll.breakdown_template


def _unparse_roll(roll: Roll, style: _Style) -> str:
    text = _unparse_node(roll.node, style)
    if roll.repeat_count > 1:
        text = f"{roll.repeat_count}#{text}"
    if test := roll.success_test:
        text += f" {test.symbol} {test.target}"
    if roll.label:
        text += f" # {roll.label}"
    return text


def _unparse_node(node: Node, style: _Style) -> str:
    is_template = style == "template"
    match node:
        case Pool():
            return f"{_unparse_pool(node)} (%s)" if is_template else _unparse_pool(node)
        case Number():
            if node.name and is_template:
                return f"{escape_markdown(node.name)} ({node.value:+})"
            if node.name and style == "numeric":
                return f"({node.value:+}) [{node.name}]"
            return node.name or str(node.value)
        case Chain():
            text = _unparse_node(node.first, style)
            for symbol, operand in node.operations:
                operator = "%%" if is_template and symbol == "%" else symbol
                text += f" {operator} {_unparse_node(operand, style)}"
            return text
        case Negated():
            return f"-{_unparse_node(node.operand, style)}"
        case Bracketed():
            return f"({_unparse_node(node.operand, style)})"
        case DecimalNumber():
            return node.digits
        case Group():
            members = ", ".join(_unparse_node(member, style) for member in node.members)
            text = f"({members}){_unparse_operators(Pool(len(node.members), (), node.operators))}"
            return f"{text} (%s)" if is_template else text
        case Labelled():
            label = format_free_text(node.label).replace("%", "%%") if is_template else node.label
            return f"{_unparse_node(node.operand, style)} [{label}]"


def _unparse_pool(pool: Pool) -> str:
    sides = f"{{{','.join(map(str, pool.sides))}}}" if isinstance(pool.sides, tuple) else pool.sides
    text = f"d{sides}" if pool.count == 1 else f"{pool.count}d{sides}"
    return text + _unparse_operators(pool) if pool.operators else text


def _unparse_operators(pool: Pool) -> str:
    return "".join([_unparse_operator(operator, pool) for operator in pool.operators])


def _unparse_operator(operator: PoolOperator, pool: Pool) -> str:
    match operator:
        case Select():
            return ("k" if operator.is_keep else "d") + _unparse_rank(operator)
        case RerollRanked():
            return f"ro{_unparse_rank(operator.selection)}"
        case Explode():
            name = "!!" if operator.is_compounding else "!"
            default_condition = Comparison("=", list_faces(pool.sides)[-1])
            # Only the last operator may omit its condition: "!" followed by "!" would read as "!!".
            if operator is pool.operators[-1] and operator.condition == default_condition:
                return name
            return name + _unparse_condition(operator.condition)
        case Reroll():
            return ("ro" if operator.is_once else "rr") + _unparse_faces(operator.condition)
        case AddDie():
            return f"ra{_unparse_faces(operator.condition)}"
        case Clamp():
            name = "mi" if operator.is_minimum else "ma"
            return f"{name}{operator.bound}"
        case CountSuccesses():
            text = f"cs{_unparse_condition(operator.condition)}"
            if operator.failure_condition:
                text += f"f{_unparse_condition(operator.failure_condition)}"
            return text
        case Filter():
            name = "keep" if operator.is_keep else "drop"
            return name + _unparse_condition(operator.condition)


def _unparse_rank(selection: Select) -> str:
    direction = "h" if selection.is_highest else "l"
    return f"{'m' if selection.is_middle else direction}{selection.count}"


def _unparse_faces(condition: Comparison) -> str:
    is_plain_number = condition.symbol == "=" and condition.target >= 0
    return str(condition.target) if is_plain_number else _unparse_condition(condition)


def _unparse_condition(condition: Comparison) -> str:
    return f"{condition.symbol}{condition.target}"
