"""The summaries of attacks and throws, for games that add a bonus to the dice.

The classes are rendered lazily, because a forecast never displays them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from rules.core.results import ActionResult
from rules.core.roll_summaries import format_bonus, format_success_mark
from rules.core.stats import CharacterStats
from rules.markdown import Markup, Text, join_text, render_text


@dataclass(slots=True)
class RollSummary:
    """A roll with its modifiers summed, such as "d20 (17) + 3 = 20" or "d20 (17) + ?"."""

    dice_total: int
    bonus: int
    is_hidden: bool
    dice_text: Text = ""
    """Such as "2d6 (3, 4)". It is empty for one d20."""

    @property
    def total(self) -> int:
        return self.dice_total + self.bonus

    def __str__(self) -> Markup:
        dice_text = self.dice_text or t"d20 ({self.dice_total})"
        text = t"{dice_text}{format_bonus(self.bonus, is_hidden=self.is_hidden)}"
        return render_text(t"{text} = {self.total}" if self.bonus and not self.is_hidden else text)


@dataclass(slots=True)
class AttackRollSummary:
    """One roll to hit, and its result."""

    weapon_name: str
    roll: RollSummary | None
    """None if the weapon needs no roll."""
    is_hit: bool | None
    """None if there is no target, so that the GM judges the roll."""
    damage: int | None = None
    defence: Text = ""
    """Such as "AC 22". It is empty if the defence is secret."""
    target_name: str = ""
    """It is empty if the headline names the target."""


@dataclass(slots=True)
class AttackSummary:
    """The rolls of one attack action, such as "Rifle +8/+3 · 14 ✓ 7 · 3 ✗"."""

    attacks: Sequence[AttackRollSummary]

    def __str__(self) -> Markup:
        groups = groupby(self.attacks, lambda attack: attack.weapon_name)
        phrases = (phrase for _, group in groups for phrase in _list_weapon_phrases(list(group)))
        return join_text(" · ", phrases)


def build_opposed_result(
    title: Text,
    opponent: CharacterStats[Any],
    roll: RollSummary,
    opposing_roll: RollSummary,
    margin: int,
) -> ActionResult:
    """Return the headline and the summary of an opposed throw. A `margin` of 0 is a tie."""
    verb = "ties with"
    if margin:
        verb = "beats" if margin > 0 else "loses to"
    return ActionResult(
        t"**{title}: {verb} {opponent.name}**",
        summary=[format_opposed_rolls(roll, opposing_roll)],
        is_success=margin > 0 if margin else None,
    )


def format_opposed_rolls(roll: RollSummary, opposing_roll: RollSummary) -> Text:
    return t"{roll} against {opposing_roll}"


def format_inline_result(result: ActionResult) -> Text:
    """Return `result` as one item of a list of results, with its breakdown as subtext."""
    subtext = [t"-# {join_text(' · ', result.breakdown)}"] if result.breakdown else []
    return join_text("\n", [result.outcome, *subtext, *result.events])


def _list_weapon_phrases(attacks: Sequence[AttackRollSummary]) -> list[Text]:
    """Return the phrases for consecutive `attacks` with one weapon, which give each bonus once."""
    first_attack, *later_attacks = attacks
    weapon_name = first_attack.weapon_name
    name_phrases: list[Text] = [weapon_name] if weapon_name else []
    if any(attack.is_hit is None for attack in attacks):
        return [*name_phrases, *map(_format_untargeted_attack, attacks)]
    has_one_defence = len({render_text(attack.defence) for attack in attacks}) == 1
    format_attack = partial(_format_attack, has_defence=not has_one_defence)
    first_roll = first_attack.roll
    if first_roll and (first_roll.is_hidden or first_roll.dice_text or not weapon_name):
        first_phrase = _format_attack(first_attack, has_defence=True, has_bonus=True)
        return [*name_phrases, first_phrase, *map(format_attack, later_attacks)]
    if bonuses := [attack.roll.bonus for attack in attacks if attack.roll]:
        distinct_bonuses = bonuses if len(set(bonuses)) > 1 else bonuses[:1]
        bonus_text = join_text("/", (t"{bonus:+}" for bonus in distinct_bonuses))
        defence_suffix = _format_defence_suffix(first_attack) if has_one_defence else ""
        name_phrases = [t"{weapon_name} {bonus_text}{defence_suffix}"]
    return [*name_phrases, *map(format_attack, attacks)]


def _format_untargeted_attack(attack: AttackRollSummary) -> Text:
    if attack.is_hit is not None:
        return _format_attack(attack, has_defence=True, has_bonus=True)
    damage_suffix = "" if attack.damage is None else t", {attack.damage} damage"
    return t"{attack.roll}{damage_suffix}"


def _format_attack(
    attack: AttackRollSummary, *, has_defence: bool, has_bonus: bool = False
) -> Text:
    """Return a phrase such as "14 ✓ 7" or "Bug: d20 (14) + ? against AC 12 ✓ 7"."""
    phrase: Text = "no roll"
    if attack.roll:
        phrase = t"{attack.roll if has_bonus else attack.roll.dice_total}"
    if attack.target_name:
        phrase = t"{attack.target_name}: {phrase}"
    defence_suffix = _format_defence_suffix(attack) if has_defence else ""
    phrase = t"{phrase}{defence_suffix} {format_success_mark(bool(attack.is_hit))}"
    return phrase if attack.damage is None else t"{phrase} {attack.damage}"


def _format_defence_suffix(attack: AttackRollSummary) -> Text:
    return t" against {attack.defence}" if attack.defence else ""
