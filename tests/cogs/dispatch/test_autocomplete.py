"""The autocomplete callbacks of all commands."""


async def test_every_autocomplete_responds_to_a_player(campaign):
    await campaign.gm.run_command("/combat start", foe="Gangboy")
    options_with_suggestions = set()
    for command in campaign.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            if option.autocomplete and await campaign.ann.list_suggestions(
                f"/{command.qualified_name}", option.display_name
            ):
                options_with_suggestions.add(f"{command.qualified_name}: {option.display_name}")
    expected_options = {"attack: target", "attack: mode", "throw: what", "lookup: name"}
    assert expected_options <= options_with_suggestions
    assert "combat add: foe" not in options_with_suggestions


async def test_dead_character_is_marked_in_suggestions(campaign):
    await campaign.gm.run_command("/damage", target="Dirk", amount="999")
    choices = await campaign.ann.actor.autocomplete(
        campaign.channel, "character use", "character", "Di"
    )
    assert [(choice["name"], choice["value"]) for choice in choices] == [("Dirk ‧ dead", "Dirk")]
