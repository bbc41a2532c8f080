"""Which replies are Components V2 layouts, and how they are laid out."""

import pytest

from cogs.component_ids.history import UndoId
from cogs.ui.formatting import format_health_bar
from cogs.ui.render import Destination, render_message
from cogs.ui.reply import Accent, Button, Image, Reply, Section
from tests.e2e import payloads
from tests.support.rendering import render_payload

CONTAINER, SECTION, TEXT, GALLERY, SEPARATOR, ROW = 17, 9, 10, 12, 14, 1


def build_button(label, number=1):
    return Button(label, UndoId(is_personal=False, entry_number=number))


def list_types(parent):
    return [part["type"] for part in parent["components"]]


@pytest.mark.parametrize(
    ("reply", "expected_types"),
    [
        (Reply([t"**Done**", t"-# By someone"]), []),
        (Reply(["d6 (1)", "d6 (2)"], notation="2#d6"), []),
        (Reply([t"**Tables**", "Loot"]), [CONTAINER]),
        (Reply(["Hit"], accent=Accent.SUCCESS), [CONTAINER]),
        (Reply(["x" * 2_001]), [TEXT]),
    ],
)
async def test_only_structured_replies_get_a_container(reply, expected_types):
    assert list_types(render_payload(reply)) == expected_types


async def test_edit_clears_the_content_and_is_always_a_layout():
    arguments = render_message(Reply(["Gone"]), Destination.EXISTING_MESSAGE)
    assert (arguments["content"], arguments["embed"]) == (None, None)
    assert arguments["view"].has_components_v2()


async def test_sections_keep_their_order():
    sections = [
        Section(image=Image("map.png", "Two tokens")),
        Section(["Handgun"], button=build_button("Attack", 1), has_divider=True),
    ]
    reply = Reply(["Round 1"], [build_button("End", 2)], sections=sections, files={"map.png": b"x"})
    [container] = render_payload(reply)["components"]
    assert list_types(container) == [TEXT, GALLERY, SEPARATOR, SECTION, ROW]
    assert container["components"][1]["items"][0]["description"] == "Two tokens"


async def test_buttons_are_packed_into_rows_that_fit_a_phone():
    labels = ["Attack again", "End turn", "Details", "Undo"]
    buttons = [build_button(label, number) for number, label in enumerate(labels)]
    rows = render_payload(Reply(["Hit"], buttons))["components"]
    assert [len(row["components"]) for row in rows] == [2, 2]


async def test_overflowing_layout_is_shortened_with_a_notice(caplog):
    sections = [Section(["x" * 300], button=build_button("Go", number)) for number in range(20)]
    text = payloads.get_text(render_payload(Reply(["Many"], sections=sections)))
    assert text.endswith("and 7 more lines")
    assert "overflowed" in caplog.text


@pytest.mark.parametrize(
    ("fraction", "filled_count"), [(-1, 0), (0, 0), (0.01, 1), (0.5, 5), (0.99, 9), (1, 10)]
)
def test_health_bar_is_full_or_empty_only_at_the_limits(fraction, filled_count):
    assert format_health_bar(fraction) == f"`{'▰' * filled_count}{'▱' * (10 - filled_count)}`"
