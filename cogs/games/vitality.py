"""/vitality: the commands that only Vitality d20 has."""

from typing import Annotated, Literal

from discord import app_commands

from bot.services.context import CommandContext
from bot.services.games import vitality
from bot.services.games.vitality import WeaponAddition, WeaponRequest
from bot.services.ready_actors import ReadyActor
from cogs.dispatch.autocomplete import OptionValues, autocomplete_from
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseGroupCog, approval_handler, write_component
from cogs.options import CharacterOption, LongTextOption, ModifierOption, OwnCharacterOption
from cogs.shared.approvals import build_approval_reply
from cogs.shared.combat_actions import CombatAction, combat_action_provider
from cogs.shared.list_replies import build_list_reply
from cogs.ui.components import ComponentId
from cogs.ui.reply import Button, Reply, UsedComponents
from cogs.ui.results import build_result_reply
from rules.core.name_matching import normalize_name
from rules.errors import UserError
from rules.markdown import Text, format_count
from rules.vitality import Vitality, loadout, weapon_actions
from rules.vitality.display import format_weapons
from rules.vitality.reactors import MAX_CELLS, Reactor
from rules.vitality.stats import VitalityStats


class RechargeReactorId(ComponentId, key="reactor.wait"):
    capacity: int
    reactor_key: str


def _list_weapon_names(context: CommandContext, options: OptionValues) -> list[str]:
    owner = vitality.resolve_actor_stats(context, options.get("character"))
    return [weapon.name for weapon in loadout.list_owned_weapons(owner)]


def _list_jammed_names(context: CommandContext, options: OptionValues) -> list[str]:
    owner = vitality.resolve_actor_stats(context, options.get("character"))
    return loadout.list_jammed_weapon_names(owner)


WeaponOption = Annotated[str, autocomplete_from(_list_weapon_names)]
JammedWeaponOption = Annotated[str, autocomplete_from(_list_jammed_names)]
ReactorOption = Annotated[
    str, autocomplete_from(lambda context, _: vitality.get_reactors_by_name(context))
]
CellCountOption = app_commands.Range[int, 1, MAX_CELLS]


class VitalityCog(BaseGroupCog, name="vitality", description="Weapons, jams, seals and reactors."):
    @combat_action_provider(Vitality.key)
    def list_combat_actions(self, actor: ReadyActor) -> list[CombatAction]:
        """Return first aid and clearing a jam, which take a whole turn, and breaking a lock."""
        game = actor.context.require_game(Vitality)
        stats = game.get_stats(actor.character)
        actions = []
        if not actor.combatant.turn.weapons_used:
            patient_names = [
                actor.option_names_by_id[ally.id]
                for ally in actor.allies
                if game.get_stats(ally).is_dying
            ]
            actions += [
                CombatAction(f"Stabilise {name}", "vitality stabilise", {"target": name})
                for name in patient_names
            ]
            actions += [
                CombatAction(f"Unjam {name}", "vitality unjam", {"weapon": name})
                for name in loadout.list_jammed_weapon_names(stats)
            ]
        if stats.sheet.lock:
            actions.append(CombatAction("Break lock", "vitality unlock"))
        return actions

    @app_commands.command(name="weapon")
    @app_commands.rename(addition="add", readied_name="ready", removed_name="remove")
    @write_command
    def change_weapons(
        self,
        context: CommandContext,
        addition: LongTextOption | None = None,
        readied_name: WeaponOption | None = None,
        removed_name: WeaponOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """See your weapons, ready one, or change those on the sheet.

        Args:
            addition: Such as Rifle 2d8 piercing 19-20/x2 jam 3 range 100. The GM approves a
                player's
            readied_name: The one to attack with, when none is named
            removed_name: One that is gone
            character: Whose. Your active character, if not given
        """
        owner = vitality.resolve_actor_stats(context, character)
        if sum(map(bool, (addition, readied_name, removed_name))) > 1:
            raise UserError("Add, ready or remove a weapon, but one at a time.")
        if addition:
            return _build_addition_reply(vitality.attempt_weapon_addition(context, owner, addition))
        if readied_name:
            weapon = loadout.ready_weapon(owner, readied_name)
            return _build_weapons_reply(owner, t"**{owner.name} readies the {weapon.name}**")
        if removed_name:
            weapon = loadout.remove_weapon(owner, removed_name)
            return _build_weapons_reply(owner, t"**{owner.name} gives up the {weapon.name}**")
        return _build_weapons_reply(owner, t"**{owner.name}'s weapons**")

    @approval_handler(WeaponRequest)
    def approve_weapon(self, context: CommandContext, request: WeaponRequest) -> Reply:
        return _build_addition_reply(vitality.add_weapon(context, request))

    @app_commands.command(name="unjam")
    @app_commands.rename(is_quick="quickly")
    @write_command
    def clear_jam(
        self,
        context: CommandContext,
        weapon: JammedWeaponOption | None = None,
        is_quick: bool = False,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Clear a jammed weapon. It takes your whole turn.

        Args:
            weapon: Which, if several are jammed
            is_quick: True if a skill lets you do it and still act
            character: Who. Your active character, if not given
        """
        owner = vitality.resolve_actor_stats(context, character)
        result = weapon_actions.clear_jam(owner, weapon, is_quick=is_quick)
        return build_result_reply(result, is_redacted=True)

    @app_commands.command(name="unlock")
    @write_command
    def break_lock(
        self, context: CommandContext, character: OwnCharacterOption | None = None
    ) -> Reply:
        """Break a missile lock. To get one, /attack with mode lock.

        Args:
            character: Who has the lock. Your active character, if not given
        """
        attacker = vitality.resolve_actor_stats(context, character)
        return Reply([weapon_actions.break_lock(attacker)], is_redacted=True)

    @app_commands.command(name="seal")
    @write_command
    def set_seal(
        self,
        context: CommandContext,
        state: Literal["intact", "breached", "none"],
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Put on, patch or take off a sealed environment.

        Args:
            state: intact, once it is put on or patched
            character: Whose. Your active character, if not given
        """
        wearer = vitality.set_seal(context, character, state)
        return Reply([t"**{wearer.name} now {vitality.describe_seal(state)}**"], is_redacted=True)

    @app_commands.command(name="stabilise")
    @write_command
    def stabilise_patient(
        self,
        context: CommandContext,
        target: CharacterOption,
        modifier: ModifierOption = 0,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Spend a turn on a DC 15 Heal check, to stop someone dying.

        Args:
            target: Who is dying
            modifier: A bonus or penalty, such as for a kit
            character: Who helps. Your active character, if not given
        """
        result = vitality.stabilise_patient(context, target, character, modifier)
        return build_result_reply(result, is_redacted=True)

    @app_commands.command(name="reactor")
    @app_commands.rename(spent_count="spend", size="cells")
    @write_command
    def use_reactor(
        self,
        context: CommandContext,
        name: ReactorOption | None = None,
        spent_count: CellCountOption | None = None,
        size: CellCountOption | None = None,
        action: Literal["wait a round", "reset", "remove"] | None = None,
    ) -> Reply:
        """See the reactors, add one, or draw on one.

        Args:
            name: Which. Not needed if there is only one
            spent_count: How many cells to draw
            size: The size of a new reactor
            action: Let a drained one recharge or, as GM, reset or remove one
        """
        reactors = vitality.get_reactors_by_name(context)
        if sum(map(bool, (spent_count, size, action))) > 1:
            raise UserError("Give one of spend, cells and action at a time.")
        if size:
            return _build_installation_reply(*vitality.install_reactor(context, name, size))
        if spent_count:
            reactor = vitality.spend_cells(context, name, spent_count)
            cells = format_count(spent_count, "cell")
            return _build_reactor_reply(reactor, t"**{reactor.name} gives {cells}**")
        if action:
            return _apply_reactor_action(context, name, action)
        if name or not reactors:
            reactor = vitality.find_reactor(context, name)
            return _build_reactor_reply(reactor, t"**{reactor.name}**")
        lines = [t"{reactor.name}: {reactor.format_state()}" for reactor in reactors.values()]
        reply = build_list_reply(t"**Reactors**", lines)
        reply.visibility = "private"
        return reply

    @write_component(RechargeReactorId)
    def on_wait_click(self, context: CommandContext, button: RechargeReactorId) -> Reply:
        reactor = vitality.recharge_from_capacity(context, button.reactor_key, button.capacity)
        reply = _build_recharge_reply(reactor)
        reply.used_components = UsedComponents.CLICKED
        return reply


def _build_weapons_reply(owner: VitalityStats, headline: Text) -> Reply:
    return build_list_reply(headline, format_weapons(owner))


def _build_addition_reply(addition: WeaponAddition) -> Reply:
    owner = addition.owner
    if addition.approval:
        headline = t"**{owner.name} asks for a weapon**: {str(addition.weapon)}"
        return build_approval_reply(addition.approval, headline)
    return _build_weapons_reply(owner, t"**{owner.name} takes up the {addition.weapon.name}**")


def _apply_reactor_action(
    context: CommandContext, name: str | None, action: Literal["wait a round", "reset", "remove"]
) -> Reply:
    match action:
        case "wait a round":
            return _build_recharge_reply(vitality.recharge_reactor(context, name))
        case "reset":
            reactor = vitality.reset_reactor(context, name)
            return _build_reactor_reply(reactor, t"**{reactor.name} is reset**")
        case "remove":
            return Reply([t"**{vitality.delete_reactor(context, name).name} is removed**"])


def _build_reactor_reply(reactor: Reactor, headline: Text) -> Reply:
    reply = Reply([t"{headline}: {reactor.format_state()}"])
    if reactor.is_recharging and not reactor.outage:
        button_id = RechargeReactorId(reactor.capacity, normalize_name(reactor.name))
        reply.components.append(Button("Wait a round", button_id, "primary"))
    return reply


def _build_recharge_reply(reactor: Reactor) -> Reply:
    return _build_reactor_reply(reactor, t"**{reactor.name} recharges**")


def _build_installation_reply(reactor: Reactor, replaced_reactor: Reactor | None) -> Reply:
    headline = t"**{reactor.name} comes online**"
    if replaced_reactor:
        headline = t"{headline}, in place of one of {format_count(replaced_reactor.size, 'cell')}"
    return _build_reactor_reply(reactor, headline)
