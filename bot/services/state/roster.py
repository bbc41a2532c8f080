"""A campaign's characters, as one caller may see and use them."""

import itertools
from collections.abc import Callable, Iterable

from bot.services.errors import NoCharacterError
from bot.services.state.character_names import GROUP_KEYWORDS, validate_character_name
from bot.services.state.permissions import Permissions
from bot.services.state.records import CampaignRecords
from rules.core.campaign import Container, Membership
from rules.core.character import MAX_CHARACTERS, MAX_FOES, Character, NewCharacter, Profile
from rules.core.game import Game
from rules.core.inventory import MAX_CARRIED_KINDS, MAX_CONTAINER_KINDS, Inventory
from rules.core.name_matching import find_by_key, find_by_name, normalize_name
from rules.errors import UserError
from rules.markdown import USER_MENTION, parse_user_mention

MAX_CHARACTERS_PER_PLAYER = 20
"""Not counting the retired."""
MAX_OWNED_CHARACTERS = 50

_MISSING_CHARACTER_MESSAGE = "That character is no longer here."


class Roster:
    """Loads each character once, so that characters can be compared by identity."""

    def __init__(
        self, records: CampaignRecords, permissions: Permissions, get_game: Callable[[], Game]
    ) -> None:
        self._records = records
        self._permissions = permissions
        self._get_game = get_game
        self._characters: dict[int, Character] = {}
        self._employee_ids: dict[int, list[int]] | None = None
        """By employer. None until it is needed, and after a character is added or deleted."""
        self._has_found_hidden_character = False

    @property
    def has_found_hidden_character(self) -> bool:
        """Whether the caller has named a hidden character, so that their options are secret."""
        return self._has_found_hidden_character

    def clear_cache(self) -> None:
        self._characters.clear()
        self._employee_ids = None

    def __getitem__(self, character_id: int) -> Character:
        """Return a character, even a hidden one. Raises `UserError` if it does not exist."""
        if character_id not in self._characters:
            game = self._get_game()
            profile = self._records.get(Profile, character_id)
            sheet = self._records.get(game.sheet_type, character_id)
            if not profile or not sheet:
                raise UserError(_MISSING_CHARACTER_MESSAGE)
            holder_type = Container if profile.is_vehicle else Profile
            max_kind_count = MAX_CONTAINER_KINDS if profile.is_vehicle else MAX_CARRIED_KINDS
            stacks = self._records.get_stacks(
                holder_type, character_id, is_secret=profile.is_secret
            )
            gear = Inventory(profile.get_name(character_id), stacks, max_kind_count, game.currency)
            self._characters[character_id] = Character(profile, sheet, gear, character_id)
        return self._characters[character_id]

    def get_profiles(self) -> dict[int, Profile]:
        """Return every profile by id, oldest first, including those hidden from the caller."""
        profiles = self._records.get_all(Profile)
        return dict(sorted((int(key), profile) for key, profile in profiles.items()))

    def get_visible_ids_by_name(self, *, include_retired: bool = False) -> dict[str, int]:
        """Return the characters that the caller may know of.

        A name gets its id added if it is repeated, or if it would be read as a mention.
        """
        is_gm = self._permissions.is_gm
        ids_by_name: dict[str, int] = {}
        seen_keys = set()
        for character_id, profile in self.get_profiles().items():
            if (profile.is_hidden and not is_gm) or (profile.is_retired and not include_retired):
                continue
            key = normalize_name(profile.name)
            is_ambiguous = key in seen_keys or USER_MENTION.search(key)
            name = f"{profile.name} #{character_id}" if is_ambiguous else profile.name
            seen_keys.add(key)
            ids_by_name[name] = character_id
        return ids_by_name

    def get_controlled_ids_by_name(self) -> dict[str, int]:
        """Return the characters that the caller may act for."""
        profiles = self.get_profiles()
        return {
            name: character_id
            for name, character_id in self.get_visible_ids_by_name().items()
            if self._permissions.can_control(profiles[character_id])
        }

    def is_character_name(self, name: str) -> bool:
        """Return whether `name` is a visible character's, or is a mention of a player."""
        if parse_user_mention(name):
            return True
        return normalize_name(name) in map(normalize_name, self.get_visible_ids_by_name())

    def get_named_character(self, character_id: int) -> Character:
        """Return a character whose name the caller has typed, and note whether it is hidden."""
        character = self[character_id]
        self._has_found_hidden_character |= character.profile.is_hidden
        return character

    def find_character(
        self, name: str, *, include_retired: bool = False, requires_full_name: bool = False
    ) -> Character:
        """Return the only visible character that `name` matches, or raise `UserError`.

        A mention of a player names their active character. A keyword, or the full name of a
        retired character, is never a partial match for another character.
        """
        if user_id := parse_user_mention(name):
            return self._find_mentioned_character(user_id)
        ids_by_name = self.get_visible_ids_by_name(include_retired=include_retired)
        is_exact = requires_full_name or name in ids_by_name or self._is_keyword_or_full_name(name)
        find_id = find_by_key if is_exact else find_by_name
        return self.get_named_character(find_id(name, ids_by_name, "There is nobody here called"))

    def _is_keyword_or_full_name(self, name: str) -> bool:
        full_names = self.get_visible_ids_by_name(include_retired=True)
        return normalize_name(name) in {*GROUP_KEYWORDS, *map(normalize_name, full_names)}

    def _find_mentioned_character(self, user_id: int) -> Character:
        membership = self._records.get(Membership, user_id)
        if membership and not membership.is_removed:
            character_id = membership.active_character_id
            if character_id and character_id in self.get_visible_ids_by_name().values():
                return self.get_named_character(character_id)
        raise UserError(
            "Someone you mentioned has no active character here. Give a character's name instead."
        )

    def find_or_get_active(self, name: str | None) -> Character:
        """Return the character called `name`, even if retired, or else the caller's active one."""
        return self.find_character(name, include_retired=True) if name else self.resolve_actor()

    def get_active_character(self) -> Character | None:
        membership = self._permissions.membership
        if not membership or membership.is_removed or not membership.active_character_id:
            return None
        profile = self._records.get(Profile, membership.active_character_id)
        if profile and self._permissions.can_control(profile):
            return self[membership.active_character_id]
        return None

    def resolve_actor(self, name_or_id: str | int | None = None) -> Character:
        """Return the character that the caller acts as, which by default is their active one.

        Raises `UserError` if the caller may not act for it, or if it has retired.
        """
        self._permissions.require_access()
        if isinstance(name_or_id, str):
            character = self.find_character(name_or_id)
        elif name_or_id:
            character = self[name_or_id]
        else:
            character = self._require_active_character()
        if character.profile.is_hidden and not self._permissions.is_gm:
            raise UserError(_MISSING_CHARACTER_MESSAGE)
        self._permissions.require_control(character)
        if character.profile.is_retired:
            raise UserError(f"{character.name} has retired. /character use brings them back.")
        return character

    def resolve_able_actor(self, name_or_id: str | int | None = None) -> Character:
        """Return the result of `resolve_actor`, or raise `UserError` if it is unable to act."""
        character = self.resolve_actor(name_or_id)
        self._get_game().get_stats(character).require_able()
        return character

    def _require_active_character(self) -> Character:
        if character := self.get_active_character():
            return character
        if not self.get_controlled_ids_by_name():
            raise NoCharacterError
        if self._permissions.is_gm:
            raise UserError("Say whom you are acting for, with the character option.")
        raise UserError("You have no active character. Choose one with /character use.")

    def list_party(self) -> list[Character]:
        """Return each player's active character, unless it is dead or the player is away."""
        active_ids = {
            membership.active_character_id
            for membership in self._records.get_all(Membership).values()
            if not (membership.is_removed or membership.is_away)
        }
        characters = [
            self[character_id]
            for character_id, profile in self.get_profiles().items()
            if character_id in active_ids and profile.role == "player" and not profile.is_retired
        ]
        game = self._get_game()
        return [character for character in characters if not game.get_health(character).is_dead]

    def list_employees(self, employer: Character) -> list[Character]:
        """Return the hirelings of `employer`, including the retired."""
        if self._employee_ids is None:
            self._employee_ids = {}
            for character_id, profile in self.get_profiles().items():
                if profile.employer_id:
                    self._employee_ids.setdefault(profile.employer_id, []).append(character_id)
        return [self[character_id] for character_id in self._employee_ids.get(employer.id, ())]

    def list_followers(self, employer: Character) -> list[Character]:
        """Return the hirelings of `employer` who have not retired."""
        employees = self.list_employees(employer)
        return [employee for employee in employees if not employee.profile.is_retired]

    def include_followers(self, employers: Iterable[Character]) -> list[Character]:
        """Return `employers` without repeats, each followed by their hirelings."""
        groups = ((employer, *self.list_followers(employer)) for employer in employers)
        return list(dict.fromkeys(itertools.chain.from_iterable(groups)))

    def list_crew(self, vehicle: Character) -> list[Character]:
        """Return the characters who are aboard `vehicle`, including the dead."""
        profiles = self.get_profiles().items()
        return [self[key] for key, profile in profiles if profile.vehicle_id == vehicle.id]

    def validate_unused_name(self, text: str) -> str:
        """Return `text` as a new character's name, or raise `UserError`.

        Only the names that the caller can see count, since an error would reveal a hidden one.
        """
        ids_by_name = self.get_visible_ids_by_name(include_retired=True)
        profiles = self.get_profiles()
        stored_names = (profiles[character_id].name for character_id in ids_by_name.values())
        return validate_character_name(text, [*ids_by_name, *stored_names])

    def check_character_limit(self, owner_id: int | None, *, is_foe: bool = False) -> None:
        """Raise `UserError` unless one more character fits. Foes have a limit of their own."""
        profiles = [
            profile
            for profile in self._records.get_all(Profile).values()
            if (profile.role == "foe") == is_foe
        ]
        if is_foe and len(profiles) >= MAX_FOES:
            raise UserError(f"A campaign can have {MAX_FOES} foes at once. End a fight first.")
        if not is_foe and len(profiles) >= MAX_CHARACTERS:
            raise UserError(
                f"A campaign can have {MAX_CHARACTERS} characters at most. "
                "The GM can make room with /character delete."
            )
        owned_count = sum(
            profile.owner_id == owner_id and not profile.is_retired for profile in profiles
        )
        if owner_id and owned_count >= MAX_CHARACTERS_PER_PLAYER:
            raise UserError(
                f"You have {MAX_CHARACTERS_PER_PLAYER} characters here. Retire one to make another."
            )

    def add_character(self, new_character: NewCharacter, profile: Profile) -> Character:
        """Store a character, and activate a player's. Raises `UserError` past a limit."""
        self.check_character_limit(profile.owner_id, is_foe=profile.role == "foe")
        if profile.owner_id and not self._permissions.is_gm:
            self._check_ownership_limit(profile.owner_id)
        character_id = self._records.allocate_id()
        self._employee_ids = None
        self._records.put(profile, character_id)
        self._records.put(new_character.sheet, character_id)
        character = self[character_id]
        for stack in new_character.gear:
            character.gear.add_stack(stack)
        if profile.employer_id:
            self._records.add_dependency(Profile, profile.employer_id)
        if profile.role == "player":
            self.activate_character(character)
        return character

    def _check_ownership_limit(self, owner_id: int) -> None:
        profiles = self._records.get_all(Profile).values()
        if sum(profile.owner_id == owner_id for profile in profiles) >= MAX_OWNED_CHARACTERS:
            raise UserError(
                f"You have {MAX_OWNED_CHARACTERS} characters and hirelings here, counting "
                "the retired. Ask the GM to /character delete some."
            )

    def activate_character(self, character: Character) -> None:
        """Make `character` the active one of its owner, who joins the campaign if need be."""
        membership = self._records.get_or_create(Membership, character.profile.owner_id)
        membership.active_character_id = character.id

    def deactivate_character(self, character: Character) -> None:
        membership = self._records.get(Membership, character.profile.owner_id)
        if membership and membership.active_character_id == character.id:
            membership.active_character_id = None

    def delete_character(self, character: Character) -> None:
        """Delete `character` and its gear. Its hirelings remain, without an employer."""
        self.deactivate_character(character)
        employees = self.list_employees(character)
        for employee in employees:
            employee.profile.employer_id = None
        for key in list(character.gear.stacks):
            del character.gear.stacks[key]
        self._records.delete(Profile, character.id)
        self._records.delete(type(character.sheet), character.id)
        del self._characters[character.id]
        if character.profile.employer_id or employees:
            self._employee_ids = None
