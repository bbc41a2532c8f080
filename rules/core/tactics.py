"""How the bot plays a turn, for the GM's characters and for everyone in a forecast."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.attack_options import AttackOption
from rules.core.character import Character
from rules.core.combat_state import Combatant
from rules.core.morale import MoraleCheck
from rules.core.parameters import AttackParameters
from rules.core.turn_order import Combat
from rules.dice.rng import choose_randomly
from rules.errors import UserError
from rules.markdown import Text, format_count, join_text

MAX_NAMED_COMBATANTS = 4


class AttackChoice(NamedTuple):
    attacker: Character
    option: AttackOption
    targets: list[Character]


class _EstimateKey(NamedTuple):
    """Combatants are identified by index, which is the same in each trial of a forecast."""

    attacker_index: int
    target_index: int
    options: tuple[AttackOption, ...]
    state: Hashable
    """The result of `Game.get_estimate_state`."""


type AttackResolver = Callable[[AttackChoice], object]
"""Makes an attack, or raises `UserError` if the rules forbid it."""

type EstimateCache = dict[_EstimateKey, list[float]]
"""The estimated damage of each option. One cache serves one combat and its copies."""


@dataclass(slots=True)
class TurnReport:
    """What some combatants did other than attack."""

    morale_check: MoraleCheck | None = None
    fled_combatants: list[Combatant] = field(default_factory=list)
    idle_combatants: list[Combatant] = field(default_factory=list)
    """Those who were ordered to hold, or had no valid attack on a remaining enemy."""

    def format_flight_lines(self) -> list[Text]:
        """Return the public lines for `fled_combatants` and `morale_check`."""
        lines = []
        if self.fled_combatants:
            lines.append(format_flight(self.fled_combatants))
        if self.morale_check:
            lines.append(self.morale_check.summary)
        return lines

    def format_lines(self) -> list[Text]:
        """Return the lines of `format_flight_lines`, and one for `idle_combatants`."""
        lines = self.format_flight_lines()
        if self.idle_combatants:
            lines.append(t"**No attack:** {format_combatants(self.idle_combatants)}")
        return lines


def play_turns(
    combat: Combat,
    combatants: Sequence[Combatant],
    resolve_attack: AttackResolver | None = None,
    cache: EstimateCache | None = None,
) -> TurnReport:
    """Choose, play and end the turn of each of `combatants`, obeying their orders.

    Flight comes before any attack. By default, attacks go straight to `Game.resolve_attack`.
    """
    planner = _AttackPlanner(combat, {} if cache is None else cache, resolve_attack)
    report = _resolve_flight(combat, combatants)
    for combatant in combatants:
        turn = combatant.state.turn
        can_act = turn.is_simultaneous or combat.game.can_act(combatant.character)
        if can_act and not combatant.state.has_fled:
            is_active = combatant.stance != "hold" and planner.make_attacks(combatant)
            if not is_active:
                report.idle_combatants.append(combatant)
        if not turn.is_over:  # an assignment to a model is slow, and most attacks have made it
            turn.is_over = True
    return report


def format_flight(combatants: Sequence[Combatant]) -> Text:
    return t"**Fled:** {format_combatants(combatants)}"


def format_combatants(combatants: Sequence[Combatant]) -> Text:
    """Return the first `MAX_NAMED_COMBATANTS` names, and the count of the others."""
    names = [combatant.character.name for combatant in combatants[:MAX_NAMED_COMBATANTS]]
    text = join_text(", ", names)
    if omitted_count := len(combatants) - len(names):
        return t"{text} and {format_count(omitted_count, 'other')}"
    return text


def _resolve_flight(combat: Combat, combatants: Sequence[Combatant]) -> TurnReport:
    """Withdraw those who are ordered to flee and, if morale fails, the foes without a stance."""
    report = TurnReport()
    if any(map(_is_subject_to_morale, combatants)):
        foes = [
            combatant
            for combatant in combat.combatants
            if combatant.state.side == "foes" and not combatant.character.profile.is_hidden
        ]
        report.morale_check = combat.game.check_morale(foes)
    has_failed = report.morale_check is not None and not report.morale_check.is_success
    for combatant in combatants:
        is_fleeing = combatant.stance == "flee" or (has_failed and _is_subject_to_morale(combatant))
        if is_fleeing and combat.withdraw_combatant(combatant):
            report.fled_combatants.append(combatant)
    return report


def _is_subject_to_morale(combatant: Combatant) -> bool:
    return combatant.state.side == "foes" and not combatant.stance


@dataclass(frozen=True, slots=True)
class _AttackPlanner:
    combat: Combat
    cache: EstimateCache
    resolve_attack: AttackResolver | None

    def make_attacks(self, combatant: Combatant) -> bool:
        """Attack until the turn is over. Return False if enemies remain and no attack was valid."""
        has_attacked = False
        while not combatant.state.turn.is_over and (enemies := self.combat.list_enemies(combatant)):
            if not any(map(self._attempt_attack, self._iter_choices(combatant, enemies))):
                return has_attacked
            has_attacked = True
        return True

    def _attempt_attack(self, choice: AttackChoice) -> bool:
        """Make the attack `choice`, and return whether the rules allowed it."""
        try:
            if self.resolve_attack:
                self.resolve_attack(choice)
            else:
                attacker, option, targets = choice
                parameters = AttackParameters(
                    targets, option.weapon, option.modes, is_automatic=True
                )
                self.combat.game.resolve_attack(attacker, parameters)
        except UserError:  # such as having no money to reload
            return False
        return True

    def _iter_choices(
        self, combatant: Combatant, enemies: list[Combatant]
    ) -> Iterator[AttackChoice]:
        """Yield the attacks on one target, best first, and lastly the game's default attack.

        The default attack reloads an empty weapon.
        """
        attacker = combatant.character
        available_options = tuple(self.combat.game.list_attack_options(attacker))
        ordered_options = _list_ordered_options(combatant, available_options)
        target = self._choose_target(combatant, enemies, ordered_options or available_options)
        for options in filter(None, (ordered_options, available_options)):
            for option, targets in self._rank_options(combatant, target, enemies, options):
                yield AttackChoice(attacker, option, [enemy.character for enemy in targets])
        if AttackOption() not in available_options:
            yield AttackChoice(attacker, AttackOption(), [target.character])

    def _choose_target(
        self, combatant: Combatant, enemies: list[Combatant], options: tuple[AttackOption, ...]
    ) -> Combatant:
        """Return the ordered target, or else a random enemy, preferring any that can be damaged."""
        if (orders := combatant.state.orders) and orders.target_id:
            for enemy in enemies:
                if enemy.character.id == orders.target_id:
                    return enemy
        dice = self.combat.game.context.dice
        target = choose_randomly(dice, enemies)
        if len(enemies) == 1 or any(self._get_estimates(combatant, target, options)):
            return target
        vulnerable_enemies = [
            enemy for enemy in enemies if any(self._get_estimates(combatant, enemy, options))
        ]
        return choose_randomly(dice, vulnerable_enemies) if vulnerable_enemies else target

    def _rank_options(
        self,
        combatant: Combatant,
        target: Combatant,
        enemies: list[Combatant],
        options: tuple[AttackOption, ...],
    ) -> list[tuple[AttackOption, list[Combatant]]]:
        """Return each option with its targets, stably sorted by descending total damage."""
        candidates = [(option, _list_targets(option, target, enemies)) for option in options]
        if len(candidates) == 1:
            return candidates
        totals = list(self._get_estimates(combatant, target, options))
        for index, (_, targets) in enumerate(candidates):
            for other_target in targets[1:]:
                totals[index] += self._get_estimates(combatant, other_target, options)[index]
        indices = sorted(range(len(candidates)), key=totals.__getitem__, reverse=True)
        return [candidates[index] for index in indices]

    def _get_estimates(
        self, combatant: Combatant, target: Combatant, options: tuple[AttackOption, ...]
    ) -> list[float]:
        combatants = self.combat.combatants
        state = self.combat.game.get_estimate_state(combatant.character, target.character)
        key = _EstimateKey(combatants.index(combatant), combatants.index(target), options, state)
        if (estimates := self.cache.get(key)) is None:
            estimates = [
                self.combat.game.estimate_damage(combatant.character, option, target.character)
                for option in options
            ]
            self.cache[key] = estimates
        return estimates


def _list_ordered_options(
    combatant: Combatant, options: Sequence[AttackOption]
) -> tuple[AttackOption, ...]:
    """Return the options of the ordered weapon, which need not be among `options`, if any."""
    if not (orders := combatant.state.orders) or not orders.weapon_name:
        return ()
    weapon_options = tuple(option for option in options if option.weapon == orders.weapon_name)
    return weapon_options or (AttackOption(orders.weapon_name),)


def _list_targets(
    option: AttackOption, target: Combatant, enemies: list[Combatant]
) -> list[Combatant]:
    """Return `target`, followed by as many of the next `enemies` as `option` can hit."""
    if option.max_target_count == 1:
        return [target]
    index = enemies.index(target)
    return [*enemies[index:], *enemies[:index]][: option.max_target_count]
