"""Orders, flight, automatic turns, and the forecast's agreement with played combats."""

import json

import pytest

from bot.services.encounters import build_current_scenario
from bot.services.turn_tokens import build_turn_token
from bot.services.turns import play_gm_turns
from cogs.component_ids.combat import OpenActionMenuId, OpenOrdersId, PlayGmTurnsId
from rules.core.forecast import Scenario, run_forecast
from rules.errors import UserError
from tests.effects.effect_session import create_session
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text

OGRE = "Ogre AC 12 HD 2 HP 30 ST 14 damage 1d4"
FOES_FIRST = (2, 5)
PARTY_FIRST = (5, 2)


def get_combat(session):
    return session.create_context().combats.require_current()


def get_combatant(session, name):
    return session.get_record("combatant", session.get_id(name))


def open_orders(session, user_id=GM):
    return session.use_component(user_id, OpenOrdersId(session.get_combat()["id"]).encode())


def play_foe_turns(session, faces=None):
    button_id = PlayGmTurnsId(build_turn_token(get_combat(session)))
    return session.use_component(GM, button_id.encode(), faces=faces)


def list_last_steps(session):
    return json.loads(session.get_last_entry()["request"])["attack"]["orders"]


def enable_automatic_turns(session):
    session.run_command(GM, "/campaign rules", rule="Foes act", setting="by themselves")


@covers("orders", "orders.foe", "orders.target", "orders.weapon", "orders.stance")
def test_orders_are_stored_in_secret_and_obeyed(session):
    session.run_command(GM, "/combat start", foe=OGRE, count=2, faces=FOES_FIRST)
    with pytest.raises(UserError, match="GM"):
        open_orders(session, ANN)
    panel = session.select_option(GM, open_orders(session), "Bob", menu_index=1)
    [weapon_name, *_] = get_combat(session).game.list_weapon_names(
        get_combat(session).combatants[-1].character
    )
    panel = session.select_option(GM, panel, weapon_name, menu_index=2)
    panel = session.click_button(GM, session.select_option(GM, panel, "Ogre 2"), "Hold")
    assert panel.is_private
    assert not panel.followups
    assert session.get_last_entry()["visibility"] == "gm"
    expected_orders = {"target_id": session.get_id("Bob"), "weapon_name": weapon_name}
    assert get_combatant(session, "Ogre 1")["orders"] == expected_orders
    assert get_combatant(session, "Ogre 2")["orders"] == expected_orders | {"stance": "hold"}

    reply = play_foe_turns(session, faces=(15, 3))
    assert "No attack: Ogre 2" in get_text(reply)
    assert session.get_damage("Bob") == 3
    session.click_button(GM, session.open_adjustment(reply.followups[-1]), "Miss")
    [step] = list_last_steps(session)
    assert (step["weapon"], session.get_damage("Bob")) == (weapon_name, 0)


def test_orders_can_be_undone_and_cleared(session):
    session.run_command(GM, "/combat start", foe=OGRE, faces=FOES_FIRST)
    panel = session.click_button(GM, open_orders(session), "Hold")
    session.click_button(GM, session.click_button(GM, panel, "Flee"), "Undo")
    assert get_combatant(session, "Ogre")["orders"] == {"stance": "hold"}
    session.click_button(GM, panel, "Default")
    assert "orders" not in get_combatant(session, "Ogre")


def test_flight_is_a_defeat_and_is_replayed_by_an_adjustment(session):
    session.run_command(GM, "/combat start", foe=OGRE, faces=PARTY_FIRST)
    session.click_button(GM, open_orders(session), "Flee")
    attack_reply = session.run_command(ANN, "/attack", faces=(15, 3))
    session.run_command(BOB, "/combat next")
    assert "Fled: Ogre" in get_text(play_foe_turns(session, faces=()))
    session.click_button(GM, session.open_adjustment(attack_reply), "Miss")
    combat = get_combat(session)
    assert (combat.winner, session.get_damage("Ogre")) == ("party", 0)
    assert [defeat.defeat_type for defeat in combat.list_defeats()] == ["driven off"]


@pytest.mark.parametrize(
    ("label", "expected_defeat_type"), [("Flee", "driven off"), ("Surrender", "subdued")]
)
def test_attack_can_be_adjusted_after_its_target_withdraws_by_the_action_menu(
    session, label, expected_defeat_type
):
    session.run_command(GM, "/combat start", foe=OGRE, faces=PARTY_FIRST)
    attack_reply = session.run_command(ANN, "/attack", faces=(15, 3))
    session.run_command(BOB, "/combat next")
    menu = session.use_component(GM, OpenActionMenuId(session.get_combat()["id"]).encode())
    session.click_button(GM, menu, label)
    session.click_button(GM, session.open_adjustment(attack_reply), "Miss")
    combat = get_combat(session)
    assert (combat.winner, session.get_damage("Ogre")) == ("party", 0)
    assert [defeat.defeat_type for defeat in combat.list_defeats()] == [expected_defeat_type]


@pytest.mark.parametrize("game", ["traveller"])
@pytest.mark.parametrize(
    ("foe_count", "morale_faces", "expected_fled_count"),
    [(4, (3, 3), 3), (4, (3, 4), 0), (5, (1, 1), 0)],
)
def test_traveller_foes_need_7_once_a_quarter_are_down(
    session, foe_count, morale_faces, expected_fled_count
):
    session.run_command(GM, "/combat start", foe="Thug 777777 Rifle-1 Rifle", count=foe_count)
    session.run_command(GM, "/damage", target="Thug 1", amount="30")
    session.run_command(GM, "/combat next")
    seeded_dice = session.dice
    session.dice = lambda count, sides: (
        list(morale_faces) if (count, sides) == (2, 6) else seeded_dice(count, sides)
    )
    play_foe_turns(session)
    fled_count = sum(combatant.state.has_fled for combatant in get_combat(session).combatants)
    assert fled_count == expected_fled_count


def test_forecast_is_refused_after_every_foe_has_fled(session):
    session.run_command(GM, "/combat start", foe=OGRE, faces=FOES_FIRST)
    session.click_button(GM, open_orders(session), "Flee")
    play_foe_turns(session)
    with pytest.raises(UserError, match="someone standing on each side"):
        build_current_scenario(session.create_context())


def test_automatic_turn_is_a_separate_entry_that_only_the_gm_can_undo(session):
    enable_automatic_turns(session)
    session.run_command(GM, "/combat start", foe=OGRE, faces=PARTY_FIRST)
    session.run_command(ANN, "/combat next")
    foe_reply, prompt = session.run_command(BOB, "/combat next", faces=(1, 15, 3)).followups
    player_entry, foe_entry = session.list_entries()[-2:]
    assert (player_entry["user"], player_entry["faces"], foe_entry["user"]) == (BOB, {}, GM)
    assert (session.get_damage("Ann"), session.get_combat()["round"]) == (3, 2)
    assert list(prompt.pinged_user_ids) == [ANN, BOB]
    with pytest.raises(UserError, match="someone else's"):
        session.click_button(BOB, foe_reply, "Undo")

    undo_reply = session.click_button(GM, foe_reply, "Undo", faces=())
    assert "Foes attack" in get_labels(undo_reply.followups[-1])
    session.run_command(GM, "/damage", target="Ogre", amount="1", faces=())
    assert (session.get_damage("Ann"), session.get_turn("Ogre").get("over")) == (0, None)


def test_adjusting_an_automatic_attack_does_not_play_it_again(session):
    enable_automatic_turns(session)
    reply = session.run_command(GM, "/combat start", foe=OGRE, faces=(*FOES_FIRST, 1, 15, 3))
    session.click_button(GM, session.open_adjustment(reply.followups[-2]), "Miss", faces=())
    assert (session.get_damage("Ann"), len(list_last_steps(session))) == (0, 1)


def test_automatic_turns_stop_after_3_rounds_if_no_player_can_act(session):
    session.run_command(GM, "/combat start", foe=OGRE, faces=PARTY_FIRST)
    session.click_button(GM, open_orders(session), "Hold")
    enable_automatic_turns(session)
    reply = session.run_command(GM, "/combat effect", target="party", name="Held", helpless=True)
    assert session.get_combat()["round"] == 4
    assert list(reply.followups[-1].pinged_user_ids) == [GM]


@pytest.mark.parametrize("game", ["traveller", "xerospace"])
def test_foes_act_automatically_in_each_simultaneous_round(session):
    enable_automatic_turns(session)
    foe_name = session.create_context().game.list_foe_names()[0]
    reply = session.run_command(GM, "/combat start", foe=foe_name)
    assert list(reply.followups[-1].pinged_user_ids) == [ANN, BOB]
    session.run_command(GM, "/heal", target="party", amount="1")
    session.run_command(ANN, "/combat next")
    reply = session.run_command(BOB, "/combat next")
    assert session.get_combat()["round"] == 2
    assert get_combat(session).combatants[-1].turn.is_over
    assert GM not in reply.followups[-1].pinged_user_ids


def is_played_combat_won(session):
    """Play the stored combat to its end through `play_gm_turns`, and roll back."""
    session.db.execute("BEGIN")
    with session.create_context() as context:
        combat = context.combats.require_current()
        while combat.is_contested:
            play_gm_turns(context, build_turn_token(combat))
        is_win = combat.winner == "party"
    session.db.execute("ROLLBACK")
    return is_win


def test_forecast_agrees_with_played_combats():
    played_count = 500
    session = create_session("troopers")
    session.run_command(
        GM, "/combat start", foe="Ogre AC 12 HD 2 HP 8 damage 3d6", faces=FOES_FIRST
    )
    session.run_command(GM, "/combat remove", target="Ann, Bob")
    session.run_command(GM, "/combat add", foe="Ally AC 10 HD 2 HP 9 damage 3d6", side="party")
    forecast = run_forecast(Scenario.from_combat(get_combat(session)), seed=1)
    win_fraction = sum(is_played_combat_won(session) for _ in range(played_count)) / played_count
    session.db.close()
    expected_fraction = forecast.win_count / forecast.trial_count
    assert 0.2 < expected_fraction < 0.8
    assert forecast.get_margin() <= 0.03
    assert abs(win_fraction - expected_fraction) <= forecast.get_margin()
