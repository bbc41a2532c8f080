"""Turn order, for every game.

A combatant stores only whether its turn is over. The current turn is derived: it belongs to the
highest initiative that has yet to act, so joining, leaving and undoing never skip or repeat a turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.capabilities import Experience
from rules.core.character import Character
from rules.core.combat_state import (
    SURPRISE_ROUND,
    Combatant,
    CombatantState,
    CombatState,
    Defeat,
    DefeatType,
    Side,
    Turn,
)
from rules.core.game import Game
from rules.core.round_events import RoundEvent
from rules.errors import UserError
from rules.markdown import Text

MAX_COMBATANTS = 60
_DELAYED_PRIORITY = -(2**63)
"""Lower than any initiative."""
_OPPOSING_SIDES: dict[Side, Side] = {"party": "foes", "foes": "party"}


@dataclass(slots=True)
class TurnStart:
    """The result of advancing a combat."""

    combatants: list[Combatant]
    """Those whose turn it now is."""
    round_end_lines: Sequence[RoundEvent]
    """What happened at the end of the round, if one ended first."""


class Combat:
    """One combat's records, with the operations that read and advance its turn order."""

    def __init__(self, game: Game, state: CombatState, combatants: list[Combatant]) -> None:
        self.game = game
        self.state = state
        self.combatants = combatants

    @property
    def visible_combatants(self) -> list[Combatant]:
        """The participants. A hidden foe takes no turns, so that the order does not reveal it."""
        return [
            combatant
            for combatant in self.combatants
            if not combatant.character.profile.is_hidden and not combatant.state.has_fled
        ]

    @property
    def winner(self) -> Side | None:
        """The side whose opponents have all been defeated, or None."""
        if self._is_side_defeated("foes"):
            return "party"
        return "foes" if self._is_side_defeated("party") else None

    @property
    def is_contested(self) -> bool:
        """Whether both sides are present, and neither has won."""
        return _has_both_sides(self.visible_combatants) and not self.winner

    def find_combatant(self, character: Character) -> Combatant | None:
        for combatant in self.combatants:
            if combatant.character is character:
                return combatant
        return None

    def list_active_combatants(self, side: Side) -> list[Combatant]:
        """Return the visible, undefeated combatants of `side`."""
        is_in_combat = self.game.is_in_combat
        return [
            combatant
            for combatant in self.visible_combatants
            if combatant.state.side == side and is_in_combat(combatant.character)
        ]

    def list_enemies(self, combatant: Combatant) -> list[Combatant]:
        """Return the active combatants who oppose `combatant`."""
        return self.list_active_combatants(_OPPOSING_SIDES[combatant.side])

    def list_current_combatants(self) -> list[Combatant]:
        """Return the combatants whose turn it is. Those who have delayed act last."""
        highest_priority = _DELAYED_PRIORITY
        current_combatants: list[Combatant] = []
        for combatant in self.visible_combatants:
            turn = combatant.state.turn
            if turn.is_over:
                continue
            priority = _DELAYED_PRIORITY if turn.is_delayed else combatant.state.initiative
            if priority < highest_priority:
                continue
            if turn.is_simultaneous or self.game.can_act(combatant.character):
                if priority > highest_priority:
                    highest_priority = priority
                    current_combatants = []
                current_combatants.append(combatant)
        return current_combatants

    def list_ready_combatants(self) -> list[Combatant]:
        """Return the combatants who may act now: it is their turn, or they have delayed it."""
        current_combatants = self.list_current_combatants()
        return [
            combatant
            for combatant in self.visible_combatants
            if combatant in current_combatants
            or (combatant.turn.is_delayed and not combatant.turn.is_over)
        ]

    def list_defeats(self, default_defeat_type: DefeatType | None = None) -> list[Defeat]:
        """Return each foe's defeat. One who is not down gets `default_defeat_type`, if given."""
        defeats = list(self.state.departed_foes)
        for foe in _filter_by_side(self.combatants, "foes"):
            if foe.character.profile.is_hidden:
                continue
            health = self.game.get_health(foe.character)
            defeat_type = foe.state.withdrawal_type or default_defeat_type
            if health.is_down:
                defeat_type = health.defeat_type
            if defeat_type:
                defeats.append(self._build_defeat(foe, defeat_type))
        return defeats

    def add_combatants(
        self, characters: Sequence[Character], side: Side, channel_id: int
    ) -> list[Text]:
        """Add `characters` to `side`, and return the lines that describe their initiative.

        Raises `UserError` if the combat would exceed `MAX_COMBATANTS`.
        """
        if len(self.combatants) + len(characters) > MAX_COMBATANTS:
            raise UserError(
                f"A fight can have {MAX_COMBATANTS} in it, and this has {len(self.combatants)}."
            )
        joining = [
            Combatant(character, CombatantState(channel_id=channel_id, side=side))
            for character in characters
        ]
        lines = self.game.enter_combat(joining, self.combatants)
        self._assign_first_turns(joining)
        self.combatants += joining
        return lines

    def reveal_combatants(self, combatants: Sequence[Combatant]) -> None:
        """Make the hidden `combatants` visible, and add them to the turn order."""
        self._assign_first_turns(combatants)
        for combatant in combatants:
            combatant.character.profile.is_hidden = False

    def remove_combatant(self, combatant: Combatant, defeat_type: DefeatType | None) -> None:
        """Remove `combatant`. A foe with a `defeat_type` still counts towards the rewards."""
        defeat_type = defeat_type or combatant.state.withdrawal_type
        if defeat_type and combatant.side == "foes":
            self.state.departed_foes.append(self._build_defeat(combatant, defeat_type))
        self.game.leave_combat(combatant.character)
        self.combatants.remove(combatant)

    def reroll_initiative(self) -> None:
        """Roll initiative again, as if the party and then the foes had just joined."""
        party = _filter_by_side(self.combatants, "party")
        self.game.enter_combat(party, [])
        self.game.enter_combat(_filter_by_side(self.combatants, "foes"), party)

    def delay_turn(self, combatant: Combatant) -> None:
        """Move the turn of `combatant` to the round's end. Raises `UserError` if repeated."""
        if combatant.turn.is_delayed:
            raise UserError(
                f"{combatant.character.name} has already delayed, and must act or pass."
            )
        combatant.turn.is_delayed = True
        combatant.turn.is_simultaneous = False

    def withdraw_combatant(self, combatant: Combatant, *, is_surrender: bool = False) -> bool:
        """Make `combatant` flee or surrender, and return True, unless it is unable to act."""
        if not self.game.can_act(combatant.character):
            return False
        combatant.state.has_fled = True
        combatant.state.has_surrendered = is_surrender
        combatant.turn.is_over = True
        return True

    def advance_if_contested(self) -> Sequence[RoundEvent]:
        """Call `advance_turn` if contested, and return its lines. Call this after any change.

        A combat that has a winner has no end of round, so its pending attacks are resolved.
        """
        if self.is_contested:
            return self.advance_turn().round_end_lines
        return self.game.resolve_pending_attacks(self.combatants) if self.winner else []

    def advance_turn(self) -> TurnStart:
        """Begin the current turn of a contested combat. If none remains, end the round first."""
        round_end_lines: Sequence[RoundEvent] = []
        if not (current_combatants := self.list_current_combatants()):
            round_end_lines = self.end_round()
            current_combatants = self.list_current_combatants() if self.is_contested else []
        if current_combatants:
            self._begin_turns(current_combatants)
            self._end_missed_turns(current_combatants[0].state)
        return TurnStart(current_combatants, round_end_lines)

    def end_round(self) -> Sequence[RoundEvent]:
        """Apply the end of the round and start the next. Return the lines that describe it."""
        combatants = self.visible_combatants
        for combatant in combatants:
            for effect in combatant.character.sheet.effects:
                if effect.starts_next_round and effect.rounds:
                    effect.rounds += 1  # cancels the game's countdown for this round
                    effect.starts_next_round = False
        lines = self.game.end_round(combatants)
        self.state.round += 1
        for combatant in combatants:
            combatant.state.turn = self._create_turn(combatant)
        return lines

    def _is_side_defeated(self, side: Side) -> bool:
        """Return whether `side` has taken part, and has nobody left who can fight."""
        has_taken_part = side == "foes" and bool(self.state.departed_foes)
        for combatant in self.combatants:
            state = combatant.state
            if state.side == side and not combatant.character.profile.is_hidden:
                is_active = state.turn.can_strike_back or self.game.is_in_combat(
                    combatant.character
                )
                if is_active and not state.has_fled:
                    return False
                has_taken_part = True
        return has_taken_part

    def _assign_first_turns(self, joining: Sequence[Combatant]) -> None:
        """Create the turns of `joining`. One whose initiative has passed waits a round."""
        has_round_started = any(
            (combatant.turn.is_over and not combatant.turn.is_surprised)
            or combatant.turn.is_delayed
            or combatant.turn.weapons_used
            for combatant in self.visible_combatants
        )
        current_combatants = self.list_current_combatants()
        current_initiative = current_combatants[0].state.initiative if current_combatants else None
        for combatant in joining:
            state = combatant.state
            state.turn = self._create_turn(combatant)
            has_passed = current_initiative is None or state.initiative > current_initiative
            if has_round_started and has_passed:
                state.turn.is_over = True

    def _create_turn(self, combatant: Combatant) -> Turn:
        is_surprised = (
            self.state.round == SURPRISE_ROUND and combatant.side == self.state.surprised_side
        )
        return Turn(is_over=is_surprised, is_surprised=is_surprised)

    def _begin_turns(self, combatants: list[Combatant]) -> None:
        is_simultaneous = _has_both_sides(combatants)
        for combatant in combatants:
            turn = combatant.state.turn
            if is_simultaneous and not turn.is_simultaneous and not turn.is_delayed:
                turn.is_simultaneous = True
            if not turn.has_begun:
                turn.has_begun = True
                self.game.begin_turn(combatant.character)

    def _end_missed_turns(self, current_state: CombatantState) -> None:
        """End each earlier turn. A combatant who was down has missed it, even after recovering."""
        for combatant in self.visible_combatants:
            state = combatant.state
            has_passed = (
                current_state.turn.is_delayed or state.initiative > current_state.initiative
            )
            if has_passed and not state.turn.is_over and not state.turn.is_delayed:
                state.turn.is_over = True

    def _build_defeat(self, foe: Combatant, defeat_type: DefeatType) -> Defeat:
        game = self.game
        xp = game.get_xp_value(foe.character, defeat_type) if isinstance(game, Experience) else 0
        return Defeat(defeat_type=defeat_type, xp=xp)


def _filter_by_side(combatants: list[Combatant], side: Side) -> list[Combatant]:
    return [combatant for combatant in combatants if combatant.side == side]


def _has_both_sides(combatants: list[Combatant]) -> bool:
    return len({combatant.state.side for combatant in combatants}) > 1
