"""/gear and the shop, at the prices of Colonial Troopers."""

import pytest

from rules.errors import UserError
from tests.effects.effect_session import DIPLOMAT_GEAR, HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, BOB, GM, get_text


@covers("/gear show", "gear.page")
def test_show_paginates_the_stored_gear(session):
    for index in range(10, 19):
        session.run_command(GM, "/party add", item=f"Crate {index}")
        session.run_command(BOB, "/party take", item=f"Crate {index}")
    with session.assert_unchanged():
        first_page = session.run_command(ANN, "/gear show", character="Bob")
        second_page = session.click_button(ANN, first_page, "Next")
    assert "Handgun · equipped · 10/10" in get_text(first_page)
    assert "Med Kit" not in get_text(first_page)
    assert "Med Kit · 20/20" in get_text(second_page)


@covers("/gear shop", "shop", "buy")
def test_shop_offers_affordable_items_and_sells_the_selected_one(session):
    with session.assert_unchanged():
        reply = session.select_option(ANN, session.run_command(ANN, "/gear shop"), "Armour")
    [_, menu] = [component for component in reply.components if hasattr(component, "options")]
    names = {option.value for option in menu.options}
    assert "Light Armor Vest" in names  # 300 Cr
    assert not any("Tactical" in name for name in names)  # 2,000 Cr
    session.select_option(ANN, reply, "Light Armor Vest", menu_index=1)
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Credits": 700, "Light Armor Vest": 1}


@covers("/gear buy")
def test_buy_charges_the_character_or_the_purse(session):
    session.run_command(ANN, "/gear buy", item="Handgun", quantity=2)
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Credits": 600, "Handgun": 3}
    session.run_command(GM, "/party credits", amount="500")
    session.run_command(BOB, "/gear buy", item="Handgun", pay_from="party")
    assert session.get_gear("Bob") == DIPLOMAT_GEAR | {"Handgun": 2}
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 300}


@covers("/gear sell")
def test_sell_pays_half_of_the_list_price(session):
    session.run_command(ANN, "/gear buy", item="Net Gun", quantity=2)  # 500 Cr each
    session.run_command(ANN, "/gear sell", item="Net Gun")
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Credits": 250, "Net Gun": 1}


@covers("/gear sell", "petition")
def test_sale_at_an_agreed_price_takes_effect_on_approval(session):
    with session.assert_unchanged():
        approval_request = session.run_command(ANN, "/gear sell", item="Med Kit", price="900")
    session.click_button(GM, approval_request, "Approve")
    assert session.get_gear("Ann") == {"Credits": 1900, "Handgun": 1}


@covers("/gear equip")
def test_equip_off_clears_the_slot_and_equip_fills_it(session):
    session.run_command(ANN, "/gear equip", item="Handgun", off=True)
    assert "equipped" not in session.get_sheet("Ann")
    session.run_command(ANN, "/gear equip", item="Handgun")
    assert session.get_sheet("Ann")["equipped"] == {"weapon": "handgun"}


@covers("equip")
def test_equip_button_equips_the_purchase(session):
    reply = session.run_command(ANN, "/gear buy", item="Vibro-dagger")
    assert session.get_sheet("Ann")["equipped"] == {"weapon": "handgun"}
    session.click_button(ANN, reply.followups[0], "Equip")
    assert session.get_sheet("Ann")["equipped"] == {"weapon": "vibrodagger"}


@covers("/gear use")
@pytest.mark.parametrize(("patient", "expected_damage"), [(None, (4, 9)), ("Bob", (9, 4))])
def test_use_heals_the_patient_from_the_kit_of_the_user(session, patient, expected_damage):
    session.run_command(GM, "/damage", target="party", amount="9")
    session.run_command(ANN, "/gear use", item="Med Kit", on=patient, faces=(2, 3))
    assert (session.get_damage("Ann"), session.get_damage("Bob")) == expected_damage
    assert session.get_gear("Ann", "spent")["Med Kit"] == 5
    assert session.get_gear("Bob", "spent")["Med Kit"] == 0


@covers("/gear use", "petition")
def test_harmful_item_takes_effect_on_the_consent_of_the_patient(session):
    session.run_command(GM, "/gear buy", item="Purge Kit", price="0", character="Ann")
    with session.assert_unchanged():
        approval_request = session.run_command(ANN, "/gear use", item="Purge Kit", on="Bob")
    session.click_button(BOB, approval_request, "Approve", faces=(15, 1, 3))
    assert session.get_sheet("Bob")["scores"]["STR"] == 10 - 3
    assert session.get_gear("Ann") == DIPLOMAT_GEAR | {"Purge Kit": 1}


@covers("/gear give")
def test_give_transfers_between_characters(session):
    session.run_command(ANN, "/gear give", item="Med Kit", to="Bob")
    assert session.get_gear("Ann") == {"Credits": 1000, "Handgun": 1}
    assert session.get_gear("Bob") == DIPLOMAT_GEAR | {"Med Kit": 2}


@pytest.mark.parametrize("game", ["troopers", "blaster"])
def test_only_the_gm_can_overload_another_players_character(session, game):
    gift = {"item": "Med Kit" if game == "troopers" else "Blaster Rifle", "quantity": 30}
    session.run_command(GM, "/party add", **gift)
    session.run_command(ANN, "/party take", **gift)
    with session.assert_unchanged(), pytest.raises(UserError, match="would overload"):
        session.run_command(ANN, "/gear give", to="Bob", **gift)
    session.run_command(GM, "/gear give", to="Bob", character="Ann", **gift)
    assert session.get_gear("Bob")[gift["item"]] == 31

    session.run_command(GM, "/party add", item="Letter")  # no encumbrance
    session.run_command(ANN, "/party take", item="Letter")
    session.run_command(ANN, "/gear give", item="Letter", to="Bob")
    assert session.get_gear("Bob")["Letter"] == 1


@pytest.mark.parametrize("is_npc", [False, True])
def test_only_the_gm_can_give_an_item_to_a_foe(session, is_npc):
    if is_npc:
        session.run_command(GM, "/gm npc", name="Mercenary", kind="Mercenary 3", known=True)
    session.run_command(GM, "/combat start", foe="Mercenary" if is_npc else "Mercenary 3")
    gift = {"item": "Handgun", "to": "Mercenary"}
    with session.assert_unchanged(), pytest.raises(UserError, match="give an item to a foe"):
        session.run_command(ANN, "/gear give", **gift)
    session.run_command(GM, "/gear give", character="Ann", **gift)
    assert "Handgun" not in session.get_gear("Ann")


@covers("/gear drop")
def test_drop_deletes_the_stack(session):
    session.run_command(ANN, "/gear drop", item="Med Kit")
    assert session.get_gear("Ann") == {"Credits": 1000, "Handgun": 1}
    assert session.get_stacks(HOLD_SUBJECT) == {}


@covers("/gear pay")
@pytest.mark.parametrize(
    ("payee", "expected_bob_credits", "expected_hold"),
    [(None, 1000, {}), ("Bob", 1250, {}), ("party", 1000, {"Credits": 250})],
)
def test_pay_transfers_or_spends_credits(session, payee, expected_bob_credits, expected_hold):
    session.run_command(ANN, "/gear pay", amount="250", to=payee)
    assert session.get_gear("Ann")["Credits"] == 750
    assert session.get_gear("Bob")["Credits"] == expected_bob_credits
    assert session.get_stacks(HOLD_SUBJECT) == expected_hold
