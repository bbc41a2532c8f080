"""The modes of an attack, and which of them a weapon supports."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from rules.blaster.cover import Cover
from rules.blaster.equipment import Weapon
from rules.core.name_matching import find_by_name
from rules.errors import UserError


class AttackMode(StrEnum):
    """The value is what users select, and is persisted in the record of an attack."""

    SOFT_COVER = "soft cover"
    HARD_COVER = "hard cover"
    BURST = "burst"
    RELOAD = "reload"
    CLUB = "club"
    CHARGE = "charge"
    TWO_HANDED = "two-handed"
    KNOCK_OUT = "knock out"


_COVER_BY_MODE = {AttackMode.SOFT_COVER: Cover.SOFT, AttackMode.HARD_COVER: Cover.HARD}
_EXCLUSIVE_MODE_GROUPS = (
    (AttackMode.SOFT_COVER, AttackMode.HARD_COVER),
    (AttackMode.BURST, AttackMode.RELOAD, AttackMode.CLUB),
    (AttackMode.BURST, AttackMode.RELOAD, AttackMode.CHARGE),
)


def list_weapon_modes(weapon: Weapon) -> list[AttackMode]:
    """Return the modes that `weapon` supports."""
    is_supported_by_mode = {
        AttackMode.SOFT_COVER: True,
        AttackMode.HARD_COVER: True,
        AttackMode.BURST: weapon.can_burst,
        AttackMode.RELOAD: weapon.magazine_capacity > 0,
        AttackMode.CLUB: weapon.is_long_gun,
        AttackMode.CHARGE: weapon.is_melee or weapon.is_long_gun,
        AttackMode.TWO_HANDED: weapon.has_haft,
        AttackMode.KNOCK_OUT: weapon.is_melee,
    }
    return [mode for mode, is_supported in is_supported_by_mode.items() if is_supported]


def parse_attack_modes(weapon: Weapon, mode_names: Iterable[str]) -> set[AttackMode]:
    """Return the modes called `mode_names`.

    Raises `UserError` for one that `weapon` lacks, or for two that exclude each other.
    """
    modes = {_find_mode(weapon, mode_name) for mode_name in mode_names}
    if len(modes) > 1:
        for group in _EXCLUSIVE_MODE_GROUPS:
            conflicting_modes = [mode for mode in group if mode in modes]
            if len(conflicting_modes) > 1:
                raise UserError(f"Choose one mode: {' or '.join(conflicting_modes)}.")
    return modes


def list_declared_cover(modes: Collection[AttackMode]) -> list[Cover]:
    """Return the cover that `modes` give to the targets of an attack."""
    return [cover for mode, cover in _COVER_BY_MODE.items() if mode in modes]


def _find_mode(weapon: Weapon, mode_name: str) -> AttackMode:
    modes_by_name = {mode.value: mode for mode in list_weapon_modes(weapon)}
    return find_by_name(mode_name, modes_by_name, f"With the {weapon.name} there is no mode")
