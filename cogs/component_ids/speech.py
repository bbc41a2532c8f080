"""The modals that write and edit a speech."""

from cogs.ui.components import ComponentId


class ComposeSpeechId(ComponentId, key="say"):
    speaker_name: str


class EditSpeechId(ComponentId, key="say.edit"):
    """Only the author of the message is sent this modal."""

    message_id: int
    entry_number: int
    """The journal entry of its rolls, or 0 if it has none."""
    speaker_name: str
    """Empty if the message is a webhook's, which retains its name and portrait."""
