"""Prepared encounters."""


async def test_encounter_is_prepared_forecast_and_started(campaign):
    gm = campaign.gm
    assert "Mercenary 4" in await gm.run_command("/gm npc", name="Krell", kind="Mercenary 4")
    await gm.run_command("/gm encounter", name="Ambush", foe="Gangboy", count=2)
    encounter_reply = await gm.run_command("/gm encounter", name="ambush", foe="Krell")
    assert "The party wins" in await gm.click_button(encounter_reply, "Forecast")
    [tracker] = (await gm.click_button(encounter_reply, "Start")).followups
    assert "Krell" in tracker
    assert "Gangboy 2" in tracker
