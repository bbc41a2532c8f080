"""The GM's standing orders to foes, which the tactics obey. They are secret."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.turns import is_run_by_gm
from rules.core.combat_state import Combatant, Orders, Stance
from rules.core.turn_order import Combat
from rules.errors import UserError

ALL_FOES_ID = 0


@dataclass(frozen=True, slots=True)
class FoeSelection:
    """The foes to which an order applies."""

    combat: Combat
    foe_id: int
    """A character's id, or `ALL_FOES_ID`."""
    foes: list[Combatant]
    """Every foe that can be given orders, hidden ones included."""

    @property
    def selected_foes(self) -> list[Combatant]:
        return [foe for foe in self.foes if self.foe_id in {ALL_FOES_ID, foe.character.id}]


def select_foes(context: CommandContext, combat_id: int, foe_id: int) -> FoeSelection:
    """Return the selection of `foe_id`. Raises `UserError` if it is empty, or for a player."""
    context.permissions.require_gm("give the foes orders")
    combat = context.combats.require_by_id(combat_id)
    foes = [
        combatant
        for combatant in combat.combatants
        if combatant.side == "foes"
        and is_run_by_gm(combatant)
        and not combatant.state.has_fled
        and context.game.is_in_combat(combatant.character)
    ]
    selection = FoeSelection(combat, foe_id, foes)
    if not selection.selected_foes:
        raise UserError("That foe is out of the fight." if foes else "No foe is still fighting.")
    return selection


def list_weapon_names(context: CommandContext, foes: Sequence[Combatant]) -> list[str]:
    """Return the distinct weapons of `foes`."""
    names = (name for foe in foes for name in context.game.list_weapon_names(foe.character))
    return list(dict.fromkeys(names))


def set_stance(selection: FoeSelection, stance: Stance) -> None:
    for foe in selection.selected_foes:
        _update_orders(foe, stance=stance)


def set_target(selection: FoeSelection, target_id: int) -> None:
    """Order attacks on `target_id`, or on anyone if it is 0. Raises `UserError` if it is down."""
    enemies = selection.combat.list_targets("party")
    if target_id and all(enemy.character.id != target_id for enemy in enemies):
        raise UserError("That target is out of the fight.")
    for foe in selection.selected_foes:
        _update_orders(foe, target_id=target_id)


def set_weapon(context: CommandContext, selection: FoeSelection, weapon_name: str) -> None:
    """Order the foes that have `weapon_name` to use it. An empty name clears the order.

    Raises `UserError` if no selected foe has that weapon.
    """
    foes = [
        foe
        for foe in selection.selected_foes
        if not weapon_name or weapon_name in context.game.list_weapon_names(foe.character)
    ]
    if not foes:
        raise UserError("No selected foe has that weapon now.")
    for foe in foes:
        _update_orders(foe, weapon_name=weapon_name)


def clear_orders(selection: FoeSelection) -> None:
    for foe in selection.selected_foes:
        foe.state.orders = None


def _update_orders(foe: Combatant, **changes: str | int) -> None:
    orders = (foe.state.orders or Orders()).model_copy(update=changes)
    foe.state.orders = None if orders == Orders() else orders
