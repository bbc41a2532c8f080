"""Homebrew items that are used up, and whose effect is only text."""

from pydantic import Field

from rules.core.catalogue import Item
from rules.core.character import Character
from rules.core.results import ActionResult
from rules.markdown import format_free_text


class UsableItem(Item):
    is_consumable: bool = Field(default=False, alias="consumed")


def consume_item(character: Character, item: Item) -> ActionResult | None:
    """Remove one `item` from the gear of `character`. Return None if it is not consumable."""
    if not (isinstance(item, UsableItem) and item.is_consumable):
        return None
    used_stack = character.gear.remove_stack(item.name, 1)
    result = ActionResult(t"**{character.name} uses up {str(used_stack)}**")
    if item.effect:
        result.breakdown.append(format_free_text(item.effect))
    return result
