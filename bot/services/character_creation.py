"""Creating a player's character, who joins the party at once or when the GM has approved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.models import ApprovalArguments, WizardDraft
from bot.services.approvals import PendingApproval, request_approval
from bot.services.character_allowance import (
    claim_allowance,
    claim_replacement,
    list_replaceable_ids,
)
from bot.services.characters import validate_notes
from bot.services.context import CommandContext
from bot.services.house_rules import get_replacement_level
from bot.services.portraits import validate_portrait_url
from bot.services.state.containers import PartyContainer
from bot.services.vehicles import convert_carried_vehicles
from rules.core.capabilities import Advancement
from rules.core.character import Character, NewCharacter, Profile
from rules.core.inventory import ItemStack
from rules.core.wizard import Wizard

CREATION_WIZARD_KEY = "create"
MANUAL_ENTRY_WIZARD_KEY = "enter"


class AdmissionRequest(ApprovalArguments):
    approval_key = "Arrival"

    profile: Profile
    sheet: dict[str, Any]
    gear: list[ItemStack]

    def describe_action(self) -> str:
        gear = ", ".join(map(str, self.gear)) or "no gear"
        return f"play {self.profile.name}, with {gear}"


@dataclass(frozen=True, slots=True)
class Admission:
    character: Character
    new_character: NewCharacter
    approval: PendingApproval | None = None
    """If set, `character` is not stored yet."""
    vehicles: Sequence[PartyContainer] = ()
    """The containers that the character's ships and vehicles have become."""


def authorize_creation(context: CommandContext) -> None:
    """Raise `UserError` unless the caller may bring a character into the campaign."""
    context.permissions.require_access()


def validate_newcomer_name(context: CommandContext, name: str) -> str:
    """Return `name`, or raise `UserError` if it is taken or the caller can't add a character."""
    context.permissions.require_access()
    context.roster.check_character_limit(context.user_id)
    return context.roster.validate_unused_name(name)


def build_creation_draft(context: CommandContext, name: str, concept: str | None) -> WizardDraft:
    """Return the draft of a character to create by the book. Raises `UserError` if invalid."""
    concept = context.game.normalize_concept(concept) if concept else None
    name = validate_newcomer_name(context, name)
    draft = WizardDraft(wizard_key=CREATION_WIZARD_KEY, name=name, concept=concept)
    if (level := get_replacement_level(context)) > 1 and list_replaceable_ids(context):
        draft.replacement_level = level
    return draft


def create_creation_wizard(context: CommandContext, draft: WizardDraft) -> Wizard[NewCharacter]:
    """Create the character of `draft`, and advance it to any `replacement_level`."""
    game = context.game
    new_character = yield from game.create_character(draft.concept)
    if draft.replacement_level > 1 and isinstance(game, Advancement):
        character = new_character.build_character(Profile(name=draft.name))
        yield from game.advance_to_level(character, draft.replacement_level)
        new_character.gear = list(character.gear.stacks.values())  # a level can cost money
    return new_character


def build_manual_entry_draft(context: CommandContext, name: str) -> WizardDraft:
    """Return the draft of a character to copy from paper. Raises `UserError` if invalid."""
    name = validate_newcomer_name(context, name)
    return WizardDraft(wizard_key=MANUAL_ENTRY_WIZARD_KEY, name=name)


def is_above_starting_level(context: CommandContext, draft: WizardDraft) -> bool:
    """Return whether the concept of `draft` has a level that needs the GM's approval."""
    if draft.concept is None:
        return False
    return context.game.get_concept_level(draft.concept) > draft.replacement_level


def admit_created_character(
    context: CommandContext, draft: WizardDraft, new_character: NewCharacter
) -> Admission:
    """Add a character who was created by the book.

    Above the starting level, or past the allowance, ask the GM first.
    """
    profile = _build_profile(context, draft.name)
    claim = claim_replacement if draft.replacement_level > 1 else claim_allowance
    if not is_above_starting_level(context, draft) and claim(context):
        return _add_character(context, new_character, profile)
    return _request_admission(context, new_character, profile)


def admit_entered_character(
    context: CommandContext, name: str, new_character: NewCharacter
) -> Admission:
    """Add a character who was copied from paper. A player's needs the GM's approval."""
    return _request_admission(context, new_character, _build_profile(context, name))


def admit_imported_character(
    context: CommandContext, name: str, new_character: NewCharacter, portrait: str, notes: str
) -> Admission:
    """Add a character from an export file. A player's needs the GM's approval."""
    profile = _build_profile(context, name)
    profile.portrait = validate_portrait_url(portrait) if portrait else ""
    profile.notes = validate_notes(notes)
    return _request_admission(context, new_character, profile)


def approve_admission(context: CommandContext, request: AdmissionRequest) -> Admission:
    """Add the character of `request`. Raises `UserError` if its name has been taken meanwhile."""
    context.roster.validate_unused_name(request.profile.name)
    sheet = context.game.sheet_type.model_validate(request.sheet)
    return _add_character(context, NewCharacter(sheet, request.gear), request.profile)


def _build_profile(context: CommandContext, name: str) -> Profile:
    return Profile(name=validate_newcomer_name(context, name), owner_id=context.user_id)


def _add_character(
    context: CommandContext, new_character: NewCharacter, profile: Profile
) -> Admission:
    character = context.roster.add_character(new_character, profile)
    vehicles = convert_carried_vehicles(context, character)
    return Admission(character, new_character, vehicles=vehicles)


def _request_admission(
    context: CommandContext, new_character: NewCharacter, profile: Profile
) -> Admission:
    if context.is_gm:
        return _add_character(context, new_character, profile)
    character = new_character.build_character(profile)
    sheet_fields = new_character.sheet.model_dump(mode="json")
    request = AdmissionRequest(profile=profile, sheet=sheet_fields, gear=new_character.gear)
    return Admission(character, new_character, request_approval(context, request))
