"""The wizard that declares a turn."""

from random import Random

import pytest

from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.errors import UserError
from rules.xerospace import declarations
from rules.xerospace.tables import ABILITIES, MUTATIONS
from tests.rules.xerospace.dice import FAILURE, split_faces
from tests.rules.xerospace.factories import (
    create_duelists,
    create_dummy,
    create_gator,
    run_declaration_stage,
)
from tests.support.rules_harness import render_events, render_lines


def test_random_answers_give_a_legal_and_affordable_declaration(harness):
    random = Random(1)
    game = harness.game
    harness.context.dice = create_seeded_roller(1)
    for _ in range(30):
        ability_names = random.sample(list(ABILITIES), 20) + random.sample(list(MUTATIONS), 6)
        ann = create_gator(harness, {name: random.randint(1, 10) for name in ability_names})
        foes = [
            harness.create_foe(random.choice(game.list_foe_names()), f"Foe {index}")
            for index in range(2)
        ]
        combat = harness.start_combat([ann], foes)
        stats = harness.get_stats(ann)
        while combat.is_contested and combat.state.round < 6:
            while not stats.turn.is_over:
                run_with_defaults(
                    game.declare_turn(ann, foes),
                    lambda question: random.choice(question.options).label,
                )
            declarations.validate_declaration(stats, ann.sheet.last_declaration)
            for combatant in combat.list_current_combatants():
                harness.resolve_attack(combatant.character, ann)
            assert "No Energy" not in render_events(combat.advance_if_contested())
            assert 0 <= ann.sheet.spent_energy <= stats.max_energy


def list_option_labels(harness, character, enemies):
    question = next(harness.game.declare_turn(character, enemies))
    return [option.label for option in question.options]


@pytest.mark.parametrize(("charm_roll", "is_burst_offered"), [(12, True), (66, False)])
def test_maneuver_options_depend_on_the_rolled_preparation(harness, charm_roll, is_burst_offered):
    ann, dummy = create_duelists(harness, {"Pistol": 1, "Charm": 1}, Dexterity=9, Perception=7)
    run_declaration_stage(harness, ann, [dummy], ["Charm"], [charm_roll])
    assert not harness.get_turn(ann).is_over
    assert ("Burst" in list_option_labels(harness, ann, [dummy])) == is_burst_offered


def test_phased_gator_is_offered_only_mutations_and_walk_and_pays_once(harness):
    ann, dummy = create_duelists(harness, {"Phase": 1, "Psi-Bolt": 1})
    run_declaration_stage(harness, ann, [dummy], ["Phase"], [12])
    assert list_option_labels(harness, ann, [dummy])[:4] == [
        "Jolt",
        "Spark",
        "Walk",
        "Nothing more",
    ]
    with pytest.raises(UserError, match="is phased"):
        harness.resolve_attack(ann, dummy, modes=["Shot"])
    harness.resolve_attack(ann, dummy, modes=["Phase", "Jolt", "Spark"])
    harness.end_round(split_faces(FAILURE, FAILURE))
    assert ann.sheet.spent_energy == 2 + 2 + 1
    assert ann.sheet.rolled_preparation is None


def test_rolled_preparation_cannot_be_replaced_and_repeat_keeps_it(harness):
    ann, dummy = create_duelists(harness)
    harness.resolve_attack(ann, dummy, modes=["Charm", "Snap Shot"])
    harness.end_round(split_faces(12, FAILURE))
    run_declaration_stage(harness, ann, [dummy], ["Charm"], [FAILURE])
    with pytest.raises(UserError, match="is settled: Charm"):
        harness.resolve_attack(ann, dummy, modes=["Detect", "Shot"])
    with pytest.raises(UserError, match="Ideal Effect in Pistol is 1"):
        harness.resolve_attack(ann, dummy, modes=["Charm", "Snap Shot"])
    harness.game.repeat_declaration(ann, [dummy])
    harness.end_round(split_faces(12))
    assert dummy.sheet.wounds == 1 + 1


def test_foe_preparation_is_rolled_once_and_shown_without_its_effect(harness):
    ann, wolf = create_duelists(harness, foe_description="Medium Psi-Wolf")
    run_declaration_stage(harness, ann, [wolf], ["No preparation"])
    with harness.expect_dice(1, 2):
        harness.game.roll_preparations([wolf])
        harness.game.roll_preparations([wolf])
    question = next(harness.game.declare_turn(ann, [wolf]))
    assert "Phase is up for Medium Psi-Wolf" in render_lines(question.history)
    harness.resolve_attack(ann, wolf, modes=["Punch"])
    harness.resolve_attack(wolf, ann)
    harness.end_round(split_faces(12, FAILURE, FAILURE, FAILURE))
    assert (wolf.sheet.wounds, wolf.sheet.spent_energy) == (0, 2)


def test_surprised_foe_makes_no_preparation(harness):
    wolf = harness.create_foe("Small Psi-Wolf")
    harness.start_combat([create_gator(harness)], [wolf], surprised_side="foes")
    harness.game.roll_preparations([wolf])
    assert wolf.sheet.rolled_preparation is None


def test_preparation_that_the_gm_declares_for_a_foe_is_not_announced(harness):
    ann, wolf = create_duelists(harness, foe_description="Small Psi-Wolf")
    text = run_declaration_stage(harness, wolf, [ann], ["Phase"], [12])
    assert text == "Small Psi-Wolf prepares, in secret"
    assert wolf.sheet.rolled_preparation.effect == 1


def test_transform_shifts_the_chosen_points_and_applies_to_throws(harness):
    ann, dummy = create_duelists(harness, {"Transform": 1}, Focus=8)
    run_declaration_stage(harness, ann, [dummy], ["Transform larger", "1"], [12])
    assert "Muscle succeeds at Effect 2" in harness.resolve_throw(ann, "Muscle", split_faces(22))
    harness.resolve_attack(ann, dummy, modes=["Punch"])
    assert "against 6 − 1 Transform" in harness.end_round(split_faces(15))
    assert ann.sheet.spent_energy == 2


def test_each_attack_has_its_own_targets_and_repeat_keeps_them(harness):
    ann = create_gator(harness, {"Psi-Blast": 1}, Dexterity=7)
    foes = [create_dummy(harness) for _ in range(3)]
    for foe, name in zip(foes, ["Red", "Green", "Blue"], strict=True):
        foe.profile.name = name
    harness.start_combat([ann], foes)
    run_declaration_stage(harness, ann, foes, ["No preparation"])
    answers = ["Zap", "Snap Shot", "Shot", "Choose for each", "Red", "Green", "Nothing more"]
    text = run_declaration_stage(harness, ann, foes, [*answers, "Blue", "Blue"])
    assert "Zap at Red, Green; Snap Shot at Blue; Shot at Blue" in text
    harness.end_round(split_faces(22, 12, 12))
    assert [foe.sheet.wounds for foe in foes] == [2 + 2 - 2, 2 + 2 - 2, 3 + 2]
    harness.game.repeat_declaration(ann, foes)
    harness.end_round(split_faces(22, 12, 12))
    assert [foe.sheet.wounds for foe in foes] == [4, 4, 10]


def test_spare_attacks_are_made_in_order_and_persist_to_later_turns(harness):
    ann, dummy = create_duelists(harness)
    run_declaration_stage(harness, ann, [dummy], ["No preparation"])
    answers = ["Order spare", "Kick", "Stab", "Nothing more", "Shot", "Nothing more"]
    run_declaration_stage(harness, ann, [dummy], answers)
    harness.end_round(split_faces(16, 12))
    assert dummy.sheet.wounds == 2 + 2
    harness.resolve_attack(ann, dummy, modes=["Kick"])
    assert "a bonus Stab" in harness.end_round(split_faces(16, 12))
