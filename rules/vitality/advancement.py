"""Experience and levels. The book has no classes, so each level's totals are only proposed."""

from collections.abc import Collection, Mapping, Sequence

from rules.core.number_parsing import MAX_AMOUNT
from rules.core.results import ActionResult
from rules.core.sheet_parsing import parse_scores
from rules.core.wizard import Option, Question, TextField, Wizard
from rules.errors import UserError
from rules.markdown import Text
from rules.vitality import editing
from rules.vitality.house_rules import XP_PER_CR
from rules.vitality.progression import estimate_next_level
from rules.vitality.sheet_notation import format_skills
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import ABILITIES, MAX_LEVEL, SAVES, get_xp_for_level

_UNLISTED_FIELD_NAMES = frozenset(
    {editing.VITALITY_FIELD.name, editing.SKILLS_FIELD.name, editing.JAMMED_FIELD.name}
)
"""Vitality follows its maximum, skills are listed individually, and a level changes no jam."""


def get_xp_value(foe: VitalityStats) -> int:
    """Return the XP that each character earns for defeating `foe`."""
    return foe.sheet.challenge_rating * foe.get_house_rule(XP_PER_CR)


def award_xp(stats: VitalityStats, amount: int) -> Text:
    """Add `amount` XP, which may be negative. Raises `UserError` if the character is a foe."""
    sheet = stats.sheet
    if sheet.is_foe:
        raise UserError(f"{stats.name} is a foe, and earns no XP.")
    sheet.xp = max(0, min(MAX_AMOUNT, sheet.xp + amount))
    level_up_suffix = t", **enough for level {sheet.level + 1}**" if can_level_up(stats) else t""
    return t"{stats.name}: {format_xp_progress(stats)}{level_up_suffix}"


def can_level_up(stats: VitalityStats) -> bool:
    """Return whether the character is alive, below `MAX_LEVEL` and has the next level's XP."""
    sheet = stats.sheet
    if stats.is_dead or sheet.level >= MAX_LEVEL:
        return False
    return sheet.xp >= get_xp_for_level(sheet.level + 1)


def format_xp_progress(stats: VitalityStats) -> str:
    """Return the character's XP, with the next level's if they have yet to earn it."""
    sheet = stats.sheet
    if sheet.level >= MAX_LEVEL or can_level_up(stats):
        return f"{sheet.xp:,} XP"
    return f"{sheet.xp:,}/{get_xp_for_level(sheet.level + 1):,} XP"


def level_up(stats: VitalityStats) -> Wizard[ActionResult]:
    """Propose the next level's totals, store the player's answer and list the changes.

    Raises `UserError`, leaving the sheet unchanged, if no level is due or an answer is invalid.
    """
    sheet = stats.sheet
    _require_level_due(stats)
    answers = yield from _ask_totals(stats)
    changes = _list_sheet_changes(stats, _preview_answers(stats, answers))
    _apply_answers(stats, answers)
    sheet.level += 1
    return ActionResult(
        t"**{stats.name} reaches level {sheet.level}**", changes, [format_xp_progress(stats)]
    )


def advance_to_level(stats: VitalityStats, level: int) -> Wizard[None]:
    """Grant the XP for one level at a time, until the character is of `level`."""
    while stats.sheet.level < level:
        stats.sheet.xp = get_xp_for_level(stats.sheet.level + 1)
        yield from level_up(stats)


def _require_level_due(stats: VitalityStats) -> None:
    stats.require_alive()
    level = stats.sheet.level
    if level >= MAX_LEVEL:
        raise UserError(f"{stats.name} is level {level}, the highest.")
    if not can_level_up(stats):
        raise UserError(f"{stats.name} has {format_xp_progress(stats)} towards level {level + 1}.")


def _ask_totals(stats: VitalityStats) -> Wizard[list[str]]:
    """Return the values of the level-up form, which are the proposal's if that is accepted."""
    level = stats.sheet.level
    proposal = VitalityStats.from_sheet(estimate_next_level(stats), stats.context)
    form = _build_form(proposal)
    answer = yield Question(
        f"level {level + 1}",
        t"Take these numbers for level {level + 1}?",
        [Option("Accept", "Estimated from the sheet, with no feats")],
        form,
        history=_list_sheet_changes(stats, proposal),
        form_label="Change them…",
    )
    return [field.value for field in form] if isinstance(answer, str) else answer


def _build_form(stats: VitalityStats) -> list[TextField]:
    sheet = stats.sheet
    attack_and_ac = f"Attack {sheet.base_attack_bonus:+}, AC {sheet.ac}"
    saves = " ".join(f"{sheet.saves.get(save, 0):+}" for save in SAVES)
    scores = " ".join(str(stats.get_score(ability)) for ability in ABILITIES)
    return [
        TextField("Maximum vitality", value=str(sheet.max_vitality)),
        TextField("Base attack bonus, and AC", value=attack_and_ac),
        TextField("Fort Ref Will", value=saves),
        TextField(" ".join(ABILITIES), value=scores),
        TextField(
            "Skills", value=format_skills(sheet.skills), is_required=False, is_multiline=True
        ),
    ]


def _preview_answers(stats: VitalityStats, answers: Sequence[str]) -> VitalityStats:
    """Return a copy with `answers` applied, so that an error leaves the original unchanged."""
    sheet_copy = stats.sheet.model_copy(deep=True)
    preview = VitalityStats.from_sheet(sheet_copy, stats.context)
    _apply_answers(preview, answers)
    max_vitality = stats.sheet.max_vitality
    if sheet_copy.max_vitality <= max_vitality:
        raise UserError(f"A level adds at least 1 vitality, so enter more than {max_vitality}.")
    return preview


def _apply_answers(stats: VitalityStats, answers: Sequence[str]) -> None:
    max_vitality, attack_and_ac, saves, scores, skills = answers
    editing.MAX_VITALITY_FIELD.set_value(stats, max_vitality)
    combat_values = parse_scores(attack_and_ac, ("Attack", "AC"))
    editing.ATTACK_BONUS_FIELD.set_value(stats, combat_values["Attack"])
    editing.AC_FIELD.set_value(stats, combat_values["AC"])
    editing.set_saves(stats, saves)
    editing.set_scores(stats, scores)
    editing.SKILLS_FIELD.set_value(stats, skills)


def _list_sheet_changes(old_stats: VitalityStats, new_stats: VitalityStats) -> list[Text]:
    old_values = editing.get_field_values(old_stats)
    return [
        *_list_changes(old_values, editing.get_field_values(new_stats), _UNLISTED_FIELD_NAMES),
        *_list_changes(old_stats.sheet.skills, new_stats.sheet.skills),
    ]


def _list_changes(
    old_values: Mapping[str, object],
    new_values: Mapping[str, object],
    excluded_names: Collection[str] = (),
) -> list[Text]:
    return [
        f"{name} {old_values.get(name, 'none')} → {new_values.get(name, 'none')}"
        for name in {**old_values, **new_values}
        if old_values.get(name) != new_values.get(name) and name not in excluded_names
    ]
