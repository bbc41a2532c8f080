"""The hold's board, the shop and the gear panel, used without typed commands."""

import pytest

from cogs.ui.pagination import count_text_rows
from cogs.ui.render import render_message
from cogs.ui.reply import Select
from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.effect_session import DIPLOMAT_GEAR, HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    GM,
    CommandSession,
    get_labels,
    get_text,
    list_components,
)


def select_values(session, user_id, reply, *values):
    """Select `values` in the last menu of `reply`."""
    menu = list_components(reply, Select)[-1]
    assert set(values) <= {option.value for option in menu.options}
    assert len(values) <= menu.max_selection_count
    return session.use_component(user_id, menu.id.encode(), *values)


def list_public_texts(panel):
    return [get_text(followup) for followup in panel.followups if not followup.is_private]


def stock_hold(session, loot):
    """Add `loot` as the GM, and return the board."""
    session.run_command(GM, "/party add", item=loot)
    return session.run_command(ANN, "/party show")


def open_item(session, key, panel=None):
    panel = panel or session.use_component(ANN, "gear.open:0")
    return select_values(session, ANN, panel, key)


def test_board_totals_use_the_catalogue_unless_a_stack_overrides_it(session):
    board = stock_hold(session, "2 Handgun, Egg, 50 Cr")
    assert "50 Cr · goods 400 Cr · load 2" in get_text(board)
    session.db.execute("UPDATE stacks SET price = 7, encumbrance = 0.25 WHERE key != 'credits'")
    assert "goods 21 Cr · load 0.75" in get_text(session.refresh_live_message(board))


@covers("hold.open", "hold.form", "hold.submit")
def test_private_board_adds_and_splits_and_updates_itself(session):
    board = session.use_component(GM, "hold.open")
    board = session.submit_form(GM, session.click_button(GM, board, "Add"), "Rope\n2 Flare, 101 Cr")
    assert session.get_stacks(HOLD_SUBJECT) == {"Rope": 1, "Flare": 2, "Credits": 101}
    assert (board.is_private, board.edits_in_place) == (True, True)
    assert [followup.is_private for followup in board.followups] == [False]
    session.submit_form(ANN, session.click_button(ANN, board, "Split"), "101")
    assert session.get_gear("Bob")["Credits"] == 1050
    with pytest.raises(UserError, match="not an item"):
        session.submit_form(ANN, session.click_button(ANN, board, "Add"), "500 Cr")


@covers("equip.list")
def test_board_takes_items_and_money_and_offers_to_equip(session):
    board = stock_hold(session, "2 Vibro-dagger, Light Armor Vest, 50 Cr")
    form = select_values(session, ANN, board, "vibrodagger", "lightarmorvest", "credits")
    reply = session.submit_form(ANN, form, form.fields[0].value.replace("50", "20"))
    assert session.get_stacks(HOLD_SUBJECT) == {"Vibro-dagger": 1, "Credits": 30}
    [offer] = reply.followups
    assert offer.is_private
    select_values(session, ANN, offer, "vibrodagger", "lightarmorvest")
    assert set(session.get_sheet("Ann")["equipped"].values()) == {"vibrodagger", "lightarmorvest"}


def test_board_stows_items_and_money(session):
    menu = session.click_button(ANN, session.run_command(ANN, "/party show"), "Stow")
    form = select_values(session, ANN, menu, "medkit", "credits")
    assert session.submit_form(ANN, form, "Med Kit: all\nCredits: 300").closes_source
    assert session.get_stacks(HOLD_SUBJECT) == {"Med Kit": 1, "Credits": 300}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rope", "a colon"),
        ("Rope: 0", "is 0"),
        ("Rope: 1\nrope: 1", "twice"),
        ("Rope: 1\nFlare: 9", "has only"),
        ("Rope: 1\n" * 11, "10 lines"),
    ],
)
def test_invalid_amounts_change_nothing(session, text, message):
    form = select_values(session, ANN, stock_hold(session, "2 Rope, Flare"), "rope", "flare")
    with session.assert_unchanged(), pytest.raises(UserError, match=message):
        session.submit_form(ANN, form, text)


@covers("hold.sell.list", "hold.sell")
def test_sale_from_the_hold_pays_the_purse(session):
    menu = session.click_button(ANN, stock_hold(session, "Handgun, Light Armor Vest"), "Sell")
    select_values(session, ANN, menu, "handgun", "lightarmorvest")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 250}


@pytest.mark.parametrize(
    ("user_id", "text", "expected_credits"),
    [(ANN, "Handgun: 2", 200), (GM, "Handgun: 2 at 30", 60)],
)
def test_sale_of_claimed_items_or_at_a_typed_price_needs_approval(
    session, user_id, text, expected_credits
):
    session.run_command(user_id, "/party add", item="2 Handgun")
    menu = session.click_button(ANN, session.run_command(ANN, "/party show"), "Sell")
    request = session.submit_form(ANN, select_values(session, ANN, menu, "handgun"), text)
    assert session.get_stacks(HOLD_SUBJECT) == {"Handgun": 2}
    with pytest.raises(UserError, match="Only the GM"):
        session.click_button(BOB, request, "Approve")
    session.click_button(GM, request, "Approve")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": expected_credits}


@covers("shop.open", "shop.equip", "gear.done")
def test_shop_updates_its_balance_and_posts_one_summary(session):
    shop = session.select_option(ANN, session.use_component(ANN, "shop.open:0"), "Armour")
    shop = select_values(session, ANN, shop, "Light Armor Vest")
    assert (shop.is_private, shop.edits_in_place, shop.followups) == (True, True, [])
    assert "700 Cr" in get_text(shop)
    shop = session.click_button(ANN, shop, "Equip Light Armor Vest")
    assert "lightarmorvest" in session.get_sheet("Ann")["equipped"].values()
    shop = select_values(session, ANN, shop, "Light Armor Vest")
    summary = session.click_button(ANN, shop, "Done")
    assert get_text(summary) == "Ann buys 2 × Light Armor Vest for 600 Cr"
    assert not summary.is_private
    assert "Ann buys" in get_text(session.run_command(BOB, "/party ledger"))


@covers("gear.open", "gear.panel", "gear.item", "gear.to", "gear.do")
def test_gear_panel_summarizes_chores_and_announces_transfers_at_once(session):
    panel = session.click_button(ANN, open_item(session, "handgun"), "Put away")
    assert not session.get_sheet("Ann").get("equipped")
    panel = session.click_button(ANN, open_item(session, "handgun", panel), "Back")
    panel = session.click_button(ANN, open_item(session, "handgun", panel), "Sell")
    assert (panel.is_private, panel.followups) == (True, [])
    summary = get_text(session.click_button(ANN, panel, "Done"))
    assert summary == "Ann puts away the Handgun · Ann sells Handgun for 100 Cr"
    panel = session.click_button(ANN, open_item(session, "medkit", panel), "Stow")
    assert list_public_texts(panel) == [summary, "Ann stows Med Kit in the hold"]
    targets = session.click_button(ANN, open_item(session, "credits", panel), "Give")
    panel = session.submit_form(ANN, session.select_option(ANN, targets, "Bob"), "40")
    assert list_public_texts(panel) == ["Ann gives 40 Cr to Bob"]
    assert "Done" not in get_labels(panel)
    assert session.get_gear("Ann") == {"Credits": 1060}
    assert session.get_gear("Bob") == DIPLOMAT_GEAR | {"Credits": 1040}
    assert session.get_stacks(HOLD_SUBJECT) == {"Med Kit": 1}
    with pytest.raises(UserError):
        select_values(session, BOB, panel, "credits")


@covers("shop.undo", "gear.undo")
def test_undo_updates_the_panel_that_made_the_change(session):
    shop = session.select_option(ANN, session.use_component(ANN, "shop.open:0"), "Armour")
    shop = select_values(session, ANN, shop, "Light Armor Vest")
    panel = session.click_button(ANN, open_item(session, "handgun"), "Sell")
    for source, expected_balance in (panel, "700 Cr"), (shop, "1,000 Cr"):
        with session.assert_unchanged(), pytest.raises(UserError):
            session.click_button(BOB, source, "Undo")
        updated = session.click_button(ANN, source, "Undo")
        assert get_text(updated).splitlines()[1].startswith(expected_balance)
        assert (updated.edits_in_place, updated.followups) == (True, [])
        assert "Undo" not in get_labels(updated)
        assert session.get_last_entry()["kind"] == "undo"
        with session.assert_unchanged(), pytest.raises(UserError):
            session.click_button(ANN, source, "Undo")
    assert session.get_gear("Ann") == DIPLOMAT_GEAR
    assert session.click_button(ANN, updated, "Done").is_private


def test_private_board_updates_after_stowing_and_selling(session):
    menu = session.click_button(ANN, session.use_component(ANN, "hold.open"), "Stow")
    assert menu.edits_in_place
    assert "No items yet" in get_text(session.click_button(ANN, menu, "Back"))
    board = select_values(session, ANN, menu, "handgun")
    assert list_public_texts(board) == ["Ann stows Handgun in the hold"]
    board = select_values(session, ANN, session.click_button(ANN, board, "Sell"), "handgun")
    assert get_text(board).splitlines()[1] == "100 Cr"
    assert list_public_texts(board)[0].startswith("Handgun sold")


def test_pages_of_long_items_fit_one_screen_and_omit_nothing(session):
    names = [letter * 60 for letter in "abcdefg"]
    for name in names:
        session.run_command(GM, "/party add", item=name, quantity="9", note="n" * 300)
        session.run_command(ANN, "/party take", item=name)
    for command in "/party show", "/gear show", "/party ledger", "/log changes":
        pages = [session.run_command(ANN, command)]
        while "Next" in get_labels(pages[-1]):
            pages.append(session.click_button(ANN, pages[-1], "Next"))
        assert max(count_text_rows(page.list_lines()) for page in pages) <= 22, command
        assert all(name in "".join(map(get_text, pages)) for name in names), command


def test_gear_panel_shows_an_item_use_to_the_table_at_once(session):
    session.run_command(GM, "/damage", target="Bob", amount="9")
    targets = session.click_button(ANN, open_item(session, "medkit"), "Use on")
    panel = session.select_option(ANN, targets, "Bob", faces=(2, 3))
    assert session.get_damage("Bob") == 4
    assert "15/20" in get_text(panel)
    assert [followup.is_private for followup in panel.followups] == [False]


def test_ledger_balances_follow_undo_and_the_character_filter(session):
    session.run_command(GM, "/party add", item="5 Rope, 90 Cr")
    session.run_command(ANN, "/party take", item="Rope", quantity="2")
    session.try_undo(ANN)
    session.run_command(ANN, "/party take", item="Credits", quantity="30")
    lines = get_text(session.run_command(BOB, "/party ledger")).splitlines()
    balances = [line.split(" → ")[1] for line in lines[2:] if " → " in line]
    assert balances == ["60 Cr", "5", "3", "90 Cr", "5"]
    assert "→ 1,030 Cr" in get_text(session.run_command(BOB, "/party ledger", character="Ann"))


@pytest.mark.parametrize("game", GAMES)
def test_panels_fit_with_the_longest_names_and_notes(game, caplog):
    session = CommandSession.start_campaign(game)
    for letter in "abcdefghijk":
        name = f"{letter}{'*' * 58}z"
        session.run_command(GM, "/party add", item=name, quantity="999999", note="*" * 300)
        session.run_command(ANN, "/party take", item=name)
    panel = session.use_component(ANN, "gear.open:0")
    board = session.run_command(ANN, "/party show")
    item_view = session.select_option(ANN, panel, "a*")
    assert "Drop" in get_labels(item_view)
    for reply in panel, board, item_view, session.run_command(ANN, "/party ledger"):
        render_message(reply)
    assert not caplog.records


def test_gear_panel_stays_visible_after_a_gift_to_an_npc(session):
    session.run_command(GM, "/gm npc", name="Zed", kind="Gangboy", known=True)
    targets = session.click_button(ANN, open_item(session, "medkit"), "Give")
    panel = session.select_option(ANN, targets, "Zed")
    assert "Ann's gear" in get_text(panel)
    assert list_public_texts(panel) == ["Ann gives Med Kit to Zed"]


def test_approval_stores_the_largest_sale(session):
    names = [f"{letter}{'é' * 59}" for letter in "abcdefghij"]
    for name in names:
        session.run_command(GM, "/party add", item=name)
    text = "\n".join(f"{name}: 1 at 10" for name in names)
    request = session.use_component(ANN, "hold.submit:sell:0:-1", text)
    session.click_button(GM, request, "Approve")
    assert session.get_stacks(HOLD_SUBJECT) == {"Credits": 100}
