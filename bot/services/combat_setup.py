"""Starting and moving a combat, and changing who is in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.foes import FoeGroup, NewFoe, create_foe_groups, find_persistent_character
from bot.services.state.character_names import HIDDEN_NAME_PREFIX, generate_numbered_name
from bot.services.targets import resolve_combatants, resolve_targets_or_party
from rules.core.character import MAX_CHARACTER_NAME_LENGTH, Character, Profile
from rules.core.combat_state import Combatant, CombatantState, DefeatType, Side
from rules.core.inventory import MAX_CONTAINER_KINDS, Inventory, ItemStack, transfer_item
from rules.core.name_matching import find_by_name, validate_name
from rules.core.round_events import RoundEvent
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text, truncate_text

MAX_FOE_NAME_LENGTH = MAX_CHARACTER_NAME_LENGTH - 10
"""This leaves space for a number, and for the prefix of a hidden foe."""
_MAX_COMBAT_LABEL_LENGTH = 60


@dataclass(frozen=True, slots=True)
class CombatantArrival:
    combat: Combat
    characters: list[Character]
    lines: list[Text]
    """The game's notes on the arrival."""
    echo_lines: list[str]
    """How the foes' counts and stat blocks were read. Only the GM may see them."""


@dataclass(frozen=True, slots=True)
class CombatantDeparture:
    characters: list[Character]
    """Those who were visible or, if none was, the hidden ones."""
    loot: list[ItemStack]
    attack_events: Sequence[RoundEvent]
    """The outcomes of the attacks that were pending against them."""


def authorize_start(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may start a combat."""
    context.permissions.require_gm("start a fight")


def authorize_addition(context: CommandContext) -> Combat:
    """Return this channel's combat. Raises `UserError` unless the caller may add to it."""
    context.permissions.require_gm("add to a fight")
    return context.combats.require_current()


def list_available_party(context: CommandContext) -> list[Character]:
    """Return the party's characters who are in no combat."""
    party = context.roster.list_party()
    return [character for character in party if not context.combats.get_by_character(character)]


def require_party(party: Sequence[Character]) -> None:
    """Raise `UserError` if `party` is empty."""
    if not party:
        raise UserError("There is nobody in the party who is free to fight.")


def include_fighting_followers(context: CommandContext, party: list[Character]) -> list[Character]:
    """Return `party` and the hirelings who fight with it. Raises `UserError` if it is empty."""
    require_party(party)
    followers = (
        follower
        for employer in party
        for follower in context.roster.list_followers(employer)
        if context.game.joins_combat(follower)
    )
    return list(dict.fromkeys([*party, *followers]))


def start_combat(
    context: CommandContext,
    foe_groups: Sequence[FoeGroup],
    surprised_side: Side | None = None,
    character_names: str | None = None,
) -> CombatantArrival:
    """Start a combat in this channel, between `character_names` or the party, and `foe_groups`."""
    authorize_start(context)
    combats = context.combats
    combat = combats.create_combat(surprised_side)
    if character_names:
        party = resolve_targets_or_party(context, character_names)
    else:
        party = list_available_party(context)
    characters = include_fighting_followers(context, party)
    lines = combats.add_combatants(combat, characters, "party")
    new_groups = create_foe_groups(context, foe_groups)
    echo_lines = []
    for group, new_foes in zip(foe_groups, new_groups, strict=True):
        echo_lines += _list_echo_lines(group, new_foes)
        foes = _add_foes(context, group, new_foes, None, is_hidden=False)
        lines += combats.add_combatants(combat, foes, "foes")
    combat.advance_if_contested()
    return CombatantArrival(combat, characters, lines, echo_lines)


def add_combatants(
    context: CommandContext,
    group: FoeGroup,
    *,
    name: str | None,
    is_hidden: bool,
    side: Side | None,
) -> CombatantArrival:
    """Add new foes, or the character that `group` names, to this channel's combat."""
    combat = authorize_addition(context)
    [new_foes] = create_foe_groups(context, [group])
    characters = _add_foes(context, group, new_foes, name, is_hidden=is_hidden)
    default_side: Side = "foes" if characters[0].is_secret else "party"
    lines = context.combats.add_combatants(combat, characters, side or default_side)
    return CombatantArrival(combat, characters, lines, _list_echo_lines(group, new_foes))


def reveal_combatants(context: CommandContext, target_names: str | None) -> list[Character]:
    """Reveal and return the hidden among `target_names`, or all hidden combatants."""
    context.permissions.require_gm("reveal a foe")
    combat = context.combats.require_current()
    combatants = combat.combatants
    if target_names:
        combatants = resolve_combatants(context, combat, target_names)
    characters = [combatant.character for combatant in combatants]
    if not (hidden := [character for character in characters if character.profile.is_hidden]):
        raise UserError("There is nobody hidden to reveal.")
    for character in hidden:
        context.combats.reveal_character(character)
    return hidden


def remove_combatants(
    context: CommandContext, target_names: str, defeat_type: DefeatType | None
) -> CombatantDeparture:
    """Remove `target_names` from the combat. `defeat_type` applies to visible foes who are up."""
    context.permissions.require_gm("take someone out of a fight")
    combat = context.combats.require_current()
    if not (combatants := resolve_combatants(context, combat, target_names)):
        raise UserError("There are no foes to remove.")
    characters = [combatant.character for combatant in combatants]
    visible = [character for character in characters if not character.profile.is_hidden]
    attack_events = context.game.resolve_pending_attacks(combatants)
    loot = _create_loot_inventory()
    for combatant in combatants:
        health = context.game.get_health(combatant.character)
        outcome = health.defeat_type if health.is_down else defeat_type
        is_visible = combatant.character in visible
        _remove_combatant(context, combat, combatant, outcome if is_visible else None, loot)
    return CombatantDeparture(visible or characters, list(loot.stacks.values()), attack_events)


def remove_party_member(context: CommandContext, combat: Combat, combatant: Combatant) -> None:
    """Remove `combatant`, who is on the party's side. The caller has authorized it."""
    _remove_combatant(context, combat, combatant, None, _create_loot_inventory())


def disband_combat(context: CommandContext, combat: Combat) -> list[ItemStack]:
    """Delete `combat` and its foes. Return what the defeated carried, which is now in the hold."""
    loot = _create_loot_inventory()
    for combatant in list(combat.combatants):
        _remove_combatant(context, combat, combatant, None, loot)
    context.combats.delete_combat(combat)
    return list(loot.stacks.values())


def get_other_combats_by_label(context: CommandContext) -> dict[str, Combat]:
    """Return the combats in other channels. Raises `UserError` unless the caller is a GM."""
    context.permissions.require_gm("move a fight")
    combats_by_label = {}
    for channel_id, combat in context.combats.get_all().items():
        if channel_id != context.interaction.channel_id:
            names = ", ".join(combatant.character.name for combatant in combat.visible_combatants)
            label = f"Fight {combat.state.id}: {truncate_text(names, _MAX_COMBAT_LABEL_LENGTH)}"
            combats_by_label[label] = combat
    return combats_by_label


def move_combat(context: CommandContext, label: str | None) -> Combat:
    """Move a combat to this channel. `label` is needed only if there are several."""
    if not (combats_by_label := get_other_combats_by_label(context)):
        raise UserError("There is no fight anywhere else.")
    if label or len(combats_by_label) > 1:
        combat = find_by_name(label or "", combats_by_label, "There is no fight called")
    else:
        [combat] = combats_by_label.values()
    context.combats.move_to_current_channel(combat)
    return combat


def _list_echo_lines(group: FoeGroup, new_foes: list[NewFoe]) -> list[str]:
    """Return the echo of the count, and of the first foe's stat block."""
    return [*group.echo_lines, *(line for _, foe in new_foes[:1] for line in foe.echo_lines)]


def _add_foes(
    context: CommandContext,
    group: FoeGroup,
    new_foes: list[NewFoe],
    name: str | None,
    *,
    is_hidden: bool,
) -> list[Character]:
    """Store `new_foes` or, if there are none, prepare the character that `group` names."""
    description, count, _ = group
    if not new_foes and (character := find_persistent_character(context, description)):
        if count > 1 or name or (is_hidden and not character.is_secret):
            raise UserError(f"{character.name} joins as they are: once, by name and in sight.")
        if is_hidden:
            character.profile.is_hidden = True
        else:
            context.combats.reveal_character(character)
        return [character]
    roster = context.roster
    foes = []
    for default_name, new_character in new_foes:
        stem = validate_name(name or default_name, "A foe's name", MAX_FOE_NAME_LENGTH)
        if is_hidden:
            stem = f"{HIDDEN_NAME_PREFIX}{stem}"
        profiles = roster.get_profiles().values()
        foe_name = generate_numbered_name(stem, profiles, allow_bare=count == 1)
        profile = Profile(name=foe_name, role="foe", is_hidden=is_hidden)
        foes.append(roster.add_character(new_character, profile))
    return foes


def _create_loot_inventory() -> Inventory:
    return Inventory("The loot", max_kind_count=MAX_CONTAINER_KINDS)


def _add_sheet_weapons(context: CommandContext, foe: Character) -> None:
    """Add the weapons that `foe` drops to its gear, unless they are there or it is full."""
    gear = foe.gear
    for name in context.game.list_dropped_weapons(foe):
        if gear.resolve_key(name) not in gear.stacks and gear.kind_count < gear.max_kind_count:
            gear.add_stack(ItemStack(name, quantity=1))


def _remove_combatant(
    context: CommandContext,
    combat: Combat,
    combatant: Combatant,
    defeat_type: DefeatType | None,
    loot: Inventory,
) -> None:
    """Remove `combatant`, and delete it if it is a foe. What it drops is also added to `loot`."""
    character = combatant.character
    is_visible_foe = (
        combatant.side == "foes" and character.is_secret and not character.profile.is_hidden
    )
    if is_visible_foe and context.game.get_health(character).is_down:
        hold = context.containers.hold
        if character.profile.role == "foe":  # an NPC keeps its sheet, and would drop them again
            _add_sheet_weapons(context, character)
        for stack in list(character.gear.stacks.values()):
            loot.add_stack(
                transfer_item(stack.name, stack.quantity, source=character.gear, destination=hold)
            )
    combat.remove_combatant(combatant, defeat_type)
    context.records.delete(CombatantState, character.id)
    if character.profile.role == "foe":
        context.roster.delete_character(character)
