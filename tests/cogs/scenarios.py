"""Sequences of commands, and their inputs, that several test modules use."""

from discord import ChannelType

from rules.registry import GAMES
from tests.support.simcord_harness import SimulatedUser, read_attachment

SECONDS_PER_HOUR = 3_600
SECONDS_PER_DAY = 86_400
GAME_KEYS = list(GAMES)
FOE_BY_GAME = dict.fromkeys(GAMES, "Ogre AC 12 HP 37 attack +1 damage 1d4") | {
    "troopers": "Ogre AC 12 HD 2 HP 37 damage 1d4",
    "blaster": "Ogre AC 12 HP 37 attack 2 damage 1d4 EL 5",
    "xerospace": "Large Psi-Wolf",
    "traveller": "Thug FFF666 Revolver-1",
    "vitality": "Ogre AC 12 HP 37 attack +4 damage 1d4 slashing",
}
"""A foe that survives one attack by a new character."""


async def create_character(player, name):
    """Create a quick character called `name` for `player`, and return the reply."""
    return await player.run_command("/character create", name=name, quick=True)


async def start_campaign(guild, game):
    """Start a campaign of `game`, in which Ann plays Vasquez and Bob plays Dirk."""
    await guild.gm.run_command("/campaign start", name="Weyn", game=game)
    for player, name in (guild.ann, "Vasquez"), (guild.bob, "Dirk"):
        assert "joins the party" in await create_character(player, name)


async def start_xerospace_campaign(guild):
    """Start a campaign with Ann's Gemini and Bob's Rook: Dexterity 10, Pistol 1, Size 5, 6 Life."""
    await guild.gm.run_command("/campaign start", name="Convoy", game="xerospace")
    for player, name in (guild.ann, "Gemini"), (guild.bob, "Rook"):
        guild.queue_faces(1, 6, 3, 5, 1, 1, 1, 3, 1, 4, 4, 4, 6, 2, 1, 4, 2, 3)
        await create_character(player, name)


async def start_combat(guild, game, channel=None):
    """Start a combat against one foe named Ogre, in `channel` or else the campaign's channel."""
    gm = guild.gm.with_channel(channel or guild.channel)
    await gm.run_command("/combat start")
    reply = await gm.run_command("/combat add", foe=FOE_BY_GAME[game], name="Ogre")
    assert "joins the fight" in reply


async def create_thread(guild):
    """Create and return a public thread in the campaign's channel."""
    channel = guild.env.bot.get_channel(guild.channel.id)
    await channel.create_thread(name="aside", type=ChannelType.public_thread)
    return guild.channel.threads[-1]


def join_new_guild(guild, *users):
    """Create another guild, and return each of `users` as a member of it."""
    other_guild = guild.env.create_guild("Other guild")
    channel = other_guild.create_text_channel("general")
    return [SimulatedUser(other_guild.add_member(user.actor.user), channel) for user in users]


async def confirm_undo(user, confirmation):
    """Click "Yes, undo" in `confirmation`, and return the message that reports the result."""
    return await user.click_button(confirmation, "Yes, undo")


async def erase_personal_data(user):
    """Erase the data of `user` through /privacy."""
    confirmation = await user.click_button(await user.run_command("/privacy"), "Erase my data…")
    reply = await user.click_button(confirmation, "Erase for good")
    assert "has been erased" in reply.refetch()


async def export_campaign(gm):
    """Return the content of the file from /campaign export."""
    return await read_attachment(await gm.run_command("/campaign export"))


async def import_campaign(importer, content):
    """Import `content`, and return the reply."""
    return await importer.run_command("/campaign import", file=("campaign.json", content))
