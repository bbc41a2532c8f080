"""Resolving the lists of characters that users type, such as "Bug 1-3, Dirk" or "party"."""

import re

from bot.services.context import CommandContext
from bot.services.state.character_names import ALL_KEYWORDS, FOES_KEYWORD, PARTY_KEYWORD
from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.name_matching import MAX_NAME_LENGTH, build_ambiguity_error, normalize_name
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import USER_MENTION

MAX_TARGETS = 60
MAX_TARGET_LIST_LENGTH = MAX_TARGETS * MAX_NAME_LENGTH

_NUMBER_RANGE = re.compile(r"(?P<stem>.+?) ?(?P<first>[0-9]{1,3}) ?[-–] ?(?P<last>[0-9]{1,3})")


def split_names(text: str) -> list[str]:
    """Split `text` at commas and around mentions, and strip each part. A part can be empty."""
    return [part.strip() for part in USER_MENTION.sub(r",\g<0>,", text).split(",")]


def resolve_targets(
    context: CommandContext, text: str, *, is_all_the_party: bool = False
) -> list[Character]:
    """Return the visible characters that `text` names, without repeats.

    "all" means the party if `is_all_the_party`, and is otherwise ambiguous.
    Raises `UserError` for an unknown name, or for more than `MAX_TARGETS`.
    """
    visible_ids = context.roster.get_visible_ids_by_name()
    ids_by_key = {normalize_name(name): character_id for name, character_id in visible_ids.items()}
    if normalize_name(text) in ids_by_key:  # a name can contain a comma
        parts = [text]
    else:
        parts = [part for part in split_names(text) if part] or [text]
    targets = dict.fromkeys(
        character
        for part in parts[: MAX_TARGETS + 1]
        for character in _resolve_part(context, part, ids_by_key, is_all_the_party)
    )
    if max(len(targets), len(parts)) > MAX_TARGETS:
        raise UserError(f"Name {MAX_TARGETS} at most.")
    return list(targets)


def resolve_targets_or_party(context: CommandContext, text: str | None) -> list[Character]:
    """Return the characters that `text` names, or by default the party."""
    return resolve_targets(context, text or PARTY_KEYWORD, is_all_the_party=True)


def resolve_controlled_targets(context: CommandContext, text: str) -> list[Character]:
    """Return the characters that `text` names, all of which the caller must control.

    The dead are left out, unless all are dead: the rules then say what can be done for them.
    """
    named_targets = resolve_targets(context, text, is_all_the_party=True)
    targets = [context.roster.resolve_actor(target.id) for target in named_targets]
    if not targets:
        raise UserError("There is nobody in the party yet.")
    return [target for target in targets if not context.game.get_health(target).is_dead] or targets


def resolve_controlled_or_active(context: CommandContext, text: str | None) -> list[Character]:
    """Return the controlled characters that `text` names, or by default the active one."""
    return resolve_controlled_targets(context, text) if text else [context.roster.resolve_actor()]


def resolve_combatants(context: CommandContext, combat: Combat, text: str) -> list[Combatant]:
    """Return the combatants that `text` names. Raises `UserError` if one is not in `combat`."""
    if normalize_name(text) == FOES_KEYWORD:  # here it includes the hidden and the defeated
        return [combatant for combatant in combat.combatants if combatant.side == "foes"]
    combatants = []
    for character in resolve_targets(context, text):
        if not (combatant := combat.find_combatant(character)):
            raise UserError(f"{character.name} is not in this fight.")
        combatants.append(combatant)
    return combatants


def list_target_names(context: CommandContext) -> list[str]:
    """Return the names to suggest as a target. In a combat, the active foes come first."""
    combat = context.combats.get_current()
    foes = combat.list_active_combatants("foes") if combat else []
    foe_names = (foe.character.name for foe in foes)
    return list(dict.fromkeys([*foe_names, *context.roster.get_visible_ids_by_name()]))


def _resolve_part(
    context: CommandContext, part: str, ids_by_key: dict[str, int], is_all_the_party: bool
) -> list[Character]:
    roster = context.roster
    key = normalize_name(part)
    if key in ids_by_key:
        return [roster.get_named_character(ids_by_key[key])]
    if key in ALL_KEYWORDS and not is_all_the_party:
        raise build_ambiguity_error(part, [PARTY_KEYWORD, FOES_KEYWORD])
    if key == PARTY_KEYWORD or key in ALL_KEYWORDS:
        return roster.list_party()
    if key == FOES_KEYWORD:
        foes = context.combats.require_current().list_active_combatants("foes")
        return [foe.character for foe in foes]
    if match := _NUMBER_RANGE.fullmatch(part.strip()):
        numbers = range(int(match["first"]), int(match["last"]) + 1)
        range_keys = (normalize_name(f"{match['stem']} {number}") for number in numbers)
        if character_ids := [ids_by_key[key] for key in range_keys if key in ids_by_key]:
            return list(map(roster.get_named_character, character_ids))
    return [roster.find_character(part)]
