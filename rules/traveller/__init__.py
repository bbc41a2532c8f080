"""Classic Traveller, with the careers of Citizens of the Imperium, by Game Designers' Workshop."""

from rules.traveller.game import Traveller

__all__ = ["Traveller"]
