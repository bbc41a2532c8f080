"""Edges: the words that add a die to a pool and drop one, such as `adv` and `boon`."""

from dataclasses import replace

from rules.dice.nodes import (
    Bracketed,
    Chain,
    Clamp,
    Group,
    Labelled,
    Negated,
    Node,
    Pool,
    Reroll,
    Select,
    iter_pools,
)
from rules.dice.scanner import Scanner

_ADVANTAGE_SIDES = 20
_BOON_AND_BANE = frozenset({"boon", "bane"})


def is_edge_label(node: Node, edge: str) -> bool:
    """Return whether `edge` names an effect whose dice `node` already has, as in d20-d4 bane."""
    if edge not in _BOON_AND_BANE:
        return False
    pools = list(iter_pools(node))
    return len(pools) > 1 and pools[0].sides == _ADVANTAGE_SIDES


def apply_edge(scanner: Scanner, start: int, node: Node, edge: str) -> Node:
    """Return a copy of `node`, which is at index `start`, with the lower-case `edge` applied.

    Raises `UserError` if `node` has no pool that `edge` applies to.
    """
    pools = list(iter_pools(node))
    if edge in _BOON_AND_BANE:
        if len(pools) != 1 or not pools[0].count or not _has_independent_dice(pools[0]):
            scanner.raise_error(
                "A boon or a bane needs one set of plain dice, as in 2d6+1 boon. "
                f"If it is a label, write [{edge}].",
                start,
            )
        pool = pools[0]
        selection = Select(is_keep=False, is_highest=edge == "bane", count=1)
    else:
        pools = [pool for pool in pools if _is_single_d20(pool)]
        if not pools:
            scanner.raise_error(
                "Advantage and disadvantage need a single d20, as in d20+3 adv. "
                "For other dice, write 2d6 boon or 2d6 bane.",
                start,
            )
        pool = pools[0]
        selection = Select(is_keep=True, is_highest=edge.startswith("adv"), count=1)
    return _replace_pool(node, pool, Pool(pool.count + 1, pool.sides, (*pool.operators, selection)))


def _has_independent_dice(pool: Pool) -> bool:
    return all(isinstance(operator, Reroll | Clamp) for operator in pool.operators)


def _is_single_d20(pool: Pool) -> bool:
    return pool.count == 1 and pool.sides == _ADVANTAGE_SIDES and _has_independent_dice(pool)


def _replace_pool(root: Node, old_pool: Pool, new_pool: Pool) -> Node:
    def copy_node(node: Node) -> Node:
        match node:
            case Negated() | Bracketed() | Labelled():
                return replace(node, operand=copy_node(node.operand))
            case Chain():
                operations = [(symbol, copy_node(operand)) for symbol, operand in node.operations]
                return Chain(copy_node(node.first), operations)
            case Group():
                return Group(list(map(copy_node, node.members)), node.operators)
            case _:
                return new_pool if node is old_pool else node

    return copy_node(root)
