"""Entering and leaving a combat."""

import pytest

from rules.core.health import Condition
from rules.errors import UserError
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists, create_gator
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Piloting", "Engineering", "Navigate", "Shields")
def test_ship_combat_uses_gunnery_shields_and_repair(harness):
    ann, pirate = create_duelists(harness, foe_description="Pirate ship Life 20 Gunnery 33")
    with pytest.raises(UserError, match="can't use Pistol ship to ship"):
        harness.resolve_attack(ann, pirate, modes=["Shot"])
    for preparation_name in "Piloting", "Engineering", "Navigate":
        harness.resolve_attack(ann, pirate, modes=[preparation_name, "Blast", "Block"])
        harness.resolve_attack(pirate, ann, modes=["Blast"])
        harness.end_round(split_faces(12, 22, 12, 12))
    assert pirate.sheet.wounds == 3 * 4
    assert ann.sheet.wounds == 3 * (3 - 2)
    harness.resolve_attack(ann, modes=["Repair"])
    harness.end_round(split_faces(12, 12, FAILURE))
    assert ann.sheet.wounds == 1


def test_leaving_combat_refills_life_only_if_conscious(harness):
    ann = create_gator(harness)
    bob = create_gator(harness, name="Bob")
    for character, damage in (ann, 3), (bob, 99):
        harness.game.apply_damage(character, damage, None)
        harness.game.leave_combat(character)
    assert harness.game.get_health(ann).fraction == 1
    assert harness.game.get_health(bob).condition is Condition.UNCONSCIOUS


@pytest.mark.parametrize("preparation_name", ["Boost Dexterity", "Computer", "Detect"])
def test_ship_combat_allows_general_preparations(harness, preparation_name):
    ann, pirate = create_duelists(harness, {"Boost": 1}, "Pirate ship Life 20 Gunnery 33")
    harness.resolve_attack(ann, pirate, modes=[preparation_name, "Bomb"])
    harness.end_round(split_faces(12, 22))  # result 7, against 6 without the preparation
    assert pirate.sheet.wounds == 1 + 2


def test_damage_accumulates_only_in_combat(harness):
    ann = create_gator(harness)
    for _ in range(2):
        harness.game.apply_damage(ann, 4, None)
    assert ann.sheet.state == "awake"
    harness.start_combat([ann], [harness.create_foe("Small Psi-Wolf")])
    for _ in range(2):
        harness.game.apply_damage(ann, 4, None)
    assert ann.sheet.state == "unconscious"


def test_attacks_outside_combat_do_not_accumulate(harness):
    ann = create_gator(harness)
    bob = create_gator(harness, name="Bob")
    for _ in range(2):
        text = harness.resolve_attack(ann, bob, modes=["Shot"], faces=split_faces(12))
        assert "hits Bob for 2: 7/7 Life" in text
        assert bob.sheet.wounds == 0


@pytest.mark.parametrize("kind", ["Life", "Energy"])
def test_damage_outside_combat_refills_at_once(harness, kind):
    ann = create_gator(harness)
    harness.game.apply_damage(ann, 6, kind)
    assert harness.game.get_health(ann).summary == "7/7 Life, 7/7 Energy"


def test_damage_outside_combat_that_reaches_max_life_causes_unconsciousness(harness):
    ann = create_gator(harness)
    harness.game.apply_damage(ann, 7, None)
    assert ann.sheet.state == "unconscious"
    assert harness.get_stats(ann).life == 0
