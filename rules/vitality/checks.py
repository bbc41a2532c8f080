"""The modifiers of an ability check, a skill check, a save or an initiative check."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core import d20
from rules.core.modifiers import Modifiers, filter_nonzero, sum_modifiers
from rules.core.name_matching import match_name, normalize_name
from rules.core.result_summaries import RollSummary
from rules.markdown import Text
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import (
    ABILITIES,
    ABILITIES_BY_SAVE,
    ABILITY_NAMES,
    SAVES,
    SAVES_BY_ABBREVIATION,
    SKILLS,
    Ability,
    Save,
)

NATURAL_FAILURE = 1
NATURAL_SUCCESS = 20
INITIATIVE = "Initiative"

ABILITIES_BY_KEY: dict[str, Ability] = {
    normalize_name(name): ability
    for ability, full_name in ABILITY_NAMES.items()
    for name in (ability, full_name)
}
SAVES_BY_KEY: dict[str, Save] = {
    normalize_name(name + suffix): save
    for abbreviation, save in SAVES_BY_ABBREVIATION.items()
    for name in (save, abbreviation)
    for suffix in ("", " save")
}
_SKILLS_BY_KEY = {normalize_name(name): skill for name, skill in SKILLS.items()}
_INITIATIVE_KEY = normalize_name(INITIATIVE)


class CheckResult(NamedTuple):
    is_success: bool
    summary: Text
    breakdown: Text


@dataclass(frozen=True, slots=True)
class Check:
    """A d20 roll that a character has yet to make. A `face` is the result of the die."""

    stats: VitalityStats
    name: str
    modifiers: Modifiers
    is_save: bool

    @property
    def bonus(self) -> int:
        return sum_modifiers(self.modifiers)

    def require_possible(self) -> None:
        """Raise `UserError` unless the character can act or, for a save, is alive."""
        self.stats.require_alive()
        if not self.is_save:
            self.stats.require_able()

    def is_automatic(self, face: int) -> bool:
        """Return whether `face` decides the check whatever the DC, as it can only for a save."""
        return self.is_save and face in {NATURAL_FAILURE, NATURAL_SUCCESS}

    def meets_dc(self, dc: int, face: int) -> bool:
        if self.is_automatic(face):
            return face == NATURAL_SUCCESS
        return face + self.bonus >= dc

    def beats_check(self, other: Check, face: int, other_face: int) -> bool:
        """Return whether this check has the higher total or, in a tie, the higher bonus."""
        return (face + self.bonus, self.bonus) > (other_face + other.bonus, other.bonus)

    def roll_against(self, dc: int) -> CheckResult:
        """Roll this check against `dc`, as one step of another action."""
        face = d20.roll_d20(self.stats.dice)
        is_success = self.meets_dc(dc, face)
        outcome = "made" if is_success else "failed"
        breakdown = t"{self.format_labelled_breakdown(face)} against DC {dc}, {outcome}"
        return CheckResult(is_success, t"{self.summarize_roll(face)} against DC {dc}", breakdown)

    def summarize_roll(self, face: int) -> RollSummary:
        return RollSummary(face, self.bonus, self.stats.has_hidden_rolls)

    def format_breakdown(self, face: int) -> Text:
        return d20.format_d20_breakdown(face, self.modifiers, is_secret=self.stats.has_hidden_rolls)

    def format_labelled_breakdown(self, face: int) -> Text:
        """Return the breakdown, preceded by the names of the character and the check."""
        return t"{self.stats.name}, {self.name}: {self.format_breakdown(face)}"


def list_check_names(stats: VitalityStats) -> list[str]:
    """Return the abilities, the saves, the sheet's skills, initiative and the other skills."""
    return list(dict.fromkeys([*ABILITIES, *SAVES, *stats.sheet.skills, INITIATIVE, *SKILLS]))


def is_reserved_name(name: str) -> bool:
    """Return whether `name` is an ability, a save or initiative, and so cannot name a skill."""
    key = normalize_name(name)
    return key in ABILITIES_BY_KEY or key in SAVES_BY_KEY or key == _INITIATIVE_KEY


def get_canonical_skill_name(skill_name: str) -> str:
    """Return the canonical spelling of `skill_name`, or `skill_name` if it is unknown."""
    skill = _SKILLS_BY_KEY.get(normalize_name(skill_name))
    return skill.name if skill else skill_name


def build_check(stats: VitalityStats, check_name: str, modifier: int = 0) -> Check:
    """Return the character's check for `check_name`, with effects and `modifier` added.

    Raises `UserError` if `check_name` is not an ability, a save, initiative or a skill.
    """
    name = _resolve_check_name(stats, check_name)
    key = normalize_name(name)
    sheet = stats.sheet
    save = SAVES_BY_KEY.get(key)
    if ability := ABILITIES_BY_KEY.get(key):
        name = ability
        modifiers = stats.list_ability_modifiers(ability)
    elif save:
        name = save
        modifiers = [(sheet.saves.get(save, 0), save)]
        modifiers += stats.list_temporary_modifiers(ABILITIES_BY_SAVE[save])
    elif key == _INITIATIVE_KEY:
        name = INITIATIVE
        modifiers = stats.list_ability_modifiers("DEX")
        modifiers += filter_nonzero((sheet.initiative_modifier, "initiative"))
    else:
        modifiers = _list_skill_modifiers(stats, name)
    modifiers += sheet.list_effect_modifiers("saves" if save else "checks")
    modifiers += filter_nonzero((modifier, "modifier"))
    return Check(stats, name, modifiers, is_save=save is not None)


def _resolve_check_name(stats: VitalityStats, query: str) -> str:
    """Return the full name that `query` matches, or raise `NameResolutionError`.

    A partial name never matches a skill that is only on a secret sheet.
    """
    if is_reserved_name(query):
        return query
    key = normalize_name(query)
    for skill_name in stats.sheet.skills:
        if normalize_name(skill_name) == key:
            return skill_name
    if key in _SKILLS_BY_KEY or find_key_ability(query):
        return get_canonical_skill_name(query)
    book_names = [*ABILITIES, *SAVES, INITIATIVE, *SKILLS]
    names = book_names if stats.is_secret else list_check_names(stats)
    hint = "Name an ability, a save or a skill."
    return match_name(query, names, f"{stats.name} has no throw for", hint)


def _list_skill_modifiers(stats: VitalityStats, skill_name: str) -> Modifiers:
    """Return the sheet's total for `skill_name`, or the key ability's bonus if it has none."""
    ability = find_key_ability(skill_name)
    if skill_name not in stats.sheet.skills:
        return stats.list_ability_modifiers(ability) if ability else []
    temporary_modifiers = stats.list_temporary_modifiers(ability) if ability else []
    return [(stats.sheet.skills[skill_name], skill_name), *temporary_modifiers]


def find_key_ability(skill_name: str) -> Ability | None:
    """Return the key ability of `skill_name`. "Knowledge (xenology)" has that of "Knowledge"."""
    general_name, _, _ = skill_name.partition("(")
    skill = _SKILLS_BY_KEY.get(normalize_name(general_name))
    return skill.ability if skill else None
