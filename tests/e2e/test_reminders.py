"""Reminders across a restart and an outage."""

from http import HTTPStatus

from tests.e2e.payloads import get_text
from tests.e2e.polling import wait_until
from tests.support.command_session import GM

REMINDER_QUERY = "SELECT 1 FROM records WHERE subject GLOB 'timer.reminder/*'"
PLAYER_IDS = range(10**18, 10**18 + 88)


async def test_reminder_pings_88_players_and_posts_once_although_a_request_is_repeated(session):
    await session.run_command(GM, "/gm remind", when="1h", text="x" * 500)
    await session.bot.kill_process()
    session.bot.execute_sql(
        "UPDATE records SET body = json_set(body, '$.due', 1, '$.users', json(?))"
        " WHERE subject GLOB 'timer.reminder/*'",
        str(list(PLAYER_IDS)),
    )
    session.api.inject_error("/messages", HTTPStatus.BAD_GATEWAY, is_after_handling=True)
    await session.start_bot()
    await wait_until(lambda: not session.bot.execute_sql(REMINDER_QUERY))

    text = "".join(get_text(post) for post in session.api.channel_posts)
    assert text.count("x" * 500) == 1
    assert all(text.count(f"<@{user_id}>") == 1 for user_id in PLAYER_IDS)
