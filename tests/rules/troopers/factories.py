"""Functions that build the characters of the Colonial Troopers tests."""

from rules.core.name_matching import normalize_name
from rules.troopers.equipment import EQUIPMENT, Module
from rules.troopers.health import set_max_hp
from rules.troopers.sheet import Career, Sheet
from rules.troopers.tables import ATTRIBUTES


def create_character(harness, classes="Diplomat 1", *item_names, hp=20, name="Ann", **fields):
    """Return a character with `classes`, such as "Pilot 3, Hunter 1", and `hp` maximum HP.

    Each of `item_names` is equipped, or fitted if it is a module. `fields` are scores, such as
    `STR=16`, and fields of `Sheet`. The default character has ST 16, AC 10 and no bonuses.
    """
    careers = {}
    for part in classes.split(","):
        class_name, level = part.split()
        careers[class_name] = Career(level=int(level))
    scores = {attribute: fields.pop(attribute) for attribute in ATTRIBUTES if attribute in fields}
    sheet = Sheet(careers=careers, advancing_class=list(careers)[-1], scores=scores, **fields)
    for item_name in item_names:
        item = EQUIPMENT[item_name]
        if item.slot:
            sheet.equipped.setdefault(item.slot, normalize_name(item_name))
        if isinstance(item, Module):
            sheet.module_keys.append(normalize_name(item_name))
    character = harness.create_character(sheet, *item_names, name=name)
    set_max_hp(harness.get_stats(character), hp)
    return character


def create_stats(harness, *arguments, **fields):
    """Return the `TroopersStats` of a character from `create_character`."""
    return harness.get_stats(create_character(harness, *arguments, **fields))


def create_psychic(harness, *power_names):
    """Return a Diplomat 6, with ST 11, who has the powers `power_names`."""
    return create_character(harness, "Diplomat 6", is_psychic=True, powers=list(power_names))


def create_target(harness, ac=10, extra_stats=""):
    """Return a foe with 500 HP. `extra_stats` is appended to its stat line."""
    return harness.create_foe(f"Target AAC {ac} HP 500 {extra_stats}")
