"""Artifacts and the catalogue."""

import pytest

from rules.core.catalogue import Item
from rules.core.character import Effect
from rules.errors import UserError
from rules.xerospace import equipment
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_gator
from tests.support.rules_harness import RulesHarness


def test_eleventh_artifact_is_rejected(harness):
    stats = harness.get_stats(create_gator(harness))
    for index in range(10):
        equipment.grant_artifact(stats, f"Orb {index}", "Calm", 1)
    with pytest.raises(UserError, match="most allowed"):
        equipment.grant_artifact(stats, "One more", "Calm", 1)


def test_check_names_the_modifiers_of_an_artifact_and_an_effect(harness):
    gator = create_gator(harness, {"Pistol": 3})
    equipment.grant_artifact(harness.get_stats(gator), "ray gun of varlax", None, None)
    gator.sheet.add_effect(Effect(name="Dazed", modifiers={"Dexterity": -1}))
    text = harness.resolve_throw(gator, "Pistol", split_faces(12))
    assert "3 Pistol + 2 Ray Gun of Varlax − 1 Dazed = 10" in text


def test_catalogue_contains_only_homebrew(game_type):
    lamp = Item(name="Lamp", price=5, encumbrance=2)
    assert list(RulesHarness(game_type, homebrew=[lamp]).game.catalogue) == [lamp]
    assert not list(RulesHarness(game_type).game.catalogue)
