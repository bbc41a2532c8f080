"""The wizard that declares a turn. Each question offers only the legal choices.

It runs twice a turn. The first run ends by rolling and storing the preparation, so that neither
going back nor restarting can roll it again. The second asks for the maneuvers and their targets.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.results import ActionResult
from rules.core.wizard import Option, Wizard, ask_choice
from rules.markdown import Text
from rules.xerospace import declaration_options, declarations, preparation_round
from rules.xerospace.attack_modes import MAX_SPARE_ATTACKS
from rules.xerospace.preparation import (
    CALM_PREPARATION,
    PREPARATIONS,
    PreparationBonus,
    get_rolled_bonus,
    list_preparations,
)
from rules.xerospace.sheet import Declaration
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import MANEUVERS, MANEUVERS_PER_TURN, Maneuver, PreparationKind

_NO_PREPARATION_OPTION = Option("No preparation")
_STOP_OPTION = Option("Nothing more")
_SPARE_ATTACKS_OPTION = Option("Order spare attacks", "Which attacks follow a critical")
_ALL_TARGETS_OPTION = Option(
    "All of them", "Each attack takes the next in turn. Psi-Blast strikes all."
)
_SEPARATE_TARGETS_OPTION = Option("Choose for each attack")


def declare_turn(stats: XerospaceStats, enemies: Sequence[XerospaceStats]) -> Wizard[ActionResult]:
    """Ask for and roll the preparation or, once that is settled, declare the maneuvers.

    Raises `UserError` if the character cannot declare now.
    """
    declarations.require_can_declare(stats)
    if not stats.rolled_preparation and (options := _build_first_options(stats)):
        return (yield from _prepare_turn(stats, options))
    history = [
        stats.get_health().summary,
        *preparation_round.format_rolled_preparations(stats, enemies),
    ]
    declaration = declarations.build_declaration(stats, None, [])
    yield from _ask_maneuvers(stats, declaration, history)
    targets = enemies
    if len(enemies) > 1 and declarations.has_attack(declaration):
        history.append(", ".join(declaration.maneuver_names))
        targets = yield from _ask_targets(declaration, enemies, history)
    return declarations.store_declaration(stats, declaration, targets)


def _build_first_options(stats: XerospaceStats) -> list[Option]:
    """Return the options of the first question, or none if there is nothing to choose."""
    preparation_options = declaration_options.build_preparation_options(stats)
    has_calm = CALM_PREPARATION in list_preparations(stats)
    recovery_options = [
        declaration_options.build_recovery_option(stats, maneuver, has_calm=has_calm)
        for maneuver in declaration_options.get_recovery_maneuvers(stats).values()
    ]
    if not (preparation_options or recovery_options):
        return []
    return [*preparation_options, _NO_PREPARATION_OPTION, *recovery_options]


def _prepare_turn(stats: XerospaceStats, options: Sequence[Option]) -> Wizard[ActionResult]:
    """Ask which of `options` to take. Roll a preparation, or declare a whole turn of recovery."""
    history = [stats.get_health().summary, "A preparation is rolled before you choose maneuvers"]
    answer = yield from ask_choice("preparation", "How do you prepare?", options, history)
    if recovery_maneuver := declaration_options.get_recovery_maneuvers(stats).get(answer):
        # Calm costs no Energy, so it accompanies every turn of recovery.
        calm = CALM_PREPARATION if CALM_PREPARATION in list_preparations(stats) else None
        declaration = declarations.build_declaration(stats, calm, [recovery_maneuver])
        return declarations.store_declaration(stats, declaration, targets=[])
    bonus = PreparationBonus.from_preparation(stats, PREPARATIONS.get(answer))
    if max_shift := bonus.get_effect(PreparationKind.TRANSFORM):
        shift_options = [Option(str(shift)) for shift in range(max_shift, 0, -1)]
        answer = yield from ask_choice("shift", "How many points do you shift?", shift_options)
        bonus = replace(bonus, effect=int(answer))
    return preparation_round.prepare_turn(stats, bonus)


def _ask_maneuvers(
    stats: XerospaceStats, declaration: Declaration, history: Sequence[Text]
) -> Wizard[None]:
    """Set the maneuvers of `declaration` and, if the user asks to, its spare attacks."""
    selected_maneuvers: list[Maneuver] = []
    can_order_spares = bool(declaration_options.build_spare_options(stats, []))
    while len(selected_maneuvers) < MANEUVERS_PER_TURN:
        options = declaration_options.build_maneuver_options(stats, selected_maneuvers)
        if not options:
            return
        options.append(_STOP_OPTION)
        if can_order_spares:
            options.append(_SPARE_ATTACKS_OPTION)
        # The prompt is also the question's persisted key.
        prompt = f"Maneuver {len(selected_maneuvers) + 1} of {MANEUVERS_PER_TURN}"
        lines = [*history, *_format_selections(declaration)]
        answer = yield from ask_choice(prompt, prompt, options, lines)
        if answer == _SPARE_ATTACKS_OPTION.label:
            yield from _ask_spare_attacks(stats, declaration, history)
            can_order_spares = False
            continue
        if not (maneuver := MANEUVERS.get(answer)):
            return
        selected_maneuvers.append(maneuver)
        declaration.maneuver_names = [*declaration.maneuver_names, maneuver.name]
        if maneuver.is_whole_turn:
            return


def _ask_spare_attacks(
    stats: XerospaceStats, declaration: Declaration, history: Sequence[Text]
) -> Wizard[None]:
    """Replace the spare attacks of `declaration`. An empty list restores the default order."""
    declaration.spare_maneuver_names = []
    for position in range(1, MAX_SPARE_ATTACKS + 1):
        names = declaration.spare_maneuver_names
        options = [*declaration_options.build_spare_options(stats, names), _STOP_OPTION]
        prompt = f"Spare attack {position}"  # also the question's persisted key
        lines = [*history, *_format_selections(declaration)]
        answer = yield from ask_choice(prompt, prompt, options, lines)
        if answer not in MANEUVERS:
            return
        declaration.spare_maneuver_names = [*names, answer]


def _format_selections(declaration: Declaration) -> list[Text]:
    lines: list[Text] = []
    if declaration.spare_maneuver_names:
        lines.append(f"Spare attacks: {', '.join(declaration.spare_maneuver_names)}")
    if declaration.maneuver_names:
        lines.append(", ".join(declaration.maneuver_names))
    return lines


def _ask_targets(
    declaration: Declaration, enemies: Sequence[XerospaceStats], history: Sequence[Text]
) -> Wizard[Sequence[XerospaceStats]]:
    """Return every target. If attacks have their own, also record those in `declaration`."""
    enemies_by_label = _index_by_label(enemies)
    attacks = [
        MANEUVERS[name] for name in declaration.maneuver_names if MANEUVERS[name].skill.is_attack
    ]
    options = [*_build_target_options(enemies_by_label), _ALL_TARGETS_OPTION]
    if len(attacks) > 1 or attacks[0].skill.is_area_attack:
        options.append(_SEPARATE_TARGETS_OPTION)
    answer = yield from ask_choice("target", "At whom?", options, history)
    if answer == _ALL_TARGETS_OPTION.label:
        return enemies
    if answer in enemies_by_label:
        return [enemies_by_label[answer]]
    all_targets: list[XerospaceStats] = []
    for attack in attacks:
        targets = yield from _ask_attack_targets(attack, enemies, history)
        declaration.target_ids_by_maneuver[attack.name] = [
            target.character.id for target in targets
        ]
        all_targets += targets
    return list(dict.fromkeys(all_targets))


def _ask_attack_targets(
    attack: Maneuver, enemies: Sequence[XerospaceStats], history: Sequence[Text]
) -> Wizard[Sequence[XerospaceStats]]:
    """Return one of `enemies` or, for an area attack, any number of them."""
    enemies_by_label = _index_by_label(enemies)
    is_area_attack = attack.skill.is_area_attack
    targets: list[XerospaceStats] = []
    while enemies_by_label:
        options = _build_target_options(enemies_by_label)
        if targets:
            options.insert(0, _STOP_OPTION)
        elif is_area_attack:
            options.append(Option(_ALL_TARGETS_OPTION.label))
        prompt = f"{attack.name} at whom else?" if targets else f"{attack.name} at whom?"
        key = f"{attack.name} target {len(targets) + 1}"
        answer = yield from ask_choice(key, prompt, options, history)
        if answer not in enemies_by_label:
            return targets or enemies
        targets.append(enemies_by_label.pop(answer))
        if not is_area_attack:
            break
    return targets


def _index_by_label(enemies: Sequence[XerospaceStats]) -> dict[str, XerospaceStats]:
    return {f"{enemy.name} ({enemy.get_health().public_label})": enemy for enemy in enemies}


def _build_target_options(enemies_by_label: Mapping[str, XerospaceStats]) -> list[Option]:
    """Return an option for each enemy, which names any preparation that has succeeded."""
    return [
        Option(label, get_rolled_bonus(enemy).skill_name)
        for label, enemy in enemies_by_label.items()
    ]
