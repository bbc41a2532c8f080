"""Saving random tables, and their visibility to players."""

from tests.cogs.leaks import list_leaks


async def test_rejected_table_entries_prefill_the_correction_modal(campaign):
    gm = campaign.gm
    modal = await gm.run_command("/table save", name="Void")
    error_reply = await gm.submit_form(modal, "1-3 Pirates\n5–6: Storm", "")
    assert error_reply.is_error("nothing happens on 4")
    modal = await gm.click_button(error_reply, "Mend it")
    assert "Pirates" in modal.modal["components"][0]["component"]["value"]
    await gm.submit_form(modal, "1-4 2d6 pirates\n5–6: Storm", "")
    await gm.run_command("/table save", name="Void", shared=True)
    campaign.queue_faces(4, 3, 4)
    assert "**Void:** **7** pirates" in await campaign.ann.run_command("/table roll", name="void")


async def test_table_is_secret_until_shared(campaign):
    gm = campaign.gm
    bob = campaign.bob
    await gm.run_command("/table save", name="Zorg's loot", entries="Zorg's ring; Zorg's crown")
    assert not await bob.list_suggestions("/table roll", "name")
    assert "None yet" in await bob.run_command("/table list")
    for visibility in "public", "private", "gm":
        assert (await bob.run_command("/table roll", name="loot", visibility=visibility)).is_error()
    gm_roll = await gm.run_command("/table roll", name="Zorg's loot")
    assert gm_roll.is_private
    assert "Reveal" in gm_roll.button_labels
    assert not await list_leaks(campaign)

    await gm.run_command("/table save", name="Zorg's loot", shared=True)
    shared_roll = await bob.run_command("/table roll", name="Zorg's loot")
    assert not shared_roll.is_private
    await gm.run_command("/table save", name="Zorg's loot", shared=False)
    assert (await bob.click_button(shared_roll, "Roll again")).is_error()
