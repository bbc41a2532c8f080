"""/troopers."""

import pytest

from rules.errors import UserError
from tests.effects.effect_session import HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_text


@pytest.fixture
def hired_guard(session):
    """Ann hires Gus with a margin of +2, which Table 14 accepts without high loyalty."""
    session.run_command(ANN, "/troopers hire", name="Gus", job="Guard", faces=(18, 4))


@covers("/troopers suit")
def test_suit_fits_and_removes_a_module(session):
    session.run_command(GM, "/character edit", character="Ann", number="Classes", value="Trooper 1")
    session.run_command(ANN, "/gear buy", item="Self-Healing Kit")
    session.run_command(ANN, "/troopers suit", fit="Self-Healing Kit")
    assert session.get_sheet("Ann")["modules"] == ["selfhealingkit"]
    session.run_command(ANN, "/troopers suit", remove="Self-Healing Kit")
    assert "modules" not in session.get_sheet("Ann")


@covers("/troopers bind")
def test_bind_heals_1d4(session):
    session.run_command(GM, "/damage", target="party", amount="9")
    session.run_command(ANN, "/troopers bind", target="Bob", faces=(3,))
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (9, 6)


@covers("/troopers hazard")
@pytest.mark.parametrize(
    ("options", "faces", "expected_damage"),
    [
        ({"kind": "falling", "amount": "30"}, (1, 2, 4), 7),  # 1d6 for each 10 ft
        ({"kind": "falling", "amount": "60", "gravity": "1/6"}, (5,), 5),
        ({"kind": "poison", "amount": "2d6"}, (15, 3, 4, 15, 2), 9),  # the dice halve at each save
        ({"kind": "suffocation", "amount": "3"}, (16, 15, 6), 6),  # no save in the first round
        ({"kind": "heat", "amount": "4"}, (15,), 4),
    ],
)
def test_hazard_stores_its_damage(session, options, faces, expected_damage):
    session.run_command(GM, "/troopers hazard", target="Bob", faces=faces, **options)
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (0, expected_damage)


@covers("/troopers hire")
def test_hire_stores_a_hireling_at_the_wage_of_table_15(session):
    session.run_command(ANN, "/troopers hire", name="Gus", job="Guard", faces=(18, 4))
    profile = session.get_profile("Gus")
    sheet = session.get_sheet("Gus")
    assert (profile["role"], profile["owner"]) == ("hireling", ANN)
    assert profile["employer"] == session.get_id("Ann")
    assert (sheet["hit_dice"], sheet["terms"]["pay"]) == ([4], 100 + 200)


@covers("/troopers loyalty")
@pytest.mark.usefixtures("hired_guard")
@pytest.mark.parametrize(("face", "expected_result"), [(16, "stands by Ann"), (15, "wavers")])
def test_loyalty_journals_the_charisma_throw_of_the_employer(session, face, expected_result):
    with session.assert_unchanged(allow_rolls=True):
        session.run_command(ANN, "/troopers loyalty", hireling="Gus", faces=(face,))
    assert session.get_last_entry()["summary"].startswith(f"Gus {expected_result}")


@covers("/troopers wages")
@pytest.mark.usefixtures("hired_guard")
def test_wages_are_paid_from_the_purse_or_by_the_employer(session):
    session.run_command(GM, "/party credits", amount="500")
    session.run_command(ANN, "/troopers wages")
    session.run_command(ANN, "/troopers wages", days=15, pay_from="own")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 500 - 300}
    assert session.get_gear("Ann")["Credits"] == 1000 - 150


def set_race(session, race):
    session.run_command(GM, "/character edit", character="Bob", number="Race", value=race)


def test_lur_suffocates_by_the_week(session):
    set_race(session, "Lur")
    options = {"kind": "suffocation", "target": "Bob", "amount": "2 weeks"}
    session.run_command(GM, "/troopers hazard", faces=(2, 3, 20), **options)
    assert session.get_damage("Bob") == 3


def test_disease_stores_a_penalty_that_worsens_with_rest(session):
    options = {"kind": "disease", "target": "Bob", "amount": "2", "attribute": "INT"}
    session.run_command(GM, "/troopers hazard", faces=(2,), **options)
    session.run_command(GM, "/rest", days=5)
    [disease] = session.get_sheet("Bob")["effects"]
    assert disease["modifiers"]["INT rolls"] == -7


def test_immune_target_takes_no_damage_where_a_save_would_halve_it(session):
    set_race(session, "Synthetic")
    session.run_command(GM, "/damage", target="Ann, Bob", amount="10", save="Poison", faces=(20,))
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (5, 0)


def edit_ann(session, field_name, value):
    session.run_command(GM, "/character edit", character="Ann", number=field_name, value=value)


@pytest.mark.parametrize(
    ("command_name", "options"),
    [
        ("/throw", {"what": "Climbing"}),
        ("/throw", {"what": "Ship weapons"}),
        ("/troopers hire", {"name": "Gus", "job": "Guard"}),
        ("/troopers suit", {"fit": "Self-Healing Kit"}),
        ("/troopers suit", {"remove": "Self-Healing Kit"}),
        ("/gear equip", {"item": "Self-Healing Kit"}),
    ],
)
def test_dying_character_cannot_act(session, command_name, options):
    edit_ann(session, "Classes", "Trooper 1")
    session.run_command(ANN, "/gear buy", item="Self-Healing Kit")
    edit_ann(session, "HP", "-1")
    with session.assert_unchanged(), pytest.raises(UserError, match="dying"):
        session.run_command(ANN, command_name, **options)


@pytest.mark.parametrize("throw_name", ["Poison", "CON", "CON save"])
def test_dying_character_can_roll_a_save(session, throw_name):
    edit_ann(session, "HP", "-1")
    assert "success" in get_text(session.run_command(ANN, "/throw", what=throw_name, faces=(19,)))


@pytest.mark.parametrize(
    ("faces", "button_label", "expected_damage"),
    [((20, 15, 4), "Half damage", 3), ((20, 2), "Hit", 6), ((2,), "Hit", 6)],
)
def test_adjustment_keeps_the_wall_roll_separate_from_the_attack_roll(
    session, faces, button_label, expected_damage
):
    """The Handgun deals d8 + 2. A natural 20 against the wall is not a critical."""
    reply = session.run_command(BOB, "/attack", target="Ann", mode="wall", faces=faces)
    menu = session.open_adjustment(reply)
    session.dice = lambda count, sides: [4] * count
    session.click_button(GM, menu, button_label)
    assert session.get_damage("Ann") == expected_damage


def test_handcuffs_leave_their_restriction_to_the_gm(session):
    session.run_command(ANN, "/gear buy", item="Handcuffs")
    reply = session.run_command(GM, "/gear use", item="Handcuffs", on="Bob", character="Ann")
    assert "The GM decides" in get_text(reply)


def test_module_weapon_says_whether_it_is_fitted_or_only_held(session):
    sheet_form = ("Human", "Trooper 1", "14 14 14 14 14 14", "20", "")
    session.enter_character(GM, "Tor", sheet_form, ("0", "Plasma Blaster I\nSmall Flamer"))
    reply = session.run_command(GM, "/gear equip", item="Plasma Blaster I", character="Tor")
    assert "held, not fitted: Plasma Blaster I is rank 3" in get_text(reply)
    assert "held, not fitted" in get_text(session.run_command(GM, "/gear show", character="Tor"))

    reply = session.run_command(GM, "/gear equip", item="Small Flamer", character="Tor")
    assert "It is fitted to the suit" in get_text(reply)
    assert "Small Flamer" in get_text(session.run_command(GM, "/troopers suit", character="Tor"))
