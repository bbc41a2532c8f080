"""The limits on the size of dice notation, and on the work of one roll or one command."""

MAX_NOTATION_LENGTH = 500
MAX_DICE_PER_ROLL = 1_000
MAX_REROLLS = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000_000
MAX_REPEATS = 20
MAX_NESTING_DEPTH = 20
MAX_WORDS_PER_NAME = 5
MAX_OPERATORS_PER_POOL = 10
MAX_OPERATIONS_PER_ROLL = 3_000
"""Each operator counts once for every die that it is applied to."""
MAX_DICE_PER_COMMAND = 40_000
MAX_DRAWS_PER_COMMAND = 4_000
"""A draw is one call to a `DiceRoller`, for any number of dice."""
