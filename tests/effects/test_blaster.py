"""/blaster."""

import pytest

from rules.errors import UserError
from tests.effects.effect_session import HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM

SCOUT_HULL = "The book's scout"


@pytest.fixture
def game():
    return "blaster"


def get_ship(session):
    return session.get_record("ship", session.get_id("Lex", "container"))


@covers("/blaster ship", "ship.refit")
def test_ship_stores_the_hull_and_each_change_of_modules(session):
    reply = session.run_command(ANN, "/blaster ship", name="Lex", hull="200 t", fit="Autodoc")
    assert get_ship(session) == {"tonnes": 200, "modules": {"Autodoc": 1}}
    session.select_option(ANN, reply, "Cryopod")
    assert get_ship(session)["modules"] == {"Autodoc": 1, "Cryopod": 1}
    session.select_option(ANN, reply, "Autodoc", menu_index=1)
    assert get_ship(session)["modules"] == {"Cryopod": 1}


@covers("/blaster trip", "petition")
def test_trip_applies_the_costs_and_income_of_the_sample_ship(session):
    session.run_command(ANN, "/blaster ship", name="Lex", hull=SCOUT_HULL)
    session.run_command(GM, "/party credits", amount="4000")
    session.run_command(ANN, "/blaster trip")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 4000 - 3000}
    with session.assert_unchanged():
        session.run_command(ANN, "/blaster trip", quote=True)
        approval_request = session.run_command(ANN, "/blaster trip", cargo=7, high=1)
    session.click_button(GM, approval_request, "Approve")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 1000 - 3000 + 700 + 2600}


@covers("/blaster cover")
@pytest.mark.parametrize(("kind", "expected_bonus"), [("soft", 2), ("hard", 4)])
def test_cover_is_stored_as_an_effect_until_it_is_cleared(session, kind, expected_bonus):
    session.run_command(ANN, "/blaster cover", kind=kind)
    [effect] = session.get_sheet("Ann")["effects"]
    assert effect["modifiers"] == {"cover": expected_bonus}
    session.run_command(ANN, "/blaster cover", kind="none")
    assert "effects" not in session.get_sheet("Ann")


@covers("/blaster care")
@pytest.mark.parametrize(("provider", "expected_damage"), [("Doctor", 15 - 2 * 2), ("Medbay", 0)])
def test_care_doubles_natural_healing_or_heals_fully(session, provider, expected_damage):
    """Natural healing is level × STR bonus a day, which is 2 for Ann."""
    session.run_command(GM, "/damage", target="Ann", amount="15")
    session.run_command(GM, "/blaster care", by=provider, target="Ann")
    assert session.get_sheet("Ann").get("damage", 0) == expected_damage


def test_autodoc_takes_one_patient_a_day(session):
    session.run_command(GM, "/damage", target="party", amount="15")
    with pytest.raises(UserError, match="need 2 days"):
        session.run_command(GM, "/blaster care", by="Medbay", target="party")
    session.run_command(GM, "/blaster care", by="Medbay", target="party", days=2)
    assert "damage" not in session.get_sheet("Bob")
