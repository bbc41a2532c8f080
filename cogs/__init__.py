"""The discord.py extensions: one package for each feature.

A handler reads its options, calls a service and builds a reply. discord.py executes an
extension's module anew for every bot, so `setup` has a module of its own in each package.
"""

EXTENSIONS = (
    "cogs.dispatch.extension",
    "cogs.play.extension",
    "cogs.rolls.extension",
    "cogs.campaign.extension",
    "cogs.character.extension",
    "cogs.combat.extension",
    "cogs.inventory.extension",
    "cogs.gm.extension",
    "cogs.history.extension",
    "cogs.general.extension",
    "cogs.timers.extension",
    "cogs.games.extension",
)
"""In the order that /help lists their commands."""
