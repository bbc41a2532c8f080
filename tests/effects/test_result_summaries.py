"""Attacks and throws as a headline and one line of subtext, with the rest behind Details."""

import pytest

from cogs.ui.layout import render_markdown
from cogs.ui.pagination import Page
from rules.markdown import strip_markdown
from tests.support.command_session import ANN, BOB, GM, get_labels, get_text

MAX_ATTACK_LENGTH = 220
FOE = "Bug AAC 13 HD 2 HP 500 damage 1d4"


def list_visible_lines(reply):
    return strip_markdown(render_markdown(reply.lines)).split("\n")


def give_weapon(session, weapon_name):
    session.run_command(GM, "/gear buy", character="Ann", item=weapon_name, price="0")


@pytest.fixture
def foe(session):
    session.run_command(GM, "/gm npc", name="Bug", kind=FOE, known=True)


def test_burst_is_a_headline_and_one_line_with_the_bonus_given_once(session, foe):
    give_weapon(session, "Auto Gun")
    options = {"target": "Bug", "weapon": "Auto Gun", "mode": "burst"}
    reply = session.run_command(ANN, "/attack", faces=(3, 14, 3, 4, 19, 6, 6), **options)
    assert list_visible_lines(reply) == [
        "Ann hits Bug twice for 19: hurt",
        "-# Auto Gun +0 · 3 ✗ · 14 ✓ 7 · 19 ✓ 12 · 147 shots",
    ]
    details = get_text(session.click_button(BOB, reply, "Details"))
    assert "d20 (14) + 0 base = 14, hit" in details
    assert "AC" not in details


@pytest.mark.parametrize(("attacker", "target"), [("Ann", "Bug"), ("Bug", "Ann"), ("Ann", "Bob")])
def test_attack_fits_the_length_limit(session, foe, attacker, target):
    give_weapon(session, "Auto Gun")
    options = {"character": attacker, "target": target, "weapon": "Auto Gun", "mode": "burst"}
    reply = session.run_command(GM, "/attack", modifier=20, **options)
    assert len(reply.lines) == 2
    assert len(render_markdown(reply.lines)) <= MAX_ATTACK_LENGTH


@pytest.mark.parametrize(("setting", "expected_bonus"), [("hidden", "?"), ("open", "2 = 19")])
def test_house_rule_opens_the_bonus_of_a_foe_but_not_its_ac(session, foe, setting, expected_bonus):
    session.run_command(GM, "/campaign rules", rule="Foes' rolls", setting=setting)
    reply = session.run_command(GM, "/attack", character="Bug", target="Ann", faces=(17, 3))
    assert list_visible_lines(reply)[1] == f"-# d20 (17) + {expected_bonus} against AC 10 ✓ 3"
    assert ("= 19" in get_text(reply)) == (setting == "open")
    assert "AC" not in get_text(session.run_command(ANN, "/attack", target="Bug"))


def test_throw_has_its_named_modifiers_behind_details(session):
    reply = session.run_command(BOB, "/throw", what="DEX", modifier=3, faces=(14,))
    assert list_visible_lines(reply) == [
        "Bob, DEX: success (level 2)",
        "-# d20 (14) + 3 against 16",
    ]
    assert "+ 0 DEX + 3 modifier" in get_text(session.click_button(BOB, reply, "Details"))


def test_attack_again_is_absent_after_the_last_bomb(session, foe):
    give_weapon(session, "Fragmentation Grenade")
    give_weapon(session, "Fragmentation Grenade")
    reply = session.run_command(ANN, "/attack", target="Bug", weapon="Fragmentation Grenade")
    assert get_labels(reply) == ["Attack again", "Details", "Undo"]
    assert get_labels(session.click_button(ANN, reply, "Attack again")) == ["Details", "Undo"]


@pytest.mark.parametrize("foe_count", [4, 8, 10])
def test_attacks_of_many_foes_fit_one_screen_with_all_dice_in_details(session, foe_count):
    for name in "Ann", "Bob":
        session.run_command(GM, "/character edit", character=name, number="Maximum HP", value="500")
    start = session.run_command(GM, "/combat start", foe=FOE, count=foe_count, surprised="party")
    reply = session.click_button(GM, start.followups[-1], "Foes attack")
    assert not Page.from_lines(reply.list_lines()[1:], 0).has_next
    card = session.run_command(ANN, "/combat show")
    pages = [session.click_button(ANN, card, "Details")]
    while "Next" in get_labels(pages[-1]):
        pages.append(session.click_button(ANN, pages[-1], "Next"))
    lines = render_markdown(line for page in pages for line in page.lines).splitlines()
    assert sum(line.startswith("d20 (") for line in lines) == foe_count


def test_unnamed_opponent_is_a_common_noun_in_the_headline(session):
    reply = session.run_command(ANN, "/throw", what="DEX", against="14", faces=(2, 15))
    assert list_visible_lines(reply)[0] == "Ann, DEX: does not beat the opponent"
