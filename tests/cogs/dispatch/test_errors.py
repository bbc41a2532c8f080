"""The handling of an unexpected exception in a command."""

import logging
import re

from rules.troopers import Troopers


async def test_unexpected_error_has_an_id_and_changes_nothing(campaign, monkeypatch, caplog):
    def fail_during_award(game, characters, amount):
        characters[0].sheet.careers["Mercenary"].xp = 77
        characters[0].gear.remove_stack("Med Kit", 1)
        raise ZeroDivisionError

    initial_sheet_text = (await campaign.ann.run_command("/sheet")).text
    monkeypatch.setattr(Troopers, "award_xp", fail_during_award)
    reply = await campaign.gm.run_command("/xp", amount="5")
    [error_record] = [record for record in caplog.records if record.levelno == logging.ERROR]
    caplog.records.clear()
    assert reply.is_error("changed nothing")
    assert re.search(r"`(\w+)`", reply.text)[1] in error_record.getMessage()
    assert (await campaign.ann.run_command("/sheet")).text == initial_sheet_text
