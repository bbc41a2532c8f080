"""Invariants that hold for random uses of every command and component, in every game."""

import re

import pytest

from cogs.component_ids.character import FirstAidId
from cogs.component_ids.combat import EndCharacterTurnId, EndTurnsId, RepeatAttackId, TurnAttackId
from cogs.component_ids.history import UndoId
from cogs.component_ids.inventory import OpenContainerFormId
from rules.registry import GAMES
from tests.e2e import payloads
from tests.e2e.fuzzer import GM, NON_MEMBER, PLAYER_IDS, CommandFuzzer
from tests.support.command_tree import ROUTER
from tests.support.stored_state import UNJOURNALLED_KINDS

SKIPPED_COMMANDS = {"/combat forecast"}
UNESCAPED_INPUT_PATTERN = re.compile(r"@everyone|https://evil|(?<!\\)\[click\]|^# ", re.MULTILINE)
OTHER_GUILD_ID, OTHER_CHANNEL_ID = 999, 998
OWNER_SUBJECTS = {"character/1", "sheet/1"}
"""The records and the container of the first player's character."""
FUZZED_COMPONENTS_PER_COMMAND = 6
CROSS_PLAYER_ACTIONS = {
    "/attack",
    "/combat next",
    "/gear give",
    "/gear pay",
    "/gear use",
    "/party split",
    "/throw",
    "/troopers bind",
    "/undo",
    EndCharacterTurnId.handler_key,
    EndTurnsId.handler_key,
    FirstAidId.handler_key,
    OpenContainerFormId.handler_key,  # to split the purse
    RepeatAttackId.handler_key,
    TurnAttackId.handler_key,
    UndoId.handler_key,
}
"""The only commands and components with which a player may change another's character."""


def query_campaign_state(bot):
    """Return the campaigns' journalled records and stacks. A key starts with scope and subject."""
    records = bot.execute_sql(
        "SELECT * FROM records"
        " WHERE scope IN (SELECT scope FROM records WHERE subject = 'campaign/')"
    )
    state = {
        (scope, subject): body
        for scope, subject, body in records
        if subject.partition("/")[0] not in UNJOURNALLED_KINDS
    }
    for scope, holder, key, *columns in bot.execute_sql("SELECT * FROM stacks"):
        state[scope, holder, key] = columns
    return state


async def collect_changes(fake_discord, coroutine):
    """Await `coroutine`, and return the subjects of the records and containers that it changed."""
    state_before = query_campaign_state(fake_discord.bot)
    await coroutine
    state_after = query_campaign_state(fake_discord.bot)
    changed_keys = [
        key for key in state_before | state_after if state_before.get(key) != state_after.get(key)
    ]
    return {subject for _, subject, *_ in changed_keys}


async def run_in_other_guild(fake_discord, coroutine):
    """Await `coroutine` with its interactions sent from a guild that has no campaign."""
    fake_discord.guild_id = OTHER_GUILD_ID
    fake_discord.channel_id = OTHER_CHANNEL_ID
    await coroutine
    fake_discord.guild_id = payloads.GUILD_ID
    fake_discord.channel_id = payloads.CHANNEL_ID


def can_disrupt_later_commands(name):
    """Return whether an authorized use of the command could invalidate the test's setup."""
    return name.startswith("/campaign") or name in {"/undo", "/character edit", "/character retire"}


@pytest.mark.parametrize("game_key", GAMES)
async def test_every_interaction_gets_one_response_with_user_input_escaped(fake_discord, game_key):
    await fake_discord.start_bot()
    fuzzer = CommandFuzzer(fake_discord, game_key, skipped_commands=SKIPPED_COMMANDS)
    await fuzzer.run_iterations(3)

    assert fuzzer.fresh_use_count
    assert "overflowed" not in fake_discord.bot.read_log()
    for message in fake_discord.api.messages_by_id.values():
        for component in payloads.list_components(message):
            ROUTER.resolve_call(payloads.get_encoded_id(component))  # raises if the id is invalid
        text = payloads.get_text(message)
        assert "went wrong at my end" not in text
        assert not UNESCAPED_INPUT_PATTERN.search(text)


@pytest.mark.parametrize("game_key", GAMES)
async def test_no_command_or_component_makes_an_unauthorized_change(fake_discord, game_key):
    await fake_discord.start_bot()
    fuzzer = CommandFuzzer(fake_discord, game_key, skipped_commands=SKIPPED_COMMANDS)
    other_game_groups = {f"/{key}" for key in GAMES if key != game_key}
    owner_id, other_player_id = PLAYER_IDS
    await fuzzer.start_campaign()
    await fake_discord.run_command(GM, "/campaign players", newcomers="closed")

    async def assert_no_change(coroutine, name):
        assert not await collect_changes(fake_discord, coroutine), name

    for name, command in fuzzer.commands.items():
        if name == "/campaign start" or name.split()[0] in other_game_groups:
            continue
        is_gm_only = command["description"].startswith("As GM")
        await assert_no_change(fuzzer.fuzz_command(NON_MEMBER, name, autocomplete_user_id=GM), name)
        await assert_no_change(
            run_in_other_guild(fake_discord, fuzzer.fuzz_command(GM, name)), name
        )
        changes = await collect_changes(
            fake_discord, fuzzer.fuzz_command(other_player_id, name, autocomplete_user_id=owner_id)
        )
        assert not (changes and is_gm_only), name
        assert name in CROSS_PLAYER_ACTIONS or not changes & OWNER_SUBJECTS, name
        if can_disrupt_later_commands(name):
            continue

        fuzzer.history.clear()
        await fuzzer.fuzz_command(GM if is_gm_only else owner_id, name)
        for _, message, component in fuzzer.list_components()[-FUZZED_COMPONENTS_PER_COMMAND:]:
            key = payloads.get_component_key(component)
            await assert_no_change(fuzzer.fuzz_component(NON_MEMBER, message, component), key)
            await assert_no_change(
                run_in_other_guild(fake_discord, fuzzer.fuzz_component(GM, message, component)), key
            )
            if key not in CROSS_PLAYER_ACTIONS:
                changes = await collect_changes(
                    fake_discord, fuzzer.fuzz_component(other_player_id, message, component)
                )
                assert not changes & OWNER_SUBJECTS, key
