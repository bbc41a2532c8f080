"""Selects the generic game for the shared `harness` fixture, and provides two characters."""

import pytest

from rules.generic import Generic


@pytest.fixture
def game_type():
    return Generic


@pytest.fixture
def rogue(harness):
    bonuses = "Stealth +3, Sword 2, Bow 4"
    return harness.enter_character("12", "13", bonuses, "Sword 1d8+1", "", "", "")


@pytest.fixture
def ogre(harness):
    return harness.create_foe("Ogre AC 17 HP 37 attack +6 damage 1d4+9; Notice +7")
