"""Random tables as they are pasted from a PDF, a web page or a spreadsheet."""

from random import Random

import pytest

from rules.core.random_tables import format_table_text, parse_table
from rules.core.table_parsing.parser import MAX_TABLE_TEXT_LENGTH
from rules.errors import UserError

FRAGMENTS = [
    "1", "2", "3", "4-6", "00", "0", "-1", "12+", "2 or less", "11–16", "d6", "2d6", "d66", "3x",
    "Storm", "pirates", "recor-", ":", ",", ";", "|", '"', "- ", "**", "<td>", "[[table:A]]",
    "\n", "\n", "\n", "\n1 ", "\n2 ", "\r", "\t", " ", " ", " ", "\u200b", "\x00", "²", "٣",
]  # fmt: skip


def format_summary(table):
    rows = zip(table.list_range_labels(), table.entries, strict=True)
    return " / ".join([table.dice, *(f"{label} {entry.text}" for label, entry in rows)])


@pytest.mark.parametrize(
    ("text", "expected_summary"),
    [
        ("Finds\nd2 Find\n1 A torch\nthat blinks.\n2 Rope", "d2 / 1 A torch that blinks. / 2 Rope"),
        ("01–40\n\nEmpty.\n\n41–00\n\nA patrol.", "d100 / 1–40 Empty. / 41–100 A patrol."),
        ("Ship names\nd2\tName\n1\tAurora\n2\tEmber", "d2 / 1 Aurora / 2 Ember"),
        ("20 ship names\nd2 Name\n1 Aurora\n2 Ember", "d2 / 1 Aurora / 2 Ember"),
        ("Ship names d2 Name 1 Aurora 2 Ember", "d2 / 1 Aurora / 2 Ember"),
        ("1-3 Pirates, 4-5 Storm, 6 Nothing", "d6 / 1–3 Pirates / 4–5 Storm / 6 Nothing"),
        ("1-3 Pirates in 2-4 ships 4-6 Storm", "d6 / 1–3 Pirates in 2-4 ships / 4–6 Storm"),
        ("1,000 Cr, a gun (old, rusty), Rope", "d3 / 1 1,000 Cr / 2 a gun (old, rusty) / 3 Rope"),
        ("Rope, 2-3 flares, Knife", "d3 / 1 Rope / 2 2-3 flares / 3 Knife"),
        ("1 A 2 B\n3 C 4 D", "d4 / 1 A / 2 B / 3 C / 4 D"),
        ("Ships\n1 A 2 B 3 C\n4 D 5 E", "d5 / 1 A / 2 B / 3 C / 4 D / 5 E"),
        ("1-2\tA\t3\tB\n4\tC\t5-6\tD", "d6 / 1–2 A / 3 B / 4 C / 5–6 D"),
        ("1 A 4 D\n2 B 5 E\n3 C", "d5 / 1 A / 2 B / 3 C / 4 D / 5 E"),
        ("11-16 A 41-46 C\n21-36 B 51-66 D", "d66 / 11–16 A / 21–36 B / 41–46 C / 51–66 D"),
        ("d2\n1 Box of 3 rats\n2 Box of 4 cats", "d2 / 1 Box of 3 rats / 2 Box of 4 cats"),
        ("2 or less A\n3-11 B\n12 or more C", "2d6 / 2 or less A / 3–11 B / 12+ C"),
        ("1-19 A\n20+ B", "d20 / 1–19 A / 20+ B"),
        ("d6\n≤−1 A\n0-6 B\n>6 C", "d6 / -1 or less A / 0–6 B / 7+ C"),
        ("2D Event\n2-6 A\n2D Event\n7-12 B", "2d6 / 2–6 A / 7–12 B"),
        ('Roll,Result\r\n1,"Rope, frayed"\r\n2,Dust', "d2 / 1 Rope, frayed / 2 Dust"),
        (
            "<tr><td>1</td><td>A &amp; B</td></tr><tr><td>2</td><td>C</td></tr>",
            "d2 / 1 A & B / 2 C",
        ),
        ("\uff11\uff0d\uff13\u00a0ﬁre\n**4-6** recor\u00ad\nder", "d6 / 1–3 fire / 4–6 recorder"),
        ("Roll,Result\r1-2,A\r3,B", "d3 / 1–2 A / 3 B"),
        ("01-50% A\n51-100% B", "d100 / 1–50 A / 51–100 B"),
        ("1-3Pirates\n4-6Dust", "d6 / 1–3 Pirates / 4–6 Dust"),
        ("1-8 A\n9-0 B", "d10 / 1–8 A / 9–10 B"),
        ("1 - Storm\n2 - 3 pirates", "d2 / 1 Storm / 2 3 pirates"),
        ("Ships\n• Aurora, a\nfreighter\n• Ember", "d2 / 1 Aurora, a freighter / 2 Ember"),
    ],
)
def test_unambiguous_text_is_parsed_without_assumptions(text, expected_summary):
    table, report = parse_table("T", text)
    assert format_summary(table) == expected_summary
    assert report.assumptions == []


@pytest.mark.parametrize(
    ("text", "expected_summary", "expected_assumption"),
    [
        ("Ship names\nAurora\nEmber", "d2 / 1 Aurora / 2 Ember", "is a title"),
        ("Ships\nAa\nBb\nCc\nDd", "d5 / 1 Ships / 2 Aa / 3 Bb / 4 Cc / 5 Dd", "not a title"),
        ("1 Box of\n20 bars\n2 Rope", "d2 / 1 Box of 20 bars / 2 Rope", "continues the row"),
        ("1 A recor-\nder\n2 Rope", "d2 / 1 A recorder / 2 Rope", "no hyphen"),
        ("1 A\n2 B\nChapter Two", "d2 / 1 A / 2 B Chapter Two", "continues the row"),
        ("1 A 3 rats\n2 B 4 cats", "d4 / 1 A / 2 B / 3 rats / 4 cats", "another column"),
        ("6- Miss\n7-9 Weak\n10+ Hit", "2d6 / 6 or less Miss / 7–9 Weak / 10+ Hit", "are 2d6"),
        ("00-49 A\n50-99 B", "d100 / 1–50 A / 51–100 B", "raised by 1"),
        ("1 A 2 rats\n3 C", "d3 / 1 A / 2 rats / 3 C", "another column"),
        ("Ship names: Aurora, Ember, Kite", "d3 / 1 Aurora / 2 Ember / 3 Kite", "is a title"),
        ("Trap: a pit, Ore, Ice", "d3 / 1 Trap: a pit / 2 Ore / 3 Ice", "not a title"),
        ("1 Deck 2 Aft\n3 Hold", "d3 / 1 Deck / 2 Aft / 3 Hold", "another column"),
        ("1\tA\tB\n2\tC\tD", "d2 / 1 A · B / 2 C · D", "one entry"),
        ("Result,Roll\nRope,1-2\nDust,3", "d3 / 1–2 Rope / 3 Dust", "last column"),
        ("Pirates 1-3\nStorm 4-6", "d2 / 1 Pirates 1-3 / 2 Storm 4-6", "not rolls"),
    ],
)
def test_ambiguous_text_reports_its_assumption(text, expected_summary, expected_assumption):
    table, report = parse_table("T", text)
    assert format_summary(table) == expected_summary
    assert expected_assumption in report.assumptions[0]


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("0: Pirates", "nothing happens on 1"),
        ("1-3 A\n4-6 B\n42", "Row 42 has no text"),
        ("1-Mar\tA\n4-Jun\tB", "“1-Mar A” begins with a date"),
        ("1-3 A\n4+ B\n6 C", "6 is both “B” and “C”"),
        pytest.param("A" * (MAX_TABLE_TEXT_LENGTH + 1), "6,000 characters", id="too long"),
    ],
)
def test_invalid_text_is_rejected_with_the_cause(text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        parse_table("T", text)


@pytest.mark.parametrize("title", ["Cargo", "CARGOS", "Derelict cargo", "Cargo (d6)"])
@pytest.mark.parametrize("separator", ["\n", "; "])
def test_first_line_that_resembles_the_name_is_assumed_to_be_a_title(title, separator):
    table, report = parse_table("Cargo", separator.join([title, "Ore", "Ice", "Grain"]))
    assert format_summary(table) == "d3 / 1 Ore / 2 Ice / 3 Grain"
    assert "is a title" in report.assumptions[0]


def test_first_line_that_is_part_of_the_name_is_assumed_to_be_an_entry():
    table, report = parse_table("Pirate raids", "Pirates\nStorm\nNothing")
    assert format_summary(table) == "d3 / 1 Pirates / 2 Storm / 3 Nothing"
    assert "not a title" in report.assumptions[0]


def generate_text(random):
    return "".join(random.choices(FRAGMENTS, k=random.randint(0, 12)))


def test_any_text_is_rejected_or_gives_a_table_that_round_trips():
    random = Random(1)
    table_count = 0
    for _ in range(1_000):
        try:
            table = parse_table("T", generate_text(random)).table
        except UserError:
            continue
        table_count += 1
        assert table.is_consistent()
        assert parse_table("T", format_table_text(table)).table == table
    assert table_count > 200
