"""Rolling preparations before maneuvers are declared. Each result is stored for the round."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.results import ActionResult
from rules.markdown import Text, join_text
from rules.xerospace import tactics, turn_resolver
from rules.xerospace.preparation import (
    CALM_PREPARATION,
    PREPARATIONS,
    Preparation,
    PreparationBonus,
    get_rolled_bonus,
    list_preparations,
)
from rules.xerospace.sheet import RolledPreparation
from rules.xerospace.spare_maneuvers import select_spare_maneuver
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MANEUVERS
from rules.xerospace.turn_state import TurnState

_MAX_LISTED_NAMES = 8


def prepare_turn(stats: XerospaceStats, bonus: PreparationBonus) -> ActionResult:
    """Roll and store the preparation that gives `bonus` if it succeeds, and return the result."""
    state = _roll_and_store(stats, bonus)
    if stats.is_secret:
        return ActionResult(t"**{stats.name} prepares**, in secret")
    if not bonus.preparation:
        return ActionResult(t"**{stats.name} makes no preparation**")
    is_success = bool(state.bonus.effect)
    verb = "prepares" if is_success else "fails to prepare"
    outcome = t"**{stats.name} {verb} {bonus.preparation.name}**"
    return ActionResult(outcome, state.breakdown, summary=state.summary, is_success=is_success)


def roll_default_preparations(characters: Sequence[XerospaceStats]) -> None:
    """Roll and store the preparation of each of `characters` who has a turn and has not rolled."""
    for stats in characters:
        if not stats.rolled_preparation and (preparation := _select_preparation(stats)):
            _roll_and_store(stats, PreparationBonus.from_preparation(stats, preparation))


def roll_declared_preparation(stats: XerospaceStats, result: ActionResult) -> None:
    """Roll the stored declaration's preparation, and replace the maneuvers that become illegal.

    The roll and the substitutions are added to `result`. If a new roll leaves a maneuver with no
    substitute, the turn is reopened, so that the player can choose again.
    """
    turn = stats.turn
    declaration = stats.sheet.find_declaration(turn)
    if not (turn and declaration):
        return
    preparation = PREPARATIONS.get(declaration.preparation_name)
    is_new_roll = preparation is not None and not stats.rolled_preparation
    if is_new_roll:
        rolled_state = _roll_and_store(stats, PreparationBonus.from_preparation(stats, preparation))
        result.summary += rolled_state.summary
        result.breakdown += rolled_state.breakdown
    state = TurnState(stats, declaration, bonus=get_rolled_bonus(stats))
    unreplaced_count = _substitute_illegal_maneuvers(state)
    result.events += state.breakdown
    if unreplaced_count and is_new_roll:
        turn.is_over = False
        result.events.append(t"Press **Declare** to choose again, or **Repeat** to keep the rest")


def format_rolled_preparations(
    stats: XerospaceStats, enemies: Sequence[XerospaceStats]
) -> list[Text]:
    """Return the character's own result, and then the successful preparations of `enemies`."""
    rolled = stats.rolled_preparation
    lines: list[Text]
    if not (rolled and rolled.name):
        lines = ["No preparation"]
    elif rolled.effect:
        lines = [t"✓ {rolled.name}: {get_rolled_bonus(stats).format_description()}"]
    else:
        lines = [t"✗ {rolled.name} failed"]
    enemies_by_skill = defaultdict[str, list[XerospaceStats]](list)
    for enemy in enemies:
        if skill_name := get_rolled_bonus(enemy).skill_name:
            enemies_by_skill[skill_name].append(enemy)
    for skill_name, prepared_enemies in enemies_by_skill.items():
        names = join_text(", ", (enemy.name for enemy in prepared_enemies[:_MAX_LISTED_NAMES]))
        suffix = " and more" if len(prepared_enemies) > _MAX_LISTED_NAMES else ""
        lines.append(t"{skill_name} is up for {names}{suffix}")
    return lines


def _roll_and_store(stats: XerospaceStats, bonus: PreparationBonus) -> TurnState:
    state = TurnState(stats)
    turn_resolver.roll_preparation(state, bonus)
    name = bonus.preparation.name if bonus.preparation else ""
    stats.sheet.rolled_preparation = RolledPreparation(name=name, effect=state.bonus.effect)
    return state


def _substitute_illegal_maneuvers(state: TurnState) -> int:
    """Store a substitute for each illegal maneuver, and return the number that have none.

    The targets' preparations are ignored, since they may or may not have been rolled yet.
    """
    declaration = state.declaration
    declared_maneuvers = [MANEUVERS[name] for name in declaration.maneuver_names]
    state.reserve_maneuvers(declared_maneuvers)
    unreplaced_count = 0
    for maneuver in declared_maneuvers:
        if not (reason := turn_resolver.find_illegality_reason(state, maneuver)):
            continue
        state.reserved_energy -= maneuver.energy_cost
        if substitute := select_spare_maneuver(state, maneuver):
            state.reserved_energy += substitute.energy_cost
            declaration.substitute_names[maneuver.name] = substitute.name
            state.breakdown.append(t"{reason}: {substitute.name} instead")
        else:
            unreplaced_count += 1
            state.breakdown.append(t"{reason}: no substitute")
    return unreplaced_count


def _select_preparation(stats: XerospaceStats) -> Preparation | None:
    """Return the declared preparation, or else the previous turn's, or else the default."""
    turn = stats.turn
    if not turn or stats.is_turn_cancelled:
        return None
    if declaration := stats.sheet.find_declaration(turn):
        return PREPARATIONS.get(declaration.preparation_name)
    if turn.is_over:
        return None
    previous = stats.sheet.last_declaration
    preparation = PREPARATIONS.get(previous.preparation_name) if previous else None
    if (
        preparation
        and preparation is not CALM_PREPARATION
        and preparation in list_preparations(stats)
        and preparation.get_energy_cost(stats) <= stats.energy
    ):
        return preparation
    return tactics.select_default_preparation(stats)
