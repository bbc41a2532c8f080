"""A campaign's catalogue: the book's items, then its house rules, then its homebrew."""

from functools import lru_cache

from rules.blaster.equipment import BOOK_ITEMS, Gear
from rules.blaster.house_rules import ITEM_STAT_OVERRIDES
from rules.core.catalogue import Catalogue
from rules.core.context import RulesContext

_DEFAULT_CATALOGUE = Catalogue(BOOK_ITEMS)


def get_catalogue(context: RulesContext) -> Catalogue[Gear]:
    """Return the campaign's items. Homebrew takes precedence over a house rule."""
    if not context.house_rules:
        return context.get_catalogue(_DEFAULT_CATALOGUE)
    return context.get_catalogue(_build_book_catalogue(frozenset(context.house_rules.items())))


@lru_cache(maxsize=64)
def _build_book_catalogue(setting_pairs: frozenset[tuple[str, str]]) -> Catalogue[Gear]:
    settings = dict(setting_pairs)
    items_by_name = {item.name: item for item in BOOK_ITEMS}
    for item_name, field_name, rule in ITEM_STAT_OVERRIDES:
        if rule.key in settings:
            item = items_by_name[item_name]
            row = item.model_dump() | {field_name: rule.get_value(settings)}
            items_by_name[item_name] = item.model_validate(row)
    return Catalogue(items_by_name.values())
