"""The lookup entries that explain the rules, with the campaign's own dice."""

from rules.actions import UserAction
from rules.core.catalogue import LookupEntry
from rules.core.house_rules import StoredSettings
from rules.generic.bonuses import MAX_BONUS_COUNT
from rules.generic.foes import EXAMPLE_STAT_LINE
from rules.generic.house_rules import DEFAULT_DAMAGE, THROW_FORMULA

_ALIASES_BY_NAME = {
    "Throws": ("Checks", "Saves", "Difficulty", "Dice"),
    "Attacks": ("Defence", "Defense", "AC", "Damage", "Weapons"),
    "Bonuses": ("Bonus", "Skills"),
    "Initiative": ("Init", "Turn order"),
    "Hit points": ("HP", "Death", "Healing", "Rest"),
    "Foes": ("Monsters", "Enemies"),
}


def list_entries(house_rules: StoredSettings) -> list[LookupEntry]:
    dice = THROW_FORMULA.get_value(house_rules)
    damage = DEFAULT_DAMAGE.get_value(house_rules)
    lines_by_name = {
        "Throws": [
            f"Roll {dice} and add a bonus, if you have it. Reach the difficulty to succeed.",
            f"The GM changes the dice with {UserAction.SET_HOUSE_RULE}.",
        ],
        "Attacks": [
            f"Roll {dice} and add the bonus that the weapon names, or else one called Attack.",
            "Reach the target's defence to hit. A target with no defence is always hit.",
            f"The weapon is an item, a bonus, dice or both, as in Sword 1d8. Damage is {damage} "
            "if none is given.",
        ],
        "Bonuses": [
            f"A character has up to {MAX_BONUS_COUNT}. Any roll can name one: {dice}+Stealth.",
            f"In {UserAction.EDIT_CHARACTER}, choose Bonuses to add some, as in Climb +2. Choose "
            "one by its name to change it, or give none to remove it.",
        ],
        "Initiative": [f"Roll {dice} and add a bonus called Initiative. The highest acts first."],
        "Hit points": [
            "At 0 a foe is dead, and anyone else is incapacitated until healed.",
            "They die only if a further hit deals their maximum. A day of rest restores all HP.",
        ],
        "Foes": [f"{EXAMPLE_STAT_LINE}; Stealth +2", "Only HP is needed."],
    }
    return [
        LookupEntry(name, "Rule", lines, _ALIASES_BY_NAME[name])
        for name, lines in lines_by_name.items()
    ]
