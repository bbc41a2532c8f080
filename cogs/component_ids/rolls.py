"""The components of rolls, throws, macros and random tables."""

from bot.journal import Visibility
from cogs.ui.components import ComponentId


class RepeatRollId(ComponentId, key="roll"):
    journal_owner_id: int
    """The user whose own journal has the entry, or 0 for the campaign's."""
    entry_number: int


class ShowSecretRollId(ComponentId, key="secret"):
    entry_number: int


class RevealRollId(ComponentId, key="reveal"):
    entry_number: int


class ThrowId(ComponentId, key="throw"):
    character_id: int
    throw_name: str
    """Empty for a menu."""


class LegacyRerollThrowId(ComponentId, key="reroll.throw"):
    """On messages that predate `RerollThrowId`."""

    entry_number: int


class RerollThrowId(ComponentId, key="reroll.throw.part"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class RerollDamageId(ComponentId, key="reroll.damage"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class RerollEffectId(ComponentId, key="reroll.effect"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class RerollItemUseId(ComponentId, key="reroll.item"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class RerollFirstAidId(ComponentId, key="reroll.aid"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class MacroPageId(ComponentId, key="macros"):
    page_index: int


class RollTableId(ComponentId, key="table"):
    visibility: Visibility
    table_key: str


class SaveTableId(ComponentId, key="table.save"):
    table_name: str


class TableFormId(ComponentId, key="table.mend"):
    table_name: str


class TablePageId(ComponentId, key="tables"):
    page_index: int


class RollModifiedTableId(ComponentId, key="table.mod"):
    visibility: Visibility
    modifier: int
    table_key: str


class TableEntryPageId(ComponentId, key="table.show"):
    page_index: int
    table_key: str


class EditTableId(ComponentId, key="table.edit"):
    table_key: str


class TableDraftPageId(ComponentId, key="table.preview"):
    draft_checksum: int
    page_index: int


class ConfirmTableId(ComponentId, key="table.confirm"):
    draft_checksum: int
