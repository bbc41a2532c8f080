"""The invariants of a campaign. Import and undo refuse to break them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from pydantic import ValidationError

from bot.models import Reminder
from bot.registry import TRANSIENT_RECORD_TYPES, get_campaign_record_types
from bot.services.context import CommandContext
from bot.services.state.character_names import HIDDEN_NAME_PREFIX
from bot.services.state.containers import HOLD_CONTAINER_ID, HOLD_NAMES
from bot.store.records import SERIAL_SUBJECT, build_record_key
from bot.times.schedules import is_valid_recurrence
from rules.core.bounds import find_bounds_violation, find_record_violation
from rules.core.campaign import Campaign, Container, Membership
from rules.core.capabilities import Advancement, Vehicles
from rules.core.character import (
    MAX_CHARACTER_NAME_LENGTH,
    MAX_CHARACTERS,
    MAX_FOES,
    Character,
    Profile,
    Sheet,
)
from rules.core.combat_state import CombatantState, CombatState
from rules.core.homebrew import CREATURE, Homebrew
from rules.core.inventory import (
    MAX_CARRIED_KINDS,
    MAX_CONTAINER_KINDS,
    MAX_ITEM_NOTE_LENGTH,
    MAX_ITEM_QUANTITY,
    ItemStack,
)
from rules.core.models import Record
from rules.core.name_matching import MAX_NAME_LENGTH, normalize_name, normalize_whitespace
from rules.core.number_parsing import MAX_AMOUNT
from rules.core.turn_order import MAX_COMBATANTS
from rules.errors import UserError
from rules.registry import GAMES

MAX_COMBAT_STATE_LENGTH = 1_500_000
"""Of all sheets and combats, which one command may have to load."""
_COMBAT_PREFIXES = (
    build_record_key(Sheet),
    build_record_key(CombatantState),
    build_record_key(CombatState),
)
_INTEGER_KEY = re.compile(r"-?[1-9][0-9]{0,18}")
_TRANSIENT_KINDS = {record_type.kind for record_type in TRANSIENT_RECORD_TYPES}


def validate_campaign(context: CommandContext, channel_ids: Collection[int]) -> None:
    """Raise `UserError`, naming the first violation, unless the campaign of `context` is valid.

    `channel_ids` are the channels of the caller's guild that the campaign may refer to.
    """
    for violation in _iter_violations(context, channel_ids):
        raise UserError(violation)


def _iter_violations(context: CommandContext, channel_ids: Collection[int]) -> Iterator[str]:
    """Yield violations in an order in which each check can rely on the earlier ones."""
    if context.campaign.game not in GAMES:
        yield "its game is not one that this bot plays."
    yield from _iter_count_violations(
        context, context.transaction.bulk.list_subjects(context.records.require_campaign_id())
    )
    yield from _iter_record_violations(context)
    yield from iter_reference_violations(context)
    yield from _iter_channel_violations(context, channel_ids)
    for reminder in context.records.get_all(Reminder).values():
        if reminder.recurrence and not is_valid_recurrence(reminder.recurrence):
            yield "a repeating reminder has an invalid interval or time zone."
    for holder, stack in context.transaction.bulk.iter_stacks(
        context.records.require_campaign_id()
    ):
        if violation := find_stack_violation(stack):
            yield f"{holder}: {violation}"
    for key, homebrew in context.records.get_all(Homebrew).items():
        if violation := _find_homebrew_violation(context, homebrew):
            yield f"homebrew/{key}: {violation}"
    for character_id in context.roster.get_profiles():
        if violation := find_character_violation(context, context.roster[character_id]):
            yield f"sheet/{character_id}: {violation}"


def iter_reference_violations(context: CommandContext) -> Iterator[str]:
    """Yield each unresolved reference, duplicate name and exceeded limit. None names a secret."""
    subjects = set(context.transaction.bulk.list_subjects(context.records.require_campaign_id()))
    if build_record_key(Campaign) not in subjects:
        return
    record_types = get_campaign_record_types(GAMES[context.campaign.game])
    for subject in sorted(subjects):
        kind, _, key = subject.partition("/")
        parent_kind = record_types[kind].parent_kind if kind in record_types else None
        if parent_kind and f"{parent_kind}/{key}" not in subjects:
            yield f"{subject} references {parent_kind}/{key}, which does not exist."
    profiles = context.records.get_all(Profile)
    combatants = context.records.get_all(CombatantState)
    references: list[tuple[str, type[Record], int | None]] = [
        *(
            ("a player", Profile, membership.active_character_id)
            for membership in context.records.get_all(Membership).values()
        ),
        *((f"character/{key}", Profile, profile.employer_id) for key, profile in profiles.items()),
        *(
            (f"combatant/{key}", CombatState, combatant.channel_id)
            for key, combatant in combatants.items()
        ),
    ]
    for referrer, record_type, target_key in references:
        if (
            target_key is not None
            and (target := build_record_key(record_type, target_key)) not in subjects
        ):
            yield f"{referrer} references {target}, which does not exist."
    yield from _iter_vehicle_violations(context)
    combat_sizes = Counter(combatant.channel_id for combatant in combatants.values())
    if max(combat_sizes.values(), default=0) > MAX_COMBATANTS:
        yield f"a fight has more than {MAX_COMBATANTS} combatants."
    container_names = [container.name for container in context.records.get_all(Container).values()]
    yield from _iter_duplicate_names("containers", [*HOLD_NAMES, *container_names])
    visible_names = [profile.name for profile in profiles.values() if not profile.is_hidden]
    yield from _iter_duplicate_names("characters", visible_names)
    yield from _iter_count_violations(context, subjects)
    yield from _iter_holder_violations(
        context, subjects | {build_record_key(Container, HOLD_CONTAINER_ID)}
    )


def find_stack_violation(stack: ItemStack) -> str | None:
    """Describe the first field of `stack` that is out of bounds, or return None."""
    if not 0 < len(stack.name) <= MAX_NAME_LENGTH or not normalize_name(stack.name):
        return f"an item's name must be 1 to {MAX_NAME_LENGTH} characters long."
    if len(stack.note) > MAX_ITEM_NOTE_LENGTH:
        return f"the note on {stack.name} is over {MAX_ITEM_NOTE_LENGTH} characters long."
    if max(stack.price or 0, stack.encumbrance or 0, stack.spent) > MAX_AMOUNT:
        return f"the price, encumbrance or charges of {stack.name} are over {MAX_AMOUNT:,}."
    return None


def find_character_violation(context: CommandContext, character: Character) -> str | None:
    """Describe why the rules cannot use `character`, or return None."""
    body = character.sheet.model_dump_json(exclude_defaults=True)
    if violation := find_record_violation(character.sheet, body):
        return f"{violation}."
    if not character.sheet.is_consistent():
        return "its sheet has an invalid name, or fields that disagree."
    game = context.game
    queries = (
        game.format_summary,
        game.build_sheet_view,
        game.get_health,
        game.list_throw_names,
        game.get_editable_fields,
        game.get_encumbrance,
    )
    try:
        for query in (*queries, game.list_weapon_names, game.format_defence):
            query(character)
        if isinstance(game, Advancement):
            game.can_level_up(character)
    except (ArithmeticError, LookupError, StopIteration, ValueError) as error:
        return f"the rules cannot use it ({type(error).__name__}: {str(error)[:60]})."
    return None


def _iter_vehicle_violations(context: CommandContext) -> Iterator[str]:
    profiles = context.records.get_all(Profile)
    vehicle_keys = {key for key, profile in profiles.items() if profile.is_vehicle}
    containers = context.records.get_all(Container).items()
    has_vehicles = Vehicles in GAMES[context.campaign.game].__mro__
    expected_keys = {key for key, container in containers if container.vehicle and has_vehicles}
    for key in sorted(vehicle_keys ^ expected_keys):
        yield f"character/{key} and container/{key} must both be a vehicle, or neither."
    for profile in profiles.values():
        if profile.vehicle_id is None:
            continue
        if profile.is_vehicle or str(profile.vehicle_id) not in vehicle_keys:
            yield f"{profile.name} is aboard a vehicle that is missing, or can't carry them."
        elif context.game.get_health(context.roster[profile.vehicle_id]).is_dead:
            yield f"{profile.name} is aboard a vehicle that is destroyed."


def _iter_count_violations(context: CommandContext, subjects: Collection[str]) -> Iterator[str]:
    record_types = get_campaign_record_types(GAMES[context.campaign.game])
    counts = Counter(subject.partition("/")[0] for subject in subjects)
    for kind, record_type in record_types.items():
        if counts[kind] > record_type.max_count:
            yield (
                f"it has {counts[kind]:,} records of kind {kind}; "
                f"the maximum is {record_type.max_count:,}."
            )


def _iter_record_violations(context: CommandContext) -> Iterator[str]:
    record_types = get_campaign_record_types(GAMES[context.campaign.game])
    bodies = context.transaction.bulk.get_bodies(context.records.require_campaign_id())
    last_id = int(bodies.pop(SERIAL_SUBJECT, 0))
    if (
        sum(len(body) for subject, body in bodies.items() if subject.startswith(_COMBAT_PREFIXES))
        > MAX_COMBAT_STATE_LENGTH
    ):
        yield f"its sheets and fights are over {MAX_COMBAT_STATE_LENGTH / 10**6:g} MB in all."
    for subject, body in bodies.items():
        kind, separator, key = subject.partition("/")
        if kind in _TRANSIENT_KINDS:
            continue
        if kind not in record_types or not separator:
            yield f"{subject[:80]} is not a kind of record that a campaign has."
        record = record_types[kind].model_validate_json(body)
        if violation := find_record_violation(record, body):
            yield f"{subject[:80]}: {violation}."
        if not _is_valid_key(record, key, last_id):
            yield f"{subject[:80]} has a key that does not match its record."
        if not record.is_consistent() or not _has_valid_name(record):
            yield f"{subject[:80]} has an invalid name, or fields that disagree."


def _is_valid_key(record: Record, key: str, last_id: int) -> bool:
    if record.key_type == "none":
        return not key
    if record.key_type == "name":
        return key == normalize_name(vars(record)["name"])
    if not _INTEGER_KEY.fullmatch(key) or (isinstance(record, CombatState) and record.id > last_id):
        return False
    if record.key_type == "discord id":
        return int(key) < 2**63
    return 0 < int(key) <= last_id


def _has_valid_name(record: Record) -> bool:
    if (name := vars(record).get("name")) is None:
        return True
    max_length = (
        MAX_CHARACTER_NAME_LENGTH if isinstance(record, Profile | Container) else MAX_NAME_LENGTH
    )
    has_valid_length = 0 < len(name) <= max_length + len(HIDDEN_NAME_PREFIX)
    return has_valid_length and name == normalize_whitespace(name)


def _iter_duplicate_names(plural_noun: str, names: list[str]) -> Iterator[str]:
    seen_keys = set()
    for name in names:
        if (key := normalize_name(name)) in seen_keys:
            yield f"two {plural_noun} are called {name}."
        seen_keys.add(key)


def _iter_holder_violations(context: CommandContext, subjects: set[str]) -> Iterator[str]:
    foe_count = sum(profile.role == "foe" for profile in context.records.get_all(Profile).values())
    if foe_count > MAX_FOES or len(context.records.get_all(Profile)) - foe_count > MAX_CHARACTERS:
        yield f"it has more than {MAX_CHARACTERS} characters or {MAX_FOES} foes."
    max_kind_counts = {Container.kind: MAX_CONTAINER_KINDS, Profile.kind: MAX_CARRIED_KINDS}
    for totals in context.transaction.bulk.list_holder_totals(
        context.records.require_campaign_id()
    ):
        max_kind_count = max_kind_counts.get(totals.holder.partition("/")[0])
        if not max_kind_count or totals.holder not in subjects:
            yield f"{totals.holder[:80]} holds items, but does not exist."
        elif totals.kind_count > max_kind_count:
            yield f"{totals.holder} has more than {max_kind_count:,} kinds of item."
        elif totals.max_quantity > MAX_ITEM_QUANTITY or totals.credits > MAX_AMOUNT:
            yield (
                f"{totals.holder} has over {MAX_ITEM_QUANTITY:,} of an item, or {MAX_AMOUNT:,} Cr."
            )


def _iter_channel_violations(
    context: CommandContext, channel_ids: Collection[int]
) -> Iterator[str]:
    reminders = context.records.get_all(Reminder).values()
    if any(reminder.guild_id != context.interaction.guild_id for reminder in reminders):
        yield "a reminder belongs to another server."
    for channel_id in (
        *map(int, context.records.get_all(CombatState)),
        *(reminder.channel_id for reminder in reminders),
    ):
        if channel_id > 0 and channel_id not in channel_ids:
            yield f"channel {channel_id} is not in this server."


def _find_homebrew_violation(context: CommandContext, homebrew: Homebrew) -> str | None:
    if homebrew.homebrew_type == CREATURE:
        return None
    if not (item_kind := GAMES[context.campaign.game].item_kinds.get(homebrew.homebrew_type)):
        return f"this game has no kind of item called {homebrew.homebrew_type[:30]}."
    try:
        violation = find_bounds_violation(item_kind.model.model_validate(homebrew.attributes))
    except ValidationError as error:
        violation = error.errors()[0]["msg"]
    return violation and f"{violation}."
