"""Importing and exporting item stacks as CSV."""

import csv
import io

import pytest

from bot.exports.inventory_csv import InventoryRow, RowNotice, parse_spreadsheet, write_csv
from rules.core.currency import Currency
from rules.core.inventory import ItemStack, build_money_stack
from rules.errors import UserError
from rules.troopers.equipment import EQUIPMENT

MARKS = Currency("Imperial Marks", "IM")


def parse_stacks(text, *, is_gm=True, **options):
    return [
        row.stack
        for row in parse_spreadsheet(text.encode(), EQUIPMENT, is_gm=is_gm, **options).rows
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Item,Quantity\nRope,"1,200"\nmed kit,2\n',
        "\ufeffITEM;quantity\r\nRope;1,200\r\nMED KIT ;2\r\n",
        "Qty\tItem\n1 200\tRope\n2.0\tMed Kit",
        'Loot, to date\n\n"Item";"Quantity";\n\n"Rope";"1200";\n;;\n"Med Kit";"2";\nTotal;1202;\n',
        ",Item,Quantity\n,Rope,1200\n,Gone,0\n,Item,Quantity\n,Med Kit,2\n",
    ],
)
def test_delimiters_headers_and_number_formats_are_detected(text):
    assert parse_stacks(text) == [
        ItemStack("Rope", quantity=1200),
        ItemStack("Med Kit", quantity=2),
    ]


def test_unparsed_cells_are_appended_to_the_note():
    [gem] = parse_stacks("Item,Found at,Quantity,Price\nGem,Weyn,1,lots")
    assert gem.note == "Found at: Weyn; Price: lots"


@pytest.mark.parametrize(
    ("rows", "expected_message"),
    [
        ("Rope,2\nGun,some", "Row 3: Quantity must be a whole number"),
        ("Credits,", "Row 2: “Credits” has no Quantity"),
        ("500 Cr,", "Row 2: “500 Cr” has no Quantity"),
        ("Rope,2\n```", "Row 3: “```” has no Quantity"),
        (",4", "Row 2: It has no Item"),
        ("Rope,-1", "Row 2: Quantity must be from 0"),
        ("Rope,1.200", "Row 2: “1.200” could mean 1200"),
        ("Rope,1,200", "Row 2: It has more cells"),
        ("Rope,50 m", "Row 2: Quantity must be a plain number"),
        ('"Rope,2\nGun,3', "Row 2 has a stray or unclosed"),
        ("x" * 61 + ",1", "Row 2: An item's name can be 60"),
        ("Rope,1\n" * 110_000, "110,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_the_row_and_the_cause(rows, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_stacks(f"Item,Quantity\n{rows}")


def test_a_player_cannot_import_money_prices_or_saleable_items():
    with pytest.raises(UserError, match="Only the GM"):
        parse_stacks("Item,Quantity\nCredits,5", is_gm=False)
    stacks = parse_stacks("Item,Quantity,Price,Encumbrance\nHandgun,2,9999,0", is_gm=False)
    assert stacks == [ItemStack("Handgun", quantity=2, claimed=2)]


@pytest.mark.parametrize("name", ["Imperial Marks", "imperial marks", "IM", "Credits"])
def test_a_row_named_after_the_currency_is_money(name):
    text = f"Item,Quantity\n{name},500"
    assert parse_stacks(text, currency=MARKS) == [build_money_stack(500)]
    with pytest.raises(UserError, match="Row 2: Only the GM"):
        parse_stacks(text, is_gm=False, currency=MARKS)


def test_the_name_of_another_currency_is_an_item():
    stacks = parse_stacks("Item,Quantity\nImperial Marks,500")
    assert stacks == [ItemStack("Imperial Marks", quantity=500)]


def test_money_is_exported_as_credits_and_imported_in_any_currency():
    money = build_money_stack(500)
    text = write_csv([InventoryRow("", money)], EQUIPMENT).decode("utf-8-sig")
    assert text.splitlines()[1].startswith("Credits,500,")
    assert parse_stacks(text, currency=MARKS) == [money]


def test_ambiguous_text_is_escaped_and_round_trips():
    names = ["=1+1", "+2 sword", "-x", "@home", "'=a", "'tis", "007", "1/2", "Total", 'a "b", c; é']
    exported_rows = [
        InventoryRow(
            "=Ship", ItemStack(name, note=name, price=5, encumbrance=1.125, quantity=3, claimed=1)
        )
        for name in names
    ]
    exported_rows += [
        InventoryRow("", build_money_stack(1500)),
        InventoryRow("", ItemStack("Med Kit", quantity=1, spent=4)),
    ]
    content = write_csv(exported_rows, EQUIPMENT)
    header, *csv_rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header[:2] == ["Item", "Quantity"]
    assert not [cell for row in csv_rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    imported_rows = parse_spreadsheet(content, EQUIPMENT, is_gm=True).rows
    assert [row._replace(row_number=0) for row in imported_rows] == exported_rows


@pytest.mark.parametrize("cell", ["x5", "5 ×", "5 pcs", "5E+00", "5.000E+00", "\uff15"])
def test_other_spellings_of_a_quantity_are_parsed(cell):
    assert parse_stacks(f"Item,Quantity\nRation,{cell}") == [ItemStack("Ration", quantity=5)]


def test_skipped_and_adjusted_rows_are_reported():
    text = f"Item,Qty,Weight,Description\nRope,,1\nGem,2,0.5 lb\nMap,1,,{'x' * 400}\nAxe,0\nTotal,3"
    rows, row_numbers_by_notice = parse_spreadsheet(text.encode(), EQUIPMENT, is_gm=True)
    assert [row.stack for row in rows] == [
        ItemStack("Rope", encumbrance=1, quantity=1),
        ItemStack("Gem", encumbrance=0.5, quantity=2),
        ItemStack("Map", f"Description: {'x' * 286}…", quantity=1),
    ]
    assert row_numbers_by_notice == {
        RowNotice.QUANTITY_DEFAULTED: [2],
        RowNotice.WEIGHT_UNIT_IGNORED: [3],
        RowNotice.NOTE_TRUNCATED: [4],
        RowNotice.ZERO_SKIPPED: [5],
        RowNotice.TOTAL_SKIPPED: [6],
    }
