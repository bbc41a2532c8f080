"""The weapon of a ready-made character who mustered out without one. It is not in the books."""

from rules.core.character import NewCharacter
from rules.core.inventory import ItemStack, build_money_stack
from rules.traveller.equipment import (
    BOOK_CATALOGUE,
    WEAPON_NAMES_BY_BENEFIT,
    WEAPONS,
    Weapon,
    is_trained_with,
)
from rules.traveller.loadout import equip_best_items
from rules.traveller.sheet import Sheet

MIN_WEAPON_BUDGET = 200
"""The price of a basic gun. A character who has less cash pays only what they have."""


def buy_starting_weapon(new_character: NewCharacter[Sheet]) -> None:
    """Buy and equip the affordable weapon in which `new_character` is most skilled."""
    cash = sum(stack.quantity for stack in new_character.gear if stack.is_money)
    weapon = _choose_weapon(new_character.sheet, budget=max(cash, MIN_WEAPON_BUDGET))
    cost = min(cash, weapon.price or 0)
    item_stacks = [stack for stack in new_character.gear if not stack.is_money]
    weapon_stack = ItemStack(weapon.name, quantity=1)
    new_character.gear = [build_money_stack(cash - cost), *item_stacks, weapon_stack]
    equip_best_items(new_character, BOOK_CATALOGUE)
    new_character.creation_log.append(t"Starting weapon (ours): {weapon.name}, for {cost:,} Cr")


def _choose_weapon(sheet: Sheet, budget: int) -> Weapon:
    """Return the first trained weapon within `budget` with the best skill, after any penalty."""

    def get_hit_dm(weapon: Weapon) -> int:
        penalty = min(0, weapon.get_score_dm(sheet.scores[weapon.characteristic]))
        return sheet.get_skill_level(weapon.skill_name) + penalty

    weapons = (WEAPONS[name] for name in WEAPON_NAMES_BY_BENEFIT["Weapon"])
    candidates = [
        weapon
        for weapon in weapons
        if (weapon.price or 0) <= budget and is_trained_with(weapon, sheet.skills, sheet.career)
    ]
    return max(candidates, key=get_hit_dm)
