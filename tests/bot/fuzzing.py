"""Seeded inputs for the dice parser and the importers, shared by the tests and a benchmark.

A case is a function without parameters that parses one input. A generator yields cases without end.
"""

import json
from contextlib import suppress
from copy import deepcopy
from functools import partial

from bot.exports import inventory_csv, schemas
from bot.exports.campaign_import import prepare_import
from bot.exports.character import load_character
from rules import dice
from rules.core import random_tables
from rules.core.character import Profile
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.dice.rng import RecordingRoller, create_seeded_roller
from rules.errors import BudgetExceededError, UserError
from rules.registry import GAMES
from tests.bot.samples import list_oldest_samples
from tests.support.command_session import CommandSession
from tests.support.rules_harness import format_sheet_view

_DICE_TERMS = [
    *["1000d2", "1000d1000000", "999d66", "d1000", "500dF"],
    *["(", "9" * 12, "d20", "100d100"],
]
_DICE_OPERATORS = [
    *["mi2", "ma1", "!", "!!>1", "!>3", "ro<999999", "rr<999", "kh999", "dl1", "cs>1"],
    *["+", "+", "x", "/", ")", " adv", " [a]", " ", ";", ">=1", "k", "1,000", "#"],
]
_JSON_VALUES = [
    *[0, -1, 1, 100, 10**6, -(10**6), 10**12, 2**63, 10**400, 1e308, 0.5, True, None],
    *["", "x" * 499, "x" * 50_000, "1000d1000000", "<c1>", "\u0000", "\ud800", "character/1"],
    *[[], {}, [1] * 100, [1] * 50_000, ["x"] * 100, {"name": "x"}, {"a": 10**6}, [[[]]]],
]
_TEXT_TOKENS = [
    *[",", ";", "\t", '"', "\n", "\r", " "],
    *["1", "1-2 ", "9" * 30, "x", "é", "[[", "]]", "d6", "("],
]
_MAX_NOTATION_LENGTH = 500
_MAX_TABLE_LENGTH = 6_000
_MAX_CSV_ROW_LENGTH = 20_000
_KEY_DELETION_PROBABILITY = 0.1


def is_accepted(parse):
    """Return whether `parse()` succeeds. An exception that users are not shown propagates."""
    try:
        parse()
    except UserError, BudgetExceededError:
        return False
    return True


def _roll_and_format(notation):
    return str(dice.roll_notation(notation, RecordingRoller(create_seeded_roller(1))))


def _generate_dice_cases(random):
    while True:
        tokens = [random.choice(["", "20#"])]
        for _ in range(random.choice([1, 1, 2, 20])):
            operators = random.choices(_DICE_OPERATORS, k=random.choice([1, 3, 3, 9]))
            tokens.append(random.choice(_DICE_TERMS))
            tokens += operators * random.choice([1, 1, 1, 40])
        yield partial(_roll_and_format, "".join(tokens)[:_MAX_NOTATION_LENGTH])


def _generate_text(random, max_length):
    """Return a random sequence of tokens, repeated, and truncated to `max_length`."""
    sequence = "".join(random.choices(_TEXT_TOKENS, k=random.choice([1, 2, 5, 50])))
    repeat_count = random.choice([1, 30, max_length])
    return (sequence * repeat_count)[:max_length]


def _generate_table_cases(random):
    while True:
        yield partial(random_tables.parse_table, "Table", _generate_text(random, _MAX_TABLE_LENGTH))


def _generate_spreadsheet_cases(random):
    catalogue = CommandSession.start_campaign().create_context().game.catalogue
    while True:
        row = random.choice(["", "Rope,2,", "Rope,"]) + _generate_text(random, _MAX_CSV_ROW_LENGTH)
        content = f"Item,Quantity,Note\n{row}".encode()
        yield partial(inventory_csv.parse_spreadsheet, content, catalogue, is_gm=True)


def _iter_json_locations(value):
    """Yield the container and the key or index of every value nested in the parsed JSON `value`."""
    if isinstance(value, dict):
        children = value.items()
    elif isinstance(value, list):
        children = enumerate(value)
    else:
        return
    for key, child in children:
        yield value, key
        yield from _iter_json_locations(child)


def _mutate_document(random, document):
    """Return `document` encoded as JSON, with one random value deleted or replaced."""
    mutated_document = deepcopy(document)
    container, key = random.choice(list(_iter_json_locations(mutated_document)))
    if random.random() < _KEY_DELETION_PROBABILITY:
        del container[key]
    else:
        container[key] = random.choice(_JSON_VALUES)
    return json.dumps(mutated_document).encode()


def _generate_campaign_cases(random):
    interaction = CommandSession.start_campaign().create_context().interaction
    documents = [
        json.loads(path.read_bytes())
        for game_key in sorted(GAMES)
        for path in list_oldest_samples(game_key, "campaign")
    ]
    while True:
        content = _mutate_document(random, random.choice(documents))
        yield partial(prepare_import, content, interaction)


def _import_and_use_character(session, content):
    """Import the character file `content`, and apply the rules that commands would apply to it."""
    context = session.create_context()
    game = context.game
    new_character = load_character(context, schemas.parse_export(content, schemas.CharacterFile))
    character = new_character.build_character(Profile(name="Cy"))
    opponent = context.roster[1]
    format_sheet_view(game.build_sheet_view(character))
    throw_name = game.list_throw_names(character)[0]
    rule_calls = [
        partial(game.resolve_throw, character, ThrowParameters(throw_name)),
        partial(game.resolve_attack, character, AttackParameters([opponent])),
        partial(game.resolve_attack, opponent, AttackParameters([character])),
        partial(game.apply_damage, character, 3, None),
        partial(game.apply_rest, character, 3_650, 0),
    ]
    for call_rule in rule_calls:
        with suppress(UserError):
            call_rule()


def _load_character_document(game_key):
    """Return a game's sample character file with its defaults, so that any field can be mutated."""
    [path] = list_oldest_samples(game_key, "character")
    document = json.loads(path.read_bytes())
    sheet = GAMES[game_key].sheet_type.model_validate(document["sheet"])
    return document | {"sheet": sheet.model_dump(mode="json")}


def _generate_character_cases(random):
    sessions = {game_key: CommandSession.start_campaign(game=game_key) for game_key in GAMES}
    documents = {game_key: _load_character_document(game_key) for game_key in GAMES}
    while True:
        game_key = random.choice(list(GAMES))
        content = _mutate_document(random, documents[game_key])
        yield partial(_import_and_use_character, sessions[game_key], content)


CASE_GENERATORS = {
    "dice notation": _generate_dice_cases,
    "random tables": _generate_table_cases,
    "spreadsheets": _generate_spreadsheet_cases,
    "character files": _generate_character_cases,
    "campaign files": _generate_campaign_cases,
}
"""By kind of input, a function that takes a `random.Random` and yields cases."""
