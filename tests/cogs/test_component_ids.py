"""Encoding, decoding and routing component ids."""

import logging

import pytest

from bot.services.errors import StaleComponentError
from cogs.component_ids.combat import EndCombatId, StartCombatId, TurnAttackId
from cogs.component_ids.inventory import EquipItemId
from tests.support.command_tree import ROUTER


@pytest.mark.parametrize(
    ("component_id", "encoded_id"),
    [
        (StartCombatId(is_ambush=True), "fight.begin:1"),
        (TurnAttackId(7, "a1b2", -25), "strike:7:a1b2:-25"),
        (EndCombatId(3, 120, "won over"), "fight.end:3:120:won over"),
        (EquipItemId(7, "rifle: mark 2"), "equip:7:rifle: mark 2"),
    ],
)
def test_id_round_trips(component_id, encoded_id):
    assert component_id.encode() == encoded_id
    assert ROUTER.resolve_call(encoded_id).component_id == component_id


def test_id_from_before_a_field_was_added_gets_its_default():
    assert ROUTER.resolve_call("fight.end:3:120").component_id == EndCombatId(3, 120, "")


@pytest.mark.parametrize(
    "encoded_id", ["no.such.key:1", "fight.end:three:120", "fight.end:3", "fight.end:3:120:war", ""]
)
def test_unknown_or_malformed_id_is_logged_and_rejected(encoded_id, caplog):
    with pytest.raises(StaleComponentError):
        ROUTER.resolve_call(encoded_id)
    [record] = caplog.records
    assert record.levelno == logging.WARNING
    assert repr(encoded_id) in record.getMessage()
