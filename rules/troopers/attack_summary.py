"""An attack's rolls as short phrases, such as "Auto Gun +3 against AC 12 · 3 ✗ · 14 ✓ 7"."""

from dataclasses import dataclass

from rules.core.result_summaries import AttackRollSummary, AttackSummary, RollSummary
from rules.markdown import Markup, Text, render_text
from rules.troopers.stats import TroopersStats


@dataclass(slots=True)
class RollRecord:
    """One attack roll, and the damage that it dealt."""

    face: int
    bonus: int
    is_hit: bool
    target: TroopersStats | None = None
    ac: int | None = None
    """None if it is secret, or there is no target."""
    is_against_wall: bool = False
    damage: int | None = None


@dataclass(slots=True)
class WeaponSummary:
    """The rolls of one weapon. It is lazy, because a forecast never displays it."""

    attacker: TroopersStats
    weapon_name: str
    rolls: list[RollRecord]
    has_several_targets: bool

    def __str__(self) -> Markup:
        if not self.rolls:
            return render_text(self.weapon_name)
        return render_text(t"{AttackSummary([self._summarize_roll(roll) for roll in self.rolls])}")

    def _summarize_roll(self, roll: RollRecord) -> AttackRollSummary:
        defence: Text = "" if roll.ac is None else t"AC {roll.ac}"
        is_judged_by_gm = roll.is_hit and not (roll.target or roll.is_against_wall)
        return AttackRollSummary(
            "" if self.attacker.is_secret else self.weapon_name,
            RollSummary(roll.face, roll.bonus, self.attacker.has_hidden_rolls),
            None if is_judged_by_gm else roll.is_hit,
            roll.damage,
            "the wall" if roll.is_against_wall else defence,
            roll.target.name if roll.target and self.has_several_targets else "",
        )
