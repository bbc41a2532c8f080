"""Effects that the GM starts and ends by hand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.journal_requests import EffectRecord
from bot.services.context import CommandContext
from bot.services.targets import resolve_controlled_targets, resolve_targets_or_party
from rules.core.capabilities import CustomBonuses
from rules.core.character import Character, Effect
from rules.core.health import Condition
from rules.core.name_matching import (
    find_by_name,
    find_exact_name,
    match_name,
    normalize_name,
    validate_length,
    validate_name,
)
from rules.core.number_parsing import parse_int
from rules.errors import UserError
from rules.markdown import Text

MAX_EFFECTS_PER_CHARACTER = 20
MAX_EFFECT_NAME_LENGTH = 30
MAX_MODIFIER = 100
MAX_MODIFIERS_LENGTH = 200

_MAX_HINTED_TERMS = 12
_MODIFIER = re.compile(r"([-+−] ?[0-9]+) (?:to )?(.+)|(.+?) ?([-+−] ?[0-9]+)")
"""A value and a term, in either order."""
_ALIASES_BY_TERM = {
    "hit": ("to hit", "attack", "attack roll", "atk"),
    "damage": ("dmg",),
    "AC": ("armor class", "armour class"),
    "defence": ("defense",),
}


@dataclass(frozen=True, slots=True)
class EffectChange:
    effect: Effect
    affected: list[Character]
    save_breakdowns: list[Text] = field(default_factory=list)
    condition_lines: list[Text] = field(default_factory=list)
    """A line for each character whom the change has left down, other than as helpless."""


def list_effect_names(context: CommandContext, target_names: str | None) -> list[str]:
    """Return the effects that `target_names`, or the party, have. Only the GM may ask."""
    context.permissions.require_gm("set an effect")
    targets = resolve_targets_or_party(context, target_names)
    return list(dict.fromkeys(effect.name for target in targets for effect in target.sheet.effects))


def build_effect_record(
    context: CommandContext,
    target_names: str,
    name: str,
    *,
    rounds: int | None,
    modifiers_text: str | None,
    is_helpless: bool,
    save_name: str | None,
) -> EffectRecord:
    """Return the effect that the GM has asked for. Raises `UserError` if it is invalid."""
    targets, name = _validate_request(context, target_names, name)
    modifiers = _parse_modifiers(modifiers_text or "", _list_effect_terms(context, targets))
    effect = Effect(name=name, rounds=rounds, modifiers=modifiers, is_helpless=is_helpless)
    target_ids = [target.id for target in targets]
    return EffectRecord(target_ids=target_ids, effect=effect, save_name=save_name)


def start_effect(context: CommandContext, record: EffectRecord) -> EffectChange:
    """Start an effect on every target who fails the save. It replaces one of the same name."""
    effect = record.effect
    change = EffectChange(effect, [])
    for target_id in record.target_ids:
        target = context.roster[target_id]
        if save_name := record.save_name:
            has_saved, breakdown = context.game.roll_save(target, save_name)
            change.save_breakdowns.append(breakdown)
            if has_saved:
                continue
        with _track_conditions(context, [target], change):
            _remove_matching_effects(target, effect.name)
            if len(target.sheet.effects) >= MAX_EFFECTS_PER_CHARACTER:
                raise UserError(
                    f"{target.name} has {MAX_EFFECTS_PER_CHARACTER} effects, the most allowed."
                )
            context.game.context.apply_effect(target, effect.model_copy(deep=True))
        change.affected.append(target)
    return change


def end_effect(context: CommandContext, target_names: str, name: str) -> EffectChange:
    """End the effect `name` on every target. Raises `UserError` if none of them has it."""
    targets, name = _validate_request(context, target_names, name)
    effect_names = (effect.name for target in targets for effect in target.sheet.effects)
    name = match_name(name, effect_names, "None of them has an effect called")
    change = EffectChange(Effect(name=name), [])
    with _track_conditions(context, targets, change):
        for target in targets:
            if _remove_matching_effects(target, name):
                change.affected.append(target)
    return change


@contextmanager
def _track_conditions(
    context: CommandContext, characters: Sequence[Character], change: EffectChange
) -> Iterator[None]:
    """Add each new condition of `characters` to `change`. Those who are dead on entry stay dead."""
    game = context.game
    initial_statuses = [game.get_health(character) for character in characters]
    yield
    for character, initial_health in zip(characters, initial_statuses, strict=True):
        health = game.get_health(character)
        if initial_health.is_dead:
            if not health.is_dead:
                game.get_stats(character).mark_dead()
        elif health.condition not in {None, Condition.HELPLESS, initial_health.condition}:
            change.condition_lines.append(t"{character.name} is **{health.condition_label}**")


def _validate_request(
    context: CommandContext, target_names: str, name: str
) -> tuple[list[Character], str]:
    context.permissions.require_gm("set an effect")
    targets = resolve_controlled_targets(context, target_names)
    return targets, validate_name(name, "An effect's name", MAX_EFFECT_NAME_LENGTH)


def _remove_matching_effects(character: Character, name: str) -> bool:
    """Remove the effects whose name is a spelling of `name`. Return whether there were any."""
    key = normalize_name(name)
    matches = [effect for effect in character.sheet.effects if normalize_name(effect.name) == key]
    for effect in matches:
        character.sheet.remove_effect(effect.name)
    return bool(matches)


def _list_effect_terms(context: CommandContext, targets: Sequence[Character]) -> list[str]:
    """Return what an effect can modify: the game's terms, and any bonus of one of `targets`."""
    game = context.game
    terms = list(game.effect_terms)
    if isinstance(game, CustomBonuses):
        for target in targets:
            terms += game.list_custom_bonus_names(target)
    return terms


def _parse_modifiers(text: str, effect_terms: Sequence[str]) -> dict[str, int]:
    """Return the value of each term in a list such as "hit -4, +2 to AC"."""
    terms_by_name = {term: term for term in effect_terms}
    for term in effect_terms:
        for alias in _ALIASES_BY_TERM.get(term, ()):
            if not find_exact_name(alias, effect_terms):  # a character's own bonus takes precedence
                terms_by_name[alias] = term
    hinted_terms = list(dict.fromkeys(effect_terms))[:_MAX_HINTED_TERMS]
    hint = f"Use a term such as {', '.join(hinted_terms)}."
    modifiers = {}
    text = validate_length(text, "The modifiers", MAX_MODIFIERS_LENGTH).replace("–", "-")
    for raw_part in text.split(","):
        if not (part := raw_part.strip()):
            continue
        if not (match := _MODIFIER.fullmatch(part)):
            raise UserError(f"I can't read “{part[:30]}”. Write modifiers as hit -2, AC +1.")
        query = match[2] or match[3]
        term = find_by_name(query, terms_by_name, "An effect can't modify", hint)
        modifiers[term] = parse_int(match[1] or match[4], "A modifier", -MAX_MODIFIER, MAX_MODIFIER)
    return modifiers
