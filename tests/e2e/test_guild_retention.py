"""Guild erasure timers across restarts. On the gateway, only `GUILD_ID` has the bot user."""

from tests.e2e.payloads import GUILD_ID
from tests.e2e.polling import wait_until
from tests.e2e.protocol import GUILD_INSTALL, USER_INSTALL
from tests.support.command_session import ANN, GM

BOTLESS_GUILD_ID = GUILD_ID + 1
REMOVED_GUILD_ID = GUILD_ID + 2


def query_timers(bot):
    return set(bot.execute_sql("SELECT scope, subject FROM records WHERE subject GLOB 'timer.*'"))


def query_campaign_names(bot):
    rows = bot.execute_sql("SELECT body ->> 'name' FROM records WHERE subject = 'campaign/'")
    return {name for (name,) in rows}


def select_guild(fake_discord, guild_id):
    fake_discord.guild_id = guild_id
    fake_discord.channel_id = guild_id + 100


async def start_campaign(fake_discord, guild_id, name):
    select_guild(fake_discord, guild_id)
    assert "begins" in (await fake_discord.run_command(GM, "/campaign start", name=name)).text


async def roll_with_installation(fake_discord, owners):
    """Send /roll with `owners` as the interaction's `authorizing_integration_owners`."""
    event = fake_discord.build_command_event(ANN, "/roll", dice="d6")
    await fake_discord.send_interaction(event | {"authorizing_integration_owners": owners})


async def test_restart_erases_only_guilds_that_have_removed_the_app(fake_discord):
    bot = fake_discord.bot
    await fake_discord.start_bot()
    await start_campaign(fake_discord, GUILD_ID, "Added again")
    await start_campaign(fake_discord, BOTLESS_GUILD_ID, "Without the bot user")
    await start_campaign(fake_discord, REMOVED_GUILD_ID, "Removed")
    await bot.kill_process()
    bot.execute_sql(
        "DELETE FROM records WHERE scope = ? AND subject GLOB 'timer.*'", REMOVED_GUILD_ID
    )
    for guild_id in GUILD_ID, REMOVED_GUILD_ID:
        bot.execute_sql(
            "INSERT INTO records VALUES (?, ?, ?)", guild_id, "timer.departure/", '{"due":1}'
        )

    await fake_discord.start_bot()
    await wait_until(lambda: query_timers(bot) == {(BOTLESS_GUILD_ID, "timer.inactivity/")})
    assert query_campaign_names(bot) == {"Added again", "Without the bot user"}
    assert f"Erasing guild {REMOVED_GUILD_ID}" in bot.read_log()
    assert bot.read_log().count("Erasing guild") == 1
    select_guild(fake_discord, BOTLESS_GUILD_ID)
    assert "Without the bot user" in (await fake_discord.run_command(GM, "/campaign status")).text


async def test_guild_install_cancels_the_removal_timer_but_user_install_does_not(fake_discord):
    bot = fake_discord.bot
    await fake_discord.start_bot()
    await start_campaign(fake_discord, GUILD_ID, "Weyn")
    await fake_discord.dispatch_event("GUILD_DELETE", {"id": str(GUILD_ID)})
    removal_timers = {(GUILD_ID, "timer.departure/")}
    await wait_until(lambda: query_timers(bot) == removal_timers)

    user_installation = {USER_INSTALL: str(ANN)}
    await roll_with_installation(fake_discord, user_installation)
    assert query_timers(bot) == removal_timers
    await roll_with_installation(fake_discord, {GUILD_INSTALL: str(GUILD_ID)} | user_installation)
    assert query_timers(bot) == {(GUILD_ID, "timer.inactivity/")}


async def test_removal_while_disconnected_is_noticed_at_the_next_session(fake_discord):
    await fake_discord.start_bot()
    await start_campaign(fake_discord, GUILD_ID, "Weyn")
    await fake_discord.gateway.force_resume()
    assert "bot user" not in (await fake_discord.run_command(GM, "/campaign status")).text

    fake_discord.gateway.removed_guild_ids.add(GUILD_ID)
    await fake_discord.gateway.force_new_session()
    await wait_until(lambda: query_timers(fake_discord.bot) == {(GUILD_ID, "timer.departure/")})
