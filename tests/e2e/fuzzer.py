"""A seeded fuzzer that uses every command and component, with suggested and edge-case values."""

from collections import defaultdict, deque
from random import Random
from typing import NamedTuple

from bot.services.errors import STALE_COMPONENT_MESSAGE
from tests.e2e import payloads
from tests.e2e.exchange import Exchange
from tests.e2e.protocol import OptionType

GM, *PLAYER_IDS, NON_MEMBER = range(7 * 10**17 + 1, 7 * 10**17 + 5)
MARKDOWN_LINK = "[click](https://evil.example)"
EDGE_CASE_INPUTS = [
    " ", "0", "-1", "1e9", "9" * 40, "x" * 3000, "🎲" * 40, "@everyone", "<@&5>", MARKDOWN_LINK,
    "# big", "Робот", "戦士", "\u202eשקם", "**", "`", "\\", "a:b:c", "'; DROP TABLE records; --",
    "%s {0}", "=1+1", ",", "party", "foes", "2#d6", "1/0", "[[d6]]", "\u200b",
]  # fmt: skip
TYPICAL_INPUTS = [
    "1", "2", "5", "12", "2d6", "d20+2", "Rope", "Scout", "1h", "A; B; C", "hit -1", "2000",
]  # fmt: skip
TYPICAL_INTEGERS = (1, 1, 2, 3, 10, 15)
DEFAULT_INTEGER_BOUND = 9
ATTACHMENTS = [
    b"",
    b"{}",
    b"\xff\xfe",
    b"Item,Quantity\nRope,2",
    f'Item,Quantity\n"{MARKDOWN_LINK}",1'.encode(),
]
DISRUPTIVE_COMMANDS = {
    "/campaign archive",
    "/campaign gm",
    "/campaign players",
    "/campaign away",
    "/character retire",
}
"""These run last in an iteration, since they make the bot reject most other commands."""
OTHER_CHANNEL_IDS = (800, 801)
EXCLUDED_LABELS = {"Delete for good", "Erase for good"}

OPTIONAL_VALUE_PROBABILITY = 0.3
SUGGESTED_VALUE_PROBABILITY = 0.85
MAX_QUERY_LENGTH = 100
HISTORY_LENGTH = 12
RECENT_COMPONENT_COUNT = 15


class HistoryEntry(NamedTuple):
    user_id: int
    exchange: Exchange


class ReceivedComponent(NamedTuple):
    recipient_id: int
    """The user whose interaction `message` answered."""
    message: dict
    component: dict


class CommandFuzzer:
    """Sends random interactions through `fake_discord`, whose bot must be running."""

    def __init__(self, fake_discord, game_key, seed=1, *, skipped_commands=()):
        registered_commands = payloads.index_commands(fake_discord.application.registrations[-1])
        self.commands = {
            name: command
            for name, command in registered_commands.items()
            if name not in skipped_commands
        }
        self.history = deque(maxlen=HISTORY_LENGTH)
        self.latencies_by_name = defaultdict(list)
        """The response times, in seconds, of each command, autocomplete and component."""
        self.fresh_use_count = 0
        """The number of components that were used immediately after they were sent."""
        self._discord = fake_discord
        self._game_key = game_key
        self._random = Random(seed)

    async def start_campaign(self):
        """Start a campaign with a character for each of `PLAYER_IDS`, credits and a combat."""
        await self._run_command(GM, "/campaign start", name="Weyn", game=self._game_key)
        for user_id in PLAYER_IDS:
            character_name = f"Hero {user_id % 10}"
            await self._run_command(user_id, "/character create", name=character_name, quick=True)
        await self._run_command(GM, "/party credits", amount="50000")
        suggestions = await self._discord.run_autocomplete(GM, "/combat add", foe="")
        await self._run_command(GM, "/combat start", foe=suggestions.choices[0]["value"], count=2)

    async def run_iterations(self, iteration_count):
        """Run every command once, each followed by a component, in a new campaign each time."""
        for _ in range(iteration_count):
            await self.start_campaign()
            names = self._random.sample(list(self.commands), len(self.commands))
            await self.fuzz_commands(sorted(names, key=lambda name: name in DISRUPTIVE_COMMANDS))
            self._discord.channel_id += 1

    async def fuzz_commands(self, names):
        """Run each of the commands `names` as a random user, followed by a component."""
        for name in names:
            user_id = self._random.choice([GM, GM, GM, *PLAYER_IDS, NON_MEMBER])
            await self.fuzz_command(user_id, name)
            await self._fuzz_random_component()

    async def fuzz_command(self, user_id, name, autocomplete_user_id=None):
        """Run a command with random options, from `autocomplete_user_id`'s suggestions if given."""
        options = {}
        for option in self.commands[name]["options"]:
            if option.get("required") or self._random.random() < OPTIONAL_VALUE_PROBABILITY:
                options[option["name"]] = await self._generate_option_value(
                    autocomplete_user_id or user_id, name, option, options
                )
        await self._run_command(user_id, name, **options)

    async def fuzz_component(self, user_id, message, component):
        """Use `component`, and submit any modal that it opens. A fresh one must not be stale."""
        values = [self._choose_value(component["options"])] if payloads.is_select(component) else []
        is_fresh = self._is_fresh(user_id, message)
        if is_fresh:
            self.fresh_use_count += 1
        exchange = await self._discord.use_component(user_id, message, component, *values)
        assert exchange, f"{component} was not reset after its last selection"
        self._record_exchange(user_id, payloads.get_component_key(component), exchange)
        if modal := exchange.modal:
            values = map(self._generate_modal_value, payloads.list_modal_inputs(modal))
            exchange = await self._discord.submit_form(user_id, exchange, *values)
            self._record_exchange(user_id, payloads.get_component_key(modal), exchange)
        if is_fresh and exchange.messages:
            assert STALE_COMPONENT_MESSAGE not in exchange.text, (
                f"the fresh component {component} was rejected as stale"
            )

    def list_components(self):
        """Return the components of the messages in `history`, oldest first."""
        return [
            ReceivedComponent(user_id, message, component)
            for user_id, exchange in self.history
            for message in exchange.messages
            for component in payloads.list_components(message)
            if component.get("label") not in EXCLUDED_LABELS
        ]

    async def _run_command(self, user_id, name, /, **options):
        exchange = await self._discord.run_command(user_id, name, **options)
        self._record_exchange(user_id, name, exchange)

    def _record_exchange(self, user_id, name, exchange):
        self.latencies_by_name[name].append(exchange.latency_seconds)
        self.history.append(HistoryEntry(user_id, exchange))

    async def _fuzz_random_component(self):
        """Use a component from `history`, with a bias towards new ones and against Undo."""
        candidates = self.list_components()
        if not candidates:
            return
        non_undo_candidates = [
            candidate for candidate in candidates if candidate.component.get("label") != "Undo"
        ]
        recent_candidates = non_undo_candidates[-RECENT_COMPONENT_COUNT:] or candidates
        fresh_candidates = [
            candidate
            for candidate in recent_candidates
            if self._is_fresh(candidate.recipient_id, candidate.message)
        ] or recent_candidates
        pools = [candidates, recent_candidates, fresh_candidates, fresh_candidates]
        recipient_id, message, component = self._random.choice(self._random.choice(pools))
        user_id = self._random.choice([recipient_id, recipient_id, GM, *PLAYER_IDS])
        await self.fuzz_component(user_id, message, component)

    def _is_fresh(self, user_id, message):
        """Return whether `message` answers the last interaction, and the user can see it here."""
        if not self.history:
            return False
        recipient_id, exchange = self.history[-1]
        return (
            any(latest_message is message for latest_message in exchange.messages)
            and exchange.event["guild_id"] == str(self._discord.guild_id)
            and exchange.event["channel"]["id"] == str(self._discord.channel_id)
            and (user_id == recipient_id or not payloads.is_ephemeral(message))
        )

    async def _generate_option_value(self, user_id, command_name, option, earlier_options):
        if choices := option.get("choices"):
            return self._choose_value(choices)
        match option["type"]:
            case OptionType.INTEGER:
                return self._generate_integer(option)
            case OptionType.BOOLEAN:
                return self._random.choice([True, False])
            case OptionType.USER:
                target_id = self._random.choice([GM, *PLAYER_IDS, NON_MEMBER])
                return payloads.build_user_option(target_id)
            case OptionType.CHANNEL:
                return self._discord.api.get_channel(self._random.choice(OTHER_CHANNEL_IDS))
            case OptionType.ATTACHMENT:
                return self._random.choice(ATTACHMENTS)
        if option.get("autocomplete"):
            choices = await self._fetch_choices(
                user_id, command_name, option["name"], earlier_options
            )
            if choices and self._random.random() < SUGGESTED_VALUE_PROBABILITY:
                # The client submits the name instead of the value after a paste or an edit.
                return self._random.choice(choices)[self._random.choice(["name", "value"])]
        return self._generate_text(option["max_length"])

    async def _fetch_choices(self, user_id, command_name, option_name, earlier_options):
        """Return the autocomplete choices for a random query, which is usually empty."""
        edge_case_query = self._random.choice(EDGE_CASE_INPUTS)[:MAX_QUERY_LENGTH]
        query = self._random.choice(["", "", "", "", "e", edge_case_query])
        options = earlier_options | {option_name: query}
        exchange = await self._discord.run_autocomplete(user_id, command_name, **options)
        self.latencies_by_name[f"{command_name} {option_name}:"].append(exchange.latency_seconds)
        return exchange.choices

    def _generate_integer(self, option):
        minimum = option.get("min_value", -DEFAULT_INTEGER_BOUND)
        maximum = option.get("max_value", DEFAULT_INTEGER_BOUND)
        clamped_values = [min(maximum, max(minimum, value)) for value in TYPICAL_INTEGERS]
        return self._random.choice([minimum, maximum, *clamped_values])

    def _generate_modal_value(self, component):
        if payloads.is_select(component):
            return self._choose_value(component["options"])
        default_text = self._random.choice([component.get("value"), component.get("placeholder")])
        return default_text or self._generate_text(component["max_length"])

    def _generate_text(self, max_length):
        pool = self._random.choice([EDGE_CASE_INPUTS, TYPICAL_INPUTS, TYPICAL_INPUTS])
        return self._random.choice(pool)[:max_length]

    def _choose_value(self, choices):
        return self._random.choice(choices)["value"]
