"""Editing a character, and what the sheet then shows."""

from tests.e2e.payloads import list_image_urls


async def test_character_is_edited_retired_and_reactivated(campaign):
    ann = campaign.ann
    assert (await ann.run_command("/character edit", name="dirk")).is_error("already someone")
    assert (await ann.run_command("/character edit", portrait="javascript:x")).is_error("https")
    await ann.run_command(
        "/character edit", name="*V*", notes="# owes Dirk", portrait="https://a.example/v.png"
    )
    await campaign.gm.run_command(
        "/character edit", character="*V*", number="maximum hp", value="30"
    )
    sheet = await ann.run_command("/sheet")
    assert sheet.text.startswith(r"**\*V\***")
    assert "30/30 HP" in sheet
    assert list_image_urls(sheet.payload) == ["https://a.example/v.png"]
    await ann.run_command("/character retire")
    assert "retired" in await ann.run_command("/sheet", character="*v*")
    error_reply = await ann.run_command("/character use", character="Dirk")
    assert error_reply.is_error("not your character")
    await ann.run_command("/character use", character="*V*")
    assert "active" in (await ann.run_command("/character list")).text.splitlines()[1]
