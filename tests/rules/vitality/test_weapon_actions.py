"""Clearing a jam."""

import pytest

from rules.errors import UserError
from rules.vitality.weapon_actions import clear_jam
from tests.rules.vitality.factories import create_marine


def test_clearing_a_jam_takes_a_full_turn(harness, monster):
    veteran = create_marine(harness, attack="+6")
    harness.start_combat([veteran], [monster], faces=[20, 1])
    harness.resolve_attack(veteran, monster, faces=[2, 2])
    with pytest.raises(UserError, match="takes a whole turn"):
        harness.resolve_attack(veteran, monster, weapon="Rifle")
    harness.end_round()
    with pytest.raises(UserError, match="or attack with another weapon"):
        harness.resolve_attack(veteran, monster)
    assert not harness.get_turn(veteran).is_over
    assert "clears" in harness.resolve_attack(veteran, monster, weapon="Rifle")
    assert harness.get_turn(veteran).is_over
    assert veteran.sheet.jammed_weapon_names == []


def test_clearing_a_jam_quickly_does_not_end_the_turn(harness, marine, monster):
    harness.start_combat([marine], [monster], faces=[20, 1])
    marine.sheet.jammed_weapon_names = ["Rifle"]
    clear_jam(harness.get_stats(marine), None, is_quick=True)
    assert not harness.get_turn(marine).is_over
    assert marine.sheet.jammed_weapon_names == []


@pytest.mark.parametrize(
    ("other_weapon", "is_cleared"),
    [
        ("Pistol 1d8 range 30", False),
        ("Pistol 1d6 range 30", True),  # less than half of the average damage
        ("Sword 2d8", True),  # not ranged
    ],
)
def test_automatic_attack_clears_a_jam_only_without_a_backup_weapon(
    harness, game, marine, monster, other_weapon, is_cleared
):
    game.set_field(marine, "Weapons", f"Rifle 2d8 range 100; {other_weapon}")
    game.set_field(marine, "Jammed", "rifle")
    harness.resolve_attack(marine, monster, faces=() if is_cleared else (15, 7), is_automatic=True)
    assert marine.sheet.jammed_weapon_names == ([] if is_cleared else ["Rifle"])
    assert monster.sheet.vitality_lost == (0 if is_cleared else 7)


def test_jammed_field_accepts_only_owned_weapons_or_none(game, marine):
    with pytest.raises(UserError, match="no weapon called"):
        game.set_field(marine, "Jammed", "Spoon")
    game.set_field(marine, "Jammed", "Rifle, Launcher")
    game.set_field(marine, "Jammed", "none")
    assert marine.sheet.jammed_weapon_names == []
