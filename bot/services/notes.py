"""The GM's notes, which are secret unless shared."""

from dataclasses import dataclass

from bot.services.context import CommandContext
from rules.core.campaign import MAX_NOTE_LENGTH, Note
from rules.core.name_matching import validate_length, validate_name


@dataclass(frozen=True, slots=True)
class NoteUpdate:
    note: Note
    old_text: str
    was_secret: bool


def list_notes(context: CommandContext) -> list[Note]:
    """Return the notes that the caller may read."""
    return context.get_repository(Note).list_visible()


def find_note(context: CommandContext, title: str) -> Note:
    """Return the visible note called `title`, or raise `UserError` with suggestions."""
    return context.get_repository(Note).find_record(title)


def require_note(context: CommandContext, key: str) -> Note:
    """Return the visible note with a button's `key`, or raise `UserError`."""
    return context.get_repository(Note).require_record(key)


def update_note(
    context: CommandContext, title: str, text: str | None, is_shared: bool | None
) -> NoteUpdate:
    """Change the text or the visibility of a note. With `text`, it is created if need be."""
    title = _authorize_change(context, title)
    repository = context.get_repository(Note)
    if text and not repository.get_visible(title):
        repository.save_record(title, Note(name=title, text=""))
    note = repository.require_record(title)  # a partial title could share another note
    update = NoteUpdate(note, note.text, note.is_secret)
    if text:
        note.text = validate_length(text, "A note", MAX_NOTE_LENGTH)
    if is_shared is not None:
        note.is_secret = not is_shared
    return update


def delete_note(context: CommandContext, title: str) -> Note:
    """Delete and return the note `title`. Raises `UserError` for anyone but a GM."""
    return context.get_repository(Note).delete_record(_authorize_change(context, title))


def _authorize_change(context: CommandContext, title: str) -> str:
    context.permissions.require_gm("change the notes")
    return validate_name(title, "A note's title")
