"""Project functions that migrations use, under names that never change.

A released migration cannot be edited, so it imports them from here. When one of them is renamed,
import it here under its original name.
"""

from rules.core.name_matching import normalize_name
from rules.markdown import escape_markdown, strip_markdown
from rules.references import format_reference

__all__ = ["escape_markdown", "format_reference", "normalize_name", "strip_markdown"]
