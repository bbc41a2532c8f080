"""Combat in Colonial Troopers. A Handgun does 1d8+2, and the characters attack at +0."""

import pytest

from bot.services.turn_tokens import build_turn_token
from cogs.component_ids.combat import DelayTurnsId
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_text

OGRE = "Ogre AC 12 HD 2 HP 30 ST 14 damage 1d4"
PARTY_SIDES = {"Ann": "party", "Bob": "party"}


@pytest.fixture
def card(session):
    """The first turn of a combat against one Ogre, in which the party has the initiative."""
    return session.run_command(GM, "/combat start", foe=OGRE, faces=(5, 2)).followups[-1]


def list_finished_combatants(session):
    return [name for name in session.get_combatant_sides() if session.get_turn(name).get("over")]


def assert_combat_ended(session, expected_xp):
    assert session.get_records("fight") == session.get_records("combatant") == {}
    assert session.list_names("character") == ["Ann", "Bob"]
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (expected_xp, expected_xp)


@covers("/combat start")
def test_start_stores_the_combat_the_foes_and_the_initiative(session):
    session.run_command(GM, "/combat start", foe="Gangboy", count=2, faces=(5, 4, 6, 2))
    assert session.get_combat().keys() == {"id"}
    assert session.get_combatant_sides() == PARTY_SIDES | {"Gangboy 1": "foes", "Gangboy 2": "foes"}
    initiatives = [
        combatant["initiative"] for combatant in session.get_records("combatant").values()
    ]
    assert initiatives == [5, 5, 2, 2]
    assert [session.get_sheet(f"Gangboy {foe_number}")["extra_hp"] for foe_number in (1, 2)] == [
        4,
        6,
    ]


@covers("/combat add", "/combat reveal")
@pytest.mark.usefixtures("card")
def test_add_stores_a_hidden_foe_and_reveal_clears_the_flag(session):
    session.run_command(GM, "/combat add", foe="Bug", hidden=True, faces=(1, 2, 3))
    assert session.get_combatant_sides() == PARTY_SIDES | {"Ogre": "foes", "Hidden Bug": "foes"}
    assert session.get_profile("Hidden Bug")["hidden"]
    assert session.get_sheet("Hidden Bug")["extra_hp"] == 1 + 2 + 3
    session.run_command(GM, "/combat reveal")
    assert session.get_profile("Bug") == {"name": "Bug", "role": "foe"}


@covers("/combat remove")
@pytest.mark.usefixtures("card")
def test_remove_deletes_the_foe_and_stores_its_defeat_type(session):
    session.run_command(GM, "/combat remove", target="Ogre", because="fled")
    assert session.get_combatant_sides() == PARTY_SIDES
    assert session.list_names("character") == ["Ann", "Bob"]
    assert session.get_combat()["gone"] == [{"fate": "driven off", "xp": 50 * 2}]


@covers("/damage")
def test_target_range_includes_both_bounds(session):
    session.run_command(GM, "/combat start", foe="Bug HP 9", count=5)
    session.run_command(GM, "/damage", target="Bug 2-4, Bob", amount="3")
    assert [session.get_damage(f"Bug {foe_number}") for foe_number in range(1, 6)] == [
        0,
        3,
        3,
        3,
        0,
    ]
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (0, 3)


@covers("/combat show", "tracker", "tracker.gm")
@pytest.mark.usefixtures("card")
def test_tracker_shows_the_stored_hit_points(session):
    with session.assert_unchanged():
        tracker = session.run_command(ANN, "/combat show")
    assert "Bob 20/20 HP" in get_text(tracker)
    session.run_command(GM, "/damage", target="Bob, Ogre", amount="7")
    with session.assert_unchanged():
        assert "Bob 13/20 HP" in get_text(session.refresh_live_message(tracker))
        assert "23/30 HP" in get_text(session.click_button(GM, tracker, "GM"))


@covers("/combat move")
@pytest.mark.usefixtures("card")
def test_move_changes_the_channel_of_the_combat_and_its_combatants(session):
    combat = session.get_combat()
    session.channel_id = 21
    session.parent_channel_id = 20
    session.run_command(GM, "/combat move")
    assert session.get_records("fight") == {"21": combat}
    assert [combatant["fight"] for combatant in session.get_records("combatant").values()] == [
        21
    ] * 3


@covers("/combat next")
@pytest.mark.usefixtures("card")
def test_next_ends_turns_and_then_the_round(session):
    session.run_command(BOB, "/combat next")
    assert list_finished_combatants(session) == ["Bob"]
    session.run_command(GM, "/combat next")
    assert list_finished_combatants(session) == ["Ann", "Bob"]
    session.run_command(GM, "/combat next")
    assert (session.get_combat()["round"], list_finished_combatants(session)) == (2, [])


@covers("fight.pass")
def test_end_turn_button_ends_only_the_turn_of_the_user(session, card):
    session.click_button(BOB, card, "End turn")
    assert list_finished_combatants(session) == ["Bob"]


@covers("fight.done")
def test_end_turn_button_of_an_attack_forfeits_the_second_attack(session):
    session.run_command(
        GM, "/character edit", character="Ann", number="Classes", value="Mercenary 6"
    )
    session.run_command(GM, "/combat start", foe=OGRE, faces=(5, 2))
    attack_reply = session.run_command(ANN, "/attack", faces=(2,))
    assert list_finished_combatants(session) == []
    session.click_button(ANN, attack_reply, "End turn")
    assert list_finished_combatants(session) == ["Ann"]


@covers("fight.delay", "strike")
def test_delay_keeps_the_turn_for_a_later_attack(session, card):
    turn_token = build_turn_token(session.create_context().combats.get_current())
    reply = session.use_component(BOB, DelayTurnsId(turn_token).encode())
    assert session.get_turn("Bob")["delayed"]
    assert "delayed" not in session.get_turn("Ann")
    session.click_button(ANN, card, "End turn")
    session.click_button(BOB, reply, "⚔️ Bob now", faces=(12, 4))
    assert session.get_damage("Ogre") == 4 + 2


@covers("strike")
@pytest.mark.usefixtures("card")
def test_target_button_damages_the_selected_foe_and_ends_the_turn(session):
    session.run_command(GM, "/combat add", foe="Bug HP 20")
    with session.assert_unchanged():
        target_prompt = session.run_command(ANN, "/attack")
    session.click_button(ANN, target_prompt, "Bug (unhurt)", faces=(14, 5))  # AAC 14
    assert (session.get_damage("Bug"), session.get_damage("Ogre")) == (5 + 2, 0)
    assert list_finished_combatants(session) == ["Ann"]


@covers("fight.foes")
@pytest.mark.usefixtures("card")
def test_foes_attack_button_damages_a_random_character(session):
    [foe_card] = session.run_command(GM, "/combat next").followups
    session.click_button(GM, foe_card, "Foes attack", faces=(2, 8, 3))  # 8 + 2 HD hits AAC 10
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (0, 3)
    assert session.get_combat()["round"] == 2


@covers("/attack", "attack")
def test_attack_and_attack_again_store_damage_and_spent_shots(session):
    reply = session.run_command(ANN, "/attack", target="Bob", modifier=1, faces=(9, 4))
    assert (session.get_damage("Bob"), session.get_gear("Ann", "spent")["Handgun"]) == (6, 1)
    session.click_button(ANN, reply, "Attack again", faces=(9, 1))
    assert (session.get_damage("Bob"), session.get_gear("Ann", "spent")["Handgun"]) == (9, 2)


@covers("adjust", "adjust.do")
@pytest.mark.parametrize(("label", "expected_damage"), [("Miss", 0), ("Half damage", 4)])
def test_adjust_replaces_the_damage_of_a_hit(session, label, expected_damage):
    attack_reply = session.run_command(ANN, "/attack", target="Bob", faces=(15, 6))
    with session.assert_unchanged():
        override_menu = session.open_adjustment(attack_reply)
    session.click_button(GM, override_menu, label, faces=())
    assert session.get_damage("Bob") == expected_damage
    assert session.get_gear("Ann", "spent")["Handgun"] == 1


@covers("adjust.ask", "adjust.do")
@pytest.mark.usefixtures("card")
def test_adjust_modal_applies_the_same_dice_to_another_target(session):
    attack_reply = session.run_command(ANN, "/attack", target="Bob", faces=(10, 6))
    override_menu = session.open_adjustment(attack_reply)
    with session.assert_unchanged():
        modal = session.click_button(GM, override_menu, "Modifier or target…")
    assert [field.value for field in modal.fields] == ["0", "Bob", ""]
    session.submit_form(GM, modal, "2", "Ogre", "", faces=())
    assert (session.get_damage("Bob"), session.get_damage("Ogre")) == (0, 6 + 2)


@covers("/combat effect")
def test_effect_is_stored_after_a_failed_save_until_it_is_ended(session):
    options = {"target": "party", "name": "Dazzled"}
    effect_options = {"rounds": 3, "modifiers": "hit -4", "save": "CON"}
    session.run_command(GM, "/combat effect", faces=(16, 15), **options, **effect_options)
    assert "effects" not in session.get_sheet("Ann")
    expected_effect = {"name": "Dazzled", "rounds": 3, "modifiers": {"hit": -4}}
    assert session.get_sheet("Bob")["effects"] == [expected_effect]
    session.run_command(GM, "/combat effect", end=True, **options)
    assert "effects" not in session.get_sheet("Bob")


@covers("fight.review", "fight.end")
@pytest.mark.usefixtures("card")
def test_killed_foe_awards_100_xp_for_each_hit_die(session):
    [victory_reply] = session.run_command(GM, "/damage", target="Ogre", amount="30").followups
    with session.assert_unchanged():
        review = session.click_button(GM, victory_reply, "End the fight")
    session.click_button(GM, review, "End, with 200 XP each")
    assert_combat_ended(session, 200)


@covers("/combat end", "fight.parley", "fight.end")
@pytest.mark.usefixtures("card")
def test_foe_that_fled_awards_50_xp_for_each_hit_die(session):
    with session.assert_unchanged():
        review = session.run_command(GM, "/combat end")
        assert "1 still standing" in get_text(review)
        review = session.click_button(GM, review, "The rest fled")
    session.click_button(GM, review, "End, with 100 XP each")
    assert_combat_ended(session, 100)


@covers("fight.xp", "fight.end")
@pytest.mark.usefixtures("card")
def test_xp_modal_overrides_the_award(session):
    with session.assert_unchanged():
        modal = session.click_button(GM, session.run_command(GM, "/combat end"), "Change the XP…")
    session.submit_form(GM, modal, "75")
    assert_combat_ended(session, 75)


@covers("first.aid")
@pytest.mark.usefixtures("card")
def test_first_aid_button_heals_1d4_for_each_wounded_character(session):
    session.run_command(GM, "/damage", target="party", amount="9")
    end_reply = session.click_button(GM, session.run_command(GM, "/combat end"), "End the fight")
    session.click_button(ANN, end_reply, "First aid", faces=(4, 1))
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == (5, 8)


@covers("/negotiate", "fight.parley")
@pytest.mark.usefixtures("card")
def test_negotiation_with_a_lead_of_5_wins_the_foes_over(session):
    reply = session.run_command(ANN, "/negotiate", faces=(19, 12))  # Table 5: +3 against -2
    assert session.get_last_entry()["summary"] == "Ann negotiates: they will help the party"
    review = session.click_button(GM, reply, "End the fight: won over")
    session.click_button(GM, review, "End, with 200 XP each")
    assert_combat_ended(session, 200)


@covers("fight.start", "fight.begin")
def test_negotiation_with_a_deficit_of_5_starts_a_surprise_round(session):
    reply = session.run_command(ANN, "/negotiate", against="Gangboy", faces=(2, 19))
    with session.assert_unchanged():
        modal = session.click_button(GM, reply, "Start the fight, by surprise")
    session.submit_form(GM, modal, "Gangboy", "2")
    assert (session.get_combat()["round"], session.get_combat()["surprised"]) == (0, "party")
    assert session.get_combatant_sides() == PARTY_SIDES | {"Gangboy 1": "foes", "Gangboy 2": "foes"}
