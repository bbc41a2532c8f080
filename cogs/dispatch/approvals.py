"""The list of pending requests, and the buttons that approve or decline one."""

from functools import cached_property
from typing import Any

from discord.ext import commands

from bot.services.approvals import decide_request, get_decidable_requests
from bot.services.context import CommandContext
from cogs.component_ids.dispatch import ApprovalDecisionId, ApprovalPageId
from cogs.dispatch.handlers import ApprovalHandler, BaseCog, read_component, write_component
from cogs.shared.approvals import build_decision_buttons, build_withdrawal_reply
from cogs.ui.formatting import format_mention
from cogs.ui.pagination import Page
from cogs.ui.reply import Reply, UsedComponents, build_private_reply
from rules.markdown import truncate_text

_MAX_DESCRIPTION_LENGTH = 400


class ApprovalCog(BaseCog):
    @cached_property
    def handlers(self) -> dict[str, tuple[commands.Cog, ApprovalHandler[Any]]]:
        return self.index_handlers(ApprovalHandler)

    @read_component(ApprovalPageId)
    def on_page_click(self, context: CommandContext, button: ApprovalPageId) -> Reply:
        requests = list(get_decidable_requests(context).items())
        page = Page.from_sequence(requests, button.page_number - 1, size=1)
        is_page_turn = bool(button.page_number)
        if not page.items:
            return build_private_reply(t"**No request is waiting**", edits_in_place=is_page_turn)
        [(approval_id, request)] = page.items
        _, handler = self.handlers[request.approval_key]
        arguments = handler.arguments_type.model_validate_json(request.arguments_json)
        action = truncate_text(arguments.describe_action(), _MAX_DESCRIPTION_LENGTH)
        return build_private_reply(
            t"**{format_mention(request.user_id)} asks** to {action}",
            t"-# The full request is in the channel",
            *page.format_footer(),
            components=[
                *build_decision_buttons(approval_id),
                *page.build_buttons(lambda index: ApprovalPageId(index + 1)),
            ],
            edits_in_place=is_page_turn,
        )

    @write_component(ApprovalDecisionId)
    def on_decision_click(self, context: CommandContext, button: ApprovalDecisionId) -> Reply:
        reply = self._decide_request(context, button)
        reply.used_components = UsedComponents.SAME_HANDLER
        return reply

    def _decide_request(self, context: CommandContext, button: ApprovalDecisionId) -> Reply:
        request = decide_request(context, button.approval_id, is_approved=button.is_approved)
        requester = format_mention(request.user_id)
        if not button.is_approved:
            if request.user_id == context.user_id:
                return build_withdrawal_reply(request.user_id)
            return Reply([t"**{requester}'s request is declined**"])
        cog, handler = self.handlers[request.approval_key]
        arguments = handler.arguments_type.model_validate_json(request.arguments_json)
        reply = handler.method(cog, context, arguments)
        approver = "the GM" if context.is_gm else format_mention(context.user_id)
        reply.lines[0] = t"{reply.lines[0]} · {requester} asked, and {approver} approved"
        return reply
