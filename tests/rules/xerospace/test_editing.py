"""The GM's edits to a sheet."""

import pytest

from rules.errors import UserError
from tests.rules.xerospace.factories import create_gator


@pytest.mark.parametrize(
    ("field_name", "text"),
    [
        ("Skills", "Phase 1"),
        ("Mutations", "Phase 11"),
        ("Size", "0"),
        ("Life", "8"),
        ("State", "x"),
    ],
)
def test_invalid_value_is_rejected(harness, field_name, text):
    with pytest.raises(UserError):
        harness.game.set_field(create_gator(harness), field_name, text)


@pytest.mark.parametrize("field_name", ["Maximum Life", "Maximum Energy", "Claw"])
def test_creature_field_is_updated(harness, field_name):
    wolf = harness.create_foe("Small Psi-Wolf")
    harness.game.set_field(wolf, field_name, "25")
    assert harness.game.get_editable_fields(wolf)[field_name] == "25"
