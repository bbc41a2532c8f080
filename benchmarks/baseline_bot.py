"""A bot on the same libraries that stores nothing. It is the baseline of `benchmarks.commands`."""

import os

import d20
import discord
import uvloop

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command(name="ok")
async def send_ok(interaction: discord.Interaction):
    await interaction.response.send_message("ok")


@tree.command(name="roll")
async def roll_dice(interaction: discord.Interaction, dice: str):
    await interaction.response.send_message(str(d20.roll(dice)))


if __name__ == "__main__":
    uvloop.run(client.start(os.environ["DISCORD_TOKEN"]))
