"""Loading the tables of a game's book from its data files."""

import tomllib
from importlib.resources import files

from rules.actions import expand_placeholders
from rules.core.models import TableRow


def load_table[R: TableRow](package: str | None, file_stem: str, row_type: type[R]) -> dict[str, R]:
    """Return the rows of `data/<file_stem>.toml` in `package`. A row's heading is its `name`."""
    text = (files(package) / "data" / f"{file_stem}.toml").read_text("utf-8")
    rows = tomllib.loads(expand_placeholders(text))
    return {name: row_type.model_validate({"name": name} | row) for name, row in rows.items()}
