"""Lists in /party add, and "all" as a quantity or an amount."""

import pytest

from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.effect_session import HOLD_SUBJECT
from tests.support.command_session import ANN, GM, CommandSession, get_text


@pytest.mark.parametrize("game", GAMES)
def test_add_stores_and_echoes_a_list(game):
    session = CommandSession.start_campaign(game)
    session.run_command(GM, "/party add", item="Pearl")
    reply = session.run_command(GM, "/party add", item='2 pearls, Pear x3, "7 Seals" and 500 Cr')
    stacks = session.create_context().containers.hold.stacks.values()
    quantities = {stack.name: stack.quantity for stack in stacks}
    assert quantities == {"Pearl": 3, "Pear": 3, "7 Seals": 1, "Credits": 500}
    for expected_text in "2 × Pearl · 3 there now", "3 × Pear", "7 Seals", "500 Cr":
        assert f"- {expected_text}" in get_text(reply)


def test_added_money_awards_xp(session):
    session.run_command(GM, "/party add", item="Credits", quantity="500")
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (250, 250)


@pytest.mark.parametrize(
    ("user_id", "options", "expected_message"),
    [
        (ANN, {"item": "Rope, 500 Cr"}, "Money is not an item"),
        (GM, {"item": "Rope, credits"}, "How much"),
        (GM, {"item": "3 flares", "quantity": "2"}, "leave quantity out"),
        (GM, {"item": "Rope, Gem", "quantity": "2"}, "leave quantity out"),
        (GM, {"item": "Rope", "quantity": "50 m"}, "plain number"),
        (GM, {"item": "Rope," * 21}, "20 items"),
        (GM, {"item": ","}, "can't be blank"),
    ],
)
def test_a_rejected_list_adds_nothing(session, user_id, options, expected_message):
    with pytest.raises(UserError, match=expected_message):
        session.run_command(user_id, "/party add", **options)
    assert session.get_stacks(HOLD_SUBJECT) == {}


@pytest.mark.parametrize("item", ["Pearl", "Credits"])
@pytest.mark.parametrize(
    ("command_name", "options"),
    [("/party take", {}), ("/party remove", {}), ("/party move", {"to": "Ship"})],
)
def test_all_empties_a_stack_in_the_hold(session, command_name, options, item):
    session.run_command(GM, "/party containers", add="Ship")
    session.run_command(GM, "/party add", item=item, quantity="5")
    session.run_command(ANN, command_name, item=item, quantity="All", **options)
    assert session.get_stacks(HOLD_SUBJECT) == {}


@pytest.mark.parametrize(
    ("command_name", "options"),
    [
        ("/party stow", {}),
        ("/gear drop", {}),
        ("/gear give", {"to": "Bob"}),
        ("/gear sell", {"price": "10"}),
    ],
)
def test_all_empties_a_carried_stack(session, command_name, options):
    session.run_command(GM, "/party add", item="5 Pearl")
    session.run_command(ANN, "/party take", item="Pearl", quantity="x5")
    session.run_command(GM, command_name, item="Pearl", quantity="all", character="Ann", **options)
    assert "Pearl" not in session.get_gear("Ann")


def test_all_is_an_amount_of_money(session):
    session.run_command(GM, "/party credits", amount="-all", character="Bob", earned=False)
    assert "Credits" not in session.get_gear("Bob")
    session.run_command(ANN, "/gear pay", amount="all")
    session.run_command(GM, "/party add", item="100 Cr")
    with pytest.raises(UserError, match="write -all"):
        session.run_command(GM, "/party credits", amount="all")
    session.run_command(ANN, "/party split", amount="all")
    assert session.get_gear("Ann")["Credits"] == session.get_gear("Bob")["Credits"] == 50


def test_money_without_a_quantity_asks_how_much(session):
    session.run_command(GM, "/party add", item="5,850 Cr")
    with pytest.raises(UserError, match=r"How much\? The hold has 5,850 Cr"):
        session.run_command(ANN, "/party take", item="Credits")
    session.run_command(ANN, "/party take", item="Credits", quantity="2k Cr")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 3850}
