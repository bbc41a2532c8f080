"""The costs and the income of a trip."""

import pytest

from rules.blaster.ships import Ship, build_sample_scout, refit_ship
from rules.blaster.trip_accounting import Manifest, build_trip_account, sum_amounts
from rules.errors import UserError


def test_empty_trip_of_the_sample_scout_has_the_books_cost():
    assert build_trip_account(build_sample_scout(), Manifest(), {}).profit == -3_000


@pytest.mark.parametrize(
    ("additions", "manifest", "expected_income"),
    [
        ("", Manifest(cargo_tonnes=7), 700),
        ("3 Cryopods", Manifest(low_passenger_count=3), 3_000),
        ("", Manifest(high_passenger_count=1), 2_600),
    ],
)
def test_income_of_the_sample_scout_matches_the_book(additions, manifest, expected_income):
    ship = refit_ship(build_sample_scout(), additions=additions)
    assert sum_amounts(build_trip_account(ship, manifest, {}).income) == expected_income


def test_scooped_fuel_has_no_cost():
    ship = refit_ship(Ship(tonnes=200), additions="Streamlining, Ramscoops, Life Support x3")
    account = build_trip_account(ship, Manifest(is_fuel_scooped=True), {})
    assert account.profit == -(2_000 + 300 + 600)


@pytest.mark.parametrize(
    "manifest",
    [
        Manifest(cargo_tonnes=8),
        Manifest(low_passenger_count=1),
        Manifest(high_passenger_count=4),
        Manifest(is_fuel_scooped=True),
    ],
)
def test_manifest_that_exceeds_the_ships_capacity_is_rejected(manifest):
    with pytest.raises(UserError):
        build_trip_account(build_sample_scout(), manifest, {})


def test_trip_requires_life_support_for_the_legal_crew():
    with pytest.raises(UserError, match="crew of 9"):
        build_trip_account(Ship(tonnes=500), Manifest(), {})


def test_each_week_past_two_takes_a_tonne_of_cargo_for_each_person():
    """The sample scout has 7 t free and a legal crew of 1."""
    manifest = Manifest(cargo_tonnes=3, high_passenger_count=1, week_count=4)
    assert build_trip_account(build_sample_scout(), manifest, {}).income
    manifest.cargo_tonnes = 4
    with pytest.raises(UserError, match="4 t of supplies"):
        build_trip_account(build_sample_scout(), manifest, {})
