"""Declares which handlers a test covers, and records which ones completed.

A command is identified as "/party add", and a component handler by its key.
"""

completed_handlers: set[str] = set()
"""The handlers that have completed without an error in the body of the current test."""


def covers(*handler_names):
    """Declare that a test asserts the effect of `handler_names`. It fails unless each completes."""

    def annotate_test(test):
        test.covered_handlers = frozenset(handler_names)
        return test

    return annotate_test


def get_covered_handlers(test):
    return getattr(test, "covered_handlers", frozenset())


def assert_handlers_completed(test):
    missing_names = get_covered_handlers(test) - completed_handlers
    assert not missing_names, f"declared in @covers, but never completed: {sorted(missing_names)}"
