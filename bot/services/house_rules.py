"""A campaign's house rules: those of its game, and those that every game has."""

from datetime import tzinfo
from typing import Any

from bot.services.context import CommandContext
from bot.times.zones import list_zone_names, parse_zone
from rules.core.capabilities import Advancement
from rules.core.house_rules import ChoiceRule, HouseRule, Setting, ValueRule
from rules.core.name_matching import find_by_name
from rules.core.number_parsing import parse_int
from rules.core.roll_summaries import OPEN_FOE_ROLLS
from rules.core.trade import SALE_RATE
from rules.errors import UserError
from rules.markdown import format_count

MAX_IDLE_HOURS = 720
MAX_REPLACEMENT_LEVEL = 20

_NO_ZONE = "not set"

IDLE_REMINDER_HOURS = ValueRule(
    "Nudge after",
    0,
    "never; give a number of hours to ping whoever a turn or a request waits for",
    lambda text: parse_int(text.lower().rstrip("hours "), "The hours", 0, MAX_IDLE_HOURS),
    lambda hours: format_count(hours, "hour"),
)
TIME_ZONE = ValueRule[tzinfo | None](
    "Time zone",
    None,
    "give a city or a zone, such as Berlin or EST, for the times of reminders",
    lambda text: None if text.lower() == _NO_ZONE else parse_zone(text),
    lambda zone: str(zone or _NO_ZONE),
)
REPLACEMENT_LEVEL = ValueRule(
    "Replacement level",
    1,
    "the level at which a dead character's replacement starts",
    lambda text: parse_int(text, "A level", 1, MAX_REPLACEMENT_LEVEL),
)
"""It applies only in a game with `Advancement`."""
AUTOMATIC_FOE_TURNS = ChoiceRule(
    "Foes act",
    [
        Setting("when the GM presses", value=False),
        Setting("by themselves", value=True, description="as soon as it is their turn"),
    ],
)
SHARED_HOUSE_RULES = (
    SALE_RATE,
    OPEN_FOE_ROLLS,
    AUTOMATIC_FOE_TURNS,
    REPLACEMENT_LEVEL,
    IDLE_REMINDER_HOURS,
    TIME_ZONE,
)


def get_rules_by_name(context: CommandContext) -> dict[str, HouseRule[Any]]:
    """Return the game's house rules and the shared ones, by the names that users see."""
    rules = {rule.name: rule for rule in (*context.game.house_rules, *SHARED_HOUSE_RULES)}
    if not isinstance(context.game, Advancement):
        del rules[REPLACEMENT_LEVEL.name]
    return rules


def get_replacement_level(context: CommandContext) -> int:
    """Return the level of a dead character's replacement, which is 1 in a game without levels."""
    if not isinstance(context.game, Advancement):
        return 1
    return REPLACEMENT_LEVEL.get_value(context.campaign.house_rules)


def find_rule(context: CommandContext, name: str) -> HouseRule[Any]:
    """Return the house rule called `name`, or raise `UserError` with suggestions."""
    return find_by_name(name, get_rules_by_name(context), "There is no house rule called")


def list_setting_names(context: CommandContext, rule_name: str) -> list[str]:
    """Return the settings to suggest for the house rule `rule_name`, or raise `UserError`."""
    rule = find_rule(context, rule_name)
    if rule is TIME_ZONE:
        return list_zone_names()
    return [option.label for option in rule.list_options()]


def change_setting(context: CommandContext, rule_name: str, text: str) -> HouseRule[Any]:
    """Set the house rule `rule_name` from `text`, and return it. Raises `UserError` if invalid."""
    rule = find_rule(context, rule_name)
    context.permissions.require_gm("change the rules")
    old_currency = context.game.currency
    context.campaign.house_rules[rule.key] = rule.parse_setting(text)
    if context.game.currency != old_currency:
        _require_unambiguous_currency(context)
    return rule


def _require_unambiguous_currency(context: CommandContext) -> None:
    """Raise `UserError` if the currency's name or unit is also an item's name."""
    currency = context.game.currency
    stacks = context.transaction.bulk.iter_stacks(context.records.require_campaign_id())
    item_names = [item.name for item in context.game.catalogue]
    item_names += (stack.name for _, stack in stacks if not stack.is_money)
    if item_name := next(filter(currency.matches_name, item_names), None):
        raise UserError(
            f"There is already an item called {item_name}. Remove it first, or choose another name."
        )
