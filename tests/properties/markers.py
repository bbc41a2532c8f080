"""Markers: recognizable names and numbers that identify a secret in the bot's output.

A name marker is in mixed case. Players enter markers only in upper case, which every lookup
accepts, so that an echo of their input is distinct from a leak of the stored text.
"""

import re
import string
from dataclasses import dataclass

from rules.registry import GAMES
from tests.support.command_session import GM

SECRET_DIFFICULTIES = dict.fromkeys(GAMES, 87) | {"xerospace": 4}
"""In Xerospace a difficulty is an Effect, which is small. The fuzzer never generates a 4."""
_DEFAULT_FOE_STATISTICS = [
    "AC 47 HP 7919 attack +1 damage 1d4",
    "AC 5 HP 7919 attack +1 damage 1d4",
]
FOE_STATISTICS = dict.fromkeys(GAMES, _DEFAULT_FOE_STATISTICS) | {
    "troopers": ["AC 47 HP 7919", "AC 10 HP 7919 DR 83", "AC 10 HP 7919"],
    "blaster": ["AC 47 HP 7919", "AC 5 HP 7919"],
    "xerospace": ["Life 7919 Pistol 33"],
    "traveller": ["FEDCBA Blade-1"],
    "vitality": ["AC 47 HP 7919", "AC 5 HP 7919 damage 1d4"],
}
CREATURE_STATISTICS = dict.fromkeys(GAMES, "AC 43 HP 6733 attack +1 damage 1d4") | {
    "troopers": "AC 43 HP 6733",
    "blaster": "AC 43 HP 6733",
    "xerospace": "Life 6733 Pistol 33",
    "traveller": "ABCDEF Blade-1",
    "vitality": "AC 43 HP 6733",
}
_TARGET_NUMBER_PREFIX = r"\b(?:AC|DC|difficulty|against|beat|needs|vs)\W{1,4}"
_NUMBER_PATTERNS = {
    "foe health": r"\b7,?919\b(?!\W*Cr)|\b7,?[89]\d\d(?=/|\W*(?:HP|Life))|FEDCBA",
    "foe armour class": rf"{_TARGET_NUMBER_PREFIX}47\b",
    "foe damage reduction": r"\b83\W{1,4}DR\b|\bDR\W{1,4}83\b",
    "creature statistics": rf"\b6,?733\b(?!\W*Cr)|{_TARGET_NUMBER_PREFIX}43\b|ABCDEF",
    "request difficulty": rf"{_TARGET_NUMBER_PREFIX}87\b|difficulty:4\b",
}
_NUMBER_REGEXES = {kind: re.compile(pattern) for kind, pattern in _NUMBER_PATTERNS.items()}

NAME_PREFIX = "Zq"
_NAME_SUFFIX_LENGTH = 6
_NAME_REGEX = re.compile(r"Zq[A-Z][a-z]{5}")
_KEY_REGEX = re.compile(r"zq[a-z]{6}")
"""It matches a name marker that has been normalized, as in a component's id."""
_GUESS_LENGTHS = [2, 7, 8, 8]
_MAX_GUESS_CANDIDATES = 12


@dataclass(eq=False)
class Marker:
    kind: str
    text: str
    """The name, or "" for a number marker."""
    author_id: int = GM
    is_disclosed: bool = False
    is_guessed: bool = False
    """Whether a player has entered the whole name, so that its key may be an echo."""

    def __repr__(self):
        return f"{self.kind} {self.text}".strip()


class MarkerRegistry:
    """The markers of one campaign."""

    def __init__(self, random):
        self._random = random
        self._number_markers = {kind: Marker(kind, "") for kind in _NUMBER_REGEXES}
        self._name_markers = {}
        """By key, which is the name in lower case."""

    def create_name(self, kind, author_id=GM):
        """Register a new name marker, and return its text."""
        suffix = "".join(self._random.choices(string.ascii_lowercase, k=_NAME_SUFFIX_LENGTH))
        text = NAME_PREFIX + suffix.capitalize()
        self._name_markers[text.lower()] = Marker(kind, text, author_id)
        return text

    def list_secret_names(self, kind):
        """Return the text of each undisclosed name marker of `kind`."""
        return [marker.text for marker in self._list_undisclosed_names() if marker.kind == kind]

    def generate_guess(self):
        """Return a recent secret name as a player enters it: in upper case, perhaps truncated."""
        markers = self._list_undisclosed_names()
        if not markers:
            return NAME_PREFIX.upper()
        marker = self._random.choice(markers[-_MAX_GUESS_CANDIDATES:])
        length = self._random.choice(_GUESS_LENGTHS)
        if length == len(marker.text):
            marker.is_guessed = True
        return marker.text[:length].upper()

    def find_secrets(self, text):
        """Return each undisclosed marker that `text` contains as a name, a key or a number."""
        markers = self._find_name_markers(_NAME_REGEX, text)
        markers += [
            marker for marker in self._find_name_markers(_KEY_REGEX, text) if not marker.is_guessed
        ]
        markers += [
            self._number_markers[kind]
            for kind, regex in _NUMBER_REGEXES.items()
            if regex.search(text)
        ]
        return [marker for marker in dict.fromkeys(markers) if not marker.is_disclosed]

    def _list_undisclosed_names(self):
        return [marker for marker in self._name_markers.values() if not marker.is_disclosed]

    def _find_name_markers(self, regex, text):
        keys = (match.lower() for match in regex.findall(text))
        return [self._name_markers[key] for key in keys if key in self._name_markers]
