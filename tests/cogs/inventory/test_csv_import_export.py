"""Exporting and importing the party's containers as CSV."""

import pytest

from tests.cogs.queries import read_quantities, read_state
from tests.support.simcord_harness import read_attachment
from tests.support.workbooks import build_xlsx


@pytest.fixture
async def _stock_containers(campaign):
    await campaign.gm.run_command("/party containers", add="Ship")
    await campaign.gm.run_command("/party add", item="Rope", quantity="2")
    await campaign.gm.run_command("/party add", item="Fuel", quantity="5", container="Ship")
    await campaign.gm.run_command("/party credits", amount="100", earned=False)


async def test_exported_hold_replaces_itself_without_any_change(campaign):
    await campaign.gm.run_command("/party containers", add="=Ship, aft")
    await campaign.gm.run_command("/party credits", amount="1234", earned=False)
    for item, note in ("=1+1", "-2"), ("007", '"quoted", é'), ("Handgun", ""), ("Item", "1e5"):
        await campaign.ann.run_command("/party add", item=item, note=note, quantity="3")
        await campaign.gm.run_command("/party add", item=item, note=note, container="=Ship, aft")
    expected_state = read_state(campaign)
    content = await read_attachment(await campaign.gm.run_command("/party export"))
    reply = await campaign.gm.run_command("/party import", file=("h.csv", content), replace=True)
    assert "replaced the hold" in reply
    assert read_state(campaign) == expected_state


async def test_empty_hold_exports_and_its_import_changes_nothing(campaign):
    expected_state = read_state(campaign)
    content = await read_attachment(await campaign.gm.run_command("/party export"))
    error_reply = await campaign.gm.run_command("/party import", file=("h.csv", content))
    assert error_reply.is_error("no items")
    assert read_state(campaign) == expected_state


async def test_hold_round_trips_through_csv_and_an_invalid_file_changes_nothing(campaign):
    gm = campaign.gm
    await gm.run_command("/party containers", add="The ship")
    await gm.run_command(
        "/party add", item="=1+1", quantity="1200", note="odd", container="the ship"
    )
    await campaign.ann.run_command("/party add", item="Handgun")
    await gm.run_command("/party credits", amount="750")
    content = await read_attachment(await gm.run_command("/party export"))
    other_gm = gm.with_channel(campaign.create_channel("other"))
    await other_gm.run_command("/campaign start", name="Copy")
    await other_gm.run_command("/party import", file=("hold.csv", content))
    assert await read_attachment(await other_gm.run_command("/party export")) == content

    invalid_content = b"Item,Quantity\nFlare,3\nRope,999999\nRope,2"
    error_reply = await other_gm.run_command("/party import", file=("bad.csv", invalid_content))
    assert error_reply.is_error("Row 4")
    assert "Flare" not in await other_gm.run_command("/party show")
    await other_gm.run_command(
        "/party import", file=("new.csv", b"Item,Quantity\nFlare,3"), replace=True
    )
    reply = await other_gm.run_command("/party show")
    assert reply.text.splitlines()[:3] == ["**The hold**", "**750 Cr**", "**3 × Flare**"]


@pytest.mark.parametrize(
    ("row", "expected_hold", "expected_ship", "expected_text"),
    [
        ("Flare,3,", {"Flare": 3, "Credits": 100}, {"Fuel": 5}, "The hold: 1 kind of item"),
        ("Flare,3,ship", {"Rope": 2, "Credits": 100}, {"Flare": 3}, "Ship: 1 kind of item"),
        ("Credits,7,Hold", {"Credits": 7}, {"Fuel": 5}, "The hold: 2 kinds of item"),
        ("Flare,3,Cache", {"Rope": 2, "Credits": 100}, {"Fuel": 5}, "Cache"),
    ],
    ids=["hold", "other container", "credits", "new container"],
)
@pytest.mark.usefixtures("_stock_containers")
async def test_replacing_import_changes_only_the_containers_in_the_file(
    campaign, row, expected_hold, expected_ship, expected_text
):
    initial_state = read_state(campaign)
    file = "hold.csv", f"Item,Quantity,Container\n{row}\n".encode()
    reply = await campaign.gm.run_command("/party import", file=file, replace=True)
    assert expected_text in reply
    assert read_quantities(campaign) == expected_hold
    assert read_quantities(campaign, "Ship") == expected_ship
    await campaign.gm.click_button(reply, "Undo")
    assert read_state(campaign) == initial_state


@pytest.mark.usefixtures("_stock_containers")
async def test_player_cannot_make_a_replacing_import(campaign):
    expected_state = read_state(campaign)
    file = "hold.csv", b"Item,Quantity\nFlare,3\n"
    error_reply = await campaign.ann.run_command("/party import", file=file, replace=True)
    assert error_reply.is_error("Only the GM")
    assert read_state(campaign) == expected_state


async def test_a_workbook_is_imported_and_its_adjusted_rows_are_reported(campaign):
    content = build_xlsx({"Loot": [["Item", "Qty"], ["Flare", 3], ["Rope"], ["Total", 4]]})
    reply = await campaign.ann.run_command("/party import", file=("loot.xlsx", content))
    assert read_quantities(campaign) == {"Flare": 3, "Rope": 1}
    assert "No quantity, so 1: row 3" in reply
    assert "Skipped as a total: row 4" in reply


async def test_an_imported_plural_joins_the_known_item_and_is_reported(campaign):
    await campaign.gm.run_command("/party add", item='Torch, Gem, "Gems"')
    file = "hold.csv", b"Item,Quantity\nTorches,3\nMed Kits,2\nGems,4\n"
    reply = await campaign.ann.run_command("/party import", file=file)
    assert read_quantities(campaign) == {"Torch": 4, "Med Kit": 2, "Gem": 1, "Gems": 5}
    assert "plural of a known item: rows 2, 3" in reply
