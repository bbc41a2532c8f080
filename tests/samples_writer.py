"""Writes the sample export files of one game: `python -m tests.samples_writer GAME_KEY`."""

import sys
from contextlib import closing
from pathlib import Path

from bot.exports.campaign_export import build_export
from bot.exports.character import dump_character
from bot.exports.schemas import VERSION
from tests.support.command_session import ANN, CAMPAIGN_ID, GM, CommandSession

SAMPLE_DIRECTORY = Path(__file__).with_name("samples") / str(VERSION)


def build_samples(game_key):
    """Play a short campaign, and return the content of its export files by file name."""
    session = CommandSession.start_campaign(game_key)
    with closing(session.db):
        session.run_command(GM, "/party add", item="Rope", quantity=3, note="hemp")
        session.run_command(GM, "/gm homebrew", name="Gem", kind="item", stats="price 5")
        session.run_command(ANN, "/roll", dice="d20+2")
        foe_name = session.create_context().game.list_foe_names()[0]
        session.run_command(GM, "/combat start", foe=foe_name)
        session.run_command(ANN, "/party take", item="Rope")
        context = session.create_context()
        campaign_export = build_export(context.transaction, CAMPAIGN_ID, context.interaction)
        character = context.roster.find_character("Ann")
        return {
            f"{game_key}-campaign.json": campaign_export.file.content,
            f"{game_key}-character.json": dump_character(context, character),
        }


if __name__ == "__main__":
    SAMPLE_DIRECTORY.mkdir(exist_ok=True)
    for file_name, content in build_samples(sys.argv[1]).items():
        with (SAMPLE_DIRECTORY / file_name).open("xb") as file:  # a sample is never replaced
            file.write(content)
