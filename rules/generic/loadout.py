"""What a character can attack with, and the modifiers and the damage of each choice."""

from typing import NamedTuple

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.core.name_matching import expand_name, match_name, normalize_name
from rules.generic.attack_notation import AttackNotation, parse_attack
from rules.generic.bonuses import ATTACK_BONUS_NAME, INITIATIVE_BONUS_NAME, get_bonus_key
from rules.generic.equipment import WEAPON_SLOT, Weapon, get_catalogue
from rules.generic.formula import Formula, parse_formula
from rules.generic.house_rules import DEFAULT_DAMAGE
from rules.generic.stats import GenericStats

UNNAMED_ATTACK_NAME = "Usual attack"


class Attack(NamedTuple):
    name: str
    """Empty if the attack has only dice, or nothing, of its own."""
    hit_modifiers: Modifiers
    damage: Formula


def list_weapon_names(stats: GenericStats) -> list[str]:
    """Return `list_attack_names`, and then the bonuses."""
    bonus_names = [name for name in stats.sheet.bonuses if name != INITIATIVE_BONUS_NAME]
    return list(dict.fromkeys([*list_attack_names(stats), *bonus_names]))


def list_attack_names(stats: GenericStats) -> list[str]:
    """Return the default attack, the usual attack and the carried weapons."""
    names = [_get_default_notation(stats).name or UNNAMED_ATTACK_NAME]
    if stats.sheet.usual_attack:
        names.append(parse_attack(stats.sheet.usual_attack).name or UNNAMED_ATTACK_NAME)
    names += [weapon.name for weapon in _get_carried_weapons(stats).values()]
    return list(dict.fromkeys(names))


def expand_weapon_name(stats: GenericStats, text: str) -> str:
    """Return the full name that `text` matches, or `text` if it is valid without matching."""
    if normalize_name(text) in stats.gear.list_items():
        return text
    notation = parse_attack(text)
    if notation.damage or stats.find_bonus_name(notation.name):
        return text
    return expand_name(text, list_weapon_names(stats))


def select_attack(stats: GenericStats, text: str | None) -> Attack:
    """Return the attack in `text`, or the default. Raises `UserError` if `text` is invalid.

    The damage is the first that exists of: the dice in `text`, the weapon's, those of the usual
    attack if it has the same name, and the house rule's.
    """
    usual_attack = parse_attack(stats.sheet.usual_attack)
    name, damage = (
        _parse_choice(stats, text, usual_attack) if text else _get_default_notation(stats)
    )
    bonus_name = name
    weapon_modifiers: Modifiers = []
    if weapon := _get_carried_weapons(stats).get(normalize_name(name)):
        name = weapon.name
        bonus_name = weapon.bonus_name or name
        weapon_modifiers = filter_nonzero((weapon.attack_bonus, name))
        if weapon.damage and not damage:
            damage = parse_formula(weapon.damage)
    else:
        name = stats.find_bonus_name(name) or name
    if not damage and get_bonus_key(name) == get_bonus_key(usual_attack.name):
        damage = usual_attack.damage
    if not stats.find_bonus_name(bonus_name):
        bonus_name = ATTACK_BONUS_NAME
    hit_modifiers = [
        *stats.list_bonus_modifiers(bonus_name),
        *weapon_modifiers,
        *stats.sheet.list_effect_modifiers("hit"),
    ]
    return Attack(name, hit_modifiers, damage or stats.get_house_rule(DEFAULT_DAMAGE))


def _get_carried_weapons(stats: GenericStats) -> dict[str, Weapon]:
    """Return the weapons in the character's gear, by key."""
    items_by_key = get_catalogue(stats.context).by_key
    return {
        key: item
        for key in sorted(stats.gear.stacks)
        if isinstance(item := items_by_key.get(key), Weapon)
    }


def _get_default_notation(stats: GenericStats) -> AttackNotation:
    """Return the equipped weapon, or else the usual attack, or else any carried weapon."""
    weapons = _get_carried_weapons(stats)
    weapon = weapons.get(stats.sheet.equipped.get(WEAPON_SLOT, ""))
    if not (weapon or stats.sheet.usual_attack):
        weapon = next(iter(weapons.values()), None)
    return AttackNotation(weapon.name, None) if weapon else parse_attack(stats.sheet.usual_attack)


def _parse_choice(stats: GenericStats, text: str, usual_attack: AttackNotation) -> AttackNotation:
    """Parse what a user chose. A name that the character lacks is valid only with its damage."""
    key = normalize_name(text)
    if key == normalize_name(UNNAMED_ATTACK_NAME):
        return usual_attack
    if stack := stats.gear.list_items().get(key):  # its name may contain a number
        return AttackNotation(stack.name, None)
    notation = parse_attack(text)
    if not notation.name and notation.damage:
        return AttackNotation(_get_default_notation(stats).name, notation.damage)
    if notation.damage or stats.find_bonus_name(notation.name):
        return notation
    if key == normalize_name(usual_attack.name):
        return usual_attack
    hint = "Give a weapon, a bonus or damage dice, as in Sword, 2d6 or Sword 2d6."
    error_prefix = f"{stats.name} has no weapon or bonus called"
    name = match_name(text, list_weapon_names(stats), error_prefix, hint)
    is_usual = name in {UNNAMED_ATTACK_NAME, usual_attack.name}
    is_carried = normalize_name(name) in stats.gear.stacks
    return usual_attack if is_usual and not is_carried else AttackNotation(name, None)
