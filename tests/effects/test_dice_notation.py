"""Further dice notation, and bonus names, through the commands that take them."""

from contextlib import closing

import pytest

from rules.errors import UserError
from tests.support.command_session import ANN, GM, PLAYERS, CommandSession, get_text


@pytest.fixture
def session():
    with closing((session := CommandSession.start_campaign()).db):
        yield session


def test_macro_takes_a_boon(session):
    session.run_command(ANN, "/macro save", name="dock", dice="2d6 DM+1")
    reply = session.run_command(ANN, "/roll", dice="/roll dock boon", faces=[1, 4, 5])
    assert "= 10" in get_text(reply)


def test_adjacent_inline_rolls_are_separated(session):
    reply = session.run_command(ANN, "/say", text="[[d6]][[d{2,4}]]", faces=[5, 1])
    assert "\n5 2\n" in get_text(reply)


@pytest.mark.parametrize("command", ["/damage", "/heal"])
def test_amount_takes_the_callers_bonus(session, command):
    roll_text = get_text(session.run_command(ANN, "/roll", dice="1d6+STR", faces=[2]))
    reply = session.run_command(ANN, command, target=PLAYERS[ANN], amount="1d6+STR", faces=[2])
    assert f"[STR] = {roll_text.partition(' = ')[2]}" in get_text(reply).replace("\\", "")
    with pytest.raises(UserError, match="STR needs a character of your own"):
        session.run_command(GM, command, target=PLAYERS[ANN], amount="1d6+STR")


@pytest.mark.parametrize(
    ("notation", "expected_label", "expected_total"),
    [
        ("d20-d4 bane", "bane", 3),
        ("2d6 Bane of Kings", "Bane of Kings", 7),
        ("2d6 wolf's bane", "wolf's bane", 7),
    ],
)
def test_bane_in_a_name_is_a_label(session, notation, expected_label, expected_total):
    text = get_text(session.run_command(ANN, "/roll", dice=notation, faces=[5, 2]))
    assert f"{expected_label}: " in text
    assert f"= {expected_total}" in text


@pytest.mark.parametrize("notation", ["d20 Stealth TN 15", "2d6 DM 2"])
def test_target_number_or_modifier_is_not_a_label(session, notation):
    with pytest.raises(UserError, match="inside a label"):
        session.run_command(ANN, "/roll", dice=notation)


def test_minimum_amount_is_stated_before_a_footnote(session):
    reply = session.run_command(GM, "/damage", target=PLAYERS[ANN], amount="d6/2-1", faces=[2])
    assert "= 0, which counts as 1\n-# Each / rounds down" in get_text(reply)
