"""Resolving the name of a throw to its task, including a Scientist's speciality."""

import re

from rules.blaster.stats import BlasterStats
from rules.blaster.tables import (
    ATTRIBUTES,
    ATTRIBUTES_BY_WORD,
    DOCTOR_KEY,
    MEDICINE,
    SAVES,
    SKILLS,
    TASKS,
    Task,
)
from rules.core.name_matching import (
    match_name,
    normalize_name,
    validate_name,
)
from rules.errors import UserError

MAX_SPECIALITY_LENGTH = 30
FIRST_AID_TASK = Task(name="First aid", skill="Knowledge", attribute="MIND", speciality=MEDICINE)

_NAME_WITH_ATTRIBUTE_PATTERN = re.compile(
    rf"(?P<name>.+?)[\s(+]+(?P<attribute>{'|'.join(ATTRIBUTES_BY_WORD)})\)?\s*", re.IGNORECASE
)
_NAME_WITH_SPECIALITY_PATTERN = re.compile(r"(?P<name>.+)[(,](?P<speciality>[^(,)]+)\)?\s*")
_TASKS_BY_KEY = {
    **{normalize_name(name): task for name, task in TASKS.items()},
    **{normalize_name(f"{name} save"): TASKS[name] for name in SAVES},
    normalize_name("Piloting"): TASKS["Pilot"],
}
_SKILLS_WITH_OTHER_ATTRIBUTES = [
    f"{skill} ({attribute})"
    for skill in SKILLS
    for attribute in ATTRIBUTES
    if attribute != TASKS[skill].attribute
]


def is_first_aid(throw_name: str) -> bool:
    return normalize_name(throw_name) == normalize_name(FIRST_AID_TASK.name)


def list_task_names(stats: BlasterStats) -> list[str]:
    """Return the names to suggest for `find_task`, starting with the skills and the speciality."""
    speciality = stats.sheet.speciality
    speciality_names = [speciality, f"Technology ({speciality})"] if speciality else []
    names = [*SKILLS, *speciality_names, *TASKS, *_SKILLS_WITH_OTHER_ATTRIBUTES]
    return list(dict.fromkeys(names))


def find_task(stats: BlasterStats, throw_name: str) -> Task:
    """Return the skill, save, task or speciality `throw_name`, or raise `UserError`.

    A suffix replaces the default attribute, as in "Physical (DEX)". A last suffix applies the
    character's speciality, as in "Repair (Robotics)" or "Technology (DEX, Robotics)".
    """
    speciality = stats.sheet.speciality
    match = _NAME_WITH_SPECIALITY_PATTERN.fullmatch(throw_name)
    if speciality and match and normalize_name(match["speciality"]) == normalize_name(speciality):
        task = _find_task_with_attribute(stats, match["name"].strip())
        return task.model_copy(update={"speciality": speciality})
    return _find_task_with_attribute(stats, throw_name)


def _find_task_with_attribute(stats: BlasterStats, throw_name: str) -> Task:
    match = _NAME_WITH_ATTRIBUTE_PATTERN.fullmatch(throw_name)
    name = match["name"] if match else throw_name
    key = normalize_name(name)
    speciality = stats.sheet.speciality
    if speciality and key == normalize_name(speciality):
        task = Task(name=speciality, skill="Knowledge", attribute="MIND", speciality=speciality)
    elif key in _TASKS_BY_KEY:
        task = _TASKS_BY_KEY[key]
    else:
        hint = "Name a skill or a save, with an attribute if you like: Physical (DEX)."
        task_names = [*TASKS, speciality] if speciality and not stats.is_secret else list(TASKS)
        full_name = match_name(name, task_names, "There is no throw for", hint)
        task = _find_task_with_attribute(stats, full_name)
    if not match:
        return task
    return task.model_copy(update={"attribute": ATTRIBUTES_BY_WORD[match["attribute"].casefold()]})


def parse_speciality(text: str) -> str:
    """Return the speciality that `text` names. Raises `UserError` if it names another throw."""
    name = validate_name(text, "A speciality", MAX_SPECIALITY_LENGTH)
    key = normalize_name(name)
    if key in _TASKS_BY_KEY or is_first_aid(name) or _NAME_WITH_ATTRIBUTE_PATTERN.fullmatch(name):
        raise UserError(f"{name} is already a throw. Name one field of science, such as Geology.")
    return MEDICINE if key in {normalize_name(MEDICINE), DOCTOR_KEY} else name
