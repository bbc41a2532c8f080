"""The listing of a campaign's house rules."""

from typing import Any

from bot.services import house_rules
from bot.services.context import CommandContext
from cogs.component_ids.campaign import HouseRulePageId
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import Reply, build_private_reply
from rules.core.house_rules import HouseRule, StoredSettings
from rules.markdown import Text

_RULES_PER_PAGE = 4


def build_house_rule_reply(context: CommandContext, rule_name: str) -> Reply:
    rule = house_rules.find_rule(context, rule_name)
    return build_private_reply(t"**House rule**", *_format_rule(rule, context.campaign.house_rules))


def build_house_rule_list_reply(context: CommandContext, page_index: int = 0) -> Reply:
    """Return a page of the rules that are listed or have been changed, the latter first."""
    stored = context.campaign.house_rules
    rules = house_rules.get_rules_by_name(context).values()
    listed_rules = [rule for rule in rules if rule.is_listed or rule.key in stored]
    listed_rules.sort(key=lambda rule: rule.key not in stored)
    page = Page.from_sequence(listed_rules, page_index, _RULES_PER_PAGE)
    lines: list[Text] = [t"**House rules**"]
    for rule in page.items:
        lines += _format_rule(rule, stored)
    if not page.has_next and (unlisted_count := len(rules) - len(listed_rules)):
        lines.append(t"-# The rule option of /campaign rules has {unlisted_count} more")
    return make_private_page(page.build_reply(lines, HouseRulePageId))


def _format_rule(rule: HouseRule[Any], stored: StoredSettings) -> list[Text]:
    options = (
        f"{option.label} ({option.description})" if option.description else option.label
        for option in rule.list_options()
    )
    return [t"{rule.name}: **{rule.format_setting(stored)}**", t"-# {' or '.join(options)}"]
