"""Every item and power has a tested effect, or is marked as the GM's to decide."""

import pytest

from rules.core.catalogue import GM_DECIDES_LABEL, Item
from rules.troopers.equipment import EQUIPMENT, Vehicle
from rules.troopers.tables import POWERS
from tests.rules.troopers.factories import create_psychic
from tests.support.rule_coverage import list_tested_features

FEATURES = [*EQUIPMENT, *POWERS.values()]
DESCRIPTIVE_FIELD_NAMES = {
    *Item.model_fields, "pounds", "rank", "rack_size", "units_per_encumbrance", "use_type",
}  # fmt: skip


def test_every_item_and_power_is_tested_or_left_to_the_gm():
    """The tests also declare the races' and classes' features, so other names are allowed."""
    applied_names = {feature.name for feature in FEATURES if not feature.is_gm_decided}
    assert applied_names - list_tested_features("troopers") == set()


def test_item_with_mechanical_fields_is_tested_even_if_partly_left_to_the_gm():
    mechanical_names = {
        item.name
        for item in EQUIPMENT
        if item.model_fields_set - DESCRIPTIVE_FIELD_NAMES and not isinstance(item, Vehicle)
    }
    assert {"Small Flamer", "Large Flamer", "Missile Counterrocket"} <= mechanical_names
    assert mechanical_names - list_tested_features("troopers") == set()


def test_every_feature_that_is_left_to_the_gm_has_a_description():
    assert all(feature.effect for feature in FEATURES if feature.is_gm_decided)


@pytest.mark.parametrize("name", [name for name, power in POWERS.items() if power.is_gm_decided])
def test_narrative_power_shows_its_range_and_the_gm_label(harness, name):
    text = harness.resolve_throw(create_psychic(harness, name), name, faces=(11,))
    assert GM_DECIDES_LABEL in text
    assert POWERS[name].range in text
