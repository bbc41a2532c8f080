"""Rolls on random tables, with modifiers and references."""

import pytest

from rules.core.random_tables import parse_table
from rules.core.table_rolls import TableReferenceError, roll_table, validate_references
from rules.errors import UserError
from tests.support.dice import ScriptedDice


def build_tables(**texts_by_name):
    return {name: parse_table(name, text).table for name, text in texts_by_name.items()}


def roll_ones(count, _):
    return [1] * count


@pytest.mark.parametrize(
    ("modifier", "expected_text"), [(-9, "Hostile"), (-4, "Wary"), (4, "Wary"), (9, "Helpful")]
)
def test_modifier_reaches_the_open_ended_rows(modifier, expected_text):
    tables = build_tables(A="2 or less Hostile\n3-11 Wary\n12 or more Helpful")
    assert roll_table(tables["A"], ScriptedDice(3, 4), tables.get, modifier).text == expected_text


def test_d66_rejects_a_modifier():
    tables = build_tables(A="11-36 Rain\n41-66 Fog")
    with pytest.raises(UserError, match="no modifier"):
        roll_table(tables["A"], roll_ones, tables.get, 1)


def test_reference_is_replaced_by_an_entry_of_the_other_table():
    tables = build_tables(A="Dust\nBox of [[Table: B]]", B="Rope\nd6 rings")
    assert roll_table(tables["A"], ScriptedDice(2, 2, 5), tables.get).text == "Box of **5** rings"


@pytest.mark.parametrize("table_count", [5, 6])
def test_depth_limit_is_the_same_for_validation_and_rolling(table_count):
    texts = {f"T{index}": f"[[table:T{index + 1}]]" for index in range(1, table_count)}
    tables = build_tables(**texts, **{f"T{table_count}": "Rope"})
    if table_count == 5:
        validate_references(tables["T1"], tables.get)
        assert roll_table(tables["T1"], roll_ones, tables.get).text == "Rope"
        return
    with pytest.raises(TableReferenceError, match="5 deep"):
        validate_references(tables["T1"], tables.get)
    with pytest.raises(TableReferenceError, match="5 deep"):
        roll_table(tables["T1"], roll_ones, tables.get)


@pytest.mark.parametrize(
    ("texts_by_name", "expected_error"),
    [
        ({"A": "[[table:B]]"}, "no such table"),
        ({"A": "[[table:B]]", "B": "[[table:A]]"}, "A would roll on itself"),
        ({"A": "[[table:B]]" * 5, "B": "[[table:C]]" * 5, "C": "Rope"}, "20 tables at most"),
    ],
)
def test_invalid_reference_is_rejected(texts_by_name, expected_error):
    tables = build_tables(**texts_by_name)
    with pytest.raises(TableReferenceError, match=expected_error):
        roll_table(tables["A"], roll_ones, tables.get)
