"""Erasure leaves none of a user's data in the files of a large database."""

import random
from contextlib import closing

from tests.cogs.queries import find_user_data, get_last_entry_number
from tests.cogs.scenarios import erase_personal_data
from tests.support.command_session import CommandSession
from tests.support.simcord_harness import query_rows


def write_varied_history(guild, entry_count, seed):
    """Run commands whose rows vary in size, so that SQLite often rebalances its pages."""
    generator = random.Random(seed)
    session = CommandSession(guild.store.path)
    session.guild_id = guild.guild_id
    session.channel_id = guild.channel.id
    gm_id, ann_id, bob_id = (user.id for user in (guild.gm, guild.ann, guild.bob))
    with closing(session.db):
        session.db.executescript("PRAGMA secure_delete = ON; PRAGMA synchronous = OFF")
        for _ in range(entry_count):
            size = generator.randint(1, 60)
            user_id, command, options = generator.choice(
                [
                    (ann_id, "/roll", {"dice": f"{size}d20", "label": "Tethys"}),
                    (ann_id, "/character edit", {"notes": "Tethys " * size}),
                    (ann_id, "/macro save", {"name": f"tethys{size}", "dice": "d6"}),
                    (bob_id, "/gear pay", {"amount": "1", "to": "Vasquez"}),
                    (bob_id, "/roll", {"dice": f"{size}d6"}),
                    (gm_id, "/xp", {"amount": "1"}),
                    (gm_id, "/gm note", {"title": f"Note {size % 30}", "text": "x" * 15 * size}),
                ]
            )
            session.run_command(user_id, command, **options)


async def test_erasure_leaves_no_bytes_after_a_history_of_several_hundred_entries(campaign):
    for index in range(70):
        await campaign.ann.run_command("/roll", dice="d20", label=f"Tethys {index}")
        await campaign.bob.run_command("/gear pay", amount="1", to="Vasquez")
        await campaign.ann.run_command("/character edit", notes="Tethys " * (index + 1))
        await campaign.bob.run_command("/roll", dice=f"{index + 1}d6")
        await campaign.ann.run_command("/gear pay", amount="1", to="Dirk")
    entry_count = get_last_entry_number(campaign)
    assert entry_count > 350
    await erase_personal_data(campaign.ann)
    assert query_rows(campaign, "SELECT count(*) FROM journal") == [(entry_count,)]
    assert not find_user_data(campaign, campaign.ann, "Vasquez", "Tethys")


async def test_erasure_leaves_no_bytes_in_the_unused_space_of_rebalanced_pages(campaign):
    write_varied_history(campaign, entry_count=2_000, seed=1)
    await erase_personal_data(campaign.ann)
    assert not find_user_data(campaign, campaign.ann, "Vasquez", "Tethys")
