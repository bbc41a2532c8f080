"""/campaign."""

import pytest

from tests.effects.handler_coverage import covers
from tests.support.command_session import (
    ANN,
    BOB,
    CAMPAIGN_ID,
    GM,
    GUILD_ID,
    NEWCOMER,
    create_user,
    get_text,
)

CHANNEL_LINK = {"campaign": CAMPAIGN_ID}


def get_linked_campaign(session):
    scope = session.get_records("channel", GUILD_ID)[str(session.channel_id)]["campaign"]
    assert str(scope) in session.get_records("listing", GUILD_ID)
    return session.get_records("campaign", scope)[""]


@covers("/campaign start")
def test_start_stores_the_campaign_and_links_the_channel(session):
    session.channel_id = 21
    session.run_command(ANN, "/campaign start", name="Rim", game="blaster")
    assert get_linked_campaign(session) == {"name": "Rim", "game": "blaster", "gms": [ANN]}


@covers("campaign.ask", "campaign.start")
def test_start_modal_stores_the_campaign(session):
    session.channel_id = 21
    reply = session.run_command(BOB, "/help")
    with session.assert_unchanged():
        modal = session.click_button(BOB, reply, "Start a campaign")
    session.submit_form(BOB, modal, "Rim", "traveller")
    assert get_linked_campaign(session) == {"name": "Rim", "game": "traveller", "gms": [BOB]}


@covers("/campaign players")
def test_players_admits_removes_and_closes(session):
    admitted_user = create_user(NEWCOMER)
    removed_user = create_user(BOB)
    session.run_command(
        GM, "/campaign players", admit=admitted_user, remove=removed_user, newcomers="closed"
    )
    memberships = session.get_records("seat")
    assert {
        int(key): membership.get("removed", False) for key, membership in memberships.items()
    } == {
        ANN: False,
        BOB: True,
        NEWCOMER: False,
    }
    assert session.get_record("campaign")["closed"]


@covers("/campaign gm")
@pytest.mark.parametrize(
    ("change", "member_id", "expected_ids"),
    [("replace", BOB, [BOB]), ("add", BOB, [GM, ANN, BOB]), ("remove", GM, [ANN])],
)
def test_gm_changes_the_list_of_gms(session, change, member_id, expected_ids):
    session.run_command(GM, "/campaign gm", member=create_user(ANN), change="add")
    session.run_command(GM, "/campaign gm", member=create_user(member_id), change=change)
    assert session.get_record("campaign")["gms"] == expected_ids


@covers("/campaign rules")
def test_rules_stores_and_shows_a_setting(session):
    session.run_command(GM, "/campaign rules", rule="Shops pay", setting="80")
    assert session.get_record("campaign")["house"] == {"Shops pay": "80%"}
    with session.assert_unchanged():
        assert "Shops pay: 80%" in get_text(session.run_command(ANN, "/campaign rules"))


@covers("/campaign status")
def test_status_shows_stored_health_and_credits(session):
    session.run_command(GM, "/damage", target="Bob", amount="7")
    session.run_command(ANN, "/gear pay", amount="250", to="party")
    with session.assert_unchanged():
        text = get_text(session.run_command(ANN, "/campaign status"))
    assert "13/20 HP" in text
    assert "Purse: 250 Cr" in text


@covers("/campaign away")
def test_away_sets_and_clears_the_flag(session):
    session.run_command(GM, "/campaign away", player=create_user(BOB))
    assert session.get_record("seat", BOB)["away"]
    assert "away" not in session.get_record("seat", ANN)
    session.run_command(BOB, "/campaign away", back=True)
    assert "away" not in session.get_record("seat", BOB)


@covers("/campaign pings")
def test_pings_stores_the_preference(session):
    session.run_command(ANN, "/campaign pings", wanted=False)
    assert session.get_record("seat", ANN)["pings"] is False
    session.run_command(ANN, "/campaign pings", wanted=True)
    assert "pings" not in session.get_record("seat", ANN)


@covers("/campaign link", "/campaign unlink")
def test_link_and_unlink_change_only_the_current_channel(session):
    session.channel_id = 21
    session.run_command(GM, "/campaign link", name="Weyn")
    assert session.get_records("channel", GUILD_ID) == {"20": CHANNEL_LINK, "21": CHANNEL_LINK}
    session.channel_id = 20
    session.run_command(GM, "/campaign unlink")
    assert session.get_records("channel", GUILD_ID) == {"21": CHANNEL_LINK}


@covers("/campaign archive")
def test_archive_unlinks_every_channel_and_keeps_the_records(session):
    session.channel_id = 21
    session.run_command(GM, "/campaign link", name="Weyn")
    session.run_command(GM, "/campaign archive")
    assert session.get_records("channel", GUILD_ID) == {}
    assert list(session.get_records("listing", GUILD_ID)) == [str(CAMPAIGN_ID)]
    assert session.list_names("character") == ["Ann", "Bob"]
