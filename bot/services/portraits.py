"""The URLs of characters' portraits."""

import re

from rules.core.character import Profile
from rules.core.name_matching import normalize_whitespace, validate_length
from rules.errors import UserError

MAX_URL_LENGTH = 500

_MAX_PORT = 65_535
_HTTPS_URL = re.compile(
    r"""https:// (?: [^\s/?\#@]+ @ )?
    (?: (?: [^\W_] (?: [-\w]{0,61} [^\W_] )? \. )+ [^\W\d_] [-\w]{0,61} [^\W_] \.?
      | [0-9]{1,3} (?: \. [0-9]{1,3} ){3} )
    (?: : (?P<port>[0-9]{1,5}) )? (?: [/?\#] \S* )?""",
    re.IGNORECASE | re.VERBOSE,
)
_UNSIGNED_ATTACHMENT_URL = re.compile(
    r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/(?:ephemeral-)?attachments/[^?]+",
    re.IGNORECASE,
)
"""Ends before the query, whose signature expires. Discord signs an unsigned URL when it is used."""


def validate_portrait_url(text: str) -> str:
    """Return the URL to store for `text`. Raises `UserError` unless it is a valid https URL."""
    if url := _normalize_url(normalize_whitespace(text)):
        return validate_length(url, "A link", MAX_URL_LENGTH)
    raise UserError("A portrait is the link of a picture, beginning with https.")


def get_portrait_url(profile: Profile) -> str:
    """Return the URL to display, or "" if there is none. A stored one can be signed or invalid."""
    return _normalize_url(profile.portrait)


def _normalize_url(url: str) -> str:
    """Return `url` without an attachment's query, or "" if Discord would reject it."""
    match = _HTTPS_URL.fullmatch(url)
    if not match or int(match["port"] or 0) > _MAX_PORT:
        return ""
    attachment_match = _UNSIGNED_ATTACHMENT_URL.match(url)
    return attachment_match[0] if attachment_match else url
