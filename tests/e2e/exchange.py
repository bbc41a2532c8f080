"""The record of one interaction and the bot's responses to it."""

import asyncio
import time
from dataclasses import dataclass, field

from cogs.ui.responses import POSTING_MESSAGE, SEPARATE_POST_MESSAGE
from tests.e2e.payloads import get_text, is_ephemeral
from tests.e2e.protocol import RESPONSE_DEADLINE_SECONDS


@dataclass
class Exchange:
    """An interaction event, and the messages, autocomplete choices or modal that answered it."""

    event: dict
    sent_at: float
    """The reading of `time.monotonic()` at which the response deadline started."""
    acknowledgement: asyncio.Future = field(default_factory=asyncio.Future)
    """Resolves to the latency when the first response is accepted, or arrives too late."""
    answer_event: asyncio.Event = field(default_factory=asyncio.Event)
    """Set once the user has more than a placeholder, or once the interaction has expired."""
    original_message: dict | None = None
    """The message that the first response created or updated."""
    messages: list = field(default_factory=list)
    """Those that the responses created or changed. An empty update adds none."""
    choices: list | None = None
    modal: dict | None = None
    is_original_deleted: bool = False

    @property
    def latency_seconds(self):
        return self.acknowledgement.result()

    @property
    def is_expired(self):
        return self.acknowledgement.done() and self.latency_seconds > RESPONSE_DEADLINE_SECONDS

    @property
    def answers(self):
        """The messages other than placeholders."""
        placeholder_texts = {"", POSTING_MESSAGE, SEPARATE_POST_MESSAGE}
        return [message for message in self.messages if get_text(message) not in placeholder_texts]

    @property
    def text(self):
        """The text of the first message."""
        return get_text(self.messages[0])

    @property
    def is_private(self):
        return is_ephemeral(self.messages[0])

    def record_acknowledgement(self):
        self.acknowledgement.set_result(time.monotonic() - self.sent_at)

    def record_message(self, message):
        if not any(recorded is message for recorded in self.messages):
            self.messages.append(message)
        if self.answers:
            self.answer_event.set()
