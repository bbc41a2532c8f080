"""Rendering a reply to the message that Discord would store."""

from cogs.ui.render import Destination, render_message
from tests.e2e.limits import check_message
from tests.e2e.protocol import COMPONENTS_V2_FLAG


def render_payload(reply, destination=Destination.NEW_MESSAGE):
    """Return the message that Discord would store, after checking its limits."""
    arguments = render_message(reply, destination)
    view = arguments.get("view")
    payload = {
        "content": arguments.get("content") or "",
        "components": view.to_components() if view else [],
        "flags": COMPONENTS_V2_FLAG if view and view.has_components_v2() else 0,
    }
    check_message(payload)
    return payload
