"""/blaster: the commands that only Blaster! has."""

from typing import Annotated, Literal

from discord import app_commands

from bot.services.context import CommandContext
from bot.services.games import blaster
from bot.services.games.blaster import SAMPLE_SCOUT_NAME, PartyShip, Trip, TripRequest
from bot.services.ready_actors import ReadyActor
from cogs.dispatch.autocomplete import (
    Autocomplete,
    OptionValues,
    autocomplete_from,
    autocomplete_list_from,
)
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseGroupCog, approval_handler, write_component
from cogs.options import TargetsOption
from cogs.shared.approvals import build_approval_reply
from cogs.shared.combat_actions import CombatAction, combat_action_provider
from cogs.shared.list_replies import build_list_reply
from cogs.ui.components import ComponentId
from cogs.ui.formatting import format_names
from cogs.ui.reply import Accent, Component, Reply, Select, SelectOption
from rules.blaster import Blaster
from rules.blaster.cover import Cover
from rules.blaster.recovery import CareProvider
from rules.blaster.ships import HULL_TONNAGES, MODULES, format_module_totals, format_ship
from rules.blaster.trip_accounting import (
    DEFAULT_DOCKING_FEE,
    LIFE_SUPPORT_WEEKS,
    Manifest,
    list_costs,
    sum_amounts,
)
from rules.core.name_matching import suggest_names
from rules.markdown import Text, format_count


class RefitShipId(ComponentId, key="ship.refit"):
    container_id: int
    change: Literal["fit", "remove"]


def _suggest_ship_names(context: CommandContext, _: OptionValues, query: str) -> list[str]:
    """Include `query` itself, since a new ship can have any name."""
    names = suggest_names(query, blaster.get_ship_ids_by_name(context))
    return list(dict.fromkeys([*names, query.strip()]))


ShipOption = Annotated[
    str, autocomplete_from(lambda context, _: blaster.get_ship_ids_by_name(context))
]
ShipOrNewOption = Annotated[str, Autocomplete(_suggest_ship_names)]
ModulesOption = Annotated[
    str, autocomplete_list_from(lambda *_: [module.name for module in MODULES])
]
HullOption = Annotated[
    str,
    autocomplete_from(lambda *_: [*(f"{tonnes} t" for tonnes in HULL_TONNAGES), SAMPLE_SCOUT_NAME]),
]
LoadOption = app_commands.Range[int, 0, 1_000]


class BlasterCog(BaseGroupCog, name="blaster", description="Starships, cover and medical care."):
    @combat_action_provider(Blaster.key)
    def list_combat_actions(self, actor: ReadyActor) -> list[CombatAction]:
        """Return the changes of cover."""
        sheet = actor.character.sheet
        kinds_by_label = {
            cover.effect_name: cover.value
            for cover in Cover
            if not sheet.find_effect(cover.effect_name)
        }
        if len(kinds_by_label) < len(Cover):
            kinds_by_label["Leave cover"] = "none"
        return [
            CombatAction(label, "blaster cover", {"kind": kind}, actor_option_name="target")
            for label, kind in kinds_by_label.items()
        ]

    @app_commands.command(name="ship")
    @app_commands.rename(additions="fit", removals="remove")
    @write_command
    def design_ship(
        self,
        context: CommandContext,
        name: ShipOrNewOption | None = None,
        hull: HullOption | None = None,
        additions: ModulesOption | None = None,
        removals: ModulesOption | None = None,
    ) -> Reply:
        """See the party's starship, or design one. It is also a container for /party.

        Args:
            name: Which ship, or a name for a new one
            hull: Its tonnage, or the book's scout ready fitted
            additions: Modules to add, such as 4 Life Support, Autodoc
            removals: Modules to take out
        """
        if not (hull or additions or removals):
            return _build_ship_reply(blaster.find_ship(context, name))
        ship = blaster.design_ship(context, name, hull, additions or "", removals or "")
        return _build_ship_reply(ship)

    @write_component(RefitShipId)
    def on_module_select(self, context: CommandContext, menu: RefitShipId) -> Reply:
        [module_name] = context.interaction.submitted_values
        if menu.change == "fit":
            ship = blaster.refit_ship(context, menu.container_id, additions=module_name)
        else:
            ship = blaster.refit_ship(context, menu.container_id, removals=module_name)
        reply = _build_ship_reply(ship)
        reply.edits_in_place = True
        return reply

    @app_commands.command(name="trip")
    @app_commands.rename(
        cargo_tonnes="cargo",
        low_passenger_count="low",
        high_passenger_count="high",
        docking_fee="docking",
        is_fuel_scooped="scooped",
        week_count="weeks",
        is_quote="quote",
        ship_name="ship",
    )
    @write_command
    def settle_trip(
        self,
        context: CommandContext,
        cargo_tonnes: LoadOption = 0,
        low_passenger_count: LoadOption = 0,
        high_passenger_count: LoadOption = 0,
        docking_fee: app_commands.Range[int, 0, 1_000_000] = DEFAULT_DOCKING_FEE,
        is_fuel_scooped: bool = False,
        week_count: app_commands.Range[int, 1, 520] = LIFE_SUPPORT_WEEKS,
        is_quote: bool = False,
        ship_name: ShipOption | None = None,
    ) -> Reply:
        """Work out a trip's costs and income, and settle them with the purse.

        Args:
            cargo_tonnes: Tonnes carried for hire
            low_passenger_count: Low Passengers, in cryopods
            high_passenger_count: High Passengers, in spare berths
            docking_fee: Docking charges and taxes, in credits
            is_fuel_scooped: True if the ramscoops gathered the fuel
            week_count: How long it lasts. Each week past two takes 1 t of supplies a person
            is_quote: True to see the figures and charge nothing
            ship_name: Which, if the party has several
        """
        manifest = Manifest(
            cargo_tonnes=cargo_tonnes,
            low_passenger_count=low_passenger_count,
            high_passenger_count=high_passenger_count,
            docking_fee=docking_fee,
            is_fuel_scooped=is_fuel_scooped,
            week_count=week_count,
        )
        ship = blaster.find_ship(context, ship_name)
        if is_quote:
            trip = blaster.quote_trip(context, ship, manifest)
            return _build_account_reply(t"**A quote for {_format_trip(trip)}**", trip)
        return _build_trip_reply(context, blaster.attempt_trip(context, ship, manifest))

    @approval_handler(TripRequest)
    def approve_trip(self, context: CommandContext, request: TripRequest) -> Reply:
        return _build_trip_reply(context, blaster.settle_trip(context, request))

    @app_commands.command(name="cover")
    @app_commands.rename(cover_name="kind")
    @write_command
    def change_cover(
        self,
        context: CommandContext,
        cover_name: Literal["soft", "hard", "none"],
        target: TargetsOption | None = None,
    ) -> Reply:
        """Take cover, for +2 or +4 AC, or leave it.

        Args:
            cover_name: Soft cover hides you, and hard cover may stop a bullet
            target: Who. Your active character, if not given
        """
        cover = None if cover_name == "none" else Cover(cover_name)
        targets = blaster.change_cover(context, target, cover)
        state = f"In {cover.label}, at +{cover.ac_bonus} AC" if cover else "Out of cover"
        return Reply([t"**{state}**: {format_names(targets)}"], is_redacted=True)

    @app_commands.command(name="care")
    @app_commands.rename(provider="by", day_count="days")
    @write_command
    def apply_care(
        self,
        context: CommandContext,
        provider: Literal["Doctor", "Medbay"],
        day_count: app_commands.Range[int, 1, 3_650] = 1,
        target: TargetsOption | None = None,
    ) -> Reply:
        """Rest under a Doctor, to heal twice as fast, or in a medbay, to heal fully.

        Args:
            provider: The party's Doctor or its ship's Autodoc. The GM can supply either
            day_count: How many
            target: Who. Your active character, if not given
        """
        lines = blaster.apply_care(context, target, CareProvider(provider), day_count)
        setting = "in a medbay" if provider == "Medbay" else "in the care of a Doctor"
        headline = t"**{format_count(day_count, 'day')} {setting}**"
        return build_list_reply(headline, lines, is_redacted=True)


def _build_ship_reply(ship: PartyShip) -> Reply:
    design = ship.design
    trip_cost = sum_amounts(list_costs(design, Manifest()))
    headline = (
        t"**{ship.container.name}**: {design.price:,} Cr · {design.cargo_tonnes} t of cargo · "
        t"{trip_cost:,} Cr a trip"
    )
    additions = [
        SelectOption(module.name, module.name, module.format_summary()) for module in MODULES
    ]
    menus: list[Component] = [
        Select("Fit a module…", RefitShipId(ship.container.id, "fit"), additions)
    ]
    removals = [
        SelectOption(name, name, format_module_totals(design, name))
        for name in design.module_counts
    ]
    if removals:
        menus.append(Select("Remove one…", RefitShipId(ship.container.id, "remove"), removals))
    return Reply([headline, *format_ship(design)], menus)


def _format_trip(trip: Trip) -> Text:
    profit = trip.account.profit
    direction = "from" if profit < 0 else "to"
    return t"{trip.ship.container.name}'s trip: {abs(profit):,} Cr {direction} the purse"


def _build_trip_reply(context: CommandContext, trip: Trip) -> Reply:
    if trip.approval:
        headline = t"**Proposed for {_format_trip(trip)}**"
        return build_approval_reply(trip.approval, headline, *trip.account.format_lines())
    reply = _build_account_reply(t"**{_format_trip(trip)}**", trip)
    reply.lines.append(t"The purse now has **{context.containers.hold.credits:,} Cr**")
    return reply


def _build_account_reply(headline: Text, trip: Trip) -> Reply:
    return Reply([headline, *trip.account.format_lines()], accent=Accent.INVENTORY)
