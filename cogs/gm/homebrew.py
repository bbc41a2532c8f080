"""The replies that list and save homebrew."""

from bot.services.context import CommandContext
from bot.services.homebrew import SavedHomebrew, list_homebrew_names
from cogs.component_ids.gm import HomebrewPageId
from cogs.dispatch.handlers import BaseCog, read_component
from cogs.shared.gm_lists import NAMES_PER_PAGE
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Reply
from rules.markdown import Text, truncate_text

_MAX_QUOTED_STATS_LENGTH = 300


class HomebrewCog(BaseCog):
    @read_component(HomebrewPageId)
    def on_page_click(self, context: CommandContext, button: HomebrewPageId) -> Reply:
        return build_homebrew_list_reply(context, button.page_index)


def build_homebrew_list_reply(context: CommandContext, page_index: int = 0) -> Reply:
    page = Page.from_sequence(list_homebrew_names(context), page_index, NAMES_PER_PAGE)
    lines: list[Text] = [t"**Homebrew**", *(page.items or ["None yet."])]
    return make_private_page(page.build_reply(lines, HomebrewPageId))


def build_homebrew_reply(saved: SavedHomebrew) -> Reply:
    lines = [t"**Homebrew: {saved.entry.name}**", *saved.entry.lines]
    lines += [t"-# {line}" for line in saved.echo_lines]
    if replaced := saved.replaced:
        attributes = (f"{name} {value}" for name, value in replaced.attributes.items() if value)
        stats = truncate_text(replaced.stat_line or ", ".join(attributes), _MAX_QUOTED_STATS_LENGTH)
        lines.append(t"-# It replaces your {replaced.homebrew_type}: {stats}")
    return Reply(lines, visibility="gm")
