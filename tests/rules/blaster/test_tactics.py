"""The attack options of Blaster!, and their damage estimates."""

from operator import attrgetter

import pytest

from rules.blaster.ammunition import count_rounds
from rules.core.attack_options import AttackOption
from rules.core.inventory import ItemStack
from rules.core.name_matching import normalize_name
from tests.rules.blaster.factories import MARINE, create_player, create_thug
from tests.support.damage_enumeration import assert_estimate_is_exact


@pytest.mark.parametrize(
    "option", [AttackOption("Slug SMG", ("burst",)), AttackOption("Club", ("two-handed",))]
)
def test_estimate_equals_the_enumerated_mean(harness, option):
    marine = create_player(harness, MARINE, "Slug SMG", "Club", scores=(16, 10, 10))
    assert option in harness.game.list_attack_options(marine)
    assert_estimate_is_exact(harness, marine, option, create_thug(harness), attrgetter("damage"))


def test_options_exclude_single_use_weapons_and_those_that_lack_ammunition(harness):
    marine = create_player(harness, MARINE, "Slug SMG", "Throwing Knife", "Grenade Launcher")
    stats = harness.get_stats(marine)
    marine.gear.spend_charges(
        normalize_name("Slug SMG"), count_rounds(stats, stats.catalogue["Slug SMG"]) - 2
    )
    expected_options = [AttackOption("Slug SMG"), AttackOption("Fists")]
    assert harness.game.list_attack_options(marine) == expected_options
    marine.gear.spend_charges(normalize_name("Slug SMG"), 2)
    assert harness.game.list_attack_options(marine) == [AttackOption("Fists")]
    marine.gear.add_stack(ItemStack("Slug SMG Magazine", quantity=1))
    assert harness.game.list_attack_options(marine)[0] == AttackOption("Slug SMG", ("reload",))
