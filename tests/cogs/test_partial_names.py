"""Partial names in commands, and the full names that components and disclosures require."""

import pytest

from rules.core.campaign import Note
from rules.errors import AmbiguousNameError, NameNotFoundError, UserError
from tests.support.command_session import ANN, GM, CommandSession, get_text


@pytest.fixture
def session():
    return CommandSession.start_campaign()


def get_character(session, name):
    return session.create_context().roster.find_character(name)


def list_held_names(session):
    return session.create_context().containers.hold.list_names()


def test_hidden_name_is_neither_matched_nor_ambiguous_for_a_player(session):
    session.run_command(ANN, "/character edit", name="Vasquez")
    session.run_command(GM, "/gm npc", name="Vasily", kind="Mercenary 1")
    assert "Vasquez" in get_text(session.run_command(ANN, "/sheet", character="vas"))
    with pytest.raises(NameNotFoundError) as raised:
        session.run_command(ANN, "/sheet", character="vasil")
    assert "Vasily" not in str(raised.value)
    with pytest.raises(AmbiguousNameError, match="Vasquez or Vasily"):
        session.run_command(GM, "/sheet", character="vas")
    with pytest.raises(NameNotFoundError, match="Did you mean Vasily"):
        session.run_command(GM, "/gm npc", name="vasil", known=True)


def test_retired_name_is_no_partial_match_for_another_character(session):
    session.run_command(GM, "/character edit", character="Bob", name="Annabel")
    session.run_command(ANN, "/character retire")
    with pytest.raises(NameNotFoundError):
        session.run_command(GM, "/damage", target="ann", amount="1")


def test_deletion_by_partial_name_shows_the_full_name_and_can_be_undone(session):
    session.run_command(ANN, "/character edit", name="Vasquez")
    assert "Vasquez is deleted" in get_text(
        session.run_command(GM, "/character delete", character="vas")
    )
    session.try_undo(GM)
    assert get_character(session, "Vasquez").profile.owner_id == ANN


def test_items_move_by_partial_name(session):
    session.run_command(GM, "/party add", item="Iron Ration", quantity=3)
    assert "Iron Ration" in get_text(session.run_command(ANN, "/party take", item="rations"))
    assert "Iron Ration" in get_text(session.run_command(ANN, "/gear drop", item="iron"))
    session.run_command(ANN, "/party remove", item="iron", quantity=2)
    assert list_held_names(session) == []


def test_new_note_is_not_a_partial_match_and_deletion_uses_the_full_title(session):
    for title in "Harbor map", "Harbor":
        session.run_command(GM, "/gm note", title=title, text="Pier 4")
    with pytest.raises(NameNotFoundError):
        session.run_command(GM, "/gm note", title="map", shared=True)
    session.run_command(GM, "/gm note", title="map", delete=True)
    assert session.create_context().get_repository(Note).list_names() == ["Harbor"]


def test_button_of_a_deleted_table_does_not_roll_a_similar_table(session):
    for name in "Loot", "Loot extra":
        session.run_command(GM, "/table save", name=name, entries="1 Rope; 2 Flare")
    reply = session.run_command(GM, "/table roll", name="Loot")
    session.run_command(GM, "/table delete", name="Loot")
    with pytest.raises(NameNotFoundError):
        session.click_button(GM, reply, "Roll again")


def test_all_is_the_party_and_attack_is_the_hit_term(session):
    session.run_command(GM, "/combat effect", target="All", name="Dazzled", modifiers="attack –2")
    for name in "Ann", "Bob":
        assert get_character(session, name).sheet.effects[0].modifiers == {"hit": -2}
    with pytest.raises(AmbiguousNameError, match="party or foes"):
        session.run_command(ANN, "/attack", target="all")


@pytest.mark.parametrize(
    ("game", "query", "expected"),
    [
        ("troopers", "stea", "Stealth"),
        ("blaster", "phys (DEX)", "Physical"),
        ("vitality", "refl", "Reflex"),
        ("traveller", "street", "Streetwise"),
        ("xerospace", "sleight", "Sleight of Hand"),
    ],
)
def test_throw_by_partial_name_shows_the_full_name(game, query, expected):
    session = CommandSession.start_campaign(game)
    assert expected in get_text(session.run_command(ANN, "/throw", what=query))


def test_traveller_skill_is_an_editable_field():
    session = CommandSession.start_campaign("traveller")
    skills = dict(get_character(session, "Ann").sheet.skills)
    session.run_command(GM, "/character edit", character="Ann", number="streetwise", value="3")
    assert get_character(session, "Ann").sheet.skills == skills | {"Streetwise": 3}
    session.run_command(GM, "/character edit", character="Ann", number="Streetwise", value="none")
    assert "Streetwise" not in get_character(session, "Ann").sheet.skills


@pytest.mark.parametrize(
    ("game", "query", "expected"),
    [
        ("troopers", "stea", "Stealth"),
        ("blaster", "phys", "Physical"),
        ("vitality", "refl", "Reflex"),
        ("traveller", "street", "Streetwise"),
        ("xerospace", "sleight", "Sleight of Hand"),
    ],
)
def test_request_by_partial_name_shows_the_full_name(game, query, expected):
    session = CommandSession.start_campaign(game)
    reply = session.run_command(GM, "/gm request", what=query)
    assert get_text(reply).splitlines()[0].endswith(f": {expected}")


def test_request_keeps_a_name_that_is_valid_without_matching():
    session = CommandSession.start_campaign("generic")
    session.run_command(
        GM, "/character edit", character="Ann", number="Bonuses", value="Stealth +2"
    )
    reply = session.run_command(GM, "/gm request", what="Steal", who="Ann")
    assert get_text(reply).splitlines()[0].endswith(": Steal")


@pytest.mark.parametrize("query", ["rifle", "Laser Rifle"])
def test_repeated_attack_does_not_select_another_weapon(session, query):
    def give_weapon(name):
        session.run_command(GM, "/gm homebrew", name=name, kind="weapon", stats="damage 1d4")
        session.run_command(GM, "/party add", item=name)
        session.run_command(ANN, "/party take", item=name)

    give_weapon("Laser Rifle")
    reply = session.run_command(ANN, "/attack", target="Bob", weapon=query)
    session.run_command(ANN, "/gear drop", item="Laser Rifle")
    give_weapon("Heavy Laser Rifle")
    with pytest.raises(UserError, match="no weapon called “Laser Rifle” now"):
        session.click_button(ANN, reply, "Attack again")
