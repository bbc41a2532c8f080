"""The uniformity of dice that are rolled from the operating system's random bytes."""

from collections import Counter

import pytest

from rules.dice import rng


@pytest.mark.parametrize("sides", [1, 6, 20, 100, 129, 255])
def test_uniform_bytes_give_uniform_faces(sides, monkeypatch):
    monkeypatch.setattr(rng.os, "urandom", lambda _: bytes(range(255, -1, -1)))
    count_per_face = 256 // sides
    faces = rng.roll_system_dice(count_per_face * sides, sides)
    assert Counter(faces) == dict.fromkeys(range(1, sides + 1), count_per_face)


def test_large_die_rejects_words_that_would_bias_it(monkeypatch):
    words = iter([b"\xff" * 4, bytes(4)])
    monkeypatch.setattr(rng.os, "urandom", lambda _: next(words))
    assert rng.roll_system_dice(1, 1000) == [1]
