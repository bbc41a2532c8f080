"""The house rules that hold the bows' DMs."""

import pytest

from rules.errors import UserError
from tests.rules.traveller.factories import create_player


def test_house_rule_replaces_only_its_own_row_of_dms(harness):
    harness.set_house_rule("Long Bow by range", "0 0 0 0 0")
    bow = harness.game.catalogue["Long Bow"]
    assert bow.range_dms == (0, 0, 0, 0, 0)
    assert bow.armour_dms == (1, 0, -3, -3, 1, -1, -5)


def test_bow_dms_are_unofficial_and_house_rules_replace_them(harness):
    ann = create_player(harness, "7B7777 Long Bow-1")
    bob = create_player(harness, "777777 Mesh", "Bob")
    assert "Ours" in harness.resolve_attack(ann, bob, manual_roll=2)

    harness.set_house_rule("Long Bow against armour", "+1, 0, -2, -3, 1, -1, -5")
    harness.set_house_rule("Long Bow by range", "-4 2 0 -2 no")
    harness.set_house_rule("Long Bow by Dex", "-2 +2")
    text = harness.resolve_attack(ann, bob, manual_roll=2)
    assert "+ 1 skill + 2 Dex + 2 short range − 2 Mesh = 5 against" in text
    assert harness.game.catalogue["Long Bow"].range_dms == (-4, 2, 0, -2)


@pytest.mark.parametrize("text", ["0 0", "no 0 0 0 0", "no no no no no", "0 0 0 0 x"])
def test_invalid_range_dms_are_rejected(harness, text):
    with pytest.raises(UserError):
        harness.set_house_rule("Sling by range", text)
