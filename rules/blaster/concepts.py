"""A new character's concept: a profession, with an optional race."""

import re
from typing import NamedTuple

from rules.blaster.tables import PROFESSIONS_BY_ANY_NAME, RACES_BY_ANY_NAME
from rules.core.name_matching import find_by_name, normalize_whitespace

_RACE_PATTERN = re.compile(
    rf"\b(?:{'|'.join(re.sub('[ -]', '[ -]?', name) for name in RACES_BY_ANY_NAME)})\b",
    re.IGNORECASE,
)


class Concept(NamedTuple):
    race_name: str
    """Empty if the player is to choose the race."""
    profession_name: str

    def __str__(self) -> str:
        return f"{self.race_name} {self.profession_name}".strip()


def parse_concept(text: str) -> Concept:
    """Parse "Scout" or "Human Scout". Raises `UserError` unless `text` names a profession."""
    text = normalize_whitespace(text)
    race_name = ""
    if match := _RACE_PATTERN.search(text):
        race_name = find_by_name(match[0], RACES_BY_ANY_NAME, "This game has no").name
    profession_text = _RACE_PATTERN.sub("", text, count=1).strip(" ,.()")
    profession = find_by_name(profession_text or text, PROFESSIONS_BY_ANY_NAME, "This game has no")
    return Concept(race_name, profession.name)
