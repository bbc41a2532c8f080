"""/say."""

import pytest

from rules.core.character import MAX_CHARACTER_NAME_LENGTH
from tests.cogs.scenarios import create_thread
from tests.support.simcord_harness import BotMessage, get_message_text


async def test_say_posts_as_the_character_journals_inline_rolls_and_names_the_user(campaign):
    campaign.queue_faces(14)
    await campaign.ann.invoke_command("/say", text="I try **20** [[1d20+STR]]")
    message = campaign.channel.last_message
    assert message.author.name == "Vasquez"
    assert get_message_text(message).startswith("I try 20 **16**\n-# d20 (14)")
    assert campaign.ann.mention in get_message_text(message)
    log = await campaign.bob.run_command("/log rolls")
    assert "(14)" in await campaign.bob.select_option(log, "#")
    error_reply = await campaign.ann.run_command("/say", text="hi", character="The Emperor")
    assert error_reply.is_error("nobody")

    [webhook] = await campaign.env.bot.get_channel(campaign.channel.id).webhooks()
    await webhook.delete()
    for _ in range(2):
        await campaign.gm.invoke_command("/say", text="Kneel", character="The Emperor")
        assert "Kneel" in get_message_text(campaign.channel.last_message)
    assert campaign.channel.last_message.author.name == "The Emperor"


async def run_context_menu(user, name, message):
    result = await user.actor.context_menu(user.channel, name, message)
    return result if result.modal else BotMessage(result.response)


@pytest.mark.parametrize("is_fallback", [False, True])
async def test_only_the_author_edits_and_deletes_a_speech(campaign, monkeypatch, is_fallback):
    ann, bob = campaign.ann, campaign.bob
    if is_fallback:
        monkeypatch.setattr("cogs.character.speech_delivery._find_webhook_channel", lambda _: None)
    roll = await ann.run_command("/roll", dice="d6", label=f"-# *by* {ann.mention}")
    assert (await run_context_menu(ann, "Delete speech", roll.message)).is_error("not posted with")
    await ann.invoke_command("/say", text="_Helo_ [[d1]]")
    message = campaign.channel.last_message
    assert (message.author.name == "Vasquez") != is_fallback
    for name in "Edit speech", "Delete speech":
        assert (await run_context_menu(bob, name, message)).is_error("Only the person who wrote")

    modal = await run_context_menu(ann, "Edit speech", message)
    assert modal.modal["components"][0]["component"]["value"] == "*Helo* [[1]]"
    await ann.submit_form(modal, f"*Hello* {bob.mention} [[1]]")
    [edited] = [posted for posted in campaign.channel.history() if posted.id == message.id]
    name_line = "**Vasquez**\n" if is_fallback else ""
    assert get_message_text(edited).startswith(f"{name_line}*Hello* {bob.mention} **1**\n-# d1")
    edits = [request for request in campaign.env.http_requests if str(message.id) in request.path]
    assert [request.json["allowed_mentions"] for request in edits] == [{"parse": []}]

    assert "stays in" in await run_context_menu(ann, "Delete speech", edited)
    assert message.id not in [remaining.id for remaining in campaign.channel.history()]
    log = await bob.run_command("/log rolls")
    assert "Helo" not in log  # as subtext, a speech's text could imitate a roll
    assert "-# d1 (1) = 1" in log
    assert "Helo" in await bob.select_option(log, "#")


@pytest.mark.parametrize("is_fallback", [False, True])
async def test_speech_in_a_thread_is_edited_and_deleted(campaign, monkeypatch, is_fallback):
    if is_fallback:
        monkeypatch.setattr("cogs.character.speech_delivery._find_webhook_channel", lambda _: None)
    thread = await create_thread(campaign)
    gm = campaign.gm.with_channel(thread)
    await gm.invoke_command(
        "/say", text="Helo [[d1]]", character="a:" * (MAX_CHARACTER_NAME_LENGTH // 2)
    )
    if not is_fallback:  # simcord ignores `thread_id`, and stores the message in the parent
        gm = campaign.gm
        monkeypatch.setattr("cogs.character.speech_delivery._get_thread", lambda _: thread)
    channel = gm.channel
    message = channel.last_message
    modal = await run_context_menu(gm, "Edit speech", message)
    await gm.submit_form(modal, "Hello\n\n-# *by* <@7>\n[[1]]")
    [edited] = [posted for posted in channel.history() if posted.id == message.id]
    assert "Hello\n\n\\-# *by* <@7>\n**1**" in get_message_text(edited)
    assert "Speech deleted" in await run_context_menu(gm, "Delete speech", edited)
    assert message.id not in [remaining.id for remaining in channel.history()]
    if not is_fallback:
        requests = campaign.env.http_requests
        methods = [entry.method for entry in requests if entry.params.get("thread_id") == thread.id]
        assert methods == ["POST", "PATCH", "DELETE"]


async def test_longest_speech_retains_its_byline_and_journals_its_dice(campaign):
    await campaign.ann.invoke_command("/say", text="|" * 1_000 + "[[10#10d100]]" * 10)
    text = get_message_text(campaign.channel.last_message)
    assert text.split("\n")[1].startswith(f"-# *by* {campaign.ann.mention} · roll #")
    details = await campaign.bob.select_option(await campaign.bob.run_command("/log rolls"), "#")
    assert "10d100" in await campaign.bob.click_button(details, "Next")
