"""Attack rolls: damage, criticals and multiple targets."""

import pytest

from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists, create_dummy, create_gator
from tests.support.rule_coverage import asserts_effect_of


def test_damage_is_the_effect_plus_the_low_die_plus_1_for_a_rifle(harness):
    ann, dummy = create_duelists(harness, Dexterity=12)
    harness.resolve_attack(ann, dummy, modes=["Burst", "Fire", "Shot"])
    assert dummy.sheet.wounds == 0
    harness.end_round(split_faces(52, 12, 34))
    assert dummy.sheet.wounds == (3 + 2) + (1 + 1 + 1)


def test_criticals_chain_until_no_unused_maneuver_remains(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Punch"])
    text = harness.end_round(split_faces(16) * 5)
    assert text.count("a bonus") == 4  # Stab, Kick, Fire and Shot
    assert "no attack left" in text
    assert dummy.sheet.wounds == 2 + 3 + 2 + 3 + 2


def test_six_on_a_miss_or_a_move_is_not_a_critical(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Shot", "Walk"])
    text = harness.end_round(split_faces(26, 16))
    assert "Critical" not in text
    assert "moves 10 ft" in text


@asserts_effect_of("Psi-Blast")
@pytest.mark.parametrize(("target_count", "expected_wounds"), [(1, 3), (3, 1), (5, 0)])
def test_psi_blast_deals_1_less_damage_per_target(harness, target_count, expected_wounds):
    ann = create_gator(harness, {"Psi-Blast": 1})
    foes = [create_dummy(harness) for _ in range(target_count)]
    harness.start_combat([ann], foes)
    harness.resolve_attack(ann, *foes, modes=["Zap"])
    harness.end_round(split_faces(22))
    assert [foe.sheet.wounds for foe in foes] == [expected_wounds] * target_count
    assert ann.sheet.spent_energy == 2
    assert ann.sheet.doubles == 1


def test_house_rule_makes_firearm_damage_physical(harness):
    harness.set_house_rule("Pistols and rifles", "Physical")
    ann, wolf = create_duelists(harness, foe_description="Medium Psi-Wolf")
    harness.resolve_attack(ann, wolf, modes=["Shot"])
    harness.resolve_attack(wolf, ann, modes=["Phase", "Nip"])
    assert "0 after Phase" in harness.end_round(split_faces(12, 12, FAILURE))


def test_sweep_reports_a_knockdown_for_the_gm(harness):
    ann, dummy = create_duelists(harness, Movement=16)
    harness.resolve_attack(ann, dummy, modes=["Sweep"])
    assert "knocks the target down. The GM decides" in harness.end_round(split_faces(12))
    assert dummy.sheet.wounds == 4 + 1
