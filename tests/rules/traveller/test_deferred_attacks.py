"""Attacks on a player's character, which are rolled only after that character's action."""

import pytest

from rules.errors import UserError
from rules.traveller.evasion import start_evading
from tests.rules.traveller.factories import create_player, list_physical_scores

FIRST_BLOOD_FACES = [1, 1, 1, 1]
"""Three wound dice, and the die that selects Str."""


@pytest.fixture
def duel(harness):
    """Ann, and a foe whose rifle hits her on 6+, or on 10+ if she evades."""
    harness.set_house_rule("Fights open at", "long")
    ann = create_player(harness, "777777 Rifle")
    foe = harness.create_foe("777777 Rifle", "Thug")
    harness.start_combat([ann], [foe])
    return ann, foe


@pytest.mark.parametrize(
    ("faces", "expected_strength"), [([4, 5], 7), ([5, 5, *FIRST_BLOOD_FACES], 4)]
)
@pytest.mark.parametrize("is_evasion_first", [True, False])
def test_attack_is_rolled_after_evasion_in_either_order(
    harness, duel, is_evasion_first, faces, expected_strength
):
    ann, foe = duel
    if is_evasion_first:
        start_evading(harness.get_stats(ann))
        harness.resolve_attack(foe, ann, faces=faces)
    else:
        harness.resolve_attack(foe, ann, faces=[])
        with harness.expect_dice(*faces):
            start_evading(harness.get_stats(ann))
    assert list_physical_scores(harness, ann) == [expected_strength, 7, 7]


def test_reply_does_not_depend_on_the_manual_roll(harness, duel):
    ann, foe = duel
    miss_text = harness.resolve_attack(foe, ann, manual_roll=2)
    harness.get_turn(foe).is_over = False
    assert harness.resolve_attack(foe, ann, manual_roll=12) == miss_text
    assert not ann.sheet.wounds


def test_invalid_manual_roll_is_rejected_before_it_is_stored(harness, duel):
    ann, foe = duel
    with pytest.raises(UserError, match="A real 2D"):
        harness.resolve_attack(foe, ann, manual_roll=13)
    assert not ann.sheet.deferred_attacks


@pytest.mark.parametrize(
    ("weapon_name", "faces", "expected_strength"), [("Cutlass", [], 7), ("Revolver", [1, 2, 1], 4)]
)
def test_parry_uses_the_weapon_of_the_later_attack(harness, weapon_name, faces, expected_strength):
    # The sword is +3 against no armour and +1 at short range, so 5 hits without a parry of −2.
    ann = create_player(harness, "Marines 777777 Cutlass-2, Revolver-3 Cutlass, Revolver")
    foe = harness.create_foe("777777 Sword, Cloth", "Thug")
    harness.start_combat([ann], [foe])
    harness.resolve_attack(foe, ann, manual_roll=5)
    harness.resolve_attack(ann, foe, faces=[], weapon=weapon_name, manual_roll=2)
    with harness.expect_dice(*faces):
        harness.game.resolve_pending_attacks(harness.combat.combatants)
    assert list_physical_scores(harness, ann) == [expected_strength, 7, 7]


def test_attack_on_a_character_who_passes_is_rolled_once_at_the_end_of_the_round(harness, duel):
    ann, foe = duel
    harness.resolve_attack(foe, ann)
    assert "hits Ann for 3" in harness.end_round(faces=[3, 3, *FIRST_BLOOD_FACES])
    harness.end_round()
    assert list_physical_scores(harness, ann) == [4, 7, 7]


def test_attack_on_a_character_who_cannot_act_is_not_deferred(harness, duel):
    ann, foe = duel
    harness.game.apply_damage(ann, 7, "Str")
    harness.combat.end_round()
    assert "misses Ann" in harness.resolve_attack(foe, ann, faces=[1, 1])
