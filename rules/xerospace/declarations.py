"""Validating and storing a declared turn. Maneuvers are rolled once everyone has declared."""

from collections.abc import Sequence

from rules.core.health import Condition
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text, join_text
from rules.xerospace import checks, maneuvers
from rules.xerospace.preparation import (
    CALM_PREPARATION,
    PREPARATIONS,
    Preparation,
    get_expected_bonus,
    get_unpaid_energy_cost,
    list_preparations,
)
from rules.xerospace.sheet import Declaration
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MANEUVERS, MANEUVERS_PER_TURN, Maneuver

_MAX_LISTED_TARGETS = 3


def require_can_declare(stats: XerospaceStats) -> None:
    """Raise `UserError` unless the character can declare a turn now.

    A character who became unconscious earlier in this turn still can, since nobody goes first.
    """
    turn = stats.turn
    if not (turn and turn.can_strike_back and stats.injury_condition is Condition.UNCONSCIOUS):
        stats.require_able()
    stats.context.require_turn(stats.character)


def validate_declaration(stats: XerospaceStats, declaration: Declaration) -> None:
    """Raise `UserError` unless `declaration` is legal and affordable.

    A preparation that has not been rolled is assumed to succeed.
    """
    _validate_structure(stats, declaration)
    bonus = get_expected_bonus(stats, PREPARATIONS.get(declaration.preparation_name))
    is_rolled = stats.rolled_preparation is not None
    is_within_reach = declaration.is_within_reach
    for name in declaration.maneuver_names:
        maneuver = MANEUVERS[name]
        ideal_effect = maneuvers.get_max_effect(stats, maneuver, bonus)
        if maneuver.effect > ideal_effect:
            raise UserError(
                f"{name} is Effect {maneuver.effect}, and {stats.name}'s Ideal Effect in "
                f"{maneuver.skill.name} is {ideal_effect} at best. Choose a lesser maneuver."
            )
        if is_rolled and maneuvers.is_prevented_by_phase(stats, maneuver, bonus):
            raise UserError(f"{stats.name} is phased, and can only Walk or use mutations.")
        if is_within_reach and maneuver.requires_distance:
            raise UserError(f"{name} can't be used at arm's length. Put Bayonet before it.")
        if maneuver.is_firearm_melee:
            is_within_reach = False  # Bayonet pushes the target back


def _validate_structure(stats: XerospaceStats, declaration: Declaration) -> None:
    """Raise `UserError` for any fault in `declaration` that a substitute maneuver can't fix."""
    preparation = PREPARATIONS.get(declaration.preparation_name)
    declared_maneuvers = [MANEUVERS[name] for name in declaration.maneuver_names]
    maneuver_count = len(declared_maneuvers)
    combat_label = "ship to ship" if stats.sheet.is_aboard else "in this fight"
    if preparation and not stats.rolled_preparation:
        if preparation not in list_preparations(stats):
            raise UserError(f"{stats.name} can't prepare with {preparation.name} {combat_label}.")
        if maneuvers.is_only_for_throws(stats, preparation):
            raise UserError(
                f"{preparation.name} helps no maneuver. To use it for a throw, press Declare."
            )
    if maneuver_count > MANEUVERS_PER_TURN or len(set(declared_maneuvers)) < maneuver_count:
        raise UserError(f"A turn has up to {MANEUVERS_PER_TURN} maneuvers, all different.")
    usable_skills = maneuvers.list_maneuver_skills(stats)
    for maneuver in declared_maneuvers:
        skill = maneuver.skill
        if skill not in usable_skills:
            raise UserError(f"{stats.name} can't use {skill.name} {combat_label}.")
        if maneuver.is_whole_turn and maneuver_count > 1:
            raise UserError(f"{maneuver.name} takes all three maneuvers. Declare it alone.")
        if skill.restored_resource and preparation not in {None, CALM_PREPARATION}:
            raise UserError(f"Only Calm can prepare for {maneuver.name}.")
    if stats.turn:
        checks.require_energy(stats, get_turn_energy_cost(stats, preparation, declared_maneuvers))


def build_declaration(
    stats: XerospaceStats, preparation: Preparation | None, declared_maneuvers: Sequence[Maneuver]
) -> Declaration:
    """Return a declaration with no targets or modifiers, and the previous spare attacks.

    A preparation that is already rolled replaces `preparation`.
    """
    if rolled := stats.rolled_preparation:
        preparation = PREPARATIONS.get(rolled.name)
    previous = stats.sheet.last_declaration
    return Declaration(
        preparation_name=preparation.name if preparation else "",
        maneuver_names=[maneuver.name for maneuver in declared_maneuvers],
        spare_maneuver_names=previous.spare_maneuver_names if previous else [],
    )


def get_turn_energy_cost(
    stats: XerospaceStats, preparation: Preparation | None, declared_maneuvers: Sequence[Maneuver]
) -> int:
    """Return the Energy that `preparation` and `declared_maneuvers` have yet to cost."""
    bonus = get_expected_bonus(stats, preparation)
    return get_unpaid_energy_cost(stats, preparation) + sum(
        maneuvers.get_energy_cost(stats, maneuver, bonus) for maneuver in declared_maneuvers
    )


def has_attack(declaration: Declaration) -> bool:
    return any(MANEUVERS[name].skill.is_attack for name in declaration.maneuver_names)


def store_declaration(
    stats: XerospaceStats, declaration: Declaration, targets: Sequence[XerospaceStats]
) -> ActionResult:
    """Store `declaration` against `targets`, and end the character's turn."""
    turn = stats.turn
    assert turn, f"character {stats.character.id} has no turn, because it is not in a combat"
    declaration.target_ids = [target.character.id for target in targets]
    stats.sheet.last_declaration = declaration
    # It must not be empty, because `Sheet.find_declaration` tests it.
    turn.weapons_used = declaration.maneuver_names or [declaration.preparation_name]
    turn.is_over = True
    if stats.context.is_simulated:
        return ActionResult.create_blank()
    if stats.is_secret:
        return ActionResult(t"**{stats.name} has declared**, in secret")
    return ActionResult(t"**{stats.name} declares**: {_format_declaration(declaration, targets)}")


def repeat_declaration(stats: XerospaceStats, enemies: Sequence[XerospaceStats]) -> ActionResult:
    """Declare the previous turn again, against the first of `enemies` if no target remains.

    Raises `UserError` if there is no previous declaration, or if it is no longer legal.
    """
    require_can_declare(stats)
    if not (previous := stats.sheet.last_declaration):
        raise UserError(f"{stats.name} has no turn to repeat yet. Press Declare.")
    declaration = build_declaration(
        stats,
        PREPARATIONS.get(previous.preparation_name),
        [MANEUVERS[name] for name in previous.maneuver_names],
    )
    declaration.target_ids_by_maneuver = previous.target_ids_by_maneuver
    _validate_structure(stats, declaration)
    remaining_targets = [enemy for enemy in enemies if enemy.character.id in previous.target_ids]
    return store_declaration(stats, declaration, remaining_targets or enemies[:1])


def _format_declaration(declaration: Declaration, targets: Sequence[XerospaceStats]) -> Text:
    preparation_name = declaration.preparation_name
    if not declaration.maneuver_names:
        return preparation_name or "nothing"
    prefix = f"{preparation_name}, then " if preparation_name else ""
    if len(targets) > 1 and declaration.target_ids_by_maneuver:
        steps = (_format_step(declaration, name, targets) for name in declaration.maneuver_names)
        return t"{prefix}{join_text('; ', steps)}"
    description = prefix + ", ".join(declaration.maneuver_names)
    if not (targets and has_attack(declaration)):
        return description
    return t"{description} at {_format_targets(targets)}"


def _format_step(
    declaration: Declaration, maneuver_name: str, targets: Sequence[XerospaceStats]
) -> Text:
    target_ids = declaration.target_ids_by_maneuver.get(maneuver_name, ())
    own_targets = [target for target in targets if target.character.id in target_ids]
    if not own_targets and MANEUVERS[maneuver_name].skill.is_area_attack:
        own_targets = list(targets)
    return t"{maneuver_name} at {_format_targets(own_targets)}" if own_targets else maneuver_name


def _format_targets(targets: Sequence[XerospaceStats]) -> Text:
    names = join_text(", ", (target.name for target in targets[:_MAX_LISTED_TARGETS]))
    return t"{names} and more" if len(targets) > _MAX_LISTED_TARGETS else names
