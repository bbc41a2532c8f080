"""Gaining skills in a career, from the skill tables, cascades and automatic skills."""

from collections.abc import Mapping, Sequence
from functools import cache

from rules.core.wizard import Option, Wizard
from rules.traveller.attack_modifiers import UNTRAINED_ATTACKER_DM, UNTRAINED_DEFENDER_DM
from rules.traveller.characteristics import Scores
from rules.traveller.creation_state import CreationState, QuestionKey
from rules.traveller.equipment import WEAPONS, is_trained_with
from rules.traveller.skills import sort_skill_names
from rules.traveller.tables import CAREERS, CASCADES, SKILLS, Career, SkillTable
from rules.traveller.throw_2d6 import roll_die

MIN_HIGHER_EDUCATION_EDU = 8

_UNTRAINED_WARNING = (
    f"Untrained: −{-UNTRAINED_ATTACKER_DM} to hit, and +{UNTRAINED_DEFENDER_DM} to be hit."
)


def roll_skills(state: CreationState, roll_count: int) -> Wizard[None]:
    """Make `roll_count` rolls, each on the skill table that the player chooses."""
    for roll_number in range(1, roll_count + 1):
        has_higher_education = state.scores["Edu"] >= MIN_HIGHER_EDUCATION_EDU
        options = _list_table_options(state.career.name, state.term_count, has_higher_education)
        prompt = t"Term {state.term_count + 1}, skill {roll_number} of {roll_count}: which table?"
        label = yield from state.ask_question(QuestionKey.SKILL_TABLE, prompt, options)
        roll = roll_die(state.dice)
        entry = state.career.skill_tables[SkillTable(label)][roll - 1]
        state.log.append(t"{label} ({roll}): **{entry}**")
        yield from _learn_entry(state, entry)


def grant_automatic_skill(state: CreationState) -> Wizard[None]:
    """Apply the career's automatic skill for the rank just reached, or for joining."""
    if entry := state.career.automatic_skills.get(state.rank):
        state.log.append(t"Automatic: **{entry}**")
        yield from _learn_entry(state, entry)


def list_skill_options(
    names: tuple[str, ...], scores: Scores, skills: Mapping[str, int]
) -> list[Option]:
    """Return an option for each skill or weapon in `names`, starting with those in `skills`."""
    options_by_name = _build_skill_options(names, scores["Str"], scores["Dex"])
    known_options = [
        Option(name, f"You have {name}-{skills[name]}. {options_by_name[name].description}")
        for name in sort_skill_names(skills)
        if name in options_by_name
    ]
    new_options = [option for name, option in options_by_name.items() if name not in skills]
    return known_options + new_options


def list_weapon_options(
    names: tuple[str, ...], scores: Scores, skills: Mapping[str, int], career: Career | None
) -> list[Option]:
    """Return an option to own each weapon in `names`. Untrained ones come last, with a warning."""
    trained_options = []
    untrained_options = []
    for option in list_skill_options(names, scores, skills):
        if is_trained_with(WEAPONS[option.label], skills, career):
            trained_options.append(option)
        else:
            description = f"{_UNTRAINED_WARNING} {option.description}"
            untrained_options.append(Option(option.label, description))
    return trained_options + untrained_options


def _learn_entry(state: CreationState, entry: str) -> Wizard[None]:
    """Apply the table entry `entry`. If it is a cascade, ask for the specific skill first."""
    if entry in CASCADES:
        options = list_skill_options(CASCADES[entry], state.scores, state.skills)
        entry = yield from state.ask_question(QuestionKey.CASCADE, t"{entry}: which one?", options)
    state.apply_entry(entry)


@cache
def _build_skill_options(
    names: tuple[str, ...], strength: int, dexterity: int
) -> Mapping[str, Option]:
    """Return the option for each of `names`. Weapons with a negative DM come last."""
    options: dict[str, Option] = {}
    penalized_options: dict[str, Option] = {}
    for name in names:
        if not (weapon := WEAPONS.get(name)):
            options[name] = Option(name, SKILLS[name].description)
            continue
        dm = weapon.get_score_dm(strength if weapon.is_melee else dexterity)
        dm_text = f", {dm:+} for your {weapon.characteristic}".replace("-", "−") if dm else ""
        option = Option(name, f"{weapon.wound_dice_count}D wounds{dm_text}.")
        if dm < 0:
            penalized_options[name] = option
        else:
            options[name] = option
    return options | penalized_options


@cache
def _list_table_options(
    career_name: str, term_count: int, has_higher_education: bool
) -> Sequence[Option]:
    """Return the available tables. The default rotates by term, so that it gives varied skills."""
    options = [
        Option(table.value, ", ".join(entries), index)
        for index, (table, entries) in enumerate(CAREERS[career_name].skill_tables.items())
        if has_higher_education or table is not SkillTable.HIGHER_EDUCATION
    ]
    default_option = options.pop((term_count + 1) % len(options))
    return [default_option, *options]
