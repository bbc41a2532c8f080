"""Spending and sharing doubles, and the rewards of a level."""

import pytest

from rules.core.wizard import run_with_defaults
from rules.errors import UserError
from rules.xerospace import advancement
from rules.xerospace.sheet import DoublesPool
from rules.xerospace.tables import ABILITIES
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_gator


def test_pistol_3_costs_6_doubles_at_level_3_as_in_the_book(harness):
    gator = create_gator(harness, {"Pistol": 2, "Drive": 10, "Calm": 4})
    gator.sheet.rewarded_level = 3
    gator.sheet.doubles = 5
    with pytest.raises(UserError, match="cheapest improvement costs 6"):
        run_with_defaults(harness.game.level_up(gator))
    gator.sheet.doubles = 7
    answers = iter(["Pistol"])
    run_with_defaults(harness.game.level_up(gator), lambda _: next(answers))
    assert gator.sheet.skills["Pistol"] == 3
    assert gator.sheet.doubles == 1


def test_odd_level_grants_a_skill_and_a_new_random_mutation(harness):
    gator = create_gator(harness, {"Muscle": 2, "Drive": 10, "Boost": 1})
    gator.sheet.rewarded_level = 2
    gator.sheet.doubles = 4
    harness.script_dice(*split_faces(11, 25))  # Boost, which is a duplicate, and then Pyrokinesis
    wizard = harness.game.level_up(gator)
    assert "Drive" not in [option.label for option in next(wizard).options]
    wizard.send("Muscle")
    assert gator.sheet.doubles == 4
    with pytest.raises(StopIteration):
        wizard.send("Recover")
    expected_skills = {"Muscle": 3, "Drive": 10, "Boost": 1, "Recover": 1, "Pyrokinesis": 1}
    assert gator.sheet.skills == expected_skills
    assert gator.sheet.traits["Size"] == 6
    assert harness.get_stats(gator).max_life == 6 + 3 + 1 + 3


def test_levels_grant_nothing_to_a_gator_with_every_ability(harness):
    gator = create_gator(harness, dict.fromkeys(ABILITIES, 1))
    run_with_defaults(harness.game.level_up(gator))
    assert gator.sheet.rewarded_level == 7
    assert sum(gator.sheet.skills.values()) == 48


def test_pool_is_divided_equally_and_retains_the_remainder(harness):
    party = harness.game.list_stats([create_gator(harness), create_gator(harness)])
    harness.get_shared_record(DoublesPool).doubles = 7
    advancement.share_pool(harness.context, party)
    assert [stats.sheet.doubles for stats in party] == [3, 3]
    with pytest.raises(UserError, match="holds 1 double"):
        advancement.share_pool(harness.context, party)
