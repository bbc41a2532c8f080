"""The combats that a command touches: loading them, and detecting that a turn has changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.models import AnnouncedTurn
from bot.registry import CHARACTER_KINDS
from bot.services.state.character_names import generate_public_name
from bot.services.state.permissions import Permissions
from bot.services.state.records import CampaignRecords
from bot.services.state.roster import Roster
from rules.core.campaign import Campaign
from rules.core.character import Character, Profile
from rules.core.combat_state import Combatant, CombatantState, CombatState, Side, Turn
from rules.core.game import Game
from rules.core.round_events import RoundEvent
from rules.core.turn_order import Combat
from rules.errors import UserError
from rules.markdown import Text


@dataclass(frozen=True, slots=True)
class TurnAnnouncement:
    """A combat that has a new turn or a winner."""

    channel_id: int
    combat: Combat
    events: list[RoundEvent]
    """What happened at the end of a round, if one ended."""


class Combats:
    """Each channel and thread can have one combat, so that a party can split."""

    def __init__(
        self,
        records: CampaignRecords,
        permissions: Permissions,
        roster: Roster,
        get_game: Callable[[], Game],
        channel_id: int,
    ) -> None:
        self._records = records
        self._permissions = permissions
        self._roster = roster
        self._get_game = get_game
        self._current_channel_id = channel_id
        self._combats: dict[int, Combat] = {}
        self._was_contested: dict[Combat, bool] = {}
        self._events: dict[int, list[RoundEvent]] = {}
        self._deferred_channel_ids: set[int] = set()

    def clear_cache(self) -> None:
        self._combats.clear()
        self._was_contested.clear()

    def get_by_channel(self, channel_id: int) -> Combat | None:
        if channel_id not in self._combats:
            if not (state := self._records.get(CombatState, channel_id)):
                return None
            combatant_states = self._records.get_all(CombatantState)
            combatants = [
                Combatant(self._roster[int(key)], combatant_states[key])
                for key in sorted(combatant_states, key=int)
                if combatant_states[key].channel_id == channel_id
            ]
            self._combats[channel_id] = Combat(self._get_game(), state, combatants)
        return self._combats[channel_id]

    def get_all(self) -> dict[int, Combat]:
        """Return every combat of the campaign, by channel id."""
        channel_ids = self._records.list_ids(CombatState)
        return {
            channel_id: combat
            for channel_id in channel_ids
            if (combat := self.get_by_channel(channel_id))
        }

    def get_loaded(self) -> dict[int, Combat]:
        """Return the combats that the command has read or changed, by channel id."""
        return dict(self._combats)

    def get_current(self) -> Combat | None:
        """Return the combat in the interaction's channel, if there is one."""
        return self.get_by_channel(self._current_channel_id)

    def require_current(self) -> Combat:
        """Return the combat in the interaction's channel, or raise `UserError`."""
        if combat := self.get_current():
            return combat
        raise UserError("There is no fight here. The GM starts one with /combat start.")

    def require_by_id(self, combat_id: int) -> Combat:
        """Return the combat in the interaction's channel, or raise `UserError` if it is another."""
        combat = self.get_current()
        if not combat or combat.state.id != combat_id:
            raise UserError("That fight is over.")
        return combat

    def get_by_character(self, character: Character) -> Combat | None:
        state = self._records.get(CombatantState, character.id)
        return self.get_by_channel(state.channel_id) if state else None

    def find_participation(self, character: Character) -> tuple[Combat, Combatant] | None:
        """Return the combat that `character` is in, with its combatant."""
        combat = self.get_by_character(character)
        combatant = combat.find_combatant(character) if combat else None
        return (combat, combatant) if combat and combatant else None

    def get_channel_id(self, combat: Combat) -> int:
        return next(key for key, loaded in self._combats.items() if loaded is combat)

    def get_turn(self, character: Character) -> Turn | None:
        """Return the turn of `character`, if its combat was contested when this was first asked."""
        if not (participation := self.find_participation(character)):
            return None
        combat, combatant = participation
        if combat not in self._was_contested:
            self._was_contested[combat] = combat.is_contested
        return combatant.turn if self._was_contested[combat] else None

    def get_side(self, character: Character) -> Side | None:
        """Return the side of `character`, or None outside a combat."""
        state = self._records.get(CombatantState, character.id)
        return state.side if state else None

    def list_combat_characters(self, character: Character) -> list[Character]:
        """Return the visible characters of the combat that `character` is in, if any."""
        combat = self.get_by_character(character)
        return [combatant.character for combatant in combat.visible_combatants] if combat else []

    def get_vehicle(self, character: Character) -> Character | None:
        """Return the vehicle that `character` is aboard, unless it is absent from their combat."""
        if not (vehicle_id := character.profile.vehicle_id):
            return None
        vehicle = self._roster[vehicle_id]
        combat = self.get_by_character(character)
        return None if combat and not combat.find_combatant(vehicle) else vehicle

    def require_turn(self, character: Character) -> None:
        """Raise `UserError` if a player acts for `character` out of turn. The GM always may."""
        turn = self.get_turn(character)
        combat = self.get_by_character(character)
        if not turn or not combat or self._permissions.is_gm:
            return
        if combat.find_combatant(character) not in combat.list_ready_combatants():
            reason = "has already acted this round" if turn.is_over else "must wait for their turn"
            raise UserError(f"{character.name} {reason}. The GM can act for them at any time.")

    def require_outside_combat(self, characters: Iterable[Character], hint: str) -> None:
        """Raise `UserError`, ending with `hint`, if any of `characters` is in a combat."""
        for character in characters:
            if self.get_by_character(character):
                raise UserError(f"{character.name} is in a fight. {hint}")

    def require_no_turn(self, characters: Iterable[Character], hint: str) -> None:
        """Raise `UserError`, ending with `hint`, if any of `characters` is still fighting."""
        for character in characters:
            if self.get_turn(character):
                raise UserError(f"{character.name} is still fighting. {hint}")

    def create_combat(self, surprised_side: Side | None) -> Combat:
        """Add an empty combat to the interaction's channel. Raises `UserError` if it has one."""
        self._require_no_current_combat()
        state = CombatState(
            id=self._records.allocate_id(),
            round=0 if surprised_side else 1,
            surprised_side=surprised_side,
        )
        self._records.put(state, self._current_channel_id)
        return self.require_current()

    def move_to_current_channel(self, combat: Combat) -> None:
        """Move `combat` to the interaction's channel. Raises `UserError` if that has one."""
        self._require_no_current_combat()
        self.delete_combat(combat)
        self._combats[self._current_channel_id] = combat
        self._records.put(combat.state, self._current_channel_id)
        for combatant in combat.combatants:
            combatant.state.channel_id = self._current_channel_id

    def _require_no_current_combat(self) -> None:
        if self.get_current():
            raise UserError("There is already a fight here. Finish it with /combat end.")

    def delete_combat(self, combat: Combat) -> None:
        """Delete the records of `combat` itself, but not those of its combatants."""
        channel_id = self.get_channel_id(combat)
        self._records.delete(CombatState, channel_id)
        self._records.delete(AnnouncedTurn, channel_id)
        del self._combats[channel_id]

    def add_combatants(
        self, combat: Combat, characters: Sequence[Character], side: Side
    ) -> list[Text]:
        """Add `characters` to `combat`, and return the game's notes on their arrival.

        Raises `UserError` if one of them is in a combat already, or is a vehicle and `side` is
        the foes'.
        """
        channel_id = self.get_channel_id(combat)
        for character in characters:
            if character.profile.is_vehicle and side == "foes":
                raise UserError(
                    f"{character.name} is the party's vehicle, and can't join the foes. "
                    "For an enemy vehicle, type a foe with its AC, HD, HP and DR."
                )
            if self._records.get(CombatantState, character.id):
                raise UserError(f"{character.name} is already in a fight.")
        earlier_count = len(combat.combatants)
        lines = combat.add_combatants(characters, side, channel_id)
        for combatant in combat.combatants[earlier_count:]:
            self._records.put(combatant.state, combatant.character.id)
            self._records.add_dependency(Profile, combatant.character.id)
        self._records.add_dependency(CombatState, channel_id)
        return lines

    def reveal_character(self, character: Character) -> None:
        """Make a hidden character visible, under a unique name, and give it its turn."""
        profile = character.profile
        if not profile.is_hidden:
            return
        profile.name = generate_public_name(profile, self._roster.get_profiles().values())
        if participation := self.find_participation(character):
            combat, combatant = participation
            combat.reveal_combatants([combatant])
        profile.is_hidden = False

    def advance_turns(self, list_changed_subjects: Callable[[], Iterable[str]]) -> None:
        """Advance every loaded combat, and every other that the changed subjects affect."""
        self._load_changed_combats(list_changed_subjects)
        for channel_id, combat in self._combats.items():
            self._events.setdefault(channel_id, []).extend(combat.advance_if_contested())

    def collect_announcements(self) -> list[TurnAnnouncement]:
        """Return each combat whose turn has changed. Call `advance_turns` first."""
        announcements = []
        for channel_id, combat in self._combats.items():
            if channel_id in self._deferred_channel_ids:
                continue
            events = self.pop_events(channel_id)
            previous_turn = self._records.get(AnnouncedTurn, channel_id)
            if not (current_turn := _describe_turn(combat)):
                self._records.delete(AnnouncedTurn, channel_id)
                continue
            self._records.put(current_turn, channel_id)
            if events or not previous_turn or _is_new_turn(current_turn, previous_turn):
                announcements.append(TurnAnnouncement(channel_id, combat, events))
        return announcements

    def defer_announcements(self, is_deferred: Callable[[Combat], bool]) -> list[int]:
        """Withhold each new turn that `is_deferred` accepts, and return the ids of the channels."""
        for channel_id, combat in self._combats.items():
            previous_turn = self._records.get(AnnouncedTurn, channel_id)
            if channel_id > 0 and is_deferred(combat) and (turn := _describe_turn(combat)):
                is_new = not previous_turn or _is_new_turn(turn, previous_turn)
                if is_new:
                    self._deferred_channel_ids.add(channel_id)
        return sorted(self._deferred_channel_ids)

    def resume_announcements(self, channel_id: int) -> Combat:
        """Return the deferred combat of `channel_id`, whose turn the next collection announces."""
        self._deferred_channel_ids.remove(channel_id)
        self._records.delete(AnnouncedTurn, channel_id)
        self.get_by_channel(channel_id)
        return self._combats[channel_id]

    def pop_events(self, channel_id: int) -> list[RoundEvent]:
        """Return the unannounced events of `channel_id`, which the caller is to show."""
        return self._events.pop(channel_id, [])

    def _load_changed_combats(self, list_changed_subjects: Callable[[], Iterable[str]]) -> None:
        if unloaded_ids := set(self._records.list_ids(CombatState)) - self._combats.keys():
            for subject in list_changed_subjects():
                for channel_id in self._list_affected_channels(subject, unloaded_ids):
                    self.get_by_channel(channel_id)

    def _list_affected_channels(self, subject: str, unloaded_ids: set[int]) -> set[int]:
        kind, _, key = subject.partition("/")
        if kind == CombatState.kind:
            return {int(key)}
        if kind in CHARACTER_KINDS and (state := self._records.get(CombatantState, key)):
            return {state.channel_id}
        # A house rule can decide who is able to act, and a deleted combatant has no channel.
        return unloaded_ids if kind in {Campaign.kind, CombatantState.kind} else set()


def _describe_turn(combat: Combat) -> AnnouncedTurn | None:
    """Return what a round card for `combat` would announce, or None if it has no turns."""
    state = combat.state
    if winner := combat.winner:
        return AnnouncedTurn(combat_id=state.id, winner=winner)
    if not combat.is_contested:
        return None
    character_ids = [combatant.character.id for combatant in combat.list_current_combatants()]
    return AnnouncedTurn(combat_id=state.id, round=state.round, character_ids=character_ids)


def _is_new_turn(current: AnnouncedTurn, previous: AnnouncedTurn) -> bool:
    """A turn is not new if the only change is that some of the announced characters have acted."""
    return (
        current.combat_id != previous.combat_id
        or current.round != previous.round
        or current.winner != previous.winner
        or not set(current.character_ids) <= set(previous.character_ids)
    )
