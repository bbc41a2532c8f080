"""Stat blocks in a game's own syntax or an old-school style. Each game maps them to its sheet."""

from rules.core.stat_blocks.attacks import Attack
from rules.core.stat_blocks.block import StatBlock, StatSyntax
from rules.core.stat_blocks.fields import normalize_pasted_text, split_clauses
from rules.core.stat_blocks.parser import is_old_school_block, parse_stat_block
from rules.core.stat_blocks.values import HitDice, convert_to_ascending_ac, parse_hit_dice

__all__ = [
    "Attack",
    "HitDice",
    "StatBlock",
    "StatSyntax",
    "convert_to_ascending_ac",
    "is_old_school_block",
    "normalize_pasted_text",
    "parse_hit_dice",
    "parse_stat_block",
    "split_clauses",
]
