"""Awarding and deducting XP, and gaining levels."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.journal_requests import XpRefund, XpRefundOffer
from bot.models import WizardDraft
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from bot.services.history import load_request
from bot.services.targets import resolve_targets_or_party
from rules.core.capabilities import Advancement, Experience
from rules.core.character import Character
from rules.core.number_parsing import Amount, parse_amount
from rules.core.results import ActionResult
from rules.core.wizard import Wizard
from rules.errors import UserError
from rules.markdown import Text

MAX_XP = 100_000_000
LEVEL_UP_WIZARD_KEY = "level"


@dataclass(frozen=True, slots=True)
class XpAward:
    amount: Amount
    xp_name: str
    recipients: list[Character]
    lines: list[Text]
    """The game's description of each recipient's new total."""


def award_xp(context: CommandContext, amount_text: str, character_names: str | None) -> XpAward:
    """Award XP to `character_names`, or to the party. A negative amount deducts it."""
    context.permissions.require_gm("award XP")
    game = context.game.require_capability(Experience)
    if not (recipients := resolve_targets_or_party(context, character_names)):
        raise UserError("There is nobody in the party yet.")
    amount = parse_amount(amount_text, context.dice, "XP", minimum=-MAX_XP, maximum=MAX_XP)
    if not amount.value:
        raise UserError("That comes to no XP.")
    lines = game.award_xp(recipients, game.get_xp_share(amount.value, len(recipients)))
    return XpAward(amount, game.xp_name, recipients, lines)


def refund_xp(context: CommandContext, offer_entry_number: int) -> tuple[XpRefund, XpAward]:
    """Deduct the XP for the money that an entry took away. Return the request to journal too."""
    context.permissions.require_gm("take back XP")
    entry, offer = load_request(context, offer_entry_number, XpRefundOffer)
    if entry.undone_by:
        raise StaleComponentError
    refund = XpRefund(offer_entry_number=offer_entry_number)
    if context.transaction.journal.has_standing_request(entry, refund.serialize()):
        raise UserError("That XP has already been taken back.")
    game = context.game.require_capability(Experience)
    characters = [context.roster[character_id] for character_id in offer.character_ids]
    lines = game.award_xp(characters, -offer.xp)
    return refund, XpAward(Amount(offer.xp), game.xp_name, characters, lines)


def can_level_up(context: CommandContext, character: Character) -> bool:
    """Return whether the game has levels, and `character` has earned one."""
    game = context.game
    return isinstance(game, Advancement) and game.can_level_up(character)


def list_ready_to_level(
    context: CommandContext, characters: Iterable[Character]
) -> list[Character]:
    """Return those of `characters`, and of their hirelings, who have earned a level."""
    candidates = context.roster.include_followers(characters)
    return [character for character in candidates if can_level_up(context, character)]


def build_level_up_draft(context: CommandContext, name_or_id: str | int | None) -> WizardDraft:
    """Return a draft for a character that the caller controls, or raise `UserError`."""
    character = context.roster.resolve_actor(name_or_id)
    return WizardDraft(
        wizard_key=LEVEL_UP_WIZARD_KEY, name=character.name, character_id=character.id
    )


def create_level_up_wizard(context: CommandContext, draft: WizardDraft) -> Wizard[ActionResult]:
    """Return the wizard of `draft`. Raises `UserError` if the game has no levels."""
    character = context.roster.resolve_actor(draft.character_id)
    return context.game.require_capability(Advancement).level_up(character)
