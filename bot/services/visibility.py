"""The audience of a reply, derived from the characters and records that it is about."""

from collections.abc import Iterable
from typing import Protocol

from bot.services.context import CommandContext
from rules.core.character import Profile
from rules.references import iter_referenced_ids


class Subject(Protocol):
    """A record or a journal entry that a reply discloses."""

    @property
    def is_gm_only(self) -> bool: ...


def is_gm_only(
    context: CommandContext,
    markup: str,
    subjects: Iterable[Subject] = (),
    *,
    is_redacted: bool = False,
) -> bool:
    """Return whether only the GM may see the rendered text `markup`, which is about `subjects`.

    Text that names a hidden character always is. So is text that names any other NPC or foe,
    unless `is_redacted` states that it gives none of their numbers.
    """
    if any(subject.is_gm_only for subject in subjects):
        return True
    records = context.transaction.records
    for character_id in set(iter_referenced_ids(markup)):
        profile = records.get_last_known(context.journal.scope, Profile, character_id)
        if profile and (profile.is_hidden or (profile.is_secret and not is_redacted)):
            return True
    return False
