"""What the shared commands store in a campaign of the generic game."""

from contextlib import closing
from itertools import product

import pytest

from bot.exports.character import dump_character, load_character, parse_character_file
from bot.services.rolls import parse_single_roll
from bot.services.validation import validate_campaign
from rules.dice.histogram import summarize_odds
from rules.errors import UserError
from rules.generic.sheet import Sheet
from tests.support.command_session import (
    ANN,
    BOB,
    CHANNEL_ID,
    GM,
    CommandSession,
    create_user,
    get_text,
)


@pytest.fixture
def session():
    """A campaign in which Ann has two bonuses, and Bob has none."""
    session = CommandSession.start_campaign("generic")
    with closing(session.db):
        edit_field(session, ANN, "Bonuses", "Stealth +3, Sleight of Hand -1")
        yield session
        validate_campaign(session.create_context(), {CHANNEL_ID})


def edit_field(session, user_id, field_name, value, **options):
    return session.run_command(
        user_id, "/character edit", number=field_name, value=value, **options
    )


def load_stored_character(session, name="Ann"):
    return session.create_context().roster.find_character(name)


def test_quick_character_has_a_blank_sheet(session):
    assert load_stored_character(session, "Bob").sheet == Sheet()


def test_creation_form_stores_the_numbers(session):
    question = session.run_command(BOB, "/character create", name="Cy")
    form = session.click_button(BOB, question, "Fill in their numbers")
    session.submit_form(BOB, form, "14", "12", "sword: 2\nSTR −1", "Sword 1d8")
    assert load_stored_character(session, "Cy").sheet == Sheet(
        max_hp=14, defence=12, bonuses={"Sword": 2, "STR": -1}, usual_attack="Sword d8"
    )


def test_player_removes_a_bonus_and_undoes_it(session):
    edit_field(session, ANN, "stealth", "none")
    assert load_stored_character(session).sheet.bonuses == {"Sleight of Hand": -1}
    session.try_undo(ANN)
    assert load_stored_character(session).sheet.bonuses == {"Stealth": 3, "Sleight of Hand": -1}


def test_player_edits_neither_xp_nor_another_character(session):
    with pytest.raises(UserError, match="Only the GM can change XP"):
        edit_field(session, ANN, "XP", "500")
    with pytest.raises(UserError, match="not your character"):
        edit_field(session, BOB, "HP", "1", character="Ann")


def test_longest_list_of_bonuses_can_be_stored_and_edited(session):
    names = [f"{'X' * 28}{first}{second}" for first, second in product("abcde", "abcdef")]
    for value in -100, 100:
        edit_field(session, BOB, "Bonuses", ", ".join(f"{name} {value}" for name in names))
    assert load_stored_character(session, "Bob").sheet.bonuses == dict.fromkeys(names, 100)


def test_bonuses_work_in_rolls_macros_speech_and_odds(session):
    session.run_command(ANN, "/macro save", name="stealth", dice="100")
    session.run_command(ANN, "/macro save", name="palm", dice="d20+sleight of hand")
    assert get_text(session.run_command(ANN, "/roll", dice="palm+Stealth", faces=[10])).endswith(
        "= 12"
    )
    assert "Shh 13" in get_text(
        session.run_command(ANN, "/say", text="Shh [[d20+Stealth]]", faces=[10])
    )
    roll = parse_single_roll(session.create_context(ANN), "d20+Stealth")
    assert summarize_odds(roll).maximum == 23


def test_effect_modifies_a_named_bonus(session):
    session.run_command(GM, "/combat effect", target="Ann", name="Cloak", modifiers="stealth +2")
    [effect] = load_stored_character(session).sheet.effects
    assert effect.modifiers == {"Stealth": 2}


def test_request_includes_a_character_who_lacks_the_bonus(session):
    request = session.run_command(GM, "/gm request", what="Stealth", difficulty=12)
    session.click_button(
        GM, session.click_button(GM, request, "GM"), "Throw for the rest", faces=[10, 10]
    )
    log = get_text(session.run_command(ANN, "/log rolls"))
    assert "Ann, Stealth: success" in log
    assert "Bob, Stealth: failure" in log


def test_renamed_currency_is_stored_as_money_and_shown_by_its_own_name(session):
    session.run_command(GM, "/campaign rules", rule="Currency", setting="Gold (gp)")
    session.run_command(GM, "/party credits", amount="100 gold")
    session.run_command(ANN, "/party take", item="gold", quantity=30)
    assert load_stored_character(session).gear.credits == 30
    assert "70 gp" in get_text(session.run_command(ANN, "/party show"))
    with pytest.raises(UserError, match="create gold"):
        session.run_command(ANN, "/party credits", amount="5")


def test_homebrew_weapon_damages_a_foe_and_undo_restores_it(session):
    session.run_command(GM, "/campaign rules", rule="Dice", setting="4dF")
    stats = "damage 1d12, skill Stealth, price 0"
    session.run_command(GM, "/gm homebrew", name="Knife", kind="weapon", stats=stats)
    session.run_command(ANN, "/gear buy", item="Knife")
    initiative_faces = [3] * 4 + [2] * 4 + [1] * 4
    session.run_command(GM, "/combat start", foe="Ogre AC 2 HP 37", faces=initiative_faces)
    session.run_command(ANN, "/attack", rolled=-1, faces=[12])
    assert load_stored_character(session, "Ogre").sheet.hp == 25
    session.try_undo(GM)
    assert load_stored_character(session, "Ogre").sheet.hp == 37


def test_consumable_item_is_used_up(session):
    session.run_command(GM, "/gm homebrew", name="Potion", kind="item", stats="consumed, price 0")
    session.run_command(ANN, "/gear buy", item="Potion")
    session.run_command(ANN, "/gear use", item="Potion")
    assert not load_stored_character(session).gear.stacks


def test_xp_is_a_counter_that_stops_at_zero(session):
    session.run_command(GM, "/xp", amount="5000")
    session.run_command(GM, "/xp", amount="-6000", character="Bob")
    assert load_stored_character(session).sheet.xp == 5000
    assert load_stored_character(session, "Bob").sheet.xp == 0
    with pytest.raises(UserError, match="no levels"):
        session.run_command(ANN, "/levelup")


def test_character_file_round_trips_unless_its_bonuses_are_invalid(session):
    context = session.create_context()
    character = load_stored_character(session)
    file = parse_character_file(dump_character(context, character))
    assert load_character(context, file).sheet == character.sheet
    file.sheet["bonuses"] = {"d6": 1}
    with pytest.raises(UserError, match="invalid name"):
        load_character(context, file)


def test_currency_cannot_take_the_name_of_an_item(session):
    session.run_command(GM, "/party add", item="Gold", quantity=7)
    with pytest.raises(UserError, match="already an item called Gold"):
        session.run_command(GM, "/campaign rules", rule="Currency", setting="Gold (gp)")
    assert not session.create_context().campaign.house_rules


def test_adjusted_attack_keeps_the_dice_formula_of_its_time(session):
    session.run_command(GM, "/combat start", foe="Ogre HP 30 defence 10", surprised="foes")
    attack_reply = session.run_command(GM, "/attack", target="Ogre", character="Ann", faces=(9,))
    session.run_command(GM, "/campaign rules", rule="Dice", setting="2d6")
    choices = session.open_adjustment(attack_reply)
    assert "d20 (9)" in get_text(session.click_button(GM, choices, "Hit", faces=(4,)))
    context = session.create_context()
    assert context.roster.find_character("Ogre").sheet.hp == 26
    assert context.campaign.house_rules == {"Dice": "2d6"}


def test_attack_cannot_kill_a_player_character(session):
    for _ in range(2):
        session.run_command(ANN, "/attack", target="Bob", weapon="1000")
    assert not session.create_context().roster.find_character("Bob").sheet.is_dead


@pytest.mark.parametrize("throw_name", ["2d6", "Stealth DC 15", "Stealth 15", "4dF"])
def test_throw_name_with_dice_or_a_difficulty_is_rejected(session, throw_name):
    with pytest.raises(UserError, match="only the bonus's name"):
        session.run_command(ANN, "/throw", what=throw_name, faces=())


def test_players_luck_report_of_the_gm_omits_the_dice_of_npcs(session):
    session.run_command(GM, "/gm npc", name="Spy", kind="HP 23; Notice +7", known=True)
    session.run_command(GM, "/throw", what="Notice", character="Spy", faces=(3,))
    session.run_command(GM, "/roll", dice="d8", faces=(5,))
    report = get_text(session.run_command(ANN, "/log luck", player=create_user(GM)))
    assert "d8" in report
    assert "d20" not in report
    assert "d20" in get_text(session.run_command(GM, "/log luck"))
