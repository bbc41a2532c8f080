"""Importing item stacks from .xlsx and .ods files."""

import pytest

from bot.exports.archives import MAX_UNPACKED_BYTES
from bot.exports.inventory_csv import RowNotice, parse_spreadsheet
from bot.exports.workbooks import MAX_COLUMNS, MAX_SHEETS
from rules.core.inventory import ItemStack
from rules.errors import UserError
from rules.troopers.equipment import EQUIPMENT
from tests.support.workbooks import build_archive, build_ods, build_xlsx

HEADER = ["Item", "Quantity", "Weight"]
ROWS = [HEADER, ["Rope", 2]]


def parse_rows(content):
    return parse_spreadsheet(content, EQUIPMENT, is_gm=True).rows


@pytest.mark.parametrize("build_workbook", [build_xlsx, build_ods])
def test_the_sheet_with_a_header_is_imported(build_workbook):
    rows = [[""], ["Loot"], HEADER, ["Épée", 1200, 1.125], ["Credits", 999_999_999_999]]
    content = build_workbook({"Empty": [], "Notes": [["Session 3"]], "Loot": rows})
    assert [(row.row_number, row.stack) for row in parse_rows(content)] == [
        (4, ItemStack("Épée", encumbrance=1.125, quantity=1200)),
        (5, ItemStack("Credits", quantity=999_999_999_999)),
    ]


def test_a_hidden_sheet_is_not_imported():
    content = build_xlsx({"Secret": [HEADER, ["Idol", 1]], "Loot": ROWS}, hidden_names=["Secret"])
    assert [row.stack for row in parse_rows(content)] == [ItemStack("Rope", quantity=2)]


@pytest.mark.parametrize(
    ("rows_by_sheet_name", "expected_message"),
    [
        ({"A": ROWS, "B": ROWS}, "“A” and “B” both list items"),
        ({"A": [["Rope", 2]]}, "No sheet has a header"),
        ({"A": [HEADER, ["Rope", "#REF!"]]}, "Row 2: .* not “#REF!”"),
        ({"A": [HEADER, ["Rope", 1.5]]}, "Row 2: Quantity must be a whole number"),
        ({"A": [HEADER, [1] * (MAX_COLUMNS + 1)]}, "row 2 and column 101"),
        ({f"S{index}": [] for index in range(MAX_SHEETS + 1)}, "50 sheets"),
    ],
)
def test_an_invalid_workbook_is_rejected_with_the_cause(rows_by_sheet_name, expected_message):
    with pytest.raises(UserError, match=expected_message):
        parse_rows(build_xlsx(rows_by_sheet_name))


def test_the_unpacked_size_is_limited():
    with pytest.raises(UserError, match="25 MB"):
        parse_rows(build_archive({"content.xml": bytes(MAX_UNPACKED_BYTES + 1)}))


def test_a_distant_cell_is_rejected_before_the_sheet_is_allocated():
    members = {"xl/workbook.xml": "", "xl/worksheets/sheet1.xml": '<c r="XFD1000"><v>1</v></c>'}
    with pytest.raises(UserError, match="The cell XFD1000"):
        parse_rows(build_archive(members))


def test_an_unreadable_workbook_is_rejected():
    for content in build_archive({"xl/workbook.xml": "<"}), b"\xd0\xcf\x11\xe0\xa1\xb1":
        with pytest.raises(UserError, match=r"Save it as \.xlsx"):
            parse_rows(content)


def test_an_empty_container_cell_below_a_named_container_is_reported():
    rows = [["Item", "Quantity", "Container"], ["Rope", 1], ["Fuel", 5, "Ship"], ["Flare", 2]]
    spreadsheet = parse_spreadsheet(build_xlsx({"Loot": rows}), EQUIPMENT, is_gm=True)
    assert spreadsheet.row_numbers_by_notice == {RowNotice.CONTAINER_DEFAULTED: [4]}
