"""Using medical kits, drugs and other expendable items."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.character import Effect
from rules.core.health_text import format_health
from rules.core.modifiers import sum_modifiers
from rules.core.name_matching import normalize_name
from rules.core.results import ActionResult
from rules.dice.rng import choose_randomly
from rules.errors import UserError
from rules.markdown import Text, format_count, format_free_text
from rules.troopers import health
from rules.troopers.action_report import ActionReport
from rules.troopers.attack_count import end_turn
from rules.troopers.charges import consume_charges, count_charges, reload_weapon
from rules.troopers.effects import DOSE_COUNT_KEY, PENDING_HEALING_KEY, EffectName
from rules.troopers.encumbrance import unpack_item
from rules.troopers.equipment import Gear, Module, UseType, Weapon
from rules.troopers.force_fields import apply_chameleon_field
from rules.troopers.skill_throw import build_skill_throw, roll_attribute_save
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import (
    ATTRIBUTES,
    ROUNDS_PER_DAY,
    ROUNDS_PER_HOUR,
    ROUNDS_PER_MINUTE,
    SKILLS,
)

type _Treatment = Callable[[TroopersStats, Gear, TroopersStats], ActionResult]
"""Takes the user, the item and the patient."""

_TRIAGE_HEALING_BONUS = 2
_BOOSTER_ROUNDS = 2 * ROUNDS_PER_HOUR


class _MedKitDose(NamedTuple):
    amount: int
    breakdown: Text


def use_item(user: TroopersStats, item: Gear, patient: TroopersStats) -> ActionResult | None:
    """Use `item` on `patient`, which ends the turn. Return None if `item` has no effect.

    Raises `UserError` if `user` cannot use `item` now, or it cannot help `patient`.
    """
    user.context.require_turn(user.character)
    user.require_able()
    if patient.is_vehicle:
        raise UserError(f"{patient.name} is a vehicle, and {item.name} can't be used on it.")
    result = unpack_item(user, item) or _apply_item(user, item, patient)
    if result:
        end_turn(user)
    return result


def can_item_harm(patient: TroopersStats, item: Gear) -> bool:
    """Return whether `item` restrains, or risks a lost attribute or an overdose."""
    if item.escape_modifier is not None:
        return True
    is_dosed = patient.sheet.find_effect(EffectName.DOSED) is not None
    return item.use_type == "purge" or (item.use_type == "booster" and is_dosed)


def apply_automatic_kit(trooper: TroopersStats) -> list[Text]:
    """Heal lethal damage with one fitted automatic kit, as it does at the end of each round."""
    if not trooper.sheet.module_keys or trooper.is_dead or not trooper.sheet.lethal:
        return []
    modules = trooper.get_fitted_modules().values()
    if not (kit := next((module for module in modules if module.is_automatic), None)):
        return []
    amount = _roll_med_kit_dose(trooper, kit, trooper).amount
    health.heal_damage(trooper, amount)
    return [t"A {kit.name} heals {amount}: {format_health(trooper)}"]


def _apply_item(user: TroopersStats, item: Gear, patient: TroopersStats) -> ActionResult | None:
    if isinstance(item, Weapon) and item.magazine_size:
        return reload_weapon(user, item)
    if isinstance(item, Weapon) and (item.is_consumed or item.field_strength):
        raise UserError(f"The {item.name} is a weapon: attack with it.")
    if isinstance(item, Module) and normalize_name(item.name) not in user.get_fitted_modules():
        raise UserError(f"{item.name} works only when fitted to a Trooper's suit.")
    if item.escape_modifier is not None:
        return _use_handcuffs(user, item, patient, item.escape_modifier)
    if not item.use_type:
        return None
    if item.use_type == "chameleon field":
        return apply_chameleon_field(item, patient)
    if item.use_type == "expend":
        consume_charges(user, item, 1)
        outcome = t"**{user.name} uses a {item.name}**"
        return ActionResult(outcome, [format_free_text(item.effect)], summary=[GM_DECIDES_LABEL])
    if item.use_type != "last chance":
        patient.require_alive()
    result = _TREATMENTS[item.use_type](user, item, patient)
    if item.use_type != "booster":
        result.events.append(format_health(patient))
    if item.unofficial_note:
        result.notes.append(f"Ours, not the book's: {item.unofficial_note}")
    return result


def _require_damage(patient: TroopersStats) -> int:
    """Return the total damage of `patient`. Raises `UserError` if there is none."""
    if not (damage := patient.sheet.lethal + patient.sheet.nonlethal):
        raise UserError(f"{patient.name} is unhurt.")
    return damage


def _roll_med_kit_dose(user: TroopersStats, kit: Gear, patient: TroopersStats) -> _MedKitDose:
    """Roll 2d4, limited by the damage and the supply, and spend that much of `kit`."""
    damage = _require_damage(patient)
    supply = count_charges(user, kit)
    first_face, second_face = user.dice(2, 4)
    total = first_face + second_face
    amount = min(total, damage, supply)
    consume_charges(user, kit, amount)
    breakdown = t"2d4 ({first_face}, {second_face}) = **{total}**, {supply - amount} left in it"
    return _MedKitDose(amount, breakdown)


def _use_med_kit(user: TroopersStats, kit: Gear, patient: TroopersStats) -> ActionResult:
    """Heal at once or, in a combat, at the end of the round."""
    dose = _roll_med_kit_dose(user, kit, patient)
    if not patient.turn:
        health.heal_damage(patient, dose.amount)
        outcome = t"**{user.name}'s {kit.name} heals {patient.name} by {dose.amount}**"
        return ActionResult(outcome, summary=[dose.breakdown])
    amount = dose.amount + sum_modifiers(patient.sheet.list_effect_modifiers(PENDING_HEALING_KEY))
    healing = Effect(name=EffectName.MED_KIT, rounds=1, modifiers={PENDING_HEALING_KEY: amount})
    patient.sheet.add_effect(healing)
    outcome = t"**A {kit.name} will heal {patient.name} by {amount} as the round ends**"
    return ActionResult(outcome, summary=[dose.breakdown])


def _use_triage_kit(user: TroopersStats, kit: Gear, patient: TroopersStats) -> ActionResult:
    _require_damage(patient)
    consume_charges(user, kit, 1)
    [face] = user.dice(1, 8)
    total = face + _TRIAGE_HEALING_BONUS
    healed = health.heal_damage(patient, total)
    health.stabilise_patient(patient)
    outcome = t"**{user.name}'s Triage Kit heals {patient.name} by {healed}**"
    return ActionResult(outcome, summary=[t"d8 ({face}) + {_TRIAGE_HEALING_BONUS} = **{total}**"])


def _use_auto_doc(user: TroopersStats, kit: Gear, patient: TroopersStats) -> ActionResult:
    supply = count_charges(user, kit)
    if not patient.sheet.find_effect(EffectName.DISEASED):
        _require_damage(patient)
    healed = health.heal_damage(patient, supply)
    spent_count = max(1, healed)
    consume_charges(user, kit, spent_count)
    health.cure_poison_and_disease(patient)
    health.stabilise_patient(patient)
    outcome = t"**{user.name}'s {kit.name} heals {patient.name} by {healed}**"
    return ActionResult(outcome, summary=[t"{max(0, supply - spent_count)} left in it"])


def _use_purge_kit(user: TroopersStats, kit: Gear, patient: TroopersStats) -> ActionResult:
    health.cure_poison_and_disease(patient)
    report = ActionReport()
    if not report.add_throw(roll_attribute_save(patient, "CON")):
        attribute = choose_randomly(user.dice, list(ATTRIBUTES))
        [loss] = user.dice(1, 4)
        health.reduce_score(patient, attribute, loss)
        report.events.append(t"The purge costs **{loss} {attribute}**")
    return report.build_result(t"**{patient.name} is rid of poison and disease**")


def _use_last_chance_kit(user: TroopersStats, kit: Gear, patient: TroopersStats) -> ActionResult:
    if not patient.is_dead:
        raise UserError(f"{patient.name} is not dead.")
    consume_charges(user, kit, 1)
    healing_result = build_skill_throw(user, SKILLS["Healing"]).roll_die()
    success_level = max(0, healing_result.margin + 1)
    excess_damage = max(0, patient.sheet.lethal - patient.max_hp)
    save = roll_attribute_save(patient, "CON", modifier=success_level, difficulty=excess_damage)
    report = ActionReport()
    report.add_throw(healing_result)
    if report.add_throw(save):
        health.reset_hp(patient, 0)
    outcome = "lives again" if save.is_success else "does not come back"
    return report.build_result(t"**{patient.name} {outcome}**", is_success=save.is_success)


def _use_booster(user: TroopersStats, drug: Gear, patient: TroopersStats) -> ActionResult:
    """Add 1d6 to the drug's current bonus. Doses are counted for a day from the first."""
    consume_charges(user, drug, 1)
    sheet = patient.sheet
    attribute = str(drug.boosted_attribute)
    dose_count = sum_modifiers(sheet.list_effect_modifiers(DOSE_COUNT_KEY))
    report = ActionReport(summary=[drug.name])
    if dose_count:
        _resolve_overdose(report, patient, dose_count)

    [face] = user.dice(1, 6)
    current_boost = sheet.find_effect(drug.name)
    bonus = face + (current_boost.modifiers.get(attribute, 0) if current_boost else 0)
    sheet.add_effect(Effect(name=drug.name, rounds=_BOOSTER_ROUNDS, modifiers={attribute: bonus}))

    dosed = sheet.find_effect(EffectName.DOSED)
    round_count = dosed.rounds if dosed else ROUNDS_PER_DAY
    modifiers = {DOSE_COUNT_KEY: dose_count + 1}
    sheet.add_effect(Effect(name=EffectName.DOSED, rounds=round_count, modifiers=modifiers))
    return report.build_result(t"**{patient.name} gains {face} {attribute} for two hours**")


def _resolve_overdose(
    report: ActionReport, patient: TroopersStats, earlier_dose_count: int
) -> None:
    """Roll a CON save against a collapse that lasts a minute per point of failure."""
    save = roll_attribute_save(patient, "CON", difficulty=earlier_dose_count)
    if report.add_throw(save):
        return
    minutes = -save.margin
    round_count = minutes * ROUNDS_PER_MINUTE
    collapse = Effect(name=EffectName.COLLAPSED, rounds=round_count, is_helpless=True)
    patient.sheet.add_effect(collapse)
    report.events.append(t"They collapse for {format_count(minutes, 'minute')}")


def _use_handcuffs(
    user: TroopersStats, item: Gear, captive: TroopersStats, escape_modifier: int
) -> ActionResult:
    """Handcuff `captive` or, if they already are handcuffed, roll their save to break free."""
    captive.require_alive()
    if not captive.sheet.find_effect(EffectName.HANDCUFFED):
        captive.sheet.add_effect(Effect(name=EffectName.HANDCUFFED))
        note = f"{GM_DECIDES_LABEL} what that prevents"
        return ActionResult(t"**{captive.name} is handcuffed**", summary=[note])
    captive.require_able()
    report = ActionReport()
    if not report.add_throw(roll_attribute_save(captive, "STR", escape_modifier)):
        return report.build_result(t"**The handcuffs hold {captive.name}**", is_success=False)
    captive.sheet.remove_effect(EffectName.HANDCUFFED)
    consume_charges(user, item, 1)
    return report.build_result(t"**{captive.name} breaks the handcuffs**", is_success=True)


_TREATMENTS: dict[UseType, _Treatment] = {
    "med kit": _use_med_kit,
    "triage": _use_triage_kit,
    "auto doc": _use_auto_doc,
    "purge": _use_purge_kit,
    "last chance": _use_last_chance_kit,
    "booster": _use_booster,
}
