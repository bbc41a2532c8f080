"""The summary of a campaign, for a user who has been away."""

from bot.services import history, members
from bot.services.context import CommandContext
from bot.services.entry_summaries import format_entry_summary
from cogs.component_ids.campaign import StatusPageId
from cogs.shared.inventory import format_money
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS
from cogs.shared.pending_tasks import list_pending_tasks
from cogs.ui.channel_access import build_invite_buttons, format_access_advice
from cogs.ui.formatting import format_mention, format_mentions
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Reply
from rules.core.character import Character
from rules.markdown import Markup, Text, format_count
from rules.references import strip_references

MAX_LISTED_CHANGES = 8


def build_status_reply(context: CommandContext, page_index: int = 0) -> Reply:
    campaign = context.campaign
    closed_label = " · closed to newcomers" if campaign.is_closed else ""
    headline = t"**{campaign.name}** · {context.game.title}{closed_label}"
    lines: list[Text] = []
    if tasks := list_pending_tasks(context):
        lines += [t"**Waiting for you**", *(t"• {task.text}" for task in tasks)]
    lines += _format_unseen_changes(context)
    lines.append(t"**GM:** {format_mentions(campaign.gm_ids, ', ') or 'nobody'}")
    lines += [_format_party_member(context, character) for character in context.roster.list_party()]
    if away_ids := members.list_away_ids(context):
        lines.append(t"Away: {format_mentions(away_ids, ', ')}")
    hold = context.containers.hold
    purse = format_money(context, hold.credits)
    lines.append(t"Purse: {purse} · Hold: {format_count(hold.kind_count, 'kind')} of item")
    page = Page.from_lines(lines, page_index)
    reply = page.build_reply([headline, *page.items], StatusPageId)
    access = context.interaction.access
    can_fix_access = context.is_gm or context.interaction.can_manage_guild
    if can_fix_access and (advice := format_access_advice(access)):
        reply.lines += [t"⚠️ **I lack some access here**", *advice]
        reply.components += build_invite_buttons(access)
    if not context.is_gm and not context.roster.get_active_character():
        reply.components += CREATE_CHARACTER_BUTTONS
    return make_private_page(reply)


def _format_party_member(context: CommandContext, character: Character) -> Text:
    health = context.game.get_health(character)
    state = f"{health.summary}, {health.condition_label}" if health.is_down else health.summary
    owner = format_mention(character.profile.owner_id or 0)
    return t"**{character.name}** ({owner}), {context.game.format_summary(character)} · {state}"


def _format_unseen_changes(context: CommandContext) -> list[Text]:
    if not (entries := history.list_unseen_changes(context, MAX_LISTED_CHANGES + 1)):
        return []
    lines: list[Text] = [t"**Since you last acted**"]
    if len(entries) > MAX_LISTED_CHANGES:
        lines.append(t"• and more, in /log changes")
    summaries = map(format_entry_summary, reversed(entries[:MAX_LISTED_CHANGES]))
    return lines + [t"• {Markup(strip_references(summary))}" for summary in summaries]
