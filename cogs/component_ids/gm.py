"""The components of encounters, notes, throw requests and reminders."""

from typing import Literal

from cogs.ui.components import ComponentId


class DeleteEncounterId(ComponentId, key="foes.drop"):
    encounter_key: str


class NotePageId(ComponentId, key="notes"):
    page_index: int


class RequestViewId(ComponentId, key="request"):
    request_id: int


class AnswerRequestId(ComponentId, key="request.throw"):
    request_id: int
    is_for_everyone: bool
    source_id: str = ""
    """As for `WriteCommandId`."""


class WithdrawRequestId(ComponentId, key="request.withdraw"):
    request_id: int


class RequestResultsId(ComponentId, key="request.peek"):
    request_id: int


class RequestDetailsId(ComponentId, key="request.details"):
    request_id: int
    is_gm_view: bool
    page_index: int = -1
    """-1 opens the first page in a new message."""


class ResumeReminderId(ComponentId, key="reminder.resume"):
    """A menu of the paused reminders."""


class CancelReminderId(ComponentId, key="reminder.cancel"):
    reminder_id: int


class ReminderZoneId(ComponentId, key="reminder.zone"):
    """A menu of common time zones, or the modal for any other."""

    draft_id: int


class OpenReminderZoneId(ComponentId, key="reminder.zone.open"):
    draft_id: int


class ReminderTimeId(ComponentId, key="reminder.time"):
    """A menu of the readings of an ambiguous time."""

    draft_id: int


class ReminderPageId(ComponentId, key="reminders"):
    page_index: int


class EncounterPageId(ComponentId, key="encounters"):
    page_index: int


class EncounterFormId(ComponentId, key="foes.more"):
    encounter_key: str


class HomebrewPageId(ComponentId, key="homebrew"):
    page_index: int


class NoteActionId(ComponentId, key="note"):
    action: Literal["edit", "share", "hide", "delete"]
    note_key: str


class NoteTextId(ComponentId, key="note.text"):
    page_index: int
    note_key: str


class EncounterCardId(ComponentId, key="foes.page"):
    page_index: int
    encounter_key: str


class EncounterRowMenuId(ComponentId, key="foes.rows"):
    """A menu of an encounter's rows. `checksum` is its `Encounter.checksum` when it was shown."""

    checksum: str
    encounter_key: str


class EditEncounterRowId(ComponentId, key="foes.edit"):
    """The button that opens a row's modal, and that modal."""

    row_index: int
    checksum: str
    encounter_key: str


class RemoveEncounterRowId(ComponentId, key="foes.remove"):
    row_index: int
    checksum: str
    encounter_key: str


class RenameEncounterId(ComponentId, key="foes.rename"):
    """The button that opens the modal for the name, and that modal."""

    encounter_key: str
