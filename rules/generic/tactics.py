"""The attacks that the bot may choose, and the mean damage of each."""

from rules.core.attack_options import AttackOption
from rules.core.modifiers import sum_modifiers
from rules.dice.distribution import get_distribution
from rules.generic.attack import is_total_a_hit
from rules.generic.house_rules import THROW_FORMULA
from rules.generic.loadout import list_attack_names, select_attack
from rules.generic.stats import GenericStats


def list_attack_options(attacker: GenericStats) -> list[AttackOption]:
    """Return the default attack, the usual attack and the carried weapons."""
    _, *other_names = list_attack_names(attacker)
    return [AttackOption(), *map(AttackOption, other_names)]


def estimate_damage(attacker: GenericStats, option: AttackOption, target: GenericStats) -> float:
    """Return the mean damage of one attack with `option` to `target`."""
    attack = select_attack(attacker, option.weapon)
    hit_bonus = sum_modifiers(attack.hit_modifiers)
    hit_chance = get_distribution(attacker.get_house_rule(THROW_FORMULA).notation).compute_mean(
        lambda total: is_total_a_hit(total + hit_bonus, target, override=None)
    )
    damage_bonus = sum_modifiers(attacker.sheet.list_effect_modifiers("damage"))
    hit_damage = get_distribution(attack.damage.notation).compute_mean(
        lambda total: max(0, total + damage_bonus)
    )
    return hit_chance * hit_damage
