"""Starship construction, against the book's tables and its sample scout."""

import pytest

from rules.blaster.ships import Hull, Ship, build_sample_scout, list_design_warnings, refit_ship
from rules.errors import UserError

SCOUT_MODULES = (
    "4 life support, 2 Hard Points, laser battery, torpedo tube, Autodoc, Shield Generator"
)


@pytest.fixture
def scout():
    return refit_ship(Ship(tonnes=100), additions=SCOUT_MODULES)


def test_hull_formulas_match_the_books_tables():
    hulls = [Hull(tonnes) for tonnes in range(100, 1_001, 100)]
    assert [hull.fuel_tonnes for hull in hulls] == [10, 40, 90, 160, 250, 360, 490, 640, 810, 1_000]
    assert [hull.free_tonnes for hull in hulls] == [65, 110, 135, 140, 125, 90, 35, -40, -135, -250]
    assert [hull.price for hull in hulls[:4]] == [250_000, 750_000, 1_500_000, 2_500_000]
    assert [hull.crew_count for hull in hulls[:4]] == [1, 3, 5, 7]


def test_sample_scout_has_the_books_price_and_cargo(scout):
    assert scout == build_sample_scout()
    assert scout.price == 665_000
    assert scout.cargo_tonnes == 7


def test_sample_scout_has_a_warning_until_a_hard_point_is_added(scout):
    assert list_design_warnings(scout) == ["Its weapons and shields need 1 more hard point"]
    refitted_scout = refit_ship(scout, additions="Hard Point")
    assert refitted_scout.price == 670_000
    assert refitted_scout.cargo_tonnes == 3
    assert list_design_warnings(refitted_scout) == []


def test_streamlining_scales_with_the_hull():
    ship = refit_ship(Ship(tonnes=200), additions="Streamlining, Ramscoops, Life Support x3")
    assert ship.cargo_tonnes == 110 - 20 - 10 - 12
    assert ship.price == 750_000 + 100_000 + 10_000 + 75_000


@pytest.mark.parametrize(
    ("changes", "expected_error"),
    [
        ({"additions": "Shuttle"}, "13 t too much"),
        ({"tonnes": 700}, "23 t too much"),
        ({"tonnes": 800}, "own fuel"),
        ({"tonnes": 150}, "in hundreds"),
        ({"tonnes": 0}, "in hundreds"),
        ({"removals": "2 Autodoc"}, "can't come out"),
        ({"tonnes": 300, "additions": "2 Streamlining"}, "only once"),
        ({"additions": "Autodock"}, "Did you mean Autodoc"),
    ],
)
def test_invalid_refit_is_rejected(scout, changes, expected_error):
    with pytest.raises(UserError, match=expected_error):
        refit_ship(scout, **changes)


def test_large_empty_hull_has_estimate_and_life_support_warnings():
    assert len(list_design_warnings(Ship(tonnes=500))) == 2
