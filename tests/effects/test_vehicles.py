"""/vehicle, and the vehicles and ships that are bought, added or brought by a character."""

import pytest

from bot.services import character_creation, characters
from bot.services.validation import validate_campaign
from cogs.component_ids.combat import OpenOrdersId
from cogs.ui.reply import Select
from rules.core.character import NewCharacter
from rules.core.forecast import Scenario, run_forecast
from rules.core.inventory import ItemStack
from rules.errors import UserError
from tests.effects.effect_session import DIPLOMAT_GEAR, HOLD_SUBJECT, create_session
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text, list_components

_OGRE = "Ogre AC 12 HP 500 HD 1 damage 1d4+20"


@pytest.fixture
def tank_id(session):
    """The party has a Tank, which Ann and Bob are aboard."""
    session.run_command(GM, "/party add", item="Tank")
    session.run_command(GM, "/vehicle board", target="party")
    return session.get_id("Tank")


def start_combat(session):
    """Start a combat against an Ogre, in which the party has the first turn."""
    return session.run_command(GM, "/combat start", foe=_OGRE, faces=(6, 1))


def assert_valid(session):
    validate_campaign(session.create_context(), [session.channel_id])


def test_bought_vehicles_are_containers_and_undo_removes_them(session):
    session.run_command(GM, "/party credits", amount="400000", earned=False)
    session.run_command(ANN, "/gear buy", item="Tank", quantity=2, pay_from="party")
    assert session.list_names("container") == ["Tank", "Tank 2"]
    assert session.get_gear("Ann") == DIPLOMAT_GEAR
    assert session.get_sheet("Tank")["extra_hp"] == 28
    assert_valid(session)
    session.run_command(ANN, "/undo")
    assert session.list_names("container") == []
    assert session.list_names("character") == ["Ann", "Bob"]
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 400_000}


def test_vehicles_past_the_container_limit_are_rejected(session):
    with session.assert_unchanged(), pytest.raises(UserError, match="20 containers"):
        session.run_command(GM, "/party add", item="APC", quantity="21")


@covers("/vehicle convert")
def test_convert_replaces_one_stored_item(session):
    session.run_command(GM, "/party add", item="Rope", quantity="2")
    session.db.execute("UPDATE stacks SET name = 'APC', key = 'apc' WHERE holder = 'container/0'")
    session.run_command(ANN, "/vehicle convert", item="apc", name="Betsy")
    assert session.get_stacks(HOLD_SUBJECT) == {"APC": 1}
    assert session.get_record("container", session.get_id("Betsy"))["vehicle"] == {"name": "APC"}
    assert_valid(session)


@covers("/vehicle board", "/vehicle leave", "/vehicle list")
def test_characters_board_and_leave(session, tank_id):
    session.run_command(ANN, "/vehicle leave")
    session.run_command(ANN, "/vehicle board")
    assert session.get_profile("Ann")["vehicle_id"] == tank_id
    session.run_command(ANN, "/vehicle leave")
    assert "vehicle_id" not in session.get_profile("Ann")
    assert "1/4 aboard: Bob" in get_text(session.run_command(ANN, "/vehicle list"))
    with pytest.raises(UserError, match="not your character"):
        session.run_command(ANN, "/vehicle leave", target="Bob")


@covers("/vehicle sell")
def test_only_an_empty_vehicle_is_sold(session, tank_id):
    with pytest.raises(UserError, match="is aboard"):
        session.run_command(ANN, "/vehicle sell", vehicle="Tank")
    session.run_command(GM, "/vehicle leave", target="party")
    session.run_command(ANN, "/party stow", item="Handgun", container="Tank")
    with pytest.raises(UserError, match="not empty"):
        session.run_command(ANN, "/vehicle sell", vehicle="Tank")
    session.run_command(ANN, "/undo")
    session.run_command(ANN, "/vehicle sell", vehicle="Tank")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 100_000}
    assert (session.list_names("container"), session.get_record("sheet", tank_id)) == ([], None)
    session.run_command(ANN, "/undo")
    assert session.get_id("Tank", "container") == tank_id
    assert_valid(session)


def test_a_player_can_remove_but_not_sell_a_vehicle_that_they_added(session):
    session.run_command(ANN, "/party add", item="Air Car")
    with pytest.raises(UserError, match="Only the GM"):
        session.run_command(ANN, "/vehicle sell", vehicle="Air Car")
    session.run_command(ANN, "/party containers", remove="Air Car")
    assert session.list_names("character") == ["Ann", "Bob"]


def test_the_vehicle_is_attacked_in_place_of_its_crew(session, tank_id):
    start_combat(session)
    assert session.get_combatant_sides()["Tank"] == "party"
    with pytest.raises(UserError, match="Bob is aboard Tank"):
        session.run_command(ANN, "/attack", target="Bob")
    session.run_command(GM, "/attack", character="Ogre", faces=(17, 2))  # 18 hits AC 18
    assert (session.get_damage("Tank"), session.get_damage("Ann")) == (22 - 15, 0)
    assert_valid(session)


def test_each_mounted_weapon_has_one_gunner_in_a_round(session, tank_id):
    start_combat(session)
    session.run_command(ANN, "/attack", faces=(15, 1, 2, 3, 4, 5, 6))
    assert session.get_damage("Ogre") == 21
    with pytest.raises(UserError, match="has fired that weapon"):
        session.run_command(BOB, "/attack", weapon="Tank Gun")
    context = session.create_context()
    bob = context.roster.find_character("Bob")
    assert context.game.list_weapon_names(bob)[0] == "Heavy Machine Gun"


def test_a_stowed_machine_gun_is_mounted_and_boarding_ends_the_turn(session):
    session.run_command(GM, "/party add", item="APC")
    session.run_command(GM, "/party add", item="Light Machine Gun", container="APC")
    session.run_command(ANN, "/vehicle board")
    start_combat(session)
    session.run_command(BOB, "/vehicle board")
    assert session.get_turn("Bob")["over"]
    session.run_command(ANN, "/attack")
    assert session.get_turn("APC")["used"] == ["Light Machine Gun"]


def test_destruction_puts_the_crew_out_and_undo_restores_it(session, tank_id):
    start_combat(session)
    reply = session.run_command(GM, "/damage", target="Tank", amount="28")
    assert "destroyed" in get_text(reply)
    assert "vehicle_id" not in session.get_profile("Ann")
    assert session.get_damage("Ann") == 0
    with pytest.raises(UserError, match="destroyed"):
        session.run_command(ANN, "/vehicle board")
    session.run_command(GM, "/undo")
    assert session.get_profile("Ann")["vehicle_id"] == tank_id


def test_undo_does_not_return_a_character_to_a_destroyed_vehicle(session, tank_id):
    session.run_command(ANN, "/vehicle leave")
    session.run_command(GM, "/damage", target="Tank", amount="28")
    with session.assert_unchanged(), pytest.raises(UserError, match="destroyed"):
        session.run_command(ANN, "/undo")


def test_a_full_vehicle_rejects_boarding(session):
    session.run_command(GM, "/party add", item="Air Car")
    for name in "Gus", "Hal", "Ida":
        session.run_command(ANN, "/troopers hire", name=name, job="Guard", faces=(18, 4))
    with pytest.raises(UserError, match="4 of 4 seats"):
        session.run_command(GM, "/vehicle board", target="party, Gus, Hal, Ida")


@covers("/vehicle repair")
def test_damage_persists_until_it_is_repaired(session, tank_id):
    session.run_command(GM, "/damage", target="Tank", amount="10")
    session.run_command(GM, "/rest", target="Tank", days=30)
    session.run_command(ANN, "/vehicle repair", amount=4)
    assert session.get_damage("Tank") == 6
    session.run_command(GM, "/damage", target="Tank", amount="99")
    with pytest.raises(UserError, match="Only the GM"):
        session.run_command(ANN, "/vehicle repair")
    session.run_command(GM, "/vehicle repair", amount=1)
    assert (session.get_damage("Tank"), session.get_sheet("Tank").get("dead")) == (27, None)


@pytest.mark.parametrize(("damage", "expected_win_count"), [("1d4+11", 3), ("1d4+99", 0)])
def test_the_forecast_protects_the_crew_until_the_vehicle_is_destroyed(
    session, tank_id, damage, expected_win_count
):
    foe = f"Ogre AC 12 HP 300 HD 20 damage {damage}"
    session.run_command(GM, "/combat start", foe=foe)
    scenario = Scenario.from_combat(session.create_context().combats.require_current())
    forecast = run_forecast(scenario, seed=1, trial_count=3)
    assert forecast.win_count == expected_win_count
    assert forecast.death_count == 3 - expected_win_count


def test_the_card_names_the_vehicle_and_foes_attack_it(session, tank_id):
    card = session.run_command(GM, "/combat start", foe=_OGRE, faces=(1, 6)).followups[-1]
    assert "Ann 20/20 HP · aboard Tank" in get_text(card)
    panel = session.use_component(GM, OpenOrdersId(session.get_combat()["id"]).encode())
    target_menu = list_components(panel, Select)[0]
    assert [option.label for option in target_menu.options] == ["Any target", "Tank"]
    session.select_option(GM, panel, "Tank")
    session.click_button(GM, card, "Foes attack", faces=(17, 2))
    assert (session.get_damage("Tank"), session.get_damage("Ann")) == (22 - 15, 0)


def test_the_action_menu_offers_mounted_weapons_leaving_and_boarding(session, tank_id):
    card = start_combat(session).followups[-1]
    menu = session.click_button(ANN, card, "Act…")
    weapon_names = [option.label for option in list_components(menu, Select)[0].options]
    assert weapon_names == ["Tank Gun", "Heavy Machine Gun", "Light Machine Gun", "Handgun"]
    assert "Board Tank" not in get_labels(menu)
    session.click_button(ANN, menu, "Leave Tank")
    assert "vehicle_id" not in session.get_profile("Ann")
    session.click_button(ANN, session.click_button(ANN, card, "Act…"), "Board Tank")
    assert session.get_profile("Ann")["vehicle_id"] == tank_id
    assert session.get_turn("Ann")["over"]


def test_a_vehicle_cannot_join_the_foes_or_be_exported_as_a_character(session):
    session.run_command(GM, "/party add", item="Tank")
    with session.assert_unchanged(), pytest.raises(UserError, match="can't join the foes"):
        session.run_command(GM, "/combat start", foe="Tank")
    with pytest.raises(UserError, match="is a vehicle"):
        characters.find_exportable_character(session.create_context(), "Tank")


def test_renaming_a_vehicle_renames_its_container(session, tank_id):
    session.run_command(GM, "/character edit", character="Tank", name="Betsy")
    assert session.list_names("container") == ["Betsy"]
    with pytest.raises(UserError, match="is a vehicle"):
        session.run_command(GM, "/character retire", character="Betsy")


def test_the_validator_rejects_a_vehicle_without_its_container(session, tank_id):
    session.db.execute("DELETE FROM records WHERE subject = ?", (f"container/{tank_id}",))
    with pytest.raises(UserError, match="must both be a vehicle"):
        assert_valid(session)


def test_a_travellers_ship_becomes_a_container_with_its_note():
    session = create_session("traveller")
    context = session.create_context()
    sheet = context.roster.find_character("Ann").sheet.model_copy(deep=True)
    ship = ItemStack("Free Trader", "30 years of payments left", quantity=1)
    admission = character_creation.admit_entered_character(
        context, "Jamison", NewCharacter(sheet, [ship])
    )
    [container] = admission.vehicles
    assert container.name == "Free Trader"
    assert context.containers.get_vehicle_item(container.id).note == ship.note
    assert not admission.character.gear.stacks
    session.db.close()
