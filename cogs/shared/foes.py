"""The fields of the stat block forms, and the private echo of what was understood."""

from collections.abc import Sequence

from cogs.ui.components import ComponentId
from cogs.ui.reply import Modal, Reply, build_private_reply
from rules.core.campaign import MAX_FOE_DESCRIPTION_LENGTH
from rules.core.number_parsing import MAX_AMOUNT_LENGTH
from rules.core.wizard import TextField


def build_stat_block_field(text: str | None, example: str = "Paste a stat block") -> TextField:
    return TextField(
        "Foe", example, text or "", is_multiline=True, max_length=MAX_FOE_DESCRIPTION_LENGTH
    )


def build_count_field(count: int = 1) -> TextField:
    return TextField("How many", value=str(count), max_length=MAX_AMOUNT_LENGTH)


def build_echo_replies(echo_lines: Sequence[str]) -> list[Reply]:
    """Return the followup that shows `echo_lines` to the GM alone, if there are any."""
    return [build_private_reply(*(t"{line}" for line in echo_lines))] if echo_lines else []


def build_foe_modal(component_id: ComponentId, *, example: str = "", foe_name: str = "") -> Modal:
    """Return the modal that asks the GM for the foes of a new combat."""
    fields = [build_stat_block_field(foe_name, example), build_count_field()]
    return Modal("Start the fight", component_id, fields)
