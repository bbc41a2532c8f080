"""The rules of Blaster!, by Gawd 'elp us Games."""

from rules.blaster.game import Blaster

__all__ = ["Blaster"]
