"""The order of a list's named elements after a field-level merge."""

import pytest

from bot.store.merge import merge_change


def build_effects(names):
    return [{"name": name} for name in names]


@pytest.mark.parametrize(
    ("current", "source", "target", "expected"),
    [("B", "", "A", "AB"), ("AC", "A", "AB", "ABC"), ("ACD", "AC", "ABC", "ABCD")],
)
def test_restored_element_returns_to_its_position(current, source, target, expected):
    assert merge_change(*map(build_effects, (current, source, target))) == build_effects(expected)
