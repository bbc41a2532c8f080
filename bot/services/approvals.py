"""Requests that a player makes, and that only the GM or the player concerned can grant."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.journal import JournalEntry
from bot.models import ApprovalArguments, ApprovalRequest, UnjournalledAction
from bot.services.context import CommandContext
from rules.core.campaign import Membership
from rules.core.character import Character, Profile
from rules.errors import UserError

MAX_PENDING_PER_PLAYER = 10
"""A further request replaces the player's oldest."""


@dataclass(frozen=True, slots=True)
class PendingApproval:
    approval_id: int
    approver_id: int | None
    """The user who can approve the request besides the GM."""


def request_approval(
    context: CommandContext, arguments: ApprovalArguments, patient: Character | None = None
) -> PendingApproval:
    """Store a request for the action `arguments`. The owner of `patient` can approve it too."""
    records = context.records
    own_ids = sorted(
        int(key)
        for key, request in records.get_all(ApprovalRequest).items()
        if request.user_id == context.user_id
    )
    for approval_id in own_ids[: 1 - MAX_PENDING_PER_PLAYER]:
        records.delete(ApprovalRequest, approval_id)
    request = ApprovalRequest(
        user_id=context.user_id,
        approval_key=arguments.approval_key,
        arguments_json=arguments.model_dump_json(),
        patient_id=patient.id if patient else None,
    )
    approval_id = records.allocate_id()
    records.put(request, approval_id)
    return PendingApproval(approval_id, patient.profile.owner_id if patient else None)


def needs_consent(context: CommandContext, patient: Character) -> bool:
    """Return whether help that can harm `patient` must wait for its owner or the GM."""
    return bool(patient.id) and not context.permissions.can_control(patient.profile)


def get_decidable_requests(context: CommandContext) -> dict[int, ApprovalRequest]:
    """Return the pending requests that the caller can approve, by id, oldest first."""
    profiles = context.roster.get_profiles()
    own_ids = {key for key, profile in profiles.items() if profile.owner_id == context.user_id}
    requests = {
        int(key): request
        for key, request in context.records.get_all(ApprovalRequest).items()
        if context.is_gm or request.patient_id in own_ids
    }
    return dict(sorted(requests.items()))


def decide_request(
    context: CommandContext, approval_id: int, *, is_approved: bool
) -> ApprovalRequest:
    """Delete and return a request. If `is_approved`, the caller must then perform its action.

    Its author can always decline it. Raises `UserError` if the caller may not decide it.
    """
    records = context.records
    if not (request := records.get(ApprovalRequest, approval_id)):
        raise UserError("That has already been settled.")
    if is_approved or request.user_id != context.user_id:
        _require_approver(context, request)
    records.delete(ApprovalRequest, approval_id)
    membership = records.get(Membership, request.user_id)
    if is_approved and membership and membership.is_removed:
        raise UserError("They have since been removed from the campaign. Admit them first.")
    return request


def withdraw_latest_request(context: CommandContext, undo_targets: Sequence[JournalEntry]) -> bool:
    """Withdraw the caller's request if it is later than `undo_targets`. Return whether it was."""
    if not context.campaign_id:
        return False
    action = context.records.get(UnjournalledAction, context.user_id)
    if not action or not context.records.get(ApprovalRequest, action.approval_id):
        return False
    if undo_targets:
        latest_entry = undo_targets[0]
        is_in_campaign = latest_entry.scope == context.campaign_id
        if not is_in_campaign or latest_entry.number > action.last_entry_number:
            return False
    context.records.delete(ApprovalRequest, action.approval_id)
    return True


def _require_approver(context: CommandContext, request: ApprovalRequest) -> None:
    patient = context.records.get(Profile, request.patient_id) if request.patient_id else None
    if not patient:
        context.permissions.require_gm("settle that")
    elif patient.owner_id == context.user_id:
        context.permissions.require_access()
    else:
        context.permissions.require_gm("settle that, or the patient's player")
