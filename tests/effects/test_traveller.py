"""/traveller, and death in character generation."""

import json

import pytest

from bot.services import wizards
from cogs.character.creation import CREATION_WIZARD
from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM, NEWCOMER, get_labels, get_text

THUG = "Thug 666666 Revolver-1"
HIT_FACES = (6, 6, 1, 1, 1, 1)
"""The throw to hit, three wound dice, and the die that selects Str."""
RANGES = ["close", "short", "medium", "long", "very long"]


@pytest.fixture
def game():
    return "traveller"


@pytest.fixture
def range_reply(session):
    """The reply that sets a combat against one Thug to long range."""
    session.run_command(GM, "/combat start", foe=THUG)
    return session.run_command(GM, "/traveller range", to="long")


def get_range(session, name):
    position = session.get_sheet(name).get("place", 0)
    thug_position = session.get_sheet("Thug").get("place", 0)
    return RANGES[abs(position - thug_position)]


def assert_surprised(session, side):
    assert (session.get_combat()["round"], session.get_combat()["surprised"]) == (0, side)


@covers("/traveller citizen")
def test_citizen_lists_npcs_and_stores_none(session):
    with session.assert_unchanged(allow_rolls=True):
        reply = session.run_command(GM, "/traveller citizen", career="Rogue", count=3)
    assert get_text(reply).count("\n- Rogue ") == 3


@covers("/traveller surprise")
@pytest.mark.usefixtures("range_reply")
def test_surprise_requires_a_lead_of_3(session):
    with session.assert_unchanged(allow_rolls=True):
        session.run_command(GM, "/traveller surprise", faces=(4, 2))
    session.run_command(GM, "/traveller surprise", party_modifier=1, faces=(4, 2))
    assert_surprised(session, "foes")


@covers("traveller.surprise")
def test_surprise_button_stores_the_surprise_round(session, range_reply):
    session.click_button(GM, range_reply, "Throw for surprise", faces=(1, 4))
    assert_surprised(session, "party")


@covers("traveller.foes", "traveller.fight")
def test_surprise_thrown_before_a_combat_is_stored_with_it(session):
    reply = session.run_command(GM, "/traveller surprise", faces=(5, 2))
    with session.assert_unchanged():
        modal = session.click_button(GM, reply, "Start the fight")
    session.submit_form(GM, modal, THUG, "1")
    assert session.get_combatant_sides()["Thug"] == "foes"
    assert_surprised(session, "foes")


@covers("/traveller range")
@pytest.mark.usefixtures("range_reply")
def test_range_moves_only_the_named_character(session):
    session.run_command(GM, "/traveller range", to="short", who="Bob")
    assert (get_range(session, "Ann"), get_range(session, "Bob")) == ("long", "short")
    with session.assert_unchanged():
        assert "Short: Bob" in get_text(session.run_command(ANN, "/traveller range"))


@covers("/traveller move")
@pytest.mark.usefixtures("range_reply")
@pytest.mark.parametrize(
    ("movement", "expected_range"), [("close in", "medium"), ("fall back", "very long")]
)
def test_move_changes_the_range_by_one(session, movement, expected_range):
    session.run_command(ANN, "/traveller move", how=movement)
    assert (get_range(session, "Ann"), get_range(session, "Bob")) == (expected_range, "long")


@covers("/traveller move")
@pytest.mark.usefixtures("range_reply")
def test_evade_stores_an_effect_and_ends_the_turn(session):
    session.run_command(ANN, "/traveller move", how="evade")
    assert session.get_sheet("Ann")["effects"] == [{"name": "Evading"}]
    assert session.get_turn("Ann")["over"]


@covers("/traveller treat")
def test_treat_clears_the_wounds_of_the_patient(session):
    session.run_command(GM, "/damage", target="party", amount="3", kind="End")
    session.run_command(ANN, "/traveller treat", target="Bob")
    assert session.get_sheet("Ann")["wounds"] == {"End": 3}
    assert "wounds" not in session.get_sheet("Bob")


@covers("character.again")
def test_try_again_starts_a_draft_with_the_same_name_and_career(session):
    options = {"name": "Jo", "concept": "Belter"}
    reply = session.run_command(NEWCOMER, "/character create", **options)
    reply = session.click_button(NEWCOMER, reply, "Term by term", faces=(3, 4) * 6)
    death_reply = session.click_button(NEWCOMER, reply, "Finish for me", faces=(6, 6, 1, 1))
    assert (session.list_names("character"), session.get_records("draft")) == (["Ann", "Bob"], {})
    session.click_button(NEWCOMER, death_reply, "Try again")
    assert session.get_records("draft") == {f"create/{NEWCOMER}": {"purpose": "create"} | options}


@pytest.fixture
def deferred_attack(session, range_reply):
    """The Thug's attack on Ann, who has yet to act. It is deferred, and rolls no dice."""
    session.run_command(GM, "/attack", faces=(), character="Thug", target="Ann", modifier=20)


@covers("/traveller move")
@pytest.mark.usefixtures("deferred_attack")
def test_evade_resolves_a_deferred_attack_and_only_the_gm_can_undo_it(session):
    expected_sheet = session.get_sheet("Ann")
    assert "wounds" not in expected_sheet
    reply = session.run_command(ANN, "/traveller move", how="evade", faces=HIT_FACES)
    assert session.get_sheet("Ann")["wounds"] == {"Str": 3}
    with pytest.raises(UserError, match="only the GM can undo"):
        session.click_button(ANN, reply, "Undo")
    session.click_button(GM, reply, "Undo")
    assert session.get_sheet("Ann") == expected_sheet


@pytest.mark.parametrize(
    ("label", "expected_wounds"), [("Miss", None), ("Half damage", {"Str": 2}), ("Hit", {"Str": 4})]
)
def test_adjusted_deferred_attack_keeps_its_dice_and_those_of_its_target(
    session, label, expected_wounds
):
    session.run_command(GM, "/combat start", foe=THUG)
    reply = session.run_command(GM, "/attack", character="Thug", target="Ann", modifier=20)
    own_faces = (6, 6, 2, 3)  # the throw, one wound die, and the die that selects End
    deferred_faces = (5, 5, 1, 1, 2, 1)
    session.run_command(
        ANN, "/attack", weapon="Hands", modifier=5, faces=own_faces + deferred_faces
    )
    assert session.get_sheet("Ann")["wounds"] == {"Str": 4}
    session.click_button(GM, session.open_adjustment(reply), label, faces=())
    assert session.get_sheet("Ann").get("wounds") == expected_wounds
    assert session.get_sheet("Thug")["wounds"] == {"End": 2}


def test_foes_attack_button_defers_an_attack_on_a_player(session):
    card = session.run_command(GM, "/combat start", foe=THUG).followups[-1]
    session.click_button(GM, card, "Foes attack", faces=(1,))  # the die selects Ann
    assert len(session.get_sheet("Ann")["deferred"]) == 1
    assert "wounds" not in session.get_sheet("Ann")


@pytest.mark.usefixtures("deferred_attack")
def test_removed_character_takes_a_deferred_attack(session):
    reply = session.run_command(GM, "/combat remove", target="Ann", faces=HIT_FACES)
    assert "hits Ann for 3" in get_text(reply)
    assert session.get_sheet("Ann")["wounds"] == {"Str": 3}
    assert "deferred" not in session.get_sheet("Ann")


@pytest.mark.usefixtures("deferred_attack")
def test_deferred_attack_is_resolved_when_its_attacker_is_defeated(session):
    session.run_command(GM, "/damage", target="Thug", amount="18", faces=HIT_FACES)
    assert session.get_sheet("Ann")["wounds"] == {"Str": 3}


@pytest.mark.usefixtures("deferred_attack")
def test_deferred_attack_is_resolved_when_the_combat_ends(session):
    review = session.run_command(GM, "/combat end")
    reply = session.click_button(GM, review, "End the fight", faces=HIT_FACES)
    assert "hits Ann for 3" in get_text(reply)
    assert session.get_sheet("Ann")["wounds"] == {"Str": 3}


@pytest.mark.usefixtures("deferred_attack")
def test_character_export_omits_the_dm_of_a_foes_attack(session):
    assert session.get_sheet("Ann")["deferred"]
    export = session.run_command(ANN, "/character export")
    assert "deferred" not in json.loads(export.files["character.json"])["sheet"]


def test_draft_cannot_restart_after_its_first_career_throw(session):
    reply = session.run_command(NEWCOMER, "/character create", name="Jo", concept="Belter")
    reply = session.click_button(NEWCOMER, reply, "Term by term", faces=(3, 4) * 6)
    assert {"Start over", "Abandon"} <= set(get_labels(reply))
    reply = session.click_button(NEWCOMER, reply, "Belter", faces=(6, 6, 6, 6))
    assert not {"Start over", "Abandon"} & set(get_labels(reply))

    expected_drafts = session.get_records("draft")
    session.run_command(NEWCOMER, "/character create", name="Jo", concept="Doctor", faces=())
    assert session.get_records("draft") == expected_drafts
    context = session.create_context(NEWCOMER)
    draft = wizards.get_draft(context, "create", 0)
    with pytest.raises(UserError, match="can't start over"):
        wizards.clear_answers(context, draft, CREATION_WIZARD.create_wizard)
