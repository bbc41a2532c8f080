"""The schemas of campaign and character files, and the parser that validates them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError

from bot.exports.archives import MAX_UNPACKED_BYTES, unpack_file
from bot.exports.upgrades import upgrade_document
from bot.journal import Visibility
from rules.core.inventory import ItemStack
from rules.core.models import StoredModel
from rules.errors import UserError

VERSION = 2
"""The format version of exported files, which equals the number of migrations."""
MAX_CHARACTER_FILE_BYTES = 400_000
_MAX_ENTRY_TEXT_LENGTH = 200_000
_MAX_HOLDER_LENGTH = 40
_MAX_STACK_QUANTITY = 10**12
_MAX_DIE_SIDES = 10**9
_SERIAL_UPPER_BOUND = 2**40
"""Exclusive, for entry numbers and record ids, which must be able to grow after an import."""

# Limits on the parts of an error message that can quote the file.
_MAX_LOCATION_LENGTH = 80
_MAX_JSON_ERROR_LENGTH = 100
_MAX_CAUSE_LENGTH = 150

# These fit SQLite's 64-bit integers.
type _NonNegativeInt64 = Annotated[int, Field(ge=0, lt=2**63)]
type _QuantityDelta = Annotated[int, Field(gt=-(2**62), lt=2**62)]
type _Face = Annotated[int, Field(gt=0, le=_MAX_DIE_SIDES)]


class ExportedStack(StoredModel):
    """An `ItemStack` and its holder, which is empty in a character file."""

    holder: str = ""
    name: str
    note: str = ""
    price: _NonNegativeInt64 | None = None
    encumbrance: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    quantity: int = Field(gt=0, le=_MAX_STACK_QUANTITY)
    claimed: _NonNegativeInt64 = 0
    spent: _NonNegativeInt64 = 0

    @classmethod
    def from_stack(cls, stack: ItemStack, holder: str = "") -> Self:
        return cls(
            holder=holder,
            name=stack.name,
            note=stack.note,
            price=stack.price,
            encumbrance=stack.encumbrance,
            quantity=stack.quantity,
            claimed=stack.claimed,
            spent=stack.spent,
        )

    @property
    def stack(self) -> ItemStack:
        return ItemStack(
            self.name,
            self.note,
            self.price,
            self.encumbrance,
            self.quantity,
            self.claimed,
            self.spent,
        )


class ExportedDelta(StoredModel):
    """A ledger row: a change in the quantity of one item of one holder."""

    holder: str = Field(max_length=_MAX_HOLDER_LENGTH)
    name: str
    quantity: _QuantityDelta


class ExportedJournalEntry(StoredModel):
    """A journal entry, without its undo data."""

    number: int = Field(gt=0, lt=_SERIAL_UPPER_BOUND)
    user_id: _NonNegativeInt64 = Field(alias="user")
    timestamp: _NonNegativeInt64 = Field(alias="at")
    kind: Literal["roll", "change", "undo"]
    visibility: Visibility
    summary: str = Field(max_length=_MAX_ENTRY_TEXT_LENGTH)
    detail: str = Field(default="", max_length=_MAX_ENTRY_TEXT_LENGTH)
    faces: dict[_Face, Annotated[list[_Face], Field(min_length=1)]] | None = None
    undone_by: _NonNegativeInt64 | None = None
    deltas: list[ExportedDelta] = Field(default_factory=list, alias="moved")


class CampaignFile(StoredModel):
    """The file of /campaign export."""

    skillthrow: Literal["campaign"]
    version: int
    serial: int = Field(ge=0, lt=_SERIAL_UPPER_BOUND)
    records: dict[str, dict[str, Any]]
    stacks: list[ExportedStack]
    journal: list[ExportedJournalEntry]


class CharacterFile(StoredModel):
    """The file of /character export."""

    skillthrow: Literal["character"]
    version: int
    game: str
    name: str
    portrait: str = ""
    notes: str = ""
    sheet: dict[str, Any]
    gear: list[ExportedStack]


def parse_export[F: (CampaignFile, CharacterFile)](data: bytes, kind: type[F]) -> F:
    """Return the uploaded `data` as a file of type `kind`, upgraded to `VERSION`.

    Raises `UserError` if it is too large, invalid, of another type or of a newer version.
    """
    if kind is CampaignFile:
        expected_tag = "campaign"
        max_bytes = MAX_UNPACKED_BYTES
    else:
        expected_tag = "character"
        max_bytes = MAX_CHARACTER_FILE_BYTES
    document = _parse_json(unpack_file(data, max_bytes))
    if not isinstance(document, dict) or document.get("skillthrow") != expected_tag:
        raise UserError(f"That is not a file from /{expected_tag} export.")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UserError(
            f"That file is version {version}, from a newer Skillthrow. Ask the host to upgrade."
        )
    with wrap_import_errors("the file"):
        if not isinstance(version, int) or version < 1:
            raise ValueError("version must be a whole number from 1.")
        upgrade_document(document)
        return kind.model_validate(document)


@contextmanager
def wrap_import_errors(part: str) -> Iterator[None]:
    """Re-raise any exception but `MemoryError` as a `UserError` that names `part` of the file.

    A file can contain anything, so every error in loading it is attributed to the file.
    """
    part = part[:_MAX_LOCATION_LENGTH]
    try:
        yield
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"]))[:_MAX_LOCATION_LENGTH]
        raise UserError(
            f"That file is damaged, at {location} in {part}: {first_error['msg']}."
        ) from None
    except MemoryError:
        raise
    except KeyError as error:
        raise UserError(f"That file is damaged, in {part}: {error} is missing.") from None
    except Exception as error:
        cause = str(error)[:_MAX_CAUSE_LENGTH]
        raise UserError(f"That file is damaged, in {part}: {cause}") from None


def _parse_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        cause = str(error)[:_MAX_JSON_ERROR_LENGTH]
        raise UserError(f"That file is damaged, or is not JSON: {cause}") from None
