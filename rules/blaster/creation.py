"""The wizard that creates a character of level 1."""

from collections.abc import Sequence
from itertools import permutations

from rules.blaster.benefits import roll_benefits
from rules.blaster.concepts import parse_concept
from rules.blaster.house_rules import RACE_MODIFIERS
from rules.blaster.sheet import Sheet
from rules.blaster.starting_gear import grant_starting_kit
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import (
    ATTRIBUTES,
    MEDICINE,
    PROFESSIONS,
    RACES,
    SCORE_NOTATION,
    SKILLS,
    Attribute,
    Profession,
    Race,
)
from rules.blaster.tasks import MAX_SPECIALITY_LENGTH, parse_speciality
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.wizard import Option, Question, TextField, Wizard, ask_choice
from rules.dice import roll_notation
from rules.dice.formatting import RollBreakdown
from rules.markdown import Text, join_text

type Scores = dict[Attribute, int]

_SPECIALITY_OPTIONS = (
    Option(MEDICINE, "Makes you a Doctor."),
    Option("Archaeology"),
    Option("Astrophysics"),
    Option("Biology"),
    Option("Chemistry"),
    Option("Robotics"),
)


def create_character(context: RulesContext, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
    """Roll the scores, ask for the player's choices, and roll the benefits.

    `concept` is as for `parse_concept`. The player chooses whatever it omits.
    """
    sheet = Sheet()
    stats = BlasterStats.from_sheet(sheet, context)
    rolls = [roll_notation(SCORE_NOTATION, context.dice).outcomes[0] for _ in ATTRIBUTES]
    totals = [roll.total for roll in rolls]
    rolls_line = join_text(", ", (t"{RollBreakdown(roll)} = **{roll.total}**" for roll in rolls))

    race_name, profession_name = parse_concept(concept) if concept else ("", "")
    sheet.profession = profession_name or (yield from _choose_profession(totals, [rolls_line]))
    profession = PROFESSIONS[sheet.profession]
    sheet.scores = yield from _choose_scores(totals, profession, [rolls_line])
    yield from _choose_race(stats, race_name, [profession.name, _format_scores(sheet.scores)])
    history = [f"{sheet.race} {profession.name}", _format_scores(sheet.scores)]
    if profession.speciality_bonus:
        sheet.speciality = yield from _choose_speciality(history)

    benefit_lines = yield from roll_benefits(stats, profession, history)
    kit_lines = grant_starting_kit(stats, profession)
    return stats.build_new_character([rolls_line, *benefit_lines, *kit_lines])


def _format_scores(scores: Scores) -> str:
    return " · ".join(f"{attribute} {scores[attribute]}" for attribute in ATTRIBUTES)


def _choose_profession(totals: Sequence[int], history: Sequence[Text]) -> Wizard[str]:
    """The default best suits `totals` in their rolled order, so the dice can make the choice."""
    scores = dict(zip(ATTRIBUTES, totals, strict=True))
    professions = sorted(
        PROFESSIONS.values(),
        key=lambda profession: [scores[attribute] for attribute in profession.attribute_priority],
        reverse=True,
    )
    options = [
        Option(profession.name, "; ".join(profession.list_features())) for profession in professions
    ]
    return (yield from ask_choice("profession", "Which profession?", options, history))


def _choose_scores(
    totals: Sequence[int], profession: Profession, history: Sequence[Text]
) -> Wizard[Scores]:
    """Offer each distinct assignment of `totals`. The default follows the profession's priority."""
    assignments = (
        dict(zip(profession.attribute_priority, ordered_totals, strict=True))
        for ordered_totals in permutations(sorted(totals, reverse=True))
    )
    scores_by_label = {_format_scores(scores): scores for scores in assignments}
    options = [Option(label) for label in scores_by_label]
    label = yield from ask_choice("scores", "Where do the scores go?", options, history)
    return scores_by_label[label]


def _choose_race(stats: BlasterStats, race_name: str, history: Sequence[Text]) -> Wizard[None]:
    """Set the race, asking unless `race_name` is given, and apply any `RACE_MODIFIERS`.

    The default follows from the scores, so that it varies without a die that drafts would replay.
    """
    has_modifiers = stats.get_house_rule(RACE_MODIFIERS)
    sheet = stats.sheet
    races = list(RACES.values())
    races.insert(0, races.pop(sum(sheet.scores.values()) % len(races)))
    options = [_build_race_option(race, has_modifiers=has_modifiers) for race in races]
    sheet.race = race_name or (yield from ask_choice("race", "Which race?", options, history))
    if has_modifiers:
        race = RACES[sheet.race]
        for attribute, bonus in race.score_bonuses.items():
            sheet.scores[attribute] += bonus
        for skill in SKILLS:
            sheet.adjust_rank(skill, race.skill_bonus)


def _build_race_option(race: Race, *, has_modifiers: bool) -> Option:
    if has_modifiers:
        return Option(race.name, f"{race.traits} {race.format_modifiers()} (ours).")
    return Option(race.name, race.traits)


def _choose_speciality(history: Sequence[Text]) -> Wizard[str]:
    """Accept one of the suggested specialities, or any other through a form."""
    fields = [TextField("Your speciality", "Linguistics", max_length=MAX_SPECIALITY_LENGTH)]
    prompt = "Which speciality, at +4?"
    answer = yield Question("speciality", prompt, _SPECIALITY_OPTIONS, fields, history)
    return parse_speciality(answer if isinstance(answer, str) else answer[0])
