"""The forms into which the GM pastes a stat block."""

from typing import Literal

from cogs.ui.components import ComponentId


class PasteStartId(ComponentId, key="paste.start"):
    surprised_side: Literal["party", "foes", ""]


class PasteCombatantsId(ComponentId, key="paste.add"):
    is_hidden: bool
    side: Literal["party", "foes", ""]


class PasteNpcId(ComponentId, key="paste.npc"):
    is_known: bool


class PasteEncounterId(ComponentId, key="paste.encounter"):
    """Its fields are the encounter's name, the stat block and the count."""


class PasteCreatureId(ComponentId, key="paste.creature"):
    has_shared_option: bool
    is_shared: bool
