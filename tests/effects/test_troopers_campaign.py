"""Colonial Troopers through the shared commands: creation, throws, loot, XP and lookup."""

import pytest

from rules.errors import UserError
from tests.support.command_session import ANN, GM, NEWCOMER, get_labels, get_text


def edit_character(session, field_name, value):
    session.run_command(GM, "/character edit", character="Ann", number=field_name, value=value)


def test_quick_character_has_the_race_that_the_dice_choose_and_can_shoot(session):
    options = {"name": "Cy", "concept": "Agent", "quick": True}
    session.run_command(NEWCOMER, "/character create", faces=(2, 2, 1, 4, 1, 1, 1), **options)
    sheet = session.get_sheet("Cy")
    assert (sheet["race"], sheet["scores"]["INT"]) == ("Rackni", 14 + 2)
    session.run_command(NEWCOMER, "/attack", target="Bob", faces=(8, 3))  # BHB +1, DEX +1
    assert session.get_damage("Bob") == 3 + 2


def test_dex_save_of_a_pilot_adds_2(session):
    edit_character(session, "Classes", "Pilot 1")
    sheet_reply = session.run_command(ANN, "/sheet")
    session.select_option(ANN, sheet_reply, "DEX save", faces=(11,))  # ST 13
    assert session.get_last_entry()["summary"].startswith("Ann, DEX save: success")


def test_sale_states_the_xp_for_loot_and_awards_none(session):
    session.run_command(GM, "/party add", item="Auto Gun")
    session.run_command(ANN, "/party take", item="Auto Gun")
    reply = session.run_command(ANN, "/gear sell", item="Auto Gun")
    assert "If it was loot, the GM awards 1,000 XP" in get_text(reply)
    assert (session.get_gear("Ann")["Credits"], session.get_xp("Ann")) == (2_000, 0)


def test_foe_that_is_stunned_at_the_end_of_a_combat_awards_half_xp(session):
    session.run_command(GM, "/combat start", foe="Bug-Eyed Monster")
    effect = {"target": "Bug-Eyed Monster", "name": "Stunned", "rounds": 5, "helpless": True}
    session.run_command(GM, "/combat effect", **effect)
    session.click_button(GM, session.run_command(GM, "/combat end"), "End, with 500 XP each")
    assert (session.get_xp("Ann"), session.get_xp("Bob")) == (500, 500)


def test_becoming_a_trooper_states_its_cost_and_can_be_undone(session):
    session.run_command(GM, "/xp", amount="1000", character="Ann")
    session.run_command(GM, "/gear buy", item="Sniper Rifle", price="0", character="Ann")
    session.run_command(GM, "/gear sell", item="Sniper Rifle", price="11000", character="Ann")
    reply = session.run_command(ANN, "/levelup")
    for label in "Trooper 1", "Trooper":
        reply = session.click_button(ANN, reply, label)
    assert "Paid 12,000 Cr" in get_text(reply)
    assert "Credits" not in session.get_gear("Ann")
    session.try_undo(GM)
    assert (session.get_gear("Ann")["Credits"], session.get_xp("Ann")) == (12_000, 1_000)


def test_failed_negotiation_by_another_class_offers_to_start_a_combat(session):
    edit_character(session, "Classes", "Mercenary 1")
    reply = session.run_command(ANN, "/negotiate", faces=(2, 19))
    assert "form up to attack" in get_text(reply)
    assert "Start the fight" in get_labels(reply)


def test_exhausted_character_cannot_attack_until_they_have_rested(session):
    edit_character(session, "STR", "3")
    session.run_command(ANN, "/gear buy", item="Shiv")
    session.run_command(ANN, "/throw", what="Endurance", faces=(10,))
    with pytest.raises(UserError, match="is resting"):
        session.run_command(ANN, "/attack", target="Bob")
    session.run_command(GM, "/rest", minutes=1)
    assert "effects" not in session.get_sheet("Ann")


def test_lookup_opens_the_entry_for_each_name_in_the_book(session):
    expected_text_by_name = {
        "BEM": "Bug-Eyed Monster",
        "Binding": "1d4",
        "Clandestine Mines": "Claymore Mine",
        "Constitution": "each hit die",
        "Dean Drive": "reactionless",
        "Disease": "one attribute",
        "Dropship": "ramjet",
        "Hellfire Rockets": "Hellfire III",
        "Loyalty": "bribe",
        "Mass Driver": "magnetic",
        "Mass Stopper": "Mass Tanglefoot Projector",
        "Mental Spoofer": "Psionic Chameleon Kit",
        "Movement": "60/120/180",
        "Pikru": "0.7 G",
        "Psionic Defense": "Psionic Repeller",
        "Psionic Deflector": "Psionic Shield",
        "Sleep Gas Projector": "Sleep Gas Bomb",
        "Smoke Bomb": "Smoke Rocket",
        "Sunstroke": "The GM decides",
        "Tanglefoot Field": "Stopper Bomb",
        "zero gravity": "1/6 G",
    }
    for name, expected_text in expected_text_by_name.items():
        assert expected_text in get_text(session.run_command(GM, "/lookup", name=name)), name


def test_item_can_be_bought_by_an_alias(session):
    session.run_command(GM, "/gear buy", item="Mag Rifle", price="0", character="Ann")
    assert session.get_gear("Ann")["Auto Gun"] == 1


def test_npc_on_the_party_side_does_not_intercept_an_allied_missile(session):
    session.run_command(GM, "/gm npc", name="Guide", kind="AC 10 HP 50", known=True)
    session.run_command(GM, "/gear buy", item="Counterrocket", price="0", character="Guide")
    session.run_command(GM, "/gear buy", item="Hellfire I", price="0", character="Ann")
    session.run_command(GM, "/combat start", foe="Gangboy")
    session.run_command(GM, "/combat add", foe="Guide", side="party")
    options = {"character": "Ann", "target": "Guide", "weapon": "Hellfire I"}
    session.run_command(GM, "/attack", faces=(19, 1, 1, 1, 1, 1), **options)
    assert session.get_damage("Guide") == 5
    assert session.get_gear("Guide")["Missile Counterrocket"] == 1
