"""Creating the foes and NPCs that the GM names."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bot.services.context import CommandContext
from rules.core.campaign import MAX_FOE_DESCRIPTION_LENGTH
from rules.core.character import Character, NewCharacter, Profile
from rules.core.combat_state import CombatantState
from rules.core.foe_counts import convert_to_singular, find_regular_singular, split_foe_count
from rules.core.game import Game
from rules.core.homebrew import CREATURE, Homebrew
from rules.core.name_matching import (
    find_exact_name,
    list_matching_names,
    match_name,
    normalize_name,
    validate_length,
)
from rules.core.number_parsing import parse_amount
from rules.core.stat_blocks import normalize_pasted_text
from rules.core.turn_order import MAX_COMBATANTS
from rules.errors import UserError
from rules.markdown import parse_user_mention

_MAX_INLINE_FOES = 10
"""A foe of high level takes milliseconds to create, so more than this are created in a worker."""

type NewFoe = tuple[str, NewCharacter]
"""The name of a foe's kind, and its sheet and gear."""


class FoeGroup(NamedTuple):
    description: str
    foe_count: int
    echo_lines: tuple[str, ...] = ()
    """The completed name, and the count that was read or rolled, for the GM alone."""


class CreatedNpc(NamedTuple):
    character: Character
    echo_lines: list[str]


def find_homebrew_creature(context: CommandContext, name: str) -> Homebrew | None:
    """Return the homebrew creature called `name`, if the caller may know of it."""
    homebrew = context.get_repository(Homebrew).get_visible(name)
    return homebrew if homebrew and homebrew.homebrew_type == CREATURE else None


def list_homebrew_creatures(context: CommandContext) -> list[Homebrew]:
    """Return the homebrew creatures that the caller may know of."""
    visible = context.get_repository(Homebrew).list_visible()
    return [homebrew for homebrew in visible if homebrew.homebrew_type == CREATURE]


def list_foe_names(context: CommandContext) -> list[str]:
    """Return what the GM can add to a combat: creatures, and characters who are in none."""
    context.permissions.require_gm("add foes")
    available_names = (
        name
        for name, character_id in context.roster.get_visible_ids_by_name().items()
        if not context.records.get(CombatantState, character_id)
    )
    return list(dict.fromkeys([*_list_kind_names(context), *available_names]))


def find_persistent_character(context: CommandContext, name: str) -> Character | None:
    """Return the character or NPC called `name`. A foe's name means a new foe of its kind."""
    if parse_user_mention(name):
        return context.roster.find_character(name)
    profiles = context.roster.get_profiles()
    ids_by_key = {
        normalize_name(visible_name): character_id
        for visible_name, character_id in context.roster.get_visible_ids_by_name().items()
        if profiles[character_id].role != "foe"
    }
    character_id = ids_by_key.get(normalize_name(name))
    return context.roster[character_id] if character_id else None


def validate_foe_description(text: str) -> str:
    """Return `text` on one line, or raise `UserError` if it is too long."""
    return validate_length(normalize_pasted_text(text), "A foe", MAX_FOE_DESCRIPTION_LENGTH)


def parse_foe_group(context: CommandContext, text: str, count_text: str) -> FoeGroup:
    """Return the description in `text`, and the count from it or from `count_text`.

    Dice are rolled. Raises `UserError` if the count is invalid, or both texts have one.
    """
    description = validate_foe_description(text)
    counted = split_foe_count(description)
    has_count = bool(counted.count_text) and not (
        find_homebrew_creature(context, description)
        or find_persistent_character(context, description)
    )
    if has_count:
        if count_text.strip() != "1":
            raise UserError("The count is given twice. Give it with the foe, or on its own.")
        count_text = counted.count_text
        description = convert_to_singular(counted.description, _list_kind_names(context))
    with context.dice.suspend_recording():  # the count of hidden foes must not appear in the log
        amount = parse_amount(count_text, context.dice, "How many", maximum=MAX_COMBATANTS)
    description, echo_lines = _resolve_partial_name(context, description)
    if has_count and count_text != "1":
        description, singular_lines = _convert_plural_name(context, description)
        echo_lines += singular_lines
    if amount.breakdown:
        echo_lines.append(f"Count: {amount.value}, from {count_text}")
    elif has_count:
        echo_lines.append(f"Count: {amount.value}")
    return FoeGroup(description, amount.value, tuple(echo_lines))


def create_foe(context: CommandContext, description: str) -> NewFoe:
    """Return an unsaved foe. Raises `UserError` if `description` can't be read."""
    return _create_foes(context, [description])[0]


def create_foe_groups(context: CommandContext, groups: Sequence[FoeGroup]) -> list[list[NewFoe]]:
    """Return the unsaved foes of each group.

    The list is empty for a group that names a persistent character.
    """
    counts = [
        0 if find_persistent_character(context, description) else count
        for description, count, _ in groups
    ]
    if sum(counts) > MAX_COMBATANTS:
        raise UserError(f"A fight can have {MAX_COMBATANTS} in it.")
    descriptions = [
        group.description for group, count in zip(groups, counts, strict=True) for _ in range(count)
    ]
    new_foes = iter(_create_foes(context, descriptions))
    return [list(islice(new_foes, count)) for count in counts]


def authorize_npc(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may create or change an NPC."""
    context.permissions.require_gm("make an NPC")


def create_npc(
    context: CommandContext, name: str, description: str, *, is_known: bool
) -> CreatedNpc:
    """Store an NPC, who is hidden from the players unless `is_known`."""
    authorize_npc(context)
    name = context.roster.validate_unused_name(name)
    description, echo_lines = _resolve_partial_name(context, description)
    _, new_character = create_foe(context, description)
    profile = Profile(name=name, role="npc", is_hidden=not is_known)
    npc = context.roster.add_character(new_character, profile)
    return CreatedNpc(npc, [*echo_lines, *new_character.echo_lines])


def set_npc_visibility(context: CommandContext, name: str, is_known: bool | None) -> Character:
    """Reveal or hide the NPC `name`. Raises `UserError` if it is no NPC, or `is_known` is None."""
    authorize_npc(context)
    npc = context.roster.find_character(name, requires_full_name=True)
    if npc.profile.role != "npc" or is_known is None:
        raise UserError("Give kind to make an NPC, or known to show or hide one.")
    if is_known:
        context.combats.reveal_character(npc)
    else:
        npc.profile.is_hidden = True
    return npc


def _list_kind_names(context: CommandContext) -> list[str]:
    creature_names = (creature.name for creature in list_homebrew_creatures(context))
    return [*creature_names, *context.game.list_foe_names()]


def _resolve_partial_name(context: CommandContext, description: str) -> tuple[str, list[str]]:
    """Return the creature's name that an otherwise invalid `description` abbreviates, and its echo.

    Any other `description` is returned unchanged. Raises `UserError` if it is ambiguous.
    """
    names = list_matching_names(description, _list_kind_names(context))
    if (
        not names
        or any(map(str.isdecimal, description))  # a level or a statistic
        or find_exact_name(description, context.game.list_foe_names())
        or find_homebrew_creature(context, description)
        or find_persistent_character(context, description)
    ):
        return description, []
    try:
        create_foe(context, description)
    except UserError:
        name = match_name(description, names, "There is no creature called")
        return name, [f"Read as {name}"]
    return description, []


def _convert_plural_name(context: CommandContext, description: str) -> tuple[str, list[str]]:
    """Return `description` with the name before its statistics in the singular, and its echo.

    It is unchanged if the singular is ambiguous, or if the plural is a creature's own name.
    """
    kind_keys = set(map(normalize_name, _list_kind_names(context)))
    has_plural = any(map(find_regular_singular, re.findall(r"\w+", description)))
    if not has_plural or find_persistent_character(context, description):
        return description, []
    name, _ = create_foe(context, description)
    singular = find_regular_singular(name)
    if not singular or not description.startswith(name) or normalize_name(name) in kind_keys:
        return description, []
    return singular + description.removeprefix(name), [f"Name: {singular}, from {name}"]


def _create_foes(context: CommandContext, descriptions: Sequence[str]) -> list[NewFoe]:
    """Return a foe for each description. A homebrew creature overrides the book's."""
    stat_lines = []
    for description in map(validate_foe_description, descriptions):
        creature = find_homebrew_creature(context, description)
        stat_lines.append(f"{creature.name} {creature.stat_line}" if creature else description)
    if len(stat_lines) > _MAX_INLINE_FOES:
        return context.run_in_worker(_create_from_stat_lines, stat_lines)
    with context.dice.suspend_recording():  # a foe's hit dice must not appear in the log
        return _create_from_stat_lines(context.game, stat_lines)


def _create_from_stat_lines(game: Game, stat_lines: list[str]) -> list[NewFoe]:
    new_foes = map(game.create_foe, stat_lines)
    return [
        (name, NewCharacter(foe.sheet, foe.gear, echo_lines=foe.echo_lines))
        for name, foe in new_foes
    ]
