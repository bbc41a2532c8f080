"""What follows every handler, in its transaction: combats advance, and the journal is written."""

from dataclasses import dataclass, replace
from functools import partial

from bot.journal import JournalEntry
from bot.journal_requests import TurnAdvance
from bot.services.automatic_turns import defer_gm_turns
from bot.services.context import CommandContext
from bot.services.deaths import list_new_deaths
from bot.services.undo import record_unjournalled_action
from bot.services.visibility import is_gm_only
from cogs.component_ids.history import DetailsId, UndoId
from cogs.component_ids.rolls import RevealRollId, ShowSecretRollId
from cogs.dispatch.card_updates import CardUpdate, advance_combats, count_lines
from cogs.shared.automatic_turns import run_automatic_turns
from cogs.shared.deaths import build_death_announcement
from cogs.ui.channel_access import build_access_reply
from cogs.ui.components import get_campaign_tag
from cogs.ui.formatting import format_mention, render_lines
from cogs.ui.reply import Button, Modal, Reply, Response, ResultSource
from rules.markdown import join_text, render_text

WITHHELD_MESSAGE = "Only the GM can see the result."


@dataclass(frozen=True, slots=True)
class FinalizedResponse:
    response: Response
    entry: JournalEntry | None = None
    """The journal entry of `response`."""
    edits_card: bool = False
    """Whether `response` is the new content of the round card that was clicked."""

    @property
    def is_change(self) -> bool:
        """Whether live messages may be out of date."""
        if self.entry and self.entry.kind != "roll":
            return True
        return isinstance(self.response, Reply) and self.response.refreshes_live_messages


def finalize_response(
    context: CommandContext, response: Response, *, is_write: bool
) -> FinalizedResponse:
    """Journal what a handler did, and return its response as its audience is to see it."""
    if isinstance(response, Modal):
        response.campaign_tag = get_campaign_tag(context.campaign_id)
        return FinalizedResponse(response)
    entry = None
    if is_write:
        automatic_channel_ids = defer_gm_turns(context)
        reply, entry = _journal_reply(context, response)
        death_index = 0
        for channel_id in automatic_channel_ids:
            foe_reply = run_automatic_turns(context, channel_id)
            is_open_card = _is_card_edit(response, reply) and bool(reply.components)
            if is_open_card and not foe_reply.channel_id:
                foe_reply.result_source = ResultSource.CARD
            foe_reply, _ = _journal_reply(context, foe_reply)
            if foe_reply.edits_in_place:
                reply = replace(foe_reply, followups=[*reply.followups, *foe_reply.followups])
                continue
            death_index = len(reply.followups) + 1
            reply.followups += [replace(foe_reply, followups=[]), *foe_reply.followups]
        if new_deaths := list_new_deaths(context):
            reply.followups.insert(death_index, build_death_announcement(context, new_deaths))
        if response.panel:
            reply = _attach_to_panel(reply, _restrict_reply(context, response.panel))
    else:
        reply = _restrict_reply(context, response)
    reply.followups = [_restrict_reply(context, followup) for followup in reply.followups]
    edits_card = _is_card_edit(response, reply)
    # Editing the clicked message needs no permission, so a click does not repeat the warning.
    if not edits_card and (warning := _build_access_warning(context, reply)):
        reply.followups.append(warning)
    for tagged_reply in reply, *reply.followups:
        tagged_reply.campaign_tag = get_campaign_tag(context.campaign_id)
    return FinalizedResponse(reply, entry, edits_card)


def _is_card_edit(handler_reply: Reply, final_reply: Reply) -> bool:
    is_card_click = handler_reply.result_source is ResultSource.CARD
    return is_card_click and final_reply.edits_in_place and not final_reply.is_private


def _attach_to_panel(reply: Reply, panel: Reply) -> Reply:
    """Return `panel`, followed by `reply` unless it `is_journal_only`, and by its followups."""
    if reply.is_journal_only:
        panel.components += reply.components
        panel.followups = reply.followups
    else:
        panel.followups += [replace(reply, followups=[], panel=None), *reply.followups]
    return panel


def _build_access_warning(context: CommandContext, reply: Reply) -> Reply | None:
    """Return a private warning if `reply` promises something that the bot can't do here."""
    access = context.interaction.access
    if access.can_post:
        return None
    is_live = any(message.refresh_id for message in (reply, *reply.followups))
    if is_live and not access.can_edit:
        return build_access_reply(access, "I can't keep that message up to date here")
    if reply.warns_of_access:
        limits = "post reminders" if access.can_edit else "post reminders or update the round card"
        return build_access_reply(access, f"You can play, but I can't {limits} here")
    return None


def _render_and_check_secrecy(context: CommandContext, reply: Reply) -> bool:
    """Render the lines of `reply` in place, and return whether it is for the GM alone."""
    reply.lines = [*render_lines(reply.lines)]
    reply.details = [*render_lines(reply.details)]
    for section in reply.sections:
        section.lines = [*render_lines(section.lines)]
    markup = join_text("\n", [*reply.list_lines(), *reply.details])
    return is_gm_only(context, markup, reply.subjects, is_redacted=reply.is_redacted)


def _restrict_reply(context: CommandContext, reply: Reply) -> Reply:
    """Return `reply`, made private or withheld if it is for the GM alone."""
    if not _render_and_check_secrecy(context, reply):
        return reply
    if not context.permissions.viewer.is_gm:
        return _build_withheld_reply(reply)
    reply.visibility = "private"
    reply.refresh_id = None
    reply.channel_id = 0
    return reply


def _build_withheld_reply(reply: Reply) -> Reply:
    return Reply([WITHHELD_MESSAGE], visibility="private", followups=reply.followups)


def _journal_reply(context: CommandContext, reply: Reply) -> tuple[Reply, JournalEntry | None]:
    journal = context.journal
    is_undo = journal.has_toggles
    card_update = CardUpdate() if is_undo else advance_combats(context)
    event_lines = card_update.list_event_lines()
    is_secret = _render_and_check_secrecy(context, reply)
    headline, *other_lines = reply.list_lines()
    is_revealable_secret = reply.visibility == "gm" and reply.is_revealable
    is_on_card = bool(event_lines or reply.result_source)
    entry = journal.write_entry(
        render_text(headline),
        join_text(
            "\n", [*other_lines, *event_lines, *reply.details, *card_update.list_event_details()]
        ),
        "gm" if is_secret else reply.visibility,
        notation=reply.notation,
        request=reply.request,
        is_required=is_on_card or bool(reply.request or reply.details or is_revealable_secret),
    )
    clicked_card = None
    if is_undo:
        _advance_after_undo(context, reply)
    else:
        line_count = count_lines(render_lines(reply.list_lines()))
        clicked_card = card_update.update_cards(context, reply, entry, line_count)
    if reply.approval_id or not journal.has_written:
        record_unjournalled_action(
            context, is_public=not reply.is_private, approval_id=reply.approval_id
        )
    if clicked_card:
        return replace(clicked_card, followups=reply.followups, edits_in_place=True), entry
    change = entry if entry and entry.kind == "change" else None
    if is_secret or reply.visibility == "gm" or (entry and entry.is_gm_only):
        reply = _build_secret_reply(context, reply, entry)
    elif change and reply.is_private and not journal.is_personal:
        mention = format_mention(context.user_id)
        notice = t"-# {mention} rolled in private, and it changed the game: #{change.number}"
        reply.followups.insert(0, Reply([notice]))
    if entry and reply.details:
        reply.components.append(Button("Details", DetailsId(entry.number)))
    if change and not reply.hide_undo:
        build_undo_id = reply.build_undo_id or partial(UndoId, journal.is_personal)
        reply.components.append(Button("Undo", build_undo_id(change.number)))
    if reply.result_source is ResultSource.PRIVATE_MENU and _can_refresh_card(context):
        reply.visibility = "private"
    return reply, entry


def _can_refresh_card(context: CommandContext) -> bool:
    return context.interaction.access.can_edit and context.combats.get_current() is not None


def _advance_after_undo(context: CommandContext, reply: Reply) -> None:
    """If a combat advances because of an undo, that is a change of its own, which redo reverts."""
    context.invalidate_caches()
    card_update = advance_combats(context)
    event_lines = card_update.list_event_lines()
    detail = "\n".join([*event_lines, *card_update.list_event_details()])
    entry = context.journal.write_entry(
        "**The fight moves on**", detail, request=TurnAdvance(), is_required=bool(event_lines)
    )
    card_update.update_cards(context, reply, entry, line_count=1)


def _build_secret_reply(context: CommandContext, reply: Reply, entry: JournalEntry | None) -> Reply:
    """Return what the caller gets for a result that is for the GM alone."""
    if context.permissions.viewer.is_gm:
        if entry and entry.is_gm_only and (entry.faces or entry.notation) and reply.is_revealable:
            reply.components.append(Button("Reveal", RevealRollId(entry.number)))
        reply.visibility = "private"
        reply.refresh_id = None
        return reply
    if not entry or reply.visibility != "gm":
        return _build_withheld_reply(reply)
    return Reply(
        [t"🎲 {format_mention(context.user_id)} rolled in secret"],
        [Button("Show the GM", ShowSecretRollId(entry.number), "primary")],
        followups=reply.followups,
    )
