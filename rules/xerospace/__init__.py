"""The rules of Xerospace, by Jeff Moore."""

from rules.xerospace.game import Xerospace

__all__ = ["Xerospace"]
