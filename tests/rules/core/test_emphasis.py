"""Users' italics and bold in a speech."""

import re
from random import Random

import pytest

from rules.core.emphasis import ROLL_PLACEHOLDER, format_emphasis, list_totals, restore_source
from rules.markdown import Markup

TOTAL = Markup("**16**")


def format_line(line):
    return format_emphasis(line.replace("[[16]]", ROLL_PLACEHOLDER), iter([TOTAL] * len(line)))


@pytest.mark.parametrize(
    ("line", "expected_markup"),
    [
        ("*a* **b** ***c*** _d_", "*a* **b** ***c*** *d*"),
        ("*a **b** c*", "*a* ***b*** *c*"),
        ("*I swing [[16]] wildly*", "*I swing* **16** *wildly*"),
        ("**take 5 steps <@7>**", "**take** 5 **steps <@7>**"),
        ("d20 (20) = **20**", "d20 (20) = 20"),
        ("= \U0001d7d0\U0001d7ce **\U0001d7ee** **lO**", "= 20 2 lO"),
        ("**# a** > `b` ||c||", "**\\# a** \\> \\`b\\` \\|\\|c\\|\\|"),
        ("*a*_20_*b*", "*a20b*"),
        ("snake_case_name 2 * 3 \\*a\\*", "snake\\_case\\_name 2 \\* 3 \\*a\\*"),
        ("-# *by* <@7>", "\\-# *by* <@7>"),
        ("[*a*](https://b)", "\\[*a*\\](https:\u200b//b)"),
    ],
)
def test_emphasis_is_retained_and_survives_an_edit(line, expected_markup):
    assert format_line(line) == expected_markup
    assert format_line(restore_source(expected_markup)) == expected_markup


def test_random_input_adds_no_total_subtext_or_link():
    random = Random(1)
    fragments = ["*", "**", "_", "\\", " ", "a", "20", "-#", "[[16]]", "](", ":", "//", "`", "<@7>"]
    for _ in range(1_000):
        line = "".join(random.choices(fragments, k=12)).strip()
        markup = format_line(line)
        assert list_totals(markup) == [TOTAL] * line.count("[[16]]"), line
        assert not re.search(r"^ *-#|://|[]`]", re.sub(r"\\.", "x", markup)), line
