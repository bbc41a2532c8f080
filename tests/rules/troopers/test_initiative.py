"""Initiative by side and by group."""

from rules.core.health import Condition
from tests.rules.troopers.factories import create_character


def test_book_example_splits_25_foes_into_three_groups(harness):
    """Six explorers meet 25 Bugs, and tie with the first group of nine."""
    party = [create_character(harness) for _ in range(6)]
    bugs = [harness.create_foe("Bug HP 9") for _ in range(25)]
    combat = harness.start_combat(party, bugs, faces=(4, 4, 3, 1))
    acting_counts = []
    for _ in range(4):
        combatants = combat.list_current_combatants()
        acting_counts.append(len(combatants))
        for combatant in combatants:
            combatant.turn.is_over = True
        combat.advance_if_contested()
    assert acting_counts == [6 + 9, 8, 8, 6 + 9]


def test_combatant_killed_on_tied_initiative_still_attacks(harness):
    character = create_character(harness, "Diplomat 1", "Handgun", hp=2)
    gangboy = harness.create_foe("Gangboy HP 2")
    combat = harness.start_combat([character], [gangboy], faces=(3, 3))
    harness.resolve_attack(character, gangboy, faces=(19, 1))
    combat.advance_if_contested()
    assert not combat.winner
    harness.resolve_attack(gangboy, character, faces=(19, 2))
    assert harness.get_stats(character).condition is Condition.INCAPACITATED
    assert harness.get_stats(gangboy).condition is Condition.DEAD
