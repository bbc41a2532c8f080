"""/vehicle: the vehicles of Colonial Troopers, and the ships of Traveller."""

from functools import partial
from typing import Annotated

from discord import app_commands

from bot.services import crews, vehicles
from bot.services.context import CommandContext
from bot.services.ready_actors import ReadyActor
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import REQUIRED_CAPABILITY, read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog
from cogs.options import AmountOption, CharacterNameOption, TargetsOption
from cogs.shared.combat_actions import CombatAction, combat_action_provider
from cogs.shared.inventory import format_money
from cogs.ui.reply import Reply
from rules.core.capabilities import Vehicles
from rules.core.character import Character
from rules.markdown import Text, format_count, join_text, truncate_text
from rules.troopers.game import Troopers
from rules.troopers.sheet import MAX_HP

_MAX_NAMED_CHARACTERS = 4
_MAX_NOTE_LENGTH = 40

VehicleOption = Annotated[
    str, autocomplete_from(lambda context, _: vehicles.get_vehicle_ids_by_name(context))
]
VehicleItemOption = Annotated[
    str, autocomplete_from(lambda context, _: vehicles.list_convertible_names(context))
]


class VehicleCog(BaseGroupCog, name="vehicle", description="The party's vehicles and ships."):
    @combat_action_provider(Troopers.key)
    def list_combat_actions(self, actor: ReadyActor) -> list[CombatAction]:
        """Return the actions that leave the vehicle of `actor`, and that board another."""
        build_action = partial(CombatAction, actor_option_name="target")
        actions = [
            build_action(f"Board {vehicle.name}", "vehicle board", {"vehicle": vehicle.name})
            for vehicle in crews.list_boardable_vehicles(
                actor.context, actor.combat, actor.character
            )
        ]
        if current_vehicle := actor.context.combats.get_vehicle(actor.character):
            actions.insert(0, build_action(f"Leave {current_vehicle.name}", "vehicle leave"))
        return actions

    @app_commands.command(name="list")
    @read_command
    def list_vehicles(self, context: CommandContext) -> Reply:
        """See the party's vehicles and ships."""
        container_ids = vehicles.get_vehicle_ids_by_name(context).values()
        lines = [_format_vehicle(context, container_id) for container_id in container_ids]
        if item_names := vehicles.list_convertible_names(context):
            lines.append(t"-# Still items: {join_text(', ', item_names)}. Use /vehicle convert")
        return Reply([t"**The party's vehicles**", *(lines or ["None yet."])], visibility="private")

    @app_commands.command(name="board", extras={REQUIRED_CAPABILITY: Vehicles})
    @write_command
    def board_vehicle(
        self,
        context: CommandContext,
        vehicle: VehicleOption | None = None,
        target: TargetsOption | None = None,
    ) -> Reply:
        """Get into a vehicle. In a fight, it takes your turn.

        Args:
            vehicle: Which, if the party has several
            target: Who. Several, with commas. Your active character, if not given
        """
        boarding = crews.board_vehicle(context, vehicle, target)
        return Reply([t"**Aboard {boarding.vehicle.name}**: {_format_crew(boarding.characters)}"])

    @app_commands.command(name="leave", extras={REQUIRED_CAPABILITY: Vehicles})
    @write_command
    def leave_vehicle(self, context: CommandContext, target: TargetsOption | None = None) -> Reply:
        """Get out of a vehicle. In a fight, you can still act.

        Args:
            target: Who. Several, with commas. Your active character, if not given
        """
        return Reply([t"**On foot**: {_format_crew(crews.leave_vehicle(context, target))}"])

    @app_commands.command(name="repair", extras={REQUIRED_CAPABILITY: Vehicles})
    @write_command
    def repair_vehicle(
        self,
        context: CommandContext,
        vehicle: VehicleOption | None = None,
        amount: app_commands.Range[int, 1, MAX_HP] | None = None,
    ) -> Reply:
        """Repair a vehicle. The GM decides the time and the cost.

        Args:
            vehicle: Which, if the party has several
            amount: How many hit points. All, if not given
        """
        return Reply([t"**Repaired**: {crews.repair_vehicle(context, vehicle, amount)}"])

    @app_commands.command(name="sell")
    @write_command
    def sell_vehicle(
        self, context: CommandContext, vehicle: VehicleOption, price: AmountOption | None = None
    ) -> Reply:
        """Sell an empty vehicle or ship, for the party's purse.

        Args:
            vehicle: Which
            price: For the GM, in place of what a shop pays
        """
        sale = vehicles.sell_vehicle(context, vehicle, price)
        balance = format_money(context, context.containers.hold.credits)
        headline = t"**{sale.name} sold** for {format_money(context, sale.proceeds)}"
        return Reply([headline, t"-# {balance} in the purse"])

    @app_commands.command(name="convert")
    @write_command
    def convert_item(
        self,
        context: CommandContext,
        item: VehicleItemOption,
        name: CharacterNameOption | None = None,
    ) -> Reply:
        """Turn a vehicle or ship that is listed as an item into one of the party's containers.

        Args:
            item: One in your gear, or in a container
            name: What to call it
        """
        container = vehicles.convert_item(context, item, name)
        return Reply([t"**{container.name} is now one of the party's containers**"])


def _format_crew(characters: list[Character]) -> Text:
    names = join_text(", ", [character.name for character in characters[:_MAX_NAMED_CHARACTERS]])
    unnamed_count = len(characters) - _MAX_NAMED_CHARACTERS
    return t"{names} and {unnamed_count} more" if unnamed_count > 0 else names


def _format_vehicle(context: CommandContext, container_id: int) -> Text:
    """Return the name and state of a vehicle, with its crew and its note as subtext."""
    container = context.containers[container_id]
    game = context.game
    parts: list[Text] = [t"**{container.name}**"]
    notes: list[Text] = [t"{format_count(container.kind_count, 'kind')} of cargo"]
    vehicle = vehicles.get_vehicle_character(context, container_id)
    if vehicle and isinstance(game, Vehicles):
        health = game.get_health(vehicle)
        parts.append(health.condition_label or health.summary)
        crew = crews.list_living_crew(context, vehicle)
        seats = t"{len(crew)}/{game.count_seats(vehicle)} aboard"
        notes.insert(0, t"{seats}: {_format_crew(crew)}" if crew else seats)
    vehicle_item = context.containers.get_vehicle_item(container_id)
    if vehicle_item and vehicle_item.note:
        notes.append(t"{truncate_text(vehicle_item.note, _MAX_NOTE_LENGTH)}")
    return t"{join_text(' · ', parts)}\n-# {join_text(' · ', notes)}"
