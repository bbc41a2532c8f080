"""Creating foes and NPCs."""

import pytest

from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.xerospace.tables import MUTATIONS, SKILLS


def test_gator_foe_has_the_rewards_of_its_levels(harness):
    harness.context.dice = create_seeded_roller(1)
    skills = harness.create_foe("gator 5").sheet.skills
    assert sum(skills.values()) == 29
    assert len(skills.keys() & SKILLS.keys()) == 9
    assert len(skills.keys() & MUTATIONS.keys()) == 4


@pytest.mark.parametrize("level", [1, 2, 9, 20])
def test_gator_npc_has_the_requested_level(harness, level):
    harness.context.dice = create_seeded_roller(level)
    npc = harness.create_foe(f"Gator {level}", name="Vex", role="npc")
    assert harness.game.format_summary(npc) == f"Gator {level}"
    assert not harness.game.can_level_up(npc)


@pytest.mark.parametrize("name", ["Life Drinker", "Claw Beast", "Gator 3 Clone", "Mk-2 Drone"])
def test_stat_line_is_parsed_when_the_name_contains_a_keyword_or_a_digit(harness, name):
    creature = harness.create_foe(f"{name} Life 12, Claw 33")
    assert creature.name == name
    assert harness.game.list_weapon_names(creature) == ["Claw"]
    assert harness.game.get_health(creature).summary == "12/12 Life, 12/12 Energy"


@pytest.mark.parametrize(
    "description",
    ["Dragon", "Guard Pistol 33", "Guard Life 9", "Guard Life 9 Pistol 7", "Gator 99"],
)
def test_invalid_description_is_rejected(harness, description):
    with pytest.raises(UserError):
        harness.game.create_foe(description)
