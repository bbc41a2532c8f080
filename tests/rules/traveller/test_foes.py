"""Foes from stat lines and from careers."""

import pytest

from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.traveller.tables import CAREERS


@pytest.mark.parametrize("name", ["Facade", "HK-4", "Marine-9000 Drone", "Captain", "Cave Bear"])
def test_foe_has_the_name_and_scores_of_its_stat_line(harness, name):
    foe = harness.create_foe(f"{name} C8A111 Dagger-2, Jack")
    assert foe.name == name
    assert foe.sheet.scores["Str"] == 12


@pytest.mark.parametrize("career_name", CAREERS)
def test_foe_serves_exactly_the_requested_terms(harness, career_name):
    harness.context.dice = create_seeded_roller(3)
    for terms_text, term_count in ("1 term", 1), ("7", 7), ("30 terms", 30):
        foe = harness.create_foe(f"{career_name} {terms_text}")
        assert foe.sheet.career_name == career_name
        assert foe.sheet.term_count == term_count
        assert harness.game.can_act(foe)
        assert harness.game.list_weapon_names(foe)[0] != "Hands"
    with pytest.raises(UserError, match="from 1 to 30"):
        harness.create_foe(f"{career_name} 31")
