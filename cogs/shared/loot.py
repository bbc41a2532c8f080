"""Summaries of several stacks that have moved to the hold together."""

from collections.abc import Sequence

from bot.services.context import CommandContext
from cogs.shared.inventory import format_stack
from cogs.ui.formatting import MAX_EXCERPT_ITEMS, format_list_excerpt
from rules.core.inventory import ItemStack
from rules.markdown import Text


def format_stack_excerpt(context: CommandContext, stacks: Sequence[ItemStack]) -> Text:
    """Return the first of `stacks`, and the count of the others."""
    return format_list_excerpt([format_stack(context, stack) for stack in stacks])


def list_stack_details(context: CommandContext, stacks: Sequence[ItemStack]) -> list[Text]:
    """Return a line for each of `stacks`, or no lines if `format_stack_excerpt` names them all."""
    if len(stacks) <= MAX_EXCERPT_ITEMS:
        return []
    return [format_stack(context, stack) for stack in stacks]
