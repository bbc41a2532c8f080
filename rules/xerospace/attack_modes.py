"""Parsing the modes of an attack: a preparation, maneuvers, their targets and spare attacks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.name_matching import find_by_name, match_name, normalize_whitespace
from rules.errors import UserError
from rules.xerospace.preparation import PREPARATIONS, Preparation
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MANEUVERS, Maneuver, resolve_maneuver_alias

MAX_SPARE_ATTACKS = 5

_MODE_NAMES = (*MANEUVERS, *PREPARATIONS)
_MODE_PATTERN = re.compile(
    r"(?P<spare>spare )?(?P<name>.*?)(?: at (?P<targets>.+))?", re.IGNORECASE
)
_TARGET_SEPARATOR = "+"


@dataclass(slots=True)
class ParsedModes:
    preparation: Preparation | None = None
    maneuvers: list[Maneuver] = field(default_factory=list)
    target_ids_by_maneuver: dict[str, list[int]] = field(default_factory=dict)
    spare_maneuver_names: list[str] = field(default_factory=list)


def parse_modes(modes: Sequence[str], targets: Sequence[XerospaceStats]) -> ParsedModes:
    """Parse `modes` such as "Charm", "Shot at Wolf 2", "Zap at 1 + 2" and "spare Jolt".

    Raises `UserError` for an unknown name, or a target that is not one of `targets`.
    """
    parsed = ParsedModes()
    for mode in modes:
        name, match = _match_mode(mode)
        if match["spare"]:
            if match["targets"]:
                raise UserError("A spare attack strikes the target of the critical. Name none.")
            _add_spare_attack(parsed, name)
            continue
        if match["targets"]:
            parsed.target_ids_by_maneuver[name] = _parse_targets(name, match["targets"], targets)
        if name in MANEUVERS:
            parsed.maneuvers.append(MANEUVERS[name])
        elif parsed.preparation:
            raise UserError("A turn has one preparation. Name only one.")
        else:
            parsed.preparation = PREPARATIONS[name]
    return parsed


def is_target_required(modes: Sequence[str]) -> bool:
    """Return whether `modes` name an attack, or no maneuver. Raises `UserError` if unknown."""
    names = [name for name, _ in map(_match_mode, modes) if name in MANEUVERS]
    return not names or any(MANEUVERS[name].skill.is_attack for name in names)


def _match_mode(mode: str) -> tuple[str, re.Match[str]]:
    """Return the maneuver or preparation that `mode` names, and its match of `_MODE_PATTERN`."""
    match = _MODE_PATTERN.fullmatch(normalize_whitespace(mode))
    assert match, f"mode {mode!r} does not match a pattern that accepts any single line"
    query = resolve_maneuver_alias(match["name"])
    return match_name(query, _MODE_NAMES, "There is no maneuver or preparation"), match


def _require_attack(name: str) -> Maneuver:
    maneuver = MANEUVERS.get(name)
    if not (maneuver and maneuver.skill.is_attack):
        raise UserError(f"{name} is not an attack.")
    return maneuver


def _add_spare_attack(parsed: ParsedModes, name: str) -> None:
    if _require_attack(name).is_whole_turn:
        raise UserError(f"{name} takes all three maneuvers, so it can't be a spare.")
    if len(parsed.spare_maneuver_names) == MAX_SPARE_ATTACKS:
        raise UserError(f"Name up to {MAX_SPARE_ATTACKS} spare attacks.")
    parsed.spare_maneuver_names.append(name)


def _parse_targets(maneuver_name: str, text: str, targets: Sequence[XerospaceStats]) -> list[int]:
    maneuver = _require_attack(maneuver_name)
    queries = text.split(_TARGET_SEPARATOR)
    if len(queries) > 1 and not maneuver.skill.is_area_attack:
        raise UserError(f"{maneuver_name} strikes one target.")
    return list(dict.fromkeys(_find_target(query, targets).character.id for query in queries))


def _find_target(query: str, targets: Sequence[XerospaceStats]) -> XerospaceStats:
    """Return the target whose name is `query`, or else the only one whose name ends with it."""
    suffix = f" {query.strip().casefold()}"
    matches = [target for target in targets if f" {target.name}".casefold().endswith(suffix)]
    if len(matches) == 1:
        return matches[0]
    targets_by_name = {str(target.name): target for target in targets}
    return find_by_name(query, targets_by_name, "The target option does not include")
