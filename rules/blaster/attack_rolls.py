"""The attack roll, which is one d20 that must exceed the AC of each target, and its damage."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.blaster import ammunition
from rules.blaster.attack_modes import AttackMode, list_declared_cover
from rules.blaster.attack_modifiers import (
    list_damage_modifiers,
    list_glare_modifiers,
    list_hit_modifiers,
)
from rules.blaster.cover import set_cover
from rules.blaster.damage_dice import double_dice_count, list_maximum_faces
from rules.blaster.equipment import Weapon
from rules.blaster.health import apply_unconsciousness, deduct_hp
from rules.blaster.house_rules import TASER_DC
from rules.blaster.rerolls import get_own_dice
from rules.blaster.sheet import Sheet
from rules.blaster.skill_rolls import RollOutcome, RollTotal, roll_save_against_dc
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import TASKS
from rules.core import d20
from rules.core.attack_headlines import (
    add_target_states,
    format_area_damage,
    format_attack_headline,
    format_group_headline,
)
from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.parameters import AttackParameters
from rules.core.result_summaries import AttackRollSummary, AttackSummary, RollSummary
from rules.core.results import ActionResult
from rules.core.roll_summaries import format_success_mark
from rules.dice import roll_notation
from rules.dice.formatting import RollBreakdown
from rules.errors import UserError
from rules.markdown import Text

SHOTS_PER_BURST = 3
AUTOMATIC_MISS_FACE = 1
CRITICAL_HIT_FACE = 20


@dataclass(slots=True)
class AttackRoll:
    """An attack whose weapon, modes and targets have been validated."""

    attacker: BlasterStats
    targets: Sequence[BlasterStats]
    weapon: Weapon
    selected_weapon: Weapon
    """The same as `weapon`, unless this is a gun that is used as a club."""
    modes: Collection[AttackMode]
    parameters: AttackParameters[Sheet]

    def resolve_hits(self) -> ActionResult:
        """Spend the ammunition, roll to hit, and apply the damage to each target that is hit.

        Without targets, the damage is rolled unless the attack misses automatically. Raises
        `UserError` if too few rounds remain for a burst.
        """
        modifiers = self._list_modifiers()
        self._consume_ammunition()
        if AttackMode.CHARGE in self.modes:
            set_cover(self.attacker, None)

        face = d20.roll_d20(get_own_dice(self.attacker, "action"), self.parameters.manual_roll)
        roll = RollSummary(face, sum_modifiers(modifiers), self.attacker.has_hidden_rolls)
        can_hit = self._can_hit(face)
        is_critical = can_hit and face == CRITICAL_HIT_FACE
        is_automatic_hit = is_critical or self.parameters.override is not None
        hit_targets = [
            target
            for target in self.targets
            if can_hit and (is_automatic_hit or roll.total > self._get_target_ac(target))
        ]
        defence = self._format_defence()
        breakdown = [self._format_roll(roll, modifiers, defence)]

        damage = None
        if self.weapon.damage and (hit_targets or (can_hit and not self.targets)):
            damage, damage_breakdown = self._roll_damage(
                self.weapon.damage, is_critical=is_critical
            )
            breakdown.append(damage_breakdown)
        is_hit = bool(hit_targets) if self.targets or not can_hit else None
        attack = AttackRollSummary(self.weapon.name, roll, is_hit, damage, defence)
        summary: list[Text] = [t"{AttackSummary([attack])}"]
        for target in hit_targets:
            deduct_hp(target, damage or 0)
            if self.weapon.can_stun and target.hp:
                save = _resolve_stun(target)
                breakdown.append(save.breakdown)
                if len(self.targets) == 1:
                    summary.append(t"Fortitude save {format_success_mark(save.is_success)}")
        if self.attacker.context.is_simulated:
            return ActionResult.create_blank()
        ammunition_phrases = self._list_ammunition_phrases()
        result = ActionResult(
            self._format_outcome(len(hit_targets), damage, is_critical=is_critical),
            breakdown,
            self._list_notes(ammunition_phrases),
            summary=[*summary, *ammunition_phrases],
            is_success=is_hit,
        )
        if len(self.targets) > 1:
            add_target_states(result, hit_targets)
        return result

    def _list_modifiers(self) -> Modifiers:
        return [
            *list_hit_modifiers(self.attacker, self.weapon, self.modes),
            *list_glare_modifiers(self.attacker, self.selected_weapon, self.targets),
            *filter_nonzero((self.parameters.modifier, "modifier")),
        ]

    def _consume_ammunition(self) -> None:
        attacker = self.attacker
        weapon = self.weapon
        shot_count = SHOTS_PER_BURST if AttackMode.BURST in self.modes else 1
        if weapon.ammunition_name and ammunition.count_rounds(attacker, weapon) < shot_count:
            raise UserError(f"A burst takes {shot_count} rounds. Fire single shots, or reload.")
        ammunition.consume_ammunition(attacker, weapon, shot_count)

    def _can_hit(self, face: int) -> bool:
        """Return False if the attack misses at any AC. The GM's override takes precedence."""
        if override := self.parameters.override:
            return override != "miss"
        return face != AUTOMATIC_MISS_FACE

    def _get_target_ac(self, target: BlasterStats) -> int:
        """Return the AC with the better of the attack's declared cover and the target's own."""
        if not self.modes:
            return target.ac
        declared_cover = list_declared_cover(self.modes)
        declared_bonus = max((cover.ac_bonus for cover in declared_cover), default=0)
        return target.get_ac(declared_bonus)

    def _roll_damage(self, notation: str, *, is_critical: bool) -> RollTotal:
        if AttackMode.BURST in self.modes:
            notation = double_dice_count(notation)
        dice = list_maximum_faces if is_critical else get_own_dice(self.attacker, "damage")
        [roll] = roll_notation(notation, dice).outcomes
        modifiers = list_damage_modifiers(self.attacker, self.weapon, self.modes)
        damage = max(1, roll.total + sum_modifiers(modifiers))
        expression = t"{RollBreakdown(roll)}{ModifierText(modifiers)}"
        if self.parameters.override == "half":
            damage //= 2
            expression = t"({expression}) / 2"
        if is_critical:
            expression = t"Maximum: {expression}"
        return RollTotal(damage, t"{expression} = **{damage}**")

    def _format_defence(self) -> Text:
        """Return the AC of the only target, or "" if it is secret or there are several."""
        if len(self.targets) != 1 or self.targets[0].is_secret:
            return ""
        return t"AC {self._get_target_ac(self.targets[0])}"

    def _format_roll(self, roll: RollSummary, modifiers: Modifiers, defence: Text) -> Text:
        face = roll.dice_total
        breakdown = d20.format_d20_breakdown(face, modifiers, is_secret=roll.is_hidden)
        if defence:
            breakdown = t"{breakdown}, to beat {defence}"
        if face in (AUTOMATIC_MISS_FACE, CRITICAL_HIT_FACE):
            breakdown = t"{breakdown}, a natural {face}"
        return breakdown

    def _list_notes(self, ammunition_phrases: Sequence[Text]) -> list[Text]:
        notes: list[Text] = [self.weapon.name]
        notes += [cover.label for cover in list_declared_cover(self.modes)]
        notes += ammunition_phrases
        if self.weapon.unofficial_note:
            notes.append(f"Ours, not the book's: {self.weapon.unofficial_note}")
        return notes

    def _list_ammunition_phrases(self) -> list[Text]:
        phrases: list[Text] = []
        if not self.attacker.is_secret:
            if charges := ammunition.format_charges(self.attacker, self.weapon):
                phrases.append(charges)
            if skipped_weapon := self._find_skipped_weapon():
                phrases.append(t"the {skipped_weapon.name} is empty")
        return phrases

    def _find_skipped_weapon(self) -> Weapon | None:
        """Return the wielded weapon if it was not the default, since it lacks ammunition."""
        if self.parameters.weapon:
            return None
        wielded_weapon = self.attacker.wielded_weapon
        if wielded_weapon and wielded_weapon.name != self.selected_weapon.name:
            return wielded_weapon
        return None

    def _format_outcome(self, hit_count: int, damage: int | None, *, is_critical: bool) -> Text:
        attacker = self.attacker
        if not self.targets:
            return t"**{attacker.name} attacks with the {self.weapon.name}**"
        if len(self.targets) == 1:
            return format_attack_headline(
                attacker.name, self.targets[0], hit_count, damage, is_critical=is_critical
            )
        damage_text = "" if damage is None else format_area_damage(damage, hit_count)
        return format_group_headline(
            attacker.name, len(self.targets), hit_count, damage_text, is_critical=is_critical
        )


def _resolve_stun(target: BlasterStats) -> RollOutcome:
    """Make `target` unconscious unless they make a Fortitude save. Return the save."""
    save = roll_save_against_dc(target, TASKS["Fortitude"], target.get_house_rule(TASER_DC))
    if not save.is_success:
        apply_unconsciousness(target)
    return save
