"""The extension that routes components, and runs approvals, corrections and wizards."""

from bot.client import Skillthrow
from cogs.dispatch.approvals import ApprovalCog
from cogs.dispatch.command_forms import CommandFormCog
from cogs.dispatch.corrections import CorrectionCog
from cogs.dispatch.dispatcher import DispatcherCog
from cogs.dispatch.handlers import add_cogs
from cogs.dispatch.wizards import WizardCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, DispatcherCog, ApprovalCog, CorrectionCog, WizardCog, CommandFormCog)
