"""Seeded generation of commands and component interactions, most of which are valid."""

import os
from collections import Counter, defaultdict
from contextlib import contextmanager
from random import Random

from discord import AppCommandOptionType

from bot.services.errors import STALE_COMPONENT_MESSAGE
from rules.registry import GAMES
from tests.properties.fakes import FakeAttachment
from tests.properties.harness import THREAD_IDS
from tests.support.command_session import CHANNEL_ID, GM, PLAYERS, create_channel, create_user
from tests.support.command_tree import COMMANDS

USER_IDS = (GM, *PLAYERS)
WEAK_FOES = dict.fromkeys(GAMES, "Guard AC 8 HP 6 attack +1 damage 1d4") | {
    "troopers": "Guard AC 10 HP 6 damage 1d4",
    "blaster": "Guard AC 8 HP 6 attack 2 damage 1d4",
    "xerospace": "Guard Life 6 Pistol 22",
    "traveller": "Guard 555555 Blade-1",
    "vitality": "Guard AC 8 HP 6 attack +2 damage 1d4",
}
_NAMES = ["Ann", "Bob", "Krell", "Ship", "Vault", "Guard", "Guard 1", "Mara", "Rook"]
_TEXTS_BY_OPTION = {
    "add": _NAMES,
    "amount": ["1", "3", "1d6", "12", "40", "2000", "-5", "-1500"],
    "dice": ["d20", "2d6+1", "d20+DEX"],
    "entries": ["Storm; Pirates; Nothing"],
    "filters": ["Pilot-1"],
    "item": ["Rope", "Flare"],
    "modifiers": ["hit -1", "AC +2"],
    "name": _NAMES,
    "portrait": ["https://example.com/portrait.png", "none"],
    "price": ["0", "5"],
    "stats": ["damage 2d6, price 50", "price 5"],
    "value": ["1", "5", "12"],
    "wage": ["10", "100"],
    "when": ["2h"],
}
_DEFAULT_TEXTS = ["1", "2", "Rope", "Scout", "Roll [[d6]]"]
_INTEGERS = [1, 1, 1, 2, 3, 15]
_IMPORTABLE_FILENAMES = {"character.json", "hold.csv"}
_IRREVERSIBLE_LABELS = {"Delete for good", "Erase for good"}
_RECENT_MESSAGE_COUNTS = [2, 2, 5, 40]
_MAX_ATTEMPTS = 3

# The probability that an optional option is given.
_DEFAULT_OPTION_PROBABILITY = 0.2
_OPTION_PROBABILITIES = {"target": 0.7, "foe": 0.8, "kind": 0.6, "against": 0.5, "rolled": 0.1}
_GM_CHARACTER_OPTION_PROBABILITY = 0.95

_COMPLETION_PROBABILITY = 0.9
"""The probability that an option's value is one of its autocomplete choices."""


def list_seeds(default_count):
    """Return the inclusive range in PROPERTY_SEEDS, or else the first `default_count` seeds."""
    first_seed, last_seed = os.environ.get("PROPERTY_SEEDS", f"1-{default_count}").split("-")
    return range(int(first_seed), int(last_seed) + 1)


def _list_command_names(game_key):
    """Return the name of every command that is not specific to a game other than `game_key`."""
    other_groups = {f"/{other_key}" for other_key in GAMES if other_key != game_key}
    return [name for name in COMMANDS if name.split()[0] not in other_groups]


def _is_gm_command(command_name):
    return command_name.startswith("/gm ") or COMMANDS[command_name].description.startswith("As GM")


def _get_option_probability(user_id, option_name):
    if option_name == "character" and user_id == GM:
        return _GM_CHARACTER_OPTION_PROBABILITY
    return _OPTION_PROBABILITIES.get(option_name, _DEFAULT_OPTION_PROBABILITY)


class Fuzzer:
    """Generates interactions on `harness`. A subclass supplies the steps and the properties."""

    def __init__(self, harness, game_key, seed):
        self.harness = harness
        self.session = harness.session
        self.game_key = game_key
        self.seed = seed
        self.random = Random(f"{game_key} {seed}")
        self.command_names = _list_command_names(game_key)
        self.weak_foe = WEAK_FOES[game_key]
        self.coverage = Counter()
        """The number of accepted interactions by action, and of other events by name."""
        self._attachment_contents = [b"Item,Quantity,Container\nRope,2,\nFlare,3,Vault"]
        harness.listeners.append(self._record_result)

    @contextmanager
    def annotate_failure(self):
        """Add the seed and the latest interactions to any exception that the block raises."""
        try:
            yield
        except Exception as error:
            trace = self.harness.transcript.format_trace()
            error.add_note(f"{self.game_key}, seed {self.seed}:\n{trace}")
            raise

    def _record_result(self, result):
        """Count `result`, and store the files that players received for later imports."""
        if not result.error:
            self.coverage[result.action] += 1
        for output in result.outputs:
            if output.recipient_id != GM:
                self._attachment_contents += (
                    content
                    for filename, content in output.files.items()
                    if filename in _IMPORTABLE_FILENAMES
                )

    def load_combat(self):
        """Return the combat in the current channel, or None."""
        return self.session.create_context().combats.get_by_channel(self.session.channel_id)

    def get_throw_name(self):
        """Return the first throw of the party's first character, or "STR" if it has none."""
        context = self.session.create_context()
        party = context.roster.list_party()
        return context.game.list_throw_names(party[0])[0] if party else "STR"

    def switch_to_random_channel(self):
        self.harness.switch_channel(self.random.choice([CHANNEL_ID] * 4 + [*THREAD_IDS]))

    def choose_player(self):
        return self.random.choice(list(PLAYERS))

    def choose_user(self, command_name):
        gm_weight = 10 if _is_gm_command(command_name) else 2
        return self.random.choice([GM] * gm_weight + [*PLAYERS])

    # Commands

    async def fuzz_command(self, user_id, command_name, **fixed_options):
        """Run a command with generated options, and retry with others if they are rejected."""
        for _ in range(_MAX_ATTEMPTS):
            options = await self._generate_options(user_id, command_name, fixed_options)
            result = await self.harness.try_command(user_id, command_name, **options)
            result = await self._submit_any_modal(result)
            if not result.error or str(result.error).startswith("Only the GM"):
                break
        return result

    async def _generate_options(self, user_id, command_name, fixed_options):
        options = dict(fixed_options)
        for parameter in COMMANDS[command_name].parameters:
            option_name = parameter.display_name
            if option_name in options:
                continue
            probability = _get_option_probability(user_id, option_name)
            if parameter.required or self.random.random() < probability:
                options[option_name] = await self._generate_value(
                    user_id, command_name, parameter, options
                )
        return options

    async def _generate_value(self, user_id, command_name, parameter, options):
        if parameter.choices:
            return self.random.choice(parameter.choices).value
        match parameter.type:
            case AppCommandOptionType.integer:
                return self._generate_integer(parameter)
            case AppCommandOptionType.boolean:
                return self.random.choice([True, False])
            case AppCommandOptionType.user:
                return create_user(self.random.choice(USER_IDS))
            case AppCommandOptionType.channel:
                return create_channel(self.random.choice(THREAD_IDS))
            case AppCommandOptionType.attachment:
                return FakeAttachment(self.random.choice(self._attachment_contents))
        option_name = parameter.display_name
        if parameter.autocomplete:
            choices = await self._list_completions(user_id, command_name, option_name, options)
            if choices and self.random.random() < _COMPLETION_PROBABILITY:
                return self.choose_completion(user_id, option_name, choices)
        return self.generate_text(user_id, option_name)

    def _generate_integer(self, parameter):
        value = self.random.choice(_INTEGERS)
        if parameter.max_value is not None:
            value = min(value, parameter.max_value)
        if parameter.min_value is not None:
            value = max(value, parameter.min_value)
        return value

    async def _list_completions(self, user_id, command_name, option_name, options):
        """Return the choices for a generated query or, if it has none, for an empty query."""
        query = self.generate_query(user_id)
        result = await self.harness.run_autocomplete(
            user_id, command_name, option_name, query, options
        )
        if query and not result.choices:
            result = await self.harness.run_autocomplete(
                user_id, command_name, option_name, "", options
            )
        return result.choices

    def choose_completion(self, user_id, option_name, choices):
        return self.random.choice(choices)

    def generate_query(self, user_id):
        """Return the partial input of an autocomplete."""
        return ""

    def generate_text(self, user_id, option_name):
        if option_name in {"foe", "kind"}:
            return self.weak_foe
        return self.random.choice(_TEXTS_BY_OPTION.get(option_name, _DEFAULT_TEXTS))

    # Components

    def list_recent_components(self, message_count):
        """Return the reversible components of the latest `message_count` messages that have any."""
        all_messages = self.harness.transcript.messages.values()
        messages = [message for message in all_messages if message.component_payloads]
        return [
            component
            for message in messages[-message_count:]
            for component in message.components
            if component.label not in _IRREVERSIBLE_LABELS
        ]

    async def fuzz_random_component(self, is_eligible=lambda handler_key: True):
        """Use a recent or, less often, an old component whose handler key `is_eligible` accepts."""
        components_by_key = defaultdict(list)
        for component in self.list_recent_components(self.random.choice(_RECENT_MESSAGE_COUNTS)):
            if is_eligible(component.handler_key):
                components_by_key[component.handler_key].append(component)
        if not components_by_key:
            return
        handler_key = self.random.choice(list(components_by_key))
        component = self.random.choice(components_by_key[handler_key])
        user_id = component.message.recipient_id or self.random.choice([GM, *USER_IDS])
        await self.fuzz_component(user_id, component)

    async def fuzz_component(self, user_id, component):
        """Use `component`, with a random option if it is a menu, and submit any modal it opens."""
        values = []
        if "options" in component.payload:
            values.append(self._choose_menu_value(component.payload))
        latest_outputs = self.harness.transcript.latest_result.outputs
        is_new = any(output is component.message for output in latest_outputs)
        result = await self.harness.use_component(user_id, component, values)
        result = await self._submit_any_modal(result)
        is_stale = str(result.error) == STALE_COMPONENT_MESSAGE
        assert not (is_new and is_stale), f"{component.custom_id!r} was just sent, but is stale"
        return result

    async def _submit_any_modal(self, result):
        """Return the result of submitting the modal that `result` opened, or else `result`."""
        if not result.modal_payload:
            return result
        values = [
            self._generate_modal_value(result.user_id, label["component"])
            for label in result.modal_payload["components"]
        ]
        return await self.harness.submit_modal(result, values)

    def _generate_modal_value(self, user_id, payload):
        if "options" in payload:
            return self._choose_menu_value(payload)
        suggestions = [payload.get("value")] * 3 + [payload.get("placeholder")]
        fallback = self.generate_text(user_id, "") if payload["required"] else ""
        return self.random.choice(suggestions) or fallback

    def _choose_menu_value(self, payload):
        return self.random.choice(payload["options"])["value"]
