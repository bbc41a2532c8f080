"""Vitality d20: Kaz's Starcraft & Metroid house rules for D&D 3.0."""

from rules.vitality.game import Vitality

__all__ = ["Vitality"]
