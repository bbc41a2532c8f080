"""The data of the careers."""

import pytest

from rules.traveller.characteristics import SCORE_CHANGES_BY_ENTRY
from rules.traveller.equipment import BOOK_CATALOGUE, WEAPONS
from rules.traveller.tables import CAREERS, SKILLS
from tests.rules.traveller.factories import list_skill_entries


def test_every_table_entry_is_a_known_skill_score_change_or_item():
    for career in CAREERS.values():
        skill_entries = {*career.automatic_skills.values(), *list_skill_entries(career)}
        assert skill_entries <= {*SKILLS, *SCORE_CHANGES_BY_ENTRY, *WEAPONS}
        item_names = set(career.benefits) - {"", "Gun", "Weapon", *SCORE_CHANGES_BY_ENTRY}
        assert all(BOOK_CATALOGUE.get(name) for name in item_names)


@pytest.mark.parametrize(
    ("career_name", "expected_pension"), [("Scientist", 8_000), ("Barbarian", 0), ("Scouts", 0)]
)
def test_pension_after_seven_terms_depends_on_the_career(career_name, expected_pension):
    assert CAREERS[career_name].get_pension(7) == expected_pension
