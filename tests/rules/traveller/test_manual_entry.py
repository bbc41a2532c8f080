"""Entering an existing character."""

from tests.rules.traveller.factories import enter_stat_line


def test_item_that_is_not_in_the_catalogue_is_reported(harness):
    new_character = enter_stat_line(harness, "Rogue 777777 Revolvr")
    assert new_character.creation_log == ["Not in the catalogue: Revolvr"]
