"""The types of the options that name items and containers."""

from typing import Annotated

from discord import app_commands

from bot.services import history, loot
from bot.services.context import CommandContext
from bot.services.state.character_names import PARTY_KEYWORD
from bot.services.state.containers import MAX_CONTAINER_NAME_LENGTH
from cogs.dispatch.autocomplete import (
    Autocomplete,
    OptionValues,
    autocomplete_from,
    autocomplete_or_new,
)
from cogs.options import resolve_option_actor
from rules.core.catalogue import format_price
from rules.core.inventory import MAX_ITEM_NOTE_LENGTH
from rules.core.name_matching import suggest_names
from rules.core.number_parsing import MAX_AMOUNT

_MAX_QUANTITY_LENGTH = 60


def _list_held_names(context: CommandContext, options: OptionValues) -> list[str]:
    return context.containers.find_container(options.get("container")).list_names()


def _list_carried_names(context: CommandContext, options: OptionValues) -> list[str]:
    return resolve_option_actor(context, options).gear.list_names()


def _list_addable_names(context: CommandContext, options: OptionValues) -> list[str]:
    return loot.list_addable_names(context, options.get("container"))


def _list_payee_names(context: CommandContext, _: OptionValues) -> list[str]:
    return [PARTY_KEYWORD, *context.roster.get_visible_ids_by_name()]


def _suggest_offers(context: CommandContext, _: OptionValues, query: str) -> list[tuple[str, str]]:
    game = context.game
    catalogue = game.catalogue
    names = suggest_names(query, (item.name for item in catalogue))
    return [(name, format_price(catalogue[name], game.currency)) for name in names]


HeldItemOption = Annotated[str, autocomplete_from(_list_held_names)]
CarriedItemOption = Annotated[str, autocomplete_from(_list_carried_names)]
NewItemOption = Annotated[str, autocomplete_or_new(_list_addable_names, loot.MAX_LOOT_LENGTH)]
CatalogueItemOption = Annotated[str, Autocomplete(_suggest_offers)]
LedgerItemOption = Annotated[
    str, autocomplete_from(lambda context, _: history.list_ledger_item_names(context))
]
ContainerOption = Annotated[
    str, autocomplete_from(lambda context, _: context.containers.get_ids_by_name())
]
PayeeOption = Annotated[str, autocomplete_from(_list_payee_names)]
ItemNoteOption = app_commands.Range[str, 0, MAX_ITEM_NOTE_LENGTH]
ContainerNameOption = app_commands.Range[str, 1, MAX_CONTAINER_NAME_LENGTH]
PurchaseQuantityOption = app_commands.Range[int, 1, MAX_AMOUNT]
QuantityOption = app_commands.Range[str, 1, _MAX_QUANTITY_LENGTH]
