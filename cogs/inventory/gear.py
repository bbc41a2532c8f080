"""The /gear commands."""

from typing import Literal

from discord import app_commands

from bot.journal_requests import RecordedAction
from bot.services import characters, gear, shop
from bot.services.context import CommandContext
from bot.services.recorded_actions import record_action
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog
from cogs.inventory.gear_view import (
    build_drop_reply,
    build_equipment_reply,
    build_gear_reply,
    build_gift_reply,
    build_payment_reply,
    build_rerollable_use_reply,
)
from cogs.inventory.options import (
    CarriedItemOption,
    CatalogueItemOption,
    PayeeOption,
    PurchaseQuantityOption,
    QuantityOption,
)
from cogs.inventory.shop import build_purchase_reply, build_sale_reply
from cogs.options import (
    AmountOption,
    CharacterOption,
    CharacterOrRetiredOption,
    OwnCharacterOption,
    ReasonOption,
)
from cogs.shared.shop import build_shop_reply
from cogs.ui.reply import Reply


class GearCog(BaseGroupCog, name="gear"):
    """What your character carries."""

    @app_commands.command(name="show")
    @read_command
    def show_gear(
        self, context: CommandContext, character: CharacterOrRetiredOption | None = None
    ) -> Reply:
        """List a character's gear, credits and load.

        Args:
            character: Whose. Your active character, if not given
        """
        return build_gear_reply(context, characters.find_readable_character(context, character))

    @app_commands.command(name="shop")
    @read_command
    def browse_shop(
        self, context: CommandContext, character: OwnCharacterOption | None = None
    ) -> Reply:
        """Browse what you can afford.

        Args:
            character: Who shops. Your active character, if not given
        """
        return build_shop_reply(context, context.roster.resolve_actor(character))

    @app_commands.command(name="buy")
    @write_command
    def buy_item(
        self,
        context: CommandContext,
        item: CatalogueItemOption,
        quantity: PurchaseQuantityOption = 1,
        pay_from: Literal["own", "party"] = "own",
        price: AmountOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Buy something from the game's catalogue.

        Args:
            item: What
            quantity: How many
            pay_from: Your own credits, or the party's purse
            price: GM only: the price of each, in place of the book's
            character: Who buys. Your active character, if not given
        """
        purchase = shop.buy_item(
            context,
            character,
            item,
            quantity,
            is_paid_by_party=pay_from == "party",
            price_text=price,
        )
        return build_purchase_reply(context, purchase)

    @app_commands.command(name="sell")
    @write_command
    def sell_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        quantity: QuantityOption | None = None,
        price: AmountOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Sell something that you carry, at the GM's rate.

        Args:
            item: What
            quantity: How many, or all
            price: What you have agreed with the GM for each
            character: Who sells. Your active character, if not given
        """
        return build_sale_reply(
            context, shop.attempt_sale(context, character, item, quantity, price)
        )

    @app_commands.command(name="equip")
    @app_commands.rename(should_unequip="off")
    @write_command
    def equip_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        should_unequip: bool = False,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Wear or wield something that you carry.

        Args:
            item: What
            should_unequip: True to take it off
            character: Who. Your active character, if not given
        """
        wearer, stack = gear.set_equipped(context, character, item, is_equipped=not should_unequip)
        return build_equipment_reply(context, wearer, stack, is_equipped=not should_unequip)

    @app_commands.command(name="use")
    @app_commands.rename(patient="on")
    @write_command
    def use_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        patient: CharacterOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Use a kit or a drug, reload a weapon, or use something up.

        Args:
            item: What
            patient: The patient, if it is not you
            character: Who uses it. Your active character, if not given
        """
        action = RecordedAction()
        with record_action(context, action):
            use = gear.attempt_item_use(context, character, item, patient)
        return build_rerollable_use_reply(context, use, action)

    @app_commands.command(name="give")
    @app_commands.rename(recipient_name="to")
    @write_command
    def give_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        recipient_name: CharacterOption,
        quantity: QuantityOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Hand something to another character.

        Args:
            item: What
            recipient_name: To whom
            quantity: How many, or all
            character: Who gives it. Your active character, if not given
        """
        stack, giver, recipient = gear.give_item(context, character, recipient_name, item, quantity)
        return build_gift_reply(context, stack, giver, recipient)

    @app_commands.command(name="drop")
    @write_command
    def drop_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        quantity: QuantityOption | None = None,
        reason: ReasonOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Leave something behind for good.

        Args:
            item: What
            quantity: How many, or all
            reason: For the ledger
            character: Who drops it. Your active character, if not given
        """
        stack, owner = gear.drop_item(context, character, item, quantity)
        return build_drop_reply(context, stack, owner, reason)

    @app_commands.command(name="pay")
    @app_commands.rename(payee_name="to")
    @write_command
    def pay_money(
        self,
        context: CommandContext,
        amount: AmountOption,
        payee_name: PayeeOption | None = None,
        reason: ReasonOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Pay credits to a character, to the party's purse, or to the world at large.

        Args:
            amount: Such as 1,500, 2k or all
            payee_name: A character, or party. If not given, the credits are spent
            reason: For the ledger
            character: Who pays. Your active character, if not given
        """
        payment = gear.pay_money(context, character, amount, payee_name)
        return build_payment_reply(context, payment, reason)
