"""Validation of an attack's targets and distance."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.blaster.equipment import Weapon
from rules.blaster.stats import BlasterStats
from rules.errors import UserError

ADJACENT_DISTANCE = 1
"""In squares."""


def validate_targets(
    attacker: BlasterStats, weapon: Weapon, targets: Sequence[BlasterStats]
) -> None:
    """Raise `UserError` if a target is dead, or if `weapon` cannot attack all of `targets`."""
    for target in targets:
        target.require_alive()
    if weapon.has_blast:
        return
    if len(targets) > 1:
        raise UserError(f"The {weapon.name} attacks one target. Only a grenade takes several.")
    if targets and targets[0].character is attacker.character:
        raise UserError(
            f"{attacker.name} can't attack themselves. "
            f"Use {UserAction.DEAL_DAMAGE} for an accident."
        )


def validate_distance(
    attacker: BlasterStats, weapon: Weapon, distance: int, *, is_charging: bool
) -> None:
    """Raise `UserError` if `weapon` cannot attack a target that is `distance` squares away."""
    stat_block = attacker.sheet.stat_block
    if stat_block and not stat_block.range:
        return
    if weapon.is_melee:
        if distance > ADJACENT_DISTANCE and not is_charging:
            raise UserError("A blow reaches only the next square. Close in with the charge mode.")
        max_distance = attacker.move + ADJACENT_DISTANCE
        if distance > max_distance:
            raise UserError(f"{attacker.name} can charge only {max_distance} squares.")
    elif distance > weapon.range:
        raise UserError(f"The {weapon.name} reaches {weapon.range:,} squares. Move closer.")
    elif weapon.is_long_gun and distance <= ADJACENT_DISTANCE:
        raise UserError(f"The {weapon.name} is too long to fire at the next square. Try club mode.")
