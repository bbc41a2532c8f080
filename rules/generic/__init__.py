"""A game with no book: hit points, a defence, named bonuses and the campaign's own dice."""

from rules.generic.game import Generic

__all__ = ["Generic"]
