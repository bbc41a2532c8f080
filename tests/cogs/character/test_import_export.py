"""The approval request for an imported character."""

import json

import pytest

from tests.cogs.queries import read_character_ids, read_quantities
from tests.cogs.scenarios import GAME_KEYS, start_campaign
from tests.support.simcord_harness import read_attachment


async def request_import(guild, gear, effects=()):
    """Have Ann import a copy of her character, named Twin, and return the approval request."""
    file = json.loads(await read_attachment(await guild.ann.run_command("/character export")))
    file["gear"] = gear
    file["sheet"]["effects"] = list(effects)
    content = json.dumps(file).encode()
    return await guild.ann.run_command("/character import", file=("c.json", content), name="Twin")


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_approval_request_lists_every_item_and_the_total_value(guild, game):
    await start_campaign(guild, game)
    gear = [{"name": f"Trinket {letter}", "quantity": 1} for letter in "ABCDEFGHIJKL"]
    gear.append({"name": "Gilded jet", "quantity": 1000, "price": 10**8, "encumbrance": 0})
    gear.append({"name": "Credits", "quantity": 7})
    approval_request = await request_import(
        guild, gear, [{"name": "Blessed", "modifiers": {"hit": 9}}]
    )
    assert "Total value 100,000,000,007 Cr" in approval_request
    assert "set the numbers of 1 item and 1 effect" in approval_request
    page = await guild.gm.click_button(approval_request, "Details")
    details_text = page.text
    while "Next" in page.button_labels:
        page = await guild.gm.click_button(page, "Next")
        details_text += page.text
    for item in gear[:-1]:
        assert item["name"] in details_text
    assert "encumbrance set to 0" in details_text
    assert "hit +9" in details_text
    assert "Twin" not in read_character_ids(guild)

    await guild.gm.click_button(approval_request, "Approve")
    assert read_quantities(guild, "Twin") == {item["name"]: item["quantity"] for item in gear}


async def test_total_value_uses_catalogue_prices(campaign):
    approval_request = await request_import(
        campaign, [{"name": "purge kit", "quantity": 1000, "encumbrance": 0}]
    )
    assert "Total value 4,000,000 Cr" in approval_request


async def test_gear_that_does_not_fit_in_the_approval_request_is_attached(campaign):
    gear = [
        {"name": f"Trinket {index:03}", "quantity": 1, "price": 5, "note": "n" * 100}
        for index in range(200)
    ]
    approval_request = await request_import(campaign, gear)
    assert "Total value 1,000 Cr" in approval_request
    attachment_text = (await read_attachment(approval_request)).decode()
    assert all(item["name"] in attachment_text for item in gear)
