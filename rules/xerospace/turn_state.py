"""The transient state of one combatant while a round is resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.modifiers import filter_nonzero
from rules.core.roll_summaries import format_success_mark
from rules.markdown import Text
from rules.xerospace import checks
from rules.xerospace.checks import Attempt
from rules.xerospace.preparation import NO_BONUS, PreparationBonus
from rules.xerospace.sheet import Declaration
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import Maneuver


@dataclass(slots=True, eq=False)
class TurnState:
    """One combatant's turn. With the default `declaration`, they only receive damage."""

    stats: XerospaceStats
    declaration: Declaration = field(default_factory=Declaration)
    targets: Sequence[TurnState] = ()
    targets_by_maneuver: Mapping[str, Sequence[TurnState]] = field(default_factory=dict)
    """The subset of `targets` for each attack that has its own, by the maneuver's name."""
    bonus: PreparationBonus = NO_BONUS
    used_maneuvers: list[Maneuver] = field(default_factory=list)
    """Those declared or made, which cannot be selected again."""
    reserved_energy: int = 0
    """The cost of the declared maneuvers that have not been resolved yet."""
    is_manual_roll_used: bool = False
    incoming_damage: int | None = None
    """None if no attack has hit."""
    blocked_damage: int = 0
    has_attacked: bool = False
    hit_count: int = 0
    dealt_damage: int = 0
    """The sum over the hits, before any block. It applies only to a turn with one target."""
    breakdown: list[Text] = field(default_factory=list)
    summary: list[Text] = field(default_factory=list)
    """A short phrase for each roll."""
    has_dice_in_summary: bool = True
    """False in a round, whose many turns must fit one screen."""
    events: list[Text] = field(default_factory=list)
    """The consequences that the GM must apply."""

    @property
    def taken_damage(self) -> int:
        """The incoming damage, less the blocks."""
        return max((self.incoming_damage or 0) - self.blocked_damage, 0)

    @property
    def unreserved_energy(self) -> int:
        return self.stats.energy - self.reserved_energy

    def add_note(self, note: Text) -> None:
        """Add `note` to both the summary and the breakdown."""
        self.summary.append(note)
        self.breakdown.append(note)

    def format_phrase(self, attempt: Attempt, action_name: Text, *, is_success: bool) -> Text:
        """Return text such as "Shot 3 vs 9 ✓". The GM may have overridden `is_success`."""
        mark = format_success_mark(is_success)
        if self.has_dice_in_summary:
            return t"{action_name} {attempt.format_comparison(self.stats)} {mark}"
        return t"{action_name} {mark}"

    def record_attempt(self, attempt: Attempt, action_name: str, benefit: Text = "") -> None:
        """Add `attempt` to the summary and the breakdown, with the `benefit` of its success."""
        phrase = self.format_phrase(attempt, action_name, is_success=attempt.is_success)
        line = attempt.format_line(self.stats, action_name)
        self.summary.append(t"{phrase} {benefit}" if benefit else phrase)
        self.breakdown.append(t"{line}: {benefit}" if benefit else line)

    def reserve_maneuvers(self, maneuvers: Sequence[Maneuver]) -> None:
        """Exclude `maneuvers` and their Energy from the selection of spare maneuvers."""
        self.used_maneuvers = list(maneuvers)
        self.reserved_energy = sum(maneuver.energy_cost for maneuver in maneuvers)

    def try_spend_energy(self, action_name: str, energy_cost: int) -> bool:
        """Spend `energy_cost`, and return False if that is impossible. It is 0 outside a combat."""
        stats = self.stats
        if energy_cost and stats.turn:
            if energy_cost > stats.energy:
                self.add_note(t"No Energy for {action_name}")
                return False
            stats.sheet.spent_energy += energy_cost
        return True

    def roll_maneuver(self, maneuver: Maneuver) -> Attempt:
        """Roll `maneuver`. The first of a turn uses the declaration's manual roll, if any."""
        manual_roll = None if self.is_manual_roll_used else self.declaration.manual_roll
        self.is_manual_roll_used = True
        roll = checks.roll_dice(self.stats, manual_roll)
        modifiers = filter_nonzero(
            (self.bonus.get_maneuver_modifier(maneuver), self.bonus.skill_name)
        )
        modifiers += self.stats.sheet.list_effect_modifiers("throws")
        return Attempt(roll, self.stats.get_target(maneuver.skill), modifiers)

    def assign_targets(self, targets: Sequence[TurnState]) -> None:
        """Set `targets`, and give each attack those of its declared targets that are among them."""
        self.targets = targets
        self.targets_by_maneuver = {
            name: [target for target in targets if target.stats.character.id in target_ids]
            for name, target_ids in self.declaration.target_ids_by_maneuver.items()
        }
