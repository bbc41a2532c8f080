"""The extension for combat."""

from bot.client import Skillthrow
from cogs.combat.action_menu import ActionMenuCog
from cogs.combat.attack import AttackCog
from cogs.combat.attack_adjustment import AdjustmentCog
from cogs.combat.attack_draft import AttackDraftCog
from cogs.combat.cog import CombatCog
from cogs.combat.declarations import DeclarationCog
from cogs.combat.forms import CombatFormCog
from cogs.combat.orders import OrdersCog
from cogs.combat.rewards import RewardCog
from cogs.combat.sheet_attacks import SheetAttackCog
from cogs.combat.start import CombatStartCog
from cogs.combat.turns import TurnCog
from cogs.dispatch.handlers import add_cogs


async def setup(bot: Skillthrow) -> None:
    await add_cogs(
        bot,
        AttackCog,
        AdjustmentCog,
        CombatCog,
        CombatStartCog,
        TurnCog,
        DeclarationCog,
        OrdersCog,
        RewardCog,
        SheetAttackCog,
        ActionMenuCog,
        AttackDraftCog,
        CombatFormCog,
    )
