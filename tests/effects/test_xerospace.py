"""/xerospace, and declared turns."""

import pytest

from bot.services import wizards
from cogs.ui.reply import Select
from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text, list_components

FAILURE_FACES = (5, 6)
"""Result 20 on the Roll Results Table, which is above every target here."""
WOLF = "Small Psi-Wolf"


@pytest.fixture
def game():
    return "xerospace"


@pytest.fixture
def card(session):
    return session.run_command(GM, "/combat start", foe=WOLF).followups[-1]


def choose_option(session, user_id, reply, label, faces=None):
    if list_components(reply, Select):
        return session.select_option(user_id, reply, label, faces=faces)
    return session.click_button(user_id, reply, label, faces=faces)


def declare_shot(session, user_id, reply):
    [reply] = choose_option(session, user_id, reply, "No preparation").followups
    for label in "Shot", "Nothing more":
        reply = choose_option(session, user_id, reply, label)


def assert_shot_declared(session, name):
    expected_plan = {"maneuvers": ["Shot"], "targets": [session.get_id(WOLF)]}
    assert session.get_sheet(name)["plan"] == expected_plan
    assert session.get_turn(name)["over"]


@covers("/combat declare")
@pytest.mark.usefixtures("card")
def test_declare_command_stores_the_plan(session):
    declare_shot(session, ANN, session.run_command(ANN, "/combat declare"))
    assert_shot_declared(session, "Ann")


@covers("declare")
def test_declare_button_stores_the_plan_of_the_user(session, card):
    declare_shot(session, BOB, session.click_button(BOB, card, "Declare"))
    assert_shot_declared(session, "Bob")
    assert "plan" not in session.get_sheet("Ann")


def test_preparation_is_public_and_survives_back_undo_and_restart(session, card):
    first_question = session.click_button(ANN, card, "Declare")
    reply = choose_option(session, ANN, first_question, "Charm", faces=(*FAILURE_FACES, 1, 2))
    assert not reply.is_private
    assert "✗ Charm (5, 6)" in get_text(session.click_button(ANN, reply, "Details"))
    [maneuver_question] = reply.followups
    assert maneuver_question.is_private
    assert "Back" not in get_labels(maneuver_question)
    with pytest.raises(UserError, match="Dice decided that"):
        session.click_button(ANN, reply, "Undo")
    assert "Maneuver 1" in get_text(choose_option(session, ANN, first_question, "Charm", faces=()))
    assert "Maneuver 1" in get_text(session.run_command(ANN, "/combat declare", faces=()))
    declaration_reply = session.run_command(ANN, "/attack", mode="Charm, Shot", faces=())
    session.click_button(ANN, declaration_reply, "Undo", faces=())
    assert session.get_sheet("Ann")["rolled_preparation"] == {"name": "Charm"}
    session.click_button(GM, reply, "Undo")
    assert "rolled_preparation" not in session.get_sheet("Ann")


def test_each_player_sees_the_preparations_of_foes_only_after_their_own(session, card):
    for user_id, faces in (ANN, (1, 2)), (BOB, ()):
        question = session.click_button(user_id, card, "Declare")
        reply = choose_option(session, user_id, question, "No preparation", faces=faces)
        assert "Phase" not in get_text(question) + get_text(reply)
        [maneuver_question] = reply.followups
        assert maneuver_question.is_private
        assert f"Phase is up for {WOLF}" in get_text(maneuver_question)
    assert "Phase" not in get_text(session.run_command(BOB, "/log rolls"))


def test_only_the_gm_can_undo_no_preparation_even_if_it_rolled_no_dice(session, card):
    session.click_button(GM, card, "Foes declare")
    question = session.click_button(ANN, card, "Declare")
    reply = choose_option(session, ANN, question, "No preparation", faces=())
    with pytest.raises(UserError, match="showed the foes' preparations"):
        session.click_button(ANN, reply, "Undo")
    assert "rolled_preparation" in session.get_sheet("Ann")
    session.click_button(GM, reply, "Undo")
    assert "rolled_preparation" not in session.get_sheet("Ann")


@pytest.mark.parametrize("field_name", ["Life", "Energy"])
def test_edit_lowers_a_resource_only_in_a_combat(session, field_name):
    options = {"character": "Ann", "number": field_name, "value": "2"}
    with session.assert_unchanged(), pytest.raises(UserError, match="Outside a fight"):
        session.run_command(GM, "/character edit", **options)
    session.run_command(GM, "/combat start", foe=WOLF)
    session.run_command(GM, "/character edit", **options)
    context = session.create_context(ANN)
    assert context.game.get_editable_fields(context.roster.resolve_actor())[field_name] == "2"


def test_attack_and_repeat_roll_the_preparation_at_once(session, card):
    reply = session.run_command(ANN, "/attack", mode="Charm, Shot", faces=(1, 2))
    assert "✓ Charm (1, 2)" in get_text(reply)
    with pytest.raises(UserError, match="Dice decided that"):
        session.click_button(ANN, reply, "Undo")
    faces = (*FAILURE_FACES, 1, *FAILURE_FACES * 4)
    [card] = session.click_button(GM, card, "Resolve now", faces=faces).followups
    reply = session.click_button(ANN, card, "Repeat", faces=FAILURE_FACES)
    assert "✗ Charm (5, 6)" in get_text(session.click_button(ANN, reply, "Details"))
    assert session.get_sheet("Ann")["rolled_preparation"] == {"name": "Charm"}
    assert session.get_turn("Ann")["over"]


def test_reopened_turn_continues_in_the_wizard_with_the_foes_prepared(session, card):
    session.run_command(GM, "/character edit", character="Ann", number="Mutations", value="Phase 1")
    reply = session.run_command(ANN, "/attack", mode="Phase, Shot", faces=(1, 2, 1, 2))
    assert "No Shot while phased: no substitute" in get_text(reply)
    assert not session.get_turn("Ann").get("over")
    question = session.click_button(ANN, card, "Declare", faces=())
    assert f"Phase is up for {WOLF}" in get_text(question)


def test_finish_for_me_completes_both_stages_and_only_the_gm_can_undo_it(session, card):
    question = session.click_button(ANN, card, "Declare")
    reply = session.click_button(ANN, question, "Finish for me", faces=FAILURE_FACES * 2)
    assert session.get_turn("Ann")["over"]
    with pytest.raises(UserError, match="Dice decided that"):
        session.click_button(ANN, reply, "Undo")


def test_adjusted_attack_keeps_a_preparation_that_was_rolled_before_it(session, card):
    question = session.click_button(ANN, card, "Declare")
    choose_option(session, ANN, question, "Charm", faces=(1, 2, *FAILURE_FACES))
    session.run_command(GM, "/combat next", character=f"Bob, {WOLF}")
    reply = session.run_command(ANN, "/attack", mode="Shot", faces=(5, 5))
    session.click_button(GM, session.open_adjustment(reply), "Hit", faces=())
    assert session.get_sheet(WOLF)["wounds"] == 1 + 5


@pytest.mark.parametrize("preparation_name", ["Charm", "No preparation"])
def test_single_stage_draft_asks_for_a_restart_and_stores_no_roll(session, card, preparation_name):
    """Earlier versions stored the preparation and the maneuvers in one draft."""
    question = session.click_button(ANN, card, "Declare")
    context = session.create_context(ANN)
    draft = wizards.get_draft(context, "declare", context.roster.resolve_actor().id)
    draft.progress.answers += [("preparation", preparation_name), ("Maneuver 1 of 3", "Shot")]
    context.transaction.close()
    with pytest.raises(UserError, match="Use the command again"):
        session.click_button(ANN, question, "Finish for me")
    assert "rolled_preparation" not in session.get_sheet("Ann")
    declare_shot(session, ANN, session.run_command(ANN, "/combat declare"))
    assert_shot_declared(session, "Ann")


@pytest.mark.parametrize(
    ("query", "expected_name"),
    [("jump", "Jumps and Feedback"), ("roll", "Roll Results Table"), ("hop", "Walk")],
)
def test_lookup_prefers_a_rule_to_the_alias_of_a_maneuver(session, query, expected_name):
    reply = session.run_command(ANN, "/lookup", name=query)
    assert get_text(reply).startswith(f"{expected_name} ·")


@covers("declare.for")
def test_gm_declares_for_the_selected_character(session, card):
    character_prompt = session.click_button(GM, card, "Declare")
    declare_shot(session, GM, session.select_option(GM, character_prompt, "Bob"))
    assert_shot_declared(session, "Bob")


@covers("declare.foes")
def test_foes_declare_their_routine(session, card):
    session.click_button(GM, card, "Foes declare", faces=(*FAILURE_FACES, 2))
    assert session.get_sheet(WOLF)["plan"] == {
        "preparation": "Phase",
        "maneuvers": ["Scratch", "Claw", "Nip"],
        "targets": [session.get_id("Bob")],
    }


@covers("declare.resolve", "declare.again")
def test_resolve_applies_the_damage_and_repeat_declares_the_same_plan(session, card):
    session.run_command(ANN, "/attack", mode="Shot")
    # The wolf's Phase, its target, Ann's Shot, and then the wolf's three attacks.
    faces = (*FAILURE_FACES, 1, 2, 3, *FAILURE_FACES * 3)
    [next_turn_prompt] = session.click_button(GM, card, "Resolve now", faces=faces).followups
    assert session.get_sheet(WOLF)["wounds"] == 1 + 2  # the Effect of Shot, plus the low die
    assert session.get_combat()["round"] == 2
    assert not session.get_turn("Ann").get("over")
    session.click_button(ANN, next_turn_prompt, "Repeat")
    assert_shot_declared(session, "Ann")


@covers("/xerospace check")
def test_check_journals_the_result_and_stores_a_double(session):
    session.run_command(ANN, "/xerospace check", what="Pistol", faces=(*FAILURE_FACES, 2, 2))
    assert session.get_sheet("Ann")["doubles"] == 1
    # Dice 2, 2 are result 7, against target 11, whose Ideal Effect is 2.
    assert session.get_last_entry()["summary"] == "Ann's Pistol succeeds at Effect 2"


@covers("/xerospace jump", "xerospace.wolves", "fight.begin")
def test_failed_jump_with_danger_5_offers_a_combat_with_wolves(session):
    reply = session.run_command(ANN, "/xerospace jump", faces=(*FAILURE_FACES * 4, 2, 3))
    assert session.get_last_entry()["summary"] == "Psi-Wolves follow Ann out of Xerospace"
    with session.assert_unchanged():
        modal = session.click_button(GM, reply, "Fight: Large Psi-Wolf")
    session.submit_form(GM, modal, *(field.value for field in modal.fields))
    assert session.get_combatant_sides()["Large Psi-Wolf"] == "foes"


@covers("/xerospace jump", "xerospace.feedback")
@pytest.mark.parametrize(
    ("label", "expected_state"), [("Confirm the death", "dead"), ("Spare them", "awake")]
)
def test_gm_resolves_the_feedback_of_danger_12(session, label, expected_state):
    faces = (*FAILURE_FACES * 3, 6, 6, *FAILURE_FACES * 3)
    reply = session.run_command(ANN, "/xerospace jump", vessel=2, faces=faces)
    assert session.get_sheet("Ann")["state"] == "feedback"
    session.click_button(GM, reply, label)
    assert session.get_sheet("Ann").get("state", "awake") == expected_state


@covers("/xerospace pool", "xerospace.share")
def test_pool_is_shared_evenly_and_keeps_the_remainder(session):
    session.run_command(GM, "/gm npc", name="Krell", kind="Gator 1")
    for _ in range(3):
        session.run_command(GM, "/xerospace check", what="Calm", character="Krell", faces=(1, 1))
    with session.assert_unchanged():
        reply = session.run_command(ANN, "/xerospace pool")
    assert get_text(reply) == "The pool holds 3 doubles"
    session.click_button(GM, reply, "End the adventure, and share them")
    assert session.get_record("doubles") == {"doubles": 1}
    assert session.get_sheet("Ann")["doubles"] == session.get_sheet("Bob")["doubles"] == 1


@covers("/xerospace artifact")
def test_artifact_is_stored_and_removed(session):
    options = {"character": "Bob", "name": "Ray Gun of Varlax"}
    session.run_command(GM, "/xerospace artifact", **options)
    expected_artifact = {"name": "Ray Gun of Varlax", "skill": "Pistol", "bonus": 2}
    assert session.get_sheet("Bob")["artifacts"] == [expected_artifact]
    session.run_command(GM, "/xerospace artifact", remove=True, **options)
    assert "artifacts" not in session.get_sheet("Bob")


@covers("/xerospace ships")
@pytest.mark.usefixtures("card")
def test_ships_sets_and_clears_the_flag_of_each_character(session):
    for is_aboard in True, False:
        session.run_command(GM, "/xerospace ships", aboard=is_aboard)
        flags = [session.get_sheet(name).get("aboard", False) for name in ("Ann", "Bob")]
        assert flags == [is_aboard, is_aboard]


def test_turn_without_an_attack_needs_no_target_among_several_enemies(session):
    session.run_command(GM, "/combat start", foe=WOLF, count=2)
    with pytest.raises(UserError, match="more than one enemy"):
        session.run_command(ANN, "/attack", mode="Hop, Shot")
    session.run_command(ANN, "/attack", mode="Hop")
    assert session.get_turn("Ann")["over"]
    assert not session.get_sheet("Ann")["plan"].get("targets")
