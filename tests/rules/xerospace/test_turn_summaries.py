"""The short descriptions of turns and rounds."""

import pytest

from cogs.ui.results import format_result_lines
from rules.core.parameters import AttackParameters
from rules.core.roll_summaries import OPEN_FOE_ROLLS
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.core.turn_order import MAX_COMBATANTS
from rules.markdown import format_lines
from rules.xerospace.turn_summaries import MAX_DAMAGE_LINES, MAX_TURN_SUMMARIES
from tests.rules.xerospace.dice import split_faces
from tests.rules.xerospace.factories import create_duelists, create_dummy, create_gator
from tests.support.rules_harness import render_lines

MAX_ATTACK_LENGTH = 220


def test_turn_outside_combat_is_a_headline_and_one_line_of_subtext(harness):
    ann = create_gator(harness)
    attack = AttackParameters([create_dummy(harness)], modes=["Shot", "Punch", "Fire"])
    with harness.expect_dice(*split_faces(12, 55, 13)):
        result = harness.game.resolve_attack(ann, attack)
    text = format_lines(format_result_lines(result))
    headline, summary = text.splitlines()
    assert headline.startswith("**Ann hits Dummy twice for 5**")
    assert summary == "-# Shot 2 vs 6 ✓ 2 · Punch 19 vs 6 ✗ · Fire 3 vs 6 ✓ 3"
    assert len(text) <= MAX_ATTACK_LENGTH
    assert result.is_success


@pytest.mark.parametrize(("setting", "expected_target"), [("hidden", "?"), ("open", "12")])
def test_round_shows_the_target_of_a_foe_only_by_house_rule(harness, setting, expected_target):
    harness.house_rules[OPEN_FOE_ROLLS.key] = OPEN_FOE_ROLLS.parse_setting(setting)
    ann, guard = create_duelists(harness, foe_description="Guard Life 9 Pistol 33")
    harness.resolve_attack(guard, ann, modes=["Shot"])
    with harness.expect_dice(*split_faces(12)):
        events = harness.combat.end_round()
    assert render_lines(list_event_lines(events)).splitlines() == [
        "Ann takes 2: 5/7 Life, 7/7 Energy",
        "-# Guard at Ann · Shot ✓ 2",
    ]
    assert f"(1, 2) = 2 against {expected_target}:" in render_lines(list_detail_lines(events))


def test_largest_round_is_short_and_its_details_omit_nobody(harness):
    pair_count = MAX_COMBATANTS // 2
    party = [create_gator(harness, name=f"Gator {index}") for index in range(pair_count)]
    foes = [
        harness.create_foe("Guard Life 9 Pistol 33", f"Guard {index}")
        for index in range(pair_count)
    ]
    harness.start_combat(party, foes)
    for gator, foe in zip(party, foes, strict=True):
        harness.resolve_attack(gator, foe, modes=["Shot"])
        harness.resolve_attack(foe, gator, modes=["Shot"])
    with harness.expect_dice(*split_faces(12) * MAX_COMBATANTS):
        events = harness.combat.end_round()
    lines = list_event_lines(events)
    details = list_detail_lines(events)
    omission_line_count = 2
    assert len(lines) == MAX_DAMAGE_LINES + MAX_TURN_SUMMARIES + omission_line_count
    assert render_lines([*lines, *details]).count(" takes 2") == MAX_COMBATANTS
    assert render_lines(details).count("✓ Shot") == MAX_COMBATANTS
