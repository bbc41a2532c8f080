"""The text that explains the rules, features and setting, and the book's other names for things."""

from pydantic import Field

from rules.core.models import TableRow
from rules.core.toml_loader import load_table


class Topic(TableRow):
    """The explanation of a rule, or of a part of the setting."""

    name: str
    kind: str = "Rule"
    text: str
    aliases: tuple[str, ...] = ()
    unofficial_note: str = Field(default="", alias="ours")
    """The part of the rule that is not from the book."""
    is_gm_decided: bool = Field(default=False, alias="gm_decides")
    """Whether the rule, or a part of it that `text` names, is not applied."""


class Feature(Topic):
    """A class ability or a racial trait."""

    owner_names: tuple[str, ...] = Field(alias="owners")
    """The classes, races or creed that have it."""


class Synonym(TableRow):
    """Other names for the entry `name` or, if there are any, for `item_names`."""

    name: str
    aliases: tuple[str, ...] = ()
    item_names: tuple[str, ...] = Field(default=(), alias="items")


TOPICS = load_table(__package__, "topics", Topic) | load_table(__package__, "setting", Topic)
FEATURES = load_table(__package__, "features", Feature)
SYNONYMS = load_table(__package__, "synonyms", Synonym)
