"""Vitality d20's weapons, seals, first aid and reactors."""

from dataclasses import dataclass

from pydantic import Field

from bot.models import ApprovalArguments
from bot.services.approvals import PendingApproval, request_approval
from bot.services.context import CommandContext
from rules.core.combat_state import CombatState
from rules.core.name_matching import find_by_key, find_by_name, normalize_name
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.vitality import Vitality, loadout, recovery
from rules.vitality.editing import SEAL_FIELD
from rules.vitality.reactors import MAX_REACTORS, Outage, Reactor, create_reactor
from rules.vitality.stats import VitalityStats
from rules.vitality.weapon_parser import parse_weapon
from rules.vitality.weapons import Weapon


class WeaponRequest(ApprovalArguments):
    approval_key = "NewWeapon"

    character_id: int = Field(alias="character")
    weapon: Weapon

    def describe_action(self) -> str:
        return f"add the weapon {self.weapon.name}"


@dataclass(frozen=True, slots=True)
class WeaponAddition:
    owner: VitalityStats
    weapon: Weapon
    approval: PendingApproval | None = None


def resolve_actor_stats(context: CommandContext, name_or_id: str | int | None) -> VitalityStats:
    """Return the stats of the character that the caller acts as, or raise `UserError`."""
    return context.require_game(Vitality).get_stats(context.roster.resolve_actor(name_or_id))


def attempt_weapon_addition(
    context: CommandContext, owner: VitalityStats, description: str
) -> WeaponAddition:
    """Add a weapon to a sheet or, for a player, request approval."""
    request = WeaponRequest(character_id=owner.character.id, weapon=parse_weapon(description))
    if context.is_gm:
        return add_weapon(context, request)
    return WeaponAddition(owner, request.weapon, request_approval(context, request))


def add_weapon(context: CommandContext, request: WeaponRequest) -> WeaponAddition:
    """Add the requested weapon to its owner's sheet, with no further approval."""
    owner = resolve_actor_stats(context, request.character_id)
    loadout.set_sheet_weapons(owner, [*owner.sheet.weapons, request.weapon])
    return WeaponAddition(owner, request.weapon)


def describe_seal(state: str) -> str:
    """Return the predicate that describes a seal in `state`."""
    return "has no seal" if state == "none" else f"has their seal {state}"


def set_seal(context: CommandContext, character_name: str | None, state: str) -> VitalityStats:
    """Set the state of a character's seal. Raises `UserError` if it is in that state already."""
    wearer = resolve_actor_stats(context, character_name)
    if wearer.sheet.seal == state:
        raise UserError(f"{wearer.name} already {describe_seal(state)}.")
    SEAL_FIELD.set_value(wearer, state)
    return wearer


def stabilise_patient(
    context: CommandContext, patient_name: str, medic_name: str | None, modifier: int
) -> ActionResult:
    """Make a Heal check for a dying patient. Raises `UserError` if the rules forbid it."""
    medic = resolve_actor_stats(context, medic_name)
    patient = context.require_game(Vitality).get_stats(context.roster.find_character(patient_name))
    return recovery.stabilise_patient(medic, patient, modifier)


def get_reactors_by_name(context: CommandContext) -> dict[str, Reactor]:
    """Return a copy of each reactor, recharged if its outage has ended."""
    context.require_game(Vitality)
    combats = context.records.get_all(CombatState).values()
    reactors = context.records.get_all(Reactor)
    return {
        reactors[key].name: reactors[key].copy_with_recharge(combats) for key in sorted(reactors)
    }


def require_reactors(context: CommandContext) -> dict[str, Reactor]:
    """Return the result of `get_reactors_by_name`, or raise `UserError` if it is empty."""
    if not (reactors := get_reactors_by_name(context)):
        raise UserError("There are no reactors yet. Add one with its name and cells.")
    return reactors


def find_reactor(context: CommandContext, name: str | None) -> Reactor:
    """Return the reactor called `name`, or by default the only one. Raises `UserError`."""
    reactors = require_reactors(context)
    if not name and len(reactors) > 1:
        raise UserError("There is more than one reactor. Say which, with the name option.")
    return find_by_name(name or next(iter(reactors)), reactors, "There is no reactor called")


def install_reactor(
    context: CommandContext, name: str | None, size: int
) -> tuple[Reactor, Reactor | None]:
    """Add a reactor of `size` cells. Return it, and the one that it replaces, if any."""
    context.permissions.require_player()
    if not name:
        raise UserError("Give the new reactor a name, such as its ship's.")
    reactor = create_reactor(name, size)
    if replaced_reactor := context.records.get(Reactor, normalize_name(reactor.name)):
        context.permissions.require_gm("change a reactor's size")
    elif len(context.records.get_all(Reactor)) >= MAX_REACTORS:
        raise UserError(f"A campaign can have {MAX_REACTORS} reactors. The GM can remove one.")
    return _save_reactor(context, reactor), replaced_reactor


def spend_cells(context: CommandContext, name: str | None, cell_count: int) -> Reactor:
    """Draw `cell_count` cells from a reactor. Raises `UserError` if it has too few."""
    context.permissions.require_player()
    reactor = find_reactor(context, name)
    combat = context.records.get(CombatState, context.interaction.channel_id)
    outage = Outage(combat_id=combat.id, round=combat.round) if combat else None
    reactor.spend_cells(cell_count, outage)
    return _save_reactor(context, reactor)


def recharge_reactor(context: CommandContext, name: str | None) -> Reactor:
    """Recharge a drained reactor. During its outage, only a GM may."""
    context.permissions.require_player()
    return _recharge_cells(context, find_reactor(context, name))


def recharge_from_capacity(context: CommandContext, key: str, expected_capacity: int) -> Reactor:
    """Recharge a reactor, or raise `UserError` if its capacity is not `expected_capacity`."""
    context.permissions.require_player()
    reactors = get_reactors_by_name(context)
    reactor = find_by_key(key, reactors, "There is no longer a reactor called")
    if reactor.capacity != expected_capacity:
        raise UserError("That round has passed.")
    return _recharge_cells(context, reactor)


def reset_reactor(context: CommandContext, name: str | None) -> Reactor:
    """Restore a reactor to its full size. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("reset a reactor")
    reactor = find_reactor(context, name)
    return _save_reactor(context, create_reactor(reactor.name, reactor.size))


def delete_reactor(context: CommandContext, name: str | None) -> Reactor:
    """Delete and return a reactor. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("remove a reactor")
    reactor = find_reactor(context, name)
    context.records.delete(Reactor, normalize_name(reactor.name))
    return reactor


def _recharge_cells(context: CommandContext, reactor: Reactor) -> Reactor:
    if reactor.outage:
        context.permissions.require_gm(f"bring it back before round {reactor.outage.end_round}")
    reactor.recharge_cells()
    return _save_reactor(context, reactor)


def _save_reactor(context: CommandContext, reactor: Reactor) -> Reactor:
    return context.records.put(reactor, normalize_name(reactor.name))
