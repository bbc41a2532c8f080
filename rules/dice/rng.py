"""Sources of die faces: the operating system, a seeded generator, and a recorder that replays."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import NamedTuple

from rules.dice.limits import MAX_DICE_PER_COMMAND, MAX_DRAWS_PER_COMMAND
from rules.errors import BudgetExceededError

type DiceRoller = Callable[[int, int], list[int]]
"""Given a count and a number of sides, returns that many faces, each from 1 to the sides."""

type Faces = dict[int, list[int]]
"""Faces in the order that they were rolled, by the die's number of sides."""

_BYTE_VALUE_COUNT = 2**8
_WORD_VALUE_COUNT = 2**32
_BYTES_PER_WORD = 4
_SPARE_BYTE_COUNT = 2
"""Drawn in addition to one byte for each die, so that a rejected byte rarely costs another call."""


class _ByteTranslation(NamedTuple):
    """The arguments of `bytes.translate` that turn random bytes into unbiased faces."""

    face_table: bytes
    rejected_bytes: bytes
    """Those above the last complete cycle of faces."""


def roll_system_dice(count: int, sides: int) -> list[int]:
    """Roll with the operating system's randomness, using rejection sampling against modulo bias."""
    faces: list[int] = []
    while len(faces) < count:
        if sides < _BYTE_VALUE_COUNT:
            face_table, rejected_bytes = _build_byte_translation(sides)
            faces += os.urandom(count + _SPARE_BYTE_COUNT).translate(face_table, rejected_bytes)
        else:
            unbiased_limit = _WORD_VALUE_COUNT - _WORD_VALUE_COUNT % sides
            words = memoryview(os.urandom(_BYTES_PER_WORD * count)).cast("I")
            faces += [word % sides + 1 for word in words if word < unbiased_limit]
    del faces[count:]
    return faces


@cache
def _build_byte_translation(sides: int) -> _ByteTranslation:
    unbiased_limit = _BYTE_VALUE_COUNT - _BYTE_VALUE_COUNT % sides
    return _ByteTranslation(
        face_table=bytes(byte % sides + 1 for byte in range(_BYTE_VALUE_COUNT)),
        rejected_bytes=bytes(range(unbiased_limit, _BYTE_VALUE_COUNT)),
    )


def choose_randomly[T](dice: DiceRoller, candidates: Sequence[T]) -> T:
    """Return one of `candidates`. No die is rolled if there is only one."""
    if len(candidates) > 1:
        [face] = dice(1, len(candidates))
        return candidates[face - 1]
    return candidates[0]


def create_seeded_roller(seed: int) -> DiceRoller:
    """Return a deterministic roller, for simulations and tests."""
    get_random_float = Random(seed).random
    return lambda count, sides: [int(get_random_float() * sides) + 1 for _ in range(count)]


class RecordingRoller:
    """A roller that records its `faces`, and can replay an earlier recording before new rolls.

    One instance serves one command, and raises `BudgetExceededError` past the command's limits.
    """

    def __init__(self, dice: DiceRoller) -> None:
        self._dice = dice
        self._dice_count = 0
        self._draw_count = 0
        self.restart_recording({})

    def __call__(self, count: int, sides: int) -> list[int]:
        self._dice_count += count
        self._draw_count += 1
        if self._dice_count > MAX_DICE_PER_COMMAND or self._draw_count > MAX_DRAWS_PER_COMMAND:
            raise BudgetExceededError(
                f"One command can roll {MAX_DICE_PER_COMMAND:,} dice, in "
                f"{MAX_DRAWS_PER_COMMAND:,} separate throws, at most. Ask for less at a time."
            )
        recorded_faces = self.faces[sides]
        offset = len(recorded_faces)
        faces = self._replay_faces.get(sides, [])[offset : offset + count]
        if len(faces) < count:
            faces += self._dice(count - len(faces), sides)
        recorded_faces += faces
        return faces

    @property
    def recorded_count(self) -> int:
        """The number of faces in the recording."""
        return sum(map(len, self.faces.values()))

    def restart_recording(self, replay_faces: Faces) -> None:
        """Clear the recording, and replay `replay_faces` before rolling new dice."""
        self._replay_faces = replay_faces
        self.faces: Faces = defaultdict(list)

    @contextmanager
    def replay_and_capture(self, faces: Faces) -> Iterator[None]:
        """Within the block, replay `faces` first. Any further rolls are then added to `faces`."""
        earlier_faces = {sides: list(values) for sides, values in self.faces.items()}
        self._replay_faces = {
            sides: earlier_faces.get(sides, []) + values for sides, values in faces.items()
        }
        try:
            yield
        finally:
            self._replay_faces = {}
            for sides, values in self.faces.items():
                captured_values = values[len(earlier_faces.get(sides, ())) :]
                if len(captured_values) > len(faces.get(sides, ())):
                    faces[sides] = captured_values

    @contextmanager
    def suspend_recording(self) -> Iterator[None]:
        """Within the block, neither record nor replay. The command's limits still apply."""
        saved_faces = self.faces
        saved_replay_faces = self._replay_faces
        self.restart_recording({})
        try:
            yield
        finally:
            self.faces = saved_faces
            self._replay_faces = saved_replay_faces
