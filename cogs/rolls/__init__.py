"""Dice: notation, odds, macros, throws, negotiation and random tables."""
