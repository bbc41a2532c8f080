"""What a rule can know of the campaign that it runs in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.core.catalogue import Catalogue, Item
from rules.core.character import Character, Effect
from rules.core.combat_state import Side, Turn
from rules.core.house_rules import StoredSettings
from rules.dice import DiceRoller

type RollKind = Literal["action", "damage", "healing", "save", "opposing throw"]


@dataclass(slots=True)
class RulesContext:
    """The dice and the campaign's state. The defaults describe a campaign with no combat."""

    dice: DiceRoller
    house_rules: StoredSettings = field(default_factory=dict)
    list_followers: Callable[[Character], Sequence[Character]] = lambda _: ()
    """Returns the hirelings of a character."""
    list_party: Callable[[], Sequence[Character]] = lambda: ()
    """Returns the player characters who have not retired."""
    mark_own_roll: Callable[[Character, RollKind, int, int], None] = lambda *_: None
    """Declares that the next dice, given by count and sides, are a character's to re-roll."""
    get_turn: Callable[[Character], Turn | None] = lambda _: None
    """Returns a character's turn in this round, or None outside a contested combat."""
    get_side: Callable[[Character], Side | None] = lambda _: None
    """Returns a character's side, or None outside a combat."""
    list_combat_characters: Callable[[Character], Sequence[Character]] = lambda _: ()
    """Returns the visible characters of the combat that a character is in."""
    get_vehicle: Callable[[Character], Character | None] = lambda _: None
    """Returns the vehicle that encloses a character."""
    list_crew: Callable[[Character], Sequence[Character]] = lambda _: ()
    """Returns the characters who are aboard a vehicle."""
    require_turn: Callable[[Character], None] = lambda _: None
    """Raises `UserError` unless the caller may act for a character now."""
    get_shared_record: Callable[[type[Any]], Any] = lambda record_type: record_type()
    """Returns the campaign's only record of a type that the game defines, such as a pool."""
    homebrew: Sequence[Item] = ()
    """The GM's items. Each is an instance of a model in the game's `item_kinds`."""
    is_simulated: bool = False
    """Whether a forecast is running, which has no players to wait for and displays no results."""
    _catalogue: Catalogue[Any] | None = None

    def get_catalogue[I: Item](self, book_catalogue: Catalogue[I]) -> Catalogue[I]:
        """Return `book_catalogue` with the homebrew added. Homebrew overrides the book by name."""
        if self.homebrew and self._catalogue is None:
            self._catalogue = Catalogue([*book_catalogue, *self.homebrew])
        return self._catalogue or book_catalogue

    def apply_effect(self, character: Character, effect: Effect) -> None:
        """Start `effect`, so that it lasts for `effect.rounds` of the character's own turns."""
        turn = self.get_turn(character)
        effect.starts_next_round = bool(turn and turn.is_over and effect.rounds)
        character.sheet.add_effect(effect)
