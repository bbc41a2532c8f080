"""Mentions in the messages that reach Discord."""


async def test_no_mention_in_speech_or_in_a_reply_can_ping(campaign):
    text = f"{campaign.bob.mention} <@&5>"
    await campaign.ann.invoke_command("/say", text=text)
    assert campaign.channel.last_message.author.name == "Vasquez"
    await campaign.ann.run_command("/roll", dice="d6", label=text)
    bodies = [request.json for request in campaign.env.http_requests if request.json]
    messages = [body.get("data", body) for body in bodies if isinstance(body, dict)]
    allowed_mentions = [
        message["allowed_mentions"]
        for message in messages
        if text in (message.get("content") or "")
    ]
    assert allowed_mentions == [{"parse": []}] * 2
