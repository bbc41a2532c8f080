"""/lookup: name matching and visibility."""

import pytest

from tests.cogs.leaks import list_leaks
from tests.cogs.scenarios import start_campaign


@pytest.mark.parametrize(
    ("query", "expected_text"),
    [
        ("troper", "Prime CON"),
        ("plasma blastr ii", "6d8"),
        ("DR", "Damage Resistance"),
        ("skinny", "DEX +2"),
        ("oort whale", "AC 15"),
        ("psi blade", "Rank 4"),
    ],
)
async def test_lookup_matches_misspellings_and_aliases(campaign, query, expected_text):
    assert expected_text in await campaign.ann.run_command("/lookup", name=query)


async def test_later_pages_of_a_public_entry_are_private(campaign):
    reply = await campaign.ann.run_command("/lookup", name="Trooper")
    while "Next" in reply.button_labels:
        reply = await campaign.bob.click_button(reply, "Next")
        assert reply.is_private
    assert "1,000,000 XP" in reply


@pytest.mark.parametrize(
    ("game", "name"),
    [("troopers", "Gangboy"), ("xerospace", "Small Psi-Wolf"), ("vitality", "Skitterer")],
)
async def test_creature_lookup_by_the_gm_is_private_until_shared(guild, game, name):
    await start_campaign(guild, game)
    lookup_reply = await guild.gm.run_command("/lookup", name=name)
    assert lookup_reply.is_private
    assert not await list_leaks(guild, name)
    shared_reply = await guild.gm.click_button(lookup_reply, "Share")
    assert not shared_reply.is_private
    assert shared_reply.text == lookup_reply.text


async def test_item_lookup_by_the_gm_is_public(campaign):
    assert not (await campaign.gm.run_command("/lookup", name="Handgun")).is_private
