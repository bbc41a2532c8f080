"""Creating a foe from a stat line or from a profession."""

import pytest

from rules.blaster.tables import READY_FOES
from rules.errors import UserError
from tests.rules.blaster.factories import (
    FACES_FOR_7,
    FACES_FOR_12,
    FACES_FOR_15,
    create_player,
)


def test_stat_line_sets_the_defence_and_the_attack(harness):
    android = harness.create_foe("Android AC 16 HP 30 attack +5 damage 2d6+1 EL 4")
    assert harness.game.format_defence(android) == "AC 16, EL 4"
    assert harness.get_stats(android).hp == 30
    text = harness.resolve_attack(android, create_player(harness), faces=[6, 3, 4])
    assert "hits Kay for 8" in text


def test_foe_with_a_profession_has_rolled_scores_and_its_basic_kit(harness):
    with harness.expect_dice(*FACES_FOR_15, *FACES_FOR_12, *FACES_FOR_7):
        guard = harness.create_foe("Guard Marine 3")
    assert guard.name == "Guard"
    assert harness.game.format_defence(guard) == "AC 15, EL 3"
    assert harness.get_stats(guard).hp == 24


@pytest.mark.parametrize(
    "description",
    ["Bob, Scout 4 HP 40", "Bob scout level 4 HP 40", "Bob level 4 Scout hp 40 EL 4"],
)
def test_profession_and_level_are_parsed_in_either_order(harness, description):
    with harness.expect_dice(*FACES_FOR_12 * 3):
        foe = harness.create_foe(description)
    assert foe.name == "Bob"
    assert harness.game.format_summary(foe) == "Pure Human Scout 4"
    assert harness.get_stats(foe).hp == 40


def test_ac_is_accepted_only_in_a_complete_stat_line(harness):
    with pytest.raises(UserError, match="only HP and EL"):
        harness.create_foe("Marine 3 AC 18")
    foe = harness.create_foe("Space Marine AC 18 HP 9")
    assert harness.game.format_summary(foe) == "Space Marine"


@pytest.mark.parametrize(
    "description",
    ["Dragon", "Ogre AC 12", "Thug AC 12 HP 0", "Scout 99", "Thug AC 1 HP 1 damage 3"],
)
def test_invalid_description_is_rejected(harness, description):
    with pytest.raises(UserError):
        harness.create_foe(description)


@pytest.mark.parametrize(("suffix", "distance"), [("", 5), ("range 15", 15), ("range 1", 1)])
def test_typed_foe_attacks_within_its_range(harness, suffix, distance):
    foe = harness.create_foe(f"Raider AC 13 HP 10 attack 2 damage 1d8 {suffix}")
    target = create_player(harness)
    harness.resolve_attack(foe, target, faces=[9, 5], distance=distance)
    assert target.sheet.damage == 5
    if suffix:
        with pytest.raises(UserError, match="reaches"):
            harness.resolve_attack(foe, target, distance=distance + 1)


@pytest.mark.parametrize("name", READY_FOES)
def test_ready_foe_has_its_name_and_takes_overrides(harness, name):
    foe = harness.create_foe(f"{name.lower()} HP 77")
    assert harness.game.format_summary(foe) == name
    assert harness.get_stats(foe).hp == 77
    assert harness.game.create_opponent(name).is_secret
