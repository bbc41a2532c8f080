"""The house rules: numbers that the book does not give, and that the GM can change."""

from rules.core.house_rules import build_integer_rule

MAX_DC = 100
MAX_XP_PER_CR = 10_000

DEFAULT_DC = build_integer_rule(
    "Usual DC",
    15,
    "ours, for a check or save that is given none; any number will do",
    maximum=MAX_DC,
    field_name="A DC",
)
XP_PER_CR = build_integer_rule(
    "XP for each point of CR",
    75,
    "ours, for each of the party; any number will do",
    maximum=MAX_XP_PER_CR,
    field_name="The XP",
)

HOUSE_RULES = (DEFAULT_DC, XP_PER_CR)
