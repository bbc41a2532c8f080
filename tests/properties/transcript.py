"""The record of a harness's interactions, and of everything that the bot sent for each."""

import itertools
import json
from dataclasses import dataclass, field, replace

from cogs.ui.components import get_handler_key, split_custom_id
from tests.e2e import payloads

_TRACE_RESULT_COUNT = 12
_MAX_TRACE_TEXT_LENGTH = 150


def parse_handler_key(custom_id):
    _, encoded_id = split_custom_id(custom_id)
    return get_handler_key(encoded_id)


@dataclass(frozen=True)
class Output:
    """A message, an edit, a modal, autocomplete choices, or the options shown with a reply."""

    recipient_id: int | None
    """The only user who can see it, or None if it is public."""
    channel_id: int
    text: str
    component_payloads: list[dict] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    message_id: int = 0
    layout: list[dict] = field(default_factory=list)
    """The top-level components, in which `component_payloads` and any images are nested."""

    @property
    def components(self):
        return [MessageComponent(self, payload) for payload in self.component_payloads]

    def serialize_content(self):
        """Return the text, the components and the attached files as one string."""
        components_json = json.dumps(self.layout, ensure_ascii=False)
        file_texts = (content.decode(errors="replace") for content in self.files.values())
        return "\n".join([self.text, components_json, *self.files, *file_texts])


@dataclass(frozen=True)
class MessageComponent:
    """A button or a menu, and the message that it is on."""

    message: Output
    payload: dict

    @property
    def label(self):
        return self.payload.get("label")

    @property
    def custom_id(self):
        return self.payload["custom_id"]

    @property
    def handler_key(self):
        return parse_handler_key(self.custom_id)


@dataclass
class InteractionResult:
    """One interaction and all of its outputs."""

    user_id: int
    action: str
    """A command's name, a component's handler key, or "/command option:" for an autocomplete."""
    arguments: dict
    """A command's options, or the data of a component interaction."""
    source_message: Output | None = None
    """The message whose component was used."""
    is_autocomplete: bool = False
    outputs: list[Output] = field(default_factory=list)
    modal_payload: dict | None = None
    choices: list[str] = field(default_factory=list)
    error: Exception | None = None

    def find_button(self, label):
        """Return the first component labelled `label` in the outputs, or None."""
        components = (component for output in self.outputs for component in output.components)
        return next((component for component in components if component.label == label), None)

    def require_button(self, label):
        button = self.find_button(label)
        assert button, f"no button {label!r} in {self}"
        return button

    def __str__(self):
        text = self.outputs[0].text[:_MAX_TRACE_TEXT_LENGTH] if self.outputs else ""
        return f"user {self.user_id}: {self.action} {self.arguments} -> {text!r}"


class Transcript:
    """Every interaction in order, and the latest version of each message by its id."""

    def __init__(self):
        self.results = []
        self.messages = {}
        self._message_ids = itertools.count(1)

    @property
    def latest_result(self):
        return self.results[-1]

    def record_message(self, recipient_id, channel_id, message_id=None, **payload):
        """Record and return a new message or, given `message_id`, an edit.

        `payload` holds the keyword arguments of discord.py's `send` or `edit`.
        """
        view = payload.get("view")
        body = {
            "content": payload.get("content"),
            "components": view.to_components() if view else [],
        }
        files = payload.get("files") or payload.get("attachments") or []
        message = Output(
            recipient_id,
            channel_id,
            payloads.get_text(body),
            payloads.list_components(body),
            {file.filename: file.fp.read() for file in files},
            message_id or next(self._message_ids),
            body["components"],
        )
        self.messages[message.message_id] = message
        self.latest_result.outputs.append(message)
        return message

    def record_edit(self, message, **payload):
        """Record an edit of `message`. One that only removes components is not an output."""
        if "content" not in payload:
            layout = payload["view"].to_components()
            components = payloads.list_components({"components": layout})
            edited_message = replace(message, layout=layout, component_payloads=components)
            self.messages[message.message_id] = edited_message
            return edited_message
        return self.record_message(
            message.recipient_id, message.channel_id, message.message_id, **payload
        )

    def format_trace(self):
        """Return the latest interactions for a failure message, without earlier autocompletes."""
        earlier_results = [result for result in self.results[:-1] if not result.is_autocomplete]
        results = earlier_results[-_TRACE_RESULT_COUNT:] + self.results[-1:]
        return "\n".join(map(str, results))
