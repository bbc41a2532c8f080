"""Re-rolls in Blaster!. Ann and Bob are Marines: STR 15, DEX 12, MIND 9 and a Blaster Rifle."""

import pytest

from bot.models import RequestAnswers
from cogs.component_ids.character import FirstAidId
from cogs.component_ids.combat import LegacyRerollAttackId, OpenOrdersId
from cogs.component_ids.rolls import LegacyRerollThrowId
from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text

REROLL_LABEL = "Re-roll (1 left)"
INITIATIVE_LABEL = "Re-roll initiative"
FOE_STAT_LINE = "Pirate AC 13 HP 10"


@pytest.fixture
def game():
    return "blaster"


def get_damage(session, name):
    return session.get_sheet(name).get("damage", 0)


def get_spent_count(session, name):
    return session.get_sheet(name).get("rerolled", 0)


def get_initiative(session, name):
    return session.get_record("combatant", session.get_id(name))["initiative"] // 1000


def buy_first_aid_kit(session):
    session.run_command(GM, "/gear buy", item="First Aid Kit", price="0", character="Ann")


def create_npc_with_taser(session, name):
    session.run_command(GM, "/gm npc", name=name, kind="Marine 1")
    session.run_command(GM, "/gear buy", item="Taser", price="0", character=name)
    session.run_command(GM, "/gear equip", item="Taser", character=name)


@covers("reroll.throw.part")
def test_throw_reroll_is_spent_and_journals_the_new_die(session):
    reply = session.run_command(ANN, "/throw", what="Will", difficulty=15, faces=(2,))
    session.click_button(ANN, reply, REROLL_LABEL, faces=(19,))
    assert get_spent_count(session, "Ann") == 1
    entry = session.get_last_entry()
    assert entry["faces"] == {"20": [19]}
    assert "success" in entry["summary"]


def test_opposing_hero_rerolls_only_their_own_die(session):
    reply = session.run_command(ANN, "/throw", what="Physical", against="Bob", faces=(3, 10))
    session.click_button(BOB, reply, "Re-roll Bob's opposing throw (1 left)", faces=(11,))
    assert session.get_last_entry()["faces"] == {"20": [11, 10]}
    assert (get_spent_count(session, "Ann"), get_spent_count(session, "Bob")) == (0, 1)


@covers("reroll.attack.part")
def test_damage_reroll_keeps_the_hit(session):
    """A Blaster Rifle does 2d8, and a Marine adds 1."""
    reply = session.run_command(ANN, "/attack", target="Bob", faces=(15, 1, 1))
    assert get_damage(session, "Bob") == 1 + 1 + 1
    session.click_button(ANN, reply, "Re-roll damage (1 left)", faces=(4, 5))
    assert get_damage(session, "Bob") == 4 + 5 + 1
    assert get_spent_count(session, "Ann") == 1
    assert session.get_gear("Ann", "spent")["Blaster Rifle"] == 1


def test_attack_and_its_damage_each_take_a_reroll(session):
    session.run_command(GM, "/character edit", character="Ann", number="Level", value="6")
    reply = session.run_command(ANN, "/attack", target="Bob", faces=(1,))
    reply = session.click_button(ANN, reply, "Re-roll (3 left)", faces=(15, 1, 1))
    assert "Re-roll (2 left)" not in get_labels(reply)
    session.click_button(ANN, reply, "Re-roll damage (2 left)", faces=(2, 3))
    assert get_damage(session, "Bob") == 2 + 3 + 1
    assert get_spent_count(session, "Ann") == 2


@covers("reroll.damage")
def test_each_hero_rerolls_their_own_save_against_the_same_damage(session):
    reply = session.run_command(
        GM, "/damage", target="party", amount="1d20", save="Reflex 15", faces=(8, 2, 3)
    )
    with pytest.raises(UserError, match="not your character"):
        session.click_button(BOB, reply, "Re-roll Ann's save (1 left)")
    reply = session.click_button(ANN, reply, "Re-roll Ann's save (1 left)", faces=(11,))
    assert (get_damage(session, "Ann"), get_damage(session, "Bob")) == (4, 8)
    session.click_button(BOB, reply, "Re-roll Bob's save (1 left)", faces=(11,))
    assert (get_damage(session, "Ann"), get_damage(session, "Bob")) == (4, 4)
    assert (get_spent_count(session, "Ann"), get_spent_count(session, "Bob")) == (1, 1)


def test_save_reroll_is_rejected_after_its_player_has_rolled_again(session):
    reply = session.run_command(GM, "/damage", target="Ann", amount="8", save="Reflex", faces=(2,))
    session.run_command(ANN, "/throw", what="Will")
    with pytest.raises(UserError, match="only the latest roll"):
        session.click_button(ANN, reply, "Re-roll Ann's save (1 left)")


@covers("reroll.item")
def test_healing_from_a_kit_is_rerolled_without_the_throw(session):
    buy_first_aid_kit(session)
    session.run_command(GM, "/damage", target="Bob", amount="8")
    reply = session.run_command(ANN, "/gear use", item="First Aid Kit", on="Bob", faces=(16, 1))
    session.click_button(ANN, reply, "Re-roll healing (1 left)", faces=(4,))
    assert get_damage(session, "Bob") == 8 - 4


@covers("reroll.aid")
def test_first_aid_reroll_leaves_the_dice_of_other_patients(session):
    buy_first_aid_kit(session)
    session.run_command(GM, "/damage", target="party", amount="8")
    reply = session.use_component(ANN, FirstAidId().encode(), faces=(2, 16, 3))
    session.click_button(ANN, reply, "Re-roll no. 1 (1 left)", faces=(16, 1))
    assert (get_damage(session, "Ann"), get_damage(session, "Bob")) == (8 - 1, 8 - 3)


@covers("reroll.initiative")
def test_initiative_is_rerolled_once_and_only_before_a_turn_is_taken(session):
    session.run_command(GM, "/character edit", character="Ann", number="Level", value="3")
    start_reply = session.run_command(GM, "/combat start", foe=FOE_STAT_LINE, faces=(2, 3, 10))
    reply = session.click_button(ANN, start_reply, INITIATIVE_LABEL, faces=(18,))
    assert (get_initiative(session, "Ann"), get_initiative(session, "Bob")) == (18 + 1, 3 + 1)
    assert get_spent_count(session, "Ann") == 1
    with pytest.raises(UserError, match="already been re-rolled"):
        session.click_button(ANN, start_reply, INITIATIVE_LABEL)
    session.click_button(ANN, reply.followups[0], "End turn")
    with pytest.raises(UserError, match="play has moved on"):
        session.click_button(BOB, start_reply, INITIATIVE_LABEL)


def test_initiative_reroll_is_rejected_after_a_reload_by_item_use(session):
    session.run_command(GM, "/gear buy", item="Blaster Rifle Magazine", price="0", character="Ann")
    session.run_command(ANN, "/attack", target="Bob", faces=(1,))
    start_reply = session.run_command(GM, "/combat start", foe=FOE_STAT_LINE, faces=(19, 3, 10))
    session.run_command(ANN, "/gear use", item="Blaster Rifle Magazine")
    with pytest.raises(UserError, match="play has moved on"):
        session.click_button(ANN, start_reply, INITIATIVE_LABEL)


def test_initiative_reroll_is_rejected_for_a_gm_without_a_character(session):
    start_reply = session.run_command(GM, "/combat start", foe=FOE_STAT_LINE)
    with pytest.raises(UserError, match="you have none"):
        session.click_button(GM, start_reply, INITIATIVE_LABEL)


def test_player_rerolls_an_attack_that_the_gm_made_out_of_turn(session):
    session.run_command(GM, "/combat start", foe=FOE_STAT_LINE, faces=(2, 3, 10))
    reply = session.run_command(GM, "/attack", character="Ann", faces=(2,))
    session.click_button(ANN, reply, REROLL_LABEL, faces=(15, 1, 2))
    assert get_damage(session, "Pirate") == 1 + 2 + 1


@covers("reroll.effect")
def test_rerolled_save_removes_the_effect_from_that_hero_alone(session):
    reply = session.run_command(
        GM, "/combat effect", target="party", name="Gassed", save="Fortitude 15", faces=(2, 3)
    )
    session.click_button(ANN, reply, "Re-roll Ann's save (1 left)", faces=(10,))
    assert "effects" not in session.get_sheet("Ann")
    assert session.get_sheet("Bob")["effects"] == [{"name": "Gassed"}]


def test_reroll_replaces_the_answer_to_a_request_that_another_has_answered_since(session):
    request = session.run_command(GM, "/gm request", what="Will")
    request = next(reply for reply in (request, *request.followups) if reply.refresh_id)
    reply = session.click_button(ANN, request, get_labels(request)[0], faces=(2,))
    session.click_button(BOB, request, get_labels(request)[0], faces=(3,))
    session.click_button(ANN, reply, REROLL_LABEL, faces=(19,))
    [answers] = session.get_records(RequestAnswers.kind).values()
    [entry_numbers] = answers.values()
    assert entry_numbers[str(session.get_id("Ann"))] == session.get_last_entry()["number"]
    assert len(entry_numbers) == 2


def test_request_shows_the_original_answer_after_its_reroll_is_undone(session):
    request = session.run_command(GM, "/gm request", what="Will")
    reply = session.click_button(ANN, request, "Throw", faces=(2,))
    reply = session.click_button(ANN, reply, REROLL_LABEL, faces=(19,))
    undo_reply = session.click_button(GM, reply, "Undo")
    assert "d20 (2)" in get_text(session.refresh_live_message(request))
    session.click_button(GM, undo_reply, "Redo")
    assert "d20 (19)" in get_text(session.refresh_live_message(request))


def test_each_player_rerolls_the_throw_that_the_gm_made_for_them(session):
    request = session.run_command(GM, "/gm request", what="Will")
    session.click_button(
        GM, session.click_button(GM, request, "GM"), "Throw for the rest", faces=(2, 3)
    )
    view = session.refresh_live_message(request)
    with pytest.raises(UserError, match="not your character"):
        session.click_button(BOB, view, "Re-roll Ann's throw (1 left)")
    session.click_button(GM, view, "Re-roll Bob's throw (1 left)", faces=(18,))
    session.click_button(ANN, view, "Re-roll Ann's throw (1 left)", faces=(19,))
    assert (get_spent_count(session, "Ann"), get_spent_count(session, "Bob")) == (1, 1)
    view = session.refresh_live_message(request)
    assert "d20 (18)" in get_text(view)
    assert "d20 (19)" in get_text(view)
    assert get_labels(view) == ["Details"]


def test_answered_request_is_live_until_a_later_roll(session):
    request = session.run_command(GM, "/gm request", what="Will", who="Ann")
    reply = session.click_button(ANN, request, "Throw", faces=(2,))
    assert session.refresh_live_message(request).refresh_id
    session.run_command(ANN, "/throw", what="Reflex")
    view = session.refresh_live_message(request)
    assert not view.refresh_id
    assert get_labels(view) == ["Details"]
    with pytest.raises(UserError, match="only the latest roll"):
        session.click_button(ANN, reply, REROLL_LABEL)


def test_secret_request_has_no_reroll_button(session):
    request = session.run_command(GM, "/gm request", what="Will", secret=True)
    session.click_button(
        GM, session.click_button(GM, request, "GM"), "Throw for the rest", faces=(2, 3)
    )
    assert get_labels(session.refresh_live_message(request)) == ["GM"]


def order_taser_attacks(session):
    """Without this order, the foes would choose a weapon that does damage."""
    panel = session.use_component(GM, OpenOrdersId(session.get_combat()["id"]).encode())
    session.select_option(GM, panel, "Taser", menu_index=-1)


def test_save_during_the_foes_turn_is_rerolled_without_changing_the_turn(session):
    create_npc_with_taser(session, "Guard")
    start_reply = session.run_command(GM, "/combat start", foe="Guard", faces=(2, 10, 20))
    order_taser_attacks(session)
    ann_target_face = 1
    reply = session.click_button(
        GM, start_reply.followups[-1], "Foes attack", faces=(ann_target_face, 19, 2)
    )
    assert "effects" in session.get_sheet("Ann")
    combatants = session.get_records("combatant")
    details = session.click_button(ANN, reply.followups[-1], "Details")
    session.click_button(ANN, details, "Re-roll Ann's save (1 left)", faces=(19,))
    assert "effects" not in session.get_sheet("Ann")
    assert get_spent_count(session, "Ann") == 1
    assert session.get_records("combatant") == combatants


def test_saves_against_two_foes_in_one_entry_are_rerolled_separately(session):
    """Both foes delay, so they attack together. The first stuns Ann, and the second stuns Bob."""
    create_npc_with_taser(session, "Guard")
    create_npc_with_taser(session, "Warden")
    session.run_command(GM, "/combat start", foe="Guard", faces=(1, 1, 20))
    session.run_command(GM, "/combat add", foe="Warden", faces=(20,))
    order_taser_attacks(session)
    session.run_command(GM, "/combat next", character="Guard", delay=True)
    session.run_command(GM, "/combat next", character="Warden", delay=True)
    session.run_command(GM, "/combat next")
    card = session.run_command(GM, "/combat next").followups[-1]
    reply = session.click_button(GM, card, "Foes attack", faces=(1, 19, 2, 19, 3))
    details = session.click_button(ANN, reply, "Details")
    reply = session.click_button(ANN, details, "Re-roll Ann's save no. 1 (1 left)", faces=(19,))
    assert "effects" not in session.get_sheet("Ann")
    assert "effects" in session.get_sheet("Bob")
    session.click_button(BOB, reply, "Re-roll Bob's save no. 2 (1 left)", faces=(19,))
    assert "effects" not in session.get_sheet("Bob")
    assert (get_spent_count(session, "Ann"), get_spent_count(session, "Bob")) == (1, 1)


def test_adjusted_attack_is_rerolled_with_its_adjustment(session):
    reply = session.run_command(ANN, "/attack", target="Bob", faces=(2,))
    prompt = session.open_adjustment(reply)
    reply = session.click_button(GM, prompt, "Half damage", faces=(1, 2))
    reply = session.click_button(ANN, reply, "Re-roll damage (1 left)", faces=(5, 6))
    assert get_damage(session, "Bob") == (5 + 6 + 1) // 2
    assert get_spent_count(session, "Ann") == 1
    assert session.get_gear("Ann", "spent")["Blaster Rifle"] == 1
    session.click_button(GM, reply, "Undo")
    assert get_damage(session, "Bob") == (1 + 2 + 1) // 2
    assert get_spent_count(session, "Ann") == 0


def test_attack_that_is_overridden_to_miss_has_no_reroll_button(session):
    reply = session.run_command(ANN, "/attack", target="Bob", faces=(15, 1, 1))
    reply = session.click_button(GM, session.open_adjustment(reply), "Miss")
    assert REROLL_LABEL not in get_labels(reply)


def test_attack_that_is_adjusted_after_a_later_turn_has_no_reroll_button(session):
    session.run_command(GM, "/combat start", foe=FOE_STAT_LINE, faces=(19, 3, 10))
    reply = session.run_command(ANN, "/attack", faces=(2,))
    session.run_command(GM, "/combat next")
    for override_label in "Hit", "Half damage":
        prompt = session.open_adjustment(reply)
        reply = session.click_button(GM, prompt, override_label)
        assert not any(label.startswith("Re-roll") for label in get_labels(reply))


@covers("reroll.throw", "reroll.attack")
def test_button_of_an_entry_without_own_rolls_rerolls_the_d20_of_the_actor(session):
    def click_legacy_button(user_id, id_type, faces):
        entry_number = session.get_last_entry()["number"]
        session.db.execute(
            "UPDATE journal SET request = json_remove(request, '$.throw.own_rolls',"
            " '$.throw.faces', '$.attack.orders[0].own_rolls')"
        )
        session.use_component(user_id, id_type(entry_number).encode(), faces=faces)

    session.run_command(ANN, "/throw", what="Physical", against="Bob", faces=(12, 3))
    click_legacy_button(ANN, LegacyRerollThrowId, faces=(19,))
    assert session.get_last_entry()["faces"] == {"20": [12, 19]}
    session.run_command(BOB, "/attack", target="Ann", faces=(2,))
    click_legacy_button(BOB, LegacyRerollAttackId, faces=(15, 4, 5))
    assert get_damage(session, "Ann") == 4 + 5 + 1
