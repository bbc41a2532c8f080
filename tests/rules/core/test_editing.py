"""Listing and setting of fields through a `FieldTable`."""

from dataclasses import dataclass, field

import pytest

from rules.core.editing import EditableField, FieldTable, build_attribute_field, build_integer_field
from rules.errors import UserError


@dataclass
class FakeStats:
    title: str = ""
    level: int = 2
    psi: int = 0
    is_psychic: bool = False
    skills: dict[str, int] = field(default_factory=lambda: {"Climb": 1})


def build_skill_field(skill_name):
    def set_rank(stats, rank):
        stats.skills[skill_name] = rank

    return build_integer_field(
        skill_name,
        lambda stats: stats.skills[skill_name],
        set_rank,
        minimum=0,
        maximum=lambda stats: stats.level,
    )


FIELDS = FieldTable(
    EditableField(
        "title", lambda stats: stats.title, lambda stats, text: setattr(stats, "title", text)
    ),
    lambda stats: map(build_skill_field, stats.skills),
    build_attribute_field("level", lambda stats: stats, "level", minimum=1, maximum=10),
    build_attribute_field(
        "psi points", lambda stats: stats, "psi", 0, 20, is_available=lambda stats: stats.is_psychic
    ),
)


@pytest.fixture
def stats():
    return FakeStats()


def test_values_are_listed_in_order_with_empty_text_as_none(stats):
    expected = [("title", "none"), ("Climb", "1"), ("level", "2")]
    assert list(FIELDS.get_values(stats).items()) == expected


def test_factory_fields_depend_on_the_character(stats):
    stats.skills = {"Swim": 0, "Pilot": 2}
    assert list(FIELDS.get_values(stats)) == ["title", "Swim", "Pilot", "level"]


def test_field_can_be_set_only_while_available(stats):
    with pytest.raises(KeyError):
        FIELDS.set_value(stats, "psi points", "5")
    stats.is_psychic = True
    assert FIELDS.get_values(stats)["psi points"] == "0"
    FIELDS.set_value(stats, "psi points", "5")
    assert stats.psi == 5


def test_set_value_changes_only_the_named_field(stats):
    FIELDS.set_value(stats, "title", "Captain")
    FIELDS.set_value(stats, "level", "10")
    assert stats == FakeStats(title="Captain", level=10)


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("0", "level must be from 1 to 10"),
        ("11", "level must be from 1 to 10"),
        ("high", "level must be a whole number"),
    ],
)
def test_invalid_integer_is_rejected_without_a_change(stats, text, expected_error):
    with pytest.raises(UserError, match=expected_error):
        FIELDS.set_value(stats, "level", text)
    assert stats == FakeStats()


def test_callable_maximum_is_evaluated_for_each_edit(stats):
    with pytest.raises(UserError, match="Climb must be from 0 to 2"):
        FIELDS.set_value(stats, "Climb", "3")
    stats.level = 3
    FIELDS.set_value(stats, "Climb", "3")
    assert stats.skills == {"Climb": 3}
