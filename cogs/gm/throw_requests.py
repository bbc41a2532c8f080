"""The buttons of a throw request."""

from functools import partial

from bot.services import throw_requests
from bot.services.context import CommandContext
from cogs.component_ids.gm import (
    AnswerRequestId,
    RequestDetailsId,
    RequestResultsId,
    RequestViewId,
    WithdrawRequestId,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.dispatch.source_pages import attach_source_page
from cogs.shared.throw_requests import (
    add_answers,
    build_request_reply,
    format_answer,
    list_answer_reroll_buttons,
)
from cogs.ui.formatting import render_lines
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Reply, build_private_reply
from cogs.ui.results import format_result_details, format_result_lines
from rules.core.results import ActionResult
from rules.markdown import Markup, join_text


class ThrowRequestCog(BaseCog):
    @read_component(RequestViewId)
    def refresh_request(self, context: CommandContext, view: RequestViewId) -> Reply:
        return build_request_reply(context, view.request_id)

    @write_component(AnswerRequestId)
    def on_throw_click(self, context: CommandContext, button: AnswerRequestId) -> Reply:
        answers = throw_requests.answer_request(
            context,
            button.request_id,
            _render_result,
            for_everyone=button.is_for_everyone,
        )
        reply = Reply([], visibility="private", refreshes_live_messages=True)
        for answer in answers:
            if not answer.lines:
                reply.lines = [t"**Thrown.** Only the GM sees how it went."]
            else:  # the reply is private, so it has the details of a single answer
                reply.lines += answer.lines if len(answers) == 1 else answer.lines[:1]
        if (page := Page.from_lines(reply.lines, 0)).has_next and len(answers) > 1:
            reply.lines = [t"**{len(answers)} throws are made**", *page.items]
        reply.closes_source = button.is_for_everyone
        is_secret = throw_requests.get_request(context, button.request_id).is_secret
        if not (is_secret or button.is_for_everyone):
            records = {answer.entry_number: answer.record for answer in answers}
            is_named = len(answers) > 1
            reply.components += list_answer_reroll_buttons(context, records, is_named=is_named)
        attach_source_page(self.bot, context, reply, button.source_id)
        if len(answers) > 1 and answers[0].lines:
            details_id = RequestDetailsId(button.request_id, is_gm_view=context.is_gm)
            reply.components.append(Button("Details", details_id))
        return reply

    @write_component(WithdrawRequestId)
    def on_withdraw_click(self, context: CommandContext, button: WithdrawRequestId) -> Reply:
        request = throw_requests.withdraw_request(context, button.request_id)
        return Reply([t"**The request is withdrawn: {request.throw_name}**"], closes_source=True)

    @read_component(RequestResultsId)
    def on_results_click(self, context: CommandContext, button: RequestResultsId) -> Reply:
        statuses = throw_requests.list_answers(context, button.request_id, as_gm=True)
        request = throw_requests.get_request(context, button.request_id)
        reply = build_private_reply(t"**{request.throw_name}**")
        has_details = add_answers(reply, statuses)
        if throw_requests.list_awaited_characters(context, button.request_id):
            answer_id = AnswerRequestId(button.request_id, is_for_everyone=True)
            reply.components += [
                Button("Throw for the rest", answer_id, "primary"),
                Button("Withdraw", WithdrawRequestId(button.request_id)),
            ]
        if has_details:
            details_id = RequestDetailsId(button.request_id, is_gm_view=True)
            reply.components.append(Button("Details", details_id))
        return reply

    @read_component(RequestDetailsId)
    def on_details_click(self, context: CommandContext, button: RequestDetailsId) -> Reply:
        throw_requests.authorize_details(context)
        statuses = throw_requests.list_answers(context, button.request_id, as_gm=button.is_gm_view)
        request = throw_requests.get_request(context, button.request_id)
        answers = [join_text("\n", format_answer(status)) for status in statuses]
        page = Page.from_lines(answers, button.page_index)
        reply = page.build_reply(
            [t"**{request.throw_name}**", *page.items],
            partial(RequestDetailsId, button.request_id, button.is_gm_view),
        )
        reply.visibility = "private"
        reply.edits_in_place = button.page_index >= 0
        return reply


def _render_result(result: ActionResult) -> list[Markup]:
    return render_lines([*format_result_lines(result), *format_result_details([result])])
