"""/help."""


async def test_help_lists_only_the_available_commands(guild):
    assert "/throw" not in await guild.ann.run_command("/help")
    await guild.gm.run_command("/campaign start", name="Weyn")
    reply = await guild.ann.run_command("/help")
    assert "/troopers" in reply
    assert "/traveller" not in reply
    assert "declare" not in reply
    assert "**dice** (required)" in await guild.ann.run_command("/help", command="/roll")
