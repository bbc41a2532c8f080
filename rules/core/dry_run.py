"""Attempting an action on copies of a combat's records, to learn whether the rules allow it."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace

from rules.core.character import Character
from rules.core.combat_state import Combatant, Side, Turn
from rules.core.context import RulesContext
from rules.core.turn_order import Combat
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError

_SEED = 0


class DryRun:
    """A game with dice of its own, which copies each character of `combat` on first use.

    It does not check whose turn it is. Nothing that it changes or rolls is stored.
    """

    def __init__(self, combat: Combat) -> None:
        self._combat = combat
        self._characters_by_id: dict[int, Character] = {}
        self._combatants_by_id: dict[int, Combatant] = {}
        source = combat.game.context
        context = RulesContext(
            create_seeded_roller(_SEED),
            source.house_rules,
            list_followers=lambda employer: self.copy_characters(source.list_followers(employer)),
            list_party=lambda: self.copy_characters(source.list_party()),
            get_turn=self._get_turn,
            get_side=self._get_side,
            list_combat_characters=lambda _: self.copy_characters(
                combatant.character for combatant in combat.visible_combatants
            ),
            get_vehicle=self._get_vehicle,
            list_crew=lambda vehicle: self.copy_characters(source.list_crew(vehicle)),
            homebrew=source.homebrew,
        )
        self.game = type(combat.game)(context)

    def copy_character(self, character: Character) -> Character:
        """Return this run's only copy of `character`."""
        if character.id not in self._characters_by_id:
            gear = replace(character.gear, stacks=dict(character.gear.stacks))
            profile = character.profile.model_copy()
            copy = Character(profile, deepcopy(character.sheet), gear, character.id)
            self._characters_by_id[character.id] = copy
            if combatant := self._combat.find_combatant(character):
                self._combatants_by_id[character.id] = Combatant(copy, deepcopy(combatant.state))
        return self._characters_by_id[character.id]

    def copy_characters(self, characters: Iterable[Character]) -> list[Character]:
        return [self.copy_character(character) for character in characters]

    def copy_combatant(self, combatant: Combatant) -> Combatant:
        """Return this run's only copy of `combatant`."""
        return self._combatants_by_id[self.copy_character(combatant.character).id]

    def copy_combat(self) -> Combat:
        """Return the combat with this run's game, and a copy of every combatant."""
        combatants = [self.copy_combatant(combatant) for combatant in self._combat.combatants]
        return Combat(self.game, deepcopy(self._combat.state), combatants)

    def _get_turn(self, character: Character) -> Turn | None:
        combatant = self._combatants_by_id.get(character.id)
        return combatant.turn if combatant else None

    def _get_vehicle(self, character: Character) -> Character | None:
        vehicle = self._combat.game.context.get_vehicle(character)
        return self.copy_character(vehicle) if vehicle else None

    def _get_side(self, character: Character) -> Side | None:
        combatant = self._combatants_by_id.get(character.id)
        return combatant.side if combatant else None


def find_rule_error(combat: Combat, action: Callable[[DryRun], object]) -> str | None:
    """Return the message of the `UserError` that `action` raises in a dry run, or None."""
    try:
        action(DryRun(combat))
    except UserError as error:
        return str(error)
    return None
