"""The base models of stored records, and of the rows of the books' tables."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict

from rules.dice import parse_notation


class StoredModel(BaseModel):
    """A record or a part of one. Default values are not stored, so never change a default."""

    # A field's alias is its stored key, so an attribute can be renamed without a migration.
    model_config = ConfigDict(
        extra="forbid", defer_build=True, serialize_by_alias=True, validate_by_name=True
    )


class Record(StoredModel):
    """The unit of storage and of undo."""

    kind: ClassVar[str]
    """The persisted name of the record type."""
    is_journalled: ClassVar[bool] = True
    """False for temporary state, such as a draft, which is not a change to the game."""

    key_type: ClassVar[Literal["record id", "discord id", "name", "none"]] = "record id"
    """The type of the key that follows the kind in a record's subject."""
    parent_kind: ClassVar[str | None] = None
    """The kind of the record whose key this one shares, and which must exist."""
    max_count: ClassVar[int] = 200
    """How many records of this kind one scope can hold."""

    max_body_length: ClassVar[int] = 12_000
    """The limit on a journalled record's JSON, since the bounds of nested fields multiply."""

    def is_consistent(self) -> bool:
        """Return whether the fields agree with each other and with the game's data."""
        return True

    @property
    def is_gm_only(self) -> bool:
        """Whether players must not learn that this record exists."""
        return False


class TableRow(BaseModel):
    """An immutable row of a table in a game's book."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        defer_build=True,
        serialize_by_alias=True,
        validate_by_name=True,
    )


def _validate_notation(text: str) -> str:
    roll, *other_rolls = parse_notation(text)
    if other_rolls or roll.repeat_count > 1 or roll.success_test or roll.label:
        raise ValueError("give plain dice, such as 2d6+1")
    return text


type Notation = Annotated[str, AfterValidator(_validate_notation)]
"""Dice notation for exactly one roll, with no success test or label."""
