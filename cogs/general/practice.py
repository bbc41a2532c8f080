"""The extension that only the practice table loads, which posts its welcome."""

from bot.client import Skillthrow
from cogs.shared.onboarding import CREATE_CHARACTER_BUTTONS, PANEL_BUTTON, START_CAMPAIGN_BUTTON
from cogs.ui.render import render_message
from cogs.ui.reply import Accent, Reply


def build_welcome_reply() -> Reply:
    """Return the welcome. It is the same for every viewer."""
    quick_character_button, _ = CREATE_CHARACTER_BUTTONS
    return Reply(
        [
            t"**Welcome to the practice table**",
            t"Choose who you are with **Viewing as**. Start a campaign as GM, and then make a "
            t"character as each player. `/play` has the rest.",
            t"-# Nothing here is saved. The page does not always scroll to a new reply: "
            t"press **jump to latest**, or scroll down.",
        ],
        [START_CAMPAIGN_BUTTON, quick_character_button, PANEL_BUTTON],
        accent=Accent.INFORMATION,
    )


async def setup(bot: Skillthrow) -> None:
    [guild] = bot.guilds
    [channel] = guild.text_channels
    await channel.send(**render_message(build_welcome_reply()))
