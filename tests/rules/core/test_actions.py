"""The markers that stand for user actions in the rules' text."""

import pytest

from rules.actions import UserAction, expand_placeholders, replace_action_markers
from rules.core.name_matching import normalize_whitespace
from rules.markdown import render_text

ACTION_NAMES = {UserAction.USE_ITEM: "Use", UserAction.HEAL: "Heal"}


def test_marker_has_its_persisted_spelling():
    assert UserAction.USE_ITEM == "\u2063use-item\u2063"


def test_every_action_has_a_placeholder():
    for action in UserAction:
        placeholder = "{{" + action.name.lower().replace("_", "-") + "}}"
        assert expand_placeholders(f"Try {placeholder}.") == f"Try {action}."


def test_unknown_placeholder_raises():
    with pytest.raises(ValueError, match="no-such-action"):
        expand_placeholders("{{no-such-action}}")


def test_other_braces_are_not_placeholders():
    text = "modifiers = {ac = 1}, {heal}"
    assert expand_placeholders(text) == text


def test_each_marker_is_replaced():
    text = f"{UserAction.USE_ITEM}{UserAction.HEAL}, or {UserAction.USE_ITEM}"
    assert replace_action_markers(text, ACTION_NAMES) == "UseHeal, or Use"


def test_marker_without_a_name_is_unchanged():
    text = f"Try {UserAction.REST}."
    assert replace_action_markers(text, ACTION_NAMES) == text


def test_marker_survives_markdown_escaping():
    markup = render_text(f"*Try* {UserAction.USE_ITEM}.")
    assert replace_action_markers(markup, ACTION_NAMES) == r"\*Try\* Use."


def test_normalized_user_text_contains_no_marker():
    text = normalize_whitespace(f"Try {UserAction.USE_ITEM}.")
    assert replace_action_markers(text, ACTION_NAMES) == "Try use-item."
