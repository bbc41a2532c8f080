"""Creating a character from an unofficial profession, for a player who has no paper sheet."""

from collections.abc import Iterable, Sequence
from enum import Enum

from rules.actions import UserAction
from rules.core.character import NewCharacter
from rules.core.context import RulesContext
from rules.core.d20 import get_ability_bonus
from rules.core.wizard import Option, Wizard, ask_choice
from rules.dice import roll_notation
from rules.vitality.progression import get_base_save, get_hit_dice_total, get_skill_ranks
from rules.vitality.sheet import Sheet
from rules.vitality.tables import (
    ABILITIES_BY_SAVE,
    BASE_AC,
    PROFESSIONS,
    SKILLS,
    Profession,
    get_xp_for_level,
)
from rules.vitality.weapon_parser import parse_weapon
from rules.vitality.weapons import Weapon

STANDARD_SCORES = (15, 14, 13, 12, 10, 8)

_MANUAL_ENTRY_HINT = f"For a character of any other class, use {UserAction.ENTER_CHARACTER}"


class _ScoreMethod(Enum):
    """How ability scores are generated. The value is the label of its option."""

    STANDARD = "Standard"
    ROLLED = "Rolled"


def create_character(context: RulesContext, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
    """Create a level 1 character of the profession `concept`, or of the first profession."""
    profession = PROFESSIONS[concept or next(iter(PROFESSIONS))]
    method = yield from _ask_score_method()
    scores: Sequence[int] = STANDARD_SCORES
    guns = [parse_weapon(description) for description in profession.guns]
    if method is _ScoreMethod.ROLLED:
        scores = roll_notation("6#4d6kh3", context.dice).totals
        [face] = context.dice(1, len(guns))
        guns.insert(0, guns.pop(face - 1))  # the first option is a quick character's
    sheet = build_profession_sheet(profession, scores)
    sheet.weapons[0] = yield from _ask_gun(guns, sheet)
    return NewCharacter(sheet)


def build_profession_sheet(
    profession: Profession, scores: Iterable[int] = STANDARD_SCORES, level: int = 1
) -> Sheet:
    """Return a sheet with the first gun of `profession`, and `scores` assigned by its priorities.

    Each level after the first adds an average hit die, and no feats.
    """
    scores_by_ability = dict(
        zip(profession.ability_priorities, sorted(scores, reverse=True), strict=True)
    )
    bonuses = {ability: get_ability_bonus(score) for ability, score in scores_by_ability.items()}
    hit_dice_total = get_hit_dice_total(profession.hit_die, level)
    sheet = Sheet(
        profession=profession.name,
        level=level,
        xp=get_xp_for_level(level),
        scores=scores_by_ability,
        max_vitality=hit_dice_total + level * bonuses["CON"],
        ac=BASE_AC + profession.armour_bonus + bonuses["DEX"],
        base_attack_bonus=profession.attack_bonus_per_level * level,
        seal="intact",
        weapons=[
            parse_weapon(profession.guns[0]),
            parse_weapon(profession.blade).copy_with_damage_bonus(bonuses["STR"]),
        ],
    )
    for save, base_save in profession.base_saves.items():
        sheet.saves[save] = (
            get_base_save(level, is_good=base_save > 0) + bonuses[ABILITIES_BY_SAVE[save]]
        )
    for skill_name, ranks in profession.skill_ranks.items():
        ability = SKILLS[skill_name].ability
        ability_bonus = bonuses[ability] if ability else 0
        sheet.skills[skill_name] = get_skill_ranks(ranks, level) + ability_bonus
    return sheet


def _ask_score_method() -> Wizard[_ScoreMethod]:
    options = [
        Option(_ScoreMethod.ROLLED.value, "4d6, less the lowest, six times"),
        Option(_ScoreMethod.STANDARD.value, ", ".join(map(str, STANDARD_SCORES))),
    ]
    label = yield from ask_choice("scores", "Which ability scores?", options, [_MANUAL_ENTRY_HINT])
    return _ScoreMethod(label)


def _ask_gun(guns: Iterable[Weapon], sheet: Sheet) -> Wizard[Weapon]:
    guns_by_name = {gun.name: gun for gun in guns}
    options = [Option(name, gun.format_attributes()) for name, gun in guns_by_name.items()]
    history = [", ".join(f"{ability} {score}" for ability, score in sheet.scores.items())]
    gun_name = yield from ask_choice("gun", "Which gun?", options, history)
    return guns_by_name[gun_name]
