"""Commands that overwrite stored content report what they replaced."""

import pytest

from tests.cogs.queries import read_records, read_state


@pytest.mark.parametrize(
    ("command", "old_options", "new_options", "old_text"),
    [
        (
            "/gm note",
            {"title": "Plot", "text": "The butler"},
            {"title": "plot", "text": "The maid"},
            "The butler",
        ),
        (
            "/table save",
            {"name": "Void", "entries": "Pirates; Storm"},
            {"name": "void", "entries": "Dust; Ice; Rock"},
            "Pirates",
        ),
        (
            "/gm homebrew",
            {"name": "Grue", "kind": "creature", "stats": "AC 11 HP 40"},
            {"name": "grue", "stats": "AC 12 HP 5"},
            "AC 11 HP 40",
        ),
        (
            "/gm homebrew",
            {"name": "Ray", "kind": "weapon", "stats": "damage 3d4"},
            {"name": "ray", "stats": "damage 1d6"},
            "3d4",
        ),
    ],
    ids=["note", "table", "creature", "weapon"],
)
async def test_saving_under_an_existing_name_quotes_the_replaced_content(
    campaign, command, old_options, new_options, old_text
):
    assert "replaces" not in await campaign.gm.run_command(command, **old_options)
    old_state = read_state(campaign)
    reply = await campaign.gm.run_command(command, **new_options)
    assert old_text in reply.text.partition("It replaces")[2]
    assert read_state(campaign) != old_state
    await campaign.gm.click_button(reply, "Undo")
    assert read_state(campaign) == old_state


async def test_table_modal_reports_the_replaced_table_and_keeps_it_shared(campaign):
    await campaign.gm.run_command("/table save", name="Void", entries="Pirates; Storm", shared=True)
    modal = await campaign.gm.run_command("/table save", name="Void")
    reply = await campaign.gm.submit_form(modal, "Dust\nIce", "")
    assert "Pirates" in reply.text.partition("It replaces")[2]
    campaign.queue_faces(1)
    assert "Dust" in await campaign.ann.run_command("/table roll", name="Void")


async def test_sharing_a_rewritten_note_does_not_publish_its_secret_text(campaign):
    await campaign.gm.run_command("/gm note", title="Plot", text="The butler")
    reply = await campaign.gm.run_command("/gm note", title="Plot", text="The maid", shared=True)
    assert not reply.is_private
    assert "butler" not in reply
    [replacement_notice] = reply.followups
    assert replacement_notice.is_private
    assert "The butler" in replacement_notice
    assert "butler" not in await campaign.ann.run_command("/log changes")
    assert read_records(campaign, "note")["plot"]["text"] == "The maid"
