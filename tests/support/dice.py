"""`DiceRoller`s that return the faces that a test specifies."""

from rules.dice.rng import create_seeded_roller

HUMAN_HERO_FACES = (1, 1, 1)
"""The dice that make a quick Colonial Troopers character of a given class a Human with the Hero
scores, in the class's first order. The hit die and the credits follow them."""


class ScriptedDice:
    """Returns `faces` in order, and fails if they run out or do not fit the requested die."""

    def __init__(self, *faces):
        self.remaining_faces = list(faces)

    def __call__(self, count, sides):
        faces = self.remaining_faces[:count]
        self.remaining_faces = self.remaining_faces[count:]
        assert len(faces) == count, f"{count}d{sides} was rolled, but only {faces} remain"
        assert all(1 <= face <= sides for face in faces), f"{faces} are not faces of a d{sides}"
        return faces


class ScriptedThenSeededDice:
    """A `DiceRoller` that returns the scripted faces while any remain, and then seeded ones."""

    def __init__(self, seed=1):
        self.scripted_dice = ScriptedDice()
        self.seeded_dice = create_seeded_roller(seed)

    def __call__(self, count, sides):
        dice = self.scripted_dice if self.scripted_dice.remaining_faces else self.seeded_dice
        return dice(count, sides)
