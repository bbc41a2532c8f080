"""Rolling the preparation of a turn that was declared whole."""

from rules.core.results import ActionResult
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import create_duelists
from tests.support.rules_harness import render_lines


def roll_declared_preparation(harness, character, *rolls):
    with harness.expect_dice(*split_faces(*rolls)):
        result = ActionResult("")
        harness.game.roll_declared_preparation(character, result)
    return render_lines([*result.breakdown, *result.events])


def test_announced_substitute_is_reserved_and_lasts_one_turn(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Charm", "Shot", "Snap Shot"])
    text = roll_declared_preparation(harness, ann, FAILURE)
    assert "Snap Shot is out of reach: Fire instead" in text
    assert harness.get_turn(ann).is_over
    text = harness.end_round(split_faces(16, 12))  # the critical can't take Fire as its bonus
    assert "no attack left" in text
    assert "✓ Fire" in text

    harness.game.repeat_declaration(ann, [dummy])
    assert "instead" not in roll_declared_preparation(harness, ann, 12)
    assert "✓ Snap Shot" in harness.end_round(split_faces(FAILURE, 12))


def test_maneuver_without_a_substitute_reopens_the_turn_once(harness):
    ann, dummy = create_duelists(harness, {"Phase": 1})
    harness.resolve_attack(ann, dummy, modes=["Phase", "Shot"])
    assert "No Shot while phased: no substitute" in roll_declared_preparation(harness, ann, 12)
    assert not harness.get_turn(ann).is_over
    harness.game.repeat_declaration(ann, [dummy])
    roll_declared_preparation(harness, ann)
    assert harness.get_turn(ann).is_over
    assert ann.sheet.spent_energy == 2
