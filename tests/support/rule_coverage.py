"""Declares which of a book's items, powers, traits and abilities a test asserts the effect of.

Each game's `test_rule_coverage.py` lists its book's features, and requires of each either such a
test or the mark that leaves it to the GM.
"""

import importlib
from pathlib import Path

TESTS_DIRECTORY = Path(__file__).parents[1]


def asserts_effect_of(*feature_names):
    """Declare that a test asserts the mechanical effect of each of `feature_names`."""

    def annotate_test(test):
        test.feature_names = frozenset(feature_names)
        return test

    return annotate_test


def list_tested_features(game_key):
    """Return the names that the tests in `tests/rules/<game_key>` declare."""
    names = set()
    for path in (TESTS_DIRECTORY / "rules" / game_key).glob("test_*.py"):
        module = importlib.import_module(f"tests.rules.{game_key}.{path.stem}")
        for test in vars(module).values():
            names |= getattr(test, "feature_names", frozenset())
    return names


def assert_features_covered(game_key, is_gm_decided_by_name):
    """Assert that each feature is tested or left to the GM, and that no test names another."""
    tested_names = list_tested_features(game_key)
    applied_names = {name for name, is_marked in is_gm_decided_by_name.items() if not is_marked}
    assert not applied_names - tested_names, (
        f"neither tested nor left to the GM: {sorted(applied_names - tested_names)}"
    )
    unknown_names = tested_names - is_gm_decided_by_name.keys()
    assert not unknown_names, f"declared by a test, but not a feature: {sorted(unknown_names)}"
