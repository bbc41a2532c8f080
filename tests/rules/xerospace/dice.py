"""Dice scripts in the book's notation, in which 25 is a 2 and a 5."""

FAILURE = 56
"""Result 20, which is above every target that it is used with."""


def split_faces(*rolls):
    """Return the faces of `rolls`, which have one digit for each die."""
    return [int(digit) for roll in rolls for digit in str(roll)]
