"""The announcement of a death and its next steps, and the weapons that fallen foes drop."""

import pytest

from bot.services.deaths import list_new_deaths
from cogs.ui.reply import Select
from rules.errors import UserError
from rules.registry import GAMES
from tests.effects.effect_session import HOLD_SUBJECT
from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    CAMPAIGN_ID,
    GM,
    get_labels,
    get_text,
    list_components,
)

GAMES_WITH_LEVELS = ["troopers", "blaster", "vitality", "xerospace"]


def list_announcements(reply):
    return [followup for followup in reply.followups if "died" in get_text(followup)]


def kill_characters(session, names, user_id=GM):
    """Kill `names`, and return the only announcement."""
    game_key = session.create_context().game.key
    if game_key in {"blaster", "generic"}:  # only damage at 0 HP kills
        reply = session.run_command(user_id, "/damage", target=names, amount="999")
        assert not list_announcements(reply)
    if game_key == "xerospace":  # only the GM's ruling kills a Gator
        options = {"character": names, "number": "State", "value": "dead"}
        reply = session.run_command(user_id, "/character edit", **options)
    else:
        reply = session.run_command(user_id, "/damage", target=names, amount="999")
    [announcement] = list_announcements(reply)
    return announcement


def get_character(session, name):
    return session.create_context().roster[session.get_id(name)]


def get_level(session, name):
    game = session.create_context().game
    sheet = get_character(session, name).sheet
    if game.key == "troopers":
        return sum(career.level for career in sheet.careers.values())
    return sheet.rewarded_level if game.key == "xerospace" else sheet.level


def hire_guard(session, name, employer_name="Ann"):
    while name not in session.list_names("character"):
        session.run_command(GM, "/troopers hire", name=name, job="Guard", character=employer_name)


def end_combat(session):
    review = session.run_command(GM, "/combat end")
    return session.click_button(GM, review, get_labels(review)[0])


@covers("death.stow")
@pytest.mark.parametrize("game", GAMES)
def test_death_is_announced_once_and_gear_moves_to_the_hold(session):
    session.run_command(GM, "/party credits", amount="5", character="Ann")
    expected_stacks = session.get_gear("Ann")
    announcement = kill_characters(session, "Ann")
    assert "Ann has died" in get_text(announcement)
    assert not announcement.is_private
    assert "Ann · ☠️ dead" in get_text(session.run_command(BOB, "/character list"))
    with pytest.raises(UserError, match="not your character"):
        session.click_button(BOB, announcement, "Gear to the hold")

    reply = session.click_button(ANN, announcement, "Gear to the hold")
    assert not list_announcements(reply)
    assert (session.get_gear("Ann"), session.get_stacks(HOLD_SUBJECT)) == ({}, expected_stacks)
    session.click_button(ANN, reply, "Undo")
    assert (session.get_gear("Ann"), session.get_stacks(HOLD_SUBJECT)) == (expected_stacks, {})


def test_change_to_a_dead_sheet_is_not_announced(session):
    kill_characters(session, "Ann")
    reply = session.run_command(GM, "/character edit", character="Ann", number="STR", value="4")
    assert not list_announcements(reply)


def test_replayed_death_is_not_announced_again(session):
    kill_characters(session, "Ann")
    session.db.execute("BEGIN")
    context = session.create_context()
    entry = context.transaction.journal.get_unchecked(
        CAMPAIGN_ID, context.journal.next_entry_number - 1
    )
    context.journal.toggle_entry(entry, reapply=False)
    context.journal.write_replacement_undo("Adjusted", "public")
    context.invalidate_caches()
    character = context.roster.find_character("Ann")
    context.game.apply_damage(character, 500, None)
    context.journal.write_entry("Replayed")
    assert context.game.get_health(character).is_dead
    assert list_new_deaths(context) == []


def test_undone_death_has_no_next_steps(session):
    announcement = kill_characters(session, "Ann")
    assert not list_announcements(session.try_undo(GM))
    with pytest.raises(UserError, match="Ann is alive"):
        session.click_button(ANN, announcement, "Gear to the hold")


@covers("death.steps")
def test_simultaneous_deaths_share_one_announcement(session):
    announcement = kill_characters(session, "Ann, Bob")
    assert "Ann and Bob have died" in get_text(announcement)
    steps = session.select_option(BOB, announcement, "Bob")
    assert steps.is_private
    session.click_button(BOB, steps, "Gear to the hold")
    assert session.get_gear("Ann")
    assert not session.get_gear("Bob")


@pytest.mark.parametrize("game", GAMES_WITH_LEVELS)
def test_only_the_replacement_starts_at_the_house_rule_level(session):
    session.run_command(GM, "/campaign rules", rule="Replacement level", setting="3")
    announcement = kill_characters(session, "Ann")
    assert "at level 3" in get_text(announcement)
    modal = session.click_button(ANN, announcement, "Step by step")
    step = session.submit_form(ANN, modal, "Cy")
    session.click_button(ANN, step, "Finish for me")
    assert get_level(session, "Cy") == 3

    assert session.run_command(ANN, "/character create", name="Di", quick=True).approval_id
    session.run_command(BOB, "/character create", name="Ed", quick=True)
    assert get_level(session, "Ed") == 1


@covers("death.promote")
def test_promoted_hireling_replaces_the_employer(session):
    hire_guard(session, "Gus")
    hire_guard(session, "Hal")
    announcement = kill_characters(session, "Ann")
    reply = session.select_option(ANN, announcement, "Gus")
    promoted = session.create_context(ANN).roster.get_active_character()
    assert (promoted.name, promoted.profile.role) == ("Gus", "player")
    assert (promoted.sheet.contract, promoted.profile.employer_id) == (None, None)
    assert get_character(session, "Hal").profile.employer_id == promoted.id
    with pytest.raises(UserError, match="can no longer replace"):
        session.select_option(ANN, announcement, "Hal")

    session.click_button(ANN, reply, "Undo")
    assert get_character(session, "Gus").profile.role == "hireling"
    assert not get_character(session, "Ann").profile.is_replaced


def test_second_self_inflicted_death_needs_the_gm_to_promote(session):
    hire_guard(session, "Gus")
    hire_guard(session, "Hal")
    session.select_option(ANN, kill_characters(session, "Ann", ANN), "Gus")
    announcement = kill_characters(session, "Gus", ANN)
    with pytest.raises(UserError, match="Ask the GM"):
        session.select_option(ANN, announcement, "Hal")
    session.select_option(GM, announcement, "Hal")
    assert session.create_context(ANN).roster.get_active_character().name == "Hal"


@pytest.mark.parametrize("killer_id", [ANN, GM])
def test_gm_edit_of_a_dead_sheet_does_not_change_the_killer(session, killer_id):
    kill_characters(session, "Ann")
    session.run_command(ANN, "/character create", name="Cy", quick=True)
    kill_characters(session, "Cy", killer_id)
    session.run_command(GM, "/character edit", character="Cy", number="CHA", value="30")
    assert not session.run_command(ANN, "/character create", name="Di", quick=True).approval_id
    reply = session.run_command(ANN, "/character create", name="Ed", quick=True)
    assert bool(reply.approval_id) == (killer_id == ANN)


def test_hireling_death_offers_no_replacement(session):
    hire_guard(session, "Gus")
    announcement = kill_characters(session, "Gus")
    assert (get_labels(announcement), list_components(announcement, Select)) == ([], [])


@pytest.mark.parametrize(
    ("game", "foe", "expected_names"),
    [
        ("troopers", "Freeborn", {"Handgun"}),
        ("troopers", "Gangboy", {"Knife"}),
        ("troopers", "Apex Predator", set()),
        ("troopers", "Bug", {"Armor Slicer I"}),
        ("blaster", "Orc: AC 6, HD 1, Atk war axe (1d8), bite (1d4)", {"War axe"}),
        ("generic", "Orc: AC 6, HD 1, Atk war axe (1d8) or bow (1d6)", {"War axe", "Bow"}),
        ("generic", "Wolf: AC 6, HD 1, Atk bite (1d8)", set()),
        ("blaster", "Pirate", {"Slug Pistol"}),
        ("blaster", "Predator", set()),
        ("vitality", "Raider", {"Carbine"}),
        ("vitality", "Ravager", set()),
        ("xerospace", "Guard Life 12 Pistol 33 Punch 22", {"Pistol"}),
    ],
)
def test_fallen_foe_drops_only_manufactured_weapons(session, foe, expected_names):
    session.run_command(GM, "/combat start", foe=foe)
    assert not list_announcements(session.run_command(GM, "/damage", target="foes", amount="999"))
    reply = end_combat(session)
    stacks = session.create_context().containers.hold.stacks.values()
    assert {stack.name for stack in stacks} == expected_names
    assert ("No loot" in get_text(reply)) == (not expected_names)


@covers("fight.loot.form", "fight.loot")
def test_gm_adds_loot_after_a_combat_without_any(session):
    session.run_command(GM, "/combat start", foe="Swarm")
    [offer] = end_combat(session).followups
    assert offer.is_private
    with pytest.raises(UserError, match="Only the GM"):
        session.click_button(ANN, offer, "Add loot…")
    session.submit_form(GM, session.click_button(GM, offer, "Add loot…"), "2 Pearl, 500 Cr")
    assert session.get_stacks(HOLD_SUBJECT) == {"Pearl": 2, "Credits": 500}
