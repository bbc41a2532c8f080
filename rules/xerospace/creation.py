"""Creating a Gator. Each trait, skill and mutation can be chosen or rolled."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.wizard import Option, Wizard, ask_choice
from rules.dice import DiceRoller
from rules.dice.rng import choose_randomly
from rules.markdown import Text
from rules.xerospace.sheet import Sheet
from rules.xerospace.tables import (
    ABILITIES,
    ABILITY_NAMES_BY_TRAIT,
    MAX_SCORE,
    MUTATIONS,
    SKILLS,
    SUB_TRAITS,
    TRAITS,
)

_STRONG_TRAIT_SCORE = 7
_ORDINARY_TRAIT_SCORE = 6
_WEAK_TRAIT_SCORE = 5
_STRONG_TRAIT_COUNT = 2
_WEAK_TRAIT_COUNT = 2
_SKILL_COUNT = 5
_MUTATION_COUNT = 2
_MAX_SKILLS_PER_TRAIT = 3
_ROLL_OPTION = Option("Roll", "Let the dice decide.")


def create_character(context: RulesContext) -> Wizard[NewCharacter[Sheet]]:
    """Ask for the strong and weak traits, the skills and the mutations of a new Gator."""
    dice = context.dice
    history: list[Text] = []
    strong_traits = yield from _select_names(
        "Strong trait",
        _STRONG_TRAIT_COUNT,
        partial(_exclude_names, TRAITS),
        partial(_roll_trait, dice),
        history,
    )
    weak_traits = yield from _select_names(
        "Weak trait",
        _WEAK_TRAIT_COUNT,
        partial(_exclude_names, _exclude_names(TRAITS, strong_traits)),
        partial(_roll_trait, dice),
        history,
    )
    creation_log = list(history)
    skill_names = yield from _select_names(
        "Skill", _SKILL_COUNT, _list_skill_candidates, partial(roll_ability, dice, TRAITS), history
    )
    mutation_names = yield from _select_names(
        "Mutation",
        _MUTATION_COUNT,
        partial(_exclude_names, MUTATIONS),
        partial(roll_ability, dice, SUB_TRAITS),
        history,
    )
    ability_names = [*skill_names, *mutation_names]
    sheet = Sheet(
        traits=_build_trait_scores(strong_traits, weak_traits, ability_names),
        skills=dict.fromkeys(ability_names, 1),
    )
    return NewCharacter(sheet, creation_log=creation_log)


def roll_ability(dice: DiceRoller, traits: Sequence[str], candidates: Collection[str]) -> str:
    """Roll one of `traits` and then one of its abilities, until the result is in `candidates`."""
    while True:
        trait = choose_randomly(dice, traits)
        ability_name = choose_randomly(dice, ABILITY_NAMES_BY_TRAIT[trait])
        if ability_name in candidates:
            return ability_name


def build_option(name: str) -> Option:
    """Return the wizard option for the trait, skill or mutation called `name`."""
    if skill := ABILITIES.get(name):
        return Option(name, f"{skill.trait}. {skill.description}")
    return Option(name, ", ".join(ABILITY_NAMES_BY_TRAIT[name]))


def _select_names(
    noun: str,
    count: int,
    list_candidates: Callable[[list[str]], list[str]],
    roll_name: Callable[[Collection[str]], str],
    history: list[Text],
) -> Wizard[list[str]]:
    """Ask for `count` names, and append a summary of them to `history`.

    `list_candidates` takes the names selected so far, and `roll_name` takes the candidates.
    """
    selected_names: list[str] = []
    summary_lines: list[Text] = []
    for position in range(1, count + 1):
        candidates = list_candidates(selected_names)
        options = [_ROLL_OPTION, *map(build_option, candidates)]
        prompt = f"{noun} {position} of {count}"  # also the question's persisted key
        answer = yield from ask_choice(prompt, prompt, options, [*history, *summary_lines])
        selected_names.append(answer if answer in candidates else roll_name(candidates))
        summary_lines = [f"{noun}s: {', '.join(selected_names)}"]
    history += summary_lines
    return selected_names


def _roll_trait(dice: DiceRoller, candidates: Collection[str]) -> str:
    while True:
        trait = choose_randomly(dice, TRAITS)
        if trait in candidates:
            return trait


def _exclude_names(names: Iterable[str], excluded_names: Collection[str]) -> list[str]:
    return [name for name in names if name not in excluded_names]


def _list_skill_candidates(selected_names: Collection[str]) -> list[str]:
    counts_by_trait = Counter(SKILLS[name].trait for name in selected_names)
    return [
        name
        for name in _exclude_names(SKILLS, selected_names)
        if counts_by_trait[SKILLS[name].trait] < _MAX_SKILLS_PER_TRAIT
    ]


def _build_trait_scores(
    strong_traits: Iterable[str], weak_traits: Iterable[str], ability_names: Iterable[str]
) -> dict[str, int]:
    """Return every score. Each ability adds 1 to its trait, and sub-traits start at Psionic."""
    counts_by_trait = Counter(ABILITIES[name].trait for name in ability_names)
    scores = dict.fromkeys(TRAITS, _ORDINARY_TRAIT_SCORE)
    scores |= dict.fromkeys(strong_traits, _STRONG_TRAIT_SCORE)
    scores |= dict.fromkeys(weak_traits, _WEAK_TRAIT_SCORE)
    for trait in TRAITS:
        scores[trait] += counts_by_trait[trait]
    for sub_trait in SUB_TRAITS:
        scores[sub_trait] = min(scores["Psionic"] + counts_by_trait[sub_trait], MAX_SCORE)
    return scores
