"""No marked secret reaches any output that a player can see, until the GM discloses it.

Set PROPERTY_SEEDS to a range, such as 100-200, to run other seeds.
"""

import json
from collections import Counter
from unittest.mock import patch

import pytest

from bot.services.visibility import is_gm_only
from cogs.dispatch import dispatcher
from cogs.dispatch.finalization import WITHHELD_MESSAGE, finalize_response
from cogs.ui.reply import Reply
from rules.markdown import join_text, render_text
from rules.registry import GAMES
from tests.properties.fuzzer import Fuzzer, list_seeds
from tests.properties.markers import (
    CREATURE_STATISTICS,
    FOE_STATISTICS,
    NAME_PREFIX,
    SECRET_DIFFICULTIES,
    MarkerRegistry,
)
from tests.support.command_session import CHANNEL_ID, GM, PLAYERS, create_user

STEP_COUNT = 120
"""Random commands, in addition to one run of each command by the GM and one by a player."""
_REVEALING_ACTIONS = {
    "/attack", "attack", "strike", "adjust.do", "/combat add", "/combat reveal", "/combat start",
    "fight.begin", "foes.start", "paste.start", "/gm npc",
}  # fmt: skip
"""The GM's actions that may reveal a hidden character, or create a visible one from a creature."""
_SHARING_ACTIONS = {"note": "/gm note", "table": "/table save", "homebrew": "/gm homebrew"}
"""By record kind, the command that can share such a record."""
_REPUBLISHING_ACTIONS = {"reveal", "lookup.share"}
"""The GM's buttons that post the content of the private message that they are on."""
_NPC_STATISTICS_ACTIONS = {
    "/sheet", "/gm npc", "/character edit", "/xp", "/gear show", "/gear buy", "/party credits",
    "paste.npc",
    "/vitality weapon", "/troopers suit", "/xerospace artifact", "buy", "step", "/gear equip",
    "equip", "shop.equip", "/troopers bind", "/troopers hire", "xp.refund",
}  # fmt: skip
"""The GM's actions whose reply gives a visible NPC's or foe's numbers or gear, and is private."""
_SECRET_KINDS = (
    "hidden NPC", "known NPC", "hidden foe", "visible foe", "creature", "encounter", "table",
    "note", "reminder", "GM roll", "player roll", "request",
)  # fmt: skip
_COMMAND_WEIGHTS = {
    "/attack": 10, "/throw": 6, "/negotiate": 2, "/combat next": 3, "/combat end": 2,
    "/combat add": 2, "/damage": 3, "/heal": 2, "/undo": 6, "/log changes": 3, "/log rolls": 3,
    "/party ledger": 3, "/campaign status": 3, "/gear give": 2, "/gear pay": 2, "/gear use": 2,
    "/table roll": 3, "/lookup": 2,
}  # fmt: skip
_REQUIRED_COVERAGE = {
    *(f"created {kind}" for kind in _SECRET_KINDS),
    "disclosure", "checked file", "/attack", "/undo", "/log changes", "/log rolls",
}  # fmt: skip
_NEW_SECRET_PROBABILITY = 0.15
_COMPONENT_PROBABILITY = 0.7
_EMPTY_QUERY_PROBABILITY = 0.7
_SECRET_VALUE_PROBABILITY = 0.4
"""The probability that the GM completes an option with a secret, or that a player guesses one."""


class SecrecyFuzzer(Fuzzer):
    """Creates marked secrets, runs every command, and searches the players' outputs for them."""

    def __init__(self, harness, game_key, seed):
        super().__init__(harness, game_key, seed)
        self.markers = MarkerRegistry(self.random)
        self.campaign_id = None
        self.is_restricted_by_visible_npc = False
        harness.listeners.append(self.check_result)

    async def run_steps(self, step_count):
        steps = self.generate_steps(step_count)
        with patch.object(dispatcher, "finalize_response", self.observe_finalization):
            await self.harness.start_campaign(self.game_key)
            self.campaign_id = self.session.create_context().campaign_id
            for kind in _SECRET_KINDS:
                await self.create_secret(kind)
            for user_id, command_name in steps:
                await self.run_step(user_id, command_name)

    def generate_steps(self, step_count):
        """Return shuffled pairs of a user id and a command name."""
        weights = [_COMMAND_WEIGHTS.get(name, 1) for name in self.command_names]
        steps = [
            (user_id, name) for name in self.command_names for user_id in (GM, self.choose_player())
        ]
        steps += [
            (self.random.choice([GM, self.choose_player()]), name)
            for name in self.random.choices(self.command_names, weights, k=step_count)
        ]
        self.random.shuffle(steps)
        return steps

    async def run_step(self, user_id, command_name):
        self.switch_to_random_channel()
        if self.random.random() < _NEW_SECRET_PROBABILITY:
            await self.create_secret(self.random.choice(_SECRET_KINDS))
        fixed_options = {}
        if command_name == "/campaign gm" and user_id == GM:
            # `GM` remains the only GM, so that the audience of each secret is constant.
            fixed_options["member"] = create_user(GM)
        await self.fuzz_command(user_id, command_name, **fixed_options)
        await self.restore_campaign()
        if self.random.random() < _COMPONENT_PROBABILITY:
            await self.fuzz_random_component()
            await self.restore_campaign()

    async def restore_campaign(self):
        """Revert any change that denies later steps access to the campaign with the secrets."""
        result = self.harness.transcript.latest_result
        campaign_id = self.session.create_context().campaign_id
        if campaign_id is None:
            if redo_button := result.find_button("Redo"):
                await self.fuzz_component(GM, redo_button)
            else:
                self.harness.switch_channel(CHANNEL_ID)
                await self.harness.try_command(GM, "/campaign link", name="Weyn")
        elif campaign_id != self.campaign_id:
            await self.harness.try_command(GM, "/campaign archive")
        elif result.action == "/campaign players" and not result.error:
            for user_id in PLAYERS:
                await self.harness.try_command(GM, "/campaign players", admit=create_user(user_id))

    # Option values

    def choose_completion(self, user_id, option_name, choices):
        """The GM prefers secrets, and can name a creature that autocomplete does not offer."""
        if user_id == GM and self.random.random() < _SECRET_VALUE_PROBABILITY:
            secrets = [choice for choice in choices if self.markers.find_secrets(choice)]
            if option_name == "against":
                secrets += self.markers.list_secret_names("creature")
            choices = secrets or choices
        return self.random.choice(choices)

    def generate_query(self, user_id):
        if self.random.random() < _EMPTY_QUERY_PROBABILITY:
            return ""
        return NAME_PREFIX.lower() if user_id == GM else self.markers.generate_guess()

    def generate_text(self, user_id, option_name):
        if user_id != GM and self.random.random() < _SECRET_VALUE_PROBABILITY:
            return self.markers.generate_guess()
        return super().generate_text(user_id, option_name)

    # Secrets

    async def create_secret(self, kind):
        user_id = self.choose_player() if kind == "player roll" else GM
        if kind in {"hidden foe", "visible foe"} and not self.load_combat():
            await self.harness.try_command(GM, "/combat start", foe=self.weak_foe)
        command_name, options = self.build_secret_command(kind, user_id)
        result = await self.harness.try_command(user_id, command_name, **options)
        if result.error:
            return
        self.coverage[f"created {kind}"] += 1
        if command_name == "/gm npc":
            await self.equip_npc(options["name"])

    async def equip_npc(self, name):
        """Give an NPC credits and gear, so that the commands for those can succeed."""
        await self.harness.try_command(GM, "/party credits", amount="90000", character=name)
        for _ in range(2):
            await self.fuzz_command(GM, "/gear buy", character=name, pay_from="own")

    def build_secret_command(self, kind, user_id):
        """Return the name and the options of a command that creates a secret of `kind`."""
        name = self.markers.create_name(kind, user_id)
        text = self.markers.create_name(f"{kind} content", user_id)
        foe_statistics = self.random.choice(FOE_STATISTICS[self.game_key])
        marked_foe = f"Brute {foe_statistics}"
        foe_names = self.session.create_context().game.list_foe_names()
        suggested_foe = self.random.choice(foe_names or [self.weak_foe])
        any_foe = self.random.choice([marked_foe, self.weak_foe, suggested_foe])
        public_name = f"Rook{len(self.harness.transcript.results)}"
        visibility = self.random.choice(["gm", "private"])
        roll_options = {"dice": "d20", "label": name, "visibility": visibility}
        creature_options = {
            "name": name,
            "kind": "creature",
            "stats": CREATURE_STATISTICS[self.game_key],
        }
        request_options = {
            "what": self.get_throw_name(),
            "difficulty": SECRET_DIFFICULTIES[self.game_key],
            "secret": True,
        }
        commands_by_kind = {
            "hidden NPC": ("/gm npc", {"name": name, "kind": any_foe}),
            "known NPC": ("/gm npc", {"name": public_name, "kind": marked_foe, "known": True}),
            "hidden foe": ("/combat add", {"foe": any_foe, "name": name, "hidden": True}),
            "visible foe": ("/combat add", {"foe": marked_foe}),
            "creature": ("/gm homebrew", creature_options),
            "encounter": ("/gm encounter", {"name": name, "foe": f"{text} {foe_statistics}"}),
            "table": ("/table save", {"name": name, "entries": f"{text}; {text} twice"}),
            "note": ("/gm note", {"title": name, "text": text}),
            "reminder": ("/gm remind", {"when": "2d", "text": text}),
            "GM roll": ("/roll", roll_options),
            "player roll": ("/roll", roll_options),
            "request": ("/gm request", request_options),
        }
        return commands_by_kind[kind]

    # Properties

    def observe_finalization(self, context, response, *, is_write):
        """Call `finalize_response`, and record whether a visible NPC alone restricts the reply."""
        if isinstance(response, Reply) and not response.is_private and not response.is_redacted:
            markup = join_text("\n", map(render_text, [*response.list_lines(), *response.details]))
            self.is_restricted_by_visible_npc = is_gm_only(context, markup) and not is_gm_only(
                context, markup, response.subjects, is_redacted=True
            )
        return finalize_response(context, response, is_write=is_write)

    def check_result(self, result):
        if result.user_id == GM and not result.error and not result.is_autocomplete:
            self.record_disclosures(result)
        for output in result.outputs:
            if output.recipient_id != GM:
                self.check_player_output(output)
        if self.is_restricted_by_visible_npc:
            assert result.action in _NPC_STATISTICS_ACTIONS, (
                f"the reply to {result.action} is private because it names a visible NPC or foe"
            )
        self.is_restricted_by_visible_npc = False

    def check_player_output(self, output):
        content = output.serialize_content()
        leaks = [
            marker
            for marker in self.markers.find_secrets(content)
            if marker.author_id != output.recipient_id
        ]
        audience = f"user {output.recipient_id}" if output.recipient_id else "everyone"
        assert not leaks, f"{leaks} shown to {audience}: {content}"
        assert WITHHELD_MESSAGE not in content, f"a reply was withheld from {audience}"
        self.coverage["checked file"] += len(output.files)

    def record_disclosures(self, result):
        """Exempt the markers that the GM's action `result` has deliberately made public."""
        for marker in self.markers.find_secrets("\n".join(self.iter_disclosed_texts(result))):
            marker.is_disclosed = True
            self.coverage["disclosure"] += 1

    def iter_disclosed_texts(self, result):
        if result.action in _REPUBLISHING_ACTIONS:
            yield result.source_message.text
        if result.action == "note" and ":note:share:" in result.arguments["custom_id"]:
            yield result.source_message.text
        is_revealing = result.action in _REVEALING_ACTIONS or (
            result.action == "command.write" and ":combat reveal:" in result.arguments["custom_id"]
        )
        if not is_revealing and result.action not in _SHARING_ACTIONS.values():
            return
        records, _ = self.session.query_state()
        for (_, subject), body in records.items():
            record_kind = subject.partition("/")[0]
            if record_kind == "character" and is_revealing and not body.get("hidden"):
                yield body["name"]
            elif _SHARING_ACTIONS.get(record_kind) == result.action and is_shared(body, result):
                yield json.dumps(body)


def is_shared(body, result):
    """Return whether `result` shared the record `body`, or made a catalogue item of it."""
    is_item = body.get("sort", "creature") != "creature"
    return is_item or (result.arguments.get("shared") is True and body.get("secret") is False)


@pytest.mark.parametrize("game_key", GAMES)
async def test_players_never_see_undisclosed_secrets(create_harness, game_key):
    coverage = Counter()
    for seed in list_seeds(2):
        fuzzer = SecrecyFuzzer(await create_harness(seed), game_key, seed)
        with fuzzer.annotate_failure():
            await fuzzer.run_steps(STEP_COUNT)
        coverage += fuzzer.coverage
    missing_events = sorted(_REQUIRED_COVERAGE - coverage.keys())
    assert not missing_events, f"never occurred: {missing_events}"
