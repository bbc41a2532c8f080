"""Weapon descriptions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.vitality.tables import DAMAGE_TYPES
from rules.vitality.weapon_parser import parse_weapon
from rules.vitality.weapons import DamagePart, Weapon

# `st.builds` would also generate a value for the alias of each required field.
DAMAGE_PARTS = st.fixed_dictionaries(
    {
        "dice_count": st.integers(1, 40),
        "sides": st.integers(2, 100),
        "bonus": st.integers(-99, 99),
        "damage_type": st.sampled_from(DAMAGE_TYPES),
    }
).map(DamagePart.model_validate)
WEAPONS = st.fixed_dictionaries(
    {
        "name": st.just("Mk 2 Gun"),
        "damage_parts": st.lists(DAMAGE_PARTS, min_size=1, max_size=3).map(tuple),
        "min_threat_roll": st.integers(2, 20),
        "critical_multiplier": st.integers(2, 6),
        "jam_score": st.integers(0, 20),
        "range_increment": st.integers(1, 100_000),
        "attack_bonus": st.integers(-20, 20),
        "long_gun_penalty": st.integers(0, 20),
        "has_scope": st.booleans(),
        "is_missile": st.booleans(),
    }
).map(Weapon.model_validate)


@pytest.mark.parametrize(
    "description",
    [
        "C-14 2d8+1 piercing 19-20/x3 jam 3 range 1000",
        "C-14: 2D8 + 1, Piercing, threat 19–20, ×3, Jam 3, 1,000 ft.",
        "C-14 2d8+1 range 1000 ft jam3 19/x3 piercing",
    ],
)
def test_equivalent_descriptions_parse_to_the_same_weapon(description):
    assert parse_weapon(description) == Weapon(
        name="C-14",
        damage_parts=(DamagePart(dice_count=2, sides=8, bonus=1, damage_type="piercing"),),
        min_threat_roll=19,
        critical_multiplier=3,
        jam_score=3,
        range_increment=1000,
    )


@settings(max_examples=60)
@given(WEAPONS)
def test_weapon_round_trips_through_its_description(weapon):
    assert parse_weapon(str(weapon)) == weapon
