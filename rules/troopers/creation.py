"""Creating a character at level 1."""

from collections.abc import Sequence
from copy import deepcopy

from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.inventory import build_money_stack
from rules.core.modifiers import ModifierText
from rules.core.wizard import Option, Wizard, ask_choice
from rules.markdown import Text, join_text
from rules.troopers.classes import MAX_ZEALOT_TROOPER_LEVEL, find_class_error
from rules.troopers.house_rules import ROLL_FIRST_HIT_DIE
from rules.troopers.level_choices import ask_class_choices
from rules.troopers.races import (
    apply_race_modifiers,
    can_be_zealot,
    format_race,
    set_starting_scores,
)
from rules.troopers.sheet import Career, Sheet
from rules.troopers.starting_gear import buy_starting_kit
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import (
    ATTRIBUTES,
    AVERAGE_SCORE,
    CLASSES,
    RACES,
    SCORE_SETS,
    UNARMOURED_AC,
    CharacterClass,
    Race,
    Scores,
)

ZEALOT_OPTION = Option("Zealot…", "STR +2, CHA −2, on top of a race")

_ROLL_SCORES_OPTION = Option("Roll 3d6 in order", "Let the dice say who you are.")
_RANDOM_SET_OPTION = Option("Any set", "The dice choose a set, and it is assigned for you.")
_RANDOM_RACE_OPTION = Option("Any race", "The dice choose.")
_CREDITS_PER_DIE_POINT = 1_000
_SECOND_ATTRIBUTE_CANDIDATE_COUNT = 3
"""How many of a class's priorities, after the first, can get a random set's second score."""
_RARE_CLASSES_BY_RACE = {"Lur": "Pilot"}
"""The combinations that the book allows but calls rare. The dice do not choose them."""


def create_character(
    context: RulesContext, class_name: str | None, race_sheet: Sheet | None = None, level: int = 1
) -> Wizard[NewCharacter[Sheet]]:
    """Ask for the scores, race, class and gear.

    `class_name` presets the class, and `race_sheet` the race and the creed. Only the races that
    can reach `level` in the class are offered.
    """
    stats = TroopersStats.from_sheet(Sheet(), context)
    sheet = stats.sheet

    options = _list_score_options(is_class_preset=bool(class_name))
    method_label = yield from ask_choice("scores", "Where do your scores come from?", options)
    is_random_set = method_label == _RANDOM_SET_OPTION.label
    if is_random_set:
        method_label = _choose_randomly(context, list(SCORE_SETS))
    score_set = SCORE_SETS.get(method_label)
    scores: Scores = {}
    if not score_set:
        scores = {attribute: sum(context.dice(3, 6)) for attribute in ATTRIBUTES}
    score_summary = t"Rolled {_format_scores(scores)}" if scores else t"{method_label} scores"

    if race_sheet:
        sheet.race = race_sheet.race
        sheet.is_zealot = race_sheet.is_zealot
    else:
        yield from _ask_race(stats, class_name, level, scores, [score_summary])
    if not class_name:
        class_name = yield from _ask_class(stats, scores, [score_summary, format_race(sheet)])
    character_class = CLASSES[class_name]
    sheet.careers = {class_name: Career()}
    sheet.advancing_class = class_name
    description = f"{format_race(sheet)} {class_name}"

    if score_set and is_random_set:
        presets = list(_build_score_presets(score_set, character_class).values())
        scores = _choose_randomly(context, presets[:_SECOND_ATTRIBUTE_CANDIDATE_COUNT])
    elif score_set:
        scores = yield from _ask_scores(score_set, character_class, [score_summary, description])
    set_starting_scores(sheet, scores)
    history = [_format_scores(sheet.scores), description]
    yield from ask_class_choices(stats, class_name, history)

    rolls = [_roll_hit_points(stats, character_class), _roll_credits(stats)]
    new_character = yield from _ask_gear(stats, [*history, *rolls])
    new_character.creation_log = [t"Scores: {method_label}", *rolls]
    return new_character


def _choose_randomly[T](context: RulesContext, candidates: Sequence[T]) -> T:
    [face] = context.dice(1, len(candidates))
    return candidates[face - 1]


def _format_scores(scores: Scores) -> Text:
    return join_text(" · ", (f"{attribute} {scores[attribute]}" for attribute in ATTRIBUTES))


def _list_score_options(*, is_class_preset: bool) -> list[Option]:
    set_options = [
        Option(name, f"Assign {', '.join(map(str, score_set))}.")
        for name, score_set in SCORE_SETS.items()
    ]
    if is_class_preset:  # scores that are rolled in order may not suit that class
        return [_RANDOM_SET_OPTION, *set_options, _ROLL_SCORES_OPTION]
    return [_ROLL_SCORES_OPTION, *set_options]


def _ask_race(
    stats: TroopersStats,
    class_name: str | None,
    level: int,
    rolled_scores: Scores,
    history: Sequence[Text],
) -> Wizard[None]:
    """Set the race and the creed. `rolled_scores` is empty if the scores are assigned later."""
    sheet = stats.sheet
    races = [race for race in RACES.values() if class_name not in race.barred_classes]
    zealot_options = [ZEALOT_OPTION]
    if class_name and level > 1:
        races = [
            race for race in races if not find_class_error(Sheet(race=race.name), class_name, level)
        ]
        if find_class_error(Sheet(is_zealot=True), class_name, level):
            zealot_options = []
    options = [
        _RANDOM_RACE_OPTION,
        *(_build_race_option(race, class_name, rolled_scores, is_zealot=False) for race in races),
        *zealot_options,
    ]
    label = yield from ask_choice("race", "Which race?", options, history)
    if label == _RANDOM_RACE_OPTION.label:
        common_names = [race.name for race in races if not _is_rare_class(race, class_name)]
        label = _choose_randomly(stats.context, common_names)
    sheet.is_zealot = label == ZEALOT_OPTION.label
    if sheet.is_zealot:
        options = [
            _build_race_option(race, class_name, rolled_scores, is_zealot=True)
            for race in races
            if can_be_zealot(race)
        ]
        label = yield from ask_choice("zealot", "A Zealot of which race?", options, history)
    sheet.race = RACES[label].name


def _is_rare_class(race: Race, class_name: str | None) -> bool:
    return class_name is not None and _RARE_CLASSES_BY_RACE.get(race.name) == class_name


def _build_race_option(
    race: Race, class_name: str | None, rolled_scores: Scores, *, is_zealot: bool
) -> Option:
    phrases = _list_score_changes(race, rolled_scores, is_zealot=is_zealot)
    if not phrases:
        phrases.append("Scores as they are")
    if race.ac > UNARMOURED_AC:
        phrases.append(f"AC {race.ac}")
    if race.dr:
        phrases.append(f"DR {race.dr}")
    if class_name in race.martial_arts_classes:
        phrases.append("Martial Arts")
    elif race.martial_arts_classes and not class_name:
        phrases.append(f"Martial Arts if {'/'.join(race.martial_arts_classes)}")
    if _is_rare_class(race, class_name):
        phrases.append(f"rarely a {class_name}")
    if race.name == "Rackni":
        phrases.append("walks on walls")
    if race.name == "Synthetic":
        phrases.append("never psychic")
    if race.barred_classes:
        phrases.append(f"no {' or '.join(race.barred_classes)}")
    if is_zealot and "Trooper" not in race.barred_classes:
        phrases.append(f"Trooper {MAX_ZEALOT_TROOPER_LEVEL} at most")
    return Option(race.name, ", ".join(phrases))


def _list_score_changes(race: Race, rolled_scores: Scores, *, is_zealot: bool) -> list[str]:
    """Return phrases such as "STR 12→16" or, if `rolled_scores` is empty, "STR +4"."""
    scores = rolled_scores or dict.fromkeys(ATTRIBUTES, AVERAGE_SCORE)
    phrases = []
    for attribute, new_score in apply_race_modifiers(scores, race, is_zealot=is_zealot).items():
        old_score = scores[attribute]
        if new_score != old_score:
            change = f"{old_score}→{new_score}" if rolled_scores else f"{new_score - old_score:+}"
            phrases.append(f"{attribute} {change}")
    return phrases


def _ask_class(stats: TroopersStats, rolled_scores: Scores, history: Sequence[Text]) -> Wizard[str]:
    """Return the chosen class's name. The best prime attribute is first, a rare class last."""
    scores: Scores = {}
    if rolled_scores:
        scores = apply_race_modifiers(rolled_scores, stats.race, is_zealot=stats.sheet.is_zealot)
    classes = [CLASSES[name] for name in CLASSES if not find_class_error(stats.sheet, name, 1)]
    classes.sort(key=lambda character_class: -scores.get(character_class.prime_attribute, 0))
    classes.sort(key=lambda character_class: _is_rare_class(stats.race, character_class.name))
    options = [
        _build_class_option(character_class, stats.race, scores) for character_class in classes
    ]
    return (yield from ask_choice("class", "Which class?", options, history))


def _build_class_option(character_class: CharacterClass, race: Race, scores: Scores) -> Option:
    attribute = character_class.prime_attribute
    description = (
        f"{attribute} {scores.get(attribute, 'first')}, d{character_class.hit_die_sides} HP, "
        f"ST {character_class.get_st(1)}. {character_class.summary}"
    )
    if character_class.name in race.martial_arts_classes:
        description += " Martial Arts."
    if _is_rare_class(race, character_class.name):
        description += f" Rare for a {race.name}."
    return Option(character_class.name, description)


def _build_score_presets(
    score_set: tuple[int, ...], character_class: CharacterClass
) -> dict[str, Scores]:
    """Return an assignment of `score_set` for each choice of the second attribute, by label."""
    first, *others = character_class.attribute_priorities
    presets: dict[str, Scores] = {}
    for second in others:
        order = (first, second, *(attribute for attribute in others if attribute != second))
        presets[f"{first}, then {second}"] = dict(zip(order, score_set, strict=True))
    return presets


def _ask_scores(
    score_set: tuple[int, ...], character_class: CharacterClass, history: Sequence[Text]
) -> Wizard[Scores]:
    """Assign `score_set` to the attributes. A preset order saves the user five questions."""
    priorities = character_class.attribute_priorities
    presets = _build_score_presets(score_set, character_class)
    options = [Option(label, str(_format_scores(preset))) for label, preset in presets.items()]
    options.append(Option("One by one", "Place each number yourself."))
    label = yield from ask_choice("order", "Where do the best scores go?", options, history)
    if label in presets:
        return presets[label]

    scores: Scores = {}
    unassigned = {ATTRIBUTES[attribute]: attribute for attribute in priorities}
    for score in score_set:
        options = [Option(full_name) for full_name in unassigned]
        prompt = f"Which attribute is {score}?"
        assigned = " · ".join(f"{attribute} {value}" for attribute, value in scores.items())
        step_history = [*history, assigned] if assigned else history
        label = yield from ask_choice(f"place {score}", prompt, options, step_history)
        scores[unassigned.pop(label)] = score
    return scores


def _roll_hit_points(stats: TroopersStats, character_class: CharacterClass) -> Text:
    sides = character_class.hit_die_sides
    face = stats.dice(1, sides)[0] if stats.get_house_rule(ROLL_FIRST_HIT_DIE) else sides
    stats.sheet.hit_dice = [face]
    con_modifier = ModifierText([(stats.get_base_bonus("CON"), "CON")])
    return t"HP: d{sides} ({face}){con_modifier} = **{stats.max_hp}**"


def _roll_credits(stats: TroopersStats) -> Text:
    faces = stats.dice(3, 6)
    amount = sum(faces) * _CREDITS_PER_DIE_POINT
    stats.gear.add_stack(build_money_stack(amount))
    face_list = ", ".join(map(str, faces))
    return t"Credits: 3d6 ({face_list}) × {_CREDITS_PER_DIE_POINT:,} = **{amount:,}**"


def _ask_gear(stats: TroopersStats, history: Sequence[Text]) -> Wizard[NewCharacter[Sheet]]:
    """Return the character with the starting kit, or with all credits and no gear."""
    equipped = TroopersStats(deepcopy(stats.character), stats.context)
    item_names = ", ".join(item.name for item in buy_starting_kit(equipped))
    kit_option = Option("Take the kit", f"{item_names}. {equipped.gear.credits:,} Cr left.")
    shopping_option = Option(
        "Go shopping", f"Keep all {stats.gear.credits:,} Cr, and choose for yourself."
    )
    options = [kit_option, shopping_option]
    label = yield from ask_choice("gear", "What do you carry?", options, history)
    needs_shopping = label == shopping_option.label
    chosen = stats if needs_shopping else equipped
    stacks = list(chosen.gear.stacks.values())
    return NewCharacter(chosen.sheet, stacks, needs_shopping=needs_shopping)
