"""The entries of the Act… menu that every game can have, apart from attacks."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.services.action_targets import (
    can_throw,
    iterate_item_targets,
    iterate_power_targets,
    list_sample_candidates,
)
from bot.services.attack_drafts import list_reloadable_weapon_names
from bot.services.ready_actors import ReadyActor
from cogs.shared.combat_actions import ActionTargeting, CombatAction
from cogs.shared.sheet import list_throw_options
from rules.core.capabilities import Equipment, SimultaneousTurns
from rules.core.character import Character
from rules.core.sheet_view import SheetView

type _TargetIterator = Callable[[list[Character]], Iterator[Character]]


def list_reload_actions(actor: ReadyActor) -> list[CombatAction]:
    return [
        CombatAction(f"Reload {weapon_name}", "gear use", {"item": weapon_name})
        for weapon_name in list_reloadable_weapon_names(actor)
    ]


def list_power_actions(actor: ReadyActor, view: SheetView) -> list[CombatAction]:
    """Return the powers that have a valid target, in the order of `view`."""
    actions = []
    for power in view.powers:
        iterate_targets = partial(iterate_power_targets, actor, power)
        candidates = [*actor.enemies, *actor.allies]
        if targeting := _build_targeting(actor, "against", iterate_targets, candidates):
            action = CombatAction(
                power.name,
                "throw",
                {"what": power.name},
                description=power.description,
                targeting=targeting,
            )
            actions.append(action)
    return actions


def list_item_actions(actor: ReadyActor) -> list[CombatAction]:
    """Return the items that have an effect now, and then those that the catalogue lacks."""
    game = actor.context.game
    weapon_names = set(game.list_weapon_names(actor.character))
    candidates = [*actor.allies, *actor.enemies]
    actions = []
    uncatalogued_actions = []
    for stack in actor.character.gear.list_items().values():
        if stack.name in weapon_names:
            continue
        build_action = partial(CombatAction, stack.name, "gear use", {"item": stack.name})
        if not (item := game.catalogue.get(stack.name)):
            uncatalogued_actions.append(build_action(description="Use one up"))
            continue
        iterate_targets = partial(iterate_item_targets, actor, item)
        if targeting := _build_targeting(actor, "on", iterate_targets, candidates):
            charges = (
                game.format_charges(actor.character, item) if isinstance(game, Equipment) else ""
            )
            description = charges or f"{stack.quantity:,} carried"
            actions.append(build_action(description=description, targeting=targeting))
    return [*actions, *uncatalogued_actions]


def list_throw_actions(actor: ReadyActor, view: SheetView) -> list[CombatAction]:
    options = list_throw_options(actor.context, actor.character, view)
    return [
        CombatAction(option.label, "throw", {"what": option.value})
        for option in options
        if can_throw(actor, option.value)
    ]


def list_turn_actions(actor: ReadyActor) -> list[CombatAction]:
    """Return the actions that delay and end the turn. A turn that is declared has neither."""
    if isinstance(actor.context.game, SimultaneousTurns):
        return []
    actions = [CombatAction("End turn", "combat next")]
    if not actor.combatant.turn.is_delayed:
        actions.insert(0, CombatAction("Delay", "combat next", {"delay": True}))
    return actions


def _build_targeting(
    actor: ReadyActor,
    option_name: str,
    iterate_targets: _TargetIterator,
    candidates: list[Character],
) -> ActionTargeting | None:
    """Return the targeting over `candidates`, or None if no sampled target is valid."""
    if not any(iterate_targets(list_sample_candidates(actor))):
        return None
    return ActionTargeting(option_name, lambda: list(iterate_targets(candidates)))
