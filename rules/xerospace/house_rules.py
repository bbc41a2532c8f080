"""The house rules: the points that the book leaves to the GM."""

from rules.core.house_rules import ChoiceRule, Setting
from rules.xerospace.tables import DamageType

FIREARM_DAMAGE_TYPE = ChoiceRule(
    "Pistols and rifles",
    [
        Setting(
            "Energy", DamageType.ENERGY, "ours: Phase halves them at Effect 3, and stops them at 4"
        ),
        Setting(
            "Physical", DamageType.PHYSICAL, "Phase halves them at Effect 1, and stops them at 2"
        ),
    ],
)
FAILED_JUMP_ARRIVES = ChoiceRule(
    "A failed jump",
    [
        Setting("Arrives", True, "ours: the danger is the only cost"),
        Setting("Strays", False, "the GM says where"),
    ],
)
PAUSE_RESETS_PYROKINESIS = ChoiceRule(
    "Pyrokinesis after a pause",
    [
        Setting("Starts again", True, "ours: from Heat"),
        Setting("Carries on", False, "until the fight ends"),
    ],
)

HOUSE_RULES = (FIREARM_DAMAGE_TYPE, FAILED_JUMP_ARRIVES, PAUSE_RESETS_PYROKINESIS)
