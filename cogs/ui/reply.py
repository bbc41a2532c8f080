"""What a handler returns. `cogs.ui.render` converts it to Discord's types."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, Literal

from bot.journal import Visibility
from bot.journal_requests import JournalRequest
from bot.services.visibility import Subject
from cogs.ui.components import ComponentId
from rules.core.wizard import TextField
from rules.markdown import Text

MAX_SELECT_OPTIONS = 25

type ButtonStyle = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: ComponentId
    style: ButtonStyle = "secondary"


@dataclass(frozen=True, slots=True)
class LinkButton:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class SelectOption:
    label: str
    value: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    id: ComponentId
    options: Sequence[SelectOption]
    max_selection_count: int = 1


type Component = Button | LinkButton | Select


class Accent(Enum):
    """The colour of a container's edge. The text must say whatever it signals."""

    INFORMATION = 0x5865F2
    SUCCESS = 0x3BA55C
    FAILURE = 0xED4245
    INVENTORY = 0xFAA61A


class UsedComponents(Enum):
    """The components of the clicked message that a reply uses up."""

    CLICKED = auto()
    SAME_HANDLER = auto()
    """The clicked one and its alternatives, such as Approve and Decline."""
    ALL = auto()


class ResultSource(Enum):
    """Where an action was chosen whose public result the round card shows, in no new message."""

    CARD = auto()
    """The clicked message is replaced by the card."""
    PRIVATE_MENU = auto()
    """The caller gets the reply in private, and the card is refreshed."""


type ComponentSelector = UsedComponents | type[ComponentId]
"""A class selects the components with such ids, as for the button that opened a modal."""


@dataclass(frozen=True, slots=True)
class Image:
    file_name: str
    """A key of the reply's `files`. Without that file, the image is left out."""
    alt_text: str


@dataclass(slots=True)
class Section:
    """A part of a container: a divider, an image, text and rows of components, in that order."""

    lines: list[Text] = field(default_factory=list)
    components: list[Component] = field(default_factory=list)
    _: KW_ONLY
    button: Button | None = None
    """It is shown beside `lines`."""
    image: Image | None = None
    has_divider: bool = False


@dataclass(frozen=True, slots=True)
class ModalSelect:
    """A menu in a modal. Its first option is the default, and its value follows the fields'."""

    label: str
    key: str
    options: Sequence[SelectOption]


@dataclass(slots=True)
class Modal:
    title: str
    id: ComponentId
    fields: Sequence[TextField]
    select: ModalSelect | None = None
    campaign_tag: str = ""


@dataclass(slots=True)
class Reply:
    """A message. With more than one line of full-size text, it is shown in a container."""

    lines: list[Text]
    """The first is the outcome, and becomes the summary of the journal entry."""
    components: list[Component] = field(default_factory=list)
    """They come last."""
    _: KW_ONLY
    sections: list[Section] = field(default_factory=list)
    """They follow `lines`."""
    details: list[Text] = field(default_factory=list)
    """Lines that are journalled, and shown in private by a Details button."""
    accent: Accent | None = None
    is_plain: bool = False
    """Whether it needs no container although it has several lines, as for speech."""
    files: dict[str, bytes] = field(default_factory=dict)
    portrait: str = ""
    pinged_user_ids: Sequence[int] = ()
    followups: list[Reply] = field(default_factory=list)

    # The audience

    visibility: Visibility = "public"
    """What the caller asked for. What the reply is about can restrict it to the GM."""
    subjects: Sequence[Subject] = ()
    """The records and journal entries that it discloses. Characters are found in its text."""
    is_redacted: bool = False
    """Whether it gives none of the numbers of any NPC or foe that it names."""
    is_revealable: bool = False
    """Whether, if it is for the GM alone, the GM can show it to the players."""

    # The journal

    notation: str | None = None
    request: JournalRequest | None = None
    approval_id: int = 0
    """The approval request that it shows."""
    source_entry_number: int = 0
    """The entry that the clicked message shows, which may be about to be replaced."""
    hide_undo: bool = False
    build_undo_id: Callable[[int], ComponentId] | None = None
    """Given the entry's number, it returns the id of an Undo button that updates `panel`."""

    # Delivery

    edits_in_place: bool = False
    """Whether it replaces the message that was clicked, if both are private or both public."""
    closes_source: bool = False
    """Whether it finishes the private message that was clicked, which is replaced or deleted."""
    used_components: ComponentSelector | None = None
    """What to remove from the message that was clicked, if that remains."""
    panel: Reply | None = None
    """For a change, the new content of the private message that was clicked. It is sent first."""
    is_journal_only: bool = False
    """Whether only `panel` is sent, with this reply's Undo button."""
    result_source: ResultSource | None = None
    channel_id: int = 0
    """The channel to post it in, if not the interaction's."""
    refresh_id: ComponentId | None = None
    """For a live message, the id of the handler that rebuilds it."""
    refreshes_live_messages: bool = False
    """Whether live messages are out of date, although the reply has no journal entry."""
    warns_of_access: bool = False
    """Whether to tell the caller if the bot can't post in the channel."""
    sender: Callable[[Any, Reply], Awaitable[None]] | None = None
    """Given the interaction, it completes and sends the reply after the transaction."""
    campaign_tag: str = ""

    @property
    def is_private(self) -> bool:
        return self.visibility != "public"

    def list_lines(self) -> list[Text]:
        """Return `lines` and those of the sections."""
        return [*self.lines, *(line for section in self.sections for line in section.lines)]

    def list_components(self) -> list[Component]:
        """Return the components of the sections, and then `components`."""
        components: list[Component] = []
        for section in self.sections:
            if section.button:
                components.append(section.button)
            components += section.components
        return [*components, *self.components]


type Response = Reply | Modal


def build_private_reply(
    *lines: Text,
    components: Sequence[Component] = (),
    edits_in_place: bool = False,
    is_redacted: bool = False,
) -> Reply:
    return Reply(
        list(lines),
        list(components),
        visibility="private",
        edits_in_place=edits_in_place,
        is_redacted=is_redacted,
    )


def show_on_card(reply: Reply) -> Reply:
    """Make `reply` a result on the round card that was clicked, and return it."""
    reply.result_source = ResultSource.CARD
    return reply


def build_selects(
    options: Sequence[SelectOption],
    build_id: Callable[[int], ComponentId],
    later_placeholder: str = "Choose…",
    *,
    first_placeholder: str = "Choose…",
) -> list[Component]:
    """Return as many menus as `options` need. `build_id` gets the index of a menu's first option.

    The ids must differ, since Discord rejects a message with two equal ones.
    """
    return [
        Select(
            later_placeholder if offset else first_placeholder,
            build_id(offset),
            options[offset : offset + MAX_SELECT_OPTIONS],
        )
        for offset in range(0, len(options), MAX_SELECT_OPTIONS)
    ]
