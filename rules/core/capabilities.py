"""What only some games have. A game inherits each protocol that it supports."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Protocol, runtime_checkable

from rules.actions import UserAction
from rules.core.catalogue import Item
from rules.core.character import Character, NewCharacter, Sheet
from rules.core.combat_state import DefeatType
from rules.core.parameters import ThrowParameters
from rules.core.results import ActionResult, NegotiationResult
from rules.core.wizard import Wizard
from rules.errors import UserError
from rules.markdown import Text


@runtime_checkable
class Rerolls[S: Sheet = Any](Protocol):
    """A player can re-roll the dice that the rules pass to `RulesContext.mark_own_roll`."""

    @abstractmethod
    def count_rerolls(self, character: Character[S]) -> int:
        """Return how many re-rolls `character` has left."""

    @abstractmethod
    def spend_reroll(self, character: Character[S]) -> None:
        """Deduct one re-roll from `character`."""


@runtime_checkable
class SimultaneousTurns[S: Sheet = Any](Protocol):
    """Everyone declares a turn, and `Game.end_round` resolves all of them.

    In a combat, `Game.resolve_attack` then only declares the attack.
    """

    @abstractmethod
    def declare_turn(
        self, character: Character[S], enemies: Sequence[Character[S]]
    ) -> Wizard[ActionResult]:
        """Store the next stage of a declaration. Nothing may change before the last answer.

        A stage that leaves the turn open is a preparation, after which this is called again.
        """

    @abstractmethod
    def roll_preparations(self, characters: Sequence[Character[S]]) -> None:
        """Roll any unrolled preparations of the GM's `characters`."""

    @abstractmethod
    def roll_declared_preparation(self, character: Character[S], result: ActionResult) -> None:
        """Roll the preparation of a whole declared turn, and add its consequences to `result`.

        This reopens the turn if the player has to choose again.
        """

    @abstractmethod
    def repeat_declaration(
        self, character: Character[S], enemies: Sequence[Character[S]]
    ) -> ActionResult:
        """Declare the same turn as `character` did last. Raises `UserError` if that is invalid."""


@runtime_checkable
class Experience[S: Sheet = Any](Protocol):
    """The GM awards experience points."""

    xp_name: ClassVar[str] = "XP"

    @abstractmethod
    def award_xp(self, characters: Sequence[Character[S]], amount: int) -> list[Text]:
        """Give `amount` XP to every character. A negative amount deducts XP, down to 0."""

    def get_xp_share(self, xp: int, party_size: int) -> int:
        """Return what one character earns of an award of `xp` to the party."""
        return xp

    def get_xp_value(self, foe: Character[S], defeat_type: DefeatType) -> int:
        """Return what defeating `foe` adds to the award for a combat."""
        return 0

    def get_treasure_xp(self, amount: int) -> int:
        """Return the XP that a character earns by winning `amount` of money on an adventure."""
        return 0


@runtime_checkable
class Advancement[S: Sheet = Any](Protocol):
    """Characters gain levels."""

    @abstractmethod
    def can_level_up(self, character: Character[S]) -> bool:
        """Return whether `character` has earned a level."""

    @abstractmethod
    def level_up(self, character: Character[S]) -> Wizard[ActionResult]:
        """Add a level. The wizard is replayed, so nothing may change before its last answer."""

    @abstractmethod
    def advance_to_level(self, character: Character[S], level: int) -> Wizard[None]:
        """Advance the unsaved `character` to `level`, or as near to it as the rules allow."""


@runtime_checkable
class Equipment[S: Sheet = Any](Protocol):
    """Items in the catalogue can be worn, wielded or used. The defaults use one item per slot."""

    def can_equip(self, character: Character[S], item: Item) -> bool:
        return bool(item.slot)

    def equip_item(self, character: Character[S], item: Item, key: str) -> None:
        """Equip `item`, whose stack has the key `key`. Raises `UserError` if it has no slot."""
        if not item.slot:
            raise UserError(
                f"{item.name} is not something to wear or wield. Try {UserAction.USE_ITEM}."
            )
        character.sheet.equipped[item.slot] = key

    def unequip_item(self, character: Character[S], item: Item, key: str) -> None:
        """Unequip `item`, whose stack has the key `key`. Raises `UserError` unless equipped."""
        if character.sheet.equipped.get(item.slot) != key:
            raise UserError(f"{character.name} does not have {item.name} equipped.")
        del character.sheet.equipped[item.slot]

    def list_equipped_keys(self, character: Character[S]) -> Collection[str]:
        """Return the keys of the stacks that `character` wears or wields."""
        return character.sheet.equipped.values()

    def describe_placement(self, character: Character[S], item: Item) -> str:
        """Return how the equipped `item` is worn, or an empty string if there is only one way."""
        return ""

    def format_charges(self, character: Character[S], item: Item) -> str:
        """Return the shots or charges that remain in `item`, or an empty string if it has none."""
        return ""

    def use_item(
        self, character: Character[S], item: Item, target: Character[S]
    ) -> ActionResult | None:
        """Apply the effect of `item` to `target`. Return None if the book gives it no effect."""
        return None

    def can_item_harm(self, item: Item, patient: Character[S]) -> bool:
        """Return whether using `item` on `patient` can harm them, and so needs consent."""
        return False


@runtime_checkable
class FirstAid[S: Sheet = Any](Protocol):
    """Wounds can be treated after a combat."""

    can_first_aid_harm: ClassVar[bool] = False
    """Whether a failed attempt harms the patient."""

    @abstractmethod
    def needs_first_aid(self, character: Character[S]) -> bool:
        """Return whether first aid can still help `character`."""

    @abstractmethod
    def give_first_aid(self, patient: Character[S], medics: Sequence[Character[S]]) -> Text:
        """Have the best of `medics` treat `patient`, and return a description of the result."""


@runtime_checkable
class Negotiation[S: Sheet = Any](Protocol):
    """Talking to the other side has a rule of its own."""

    @abstractmethod
    def resolve_negotiation(
        self, character: Character[S], leader: Character[S] | None, modifier: int
    ) -> NegotiationResult:
        """Have `character` negotiate with `leader`, or with an average leader if that is None."""


@runtime_checkable
class RiskyThrows[S: Sheet = Any](Protocol):
    """Some throws that are meant to help another character can harm them."""

    @abstractmethod
    def can_throw_harm(self, character: Character[S], throw: ThrowParameters[S]) -> bool:
        """Return whether `throw` can harm the character that it helps, and so needs consent."""


@runtime_checkable
class CustomBonuses[S: Sheet = Any](Protocol):
    """Characters have bonuses with names of their own, beside `Game.bonus_names`.

    Since the names differ between characters, a throw for any other name is valid, with no bonus.
    """

    @abstractmethod
    def list_custom_bonus_names(self, character: Character[S]) -> Collection[str]:
        """Return the names of the bonuses of `character`. An effect can modify each of them."""

    @abstractmethod
    def find_custom_bonus(self, character: Character[S], name: str) -> int | None:
        """Return the bonus that `name`, of one or more words, is in dice notation, or None."""


@runtime_checkable
class Vehicles[S: Sheet = Any](Protocol):
    """A vehicle is a character as well as a container, and carries its crew in a combat."""

    @abstractmethod
    def create_vehicle(self, item: Item) -> NewCharacter[S]:
        """Return an undamaged vehicle. `item.is_vehicle` must be true."""

    @abstractmethod
    def count_seats(self, vehicle: Character[S]) -> int:
        """Return how many characters can be aboard `vehicle`."""

    @abstractmethod
    def repair_vehicle(self, vehicle: Character[S], amount: int | None) -> Text:
        """Remove `amount` of damage, or all if it is None. Return the new state."""


_MISSING_CAPABILITY_PREDICATES: dict[type, str] = {
    Rerolls: "has no re-rolls",
    SimultaneousTurns: "takes turns in order",
    Experience: "has no experience points",
    Advancement: "has no levels",
    Equipment: "has no rules for wearing or wielding items",
    FirstAid: "has no first aid",
    Negotiation: "has no rule for negotiation",
    Vehicles: "has no rules for the crew or the damage of a vehicle",
}


def describe_missing_capability(game_title: str, capability: type) -> str:
    """Return the default error message for a game that lacks `capability`."""
    return f"{game_title} {_MISSING_CAPABILITY_PREDICATES[capability]}."
