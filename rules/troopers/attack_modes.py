"""The modes that a user can select for an attack."""

from collections.abc import Sequence
from enum import StrEnum

from rules.core.name_matching import find_by_name
from rules.errors import UserError
from rules.troopers.equipment import Weapon
from rules.troopers.stats import TroopersStats
from rules.troopers.weapons import build_butt_weapon, get_salvo_size

_MIN_SECOND_ATTACK_LEVEL = 6
_SHOTS_PER_BURST = 3
_SHOTS_PER_FULL_AUTO = 6


class AttackMode(StrEnum):
    """A member's value is the name that users type."""

    SINGLE = "single"
    BURST = "burst"
    FULL_AUTO = "full auto"
    BACKSTAB = "backstab"
    CHARGE = "charge"
    LETHAL = "lethal"
    INTO_MELEE = "into melee"
    COVER = "cover"
    ARMOUR_PIERCING = "armour-piercing"
    FRINGE = "fringe"
    UNSEEN = "unseen"
    DARKNESS = "darkness"
    CONCEALED = "concealed"
    SPRINT = "sprint"
    SECOND_ATTACK = "second attack"
    BUTT = "butt"
    RELOAD = "reload"
    INDOORS = "indoors"
    MOVE = "move"
    SALVO = "salvo"
    WALL = "wall"


type AttackModes = frozenset[AttackMode]

_NO_MODES: AttackModes = frozenset()
_FIRE_RATE_MODES = frozenset({AttackMode.SINGLE, AttackMode.BURST, AttackMode.FULL_AUTO})


def has_second_attack(attacker: TroopersStats) -> bool:
    return attacker.get_level("Mercenary") >= _MIN_SECOND_ATTACK_LEVEL


def list_available_modes(attacker: TroopersStats, weapon: Weapon) -> list[AttackMode]:
    """Return the modes in which `attacker` can use `weapon`."""
    is_creature = attacker.sheet.creature is not None
    is_gun = not (weapon.is_melee or weapon.is_consumed or is_creature)
    availability = {
        AttackMode.SINGLE: weapon.rof > 1 and not is_creature,
        AttackMode.BURST: weapon.has_burst,
        AttackMode.FULL_AUTO: weapon.has_full_auto,
        AttackMode.BACKSTAB: attacker.get_level("Agent") > 0 and not weapon.area,
        AttackMode.CHARGE: weapon.is_melee,
        AttackMode.LETHAL: weapon.is_nonlethal and attacker.has_martial_arts,
        AttackMode.INTO_MELEE: bool(weapon.ranges) and not weapon.area,
        AttackMode.COVER: weapon.is_blast_or_cone,
        AttackMode.ARMOUR_PIERCING: weapon.warhead_ap != 0,
        AttackMode.FRINGE: weapon.special == "nuke",
        AttackMode.INDOORS: weapon.special == "sleep",
        AttackMode.SALVO: get_salvo_size(attacker, weapon) > 0,
        AttackMode.UNSEEN: True,
        AttackMode.DARKNESS: True,
        AttackMode.CONCEALED: not weapon.is_melee,
        AttackMode.WALL: not (weapon.is_melee or weapon.is_unavoidable),
        AttackMode.MOVE: not weapon.is_melee,
        AttackMode.SPRINT: True,
        AttackMode.SECOND_ATTACK: has_second_attack(attacker),
        AttackMode.BUTT: is_gun,
        AttackMode.RELOAD: is_gun and weapon.magazine_size > 0,
    }
    return [mode for mode, is_available in availability.items() if is_available]


def parse_modes(attacker: TroopersStats, weapon: Weapon, mode_names: Sequence[str]) -> AttackModes:
    """Return the modes that `mode_names` refer to. With `BUTT`, the others are those of melee.

    Raises `UserError` if a mode is not available, or excludes another.
    """
    if not mode_names:
        return _NO_MODES
    available_modes = list_available_modes(attacker, weapon)
    butt_modes = []
    if AttackMode.BUTT in available_modes:
        butt_modes = [AttackMode.BUTT, *list_available_modes(attacker, build_butt_weapon(weapon))]
    modes_by_name = {mode.value: mode for mode in (*available_modes, *butt_modes)}
    error_prefix = f"With the {weapon.name} there is no mode"
    modes = frozenset(find_by_name(name, modes_by_name, error_prefix) for name in mode_names)
    if AttackMode.BUTT in modes:
        if invalid_modes := modes.difference(butt_modes):
            raise UserError(f"A blow with the butt can't be combined with {min(invalid_modes)}.")
    elif invalid_modes := modes.difference(available_modes):
        raise UserError(f"{error_prefix} “{min(invalid_modes)}”, except with butt.")
    if {AttackMode.MOVE, AttackMode.SPRINT} <= modes:
        raise UserError("Choose one of move and sprint.")
    return modes


def restrict_to_single_shot(modes: AttackModes) -> AttackModes:
    """Return `modes` for an extra attack: one shot, or one burst if the gun never fires fewer."""
    return (modes - _FIRE_RATE_MODES - {AttackMode.SALVO}) | {AttackMode.SINGLE}


def is_autofire(weapon: Weapon, modes: AttackModes) -> bool:
    return not weapon.rof or AttackMode.BURST in modes or AttackMode.FULL_AUTO in modes


def count_shots(weapon: Weapon, modes: AttackModes) -> int:
    """Return the number of attack rolls in one action. Raises `UserError` if `modes` conflict."""
    if len(modes & _FIRE_RATE_MODES) > 1:
        raise UserError("Choose one of single, burst and full auto.")
    if AttackMode.FULL_AUTO in modes:
        return _SHOTS_PER_FULL_AUTO
    if AttackMode.BURST in modes or not weapon.rof:
        return _SHOTS_PER_BURST
    return 1 if AttackMode.SINGLE in modes else weapon.rof
