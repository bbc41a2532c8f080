"""The text of a sheet."""

from tests.rules.traveller.factories import create_player
from tests.support.rules_harness import format_sheet_view


def test_sheet_shows_titles_and_pension(harness):
    ann = create_player(harness, "Doctor 78777C 6 terms Medical-3")
    text = format_sheet_view(harness.game.build_sheet_view(ann))
    assert "Baron or Baroness · Surgeon · pension 6,000 Cr" in text
