"""Fixtures for a Colonial Troopers combat in which the party has the initiative."""

import pytest


@pytest.fixture
async def start_reply(campaign):
    """The reply that starts the combat, against one Ogre."""
    campaign.queue_faces(5, 2)
    foe = "Ogre AC 12 HD 2 HP 37 ST 9 damage 1d4"
    return await campaign.gm.run_command("/combat start", foe=foe)


@pytest.fixture
def card(start_reply):
    """The round card of the party's first turn."""
    _echo, card = start_reply.followups
    return card
