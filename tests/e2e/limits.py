"""Assertions of Discord's limits on payloads, which discord.py mostly leaves to the server."""

import re

from rules.markdown import get_utf16_length
from tests.e2e.payloads import is_select, iter_layout_parts, list_components, list_modal_inputs
from tests.e2e.protocol import COMPONENTS_V2_FLAG, ComponentType

MAX_CONTEXT_MENU_NAME_LENGTH = 32
MAX_COMMAND_COUNT = 100
MAX_COMMAND_LENGTH = 8_000
"""The total of a command's names, descriptions and choices."""
MAX_OPTION_COUNT = 25
"""Of a command's options, an option's choices and a menu's options."""
MAX_FIELD_LENGTH = 100
"""Of a custom id, a description, a choice, a menu's option and a text input's placeholder."""
MAX_CONTENT_LENGTH = 2_000
MAX_LAYOUT_TEXT_LENGTH = 4_000
MAX_LAYOUT_COMPONENT_COUNT = 40
MAX_PING_COUNT = 100
MAX_ROW_COUNT = 5
MAX_BUTTONS_PER_ROW = 5
MAX_BUTTON_LABEL_LENGTH = 80
MAX_SELECT_PLACEHOLDER_LENGTH = 150
MAX_MODAL_LABEL_LENGTH = 45
OPTION_NAME_PATTERN = re.compile(r"[-_a-z0-9]{1,32}")


def check_commands(commands):
    _check_count(commands, "commands", 0, MAX_COMMAND_COUNT)
    for command in commands:
        if "options" not in command:  # a context menu
            _check_length(command["name"], 1, MAX_CONTEXT_MENU_NAME_LENGTH)
            continue
        _check_option(command)
        length = _get_option_length(command)
        assert length <= MAX_COMMAND_LENGTH, f"/{command['name']} has length {length}"


def check_choices(choices):
    _check_count(choices, "choices", 0, MAX_OPTION_COUNT)
    for choice in choices:
        _check_length(choice["name"], 1, MAX_FIELD_LENGTH)
        _check_length(str(choice["value"]), 1, MAX_FIELD_LENGTH)


def check_message(message):
    parts = list(iter_layout_parts(message))
    rows = [part["components"] for part in parts if part["type"] == ComponentType.ACTION_ROW]
    if message["flags"] & COMPONENTS_V2_FLAG:
        assert not message["content"], f"a layout with content: {message}"
        assert not message.get("embeds"), f"a layout with embeds: {message}"
        _check_count(parts, "components", 1, MAX_LAYOUT_COMPONENT_COUNT)
        texts = [part["content"] for part in parts if "content" in part]
        assert all(text.strip() for text in texts), f"a text is blank in {texts}"
        _check_length("".join(texts), 1, MAX_LAYOUT_TEXT_LENGTH)
    else:
        _check_length(message["content"], 0, MAX_CONTENT_LENGTH)
        assert len(rows) == len(message["components"]), f"a layout without its flag: {message}"
        _check_count(rows, "rows", 0, MAX_ROW_COUNT)
    for row in rows:
        row_capacity = MAX_BUTTONS_PER_ROW if all(map(_is_button, row)) else 1
        _check_count(row, "components in a row", 1, row_capacity)
    _check_components(list_components(message))


def check_allowed_mentions(allowed_mentions):
    """Assert that only listed users can be pinged, and that Discord accepts that many."""
    assert allowed_mentions["parse"] == [], f"allowed_mentions is {allowed_mentions}"
    _check_count(allowed_mentions.get("users", ()), "pinged users", 0, MAX_PING_COUNT)


def check_modal(modal):
    _check_length(modal["title"], 1, MAX_MODAL_LABEL_LENGTH)
    _check_length(modal["custom_id"], 1, MAX_FIELD_LENGTH)
    _check_count(modal["components"], "modal inputs", 1, MAX_ROW_COUNT)
    for label in modal["components"]:
        _check_length(label["label"], 1, MAX_MODAL_LABEL_LENGTH)
    _check_components(list_modal_inputs(modal))


def _check_option(option):
    """Check a command, a subcommand or an option, and the options nested in it."""
    name = option["name"]
    description = option["description"]
    nested_options = option.get("options", [])
    choices = option.get("choices", [])
    assert OPTION_NAME_PATTERN.fullmatch(name), f"the name {name!r} is invalid"
    _check_length(description, 2, MAX_FIELD_LENGTH)
    assert not description.endswith(("…", "...")), f"the description {description!r} is truncated"
    _check_count(nested_options, f"options of {name!r}", 0, MAX_OPTION_COUNT)
    required_flags = [nested_option.get("required", False) for nested_option in nested_options]
    assert required_flags == sorted(required_flags, reverse=True), (
        f"{name!r} has a required option after an optional one"
    )
    assert not (choices and option.get("autocomplete")), f"{name!r} has choices and autocomplete"
    check_choices(choices)
    for nested_option in nested_options:
        _check_option(nested_option)


def _get_option_length(option):
    """Return the length that `option` contributes towards `MAX_COMMAND_LENGTH`."""
    choice_texts = [f"{choice['name']}{choice['value']}" for choice in option.get("choices", [])]
    own_length = sum(map(len, [option["name"], option["description"], *choice_texts]))
    return own_length + sum(map(_get_option_length, option.get("options", [])))


def _check_components(components):
    custom_ids = [component["custom_id"] for component in components]
    assert len(set(custom_ids)) == len(custom_ids), f"a custom_id is repeated in {custom_ids}"
    for component in components:
        _check_length(component["custom_id"], 1, MAX_FIELD_LENGTH)
        min_label_length = 1 if _is_button(component) else 0
        _check_length(component.get("label"), min_label_length, MAX_BUTTON_LABEL_LENGTH)
        if is_select(component):
            _check_select(component)
        else:
            _check_length(component.get("placeholder"), 0, MAX_FIELD_LENGTH)


def _check_select(menu):
    _check_length(menu.get("placeholder"), 0, MAX_SELECT_PLACEHOLDER_LENGTH)
    values = {option["value"] for option in menu["options"]}
    _check_count(values, "distinct menu options", menu.get("max_values", 1), MAX_OPTION_COUNT)
    for option in menu["options"]:
        _check_length(option["label"], 1, MAX_FIELD_LENGTH)
        _check_length(option["value"], 1, MAX_FIELD_LENGTH)
        _check_length(option.get("description"), 0, MAX_FIELD_LENGTH)


def _is_button(component):
    return component["type"] == ComponentType.BUTTON


def _check_length(text, minimum, maximum):
    length = get_utf16_length(text or "")
    assert minimum <= length <= maximum, f"{text!r} has length {length}, not {minimum} to {maximum}"


def _check_count(items, description, minimum, maximum):
    assert minimum <= len(items) <= maximum, (
        f"there are {len(items)} {description}, not {minimum} to {maximum}"
    )
