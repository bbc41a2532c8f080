"""Throws that the GM asks the players for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from bot.journal import JournalEntry, Viewer, Visibility
from bot.journal_requests import ThrowRecord, parse_request
from bot.models import RequestAnswers, ThrowRequest
from bot.services.context import CommandContext
from bot.services.reminders import schedule_idle_reminder
from bot.services.rerolls import has_later_roll, list_offers
from bot.services.targets import resolve_targets_or_party
from bot.services.throws import execute_throw, validate_throw_name
from bot.services.toggles import parse_toggles
from bot.store.records import build_record_key
from rules.core.character import Character, NewCharacter, Profile
from rules.core.context import RulesContext
from rules.core.name_matching import list_matching_names
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.markdown import Markup, render_text

_MAX_EXPANSION_CANDIDATES = 3
_MAX_KEPT_ANSWER_RECORDS = 40
"""More than the number of requests, since an undo can restore one that has lapsed."""


@dataclass(frozen=True, slots=True)
class AnswerStatus:
    character_id: int
    profile: Profile
    has_answered: bool
    entry: JournalEntry | None
    """The throw, if it has been made and the viewer may see it."""


@dataclass(frozen=True, slots=True)
class Answer:
    record: ThrowRecord
    entry_number: int
    lines: list[Markup] | None
    """None if the caller may not see the throw."""


def list_party_throw_names(context: CommandContext) -> list[str]:
    """Return everything that some character of the party can throw for."""
    party = context.roster.list_party()
    names = (name for character in party for name in context.game.list_throw_names(character))
    return list(dict.fromkeys(names))


def create_request(
    context: CommandContext,
    throw_name: str,
    character_names: str | None,
    *,
    modifier: int,
    difficulty: int | None,
    is_secret: bool,
) -> int:
    """Ask `character_names`, or the party, for a throw. Return the id of the request.

    Anyone who is down and can't make the throw is left out. The oldest request may lapse.
    """
    context.permissions.require_gm("ask for a throw")
    targets = resolve_targets_or_party(context, character_names)
    if not (characters := [character for character in targets if not character.is_secret]):
        raise UserError("There is nobody to ask.")
    throw_name = validate_throw_name(throw_name)
    parameters = ThrowParameters(throw_name, modifier, difficulty)
    characters = _exclude_incapable(context, characters, parameters)
    records = context.records
    records.delete_oldest(ThrowRequest, kept_count=ThrowRequest.max_count - 1)
    records.delete_oldest(RequestAnswers, kept_count=_MAX_KEPT_ANSWER_RECORDS)
    request = ThrowRequest(
        throw_name=_expand_throw_name(context, characters, parameters),
        modifier=modifier,
        difficulty=difficulty,
        is_secret=is_secret,
        character_ids=[character.id for character in characters],
    )
    request_id = records.allocate_id()
    records.put(request, request_id)
    schedule_idle_reminder(context, context.interaction.channel_id, request_id)
    return request_id


def get_request(context: CommandContext, request_id: int) -> ThrowRequest:
    """Return a request, or raise `UserError` if it no longer exists."""
    if request := context.records.get(ThrowRequest, request_id):
        return request
    raise UserError("That request has been withdrawn, or has lapsed.")


def list_awaited_characters(context: CommandContext, request_id: int) -> list[Character]:
    """Return the characters who have yet to answer a request, and are still able to."""
    profiles = context.roster.get_profiles()
    entry_numbers = _get_entry_numbers(context, request_id)
    characters = [
        context.roster[character_id]
        for character_id in get_request(context, request_id).character_ids
        if character_id in profiles
        and character_id not in entry_numbers
        and not profiles[character_id].is_retired
    ]
    return [character for character in characters if not context.game.get_health(character).is_dead]


def list_awaited_user_ids(context: CommandContext, request_id: int) -> list[int]:
    """Return the owners of the awaited characters, or nobody if the request no longer exists."""
    if not context.records.get(ThrowRequest, request_id):
        return []
    characters = list_awaited_characters(context, request_id)
    owner_ids = (character.profile.owner_id for character in characters)
    return list(dict.fromkeys(owner_id for owner_id in owner_ids if owner_id))


def get_requests_awaiting_caller(context: CommandContext) -> dict[int, ThrowRequest]:
    """Return the requests that one of the caller's characters has yet to answer, by id."""
    return {
        int(key): request
        for key, request in context.records.get_all(ThrowRequest).items()
        if context.user_id in list_awaited_user_ids(context, int(key))
    }


def list_open_request_ids(context: CommandContext) -> list[int]:
    """Return the requests that some character has yet to answer, newest first."""
    request_ids = sorted(context.records.list_ids(ThrowRequest), reverse=True)
    return [key for key in request_ids if list_awaited_characters(context, key)]


def list_restored_request_ids(context: CommandContext) -> list[int]:
    """Return the requests that exist because this command has undone or redone a change."""
    if context.campaign_id != context.journal.scope:
        return []
    toggled_subjects = context.transaction.history.toggled_subjects
    request_ids = context.records.list_ids(ThrowRequest)
    return [key for key in request_ids if build_record_key(ThrowRequest, key) in toggled_subjects]


def authorize_details(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may read the dice of the answers to a request."""
    context.permissions.require_access()


def list_answers(context: CommandContext, request_id: int, *, as_gm: bool) -> list[AnswerStatus]:
    """Return the status of each character who was asked. Only `as_gm` shows secret throws."""
    viewer = Viewer(0, is_gm=False)
    if as_gm:
        context.permissions.require_gm("see those results")
        viewer = context.permissions.viewer
    request = get_request(context, request_id)
    entry_numbers = _get_entry_numbers(context, request_id)
    statuses = []
    for character_id, profile in context.roster.get_profiles().items():
        if character_id in request.character_ids:
            entry_number = entry_numbers.get(character_id, 0)
            entry = _get_answer_entry(context, entry_number, viewer)
            statuses.append(AnswerStatus(character_id, profile, bool(entry_number), entry))
    return statuses


def list_open_answers(
    context: CommandContext, statuses: Iterable[AnswerStatus]
) -> dict[int, ThrowRecord]:
    """Return the answers that a re-roll, or the undo of one, can still change, by entry number."""
    records = {}
    for status in statuses:
        entry = status.entry
        if not entry or entry.undone_by:
            continue
        record = parse_request(entry)
        if not isinstance(record, ThrowRecord):
            continue
        can_change = record.rerolls or list_offers(context, record)
        if can_change and not has_later_roll(context, entry.user_id, entry):
            records[entry.number] = record
    return records


def withdraw_request(context: CommandContext, request_id: int) -> ThrowRequest:
    """Delete and return a request. Raises `UserError` for anyone but a GM."""
    context.permissions.require_gm("withdraw a request")
    request = get_request(context, request_id)
    context.records.delete(ThrowRequest, request_id)
    return request


def answer_request(
    context: CommandContext,
    request_id: int,
    format_result: Callable[[ActionResult], list[Markup]],
    *,
    for_everyone: bool,
) -> list[Answer]:
    """Throw for the caller's awaited characters or, as GM, `for_everyone`.

    Each throw is journalled separately, with the lines from `format_result`.
    """
    if for_everyone:
        context.permissions.require_gm("throw for the others")
    context.permissions.require_access()
    characters = [
        character
        for character in list_awaited_characters(context, request_id)
        if for_everyone or character.profile.owner_id == context.user_id
    ]
    if not characters:
        raise UserError("No throw is awaited from you.")
    request = get_request(context, request_id)
    parameters = ThrowParameters(request.throw_name, request.modifier, request.difficulty)
    character_ids = [able.id for able in _exclude_incapable(context, characters, parameters)]
    return [_answer_for(context, request_id, key, format_result) for key in character_ids]


def record_answer(context: CommandContext, record: ThrowRecord) -> None:
    """Record that the next journal entry, which is to hold `record`, answers its request."""
    entry_numbers = _get_entry_numbers(context, record.request_id)
    entry_numbers = entry_numbers | {record.character_id: context.journal.next_entry_number}
    context.records.put(RequestAnswers(entry_numbers=entry_numbers), record.request_id)


def _answer_for(
    context: CommandContext,
    request_id: int,
    character_id: int,
    format_result: Callable[[ActionResult], list[Markup]],
) -> Answer:
    request = get_request(context, request_id)
    record = ThrowRecord(
        character_id=context.roster.resolve_actor(character_id).id,
        throw_name=request.throw_name,
        modifier=request.modifier,
        difficulty=request.difficulty,
        request_id=request_id,
    )
    lines = format_result(execute_throw(context, record).result)
    entry_number = context.journal.next_entry_number
    record_answer(context, record)
    context.advance_turns()
    visibility: Visibility = "gm" if request.is_secret else "public"
    stored_record = record if record.own_rolls and not request.is_secret else None
    context.journal.write_entry(lines[0], "\n".join(lines[1:]), visibility, request=stored_record)
    context.invalidate_caches()
    context.dice.restart_recording({})
    return Answer(record, entry_number, lines if context.is_gm or not request.is_secret else None)


def _get_answer_entry(
    context: CommandContext, entry_number: int, viewer: Viewer
) -> JournalEntry | None:
    """Return the entry `entry_number` or, if it is an undone re-roll, the one that it replaced."""
    campaign_id = context.records.require_campaign_id()
    entry = context.transaction.journal.get_entry(campaign_id, entry_number, viewer)
    if entry and entry.undone_by and (toggles := parse_toggles(entry)):
        return context.transaction.journal.get_entry(campaign_id, abs(toggles[-1]), viewer)
    return entry


def _get_entry_numbers(context: CommandContext, request_id: int) -> dict[int, int]:
    answers = context.records.get(RequestAnswers, request_id)
    return answers.entry_numbers if answers else {}


def _exclude_incapable(
    context: CommandContext, characters: list[Character], parameters: ThrowParameters
) -> list[Character]:
    """Return `characters` without those who are down and can't make the throw.

    Raises the throw's `UserError` if nobody remains, or if it fails for someone who can act.
    """
    capable_characters = []
    errors = []
    for character in characters:
        try:
            _dry_run_throw(context, character, parameters)
        except UserError as error:
            if context.game.can_act(character):
                raise
            errors.append(error)
        else:
            capable_characters.append(character)
    if not capable_characters:
        raise errors[0]
    return capable_characters


def _expand_throw_name(
    context: CommandContext, characters: list[Character], parameters: ThrowParameters
) -> str:
    """Return the full name of the throw if it is equivalent for all `characters`, else as typed.

    A game's aliases take precedence over a partial match, and some games accept any name.
    """
    full_names = list_matching_names(parameters.name, list_party_throw_names(context))
    for full_name in full_names[:_MAX_EXPANSION_CANDIDATES]:
        if full_name == parameters.name or all(
            _is_same_throw(context, character, parameters, full_name) for character in characters
        ):
            return full_name
    return parameters.name


def _is_same_throw(
    context: CommandContext, character: Character, parameters: ThrowParameters, other_name: str
) -> bool:
    """Return whether `other_name` gives the same outcome as `parameters.name`, with equal dice."""
    result = _dry_run_throw(context, character, parameters)
    try:
        other_result = _dry_run_throw(context, character, replace(parameters, name=other_name))
    except UserError:
        return False
    return render_text(result.outcome) == render_text(other_result.outcome)


def _dry_run_throw(
    context: CommandContext, character: Character, parameters: ThrowParameters
) -> ActionResult:
    """Make the throw for a copy of `character`, with fixed dice. Raises its `UserError`."""
    rules_context = RulesContext(
        create_seeded_roller(0),
        context.campaign.house_rules,
        homebrew=context.game.context.homebrew,
    )
    sheet = character.sheet.model_copy(deep=True)
    new_character = NewCharacter(sheet, list(character.gear.stacks.values()))
    game = type(context.game)(rules_context)
    return game.resolve_throw(new_character.build_character(character.profile), parameters)
