"""The extension for characters."""

from bot.client import Skillthrow
from cogs.character.advancement import AdvancementCog
from cogs.character.cog import CharacterCog
from cogs.character.creation import CreationCog
from cogs.character.deaths import DeathCog
from cogs.character.forms import CharacterFormCog
from cogs.character.health import HealthCog
from cogs.character.sheet import SheetCog
from cogs.character.speech import SpeechCog
from cogs.dispatch.handlers import add_cogs


async def setup(bot: Skillthrow) -> None:
    await add_cogs(
        bot,
        CharacterCog,
        CreationCog,
        SheetCog,
        HealthCog,
        DeathCog,
        AdvancementCog,
        SpeechCog,
        CharacterFormCog,
    )
