"""What one character carries: equipping, using, giving, dropping and paying."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from pydantic import Field

from bot.models import ApprovalArguments
from bot.services.approvals import PendingApproval, needs_consent, request_approval
from bot.services.context import CommandContext
from bot.services.history import abbreviate_item_key
from bot.services.state.character_names import PARTY_KEYWORD
from bot.services.state.containers import PartyContainer, is_hold_name
from bot.store.records import build_record_key
from rules.actions import UserAction
from rules.core.capabilities import Equipment
from rules.core.catalogue import Item
from rules.core.character import Character, Profile
from rules.core.currency import MONEY_KEY
from rules.core.inventory import ItemStack, transfer_item
from rules.core.name_matching import normalize_name
from rules.core.number_parsing import Amount, parse_amount
from rules.core.quantities import is_all_keyword, resolve_money_amount, resolve_quantity
from rules.core.results import ActionResult
from rules.errors import UserError

_PURSE_KEYWORDS = {PARTY_KEYWORD, "purse"}


class ItemUseRequest(ApprovalArguments):
    approval_key = "ItemUse"

    character_id: int = Field(alias="character")
    item_name: str = Field(alias="item")
    patient_id: int = Field(alias="patient")

    def describe_action(self) -> str:
        return f"use {self.item_name}, which can do harm"


@dataclass(frozen=True, slots=True)
class ItemUse:
    character: Character
    stack: ItemStack
    patient: Character
    item: Item | None = None
    """None if it is not in the catalogue, in which case one has been used up."""
    result: ActionResult | None = None
    """None if the rules give the item no effect."""
    approval: PendingApproval | None = None
    """If set, the item has not been used yet, since it can harm `patient`."""


@dataclass(frozen=True, slots=True)
class Payment:
    payer: Character
    amount: Amount
    payee: Character | PartyContainer | None
    """None if the money is spent."""
    is_paid: bool
    """False if a rolled amount was too high. An error would let the player roll it again."""


def describe_placement(context: CommandContext, character: Character, item_name: str) -> str:
    """Return how an equipped item is worn, or an empty string if the game has only one way."""
    game = context.game
    item = game.catalogue.get(item_name)
    return game.describe_placement(character, item) if item and isinstance(game, Equipment) else ""


def list_equipped_keys(context: CommandContext, character: Character) -> Collection[str]:
    """Return the keys of the stacks that `character` wears or wields, in any game."""
    game = context.game
    return game.list_equipped_keys(character) if isinstance(game, Equipment) else ()


def can_equip_now(context: CommandContext, character: Character, item: Item) -> bool:
    """Return whether `character` can equip `item`, and has not done so already."""
    game = context.game
    if not isinstance(game, Equipment) or not game.can_equip(character, item):
        return False
    return normalize_name(item.name) not in game.list_equipped_keys(character)


def list_equippable_names(
    context: CommandContext, character: Character, names: Iterable[str]
) -> list[str]:
    """Return those of the item names `names` for which `can_equip_now` is true."""
    items = filter(None, map(context.game.catalogue.get, names))
    return [item.name for item in items if can_equip_now(context, character, item)]


def find_abbreviated_key(character: Character, abbreviated_key: str) -> str:
    """Return the key of the carried stack that a component names, or `abbreviated_key` itself."""
    keys = (key for key in character.gear.stacks if abbreviate_item_key(key) == abbreviated_key)
    return next(keys, abbreviated_key)


def list_net_changes(
    context: CommandContext, character: Character, entry_numbers: range
) -> list[ItemStack]:
    """Return what the caller's `entry_numbers` added to `character`. A loss is negative."""
    ledger = context.transaction.get_ledger(context.records.require_campaign_id())
    holder = build_record_key(Profile, character.id)
    return ledger.sum_movements(holder, context.user_id, entry_numbers)


def list_change_summaries(context: CommandContext, entry_numbers: range) -> list[str]:
    """Return the markup of the caller's public changes among `entry_numbers`, oldest first."""
    ledger = context.transaction.get_ledger(context.records.require_campaign_id())
    return ledger.list_change_summaries(context.user_id, entry_numbers)


def set_equipped(
    context: CommandContext, name_or_id: str | int | None, item_name: str, *, is_equipped: bool
) -> tuple[Character, ItemStack]:
    """Equip or unequip an item. Return the character, and the stack that it carries."""
    character = context.roster.resolve_able_actor(name_or_id)
    stack = character.gear.find_stack(item_name)
    if stack.is_money:
        raise UserError("Money is not something to wear or wield.")
    if not (item := context.game.catalogue.get(stack.name)):
        raise UserError(f"{stack.name} is not in the catalogue, so the rules know nothing of it.")
    game = context.game.require_capability(Equipment)
    change_equipment = game.equip_item if is_equipped else game.unequip_item
    change_equipment(character, item, normalize_name(stack.name))
    return character, stack


def equip_listed_item(
    context: CommandContext, character_id: int, item_key: str
) -> tuple[Character, ItemStack]:
    """Equip the stack with exactly the key that a button holds. Return as `set_equipped` does."""
    stack = context.roster.resolve_able_actor(character_id).gear.require_stack(item_key)
    return set_equipped(context, character_id, stack.name, is_equipped=True)


def attempt_item_use(
    context: CommandContext,
    character_name: str | int | None,
    item_name: str,
    patient_name: str | None,
) -> ItemUse:
    """Use an item on `patient_name`, or on its carrier. If it can do harm, ask for consent."""
    character = context.roster.resolve_actor(character_name)
    stack = character.gear.find_stack(item_name)
    patient = context.roster.find_character(patient_name) if patient_name else character
    if stack.is_money:
        raise UserError(f"Spend {character.gear.currency.inline_name} with /gear buy or /gear pay.")
    request = ItemUseRequest(character_id=character.id, item_name=stack.name, patient_id=patient.id)
    game = context.game
    item = game.catalogue.get(stack.name)
    if (
        item
        and needs_consent(context, patient)
        and isinstance(game, Equipment)
        and game.can_item_harm(item, patient)
    ):
        approval = request_approval(context, request, patient)
        return ItemUse(character, stack, patient, item, approval=approval)
    return execute_item_use(context, request)


def execute_item_use(context: CommandContext, request: ItemUseRequest) -> ItemUse:
    """Use an item, once that has been authorized."""
    character = context.roster[request.character_id]
    patient = context.roster[request.patient_id]
    stack = character.gear.require_stack(request.item_name)
    game = context.game
    if not (item := game.catalogue.get(stack.name)):
        return ItemUse(character, character.gear.remove_stack(stack.name, 1), patient)
    result = game.use_item(character, item, patient) if isinstance(game, Equipment) else None
    return ItemUse(character, stack, patient, item, result)


def give_item(
    context: CommandContext,
    giver_name: str | int | None,
    recipient_name: str,
    item_name: str,
    quantity_text: str | None,
) -> tuple[ItemStack, Character, Character]:
    """Move items between characters. Return them, with the giver and the recipient.

    Unless the GM gives them, raises `UserError` if the recipient is on the foes' side, or if they
    would overload another player's character.
    """
    giver = context.roster.resolve_actor(giver_name)
    recipient = context.roster.find_character(recipient_name)
    recipient_stats = context.game.get_stats(recipient)
    recipient_stats.require_alive()
    # Every item is refused, since refusing only an overload would disclose a foe's load limit.
    if recipient_stats.side == "foes":
        context.permissions.require_gm("give an item to a foe")
    quantity = resolve_quantity(giver.gear, item_name, quantity_text)
    initial_load = context.game.get_encumbrance(recipient).carried
    stack = transfer_item(item_name, quantity, source=giver.gear, destination=recipient.gear)
    # A refusal would disclose the load limit of an NPC.
    if needs_consent(context, recipient) and not recipient.is_secret:
        encumbrance = context.game.get_encumbrance(recipient)
        if encumbrance.penalty and encumbrance.carried > initial_load:
            raise UserError(
                f"{stack} would overload {recipient.name}: {encumbrance.penalty}. "
                f"Use {UserAction.STOW_ITEM} so that they can choose to take it, or ask the GM."
            )
    return stack, giver, recipient


def drop_item(
    context: CommandContext,
    character_name: str | int | None,
    item_name: str,
    quantity_text: str | None,
) -> tuple[ItemStack, Character]:
    """Destroy items that a character carries. Return them, and the character."""
    character = context.roster.resolve_actor(character_name)
    quantity = resolve_quantity(character.gear, item_name, quantity_text)
    return character.gear.remove_stack(character.gear.resolve_name(item_name), quantity), character


def pay_money(
    context: CommandContext, payer_name: str | None, amount_text: str, payee_name: str | None
) -> Payment:
    """Pay a character, the party's purse or, without `payee_name`, nobody in the campaign."""
    payer = context.roster.resolve_actor(payer_name)
    amount_text = payer.gear.currency.strip_unit(amount_text)
    if is_all_keyword(amount_text):
        amount = Amount(resolve_money_amount(payer.gear, amount_text))
    else:
        amount = parse_amount(amount_text, context.dice, "The amount")
    payee = _resolve_payee(context, payee_name) if payee_name else None
    if amount.breakdown and amount.value > payer.gear.credits:
        return Payment(payer, amount, payee, is_paid=False)
    if payee is None:
        payer.gear.remove_stack(MONEY_KEY, amount.value)
    else:
        destination = payee.gear if isinstance(payee, Character) else payee
        transfer_item(MONEY_KEY, amount.value, source=payer.gear, destination=destination)
    return Payment(payer, amount, payee, is_paid=True)


def _resolve_payee(context: CommandContext, name: str) -> Character | PartyContainer:
    if normalize_name(name) in _PURSE_KEYWORDS or is_hold_name(name):
        return context.containers.hold
    return context.roster.find_character(name)
