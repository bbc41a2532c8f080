"""The mechanics of the Skill Throw, which is also the saving throw."""

from dataclasses import dataclass

from rules.core import d20
from rules.core.modifiers import Modifiers, ModifierText, filter_nonzero, sum_modifiers
from rules.core.results import ActionResult
from rules.core.roll_summaries import format_success_mark
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers.encumbrance import get_overload
from rules.troopers.house_rules import IS_VERY_COLD
from rules.troopers.skills import ATTRIBUTE_SAVES, ATTRIBUTE_SKILLS, SHIP_WEAPONS
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, UNARMOURED_AC, Attribute, Skill, get_level_entry

NATURAL_FAILURE = 1
NATURAL_SUCCESS = 20
UNNAMED_OPPONENT = "Opponent"


@dataclass(frozen=True, slots=True)
class SkillThrow:
    """A throw whose die has not been rolled yet."""

    stats: TroopersStats
    name: str
    modifiers: Modifiers
    target_number: int
    is_attack_roll: bool = False
    """Whether `target_number` is an armour class, and not the character's Skill Throw."""

    def get_margin(self, face: int) -> int:
        """Return the total less the target. A natural 1 always fails, and a 20 never does."""
        margin = face + sum_modifiers(self.modifiers) - self.target_number
        if face == NATURAL_FAILURE:
            return min(margin, -1)
        if face == NATURAL_SUCCESS:
            return max(margin, 0)
        return margin

    def roll_die(self, manual_roll: int | None = None) -> ThrowResult:
        """Roll the d20, or use `manual_roll` as its face."""
        face = d20.roll_d20(self.stats.dice, manual_roll)
        return ThrowResult(self, face, self.get_margin(face))


@dataclass(frozen=True, slots=True)
class ThrowResult:
    """A rolled throw. Its text omits the numbers of a secret character."""

    throw: SkillThrow
    face: int
    margin: int

    @property
    def is_success(self) -> bool:
        return self.margin >= 0

    def is_win_over(self, opposing_result: ThrowResult) -> bool:
        """Return whether this throw succeeded with a higher margin than `opposing_result`."""
        return self.is_success and self.margin > opposing_result.margin

    @property
    def breakdown(self) -> Text:
        """The die, the modifiers and the target number."""
        is_hidden = self.throw.stats.has_hidden_rolls
        total = d20.format_d20_breakdown(self.face, self.throw.modifiers, is_secret=is_hidden)
        return self._append_target_number(total)

    @property
    def summary(self) -> Text:
        """The die, the sum of the modifiers and the target number."""
        bonus = sum_modifiers(self.throw.modifiers)
        is_hidden = self.throw.stats.has_hidden_rolls
        roll = d20.format_d20_summary(self.face, bonus, is_secret=is_hidden)
        return self._append_target_number(roll)

    @property
    def named_summary(self) -> Text:
        """The summary of a throw that is one of several, or part of another action."""
        mark = format_success_mark(self.is_success)
        return t"{self.throw.stats.name}, {self.throw.name}: {self.summary} {mark}"

    def _append_target_number(self, total: Text) -> Text:
        if self.throw.stats.is_secret:
            return total
        is_natural = self.face in {NATURAL_FAILURE, NATURAL_SUCCESS}
        natural_suffix = f", a natural {self.face}" if is_natural else ""
        return t"{total} against {self.throw.target_number}{natural_suffix}"

    @property
    def named_breakdown(self) -> Text:
        """The whole throw on one line, for a throw that is part of another action."""
        outcome = "made" if self.is_success else "failed"
        return t"{self.throw.stats.name}, {self.throw.name}: {self.breakdown}, {outcome}"

    @property
    def degree_suffix(self) -> Text:
        """The success level or the margin of failure, in parentheses."""
        if self.throw.stats.is_secret:
            return t""
        return t" (level {self.margin + 1})" if self.is_success else t" (by {-self.margin})"


def build_skill_throw(
    stats: TroopersStats, skill: Skill, modifier: int = 0, difficulty: int = 0
) -> SkillThrow:
    """Return a throw for `skill`. `modifier` adds to the die, and `difficulty` to the target."""
    if skill.is_attack_roll:
        return _build_gunnery_throw(stats, skill, modifier, difficulty)
    modifiers = [
        (stats.get_bonus(skill.attribute), skill.attribute),
        *filter_nonzero(
            *_list_class_bonuses(stats, skill),
            (stats.sheet.skills.get(skill.name, 0), "skill"),
            (_get_cold_modifier(stats, skill), "cold"),
            (-get_overload(stats), "load"),
            (modifier, "modifier"),
        ),
        *stats.sheet.list_effect_modifiers("throws"),
    ]
    return SkillThrow(stats, skill.name, modifiers, stats.st + difficulty)


def build_attribute_throw(
    stats: TroopersStats, attribute: Attribute, modifier: int = 0
) -> SkillThrow:
    return build_skill_throw(stats, ATTRIBUTE_SKILLS[attribute], modifier)


def roll_attribute_throw(
    stats: TroopersStats, attribute: Attribute, modifier: int = 0
) -> ThrowResult:
    return build_attribute_throw(stats, attribute, modifier).roll_die()


def roll_attribute_save(
    stats: TroopersStats, attribute: Attribute, modifier: int = 0, difficulty: int = 0
) -> ThrowResult:
    """Roll a throw for `attribute` that includes the classes' bonuses against events."""
    return build_skill_throw(stats, ATTRIBUTE_SAVES[attribute], modifier, difficulty).roll_die()


def resolve_skill_throw(
    throw: SkillThrow, opposing_throw: SkillThrow | None = None, manual_roll: int | None = None
) -> ActionResult:
    """Roll `throw` as an action of its own, against `opposing_throw` if there is one.

    Raises `UserError` if both throws belong to one character.
    """
    name = throw.stats.name
    result = throw.roll_die(manual_roll)
    if not opposing_throw:
        return build_action_result(result)
    notes = [*list_target_notes(throw), *list_chance_notes(throw, opposing_throw)]
    if opposing_throw.stats.character is throw.stats.character:
        raise UserError(f"{name} can't throw against themselves.")
    opposing_result = opposing_throw.roll_die()
    is_win = result.is_win_over(opposing_result)
    outcome = "beats" if is_win else "does not beat"
    opponent_name = opposing_throw.stats.name
    if opponent_name == UNNAMED_OPPONENT:
        opponent_name = "the opponent"
    return ActionResult(
        t"**{name}, {throw.name}: {outcome} {opponent_name}**",
        [t"{rolled.named_breakdown}{rolled.degree_suffix}" for rolled in (result, opposing_result)],
        notes,
        summary=format_opposed_summary(result, opposing_result),
        is_success=is_win,
    )


def format_opposed_summary(result: ThrowResult, opposing_result: ThrowResult) -> list[Text]:
    return [result.summary, t"{opposing_result.throw.stats.name}: {opposing_result.summary}"]


def build_action_result(result: ThrowResult) -> ActionResult:
    """Return the description of an unopposed throw that is an action of its own."""
    throw = result.throw
    outcome = "success" if result.is_success else "failure"
    headline = t"**{throw.stats.name}, {throw.name}: {outcome}**{result.degree_suffix}"
    notes = [*list_target_notes(throw), *list_chance_notes(throw)]
    return ActionResult(
        headline, [result.breakdown], notes, summary=[result.summary], is_success=result.is_success
    )


def list_target_notes(throw: SkillThrow) -> list[Text]:
    """Return a note of the Skill Throw and any difficulty, or none for a secret character."""
    if throw.stats.is_secret:
        return []
    if throw.is_attack_roll:
        return [f"An attack roll. AC {UNARMOURED_AC} plus the difficulty is ours"]
    difficulty = filter_nonzero((throw.target_number - throw.stats.st, "difficulty"))
    return [f"Skill Throw {throw.stats.st}{ModifierText(difficulty)}"]


def list_chance_notes(
    throw: SkillThrow, opposing_throw: SkillThrow | None = None, *, is_tie_a_win: bool = False
) -> list[Text]:
    """Return a note of the chance of success, or none if it would reveal secret numbers."""
    if throw.stats.is_secret or (opposing_throw and opposing_throw.stats.is_secret):
        return []
    margins = {face: throw.get_margin(face) for face in d20.FACES}
    if not opposing_throw:
        return [d20.format_chance(lambda face: margins[face] >= 0)]
    required_lead = 0 if is_tie_a_win else 1
    required_margins = {
        face: max(0, opposing_throw.get_margin(face) + required_lead) for face in d20.FACES
    }
    return [
        d20.format_opposed_chance(
            lambda face, opposing_face: margins[face] >= required_margins[opposing_face]
        )
    ]


def _build_gunnery_throw(
    stats: TroopersStats, skill: Skill, modifier: int, difficulty: int
) -> SkillThrow:
    """Return the attack roll of a ship's weapons station. `difficulty` adds to the enemy's AC."""
    modules = stats.get_fitted_modules().values()
    modifiers = [
        (stats.bhb, "base"),
        *filter_nonzero(
            (stats.get_bonus(skill.attribute), skill.attribute),
            *_list_class_bonuses(stats, skill),
            (stats.sheet.skills.get(SHIP_WEAPONS, 0), "skill"),
            (max((module.hit_bonus for module in modules), default=0), "reticule"),
            (-get_overload(stats), "load"),
            (modifier, "modifier"),
        ),
        *stats.sheet.list_effect_modifiers("hit"),
    ]
    return SkillThrow(stats, skill.name, modifiers, UNARMOURED_AC + difficulty, is_attack_roll=True)


def _get_cold_modifier(stats: TroopersStats, skill: Skill) -> int:
    """Return the race's modifier for a very cold climate, which does not apply to saves."""
    modifier = stats.race.cold_modifier
    return modifier if modifier and not skill.is_event and stats.get_house_rule(IS_VERY_COLD) else 0


def _list_class_bonuses(stats: TroopersStats, skill: Skill) -> Modifiers:
    """Return the bonuses that the character's classes give to `skill`, including those of 0."""
    class_names = stats.sheet.careers
    bonuses = [(skill.class_bonuses.get(name, 0), name) for name in class_names]
    if skill.is_event:
        bonuses += [
            (CLASSES[name].save_bonuses.get(skill.attribute, 0), name) for name in class_names
        ]
    if skill.has_agent_bonus and (level := stats.get_level("Agent")):
        bonuses.append((get_level_entry(CLASSES["Agent"].skill_bonus, level), "skill bonus"))
    return bonuses
