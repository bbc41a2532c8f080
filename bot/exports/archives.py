"""Packing a large export into a single-file ZIP archive, and unpacking one."""

import io
import zipfile
import zlib
from typing import NamedTuple

from rules.errors import UserError

MAX_ATTACHMENT_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 25_000_000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
"""What `zipfile` raises for a damaged or encrypted archive."""
_MAX_UNCOMPRESSED_BYTES = 2_000_000
_ZIP_SIGNATURE = b"PK\x03\x04"
_MACOS_METADATA_PREFIX = "__MACOSX/"


class ExportedFile(NamedTuple):
    """A file to send as an attachment."""

    filename: str
    content: bytes


def pack_file(filename: str, content: bytes) -> ExportedFile:
    """Return `content` as the file `filename`, in a ZIP archive if it is large."""
    if len(content) <= _MAX_UNCOMPRESSED_BYTES:
        return ExportedFile(filename, content)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(filename, content)
    return ExportedFile(f"{filename}.zip", buffer.getvalue())


def unpack_file(content: bytes, max_bytes: int = MAX_UNPACKED_BYTES) -> bytes:
    """Return `content`, or the only file in it if it is a ZIP archive.

    Raises `UserError` if the archive is corrupt, has several files, or exceeds `max_bytes`.
    """
    if not content.startswith(_ZIP_SIGNATURE):
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [
                entry
                for entry in archive.infolist()
                if not entry.is_dir() and not entry.filename.startswith(_MACOS_METADATA_PREFIX)
            ]
            if len(entries) != 1:
                raise UserError(
                    "That is an archive of several files. Attach only the one to import."
                )
            with archive.open(entries[0]) as entry_file:
                unpacked_content = entry_file.read(max_bytes + 1)
    except UserError:
        raise
    except ZIP_ERRORS:
        raise UserError("That ZIP archive is damaged or encrypted.") from None
    if len(unpacked_content) > max_bytes:
        raise build_size_error(max_bytes)
    return unpacked_content


def build_size_error(max_bytes: int) -> UserError:
    """Return the error for an archive that unpacks to more than `max_bytes`."""
    return UserError(f"That file is too big. It can unpack to {max_bytes / 10**6:g} MB at most.")
