"""The /party commands."""

import discord
from discord import app_commands

from bot.services import history, loot, party_inventory
from bot.services.context import CommandContext
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog
from cogs.inventory.csv_import_export import import_spreadsheet, send_with_spreadsheet
from cogs.inventory.hold_view import (
    build_container_reply,
    build_split_reply,
    build_stow_reply,
    build_take_reply,
)
from cogs.inventory.ledger import build_ledger_reply
from cogs.inventory.loot_view import build_loot_reply, build_money_reply
from cogs.inventory.options import (
    CarriedItemOption,
    ContainerNameOption,
    ContainerOption,
    HeldItemOption,
    ItemNoteOption,
    LedgerItemOption,
    NewItemOption,
    QuantityOption,
)
from cogs.options import (
    AmountOption,
    CharacterOption,
    CharacterOrRetiredOption,
    OwnCharacterOption,
    ReasonOption,
)
from cogs.shared.inventory import format_stack
from cogs.ui.formatting import format_reason
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Reply
from rules.markdown import Text, join_text


class PartyCog(BaseGroupCog, name="party"):
    """What the party owns together."""

    @app_commands.command(name="show")
    @read_command
    def show_container(
        self, context: CommandContext, container: ContainerOption | None = None
    ) -> Reply:
        """Show the hold, as a board that keeps itself up to date. Pin it if you like.

        Args:
            container: Another of the party's containers
        """
        return build_container_reply(context, context.containers.find_container(container))

    @app_commands.command(name="add")
    @write_command
    def add_item(
        self,
        context: CommandContext,
        item: NewItemOption,
        quantity: QuantityOption | None = None,
        note: ItemNoteOption = "",
        container: ContainerOption | None = None,
        reason: ReasonOption | None = None,
    ) -> Reply:
        """Put something new in the hold.

        Args:
            item: A name, or a list: Rope, 2 flares, 500 Cr. Quotes keep a name whole: "Salt, fine"
            quantity: How many
            note: Kept with each item
            container: Somewhere other than the hold
            reason: For the ledger
        """
        addition = loot.add_loot(context, item, quantity, note, container)
        return build_loot_reply(context, addition, reason)

    @app_commands.command(name="remove")
    @write_command
    def remove_item(
        self,
        context: CommandContext,
        item: HeldItemOption,
        quantity: QuantityOption | None = None,
        container: ContainerOption | None = None,
        reason: ReasonOption | None = None,
    ) -> Reply:
        """Strike something from the hold: lost, eaten or left behind.

        Args:
            item: What
            quantity: How many, or all
            container: Somewhere other than the hold
            reason: For the ledger
        """
        stack, source = party_inventory.remove_item(context, item, quantity, container)
        change = t"{format_stack(context, stack)} removed from {source.inline_name}"
        return Reply([t"**{change}**{format_reason(reason)}"])

    @app_commands.command(name="take")
    @write_command
    def take_item(
        self,
        context: CommandContext,
        item: HeldItemOption,
        quantity: QuantityOption | None = None,
        container: ContainerOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Take something from the hold.

        Args:
            item: What, or Credits
            quantity: How many, or all
            container: Somewhere other than the hold
            character: Who takes it. Your active character, if not given
        """
        transfer = party_inventory.take_item(context, item, quantity, container, character)
        return build_take_reply(context, transfer)

    @app_commands.command(name="stow")
    @write_command
    def stow_item(
        self,
        context: CommandContext,
        item: CarriedItemOption,
        quantity: QuantityOption | None = None,
        container: ContainerOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Put something that you carry in the hold.

        Args:
            item: What, or Credits
            quantity: How many, or all
            container: Somewhere other than the hold
            character: Who stows it. Your active character, if not given
        """
        destination = context.containers.find_container(container)
        transfer = party_inventory.stow_item(context, item, quantity, destination, character)
        return build_stow_reply(context, transfer)

    @app_commands.command(name="move")
    @app_commands.rename(destination_name="to")
    @write_command
    def move_item(
        self,
        context: CommandContext,
        item: HeldItemOption,
        destination_name: ContainerOption,
        quantity: QuantityOption | None = None,
        container: ContainerOption | None = None,
    ) -> Reply:
        """Move something between the party's containers.

        Args:
            item: What
            destination_name: Where it goes
            quantity: How many, or all
            container: Where it is, if not in the hold
        """
        stack, source, destination = party_inventory.move_item(
            context, item, quantity, container, destination_name
        )
        route = t"from {source.inline_name} to {destination.inline_name}"
        return Reply([t"**{format_stack(context, stack)} moved** {route}"])

    @app_commands.command(name="containers")
    @write_command
    def manage_containers(
        self,
        context: CommandContext,
        add: ContainerNameOption | None = None,
        remove: ContainerOption | None = None,
    ) -> Reply:
        """List the party's containers, or add one, such as the ship or a cache.

        Args:
            add: The name of a new one
            remove: An empty one to do away with
        """
        changes: list[Text] = []
        if remove:
            deleted = party_inventory.delete_container(context, remove)
            changes.append(t"**{deleted.name} is no more**")
        if add:
            created = party_inventory.create_container(context, add)
            changes.append(t"**The party now has {created.name}**")
        listing = t"Containers: {join_text(', ', context.containers.get_ids_by_name())}"
        return Reply([join_text(" · ", changes), listing] if changes else [listing])

    @app_commands.command(name="credits")
    @app_commands.rename(is_earned="earned")
    @write_command
    def change_money(
        self,
        context: CommandContext,
        amount: AmountOption,
        reason: ReasonOption | None = None,
        character: CharacterOption | None = None,
        is_earned: bool = True,
    ) -> Reply:
        """As GM, add credits to the purse, or take them away.

        Args:
            amount: Such as 1,500, 2k or 3d6x100. Negative, or -all, to take away
            reason: For the ledger
            character: Give them to one character instead
            is_earned: False for a loan or a gift, which brings no XP in games where treasure does
        """
        change = party_inventory.change_money(context, amount, character, is_earned=is_earned)
        return build_money_reply(context, change, reason)

    @app_commands.command(name="split")
    @write_command
    def split_purse(self, context: CommandContext, amount: AmountOption | None = None) -> Reply:
        """Share the purse evenly among the party. What won't divide stays.

        Args:
            amount: How much of it. All, if not given
        """
        share, party = party_inventory.split_purse(context, amount)
        return build_split_reply(context, share, party)

    @app_commands.command(name="ledger")
    @read_command
    def show_ledger(
        self,
        context: CommandContext,
        item: LedgerItemOption | None = None,
        person: discord.User | None = None,
        character: CharacterOrRetiredOption | None = None,
    ) -> Reply:
        """See who moved what, when and why.

        Args:
            item: Only this item, or Credits
            person: Only what this person did
            character: Only what came to or left this character
        """
        user_id = person.id if person else 0
        ledger_filter = history.resolve_ledger_filter(context, item, user_id, character)
        return build_ledger_reply(context, ledger_filter)

    @app_commands.command(name="export")
    @read_command
    def export_containers(self, context: CommandContext) -> Reply:
        """Download the hold, the purse and every container as a spreadsheet."""
        headline = t"**{context.containers.hold.name}**"
        return Reply([headline], visibility="private", sender=send_with_spreadsheet)

    @app_commands.command(name="import")
    @app_commands.rename(should_replace="replace")
    async def import_containers(
        self, interaction: Interaction, file: discord.Attachment, should_replace: bool = False
    ) -> None:
        """Add a spreadsheet's items to the hold, all or nothing.

        Args:
            file: An .xlsx, .ods or CSV file, with the columns Item and Quantity
            should_replace: GM only: replace the containers that it names. Credits stay, unless it
                lists them
        """
        await import_spreadsheet(interaction, file, should_replace=should_replace)
