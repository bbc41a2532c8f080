"""The book's natural menaces: falling, suffocation, poison, disease and exposure."""

from fractions import Fraction

from rules.core.character import Effect
from rules.core.health_text import format_health_state
from rules.core.number_parsing import MAX_AMOUNT, validate_range
from rules.core.results import ActionResult
from rules.core.roll_summaries import format_success_mark
from rules.markdown import Text, format_count
from rules.troopers.action_report import ActionReport
from rules.troopers.effects import ELAPSED_ROUNDS_KEY, ROLL_MODIFIER_KEYS, EffectName
from rules.troopers.health import add_damage
from rules.troopers.skill_throw import roll_attribute_save
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import ROUNDS_PER_DAY, Attribute

_FEET_PER_FALL_DIE = 10
_MAX_FALL_DICE_IN_AIR = 15
_MAX_FALL_DICE_IN_VACUUM = 1_000
_MAX_SUFFOCATION_ROUNDS = 1_000
_MAX_POISON_DICE = 100
_MAX_DISEASE_PENALTY = 20
_MIN_ROUNDED_FEET_PER_FALL_DIE = 3
"""The book rounds the height per die down to whole feet: 3 ft in 3 G. It gives nothing lower."""
_ROUNDS_PER_WEEK = 7 * ROUNDS_PER_DAY


def resolve_fall(
    stats: TroopersStats, feet: int, gravity: Fraction, *, has_air: bool = True
) -> ActionResult:
    """Deal 1d6 per 10 feet, multiplied by `gravity` in G, less DR. Air limits the dice.

    Raises `UserError` if the number of dice is out of range.
    """
    effective_gravity = gravity / 2 if stats.get_level("Pilot") else gravity
    feet_per_die = _FEET_PER_FALL_DIE / effective_gravity
    if feet_per_die >= _MIN_ROUNDED_FEET_PER_FALL_DIE:
        feet_per_die = Fraction(int(feet_per_die))
    die_count = feet // feet_per_die
    validate_range(die_count, "A fall's dice", 0, MAX_AMOUNT)
    if has_air:
        die_count = min(die_count, _MAX_FALL_DICE_IN_AIR)
    validate_range(die_count, "A fall's dice", 0, _MAX_FALL_DICE_IN_VACUUM)
    notes: list[Text] = ["Cat feet: half the gravity"] if effective_gravity != gravity else []
    if not die_count:
        return ActionResult(
            t"**{stats.name} falls {feet:,} ft, too little to hurt**", summary=notes
        )
    total = sum(stats.dice(die_count, 6))
    damage = max(0, total - stats.dr)
    reactions = add_damage(stats, damage)
    reduction = t""
    if stats.dr:
        reduction = t", armour absorbs some" if stats.is_secret else t" − {stats.dr} DR"
    return ActionResult(
        t"**{stats.name} falls {feet:,} ft and takes {damage}**: {format_health_state(stats)}",
        [t"{die_count}d6 ({total}){reduction} = **{damage}**"],
        notes,
        summary=[t"{die_count}d6 ({total}){reduction}"],
        events=reactions,
    )


def resolve_suffocation(
    stats: TroopersStats,
    duration: int,
    modifier: int,
    *,
    is_in_weeks: bool = False,
    is_surprised: bool = False,
) -> ActionResult:
    """Roll a CON save against 1d6 for each round after the first, or each week for a ready Lur.

    `duration` is in rounds unless `is_in_weeks`. Raises `UserError` if it is out of range.
    """
    unit = "week" if is_in_weeks else "round"
    validate_range(duration, f"The {unit}s without air", 1, _MAX_SUFFOCATION_ROUNDS)
    if stats.is_immune_to("Suffocation"):
        return ActionResult(t"**{stats.name} is untroubled**: their suit has life support")
    round_count = duration * _ROUNDS_PER_WEEK if is_in_weeks else duration
    save_count = min(round_count - 1, _MAX_SUFFOCATION_ROUNDS)
    is_weekly = stats.sheet.race == "Lur" and not is_surprised
    if is_weekly and not (save_count := round_count // _ROUNDS_PER_WEEK):
        return ActionResult(
            t"**{stats.name} is untroubled**: a Lur saves once a week, unless surprised"
        )
    success_count = 0
    damage_rolls: list[int] = []
    reactions: list[Text] = []
    for _ in range(save_count):
        if stats.is_dead:
            break
        if roll_attribute_save(stats, "CON", modifier).is_success:
            success_count += 1
        else:
            [damage] = stats.dice(1, 6)
            reactions = add_damage(stats, damage) or reactions
            damage_rolls.append(damage)
    period = format_count(duration, unit)
    state = format_health_state(stats)
    return ActionResult(
        t"**{stats.name} takes {sum(damage_rolls)} in {period} without air**: {state}",
        summary=[t"CON saves: {success_count} made, {len(damage_rolls)} failed, for 1d6 each"],
        events=reactions,
        is_success=not damage_rolls,
    )


def resolve_poison(stats: TroopersStats, die_count: int, modifier: int = 0) -> ActionResult:
    """Expose the character to a poison of `die_count` d6s.

    Raises `UserError` if `die_count` is out of range.
    """
    validate_range(die_count, "A poison's d6s", 1, _MAX_POISON_DICE)
    if stats.is_immune_to("Poison"):
        return ActionResult(t"**{stats.name} is immune to poison**")
    initial_damage = stats.sheet.lethal
    report = ActionReport()
    roll_poison_saves(report, stats, die_count, modifier)
    total_damage = stats.sheet.lethal - initial_damage
    outcome = t"takes {total_damage} from poison" if total_damage else t"resists the poison"
    headline = t"**{stats.name} {outcome}**: {format_health_state(stats)}"
    return report.build_result(headline, is_success=not total_damage)


def roll_poison_saves(
    report: ActionReport, stats: TroopersStats, die_count: int, modifier: int = 0
) -> None:
    """Roll CON saves until one succeeds. Each failure deals `die_count` d6s, and halves that."""
    marks: list[str] = []
    while die_count and not stats.is_dead:
        save = roll_attribute_save(stats, "CON", modifier)
        if save.is_success:
            report.breakdown.append(save.named_breakdown)
            marks.append(f"{save.face} {format_success_mark(is_success=True)}")
            break
        damage = sum(stats.dice(die_count, 6))
        report.breakdown.append(t"{save.named_breakdown}: {die_count}d6 = **{damage}**")
        marks.append(f"{save.face} {format_success_mark(is_success=False)} {damage}")
        report.events += add_damage(stats, damage)
        die_count //= 2
    if marks:
        report.summary.append(t"{stats.name}, CON saves: {', '.join(marks)}")


def resolve_disease(
    stats: TroopersStats, penalty: int, modifier: int = 0, attribute: Attribute = "CON"
) -> ActionResult:
    """Roll a CON save. On a failure, `penalty` applies to the rolls that use `attribute`.

    Raises `UserError` if `penalty` is out of range.
    """
    validate_range(penalty, "A disease's penalty", 1, _MAX_DISEASE_PENALTY)
    if stats.is_immune_to("Disease"):
        return ActionResult(t"**{stats.name} is immune to disease**")
    report = ActionReport()
    if report.add_throw(roll_attribute_save(stats, "CON", modifier)):
        return report.build_result(t"**{stats.name} does not fall ill**", is_success=True)
    start_disease(stats, penalty, attribute)
    report.notes.append("Ours, not the book's: it worsens by 1 a day")
    outcome = t"**{stats.name} falls ill**: −{penalty} on {attribute} rolls until cured"
    return report.build_result(outcome, is_success=False)


def start_disease(stats: TroopersStats, penalty: int, attribute: Attribute) -> None:
    """Apply `penalty` to the rolls that use `attribute`, unless a worse disease already does."""
    disease = stats.sheet.find_effect(EffectName.DISEASED) or Effect(name=EffectName.DISEASED)
    key = ROLL_MODIFIER_KEYS[attribute]
    disease.modifiers[key] = min(-penalty, disease.modifiers.get(key, 0))
    stats.sheet.add_effect(disease)


def advance_disease(stats: TroopersStats, round_count: int) -> None:
    """Let `round_count` rounds pass for any disease, whose penalty grows by 1 each full day."""
    if not (disease := stats.sheet.find_effect(EffectName.DISEASED)):
        return
    modifiers = disease.modifiers
    elapsed_rounds = modifiers.get(ELAPSED_ROUNDS_KEY, 0) + round_count
    day_count, modifiers[ELAPSED_ROUNDS_KEY] = divmod(elapsed_rounds, ROUNDS_PER_DAY)
    for key in modifiers.keys() & ROLL_MODIFIER_KEYS.values():
        modifiers[key] = max(-_MAX_DISEASE_PENALTY, modifiers[key] - day_count)


def list_disease_penalties(stats: TroopersStats) -> list[Text]:
    """Return a phrase for each attribute that a disease penalises, unless that is secret."""
    disease = stats.sheet.find_effect(EffectName.DISEASED)
    if not disease or stats.is_secret:
        return []
    return [
        t"ill at −{-disease.modifiers[key]} on {attribute} rolls"
        for attribute, key in ROLL_MODIFIER_KEYS.items()
        if key in disease.modifiers
    ]


def resolve_exposure(stats: TroopersStats, damage: int, modifier: int) -> ActionResult:
    """Roll a CON save, and deal `damage` on a failure."""
    report = ActionReport()
    if report.add_throw(roll_attribute_save(stats, "CON", modifier)):
        return report.build_result(t"**{stats.name} endures the exposure**", is_success=True)
    report.events += add_damage(stats, damage)
    outcome = t"**{stats.name} takes {damage} from exposure**: {format_health_state(stats)}"
    return report.build_result(outcome, is_success=False)


def resolve_heat(stats: TroopersStats, damage: int, modifier: int) -> ActionResult:
    """Resolve exposure to heat, unless the character is immune to it."""
    if stats.is_immune_to("Heat"):
        return ActionResult(t"**{stats.name} is untroubled by the heat**")
    return resolve_exposure(stats, damage, modifier)
