"""The replies that ask for an approval."""

from bot.services.approvals import PendingApproval
from cogs.component_ids.dispatch import ApprovalDecisionId
from cogs.ui.formatting import format_mention
from cogs.ui.reply import Button, Component, Reply
from rules.markdown import Text


def build_approval_reply(approval: PendingApproval, *lines: Text) -> Reply:
    """Return `lines`, with the buttons that decide `approval`."""
    approvers: Text = "the GM"
    pinged_user_ids = []
    if approval.approver_id:
        approvers = t"{format_mention(approval.approver_id)} or the GM"
        pinged_user_ids = [approval.approver_id]
    return Reply(
        [*lines, t"-# Waiting for {approvers}"],
        build_decision_buttons(approval.approval_id),
        approval_id=approval.approval_id,
        pinged_user_ids=pinged_user_ids,
    )


def build_decision_buttons(approval_id: int) -> list[Component]:
    return [
        Button("Approve", ApprovalDecisionId(approval_id, is_approved=True), "success"),
        Button("Decline", ApprovalDecisionId(approval_id, is_approved=False)),
    ]


def build_consent_reply(approval: PendingApproval, headline: Text) -> Reply:
    """Return the request for help that can harm its patient."""
    reply = build_approval_reply(approval, headline, "It can do harm.")
    reply.is_redacted = True
    return reply


def build_withdrawal_reply(user_id: int) -> Reply:
    return Reply([t"**{format_mention(user_id)}'s request is withdrawn**"])
