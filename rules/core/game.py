"""The interface that every game implements. Shared commands never test which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from rules.core.attack_options import AttackOption
from rules.core.capabilities import describe_missing_capability
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import Character, NewCharacter, Sheet
from rules.core.combat_state import Combatant
from rules.core.context import RulesContext
from rules.core.currency import DEFAULT_CURRENCY, Currency
from rules.core.health import HealthStatus
from rules.core.homebrew import ItemKind
from rules.core.house_rules import HouseRule
from rules.core.inventory import Encumbrance, get_stack_encumbrance
from rules.core.models import Record
from rules.core.morale import MoraleCheck
from rules.core.name_matching import expand_name, match_name
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult
from rules.core.round_events import RoundEvent
from rules.core.sheet_view import SheetView
from rules.core.stats import CharacterStats
from rules.core.wizard import Wizard
from rules.errors import UserError
from rules.markdown import Text


class Game[S: Sheet = Any](ABC):
    """One game's rules in one campaign. Its methods mutate the characters that they are given.

    A method that resolves an action raises `UserError` if the rules forbid it. What only some
    games have is in `rules.core.capabilities`.
    """

    key: ClassVar[str]
    """Persisted in each campaign and export file."""
    title: ClassVar[str]
    sheet_type: type[S]
    record_types: ClassVar[Sequence[type[Record]]] = ()
    """The kinds of record that only this game stores, apart from its sheet."""
    house_rules: ClassVar[Sequence[HouseRule[Any]]] = ()
    item_kinds: ClassVar[Mapping[str, ItemKind]] = {"item": ItemKind(Item)}
    """The kinds of item that a GM can homebrew, by their persisted key."""
    concepts: ClassVar[Sequence[str]] = ()
    """Its classes, professions or careers."""
    bonus_names: ClassVar[Sequence[str]] = ()
    """The words that stand for a character's bonus in dice notation, in lower case."""
    save_names: ClassVar[Sequence[str]] = ()
    damage_kinds: ClassVar[Sequence[str]] = ()
    healing_kinds: ClassVar[Sequence[str]] = ()
    effect_terms: ClassVar[Sequence[str]] = ()
    """The values that an effect can modify."""
    forecast_tactics: ClassVar[str] = ""
    """How a forecast plays this game, if that differs from `forecast.DEFAULT_TACTICS`."""
    unknown_field_hint: ClassVar[str] = ""
    """The advice for an edit of a field that does not exist, in place of the list of fields."""
    can_die_in_creation: ClassVar[bool] = False
    """If so, a quick character does not continue an unfinished draft, which could yet die."""
    missing_capability_messages: ClassVar[Mapping[type, str]] = {}
    """For a capability that the game lacks, an error message that names the alternative."""

    def __init__(self, context: RulesContext) -> None:
        self.context = context

    def require_capability[C](self, capability: type[C]) -> C:
        """Return this game as `capability`, or raise `UserError` if it lacks it."""
        if isinstance(self, capability):
            return self
        message = self.missing_capability_messages.get(capability)
        raise UserError(message or describe_missing_capability(self.title, capability))

    # Reference data

    @property
    @abstractmethod
    def catalogue(self) -> Catalogue[Item]:
        """The book's items and the campaign's homebrew."""

    @property
    def currency(self) -> Currency:
        return DEFAULT_CURRENCY

    @abstractmethod
    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        """Return the entries that users can look up, apart from those of the catalogue."""

    # Characters

    @abstractmethod
    def get_stats(self, character: Character[S]) -> CharacterStats[S]:
        """Return the values that the rules derive from `character`."""

    def normalize_concept(self, text: str) -> str:
        """Return the concept for `create_character` that `text` names, or raise `UserError`."""
        if any(map(str.isdecimal, text)):
            raise UserError("In this game a concept has no level. Leave out the number.")
        return self.match_concept(text)

    def match_concept(self, text: str) -> str:
        """Return the concept that `text`, which has no level, names, or raise `UserError`."""
        return match_name(text, self.concepts, "This game has no")

    def get_concept_level(self, concept: str) -> int:
        """Return the level at which a character of the normalized `concept` starts."""
        return 1

    @abstractmethod
    def create_character(self, concept: str | None) -> Wizard[NewCharacter[S]]:
        """Create a character. The default answers must give one who is alive and ready to play."""

    @abstractmethod
    def enter_character_manually(self) -> Wizard[NewCharacter[S]]:
        """Ask for the values of a character who already exists on paper."""

    @abstractmethod
    def format_summary(self, character: Character[S]) -> str:
        """Return a description of a few words, such as "Human Hunter 4"."""

    @abstractmethod
    def build_sheet_view(self, character: Character[S]) -> SheetView:
        """Return what the sheet of `character` shows, with every effect applied."""

    @abstractmethod
    def get_editable_fields(self, character: Character[S]) -> Mapping[str, str]:
        """Return the current value of each field that the GM can edit, by name."""

    def can_player_edit(self, field_name: str) -> bool:
        """Return whether a player may set `field_name` on their own character. By default, no."""
        return False

    @abstractmethod
    def set_field(self, character: Character[S], field_name: str, text: str) -> None:
        """Set `field_name`, which is a key of `get_editable_fields`, from `text`.

        That may remove the field.
        """

    def get_encumbrance(self, character: Character[S]) -> Encumbrance:
        """Return the load that `character` carries. By default there is no limit."""
        items = self.catalogue.by_key
        stacks = character.gear.stacks.items()
        carried = sum(get_stack_encumbrance(stack, items.get(key)) for key, stack in stacks)
        return Encumbrance(carried, limit=None)

    # Throws

    def get_bonus(self, character: Character[S], name: str) -> int:
        """Return the bonus that `name`, which is one of `bonus_names`, stands for."""
        raise KeyError(name)

    @abstractmethod
    def list_throw_names(self, character: Character[S]) -> Sequence[str]:
        """Return what `character` can throw for, starting with their own skills and saves."""

    @abstractmethod
    def resolve_throw(self, character: Character[S], throw: ThrowParameters[S]) -> ActionResult:
        """Make a throw for an attribute, a skill, a save or a power."""

    @abstractmethod
    def roll_save(self, character: Character[S], save_name: str) -> tuple[bool, Text]:
        """Make a saving throw. Return whether it succeeded, and its breakdown."""

    def is_immune_to(self, character: Character[S], save_name: str) -> bool:
        """Return whether what `save_name` resists has no effect at all on `character`."""
        return False

    def list_opponent_names(self) -> Sequence[str]:
        """Return the names to suggest for `create_opponent`."""
        return ()

    @abstractmethod
    def create_opponent(self, name: str) -> Character[S]:
        """Return an unsaved character to throw against, from a creature's name or a number."""

    # Attacks and health

    @abstractmethod
    def list_weapon_names(self, character: Character[S]) -> Sequence[str]:
        """Return what `character` can attack with, starting with the default."""

    def expand_weapon_name(self, character: Character[S], query: str) -> str:
        """Return `query` with a partial name replaced by that of the weapon that it selects."""
        return expand_name(query, self.list_weapon_names(character))

    @abstractmethod
    def list_attack_modes(self, character: Character[S], weapon_name: str | None) -> Sequence[str]:
        """Return the modes of the weapon `weapon_name`, or of the default weapon."""

    def is_target_required(self, modes: Sequence[str]) -> bool:
        """Return whether an attack with `modes` needs a target in a combat. By default, it does."""
        return True

    def list_attack_options(self, character: Character[S]) -> Sequence[AttackOption]:
        """Return the attacks that the bot may choose for `character` now, the default first."""
        return [AttackOption()]

    def estimate_damage(
        self, character: Character[S], option: AttackOption, target: Character[S]
    ) -> float:
        """Return the mean damage of one turn of `option` to `target`, counting misses and armour.

        It rolls no dice and changes nothing. Only comparisons for one `character` are meaningful.
        """
        return 1.0

    def get_estimate_state(self, character: Character[S], target: Character[S]) -> Hashable:
        """Return the inputs of `estimate_damage` that can change in a combat, as a cache key."""
        return character.sheet.get_effect_names(), target.sheet.get_effect_names()

    @abstractmethod
    def resolve_attack(self, character: Character[S], attack: AttackParameters[S]) -> ActionResult:
        """Make an attack, apply its damage and, in a combat, count it against the turn."""

    def get_health(self, character: Character[S]) -> HealthStatus:
        return self.get_stats(character).get_health()

    @abstractmethod
    def apply_damage(self, character: Character[S], amount: int, kind: str | None) -> Text:
        """Deal damage of one of `damage_kinds`, or the default kind. Return the new state."""

    @abstractmethod
    def apply_healing(self, character: Character[S], amount: int, kind: str | None) -> Text:
        """Heal damage of one of `healing_kinds`, or of any kind. Return the new state."""

    @abstractmethod
    def apply_rest(self, character: Character[S], days: int, minutes: int) -> Text:
        """Let time pass for a resting character. Return the new state."""

    # Combat

    @abstractmethod
    def list_foe_names(self) -> Sequence[str]:
        """Return the descriptions to suggest for `create_foe`."""

    @abstractmethod
    def create_foe(self, description: str) -> tuple[str, NewCharacter[S]]:
        """Return the name and the sheet of a foe, from a creature's name or from statistics."""

    @abstractmethod
    def enter_combat(
        self, joining: Sequence[Combatant[S]], present: Sequence[Combatant[S]]
    ) -> list[Text]:
        """Set the initiative of `joining`. Combatants with equal initiative act together."""

    def can_act(self, character: Character[S]) -> bool:
        return self.get_stats(character).can_act

    def is_in_combat(self, character: Character[S]) -> bool:
        """Return whether `character` is undefeated, even if they cannot act at the moment."""
        return self.get_stats(character).is_standing

    def joins_combat(self, follower: Character[S]) -> bool:
        """Return whether the hireling `follower` enters a combat with their employer."""
        return not self.get_health(follower).is_dead

    def end_employment(self, follower: Character[S]) -> None:
        """Clear the state that `follower` has only as a hireling. By default, nothing."""
        return

    def list_dropped_weapons(self, foe: Character[S]) -> Sequence[str]:
        """Return the weapons on the sheet of `foe` that become loot with its gear."""
        return ()

    def format_initiative(self, initiative: int) -> str:
        return f"initiative {initiative}"

    @abstractmethod
    def format_defence(self, character: Character[S]) -> str:
        """Return the values that the GM needs during a combat, such as "AC 13, ST 15"."""

    def check_morale(self, side: Sequence[Combatant[S]]) -> MoraleCheck | None:
        """Roll for whether `side` fights on, if the book calls for that now. By default, never.

        `side` includes its casualties. It is called when the bot is about to play their turns.
        """
        return None

    def begin_turn(self, character: Character[S]) -> None:
        """Apply what happens when the turn of `character` starts. By default, nothing."""
        return

    @abstractmethod
    def end_round(self, combatants: Sequence[Combatant[S]]) -> Sequence[RoundEvent]:
        """Let one round pass, and return a line for each thing that happened."""

    def resolve_pending_attacks(self, combatants: Sequence[Combatant[S]]) -> Sequence[RoundEvent]:
        """Resolve the attacks that wait for the actions of `combatants`, and describe them."""
        return []

    def leave_combat(self, character: Character[S]) -> None:
        """Clear the state that `character` has only during a combat. By default, nothing."""
        return
