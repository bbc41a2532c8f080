"""The exact mean damage of an attack, from resolving it with every sequence of dice faces."""

import pickle
from dataclasses import replace
from math import prod

import pytest

from rules.core.parameters import AttackParameters


class _EnumeratingDice:
    """A roller that iterates over all sequences of faces, depth first."""

    def __init__(self):
        self.faces = []
        self.side_counts = []

    def __call__(self, count, sides):
        start_index = len(self.side_counts)
        self.side_counts += [sides] * count
        self.faces += [1] * (len(self.side_counts) - len(self.faces))
        return self.faces[start_index : start_index + count]

    def advance_sequence(self):
        """Select the next sequence, and return whether there is one."""
        while self.faces and self.faces[-1] == self.side_counts[len(self.faces) - 1]:
            self.faces.pop()
        self.side_counts = []
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def assert_estimate_is_exact(harness, attacker, option, target, get_damage):
    """Assert that the estimate is the mean of `get_damage(target.sheet)` after an attack."""
    dice = _EnumeratingDice()
    game = type(harness.game)(replace(harness.context, dice=dice, is_simulated=True))
    mean_damage = 0
    has_sequence = True
    while has_sequence:
        target_copy = _copy_character(target)
        attack = AttackParameters([target_copy], option.weapon, option.modes)
        game.resolve_attack(_copy_character(attacker), attack)
        mean_damage += get_damage(target_copy.sheet) / prod(dice.side_counts)
        has_sequence = dice.advance_sequence()
    assert mean_damage > 0
    assert harness.game.estimate_damage(attacker, option, target) == pytest.approx(mean_damage)


def _copy_character(character):
    return pickle.loads(pickle.dumps(character))
