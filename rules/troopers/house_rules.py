"""The house rules: points on which the book is ambiguous or groups disagree."""

from rules.core.house_rules import ChoiceRule, Setting

SUIT_AC = ChoiceRule(
    "Suit armour class",
    [
        Setting("18", 18, "the book's “AC of 8” as +8"),
        Setting("11", 11, "as a descending AC 8"),
    ],
)
REROLL_INITIATIVE = ChoiceRule(
    "Initiative",
    [
        Setting("Once a fight", False, "as in the book's example"),
        Setting("Each round", True, "as in its text"),
    ],
)
ROLL_FIRST_HIT_DIE = ChoiceRule(
    "Hit points at level 1",
    [
        Setting("Rolled", True, "as in the book"),
        Setting("Maximum", False, "the hit die's best face"),
    ],
)
ONLY_DIPLOMATS_NEGOTIATE = ChoiceRule(
    "Who negotiates on Table 5",
    [
        Setting("Diplomats", True, "others make an opposed CHA throw"),
        Setting("Anyone", False),
    ],
)
ARMED_MARTIAL_ARTS = ChoiceRule(
    "Martial Arts",
    [
        Setting("All melee", True, "as in the book's rule"),
        Setting("Unarmed", False, "as in its combat example"),
    ],
)
LUR_DEX_OFFSET = ChoiceRule(
    "Where the Lur are",
    [
        Setting("Abroad", 0, "−4 DEX"),
        Setting("At home", 4, "no penalty among their own people"),
    ],
)
"""Added to a Lur's stored DEX, which includes the racial penalty."""
CALL_BACK_PERCENT_PER_CHA_BONUS = ChoiceRule(
    "Charisma and call-back",
    [
        Setting("No effect", 0),
        Setting("Raises it", 5, "5% a point of bonus"),
        Setting("Lowers it", -5, "5% a point of bonus"),
    ],
)
IS_VERY_COLD = ChoiceRule(
    "Climate",
    [
        Setting("Temperate", False),
        Setting("Very cold", True, "Zassarians are at −2 on skills"),
    ],
)

HOUSE_RULES = (
    SUIT_AC,
    REROLL_INITIATIVE,
    ROLL_FIRST_HIT_DIE,
    ONLY_DIPLOMATS_NEGOTIATE,
    ARMED_MARTIAL_ARTS,
    LUR_DEX_OFFSET,
    CALL_BACK_PERCENT_PER_CHA_BONUS,
    IS_VERY_COLD,
)
