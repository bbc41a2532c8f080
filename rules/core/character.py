"""A character: the profile that all games share, the game's own sheet, and the gear."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from rules.core.bounds import Bounds, Identifier
from rules.core.inventory import Inventory, ItemStack
from rules.core.models import Record, StoredModel
from rules.core.modifiers import Modifiers
from rules.markdown import Text
from rules.references import CharacterName

MAX_CHARACTERS = 500
"""The limit for one campaign, excluding its foes."""
MAX_FOES = 500
FORMER_NAME_PREFIX = "Former character "
"""Followed by the id, it replaces the name of a character whose owner's data is erased."""
MAX_CHARACTER_NAME_LENGTH = 40
MAX_NOTES_LENGTH = 1_000


class Effect(StoredModel):
    """A temporary state of a character, such as a bonus or paralysis."""

    name: str
    rounds: Annotated[int, Bounds(0, 10**9)] | None = None
    """The remaining duration, or None if it lasts until it is removed."""
    modifiers: Annotated[dict[str, int], Bounds(max_items=50)] = Field(default_factory=dict)
    """The bonus or penalty to each value that it modifies, by the game's term for that value."""
    is_helpless: bool = Field(default=False, alias="helpless")
    """Whether it prevents the character from acting."""
    starts_next_round: bool = Field(default=False, alias="waiting")
    """Whether it began after the character's turn, so that the current round is not counted."""


class Profile(Record):
    """The identity and ownership of a character, which do not depend on the game."""

    kind = "character"
    parent_kind = "sheet"
    max_count = MAX_CHARACTERS + MAX_FOES

    name: str
    role: Literal["player", "hireling", "npc", "foe"] = "player"
    """The GM controls NPCs and foes. An NPC persists, and a foe exists for one combat."""
    owner_id: Identifier | None = Field(default=None, alias="owner")
    employer_id: Identifier | None = Field(default=None, alias="employer")
    is_retired: bool = Field(default=False, alias="retired")
    is_hidden: bool = Field(default=False, alias="hidden")
    """Whether the character's existence is secret from the players."""
    portrait: str = ""
    notes: Annotated[str, Bounds(max_length=MAX_NOTES_LENGTH)] = ""
    is_replaced: bool = Field(default=False, alias="replaced")
    """Whether the owner has created a replacement for this character after its death."""

    @property
    def is_gm_only(self) -> bool:
        return self.is_hidden

    def get_name(self, character_id: int) -> str:
        """Return the name, as a reference to `character_id` unless that is 0."""
        return CharacterName(self.name, character_id, self.owner_id) if character_id else self.name

    @property
    def is_secret(self) -> bool:
        """Whether the character's statistics are visible only to the GM."""
        return self.role in {"npc", "foe"}


class Sheet(Record):
    """The base of each game's sheet. Values that can be derived from its fields are not stored."""

    kind = "sheet"
    parent_kind = "character"
    max_count = Profile.max_count
    secret_keys: ClassVar[Collection[str]] = ()
    """The stored keys that can hold a foe's numbers, and that a player's downloads omit."""

    equipped: dict[str, str] = Field(default_factory=dict)
    """The key of the item in each slot. An entry applies only while the item is carried."""
    effects: Annotated[list[Effect], Bounds(max_items=50)] = Field(default_factory=list)

    @classmethod
    def remove_secrets(cls, body: dict[str, Any]) -> dict[str, Any]:
        """Return the stored `body` of a sheet without its `secret_keys`."""
        return {key: value for key, value in body.items() if key not in cls.secret_keys}

    def get_effect_names(self) -> tuple[str, ...]:
        return tuple(effect.name for effect in self.effects) if self.effects else ()

    def find_effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def list_effect_modifiers(self, *terms: str) -> Modifiers:
        """Return each effect's nonzero modifier to each of `terms`, named after the effect."""
        if not self.effects:
            return []
        return [
            (effect.modifiers[term], effect.name)
            for effect in self.effects
            for term in terms
            if effect.modifiers.get(term)
        ]

    def add_effect(self, effect: Effect) -> None:
        """Add `effect`, replacing any effect that has the same name."""
        self.remove_effect(effect.name)
        self.effects.append(effect)

    def remove_effect(self, name: str) -> None:
        self.effects = [effect for effect in self.effects if effect.name != name]

    def count_down_effects(self, rounds: int) -> list[Effect]:
        """Deduct `rounds` from each timed effect. Remove and return those that expire.

        The `rounds` of an expired effect is 0, or negative by the number of excess rounds.
        """
        expired_effects = []
        for effect in self.effects:
            if effect.rounds is not None:
                effect.rounds -= rounds
                if effect.rounds <= 0:
                    expired_effects.append(effect)
        for effect in expired_effects:
            self.remove_effect(effect.name)
        return expired_effects


@dataclass(eq=False, slots=True)
class Character[S: Sheet = Any]:
    """The records of one character. Instances are compared and hashed by identity."""

    profile: Profile
    sheet: S
    gear: Inventory
    id: int = 0
    """0 for a temporary character that is not stored."""

    @property
    def name(self) -> str:
        """The name, which renders as a reference if the character is stored."""
        return self.profile.get_name(self.id)

    @property
    def is_secret(self) -> bool:
        return self.profile.is_secret


@dataclass(slots=True)
class NewCharacter[S: Sheet = Any]:
    """The result of character creation, which has no profile yet."""

    sheet: S
    gear: list[ItemStack] = field(default_factory=list)
    creation_log: list[Text] = field(default_factory=list)
    """The results of the rolls during creation, which are shown to the group."""
    needs_shopping: bool = False
    """Whether the player has chosen to buy their own gear."""
    death_message: Text = ""
    """Such as "dies at 24", if the character died in creation. Only `creation_log` then applies."""
    echo_lines: list[str] = field(default_factory=list)
    """What was read from a foe's stat block, and what was ignored. Only the GM may see them."""

    def build_character(self, profile: Profile) -> Character[S]:
        """Return an unsaved character that has `profile`, this sheet and this gear."""
        gear = Inventory(profile.name)
        for stack in self.gear:
            gear.add_stack(stack)
        return Character(profile, self.sheet, gear)
