"""Channels that the bot can answer in, but not post or edit in."""

import discord

from bot.models import LiveMessages
from bot.services.live_messages import MAX_LIVE_MESSAGES
from tests.e2e import payloads
from tests.e2e.fake_channel import build_default_permissions
from tests.e2e.polling import wait_until
from tests.e2e.protocol import ErrorCode
from tests.support.command_session import ANN, GM

GUILD_WITHOUT_BOT_ID = 999
THREAD_ID = 301


def count_reminders(session):
    return len(
        session.bot.execute_sql("SELECT 1 FROM records WHERE subject GLOB 'timer.reminder/*'")
    )


def use_thread(session, thread_type):
    session.channel_id = THREAD_ID
    session.channel.type = thread_type
    session.channel.parent_id = payloads.CHANNEL_ID


async def get_followup_text(exchange):
    [followup] = await wait_until(lambda: exchange.messages[1:])
    assert payloads.is_ephemeral(followup)
    return payloads.get_text(followup)


async def test_private_channel_names_the_permission_and_recovers_once_it_is_granted(session):
    session.channel.app_permissions.view_channel = False
    hold_exchange = await session.run_command(GM, "/party show")
    assert "**View Channel**" in await get_followup_text(hold_exchange)
    reminder = await session.run_command(GM, "/gm remind", when="1h", text="Play")
    assert "not set" in reminder.text
    assert "**View Channel**" in reminder.text
    assert not count_reminders(session)
    assert "**View Channel**" in (await session.run_command(GM, "/campaign status")).text
    assert "View Channel" not in (await session.run_command(ANN, "/campaign status")).text
    await session.run_command(GM, "/party add", item="Flare")

    session.channel.app_permissions = build_default_permissions()
    await session.run_command(GM, "/party add", item="Rope")
    await wait_until(lambda: "Flare" in hold_exchange.text and "Rope" in hold_exchange.text)
    assert not session.api.rejected_requests


async def test_private_thread_asks_for_a_mention_until_the_bot_is_in_it(session):
    use_thread(session, discord.ChannelType.private_thread)
    assert (
        "Mention me" in (await session.run_command(GM, "/gm remind", when="1h", text="Play")).text
    )
    assert not count_reminders(session)

    await session.dispatch_event("THREAD_CREATE", session.channel.build_payload())
    await session.run_command(GM, "/gm remind", when="1h", text="Play")
    assert count_reminders(session) == 1


async def test_incomplete_installation_is_offered_the_invite_link(fake_discord):
    await fake_discord.start_bot()
    fake_discord.guild_id = GUILD_WITHOUT_BOT_ID
    fake_discord.is_user_install = True
    for command_name, expected_labels in ("/help", ["All commands"]), ("/sheet", []), ("/play", []):
        [message] = (await fake_discord.run_command(GM, command_name)).messages
        [invite_link] = payloads.list_link_urls(message)
        assert "scope=bot" in invite_link
        assert [button["label"] for button in payloads.list_components(message)] == expected_labels
    assert (await fake_discord.run_command(GM, "/campaign start", name="Weyn")).is_private

    fake_discord.is_user_install = False
    start = await fake_discord.run_command(GM, "/campaign start", name="Weyn")
    assert "without my bot user" in await get_followup_text(start)
    assert payloads.list_link_urls(start.messages[1]) == [invite_link]


async def test_live_messages_that_cannot_be_edited_do_not_accumulate(session):
    session.channel.app_permissions.view_channel = False
    for _ in range(2 * MAX_LIVE_MESSAGES):
        await get_followup_text(await session.run_command(GM, "/party show"))

    statement = "SELECT json_array_length(body, '$.' || ?) FROM records WHERE subject = ?"
    key = LiveMessages.model_fields["messages"].alias or "messages"
    [(message_count,)] = session.bot.execute_sql(statement, key, f"{LiveMessages.kind}/")
    assert message_count <= MAX_LIVE_MESSAGES + 1


async def test_live_message_in_an_archived_thread_waits_until_the_thread_is_used(session):
    use_thread(session, discord.ChannelType.public_thread)
    hold_exchange = await session.run_command(GM, "/party show")
    session.channel.is_archived = True
    session.channel_id = payloads.CHANNEL_ID
    await session.run_command(GM, "/party add", item="Flare")
    await wait_until(lambda: session.api.rejected_requests)
    tracker_exchange = await session.run_command(GM, "/combat start", foe="Gangboy")
    await wait_until(lambda: len(tracker_exchange.messages) > 2)
    await session.run_command(GM, "/damage", target="Ann", amount="1")
    await wait_until(lambda: session.api.edited_message_ids)
    assert [code for *_, code in session.api.rejected_requests] == [ErrorCode.THREAD_ARCHIVED]

    session.channel_id = THREAD_ID
    await session.run_command(GM, "/party add", item="Rope")
    await wait_until(lambda: "Flare" in hold_exchange.text)


async def test_forum_is_linked_by_option_and_deleted_channels_free_their_slots(session):
    def query_linked_ids():
        rows = session.bot.execute_sql("SELECT subject FROM records WHERE subject GLOB 'channel/*'")
        return {int(subject.removeprefix("channel/")) for (subject,) in rows}

    forum, extra_channel, *other_channels = map(session.api.get_channel, range(400, 450))
    for channel in forum, extra_channel, *other_channels:
        channel.guild_id = session.guild_id
    forum.type = discord.ChannelType.forum
    extra_channel.user_permissions = discord.Permissions.none()
    denied = await session.run_command(GM, "/campaign link", name="Weyn", channel=extra_channel)
    assert "you can write in" in denied.text
    for channel in forum, *other_channels:
        await session.run_command(GM, "/campaign link", name="Weyn", channel=channel)
    session.channel_id = THREAD_ID
    session.channel.type = discord.ChannelType.public_thread
    session.channel.parent_id = forum.id
    assert "**Ann**" in (await session.run_command(ANN, "/sheet")).text

    session.channel_id = extra_channel.id
    assert "50 channels" in (await session.run_command(GM, "/campaign link", name="Weyn")).text
    deleted_offline, deleted_online, *_ = other_channels
    deleted_offline.is_deleted = True
    assert "played here" in (await session.run_command(GM, "/campaign link", name="Weyn")).text
    await session.dispatch_event("CHANNEL_CREATE", deleted_online.build_payload())
    await session.dispatch_event("CHANNEL_DELETE", deleted_online.build_payload())
    await wait_until(lambda: deleted_online.id not in query_linked_ids())
    await session.run_command(GM, "/campaign unlink", channel=forum)
    assert not {forum.id, deleted_offline.id} & query_linked_ids()
    assert len(query_linked_ids()) == 48


async def test_round_card_works_without_edit_access_and_warns_once(session):
    session.channel.app_permissions.view_channel = False
    start = await session.run_command(GM, "/combat start", foe="Gangboy", surprised="foes")
    await wait_until(lambda: "View Channel" in payloads.get_text(start.messages[-1]))
    click = await session.click_button(ANN, start.messages[-2], "End turn")
    await session.run_command(GM, "/combat show")
    assert "Turn over" in payloads.get_text(start.messages[-2])
    assert not any(map(payloads.is_ephemeral, click.messages))
