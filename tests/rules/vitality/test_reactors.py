"""Reactors."""

import pytest

from rules.errors import UserError
from rules.vitality.reactors import create_reactor
from tests.support.rule_coverage import asserts_effect_of


@asserts_effect_of("Reactors")
def test_each_recharge_loses_one_cell_until_the_reactor_is_dead():
    reactor = create_reactor("Gunship", 10)
    for capacity in range(10, 1, -1):
        with pytest.raises(UserError, match=f"has only {capacity} cells"):
            reactor.spend_cells(capacity + 1)
        reactor.spend_cells(capacity - 1)
        with pytest.raises(UserError, match="only once drained"):
            reactor.recharge_cells()
        reactor.spend_cells(1)
        with pytest.raises(UserError, match="drained"):
            reactor.spend_cells(1)
        reactor.recharge_cells()
        assert reactor.available_cell_count == capacity - 1
    reactor.spend_cells(1)
    with pytest.raises(UserError, match="dead"):
        reactor.recharge_cells()
