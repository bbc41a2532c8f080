"""An attack that is being assembled from menus, and the choices that the rules leave for it."""

from dataclasses import dataclass, replace

from bot.journal_requests import AttackRecord
from bot.services.ready_actors import ReadyActor
from rules.core.character import Character
from rules.core.dry_run import DryRun, find_rule_error
from rules.core.parameters import AttackParameters

RELOAD_MODE = "reload"
"""The mode that reloads a weapon, in every game that has one."""


@dataclass(frozen=True, slots=True)
class AttackDraft:
    actor: ReadyActor
    weapon_name: str | None
    """None for the default, which for a creature is its whole routine."""
    target: Character
    modes: tuple[str, ...] = ()
    other_targets: tuple[Character, ...] = ()

    @property
    def targets(self) -> list[Character]:
        return [self.target, *self.other_targets]

    def find_error(self) -> str | None:
        """Return why the rules forbid this attack, or None if they allow it."""

        def resolve_attack(run: DryRun) -> None:
            targets = run.copy_characters(self.targets)
            parameters = AttackParameters(targets, self.weapon_name, self.modes)
            run.game.resolve_attack(run.copy_character(self.actor.character), parameters)

        return find_rule_error(self.actor.combat, resolve_attack)

    def list_weapon_modes(self) -> list[str]:
        """Return every mode of the weapon, whether or not it is possible now."""
        game = self.actor.context.game
        return list(game.list_attack_modes(self.actor.character, self.weapon_name))

    def list_possible_modes(self) -> list[str]:
        """Return the modes, apart from reloading, that are valid with one target or with two."""
        others = [other for other in self._list_living_others() if other is not self.target]
        return [
            mode
            for mode in self.list_weapon_modes()
            if mode != RELOAD_MODE
            and (self._is_valid((mode,), []) or self._is_valid((mode,), others[:1]))
        ]

    def list_other_candidates(self) -> list[Character]:
        """Return the possible further targets: enemies and, if the attack can hit them, allies."""
        attacker = self.actor.character
        if self._is_valid(self.modes, [attacker]):  # only an area can include its attacker
            candidates = [*self._list_living_others(), attacker]
        elif self._is_valid(self.modes, []):
            candidates = self.actor.enemies
        else:  # such as a shot into a melee, which needs several targets
            candidates = self._list_living_others()
        return [candidate for candidate in candidates if candidate is not self.target]

    def count_other_targets(self, candidates: list[Character]) -> int:
        """Return how many of `candidates` the attack can have besides `target`."""
        if self._is_valid(self.modes, candidates):
            return len(candidates)
        for target_count in range(len(candidates)):
            if not self._is_valid(self.modes, candidates[: target_count + 1]):
                return target_count
        return 0

    def build_record(self) -> AttackRecord:
        return AttackRecord(
            attacker_id=self.actor.character.id,
            target_ids=[target.id for target in self.targets],
            weapon=self.weapon_name,
            modes=list(self.modes),
        )

    def _list_living_others(self) -> list[Character]:
        get_health = self.actor.context.game.get_health
        allies = [ally for ally in self.actor.allies if not get_health(ally).is_dead]
        return [*self.actor.enemies, *allies]

    def _is_valid(self, modes: tuple[str, ...], other_targets: list[Character]) -> bool:
        return not replace(self, modes=modes, other_targets=tuple(other_targets)).find_error()


def list_usable_weapon_names(actor: ReadyActor) -> list[str]:
    """Return the weapons that `actor` can attack with in some mode, starting with the default."""
    if not actor.enemies:
        return []
    weapon_names = []
    for weapon_name in actor.context.game.list_weapon_names(actor.character):
        draft = AttackDraft(actor, weapon_name, actor.enemies[0])
        if not draft.find_error() or draft.list_possible_modes():
            weapon_names.append(weapon_name)
    return weapon_names


def list_reloadable_weapon_names(actor: ReadyActor) -> list[str]:
    """Return the weapons that are not full, and that `actor` has the means to reload."""
    fired_names = {stack.name for stack in actor.character.gear.stacks.values() if stack.spent}
    drafts = [
        AttackDraft(actor, weapon_name, enemy, (RELOAD_MODE,))
        for weapon_name in actor.context.game.list_weapon_names(actor.character)
        if weapon_name in fired_names
        for enemy in actor.enemies[:1]
    ]
    return [
        draft.weapon_name
        for draft in drafts
        if draft.weapon_name and RELOAD_MODE in draft.list_weapon_modes() and not draft.find_error()
    ]
