"""Initiative: each side rolls a d6, and a large side is split into groups that roll separately."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rules.core.combat_state import Combatant
from rules.dice import DiceRoller
from rules.troopers.sheet import Sheet

_MAX_GROUP_SIZE = 10


def assign_initiative(
    joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]], dice: DiceRoller
) -> None:
    """Add `joining` to an allied group with capacity for all of them, or else form new groups."""
    if not joining:
        return
    allies = [combatant.state for combatant in present if combatant.side == joining[0].side]
    group_sizes = Counter(ally.group for ally in allies)
    for ally in allies:
        if group_sizes[ally.group] + len(joining) <= _MAX_GROUP_SIZE:
            for combatant in joining:
                combatant.state.group = ally.group
                combatant.state.initiative = ally.initiative
            return
    group_count = ceil(len(joining) / _MAX_GROUP_SIZE)
    first_group = max(group_sizes, default=-1) + 1
    for index, combatant in enumerate(joining):
        combatant.state.group = first_group + index * group_count // len(joining)
    roll_initiative(joining, dice)


def roll_initiative(combatants: Sequence[Combatant[Sheet]], dice: DiceRoller) -> None:
    """Roll one d6 for each group among `combatants`, and set it as their initiative."""
    groups = dict.fromkeys((combatant.side, combatant.state.group) for combatant in combatants)
    faces_by_group = dict(zip(groups, dice(len(groups), 6), strict=True))
    for combatant in combatants:
        combatant.state.initiative = faces_by_group[combatant.side, combatant.state.group]
