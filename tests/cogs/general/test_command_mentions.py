"""Command mentions, suggestion buttons and the user context menu."""

import pytest

from cogs.ui.command_mentions import insert_command_mentions
from rules.actions import UserAction
from tests.support.simcord_harness import BotMessage


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use /party add, or /undo again.", "Use </party add:1>, or </undo:2> again."),
        (f"Try {UserAction.ADD_ITEM}.", "Try </party add:1>."),
        ("No item “a” /undo “b”. See /undo.", "No item “a” /undo “b”. See </undo:2>."),
        ("See /party, /xp, redo/undo or /undone.", "See /party, /xp, redo/undo or /undone."),
    ],
)
def test_only_known_commands_outside_quotations_become_mentions(text, expected):
    assert insert_command_mentions(text, {"party add": 1, "undo": 2}) == expected


async def test_help_errors_and_the_context_menu(campaign):
    ids = {command.name: command.id for command in await campaign.env.bot.tree.fetch_commands()}
    assert f"</play:{ids['play']}>" in await campaign.ann.run_command("/help")
    error = await campaign.ann.run_command("/combat show")
    assert f"</combat start:{ids['combat']}>" in error

    await campaign.gm.run_command("/party add", item="Grapnel", quantity="3")
    error = await campaign.ann.run_command("/party take", item="Grapnle", quantity="2")
    assert "2 × Grapnel" in await campaign.ann.click_button(error, "Grapnel")

    result = await campaign.ann.actor.context_menu(
        campaign.ann.channel, "Character sheet", campaign.bob.actor
    )
    sheet = BotMessage(result.response)
    assert sheet.is_private
    assert "**Dirk**" in sheet
