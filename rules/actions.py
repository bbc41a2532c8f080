"""What a user can do next, for text that gives advice.

The rules do not know the commands. Their text holds an action's marker, which the interface
replaces with the name of the command that performs it. In a data file, write `{{use-item}}`.
"""

import re
from collections.abc import Mapping
from enum import StrEnum, auto

_DELIMITER = "\u2063"
"""An invisible character that is removed from users' text, which therefore holds no marker."""
_MARKER = re.compile(f"{_DELIMITER}[a-z-]+{_DELIMITER}")
_PLACEHOLDER = re.compile(r"\{\{([a-z-]+)\}\}")


class UserAction(StrEnum):
    """A member's value is its marker. Homebrew copies the book's text, so values are persisted."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return f"{_DELIMITER}{name.lower().replace('_', '-')}{_DELIMITER}"

    ADD_COMBATANT = auto()
    ADD_ITEM = auto()
    ADD_MONEY = auto()
    BREAK_LOCK = auto()
    BROWSE_SHOP = auto()
    CLEAR_JAM = auto()
    DEAL_DAMAGE = auto()
    DESIGN_SHIP = auto()
    DROP_ITEM = auto()
    EDIT_CHARACTER = auto()
    ENTER_CHARACTER = auto()
    FACE_HAZARD = auto()
    GIVE_CARE = auto()
    GRANT_ARTIFACT = auto()
    HEAL = auto()
    JUMP = auto()
    LEVEL_UP = auto()
    LOOK_UP = auto()
    MAKE_CHECK = auto()
    PAY_MONEY = auto()
    REPAIR_VEHICLE = auto()
    REST = auto()
    SET_EFFECT = auto()
    SET_HOUSE_RULE = auto()
    SET_RANGE = auto()
    SET_SEAL = auto()
    SHARE_POOL = auto()
    STABILISE = auto()
    STOW_ITEM = auto()
    TAKE_COVER = auto()
    THROW = auto()
    THROW_FOR_SURPRISE = auto()
    USE_ITEM = auto()
    USE_REACTOR = auto()


def expand_placeholders(text: str) -> str:
    """Replace each `{{action-name}}` with its marker. Raises `ValueError` for an unknown name."""
    return _PLACEHOLDER.sub(lambda match: UserAction(f"{_DELIMITER}{match[1]}{_DELIMITER}"), text)


def replace_action_markers(text: str, names: Mapping[str, str]) -> str:
    """Replace each marker in `text` with the action's entry in `names`."""
    if _DELIMITER not in text:
        return text
    return _MARKER.sub(lambda match: names.get(match[0], match[0]), text)
