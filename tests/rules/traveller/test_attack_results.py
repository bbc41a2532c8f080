"""The headline and the one-line summary of attacks and throws."""

import pytest

from cogs.ui.results import format_result_lines
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.roll_summaries import OPEN_FOE_ROLLS
from rules.core.round_events import list_detail_lines, list_event_lines
from rules.markdown import format_lines
from tests.rules.traveller.factories import create_player
from tests.support.rules_harness import render_lines

MAX_ATTACK_LENGTH = 220
FIRST_BLOOD_FACES = [1, 1, 1, 1]
"""Three wound dice, and the die that selects Str."""


def set_foe_rolls(harness, setting):
    harness.house_rules[OPEN_FOE_ROLLS.key] = OPEN_FOE_ROLLS.parse_setting(setting)


def resolve_pending_attacks(harness, faces):
    with harness.expect_dice(*faces):
        return harness.game.resolve_pending_attacks(harness.combat.combatants)


def test_burst_is_a_headline_and_one_line_of_subtext(harness):
    ann = create_player(harness, "777777 SMG")
    foe = harness.create_foe("FFF777 Rifle", "Thug")
    with harness.expect_dice(5, 6, 6, 6, *FIRST_BLOOD_FACES, 2, 2, 2):
        result = harness.game.resolve_attack(ann, AttackParameters([foe]))
    text = format_lines(format_result_lines(result))
    headline, summary = text.splitlines()
    assert headline.startswith("**Ann hits Thug twice for 9**: ")
    assert summary.endswith(" against ? · 11 ✓ 3 · 12 ✓ 6")
    assert len(text) <= MAX_ATTACK_LENGTH
    assert result.is_success


@pytest.mark.parametrize(
    ("setting", "expected_summary"), [("hidden", "2D (7) + ?"), ("open", "2D (7) + 2 against 8+")]
)
def test_house_rule_opens_the_throw_of_a_foe(harness, setting, expected_summary):
    set_foe_rolls(harness, setting)
    foe = harness.create_foe("777777 Gambling-2", "Sly")
    with harness.expect_dice(3, 4):
        result = harness.game.resolve_throw(foe, ThrowParameters("Gambling"))
    assert render_lines(result.summary) == expected_summary
    assert ("2 Gambling" in render_lines(result.breakdown)) == (setting == "open")


@pytest.mark.parametrize(("setting", "expected_bonus"), [("hidden", "?"), ("open", "2")])
def test_house_rule_opens_immediate_and_deferred_attacks(harness, setting, expected_bonus):
    set_foe_rolls(harness, setting)
    harness.set_house_rule("Fights open at", "long")
    ann = create_player(harness, "777777 Rifle")
    foe = harness.create_foe("777777 Rifle", "Thug")
    harness.start_combat([ann], [foe])
    harness.resolve_attack(foe, ann)
    events = resolve_pending_attacks(harness, [3, 3, *FIRST_BLOOD_FACES])
    assert render_lines(list_event_lines(events)) == (
        f"Thug hits Ann for 3: Str 4/7, Dex 7, End 7\n-# 2D (6) + {expected_bonus} ✓ 3"
    )
    assert "3D (1, 1, 1)" in render_lines(list_detail_lines(events))

    harness.get_turn(ann).is_over = True
    harness.get_turn(foe).is_over = False
    with harness.expect_dice(1, 1):
        result = harness.game.resolve_attack(foe, AttackParameters([ann]))
    assert render_lines(result.summary) == f"Rifle +{expected_bonus} against 8+\n2 ✗"
    assert result.is_success is False


def test_deferred_attack_does_not_name_an_attacker_who_is_now_hidden(harness):
    ann = create_player(harness, "777777 Rifle")
    foe = harness.create_foe("777777 Rifle", "Thug")
    harness.start_combat([ann], [foe])
    harness.resolve_attack(foe, ann, modifier=-20)
    foe.profile.is_hidden = True
    events = resolve_pending_attacks(harness, [1, 1])
    text = render_lines([*list_event_lines(events), *list_detail_lines(events)])
    assert text.startswith("An earlier attacker misses Ann")
    assert "Thug" not in text


def test_many_deferred_attacks_on_one_target_share_a_headline(harness):
    ann = create_player(harness, "777777 Rifle")
    foes = [harness.create_foe("777777 Rifle", f"Thug {number}") for number in range(1, 11)]
    harness.start_combat([ann], foes)
    for foe in foes:
        harness.resolve_attack(foe, ann, modifier=-20)
    events = resolve_pending_attacks(harness, [1, 1] * len(foes))
    text = format_lines(list_event_lines(events))
    assert text.startswith("**10 attackers miss Ann**")
    assert len(text) <= MAX_ATTACK_LENGTH
    assert len(list_detail_lines(events)) == len(foes)
