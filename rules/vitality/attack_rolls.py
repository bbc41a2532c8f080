"""One attack roll and its consequences: a jam, a critical hit, scope damage or a missile lock."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from rules.core import d20
from rules.core.modifiers import Modifiers, filter_nonzero, sum_modifiers
from rules.core.parameters import AttackOverride
from rules.core.result_summaries import RollSummary
from rules.markdown import Text, render_text
from rules.vitality.attack_modifiers import AttackMode
from rules.vitality.checks import NATURAL_FAILURE, NATURAL_SUCCESS, build_check
from rules.vitality.damage_rolls import apply_damage_roll, get_critical_rule, roll_damage
from rules.vitality.health import format_breach_warning
from rules.vitality.loadout import list_jammed_weapon_names
from rules.vitality.sheet import MissileLock
from rules.vitality.stats import VitalityStats
from rules.vitality.weapons import Weapon

SCOPE_SKILL = "Concentration"


class AttackOutcome(Enum):
    MISS = auto()
    JAM = auto()
    HIT = auto()
    CRITICAL = auto()
    LOCK = auto()


_HIT_OUTCOMES = (AttackOutcome.HIT, AttackOutcome.CRITICAL)


@dataclass(slots=True)
class _D20Roll:
    face: int
    is_hit: bool
    breakdown: Text


@dataclass(slots=True)
class AttackRoll:
    """One attack against one target, or against none if the GM is to judge the roll."""

    attacker: VitalityStats
    weapon: Weapon
    target: VitalityStats | None
    modes: Collection[AttackMode]
    modifiers: Modifiers
    override: AttackOverride | None
    manual_roll: int | None

    outcome: AttackOutcome = AttackOutcome.MISS
    damage_dealt: int = 0
    is_jam_undecided: bool = False
    """Whether the weapon jams if the second roll misses an AC that only the GM knows."""
    breakdown: list[Text] = field(default_factory=list)
    events: list[Text] = field(default_factory=list)
    first_roll: RollSummary | None = None
    """None for a guided missile, which needs no roll."""
    defence: Text = ""
    """What `first_roll` is compared with, unless that is secret."""

    @property
    def is_hit(self) -> bool:
        return self.outcome in _HIT_OUTCOMES

    def resolve_outcome(self) -> None:
        """Roll and apply the attack, and set `outcome`, `damage_dealt` and `breakdown`."""
        if self.target and AttackMode.LOCK in self.modes:
            self.outcome = self._roll_for_lock(self.target)
        elif self.target and is_missile_guided(self.attacker, self.weapon, self.target):
            self.breakdown.append(t"Locked on: no roll to hit")
            self.outcome = AttackOutcome.MISS if self.override == "miss" else AttackOutcome.HIT
        else:
            self.outcome = self._roll_to_hit()

        if self.is_hit:
            self._deal_damage()
        elif self.outcome is AttackOutcome.JAM:
            jammed_names = list_jammed_weapon_names(self.attacker)
            self.attacker.sheet.jammed_weapon_names = [*jammed_names, self.weapon.name]

    def _roll_against(
        self, ac: int, manual_roll: int | None = None, ac_label: str = "AC"
    ) -> _D20Roll:
        """Roll with `modifiers` against `ac`. Without a target, only a natural 1 misses."""
        face = d20.roll_d20(self.attacker.dice, manual_roll)
        breakdown = d20.format_d20_breakdown(
            face, self.modifiers, is_secret=self.attacker.has_hidden_rolls
        )
        if self.target and not self.target.is_secret:
            breakdown = t"{breakdown} against {ac_label} {ac}"
        is_ac_reached = not self.target or face + sum_modifiers(self.modifiers) >= ac
        return _D20Roll(face, d20.is_face_a_hit(face, is_ac_reached=is_ac_reached), breakdown)

    def _roll_first_d20(self, ac: int, ac_label: str = "AC") -> _D20Roll:
        """Roll the one die to which `manual_roll` and `override` apply."""
        roll = self._roll_against(ac, self.manual_roll, ac_label)
        bonus = sum_modifiers(self.modifiers)
        self.first_roll = RollSummary(roll.face, bonus, self.attacker.has_hidden_rolls)
        if self.target and not self.target.is_secret:
            self.defence = t"{ac_label} {ac}"
        if self.override:
            roll.is_hit = self.override != "miss"
        return roll

    def _roll_to_hit(self) -> AttackOutcome:
        ac = self.target.ac if self.target else 0
        roll = self._roll_first_d20(ac)
        can_jam = roll.face < self.weapon.jam_score and not self.override
        is_threat = roll.is_hit and roll.face >= self.weapon.min_threat_roll
        outcome = AttackOutcome.HIT if roll.is_hit else AttackOutcome.MISS

        if not self.target and (can_jam or is_threat):
            # There is no AC to compare the second roll with, so the GM judges it.
            second_roll = self._roll_against(ac)
            label = "Jams if this misses" if can_jam else "Critical if this hits"
            self.breakdown += [roll.breakdown, t"{label}: {second_roll.breakdown}"]
            if self.first_roll:
                summary = replace(self.first_roll, dice_total=second_roll.face)
                self.events.append(t"{label}: {summary}")
            if can_jam and second_roll.face == NATURAL_FAILURE:
                return AttackOutcome.JAM
            self.is_jam_undecided = can_jam and second_roll.face != NATURAL_SUCCESS
            return outcome
        if not can_jam:
            self.breakdown.append(self._format_first_roll(roll, is_threat=is_threat))
        elif self._roll_for_jam(roll, ac):
            return AttackOutcome.JAM
        return self._confirm_critical(ac) if is_threat else outcome

    def _format_first_roll(self, roll: _D20Roll, *, is_threat: bool) -> Text:
        if not roll.is_hit:
            return t"{roll.breakdown}, miss"
        if not self.target:
            return roll.breakdown
        return t"{roll.breakdown}, {'threat' if is_threat else 'hit'}"

    def _roll_for_jam(self, first_roll: _D20Roll, ac: int) -> bool:
        """Roll again, and return whether the weapon jams. If it does not, `first_roll` counts."""
        second_roll = self._roll_against(ac)
        is_jammed = not second_roll.is_hit
        if is_jammed:
            self.breakdown.append(t"{first_roll.breakdown}, misfire")
        else:
            self.breakdown.append(self._format_first_roll(first_roll, is_threat=False))
        label = "jammed" if is_jammed else "no jam"
        jam_score = "score" if self.attacker.is_secret else self.weapon.jam_score
        self.breakdown.append(t"Below jam {jam_score}: {second_roll.breakdown}, {label}")
        return is_jammed

    def _confirm_critical(self, ac: int) -> AttackOutcome:
        roll = self._roll_against(ac)
        label = "critical" if roll.is_hit else "a plain hit"
        self.breakdown.append(t"To confirm: {roll.breakdown}, {label}")
        return AttackOutcome.CRITICAL if roll.is_hit else AttackOutcome.HIT

    def _roll_for_lock(self, target: VitalityStats) -> AttackOutcome:
        roll = self._roll_first_d20(target.touch_ac, "touch AC")
        self.breakdown.append(t"{roll.breakdown}, {'locked' if roll.is_hit else 'no lock'}")
        if not roll.is_hit:
            return AttackOutcome.MISS
        self.attacker.sheet.lock = MissileLock(
            target_id=target.character.id, name=render_text(target.name)
        )
        return AttackOutcome.LOCK

    def _deal_damage(self) -> None:
        scope_modifiers = self._roll_scope_modifiers() if AttackMode.SCOPE in self.modes else []
        critical_rule = None
        if self.outcome is AttackOutcome.CRITICAL:
            critical_rule = get_critical_rule(self.attacker, self.target)
        damage = roll_damage(self.attacker, self.weapon, scope_modifiers, critical_rule)
        if self.override == "half":
            damage.halve_amounts()
        applied_damage = apply_damage_roll(damage, self.target)
        self.damage_dealt = applied_damage.amount
        self.breakdown.append(applied_damage.breakdown)
        if self.target and applied_damage.is_seal_breached:
            self.events.append(format_breach_warning(self.target))

    def _roll_scope_modifiers(self) -> Modifiers:
        """Return a scope's extra damage: the INT bonus, and Concentration's margin over the AC."""
        attacker = self.attacker
        target = self.target
        check = build_check(attacker, SCOPE_SKILL)
        face = d20.roll_d20(attacker.dice)
        if not target:
            line = t"Add what this beats the AC by: {check.format_breakdown(face)}"
            self.events.append(t"Add what this beats the AC by: {check.summarize_roll(face)}")
        elif target.is_secret or attacker.has_hidden_rolls:
            # Together with its margin, the roll would reveal a secret AC or bonus.
            line = t"Concentration is rolled unseen"
        else:
            line = t"Concentration: {check.format_breakdown(face)} against AC {target.ac}"
        self.breakdown.append(line)

        intelligence_bonus = max(0, attacker.get_bonus("INT"))
        margin = max(0, face + check.bonus - target.ac) if target else 0
        if attacker.has_hidden_rolls:
            return filter_nonzero((intelligence_bonus + margin, "scope"))
        return filter_nonzero((intelligence_bonus, "INT"), (margin, "scope"))


def is_missile_guided(attacker: VitalityStats, weapon: Weapon, target: VitalityStats) -> bool:
    """Return whether `weapon` is a missile, and `attacker` has a lock on `target`."""
    lock = attacker.sheet.lock
    return weapon.is_missile and lock is not None and lock.target_id == target.character.id
