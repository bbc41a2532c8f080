"""The attack rolls and damage rolls of one weapon, and the target's defences against them."""

from dataclasses import dataclass, field

from rules.core import d20
from rules.core.modifiers import Modifiers, ModifierText, sum_modifiers
from rules.core.parameters import AttackOverride
from rules.dice import roll_notation
from rules.dice.formatting import RollBreakdown
from rules.markdown import Text
from rules.troopers import attack_modifiers, visibility
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_modes import AttackMode, AttackModes, is_autofire
from rules.troopers.attack_summary import RollRecord
from rules.troopers.equipment import Weapon
from rules.troopers.health import add_damage
from rules.troopers.psychic_defences import get_shield_reduction, resolve_aura_field
from rules.troopers.skill_throw import NATURAL_FAILURE, NATURAL_SUCCESS
from rules.troopers.stats import MARTIAL_ARTS_BONUS, TroopersStats
from rules.troopers.tables import UNARMOURED_AC

_BACKSTAB_HIT_BONUS = 4
_SUIT_BULK_HIT_BONUS = 1
_CHARGE_DAMAGE_BONUS = 1
WALL_AC = 20


@dataclass(slots=True)
class TargetResult:
    """The effect of a whole attack on one target."""

    hit_count: int = 0
    damage: int = 0
    is_critical: bool = False
    ac: int | None = None
    """The target's AC at the first roll against them."""
    aura_field_capacity: int | None = None
    """The damage that an Aura Field can still absorb from autofire, or None before a hit."""


@dataclass(slots=True)
class HitRoll:
    damage_multiplier: int
    """0 for a miss."""
    breakdown: Text

    @property
    def is_hit(self) -> bool:
        return self.damage_multiplier > 0


@dataclass(slots=True)
class DamageRoll:
    """Damage before any target's defences."""

    parts: list[int]
    """The amounts from which DR is subtracted separately."""
    total: int
    breakdown: Text

    def apply_multiplier(self, multiplier: int) -> DamageRoll:
        """Return this roll multiplied by `multiplier`."""
        if multiplier == 1:
            return self
        parts = [part * multiplier for part in self.parts]
        return DamageRoll(parts, self.total * multiplier, t"({self.breakdown}) × {multiplier}")


@dataclass(slots=True)
class WeaponAttack:
    """The state of one weapon's rolls in an attack. A creature can use several weapons in one."""

    attacker: TroopersStats
    weapon: Weapon
    modes: AttackModes
    hit_modifiers: Modifiers
    override: AttackOverride | None
    manual_roll: int | None
    """The face of a physical die, until the first roll has used it."""
    backstab_multiplier: int
    """1 without a backstab, and after the first roll."""
    target_results: dict[TroopersStats, TargetResult]
    """Shared by all weapons of the attack, as is `report`."""
    report: ActionReport
    rolls: list[RollRecord] = field(default_factory=list)
    remaining_shot_count: int | None = None
    """None if the weapon has no magazine, or the attacker is secret."""
    has_forced_hit: bool = False
    """Whether the GM's override turns the next miss into a hit."""
    hidden_int_bonus: int = 0
    """The attacker's INT bonus, if it applied to a roll without being shown."""

    def roll_to_hit(self, target: TroopersStats | None) -> HitRoll:
        """Make one attack roll against `target`, or against no AC if that is None."""
        multiplier = self.backstab_multiplier
        self.backstab_multiplier = 1

        modifiers = self.list_roll_modifiers(target)
        if multiplier > 1:
            modifiers.append((_BACKSTAB_HIT_BONUS, "backstab"))
        can_have_wall = self.modes or (target and target.sheet.module_keys)
        if can_have_wall and self.is_behind_wall(target):
            wall_roll = self._roll_against_wall(modifiers)
            if not wall_roll.is_hit:
                if not self.has_forced_hit:
                    return wall_roll
                self.has_forced_hit = False
                self.rolls[-1].is_hit = True
                return HitRoll(multiplier, t"{wall_roll.breakdown}, ruled a hit")
            self.report.breakdown.append(wall_roll.breakdown)
        face = d20.roll_d20(self.attacker.dice, self.manual_roll)
        self.manual_roll = None
        ac = self.apply_target_modifiers(target, modifiers) if target else 0
        bonus = sum_modifiers(modifiers)
        is_ac_reached = face + bonus >= ac

        breakdown = d20.format_d20_breakdown(
            face, modifiers, is_secret=self.attacker.has_hidden_rolls
        )
        public_ac = ac if target and not target.is_secret else None
        if public_ac is not None:
            breakdown = t"{breakdown} against AC {ac}"
        is_hit = d20.is_face_a_hit(face, is_ac_reached=is_ac_reached)
        if not is_hit and self.has_forced_hit:
            is_hit = True
            self.has_forced_hit = False
        is_hit = is_hit and self.override != "miss"
        self.rolls.append(RollRecord(face, bonus, is_hit, target, public_ac))
        if not is_hit:
            return HitRoll(0, t"{breakdown}, {'fumble' if face == NATURAL_FAILURE else 'miss'}")
        if face == NATURAL_SUCCESS and is_ac_reached:
            if target:
                self.target_results[target].is_critical = True
            return HitRoll(multiplier + 1, t"{breakdown}, critical")
        return HitRoll(multiplier, t"{breakdown}, hit" if target else breakdown)

    def list_roll_modifiers(self, target: TroopersStats | None) -> Modifiers:
        """Return a new list of `hit_modifiers` and those for the concealment of `target`."""
        modifiers = self.hit_modifiers.copy()
        is_cloaked = target is not None and visibility.is_cloaked(target, self.attacker)
        if self.modes or is_cloaked:
            modifiers += visibility.list_concealment_modifiers(
                self.attacker, self.weapon, self.modes, is_target_cloaked=is_cloaked
            )
        return modifiers

    def roll_damage(self, multiplier: int = 1, notation: str | None = None) -> DamageRoll:
        """Roll the weapon's damage, or `notation` instead, with the attacker's modifiers."""
        weapon = self.weapon
        [outcome] = roll_notation(notation or weapon.damage or "0", self.attacker.dice).outcomes
        modifiers = attack_modifiers.list_damage_modifiers(self.attacker, weapon)
        if AttackMode.CHARGE in self.modes:
            modifiers.append((_CHARGE_DAMAGE_BONUS, "charge"))
        total = max(1, outcome.total + sum_modifiers(modifiers))
        parts = [total]
        if weapon.special == "pack":  # each die is one bite
            parts = outcome.pools[0].values
        elif weapon.special == "swarm":  # each point is one bite
            parts = [1] * total
        breakdown = t"{RollBreakdown(outcome)}{ModifierText(modifiers)}"
        return DamageRoll(parts, total, breakdown).apply_multiplier(multiplier)

    def apply_damage(
        self, target: TroopersStats, roll: DamageRoll, *, is_halved: bool = False
    ) -> Text:
        """Deal the part of `roll` that passes the defences of `target`. Return the breakdown."""
        weapon = self.weapon
        parts = roll.parts
        breakdown = roll.breakdown
        if is_halved or self.override == "half":
            parts = [part // 2 for part in parts]
            breakdown = t"({breakdown}) / 2"
        dr = self.get_effective_dr(target)
        damage = sum([max(0, part - dr) for part in parts])
        if resisted := sum(parts) - damage:
            reduction = t", armour absorbs some" if target.is_secret else t" − {resisted} DR"
            breakdown = t"{breakdown}{reduction}"
        if absorbed := self._absorb_in_aura_field(target, damage):
            damage -= absorbed
            reduction = t", Aura Field" if target.is_secret else t" − {absorbed} Aura Field"
            breakdown = t"{breakdown}{reduction}"
        if weapon.special == "psi" and (shielded := min(damage, get_shield_reduction(target))):
            damage -= shielded
            reduction = t", a shield absorbs some" if target.is_secret else t" − {shielded} Shield"
            breakdown = t"{breakdown}{reduction}"
        creature = target.sheet.creature
        if creature and creature.is_swarm and not weapon.is_blast_or_cone:
            damage = 1 if weapon.is_melee else 0
            breakdown = t"{breakdown}, on a swarm"
        is_lethal = not weapon.is_nonlethal or AttackMode.LETHAL in self.modes
        if target.is_vehicle and not is_lethal:
            damage = 0
            breakdown = t"{breakdown}, non-lethal on a vehicle"
        self.record_hit(target, damage)
        self.report.events += add_damage(target, damage, is_lethal=is_lethal)
        return t"{breakdown} = **{damage}**"

    def record_hit(self, target: TroopersStats, damage: int = 0) -> None:
        target_result = self.target_results[target]
        target_result.hit_count += 1
        target_result.damage += damage

    def is_behind_wall(self, target: TroopersStats | None) -> bool:
        """Return whether a roll must first pass a force wall."""
        has_wall = AttackMode.WALL in self.modes
        if not has_wall and target:
            has_wall = any(module.has_wall for module in target.get_fitted_modules().values())
        return has_wall and not self.weapon.is_melee

    def _roll_against_wall(self, modifiers: Modifiers) -> HitRoll:
        face = d20.roll_d20(self.attacker.dice, None)
        total = d20.format_d20_breakdown(
            face, modifiers.copy(), is_secret=self.attacker.has_hidden_rolls
        )
        bonus = sum_modifiers(modifiers)
        is_hit = d20.is_face_a_hit(face, is_ac_reached=face + bonus >= WALL_AC)
        self.rolls.append(RollRecord(face, bonus, is_hit, is_against_wall=True))
        if is_hit:
            return HitRoll(1, t"{total}, through the wall")
        return HitRoll(0, t"{total}, stopped by the wall")

    def apply_target_modifiers(self, target: TroopersStats, modifiers: Modifiers) -> int:
        """Append the bonuses for the bulk and armour of `target`, and return the AC to hit."""
        target_result = self.target_results[target]
        if target_result.ac is None:
            target_result.ac = target.ac
        ac = target_result.ac
        if self.weapon.is_melee and target.has_martial_arts:
            ac += MARTIAL_ARTS_BONUS
        if target.has_suit and not self.weapon.is_melee:
            modifiers.append((_SUIT_BULK_HIT_BONUS, "bulk"))
        if (int_bonus := self.attacker.get_bonus("INT")) > 0:
            creature = target.sheet.creature
            is_armoured = creature is None or creature.is_armoured
            armour_bonus = target.armour_ac - UNARMOURED_AC if is_armoured else 0
            applied_bonus = max(0, min(int_bonus, armour_bonus))
            if target.is_secret:  # showing `applied_bonus` would reveal the target's armour
                ac -= applied_bonus
                self.hidden_int_bonus = int_bonus
            elif applied_bonus:
                modifiers.append((applied_bonus, "INT"))
        return ac

    def get_effective_dr(self, target: TroopersStats) -> int:
        """Return the DR of `target` less the weapon's armour piercing."""
        weapon = self.weapon
        if weapon.special == "psi":
            return 0
        ap = weapon.warhead_ap if AttackMode.ARMOUR_PIERCING in self.modes else weapon.ap
        return max(0, target.dr - ap)

    def _absorb_in_aura_field(self, target: TroopersStats, damage: int) -> int:
        """Return the part of `damage` that an Aura Field absorbs. Autofire is one strike."""
        if not target.sheet.effects:
            return 0
        target_result = self.target_results[target]
        if target_result.aura_field_capacity is None or not is_autofire(self.weapon, self.modes):
            target_result.aura_field_capacity = resolve_aura_field(target, self.report)
        if self.weapon.special == "psi":
            return 0
        absorbed = min(target_result.aura_field_capacity, damage)
        target_result.aura_field_capacity -= absorbed
        return absorbed
