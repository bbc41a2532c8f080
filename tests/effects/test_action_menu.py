"""The Act… menu."""

import pytest

from bot.services.round_cards import MAX_CARD_RESULTS
from cogs.component_ids.combat import OpenActionMenuId
from cogs.ui.render import render_message
from cogs.ui.reply import Select
from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text, list_components

OGRE = "Ogre AC 12 HP 37 attack +1 damage 1d4"
GRENADE = "Fragmentation Grenade"
GAMES_WITH_NAMED_FOES = {"traveller", "xerospace"}


def start_combat(session, foe=OGRE, count=2):
    """Start a combat with surprised foes, and advance it to Ann's turn."""
    session.run_command(GM, "/combat start", foe=foe, count=count, surprised="foes")
    if not session.get_turn("Ann").get("begun"):
        session.run_command(GM, "/combat next")


def open_menu(session, user_id=ANN):
    return session.use_component(user_id, OpenActionMenuId(session.get_combat()["id"]).encode())


def give_item(session, item_name):
    session.run_command(GM, "/party add", item=item_name)
    session.run_command(ANN, "/party take", item=item_name)


def find_menu(reply, placeholder):
    menus = list_components(reply, Select)
    return next((menu for menu in menus if menu.placeholder == placeholder), None)


def list_option_labels(reply, placeholder):
    return [option.label for option in find_menu(reply, placeholder).options]


def select_options(session, reply, placeholder, *labels, user_id=ANN, faces=None):
    menu = find_menu(reply, placeholder)
    values_by_label = {option.label: option.value for option in menu.options}
    values = [values_by_label[label] for label in labels]
    assert len(values) <= menu.max_selection_count
    return session.use_component(user_id, menu.id.encode(), *values, faces=faces)


@covers("act", "act.leave")
@pytest.mark.parametrize("game", GAMES)
def test_menu_changes_nothing_and_flight_can_be_undone(session, game):
    foe = (
        session.create_context().game.list_foe_names()[0] if game in GAMES_WITH_NAMED_FOES else OGRE
    )
    start_combat(session, foe)
    with session.assert_unchanged():
        menu = open_menu(session)
    assert menu.is_private
    assert not menu.edits_in_place
    assert bool(find_menu(menu, "Attack with…")) != ("Declare" in get_labels(menu))
    with pytest.raises(UserError, match="not your character"):
        session.click_button(BOB, menu, "Flee")
    reply = session.click_button(ANN, menu, "Flee")
    assert reply.closes_source
    assert not reply.is_private
    assert "Ann" not in session.get_combatant_sides()
    session.click_button(GM, reply, "Undo")
    assert session.get_combatant_sides()["Ann"] == "party"


@covers("act.aim", "act.attack")
def test_grenade_names_its_targets_before_rolling_and_works_once(session):
    give_item(session, GRENADE)
    start_combat(session, count=3)
    with session.assert_unchanged():
        page = select_options(session, open_menu(session), "Attack with…", GRENADE, faces=())
        page = select_options(session, page, "Another target…", "Ogre 3")
        page = select_options(session, page, "More targets…", "Ogre 1", "Bob")
        page = select_options(session, page, "Modes…", "Cover")
    assert page.edits_in_place
    assert "Ann will attack Ogre 3" in get_text(page)
    assert "Also Ogre 1\nOn the same side: Bob" in get_text(page)
    reply = session.click_button(ANN, page, "Attack")
    [attack] = reply.request.list_attacks()
    assert attack.target_ids == [session.get_id(name) for name in ("Ogre 3", "Bob", "Ogre 1")]
    assert attack.modes == ["cover"]
    assert reply.closes_source
    assert GRENADE not in session.get_gear("Ann")
    with session.assert_unchanged(), pytest.raises(UserError, match="turn"):
        session.click_button(ANN, page, "Attack")


def test_single_target_weapon_offers_no_more_targets_unless_a_mode_needs_them(session):
    start_combat(session)
    menu = open_menu(session)
    assert not find_menu(select_options(session, menu, "Attack with…", "Fists"), "More targets…")
    page = select_options(session, menu, "Attack with…", "Handgun")
    page = select_options(session, page, "Modes…", "Into melee")
    assert "Attack" not in get_labels(page)
    assert "Attack" in get_labels(select_options(session, page, "More targets…", "Bob"))


@covers("act.do", "act.on")
def test_kit_is_offered_only_for_the_wounded(session):
    start_combat(session)
    assert not find_menu(open_menu(session), "Use an item…")
    session.run_command(GM, "/damage", target="Bob", amount=9)
    page = select_options(session, open_menu(session), "Use an item…", "Med Kit")
    assert list_option_labels(page, "Choose a target…") == ["Bob"]
    reply = select_options(session, page, "Choose a target…", "Bob", faces=(2, 3))
    assert reply.closes_source
    assert session.get_gear("Ann", "spent")["Med Kit"] == 5
    assert session.get_turn("Ann")["over"]


def test_reload_is_offered_only_after_a_shot(session):
    start_combat(session)
    assert "Reload Handgun" not in get_labels(open_menu(session))
    session.run_command(ANN, "/attack", target="Ogre 1")
    session.run_command(GM, "/combat next")
    if not session.get_turn("Ann").get("begun"):
        session.run_command(GM, "/combat next")
    session.click_button(ANN, open_menu(session), "Reload Handgun")
    assert session.get_gear("Ann", "spent")["Handgun"] == 0


def test_throw_works_once_although_the_turn_continues(session):
    start_combat(session)
    menu = open_menu(session)
    select_options(session, menu, "Throw for…", "DEX", faces=(20,))
    with pytest.raises(UserError, match="out of date"):
        select_options(session, menu, "Throw for…", "DEX", faces=())
    session.click_button(ANN, open_menu(session), "Delay")
    assert session.get_turn("Ann")["delayed"]
    assert "Delay" not in get_labels(open_menu(session))


def test_power_asks_for_its_target(session):
    for field_name, value in ("Classes", "Diplomat 10"), ("Powers", "Psionic Shock"):
        session.run_command(GM, "/character edit", character="Ann", number=field_name, value=value)
    start_combat(session)
    page = select_options(session, open_menu(session), "Use a psychic power…", "Psionic Shock")
    assert list_option_labels(page, "Choose a target…")[:2] == ["Ogre 1", "Ogre 2"]
    select_options(session, page, "Choose a target…", "Ogre 2")
    assert session.get_turn("Ann")["over"]


@covers("act.menu")
def test_gm_chooses_a_foe_whose_surrender_is_a_defeat(session):
    session.run_command(GM, "/combat start", foe=OGRE, count=2, surprised="party")
    with pytest.raises(UserError, match="not your turn"):
        open_menu(session)
    menu = select_options(session, open_menu(session, GM), "Choose…", "Ogre 2", user_id=GM)
    assert menu.is_private
    reply = session.click_button(GM, menu, "Surrender")
    assert not reply.is_private
    combat = session.create_context().combats.require_current()
    assert [foe.character.name for foe in combat.list_active_combatants("foes")] == ["Ogre 1"]
    assert [defeat.defeat_type for defeat in combat.list_defeats()] == ["subdued"]
    session.run_command(GM, "/combat remove", target="Ogre 2")
    assert [defeat["fate"] for defeat in session.get_combat()["gone"]] == ["subdued"]


def test_last_hero_to_flee_offers_the_end_of_the_combat(session):
    start_combat(session)
    session.click_button(BOB, open_menu(session, BOB), "Flee")
    assert "End the fight" in get_labels(session.click_button(ANN, open_menu(session), "Flee"))
    assert "None of the party" in get_text(session.run_command(GM, "/combat show"))


def test_results_are_private_and_shown_on_the_card(session):
    start_combat(session)
    throw_reply = select_options(session, open_menu(session), "Throw for…", "DEX")
    page = select_options(session, open_menu(session), "Attack with…", "Handgun")
    attack_reply = session.click_button(ANN, page, "Attack")
    card_text = get_text(session.run_command(BOB, "/combat show"))
    for reply in throw_reply, attack_reply:
        assert reply.is_private
        assert not reply.followups
        assert get_text(reply).splitlines()[0] in card_text


def test_result_that_fills_the_card_posts_a_new_card(session):
    start_combat(session)
    for _ in range(MAX_CARD_RESULTS):
        reply = select_options(session, open_menu(session), "Throw for…", "DEX")
        if reply.followups:
            break
    [card] = reply.followups
    assert "Attack" in get_labels(card)
    assert not card.pinged_user_ids


def test_targets_of_a_full_combat_are_paginated_and_accumulate(session, caplog):
    give_item(session, GRENADE)
    start_combat(session, count=29)
    session.run_command(GM, "/combat add", foe=OGRE, count=29)
    page = select_options(session, open_menu(session), "Attack with…", GRENADE)
    page = select_options(session, page, "More targets…", "Ogre 2")
    page = session.click_button(ANN, session.click_button(ANN, page, "Next"), "Next")
    page = select_options(session, page, "More targets…", "Ogre 58")
    render_message(page)
    assert not caplog.records
    assert "Also Ogre 2, Ogre 58" in get_text(page)


@pytest.mark.parametrize("game", ["blaster"])
def test_blaster_offers_changes_of_cover(session):
    start_combat(session)
    assert "Leave cover" not in get_labels(open_menu(session))
    session.click_button(ANN, open_menu(session), "Hard cover")
    assert [effect["name"] for effect in session.get_sheet("Ann")["effects"]] == ["Hard cover"]
    assert get_labels(open_menu(session))[:2] == ["Soft cover", "Leave cover"]


@pytest.mark.parametrize("game", ["traveller"])
def test_traveller_offers_one_move_a_round(session):
    start_combat(session, "Pirate")
    session.click_button(ANN, open_menu(session), "Close in")
    menu = open_menu(session)
    assert not {"Close in", "Fall back"} & set(get_labels(menu))
    session.click_button(ANN, menu, "Evade")
    assert session.get_turn("Ann")["over"]


@pytest.mark.parametrize("game", ["vitality"])
def test_vitality_offers_to_stabilise_a_dying_ally(session):
    start_combat(session)
    assert "Stabilise Bob" not in get_labels(open_menu(session))
    session.run_command(GM, "/damage", target="Bob", amount=28)
    session.click_button(ANN, open_menu(session), "Stabilise Bob", faces=(20,))
    assert session.get_sheet("Bob")["stable"]


@pytest.mark.parametrize("game", ["xerospace"])
def test_xerospace_starts_the_declaration(session):
    start_combat(session, session.create_context().game.list_foe_names()[0])
    reply = session.click_button(ANN, open_menu(session), "Declare")
    assert reply.closes_source
    assert get_text(reply).startswith("Ann's turn")
