"""Blaster!'s starships, trips, cover and medical care."""

from dataclasses import dataclass, replace

from pydantic import Field

from bot.models import ApprovalArguments
from bot.services.approvals import PendingApproval, request_approval
from bot.services.context import CommandContext
from bot.services.state.containers import PartyContainer
from bot.services.targets import resolve_controlled_or_active
from rules.blaster import Blaster, recovery, ships
from rules.blaster.cover import Cover, set_cover
from rules.blaster.recovery import CareProvider
from rules.blaster.ships import Ship
from rules.blaster.trip_accounting import Manifest, TripAccount, build_trip_account
from rules.core.character import Character
from rules.core.name_matching import find_by_name, normalize_name
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.markdown import Text

SAMPLE_SCOUT_NAME = "The book's scout"


@dataclass(frozen=True, slots=True)
class PartyShip:
    """A design, and the container that it is stored under."""

    container: PartyContainer
    design: Ship


class TripRequest(ApprovalArguments):
    approval_key = "Trip"

    container_id: int = Field(alias="ship")
    manifest: Manifest

    def describe_action(self) -> str:
        return "make a trip in the ship"


@dataclass(frozen=True, slots=True)
class Trip:
    ship: PartyShip
    account: TripAccount
    approval: PendingApproval | None = None


def get_ship_ids_by_name(context: CommandContext) -> dict[str, int]:
    """Return the ids of the containers that are ships."""
    context.require_game(Blaster)
    return {
        name: container_id
        for name, container_id in context.containers.get_ids_by_name().items()
        if context.records.get(Ship, container_id)
    }


def get_ship(context: CommandContext, container_id: int) -> PartyShip:
    """Return a ship, or raise `UserError` if its container or its design has been removed."""
    is_ship = container_id in get_ship_ids_by_name(context).values()
    if not is_ship or not (design := context.records.get(Ship, container_id)):
        raise UserError("The party no longer has that ship.")
    return PartyShip(context.containers[container_id], design)


def find_ship(context: CommandContext, name: str | None) -> PartyShip:
    """Return the ship called `name`, or by default the only one. Raises `UserError`."""
    if not (ship_ids := get_ship_ids_by_name(context)):
        raise UserError("The party has no ship. Start one with /blaster ship, a name and a hull.")
    if name:
        hint = "Give a hull to start a new one."
        return get_ship(context, find_by_name(name, ship_ids, "The party has no ship called", hint))
    if len(ship_ids) > 1:
        raise UserError(f"Say which ship: {', '.join(ship_ids)}.")
    [container_id] = ship_ids.values()
    return get_ship(context, container_id)


def design_ship(
    context: CommandContext, name: str | None, hull: str | None, additions: str, removals: str
) -> PartyShip:
    """Change a ship's hull and modules. With both `name` and `hull`, the ship can be new."""
    context.permissions.require_player()
    ship = _get_or_create_ship(context, name) if name and hull else find_ship(context, name)
    design = ship.design
    tonnes = None
    if hull and normalize_name(hull) in {normalize_name(SAMPLE_SCOUT_NAME), "scout"}:
        design = ships.build_sample_scout()
    elif hull:
        tonnes = parse_int(hull.lower().removesuffix("tonnes").rstrip("t "), "A hull's tonnage")
    design = ships.refit_ship(design, tonnes=tonnes, additions=additions, removals=removals)
    return _save_design(context, ship, design)


def refit_ship(
    context: CommandContext, container_id: int, *, additions: str = "", removals: str = ""
) -> PartyShip:
    """Add and remove modules. Raises `UserError` if the design would be invalid."""
    context.permissions.require_player()
    ship = get_ship(context, container_id)
    design = ships.refit_ship(ship.design, additions=additions, removals=removals)
    return _save_design(context, ship, design)


def _save_design(context: CommandContext, ship: PartyShip, design: Ship) -> PartyShip:
    return PartyShip(ship.container, context.records.put(design, ship.container.id))


def _get_or_create_ship(context: CommandContext, name: str) -> PartyShip:
    """Return the ship called `name`. An existing container of that name becomes a ship."""
    records = context.records
    ids_by_key = {
        normalize_name(container_name): container_id
        for container_name, container_id in context.containers.get_ids_by_name().items()
    }
    for container_id in records.list_ids(Ship):
        if container_id not in ids_by_key.values():  # its container has been deleted
            records.delete(Ship, container_id)
    container_id = (
        ids_by_key.get(normalize_name(name)) or context.containers.create_container(name).id
    )
    if not records.get(Ship, container_id):
        records.put(Ship(tonnes=ships.MIN_HULL_TONNES), container_id)
    return get_ship(context, container_id)


def quote_trip(context: CommandContext, ship: PartyShip, manifest: Manifest) -> Trip:
    """Return the costs and income of a trip, without settling them."""
    return Trip(ship, build_trip_account(ship.design, manifest, context.campaign.house_rules))


def attempt_trip(context: CommandContext, ship: PartyShip, manifest: Manifest) -> Trip:
    """Settle a trip with the purse or, if a player's trip has income, request approval."""
    trip = quote_trip(context, ship, manifest)
    context.permissions.require_player()
    request = TripRequest(container_id=ship.container.id, manifest=manifest)
    if trip.account.income and not context.is_gm:  # only the GM creates credits
        return replace(trip, approval=request_approval(context, request))
    return settle_trip(context, request)


def settle_trip(context: CommandContext, request: TripRequest) -> Trip:
    """Settle a trip with the purse. Raises `UserError` if the purse can't pay."""
    trip = quote_trip(context, get_ship(context, request.container_id), request.manifest)
    trip.account.settle_balance(context.containers.hold)
    return trip


def change_cover(
    context: CommandContext, target_names: str | None, cover: Cover | None
) -> list[Character]:
    """Put the targets in `cover`, or with None take them out of it, and return them."""
    game = context.require_game(Blaster)
    targets = resolve_controlled_or_active(context, target_names)
    for target in targets:
        set_cover(game.get_stats(target), cover)
    return targets


def apply_care(
    context: CommandContext, target_names: str | None, provider: CareProvider, day_count: int
) -> list[Text]:
    """Rest the targets under `provider`, which the party must have unless the GM supplies it."""
    game = context.require_game(Blaster)
    patients = resolve_controlled_or_active(context, target_names)
    context.combats.require_outside_combat(patients, "The GM ends it with /combat end.")
    patient_stats = [game.get_stats(patient) for patient in patients]
    if provider is CareProvider.MEDBAY:
        autodoc_count = _count_autodocs(context)
        if not autodoc_count:
            _require_gm_to_supply(context, "ship with an Autodoc")
        recovery.validate_medbay_capacity(patient_stats, max(1, autodoc_count), day_count)
    elif not recovery.find_party_doctor(game.context):
        _require_gm_to_supply(context, "Doctor on their feet")
    return [recovery.apply_rest(stats, day_count, 0, provider) for stats in patient_stats]


def _count_autodocs(context: CommandContext) -> int:
    return sum(
        get_ship(context, container_id).design.count_modules("Autodoc")
        for container_id in get_ship_ids_by_name(context).values()
    )


def _require_gm_to_supply(context: CommandContext, provider_description: str) -> None:
    if not context.is_gm:
        raise UserError(f"The party has no {provider_description}. Use /rest, or ask the GM.")
