"""What the games' implementations of `Game.estimate_damage` share."""

UNREADY_WEAPON_FACTOR = 0.5
"""Scales the estimate of a weapon that takes a turn to ready: it attacks in one turn of two."""
