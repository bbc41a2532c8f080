"""Generating NPCs that pass filters."""

import pytest

from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.traveller.npc_filters import parse_filters
from rules.traveller.npc_generator import generate_npcs
from tests.rules.traveller.factories import assert_legal_character


def test_generated_npcs_pass_every_filter(harness):
    harness.context.dice = create_seeded_roller(1)
    npcs = generate_npcs(harness.context, None, 10, parse_filters("medic-3, Dex 8+, 3 terms"))
    assert len(npcs) == 10
    for npc in npcs:
        assert_legal_character(npc)
        assert npc.sheet.skills["Medical"] >= 3
        assert npc.sheet.scores["Dex"] >= 8
        assert npc.sheet.term_count >= 3


@pytest.mark.parametrize(
    ("career_name", "filter_text", "expected_error"),
    [
        ("Rogue", "Pilot-1", "can't give"),
        ("Doctor", "rank 1", "can't give"),
        (None, "Prospecting, Hunting", "No one career"),
        (None, "Medcal-3", "Did you mean"),
        (None, "Str 16", "from 1 to 15"),
        ("Hunter", "Medical-15", "Ask for less"),
    ],
)
def test_impossible_filter_is_rejected(harness, career_name, filter_text, expected_error):
    harness.context.dice = create_seeded_roller(1)
    with pytest.raises(UserError, match=expected_error):
        generate_npcs(harness.context, career_name, 1, parse_filters(filter_text))
