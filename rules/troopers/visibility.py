"""Who can see whom: cloaks, darkness and sensors, and the resulting modifiers to hit."""

from rules.core.modifiers import Modifiers, filter_nonzero
from rules.core.name_matching import normalize_name
from rules.troopers.attack_modes import AttackMode, AttackModes
from rules.troopers.effects import EffectName
from rules.troopers.equipment import Weapon
from rules.troopers.stats import TroopersStats

_UNSEEN_MODIFIER = -4
_CONCEALED_MODIFIER = -2
_MIN_DETECTING_CREATURE_HD = 7
_CHAMELEON_CLOAK_KEY = normalize_name("Chameleon Cloak")


def has_camouflage(stats: TroopersStats) -> bool:
    """Return whether a Chameleon Cloak or field is in use, even if an attack has suspended it."""
    sheet = stats.sheet
    if sheet.effects and sheet.find_effect(EffectName.CHAMELEON_FIELD):
        return True
    is_in_use = "cloak" in sheet.equipped or _CHAMELEON_CLOAK_KEY in sheet.module_keys
    return is_in_use and stats.find_carried_item(_CHAMELEON_CLOAK_KEY) is not None


def is_cloaked(stats: TroopersStats, observer: TroopersStats | None) -> bool:
    """Return whether a Chameleon Cloak or field currently hides the character from `observer`."""
    if not has_camouflage(stats) or stats.sheet.find_effect(EffectName.SEEN):
        return False
    if observer is None:
        return True
    if stats.sheet.find_effect(EffectName.CHAMELEON_FIELD):  # it also blocks radar
        return not _can_sense_unseen(observer)
    return not _can_detect_unseen(observer)


def list_concealment_modifiers(
    attacker: TroopersStats, weapon: Weapon, modes: AttackModes, *, is_target_cloaked: bool
) -> Modifiers:
    """Return the worst penalty for visibility and, at range, the WIS bonus that offsets it."""
    penalties: Modifiers = []
    if is_target_cloaked or AttackMode.UNSEEN in modes:
        penalties.append((_UNSEEN_MODIFIER, "unseen"))
    if AttackMode.DARKNESS in modes:
        penalties += filter_nonzero((_get_darkness_modifier(attacker), "darkness"))
    if AttackMode.CONCEALED in modes:
        penalties.append((_CONCEALED_MODIFIER, "concealed"))
    if not penalties:
        return []
    penalty, label = min(penalties)
    wis_bonus = 0 if weapon.is_melee else max(0, min(attacker.get_bonus("WIS"), -penalty))
    return filter_nonzero((penalty, label), (wis_bonus, "WIS"))


def _can_sense_unseen(observer: TroopersStats) -> bool:
    """Return whether `observer` is a creature that locates unseen targets without sensors."""
    creature = observer.sheet.creature
    return creature is not None and creature.hd >= _MIN_DETECTING_CREATURE_HD


def _can_detect_unseen(observer: TroopersStats) -> bool:
    if _can_sense_unseen(observer):
        return True
    return any(item.detects_unseen for item in observer.list_active_items())


def _get_darkness_modifier(attacker: TroopersStats) -> int:
    """Return the modifier of the best sensor of `attacker`."""
    if _can_detect_unseen(attacker):
        return 0
    modifiers = [item.darkness_modifier for item in attacker.list_active_items()]
    return max((value for value in modifiers if value is not None), default=_UNSEEN_MODIFIER)
