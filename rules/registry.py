"""The registry of games. A new game needs its own package and an entry in `_GAME_TYPES`."""

from rules.blaster import Blaster
from rules.core.game import Game
from rules.generic import Generic
from rules.traveller import Traveller
from rules.troopers import Troopers
from rules.vitality import Vitality
from rules.xerospace import Xerospace

_GAME_TYPES: list[type[Game]] = [Troopers, Blaster, Xerospace, Traveller, Vitality, Generic]

GAMES = {game_type.key: game_type for game_type in _GAME_TYPES}
"""The class of each game, by its persisted key."""
