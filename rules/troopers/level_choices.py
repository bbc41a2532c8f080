"""The choices that come with a level: a Pilot's type, a specialty, skills and psychic powers.

Each wizard stores its answers on the sheet. `history` is shown with its questions.
"""

from collections.abc import Sequence

from rules.core.wizard import Option, Question, TextField, Wizard, ask_choice
from rules.markdown import Text
from rules.troopers.classes import can_be_psychic
from rules.troopers.equipment import WEAPONS
from rules.troopers.sheet import PilotType, Sheet
from rules.troopers.skills import HAND_TO_HAND, MAX_SKILL_NAME_LENGTH, parse_skill_name
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import (
    CLASSES,
    POWER_COUNTS,
    POWERS,
    SKILLS,
    get_extended_counts,
    get_level_entry,
)
from rules.troopers.weapons import get_weapons

_TRUE_PILOT_OPTION = Option("True Pilot", "Oort Gas and no implants. May become psychic.")
_FREE_PILOT_OPTION = Option("Free Pilot", "Implants that someone else owns. Never psychic.")
_PILOT_TYPES_BY_LABEL: dict[str, PilotType] = {
    _TRUE_PILOT_OPTION.label: "True",
    _FREE_PILOT_OPTION.label: "Free",
}
_MIN_STR_TO_SUGGEST_AUTO_GUN = 6


def ask_class_choices(
    stats: TroopersStats, class_name: str, history: Sequence[Text]
) -> Wizard[None]:
    """Ask for the choices of the level in `class_name` that the character has just gained."""
    if class_name == "Pilot" and not stats.sheet.pilot_type:
        yield from _ask_pilot_type(stats.sheet, history)
    elif class_name == "Mercenary":
        yield from _ask_specialty(stats, history)
    elif class_name == "Hunter":
        yield from _ask_skills(stats, history)


def ask_psychic_choices(stats: TroopersStats, history: Sequence[Text]) -> Wizard[None]:
    """Offer an eligible character the awakening, and ask a psychic for any new powers."""
    if not stats.sheet.is_psychic and can_be_psychic(stats):
        yield from _ask_awakening(stats, history)
    if stats.sheet.is_psychic:
        yield from _ask_powers(stats, history)


def _ask_pilot_type(sheet: Sheet, history: Sequence[Text]) -> Wizard[None]:
    options = []
    if sheet.race != "Synthetic":
        options.append(_TRUE_PILOT_OPTION)
    if not sheet.is_psychic:
        options.append(_FREE_PILOT_OPTION)
    label = yield from ask_choice("pilot", "Which kind of Pilot?", options, history)
    sheet.pilot_type = _PILOT_TYPES_BY_LABEL[label]


def _ask_specialty(stats: TroopersStats, history: Sequence[Text]) -> Wizard[None]:
    """List the suggested weapon first, then the carried weapons, then the others by price."""
    can_carry_auto_gun = stats.get_score("STR") >= _MIN_STR_TO_SUGGEST_AUTO_GUN
    suggested_name = stats.sheet.specialty or ("Auto Gun" if can_carry_auto_gun else "Handgun")
    carried = get_weapons(stats)
    candidates = sorted(
        (weapon for weapon in WEAPONS if weapon.damage and not weapon.is_consumed),
        key=lambda weapon: (
            weapon.name != suggested_name,
            weapon.name not in carried,
            weapon.price,
        ),
    )
    options = [
        Option(weapon.name, f"{weapon.price:,} Cr · {' · '.join(weapon.list_attributes())}")
        for weapon in candidates
    ]
    prompt = "Which weapon is your specialty? It gets +1 to hit and damage."
    stats.sheet.specialty = yield from ask_choice("specialty", prompt, options, history)


def _ask_skills(hunter: TroopersStats, history: Sequence[Text]) -> Wizard[None]:
    """Fill Table 6's row from the highest bonus, since raising a skill vacates a lower one."""
    skills = hunter.sheet.skills
    level = hunter.get_level("Hunter")
    required_counts = get_extended_counts(CLASSES["Hunter"].skill_counts, level)
    for bonus in range(len(required_counts), 0, -1):
        while (skill_count := list(skills.values()).count(bonus)) < required_counts[bonus - 1]:
            answer = yield Question(
                f"skill {bonus}.{skill_count}",
                f"Choose a skill to have at +{bonus}.",
                _list_skill_options(hunter, bonus),
                [
                    TextField(
                        "Another skill, if the GM agrees",
                        "Xenobiology",
                        max_length=MAX_SKILL_NAME_LENGTH,
                    )
                ],
                history,
            )
            name = answer if isinstance(answer, str) else parse_skill_name(answer[0], skills)
            skills[name] = max(bonus, skills.get(name, 0))


def _list_skill_options(hunter: TroopersStats, bonus: int) -> list[Option]:
    """Return the skills that can be raised to `bonus`, highest first, and then the new skills."""
    skills = hunter.sheet.skills
    raise_options = [
        Option(name, f"Raise it from +{skills[name]}")
        for name in sorted(skills, key=lambda name: -skills[name])
        if skills[name] < bonus
    ]
    general_names = [
        skill.name for skill in SKILLS.values() if not (skill.is_event or skill.is_crew_station)
    ]
    weapon_names = [name for name in get_weapons(hunter) if hunter.catalogue.get(name)]
    new_names = [
        name for name in (*general_names, HAND_TO_HAND, *weapon_names) if name not in skills
    ]
    if not new_names:  # past level 10, a Hunter can have them all
        new_names = [weapon.name for weapon in WEAPONS if weapon.name not in skills]
    new_options = [
        Option(name, f"{SKILLS[name].attribute} throws" if name in SKILLS else "To hit")
        for name in new_names
    ]
    return raise_options + new_options


def _ask_awakening(stats: TroopersStats, history: Sequence[Text]) -> Wizard[None]:
    hp_cost = stats.potential_psychic_level
    decline = Option("Not now", "You can awaken at any later level.")
    accept = Option("Awaken", f"Gain powers. Lose {hp_cost} HP for good, and 1 more each level.")
    label = yield from ask_choice("awaken", "Awaken as a psychic?", [decline, accept], history)
    stats.sheet.is_psychic = label == accept.label


def _ask_powers(psychic: TroopersStats, history: Sequence[Text]) -> Wizard[None]:
    """Ask for powers until the psychic has as many of each rank as Table 11 gives."""
    known_names = psychic.sheet.powers
    required_counts = get_level_entry(POWER_COUNTS, psychic.highest_level)
    for rank, required_count in enumerate(required_counts, 1):
        known_count = len([name for name in known_names if POWERS[name].rank == rank])
        for index in range(known_count, required_count):
            options = [
                Option(power.name, power.effect)
                for power in POWERS.values()
                if power.rank == rank and power.name not in known_names
            ]
            prompt = f"Choose a rank {rank} power."
            name = yield from ask_choice(f"power {rank}.{index}", prompt, options, history)
            known_names.append(name)
