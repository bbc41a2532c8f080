"""Stat blocks, counts and concepts, through the commands and their forms."""

import pytest

from rules.blaster.tables import RACES
from rules.errors import UserError
from tests.effects.handler_coverage import covers
from tests.support.command_session import ANN, GM, CommandSession, get_text

BLOCK = "Raider\nAC: 6 [14]\nHD: 3 (17hp)\nAtk: 2 claws\nDmg: 1-4\nSave: 16\nMove: 50 ft\nML: 8"


def list_foe_names(session):
    return [name for name, side in session.get_combatant_sides().items() if side == "foes"]


def get_private_text(reply):
    messages = [reply, *reply.followups]
    return "\n".join(get_text(message) for message in messages if message.is_private)


@covers("paste.start", "paste.add")
def test_pasted_block_joins_a_combat_and_is_echoed_only_in_private(session):
    modal = session.run_command(GM, "/combat start", paste=True)
    reply = session.submit_form(GM, modal, BLOCK, "2", "")
    creature = session.get_sheet("Raider 1")["creature"]
    assert (creature["ac"], creature["hd"], creature["st"]) == (14, 3, 16)
    assert creature["attacks"] == [{"name": "Claws", "damage": "1d4", "rof": 2}]
    assert "Ignored: ML 8" in get_private_text(reply)
    for message in reply, *reply.followups:
        assert message.is_private or "AC 14" not in get_text(message)

    modal = session.run_command(GM, "/combat add")
    session.submit_form(GM, modal, BLOCK, "1", "Chief")
    assert list_foe_names(session) == ["Raider 1", "Raider 2", "Chief"]
    assert session.get_sheet("Chief")["extra_hp"] == 17


@covers("paste.npc")
def test_pasted_block_becomes_a_hidden_npc(session):
    modal = session.run_command(GM, "/gm npc", name="Krell", paste=True)
    session.submit_form(GM, modal, "Krell", BLOCK)
    assert session.get_profile("Krell")["hidden"]
    assert session.get_sheet("Krell")["extra_hp"] == 17


@covers("paste.creature", "paste.encounter")
def test_pasted_creature_is_added_to_an_encounter_with_a_rolled_count(session):
    modal = session.run_command(GM, "/gm homebrew", paste=True)
    assert session.submit_form(GM, modal, "Raider", BLOCK).is_private
    modal = session.run_command(GM, "/gm encounter", paste=True)
    reply = session.submit_form(GM, modal, "Ambush", "1d4+1 Raiders", "1", faces=(2,))
    assert session.get_record("encounter", "ambush")["foes"] == [["Raider", 3]]
    session.click_button(GM, reply, "Start")
    assert list_foe_names(session) == ["Raider 1", "Raider 2", "Raider 3"]


def test_count_given_twice_is_refused(session):
    with pytest.raises(UserError, match="count is given twice"):
        session.run_command(GM, "/combat start", foe="6 Gangboys", count=2)


@pytest.mark.parametrize(
    ("game", "expected_echo"),
    [
        ("troopers", "AC 12, Move 120 ft, ST 16, Atk 2 × Claws (1d4)\nIgnored: THAC0 18"),
        ("vitality", "AC 12, Attack +2, Attacks 2; Claws 1d4\nIgnored: Move 12 · Save 16"),
        ("blaster", "AC 12, Attack +2, Damage 1d4, Level 2\nIgnored: Move 12 · Save 16 · Claws"),
        ("generic", "AC 12, Attack +2, Damage 1d4\nIgnored: Move 12 · Save 16 · Claws (1d4) · HD"),
    ],
)
def test_each_game_echoes_the_fields_that_it_uses(game, expected_echo):
    session = CommandSession.start_campaign(game)
    block = "Asp: HD 2 (9hp); AC 7 [12]; Atk 2 claws (1d4); THAC0 18; Move 12; Save 16"
    reply = session.run_command(GM, "/combat start", foe=block)
    assert expected_echo in get_private_text(reply).replace("\\", "")


def test_concept_sets_the_race_and_a_level_needs_approval(session):
    session.run_command(
        GM, "/character create", name="Zed", concept="zassarian pilot 3", quick=True
    )
    sheet = session.get_sheet("Zed")
    assert (sheet["race"], sheet["careers"]["Pilot"]["level"]) == ("Zassarian", 3)
    reply = session.run_command(
        ANN, "/character create", name="Yan", concept="Hunter 3", quick=True
    )
    assert any(message.approval_id for message in (reply, *reply.followups))


def test_concept_with_a_level_is_refused_in_other_games():
    session = CommandSession.start_campaign("blaster")
    with pytest.raises(UserError, match="has no level"):
        session.run_command(GM, "/character create", name="Zed", concept="Scout 3")


@pytest.mark.parametrize("game", ["blaster"])
def test_blaster_concept_sets_the_race(session):
    for race in RACES:
        session.run_command(GM, "/character create", name=race, concept=f"{race} scout", quick=True)
        sheet = session.get_sheet(race)
        assert (sheet.get("race", "Pure Human"), sheet["profession"]) == (race, "Scout")


@pytest.mark.parametrize(
    ("game", "expected_hint"), [("xerospace", "Guard Life 12"), ("traveller", "Thug 987654")]
)
def test_game_without_hit_dice_refuses_a_block_with_its_own_syntax(game, expected_hint):
    session = CommandSession.start_campaign(game)
    with pytest.raises(UserError, match=f"has no AC or hit dice.*{expected_hint}"):
        session.run_command(GM, "/combat start", foe=BLOCK)


@pytest.mark.parametrize(
    ("game", "name", "statistics"),
    [
        ("troopers", "Size 3 Bot", "AC 14 HD 2"),
        ("blaster", "MR 7", "AC 12 HP 4"),
        ("xerospace", "Mk 2 Speed 3", "Life 12 Pistol 33"),
    ],
)
def test_name_in_a_plain_line_can_contain_an_old_school_label(session, name, statistics):
    session.run_command(GM, "/combat start", foe=f"{name} {statistics}")
    assert list_foe_names(session) == [name]


def test_default_damage_and_scaled_movement_are_echoed(session):
    reply = session.run_command(GM, "/combat start", foe="Asp: HD 2; AC 7 [12]; Move 12")
    assert "Move 120 ft, Damage 1d6" in get_private_text(reply)
    assert session.get_sheet("Asp")["creature"]["movement_feet"] == 120


def test_partial_creature_name_is_resolved_if_unique(session):
    for name in "Void Stalker", "Void Leech":
        session.run_command(GM, "/gm homebrew", name=name, kind="creature", stats="AC 12 HD 1")
    reply = session.run_command(GM, "/combat start", foe="void st")
    assert "Read as Void Stalker" in get_private_text(reply)
    session.run_command(GM, "/combat add", foe="2 gangb")
    assert list_foe_names(session) == ["Void Stalker", "Gangboy 1", "Gangboy 2"]
    with pytest.raises(UserError, match="could be Void"):
        session.run_command(GM, "/combat add", foe="void")
