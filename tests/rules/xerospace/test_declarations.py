"""Validating and repeating a declaration."""

import pytest

from rules.errors import UserError
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_duelists, create_dummy, create_gator
from tests.support.rules_harness import render_result


@pytest.mark.parametrize(
    ("modes", "expected_error"),
    [
        (["Shot", "Shot"], "all different"),
        (["Shot", "Fire", "Kick", "Punch"], "up to 3"),
        (["Snap Shot"], "Ideal Effect in Pistol is 1"),
        (["Detect", "Snap Shot"], "Ideal Effect in Pistol is 1"),
        (["Muscle", "Snap Shot"], "Ideal Effect in Pistol is 1"),
        (["Charm", "Detect"], "one preparation"),
        (["Spark"], "can't use Psi-Bolt"),
        (["Block"], "can't use Shields"),
        (["Piloting"], "can't prepare"),
        (["Recover", "Shot"], "all three"),
        (["Pyrokinesis", "Shot"], "all three"),
        (["Charm", "Recover"], "Only Calm"),
        (["Tickle"], "no maneuver"),
        (["Boost Tech", "Shot"], "helps no maneuver"),
        (["Walk at Dummy"], "not an attack"),
        (["Shot at Nobody"], "does not include"),
        (["Shot at Dummy + Dummy"], "one target"),
        (["spare Pyrokinesis"], "can't be a spare"),
        (["spare Shot at Dummy"], "Name none"),
        (["spare Shot"] * 6, "up to 5"),
    ],
)
def test_illegal_declaration_is_rejected(harness, modes, expected_error):
    ann, dummy = create_duelists(harness, {"Pyrokinesis": 1, "Boost": 1})
    with pytest.raises(UserError, match=expected_error):
        harness.resolve_attack(ann, dummy, modes=modes)


def test_declaration_that_exceeds_the_available_energy_is_rejected(harness):
    ann, dummy = create_duelists(harness, {"Psi-Bolt": 1, "Phase": 1})
    harness.game.apply_damage(ann, 3, "Energy")
    with pytest.raises(UserError, match="takes 5 Energy, and Ann has 4"):
        harness.resolve_attack(ann, dummy, modes=["Phase", "Jolt", "Spark"])


def test_character_who_becomes_unconscious_before_declaring_still_attacks(harness):
    ann, dummy = create_duelists(harness)
    harness.game.apply_damage(ann, 99, None)
    harness.resolve_attack(ann, dummy, modes=["Shot"])
    with harness.expect_dice(*split_faces(12)):
        harness.combat.end_round()
    assert dummy.sheet.wounds == 1 + 1


def test_repeat_replaces_a_defeated_target_and_discards_the_modifier(harness):
    ann = create_gator(harness)
    rat = harness.create_foe("Rat Life 1 Bite 11")
    dummy = create_dummy(harness)
    harness.start_combat([ann], [rat, dummy])
    harness.resolve_attack(ann, rat, modes=["Shot"], modifier=5)
    harness.end_round(split_faces(23))
    assert "Shot at Dummy" in render_result(harness.game.repeat_declaration(ann, [dummy]))
    assert "Nobody is hurt" in harness.end_round(split_faces(23))


def test_modes_assign_a_target_to_each_attack(harness):
    ann = create_gator(harness, {"Psi-Blast": 1}, Dexterity=7)
    foes = [harness.create_foe("Dummy Life 99 Punch 11", f"Dummy {number}") for number in (1, 2)]
    harness.start_combat([ann], foes)
    harness.resolve_attack(ann, *foes, modes=["Zap", "Snap Shot at Dummy 1", "shot AT 1"])
    harness.end_round(split_faces(22, 12, 12))
    assert [foe.sheet.wounds for foe in foes] == [2 + 3 + 2, 2]


def test_ambulate_maneuvers_have_the_alternative_names_of_the_book(harness):
    ann, _ = create_duelists(harness, Movement=19)
    for aliases in ["Hop", "Jump", "Leap"], ["Roll", "Tumble", "Swing"]:
        harness.resolve_attack(ann, modes=aliases)
        assert ann.sheet.last_declaration.maneuver_names == ["Walk", "Jog", "Run"]
    for aliases in ["Spring", "Vault"], ["Flip", "Spiral"]:
        harness.resolve_attack(ann, modes=aliases)
        assert ann.sheet.last_declaration.maneuver_names == ["Sprint", "Zoom"]


def test_fire_within_reach_is_legal_only_after_bayonet(harness):
    ann, dummy = create_duelists(harness, {"Rifle": 1})
    with pytest.raises(UserError, match="arm's length"):
        harness.resolve_attack(ann, dummy, modes=["Fire"], distance=1)
    harness.resolve_attack(ann, dummy, weapon="Rifle", distance=1)
    assert "Fire" not in ann.sheet.last_declaration.maneuver_names
    harness.resolve_attack(ann, dummy, modes=["Bayonet", "Fire"], distance=1)
    harness.resolve_attack(ann, dummy, modes=["Fire"], distance=6)
    assert ann.sheet.last_declaration.maneuver_names == ["Fire"]
