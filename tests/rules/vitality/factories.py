"""Builders of characters and items, from the text that a player or a GM would type."""

from rules.core.inventory import ItemStack
from rules.vitality import Vitality

MARINE_ANSWERS = {
    "profession": "Marine",
    "level": "3",
    "scores": "12 14 13 16 10 8",
    "vitality": "20",
    "xp": "",
    "ac": "16",
    "attack": "+3",
    "saves": "+4 +3 +1",
    "skills": "Concentration +6, Gunnery +5, Heal +4, Hide +7",
    "initiative": "",
    "weapons": (
        "Rifle 1d8+2 piercing 19-20/x2 jam 4 range 100 long -4 scope\n"
        "Launcher 2d6 explosive jam 5 range 50 missile\n"
        "Knife 1d4+1 slashing"
    ),
    "resistances": "",
    "sealed": "yes",
    "credits": "",
    "gear": "",
}
"""The answers to manual entry, in the order of its fields."""
MONSTER_DESCRIPTION = "Bug AC 15 touch 11 HP 60 attack +4 damage 1d6+1 slashing"
GAUSS_RIFLE_ATTRIBUTES = (
    "price 90, damage 2d8 piercing + 1d4 fire, threat 19-20, multiplier x3, jam 3, range 90"
)
STANDARD_SCORE_FACES = (5, 5, 5, 1, 5, 5, 4, 1, 5, 4, 4, 1, 4, 4, 4, 1, 4, 3, 3, 1, 3, 3, 2, 1)
"""Six rolls of 4d6 that give the scores 15, 14, 13, 12, 10 and 8."""
RIFLE_SOLDIER_FACES = (*STANDARD_SCORE_FACES, 1)


def create_marine(harness, name="Ann", **answers):
    """Return a character from `MARINE_ANSWERS`, overridden by `answers`.

    By default: STR +1, DEX +2, INT +3, 20 vitality, 13 wounds, and +5 to hit with a gun.
    """
    return harness.enter_character(*(MARINE_ANSWERS | answers).values(), name=name)


def create_monster(harness):
    return harness.create_foe(MONSTER_DESCRIPTION)


def build_item(kind_key, name, attributes_text):
    """Return a homebrew item of the kind `kind_key`."""
    kind = Vitality.item_kinds[kind_key]
    return kind.model.model_validate(kind.parse_attributes(name, attributes_text, None, None))


def give_item(harness, character, item):
    """Make `item` the campaign's only homebrew, and add one to the gear of `character`."""
    harness.context.homebrew = [item]
    character.gear.add_stack(ItemStack(item.name, quantity=1))
