"""Attacks. The weapon is an attack skill, and the modes are a preparation and maneuvers."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.core.name_matching import find_by_name
from rules.core.parameters import AttackParameters
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.xerospace import declarations, maneuvers, roll_table, round_resolver, tactics
from rules.xerospace.attack_modes import ParsedModes, parse_modes
from rules.xerospace.preparation import (
    NO_BONUS,
    PREPARATIONS,
    Preparation,
    get_expected_bonus,
    list_preparations,
)
from rules.xerospace.sheet import Declaration, Sheet
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import FEET_PER_SPACE, Skill, resolve_skill_alias


def list_weapon_names(attacker: XerospaceStats) -> list[str]:
    """Return the names of the usable attack skills, best first."""
    return list(_get_attack_skills(attacker))


def expand_weapon_name(attacker: XerospaceStats, query: str) -> str:
    """Return the name of the attack skill that `query` selects, or raise `UserError`."""
    return _find_attack_skill(attacker, query).name


def list_attack_modes(attacker: XerospaceStats) -> list[str]:
    """Return each maneuver that is legal with some preparation, and then the preparations."""
    preparations = [
        preparation
        for preparation in list_preparations(attacker)
        if not attacker.rolled_preparation
        and not maneuvers.is_only_for_throws(attacker, preparation)
    ]
    bonuses = [get_expected_bonus(attacker, preparation) for preparation in (None, *preparations)]
    maneuver_names = dict.fromkeys(
        maneuver.name
        for bonus in bonuses
        for maneuver in maneuvers.list_legal_maneuvers(attacker, bonus)
    )
    return [*maneuver_names, *(preparation.name for preparation in preparations)]


def resolve_attack(attacker: XerospaceStats, attack: AttackParameters[Sheet]) -> ActionResult:
    """Declare a turn in a combat, or resolve one immediately outside a combat.

    Raises `UserError` if `attacker` cannot act, or if a target or a mode is illegal.
    """
    targets = [XerospaceStats(character, attacker.context) for character in attack.targets]
    declarations.require_can_declare(attacker)
    _validate_targets(attacker, targets)
    declaration = _parse_declaration(attacker, attack, targets)
    if attacker.turn:
        return declarations.store_declaration(attacker, declaration, targets)
    return round_resolver.resolve_unopposed_turn(attacker, declaration, targets)


def _validate_targets(attacker: XerospaceStats, targets: Sequence[XerospaceStats]) -> None:
    for target in targets:
        if target.character is attacker.character:
            raise UserError(f"{attacker.name} can't be their own target.")
        if not target.is_standing:
            raise UserError(f"{target.name} is already down. Death is the GM's call.")
        if attacker.turn and not target.turn:
            raise UserError(
                f"{target.name} is not in the fight. The GM can {UserAction.ADD_COMBATANT} them."
            )


def _parse_declaration(
    attacker: XerospaceStats, attack: AttackParameters[Sheet], targets: Sequence[XerospaceStats]
) -> Declaration:
    """Return the declaration that `attack.modes` names, with default maneuvers if it has none."""
    modes = parse_modes(attack.modes, targets)
    if attack.manual_roll is not None:
        roll_table.parse_roll(attack.manual_roll)  # raises now, and not at the end of the round
    preferred_skill = _find_attack_skill(attacker, attack.weapon) if attack.weapon else None
    is_within_reach = attack.distance is not None and attack.distance <= FEET_PER_SPACE

    preparation = _select_preparation(attacker, modes)
    declared_maneuvers = modes.maneuvers or tactics.select_default_maneuvers(
        attacker, preparation, preferred_skill, is_within_reach=is_within_reach
    )
    declaration = declarations.build_declaration(attacker, preparation, declared_maneuvers)
    declaration.modifier = attack.modifier
    declaration.manual_roll = attack.manual_roll
    declaration.override = attack.override
    if is_within_reach:
        declaration.is_within_reach = True
    if modes.target_ids_by_maneuver:
        declaration.target_ids_by_maneuver = modes.target_ids_by_maneuver
    if modes.spare_maneuver_names:
        declaration.spare_maneuver_names = modes.spare_maneuver_names
    if modes.preparation or modes.maneuvers:
        declarations.validate_declaration(attacker, declaration)
    return declaration


def _select_preparation(attacker: XerospaceStats, modes: ParsedModes) -> Preparation | None:
    """Return the turn's preparation. Raises `UserError` if `modes` contradicts a rolled one."""
    if rolled := attacker.rolled_preparation:
        if modes.preparation and modes.preparation.name != rolled.name:
            raise UserError(
                f"{attacker.name}'s preparation for this round is settled: "
                f"{rolled.name or 'none'}. Name only maneuvers."
            )
        return PREPARATIONS.get(rolled.name)
    if modes.preparation or modes.maneuvers:
        return modes.preparation
    return tactics.select_default_preparation(attacker)


def _get_attack_skills(attacker: XerospaceStats) -> dict[str, Skill]:
    return {
        maneuver.skill.name: maneuver.skill
        for maneuver in maneuvers.list_legal_maneuvers(attacker, NO_BONUS)
        if maneuver.skill.is_attack
    }


def _find_attack_skill(attacker: XerospaceStats, query: str) -> Skill:
    error_prefix = f"{attacker.name} has no attack skill called"
    return find_by_name(resolve_skill_alias(query), _get_attack_skills(attacker), error_prefix)
