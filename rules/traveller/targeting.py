"""The targets of an attack, and the range to each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.actions import UserAction
from rules.errors import UserError
from rules.traveller.attack_modes import AttackMode
from rules.traveller.equipment import Weapon
from rules.traveller.movement import get_range, move_one_band
from rules.traveller.ranges import RANGE_BANDS, RangeBand, get_range_index
from rules.traveller.sheet import TravellerCharacter
from rules.traveller.stats import TravellerStats


@dataclass(slots=True)
class TargetInRange:
    """A target that the weapon can reach."""

    target: TravellerStats | None
    """None for an attack on something that has no sheet."""
    range_band: RangeBand


@dataclass(slots=True)
class Targeting:
    """The targets that an attack can reach, which may be none."""

    targets_in_range: list[TargetInRange]
    has_closed_range: bool = False
    """Whether the attacker moved towards the first target."""


def validate_targets(
    attacker: TravellerStats, weapon: Weapon, characters: Sequence[TravellerCharacter]
) -> list[TravellerStats]:
    """Return the stats of each distinct one of `characters`.

    Raises `UserError` if there are too many for `weapon`, or if one is `attacker` or is dead. A
    target who was killed in this round's simultaneous attacks is still valid.
    """
    if len(characters) > weapon.throws_per_attack:
        limit_text = "two targets at most" if weapon.has_burst else "one target"
        raise UserError(f"An attack with the {weapon.name} has {limit_text}.")
    targets = []
    for character in dict.fromkeys(characters):
        if character is attacker.character:
            raise UserError(
                f"{attacker.name} can't attack themselves. "
                f"Use {UserAction.DEAL_DAMAGE} for an accident."
            )
        target = TravellerStats(character, attacker.context)
        turn = target.turn
        if not (turn and turn.is_simultaneous):
            target.require_alive()
        targets.append(target)
    return targets


def get_stated_range(
    weapon: Weapon, modes: Iterable[AttackMode], metres: int | None
) -> RangeBand | None:
    """Return the range that the user gave in `modes` or as `metres`, or None.

    Raises `UserError` if they gave different ranges, or one that `weapon` cannot reach.
    """
    range_indexes = {mode.value for mode in modes if isinstance(mode, RangeBand)}
    if metres is not None:
        range_indexes.add(get_range_index(metres))
    if not range_indexes:
        return None
    if len(range_indexes) > 1:
        raise UserError("Give one range: by name as a mode, or in metres as the distance.")
    [range_index] = range_indexes
    max_range = weapon.max_range
    if range_index > max_range:
        raise UserError(
            f"The {weapon.name} reaches {max_range.label} range, which is {max_range.max_metres} m."
        )
    return RANGE_BANDS[range_index]


def get_default_range(weapon: Weapon) -> RangeBand:
    """Return the range of an attack with `weapon` outside a combat, if the user gives none."""
    return min(RangeBand.SHORT, weapon.max_range)


def resolve_targeting(
    attacker: TravellerStats,
    weapon: Weapon,
    targets: Sequence[TravellerStats],
    stated_range: RangeBand | None,
) -> Targeting:
    """Return the range to each of `targets` that `weapon` reaches.

    Without a `stated_range`, a combat uses the combatants' positions, and an attacker who cannot
    reach the first target moves towards it if they still can. Outside a combat the range is short.
    """
    max_range = weapon.max_range
    if stated_range is not None:
        return _build_fixed_range_targeting(targets, stated_range)
    if not (targets and attacker.turn and all(target.turn for target in targets)):
        return _build_fixed_range_targeting(targets, get_default_range(weapon))

    sheet = attacker.sheet
    is_closing = get_range(sheet, targets[0].sheet) > max_range and not sheet.has_moved
    if is_closing:
        move_one_band(attacker, targets[0].sheet, is_closing=True)
    targets_in_range = [
        TargetInRange(target, range_band)
        for target in targets
        if (range_band := get_range(sheet, target.sheet)) <= max_range
    ]
    return Targeting(targets_in_range, has_closed_range=is_closing)


def _build_fixed_range_targeting(
    targets: Sequence[TravellerStats], range_band: RangeBand
) -> Targeting:
    if not targets:
        return Targeting([TargetInRange(None, range_band)])
    return Targeting([TargetInRange(target, range_band) for target in targets])
