"""Names that live on in databases, export files and old messages.

A change to `persisted_names.json` that is not purely an addition needs a migration. To record
one, run `python -m tests.test_persisted_names`.
"""

import ast
import json
import sqlite3
from contextlib import closing
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from bot.exports.schemas import VERSION, CampaignFile, CharacterFile
from bot.journal_requests import REQUEST_TYPES_BY_KIND
from bot.services.house_rules import SHARED_HOUSE_RULES
from bot.store.migrations import get_schema_version, migrate_database
from cogs.dispatch.handlers import ApprovalHandler
from cogs.dispatch.wizards import WizardDefinition
from cogs.ui.components import get_campaign_tag
from rules.actions import UserAction
from rules.core.models import Record
from rules.core.name_matching import normalize_name
from rules.registry import GAMES
from rules.traveller.creation_state import QuestionKey
from tests.support.command_tree import DISPATCHER, ROUTER
from tests.support.stored_state import SHARED_RECORD_TYPES

ROOT = Path(__file__).parents[1]
SNAPSHOT_PATH = Path(__file__).with_name("persisted_names.json")


def iter_annotation_parts(annotation):
    """Yield each model and each literal value that is nested in `annotation`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    elif get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif hasattr(annotation, "__value__"):
        yield from iter_annotation_parts(annotation.__value__)
    else:
        for argument in get_args(annotation):
            yield from iter_annotation_parts(argument)


def describe_fields(model, prefix):
    """Return a line for each stored key of `model` and of its nested models, with its default."""
    model.model_rebuild()
    lines = []
    for name, field in model.model_fields.items():
        line = path = f"{prefix}.{field.alias or name}"
        if not field.is_required():
            default = field.get_default(call_default_factory=True)
            line += f" = {json.dumps(to_jsonable_python(default, exclude_none=True))}"
        parts = list(iter_annotation_parts(field.annotation))
        if literals := [str(part) for part in parts if not isinstance(part, type)]:
            line += f" in {'|'.join(literals)}"
        lines.append(line)
        for nested_model in (part for part in parts if isinstance(part, type)):
            lines += describe_fields(nested_model, path)
    return lines


def describe_record(record_type):
    journalled = "journalled" if record_type.is_journalled else "not journalled"
    return [f"{record_type.kind} ({journalled})", *describe_fields(record_type, record_type.kind)]


def describe_component(id_type):
    arguments = (
        f"{field.name}={describe_type(field.type)}{'' if field.default is MISSING else '?'}"
        for field in fields(id_type)
    )
    return ":".join([id_type.handler_key, *arguments])


def describe_type(annotation):
    literals = list(iter_annotation_parts(annotation))
    return "|".join(literals) if literals else annotation.__name__


def list_question_keys(game_key):
    """Return the literal parts of each key that the game's wizards give a question."""
    keys = set()
    for path in (ROOT / "rules" / game_key).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("ask_choice" | "ask_form" | "Question"), [key_node, *_]):
                    parts = (part for part in ast.walk(key_node) if isinstance(part, ast.Constant))
                    keys.add("{}".join(str(part.value) for part in parts))
    return sorted(keys - {""})


def describe_house_rules(house_rules):
    return [f"{rule.key}: {'|'.join(list_setting_keys(rule))}" for rule in house_rules]


def list_setting_keys(rule):
    return [rule.parse_setting(option.label) for option in rule.list_options()]


def describe_schema():
    with closing(sqlite3.connect(":memory:", autocommit=True)) as db:
        migrate_database(db)
        columns = db.execute(
            """SELECT tables.name || '.' || columns.name FROM sqlite_schema AS tables,
            pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""
        )
        return [f"version {get_schema_version(db)}", *(column for [column] in columns)]


def build_snapshot():
    snapshot = {
        "schema": describe_schema(),
        "files": [
            f"version {VERSION}",
            *describe_fields(CampaignFile, "campaign"),
            *describe_fields(CharacterFile, "character"),
        ],
        "records": [line for model in SHARED_RECORD_TYPES for line in describe_record(model)],
        "journal requests": [
            line
            for model in REQUEST_TYPES_BY_KIND.values()
            for line in [model.kind, *describe_fields(model, model.kind)]
        ],
        "components": [
            describe_component(handler.id_type) for _, handler in ROUTER.handlers.values()
        ],
        "approvals": [
            line
            for key, (_, handler) in DISPATCHER.index_handlers(ApprovalHandler).items()
            for line in describe_fields(handler.arguments_type, key)
        ],
        "wizards": list(DISPATCHER.index_handlers(WizardDefinition)),
        "action markers": [action.strip("\u2063") for action in UserAction],
        "house rules": describe_house_rules(SHARED_HOUSE_RULES),
        "derived keys": [
            get_campaign_tag(1456074443980800041),
            normalize_name(" Plasma-Blaster  II +1 "),
        ],
    }
    for key, game in GAMES.items():
        record_types = game.sheet_type, *game.record_types
        snapshot[f"{key} records"] = [
            line for model in record_types for line in describe_record(model)
        ]
        snapshot[f"{key} homebrew"] = [
            line
            for item_key, item_kind in game.item_kinds.items()
            for line in describe_fields(item_kind.model, item_key)
        ]
        snapshot[f"{key} house rules"] = describe_house_rules(game.house_rules)
        snapshot[f"{key} questions"] = list_question_keys(key)
    snapshot["traveller questions"] += [key.value for key in QuestionKey]
    return {section: sorted(set(lines)) for section, lines in snapshot.items()}


@pytest.fixture(scope="module")
def snapshot():
    return build_snapshot()


def test_persisted_names_are_unchanged(snapshot):
    assert snapshot == json.loads(SNAPSHOT_PATH.read_text("utf-8"))


def test_every_record_type_is_registered():
    registered = {*SHARED_RECORD_TYPES}
    for game in GAMES.values():
        registered |= {game.sheet_type, game.sheet_type.__base__, *game.record_types}
    defined = {
        model for model in Record.__subclasses__() if not model.__module__.startswith("tests")
    }
    assert defined <= registered


if __name__ == "__main__":
    text = json.dumps(build_snapshot(), indent=1, ensure_ascii=False)
    SNAPSHOT_PATH.write_text(f"{text}\n", "utf-8")
