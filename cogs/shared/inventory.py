"""The text for items, money and loads."""

from collections.abc import Sequence

from bot.services.context import CommandContext
from cogs.ui.formatting import format_excerpt
from cogs.ui.pagination import count_screen_rows, split_into_pages
from rules.core.character import Character
from rules.core.inventory import ItemStack
from rules.markdown import Text, join_text

ITEMS_PER_PAGE = 10

_MAX_LISTED_NOTE_LENGTH = 80
_ESTIMATED_ATTRIBUTES_LENGTH = 20
"""For the price or the placement that follows an item's name."""


def format_money(context: CommandContext, amount: int) -> str:
    return context.game.currency.format_amount(amount)


def format_stack(context: CommandContext, stack: ItemStack) -> str:
    return stack.format_quantity(context.game.currency)


def format_stacks(context: CommandContext, stacks: Sequence[ItemStack]) -> Text:
    return join_text(", ", (format_stack(context, stack) for stack in stacks))


def format_item_lines(stack: ItemStack, *attributes: str) -> list[Text]:
    """Return a line for `stack` and its non-empty `attributes`, and a line for any note."""
    parts: list[Text] = [t"**{stack}**", *filter(None, attributes)]
    lines: list[Text] = [join_text(" · ", parts)]
    if stack.note:
        lines.append(t"-# {format_excerpt(stack.note, _MAX_LISTED_NOTE_LENGTH)}")
    return lines


def count_item_rows(item: tuple[str, ItemStack]) -> int:
    """Estimate the screen rows of `format_item_lines` for a key and stack, without rendering."""
    _, stack = item
    row_count = count_screen_rows(len(str(stack)) + _ESTIMATED_ATTRIBUTES_LENGTH)
    if stack.note:
        row_count += count_screen_rows(min(len(stack.note), _MAX_LISTED_NOTE_LENGTH))
    return row_count


def list_gear_pages(character: Character) -> list[list[tuple[str, ItemStack]]]:
    """Return the keys and stacks that `character` carries, in pages that fit on one screen."""
    return split_into_pages(character.gear.list_items().items(), count_item_rows, ITEMS_PER_PAGE)


def format_encumbrance(encumbrance: float) -> str:
    return f"{round(encumbrance, 2):,.10g}"


def format_load(context: CommandContext, character: Character) -> Text:
    """Return the money and the encumbrance of `character`."""
    load = context.game.get_encumbrance(character)
    limit = t"" if load.limit is None else t"/{load.limit:g}"
    penalty = t" · **overloaded: {load.penalty}**" if load.penalty else t""
    money = format_money(context, character.gear.credits)
    return t"**{money}** · load {format_encumbrance(load.carried)}{limit}{penalty}"


def format_overload_warning(context: CommandContext, character: Character) -> list[Text]:
    """Return a line if `character` carries too much, unless that is a secret."""
    penalty = context.game.get_encumbrance(character).penalty
    if penalty and not character.is_secret:
        return [t"-# {character.name} is overloaded: {penalty}"]
    return []
