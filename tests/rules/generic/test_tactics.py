"""The attack options of the generic game, and their damage estimates."""

from rules.core.attack_options import AttackOption
from tests.support.damage_enumeration import assert_estimate_is_exact


def test_estimate_of_the_usual_attack_equals_the_enumerated_mean(harness, rogue, ogre):
    assert harness.game.list_attack_options(rogue) == [AttackOption()]
    assert_estimate_is_exact(harness, rogue, AttackOption(), ogre, lambda sheet: sheet.damage)
