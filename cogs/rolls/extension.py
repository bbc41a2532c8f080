"""The extension for dice."""

from bot.client import Skillthrow
from cogs.dispatch.handlers import add_cogs
from cogs.rolls.dice import DiceCog
from cogs.rolls.macros import MacroCog
from cogs.rolls.random_tables import RandomTableCog
from cogs.rolls.sheet_throws import SheetThrowCog
from cogs.rolls.table_form import TableFormCog
from cogs.rolls.throws import ThrowCog


async def setup(bot: Skillthrow) -> None:
    await add_cogs(bot, DiceCog, MacroCog, ThrowCog, SheetThrowCog, RandomTableCog, TableFormCog)
