"""The modes that a user can choose for an attack."""

from collections.abc import Iterable
from enum import Enum

from rules.core.name_matching import find_by_name
from rules.traveller.equipment import Weapon
from rules.traveller.ranges import RANGE_BANDS, RangeBand


class AttackOption(Enum):
    """A mode other than a range. The value is its label."""

    COVER = "cover"
    CONCEALMENT = "concealment"
    DRAWING = "drawing"
    WEAKENED = "weakened"
    SINGLE_SHOT = "single shot"

    @property
    def label(self) -> str:
        return str(self.value)


type AttackMode = RangeBand | AttackOption

SITUATION_DMS = {AttackOption.COVER: -4, AttackOption.CONCEALMENT: -1, AttackOption.DRAWING: -3}
"""The options that every weapon has, with their DMs to hit."""


def get_modes_by_label(weapon: Weapon) -> dict[str, AttackMode]:
    """Return the modes that `weapon` has, in the order that they are offered."""
    modes: list[AttackMode] = [*RANGE_BANDS[: len(weapon.range_dms)], *SITUATION_DMS]
    if weapon.is_melee:
        modes.append(AttackOption.WEAKENED)
    if weapon.single_shot_weapon_name:
        modes.append(AttackOption.SINGLE_SHOT)
    return {mode.label: mode for mode in modes}


def parse_modes(weapon: Weapon, labels: Iterable[str]) -> list[AttackMode]:
    """Return the mode for each of `labels`. Raises `UserError` if `weapon` lacks one."""
    error_prefix = f"With the {weapon.name} there is no mode"
    return [find_by_name(label, get_modes_by_label(weapon), error_prefix) for label in labels]
