"""Skill checks: the target, the declared Effect, and the attempts that they allow."""

from dataclasses import dataclass, field

from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.number_parsing import validate_range
from rules.core.results import ActionResult
from rules.core.roll_summaries import format_success_mark
from rules.errors import UserError
from rules.markdown import Markup, Text, format_count, render_text
from rules.xerospace import roll_table
from rules.xerospace.preparation import get_rolled_bonus
from rules.xerospace.roll_table import BASE_ATTEMPT_COUNT, MAX_EFFECT, Roll
from rules.xerospace.sheet import MAX_DOUBLES
from rules.xerospace.stats import XerospaceStats, get_doubles_pool
from rules.xerospace.tables import ABILITIES, BOOST, SKILLS, Skill


@dataclass(slots=True)
class Attempt:
    """One roll against a target."""

    roll: Roll
    base_target: int
    modifiers: Modifiers

    @property
    def target(self) -> int:
        return self.base_target + sum_modifiers(self.modifiers)

    @property
    def is_success(self) -> bool:
        return self.roll.result <= self.target

    def format_dice(self, stats: XerospaceStats) -> Text:
        """Return text such as "(2, 5) = **10** against 9 + 2 Detect". A hidden target is "?"."""
        roll = self.roll
        double_text = ", a double" if roll.is_double else ""
        target = _TargetText(self, stats, is_itemized=True)
        return t"({roll.low}, {roll.high}) = **{roll.result}** against {target}{double_text}"

    def format_comparison(self, stats: XerospaceStats) -> Text:
        """Return the result and the modified target, such as "3 vs 9"."""
        return t"{self.roll.result} vs {_TargetText(self, stats)}"

    def format_line(self, stats: XerospaceStats, action_name: str) -> Text:
        """Return the outcome, `action_name` and the dice."""
        return t"{format_success_mark(self.is_success)} {action_name} {self.format_dice(stats)}"


@dataclass(slots=True)
class _TargetText:
    """The target of `attempt`, or "?" if hidden. It is lazy, as a forecast never displays it."""

    attempt: Attempt
    stats: XerospaceStats
    is_itemized: bool = False

    def __str__(self) -> Markup:
        attempt = self.attempt
        if self.stats.has_hidden_rolls:
            return Markup("?")
        if self.is_itemized:
            return render_text(t"{attempt.base_target}{ModifierText(attempt.modifiers)}")
        return render_text(t"{attempt.target}")


@dataclass(slots=True)
class Check:
    """A skill check, and the attempts that have been rolled for it."""

    stats: XerospaceStats
    skill: Skill
    target_terms: Modifiers
    chance_modifiers: Modifiers
    """They change the target, but not the Ideal Effect."""
    effect: int
    max_attempts: int
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def base_target(self) -> int:
        return sum_modifiers(self.target_terms)

    @property
    def is_success(self) -> bool:
        return self.attempts[-1].is_success

    @property
    def is_exhausted(self) -> bool:
        """Whether every allowed attempt has failed. A manual roll is only one attempt."""
        return not self.is_success and len(self.attempts) == self.max_attempts

    def roll_attempt(self, manual_roll: int | None = None) -> None:
        roll = roll_dice(self.stats, manual_roll)
        self.attempts.append(Attempt(roll, self.base_target, self.chance_modifiers))

    def format_chance(self) -> str:
        """Return the probability that the check had of succeeding, as a percentage."""
        target = self.base_target + sum_modifiers(self.chance_modifiers)
        return roll_table.format_success_chance(target, self.max_attempts)

    def build_result(self, outcome: Text) -> ActionResult:
        """Return a result with the headline `outcome`, and the rolls of this check."""
        return ActionResult(
            outcome,
            self.format_breakdown(),
            self.format_notes(),
            summary=[self.format_summary()],
            is_success=self.is_success,
        )

    def format_summary(self) -> Text:
        """Return text such as "Stealth vs 9: 14 ✗, 3 ✓", which has the result of each attempt."""
        results = ", ".join(
            f"{attempt.roll.result} {format_success_mark(attempt.is_success)}"
            for attempt in self.attempts
        )
        return t"{self.skill.name} vs {_TargetText(self.attempts[0], self.stats)}: {results}"

    def format_breakdown(self) -> list[Text]:
        """Return one line for each attempt."""
        return [attempt.format_line(self.stats, self.skill.name) for attempt in self.attempts]

    def format_notes(self) -> list[Text]:
        """Return the derivation of the target, the attempts and the chance, unless secret."""
        if self.stats.is_secret:
            return []
        (trait_score, trait), *other_terms = self.target_terms
        target = self.base_target
        die_roll = roll_table.get_die_roll(target).digits
        notes: list[Text] = [
            t"{trait_score} {trait}{ModifierText(other_terms)} = {target} (Die Roll {die_roll})",
            t"Ideal Effect {roll_table.get_ideal_effect(target)}",
            t"{format_count(self.max_attempts, 'attempt')} at Effect {self.effect}",
            t"{self.format_chance()} chance",
        ]
        if any(attempt.roll.is_double for attempt in self.attempts):
            notes.append(t"{format_count(self.stats.sheet.doubles, 'double')} saved")
        return notes


@dataclass(frozen=True, slots=True)
class BoostResult:
    """The result of using Boost before a check. The default is for a check without Boost."""

    bonus: int = 0
    breakdown: tuple[Text, ...] = ()
    summary: tuple[Text, ...] = ()


def roll_dice(stats: XerospaceStats, manual_roll: int | None = None) -> Roll:
    """Roll one attempt, or parse `manual_roll`. Credit a double to a player or to the GM's pool."""
    if manual_roll is None:
        roll = Roll(*sorted(stats.dice(2, 6)))
    else:
        roll = roll_table.parse_roll(manual_roll)
    if roll.is_double:
        record = get_doubles_pool(stats.context) if stats.is_secret else stats.sheet
        record.doubles = min(record.doubles + 1, MAX_DOUBLES)
    return roll


def roll_check(
    stats: XerospaceStats,
    skill: Skill,
    effect: int | None = None,
    *,
    modifier: int = 0,
    boost_bonus: int = 0,
    is_single_attempt: bool = False,
    manual_roll: int | None = None,
) -> Check:
    """Roll until an attempt succeeds or none remains. `effect` defaults to the Ideal Effect.

    In a combat there is one attempt, and a mutation costs Energy. Raises `UserError` if the
    character lacks the mutation or the Energy, or if `effect` allows no attempts.
    """
    _require_usable(stats, skill)
    target_terms = stats.list_target_terms(skill) + filter_nonzero((boost_bonus, BOOST.name))
    bonus = get_rolled_bonus(stats)
    target_terms += filter_nonzero((bonus.get_skill_modifier(skill), bonus.skill_name))
    chance_modifiers = stats.sheet.list_effect_modifiers("throws")
    chance_modifiers += filter_nonzero((modifier, "modifier"))
    ideal_effect = roll_table.get_ideal_effect(sum_modifiers(target_terms))
    effect = ideal_effect if effect is None else validate_range(effect, "The Effect", 1, MAX_EFFECT)
    max_attempts = roll_table.count_attempts(ideal_effect, effect)
    if max_attempts < 1:
        raise UserError(
            f"Effect {effect} is beyond {stats.name}'s {skill.name}: it leaves no attempts. "
            f"The most is Effect {ideal_effect + BASE_ATTEMPT_COUNT - 1}."
        )
    is_in_combat = stats.turn is not None
    if is_in_combat and skill.is_mutation:
        require_energy(stats, effect)
        stats.sheet.spent_energy += effect
    if is_in_combat or is_single_attempt:
        max_attempts = 1

    check = Check(stats, skill, target_terms, chance_modifiers, effect, max_attempts)
    check.roll_attempt(manual_roll)
    while manual_roll is None and not check.is_success and not check.is_exhausted:
        check.roll_attempt()
    return check


def roll_boost(stats: XerospaceStats) -> BoostResult:
    """Roll the single attempt at Boost that can precede a check. Raises `UserError` in a combat."""
    if stats.turn:
        raise UserError("In a fight, Boost is a preparation. Press Declare, and then throw.")
    check = roll_check(stats, BOOST, is_single_attempt=True)
    bonus = check.effect if check.is_success else 0
    return BoostResult(bonus, tuple(check.format_breakdown()), (check.format_summary(),))


def roll_free_boost(stats: XerospaceStats) -> BoostResult:
    """Call `roll_boost` if the character has Boost and is outside a combat, where it is free."""
    return roll_boost(stats) if stats.is_trained(BOOST) and not stats.turn else BoostResult()


def require_energy(stats: XerospaceStats, energy_cost: int) -> None:
    """Raise `UserError` if the character has less Energy than `energy_cost`."""
    if energy_cost > stats.energy:
        raise UserError(
            f"That takes {energy_cost} Energy, and {stats.name} has {stats.energy}. "
            "Choose something cheaper, or Recharge."
        )


def _require_usable(stats: XerospaceStats, skill: Skill) -> None:
    if skill.name not in SKILLS and not stats.is_trained(skill):
        hint = "Only skills work untrained." if skill.name in ABILITIES else "It is for beasts."
        raise UserError(f"{stats.name} does not have {skill.name}. {hint}")
