"""/lookup."""

from typing import Annotated

from discord import app_commands

from bot.services import lookup
from bot.services.context import CommandContext
from cogs.component_ids.general import LookupPageId, OpenLookupId, ShareLookupId
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import read_command
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Button, Reply, build_private_reply
from rules.core.catalogue import GM_DECIDES_LABEL, LookupEntry
from rules.core.name_matching import normalize_name
from rules.markdown import Text

EntryOption = Annotated[
    str, autocomplete_from(lambda context, _: lookup.get_entries_by_name(context))
]


class LookupCog(BaseCog):
    @app_commands.command(name="lookup")
    @read_command
    def look_up_entry(self, context: CommandContext, name: EntryOption) -> Reply:
        """Look up a class, race, item, power, creature or rule.

        Args:
            name: Near enough will do
        """
        return _build_lookup_reply(context, name)

    @read_component(OpenLookupId)
    def on_suggestion_click(self, context: CommandContext, button: OpenLookupId) -> Reply:
        return _build_lookup_reply(context, button.entry_key)

    @read_component(LookupPageId)
    def on_page_click(self, context: CommandContext, button: LookupPageId) -> Reply:
        return make_private_page(_build_lookup_reply(context, button.entry_key, button.page_index))

    @read_component(ShareLookupId)
    def on_share_click(self, context: CommandContext, button: ShareLookupId) -> Reply:
        entry = lookup.share_entry(context, button.entry_key)
        # It has no pages, since the players can't look up a secret creature.
        return Reply([_format_headline(entry), *_format_body(entry)])


def _build_lookup_reply(context: CommandContext, query: str, page_index: int = 0) -> Reply:
    """Return the entry that `query` names, or else a private choice of similar names."""
    if not (match := lookup.find_entry(context, query)):
        names = lookup.list_similar_names(context, query)
        return build_private_reply(
            t"There is no entry called “{query}”. Did you mean one of these?",
            components=[Button(name, OpenLookupId(normalize_name(name))) for name in names],
        )
    entry_key = normalize_name(match.name)
    page = Page.from_lines(_format_body(match.entry), page_index)
    reply = page.build_reply(
        [_format_headline(match.entry), *page.items], lambda index: LookupPageId(index, entry_key)
    )
    if context.is_gm and match.entry.is_creature:
        reply.visibility = "private"  # it may be what the party is about to meet
        reply.components.append(Button("Share", ShareLookupId(entry_key)))
    return reply


def _format_headline(entry: LookupEntry) -> Text:
    return t"**{entry.name}** · {entry.kind}"


def _format_body(entry: LookupEntry) -> list[Text]:
    return [*entry.lines, t"-# {GM_DECIDES_LABEL}"] if entry.is_gm_decided else [*entry.lines]
