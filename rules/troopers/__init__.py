"""Colonial Troopers, by Steve Perrin and Thomas Denmark."""

from rules.troopers.game import Troopers

__all__ = ["Troopers"]
