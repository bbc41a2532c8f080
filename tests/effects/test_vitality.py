"""/vitality."""

import pytest

from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM, get_text

SEEKER = "Seeker 3d6 explosive range 90 missile"


@pytest.fixture
def game():
    return "vitality"


def list_weapon_names(session):
    return [weapon["name"] for weapon in session.get_sheet("Ann")["weapons"]]


@covers("/vitality weapon", "petition")
def test_weapon_is_added_on_approval_readied_and_removed(session):
    with session.assert_unchanged():
        approval_request = session.run_command(ANN, "/vitality weapon", add=SEEKER)
    session.click_button(GM, approval_request, "Approve")
    assert list_weapon_names(session) == ["Rifle", "Knife", "Seeker"]
    session.run_command(ANN, "/vitality weapon", ready="Seeker")
    assert list_weapon_names(session) == ["Seeker", "Rifle", "Knife"]
    session.run_command(ANN, "/vitality weapon", remove="Rifle")
    assert list_weapon_names(session) == ["Seeker", "Knife"]


@covers("/vitality unjam")
def test_unjam_clears_the_jam(session):
    session.run_command(ANN, "/attack", target="Bob", faces=(2, 5))  # below jam 3, then a miss
    assert session.get_sheet("Ann")["jammed"] == ["Rifle"]
    session.run_command(ANN, "/vitality unjam")
    assert "jammed" not in session.get_sheet("Ann")


@covers("/vitality unlock")
def test_unlock_clears_the_missile_lock(session):
    session.run_command(GM, "/vitality weapon", add=SEEKER, character="Ann")
    session.run_command(ANN, "/attack", target="Bob", weapon="Seeker", mode="lock", faces=(15,))
    assert session.get_sheet("Ann")["lock"]["target"] == session.get_id("Bob")
    session.run_command(ANN, "/vitality unlock")
    assert "lock" not in session.get_sheet("Ann")


@covers("/vitality seal")
def test_seal_stores_each_state(session):
    for state in "breached", "none", "intact":
        session.run_command(ANN, "/vitality seal", state=state)
        assert session.get_sheet("Ann").get("seal", "none") == state


@covers("/vitality stabilise")
@pytest.mark.parametrize(("faces", "is_stable"), [((12, 50), False), ((13,), True)])
def test_stabilise_requires_a_heal_check_of_15(session, faces, is_stable):
    """After a failed check, the patient rolls d100 for their 10% chance to stabilise."""
    session.run_command(GM, "/damage", target="Bob", amount="15", kind="fire, to wounds")
    session.run_command(ANN, "/vitality stabilise", target="Bob", faces=faces)
    assert session.get_sheet("Bob").get("stable", False) is is_stable


@covers("/vitality reactor", "reactor.wait")
def test_drained_reactor_recharges_with_one_cell_fewer(session):
    reactor = {"name": "Gunship", "size": 10}
    session.run_command(ANN, "/vitality reactor", name="Gunship", cells=10)
    session.run_command(ANN, "/vitality reactor", spend=4)
    assert session.get_records("reactor") == {"gunship": reactor | {"spent": 4}}
    reply = session.run_command(ANN, "/vitality reactor", spend=6)
    session.click_button(ANN, reply, "Wait a round")
    assert session.get_records("reactor") == {"gunship": reactor | {"inactive": 1}}
    session.run_command(GM, "/vitality reactor", action="reset")
    assert session.get_records("reactor") == {"gunship": reactor}
    session.run_command(GM, "/vitality reactor", action="remove")
    assert session.get_records("reactor") == {}


def test_accepting_the_level_up_proposal_stores_it(session):
    session.run_command(GM, "/xp", amount="1000", character="Ann")
    proposal = session.run_command(ANN, "/levelup")
    assert proposal.is_private
    session.click_button(ANN, proposal, "Accept")
    sheet = session.get_sheet("Ann")
    assert (sheet["level"], sheet["vitality"], sheet["attack"]) == (2, 19, 2)


@pytest.mark.parametrize(
    ("target", "field_key"),
    [("Bob", "wounds_lost"), ("Raider", "wounds_lost"), ("Ravager", "vitality_lost")],
)
@pytest.mark.parametrize(
    "options",
    [
        {"name": "Poison", "end": True},
        {"name": "Poison", "modifiers": "CON -1"},
        {"name": "Antidote", "modifiers": "CON +30"},
    ],
)
def test_death_at_con_0_persists_after_effects_change(session, target, field_key, options):
    if target != "Bob":
        session.run_command(GM, "/combat start", foe=target)
    session.run_command(GM, "/combat effect", target=target, name="Poison", modifiers="CON -30")
    session.run_command(GM, "/combat effect", target=target, **options)
    assert session.get_sheet(target)[field_key] > 0
    with pytest.raises(UserError, match="is dead"):
        session.run_command(GM, "/heal", target=target, amount="5")


def test_foe_clears_a_jam_only_if_the_bot_plays_its_turn(session):
    reply = session.run_command(GM, "/combat start", foe="Raider", surprised="party")
    session.run_command(GM, "/character edit", character="Raider", number="Jammed", value="Carbine")
    with session.assert_unchanged(), pytest.raises(UserError, match="The Carbine is jammed"):
        session.run_command(GM, "/attack", character="Raider", target="Ann")
    session.click_button(GM, reply.followups[-1], "Foes attack")
    assert "jammed" not in session.get_sheet("Raider")


def test_adjusting_an_automatic_turn_that_cleared_a_jam_keeps_it_cleared(session):
    reply = session.run_command(GM, "/combat start", foe="Raider", surprised="party")
    session.run_command(GM, "/character edit", character="Raider", number="Jammed", value="Carbine")
    reply = session.click_button(GM, reply.followups[-1], "Foes attack")
    session.click_button(GM, session.open_adjustment(reply.followups[-1]), "Hit", faces=())
    assert "jammed" not in session.get_sheet("Raider")


def test_jam_roll_omits_the_jam_score_of_a_foe(session):
    session.run_command(GM, "/combat start", foe="Raider")
    foe_reply = session.run_command(GM, "/attack", character="Raider", target="Ann", faces=(2, 2))
    assert "Below jam score: d20 (2)" in get_text(foe_reply)
    reply = session.run_command(GM, "/attack", character="Ann", target="Raider", faces=(2, 2))
    assert "Below jam 3: d20 (2)" in get_text(reply)


def test_effect_reply_reports_a_target_whom_the_effect_kills(session):
    options = {"target": "Ann, Bob", "name": "Poison"}
    session.run_command(GM, "/damage", target="Ann", amount="13", kind="wounds")
    reply = session.run_command(GM, "/combat effect", modifiers="CON -4", **options)
    assert get_text(reply).splitlines()[1:] == ["Ann is dying"]
    reply = session.run_command(GM, "/combat effect", modifiers="CON -14", **options)
    assert get_text(reply).splitlines()[1:] == ["Ann is dead", "Bob is dead"]


def test_effect_reply_reports_a_target_who_is_dying_once_the_effect_ends(session):
    options = {"target": "Ann", "name": "Stimulant"}
    session.run_command(GM, "/combat effect", modifiers="CON +4", **options)
    session.run_command(GM, "/damage", target="Ann", amount="15", kind="wounds")
    reply = session.run_command(GM, "/combat effect", end=True, **options)
    assert get_text(reply).splitlines()[1:] == ["Ann is dying"]
