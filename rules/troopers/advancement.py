"""Experience points and gaining levels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.combat_state import DefeatType
from rules.core.currency import MONEY_KEY
from rules.core.health import Condition
from rules.core.modifiers import ModifierText
from rules.core.results import ActionResult
from rules.core.wizard import Option, Wizard, ask_choice
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers import level_choices, suit
from rules.troopers.classes import find_class_error
from rules.troopers.house_rules import CALL_BACK_PERCENT_PER_CHA_BONUS
from rules.troopers.sheet import Career, Sheet
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, MAX_TABLE_LEVEL, CharacterClass, get_level_entry

_XP_PER_HIT_DIE = 100
_XP_PERCENT_PER_BONUS = 5
_MAX_XP_BONUS_PERCENT = 20
_HIRELING_SHARE_DIVISOR = 5
"""The hirelings who have a class share a fifth of the XP that their employer gains."""
_TEMPORARY_CONDITIONS = frozenset({Condition.HELPLESS, Condition.UNCONSCIOUS})
"""The conditions that pass by themselves, without healing."""


class _ClassLevel(NamedTuple):
    """A level that a character can take next."""

    character_class: CharacterClass
    level: int

    @property
    def label(self) -> str:
        return f"{self.character_class.name} {self.level}"

    @property
    def price(self) -> int:
        """The credits that taking it costs."""
        is_new_trooper = self.character_class.name == "Trooper" and self.level == 1
        return suit.SUIT_PRICE if is_new_trooper else 0


def get_xp_value(foe: TroopersStats, defeat_type: DefeatType) -> int:
    """Return the XP for defeating `foe`, which is halved if it is out of action only for now."""
    xp = _XP_PER_HIT_DIE * foe.hd
    is_briefly_disabled = defeat_type == "subdued" and foe.condition in _TEMPORARY_CONDITIONS
    return xp // 2 if defeat_type == "driven off" or is_briefly_disabled else xp


def get_xp_bonus_percent(stats: TroopersStats) -> int:
    """Return the XP bonus for WIS and the prime attribute of the advancing class."""
    prime_attribute = CLASSES[stats.sheet.advancing_class].prime_attribute
    bonus = stats.get_base_bonus("WIS") + stats.get_base_bonus(prime_attribute)
    return min(_MAX_XP_BONUS_PERCENT, _XP_PERCENT_PER_BONUS * bonus)


def get_next_level_xp(stats: TroopersStats, class_name: str) -> int:
    """Return the total XP that the next level in `class_name` requires."""
    return CLASSES[class_name].get_required_xp(stats.get_level(class_name) + 1)


def award_xp(stats: TroopersStats, amount: int) -> list[Text]:
    """Add `amount` XP with the bonus, and give hirelings their share. Return a line for each."""
    if not stats.sheet.careers:
        return [t"{stats.name} has no class, and gains nothing"]
    bonus_percent = get_xp_bonus_percent(stats)
    # Rounding is toward 0, so that a negative award is the exact inverse of a positive one.
    sign = -1 if amount < 0 else 1
    magnitude = abs(amount) * (100 + bonus_percent) // 100
    lines = [_add_xp(stats, sign * magnitude, t" ({bonus_percent:+}%)" if bonus_percent else t"")]
    hirelings = [follower for follower in stats.list_living_followers() if follower.sheet.careers]
    for hireling in hirelings:
        share = magnitude // _HIRELING_SHARE_DIVISOR // len(hirelings)
        lines.append(_add_xp(hireling, sign * share, t" (hireling)"))
    return lines


def can_level_up(stats: TroopersStats) -> bool:
    return bool(_list_ready_class_names(stats)) and not stats.is_dead


def level_up(stats: TroopersStats) -> Wizard[ActionResult]:
    """Add a level to a class that has the XP for it, or spend that XP on another class instead.

    Raises `UserError` if the character is dead or has no level available.
    """
    class_levels = {class_level.label: class_level for class_level in _list_class_levels(stats)}
    options = [_build_level_option(stats, class_level) for class_level in class_levels.values()]
    prompt = "Which level do you take?"
    label = yield from ask_choice("class", prompt, options, _list_suit_price_hints(stats))
    class_level = class_levels[label]
    class_name = class_level.character_class.name

    # The wizard is replayed, so it changes a copy of the sheet until it has its last answer.
    sheet = stats.sheet.model_copy(deep=True)
    advanced = TroopersStats(replace(stats.character, sheet=sheet), stats.context)
    _add_level(advanced, class_name)
    history = [label]
    yield from level_choices.ask_class_choices(advanced, class_name, history)
    yield from level_choices.ask_psychic_choices(advanced, history)
    sheet.advancing_class = yield from _ask_advancing_class(advanced, class_name, history)

    result = _roll_level_gains(stats, advanced, class_level)
    if class_level.price:
        stats.gear.remove_stack(MONEY_KEY, class_level.price)
    for field_name in Sheet.model_fields:
        setattr(stats.sheet, field_name, getattr(sheet, field_name))
    return result


def advance_to_level(stats: TroopersStats, level: int) -> Wizard[None]:
    """Grant the XP for one level at a time, until the levels total `level` or reach a limit."""
    sheet = stats.sheet
    while sum(career.level for career in sheet.careers.values()) < level:
        class_name = sheet.advancing_class
        if find_class_error(sheet, class_name, stats.get_level(class_name) + 1):
            return
        sheet.careers[class_name].xp += _get_missing_xp(stats, class_name)
        yield from level_up(stats)


def _add_xp(stats: TroopersStats, amount: int, explanation: Text) -> Text:
    """Add `amount` to the XP of the advancing class, down to 0, and describe the change."""
    career = stats.sheet.careers[stats.sheet.advancing_class]
    amount = max(amount, -career.xp)
    career.xp += amount
    ready_suffix = t", **enough for a new level**" if can_level_up(stats) else t""
    return t"{stats.name}: {amount:+,}{explanation}, now {career.xp:,} XP{ready_suffix}"


def _list_ready_class_names(stats: TroopersStats) -> list[str]:
    """Return the classes that have the XP for their next level, the advancing class first."""
    sheet = stats.sheet
    names = [
        name
        for name, career in sheet.careers.items()
        if career.xp >= get_next_level_xp(stats, name)
    ]
    return sorted(names, key=lambda name: name != sheet.advancing_class)


def _get_missing_xp(stats: TroopersStats, class_name: str) -> int:
    """Return the XP that `class_name` lacks for its next level, or 0 if it has enough."""
    return max(0, get_next_level_xp(stats, class_name) - stats.sheet.careers[class_name].xp)


def _get_spare_xp(stats: TroopersStats, class_name: str) -> int:
    """Return the XP that `class_name` has beyond the minimum for its current level."""
    career = stats.sheet.careers[class_name]
    return career.xp - CLASSES[class_name].get_required_xp(career.level)


def _list_suit_price_hints(stats: TroopersStats) -> list[Text]:
    """Return a line that explains why Trooper 1 is not offered, if its price is the reason."""
    is_open = not stats.has_suit and not find_class_error(stats.sheet, "Trooper", 1)
    if is_open and stats.gear.credits < suit.SUIT_PRICE:
        return [f"Trooper 1 needs {suit.SUIT_PRICE:,} Cr, for the suit"]
    return []


def _list_class_levels(stats: TroopersStats) -> list[_ClassLevel]:
    """Return the levels available, earned ones first. Raises `UserError` if there are none."""
    stats.require_alive()
    sheet = stats.sheet
    if not (advancing_name := sheet.advancing_class):
        raise UserError(f"{stats.name} has no class.")
    if not (ready_names := _list_ready_class_names(stats)):
        missing_xp = _get_missing_xp(stats, advancing_name)
        next_level = stats.get_level(advancing_name) + 1
        raise UserError(
            f"{stats.name} needs {missing_xp:,} more XP for {advancing_name} {next_level}."
        )
    earned_names = [name for name in CLASSES if name in ready_names]
    transfer_names = [
        name
        for name in sheet.careers
        if 0 < _get_missing_xp(stats, name) <= _get_spare_xp(stats, ready_names[0])
    ]
    new_names = [name for name in CLASSES if name not in sheet.careers]
    class_levels = []
    for name in *earned_names, *transfer_names, *new_names:
        class_level = _ClassLevel(CLASSES[name], stats.get_level(name) + 1)
        is_affordable = class_level.price <= stats.gear.credits
        if is_affordable and not find_class_error(sheet, name, class_level.level):
            class_levels.append(class_level)
    if not class_levels:
        raise UserError(
            f"{stats.name} can go no further as a {advancing_name}, and no new class is open."
        )
    return class_levels


def _build_level_option(stats: TroopersStats, class_level: _ClassLevel) -> Option:
    character_class, level = class_level
    st = min(stats.st, character_class.get_st(level))
    bhb = max(stats.bhb, character_class.get_bhb(level))
    description = f"+d{character_class.hit_die_sides} HP, ST {st}, +{bhb} to hit."
    if class_level.price:
        description += f" The suit costs {class_level.price:,} Cr."
    if level == 1:
        description += " A new class."
    elif missing_xp := _get_missing_xp(stats, character_class.name):
        description += f" Takes {missing_xp:,} {_list_ready_class_names(stats)[0]} XP."
    return Option(class_level.label, description)


def _add_level(stats: TroopersStats, class_name: str) -> None:
    """Add a level in `class_name`, with any XP that it lacks taken from the class that is ready.

    A new class costs the XP of the level that it replaces.
    """
    careers = stats.sheet.careers
    ready_name = _list_ready_class_names(stats)[0]
    if class_name in careers:
        missing_xp = _get_missing_xp(stats, class_name)
        careers[ready_name].xp -= missing_xp
        careers[class_name].xp += missing_xp
        careers[class_name].level += 1
        return
    current_level_xp = CLASSES[ready_name].get_required_xp(stats.get_level(ready_name))
    careers[ready_name].xp -= get_next_level_xp(stats, ready_name) - current_level_xp
    careers[class_name] = Career()


def _ask_advancing_class(
    stats: TroopersStats, default_name: str, history: Sequence[Text]
) -> Wizard[str]:
    careers = stats.sheet.careers
    options = [
        Option(name, f"{careers[name].xp:,} of {get_next_level_xp(stats, name):,} XP")
        for name in sorted(careers, key=lambda name: name != default_name)
    ]
    prompt = "Which class does your XP go to now?"
    return (yield from ask_choice("advancing", prompt, options, history))


def _roll_level_gains(
    original: TroopersStats, advanced: TroopersStats, class_level: _ClassLevel
) -> ActionResult:
    """Roll the hit die and any call-back of `advanced`, and describe all that the level adds."""
    character_class, level = class_level
    sides = character_class.hit_die_sides
    [face] = advanced.dice(1, sides)
    advanced.sheet.hit_dice.append(face)
    hp_modifiers = []
    if con_bonus := advanced.get_base_bonus("CON"):
        hp_modifiers.append((con_bonus, "CON"))
    if psychic_modifier := original.psychic_level - advanced.psychic_level:
        hp_modifiers.append((psychic_modifier, "psychic"))
    breakdown = [
        t"HP: d{sides} ({face}){ModifierText(hp_modifiers)}, now **{advanced.max_hp}**",
        t"ST {advanced.st} · {advanced.bhb:+} to hit",
        *_list_new_abilities(original.sheet, advanced.sheet),
    ]
    if character_class.module_slot_counts:
        breakdown.append(t"Suit slots: {'/'.join(map(str, suit.get_slot_counts(advanced)))}")
        breakdown += _roll_call_back(advanced)
    if class_level.price:
        breakdown.append(f"Paid {class_level.price:,} Cr for the suit")
    title = character_class.get_title(level)
    headline = t"**{original.name} is now {class_level.label}, {title}**"
    return ActionResult(headline, breakdown, _list_level_notes(class_level))


def _list_level_notes(class_level: _ClassLevel) -> list[Text]:
    """Return notes of what `class_level` leaves to the GM."""
    character_class, level = class_level
    if level == 1:
        return [f"{GM_DECIDES_LABEL} whether the new class's implant can be had here"]
    if level == MAX_TABLE_LEVEL and character_class.name == "Hunter":
        return [f"May found a school. {GM_DECIDES_LABEL} who joins it"]
    return []


def _list_new_abilities(original: Sheet, advanced: Sheet) -> list[Text]:
    lines: list[Text] = [
        f"{name} +{bonus}"
        for name, bonus in advanced.skills.items()
        if original.skills.get(name) != bonus
    ]
    lines += [f"New power: {name}" for name in advanced.powers if name not in original.powers]
    if advanced.specialty != original.specialty:
        lines.append(f"Specialty: {advanced.specialty}")
    return lines


def _roll_call_back(trooper: TroopersStats) -> list[Text]:
    """Roll whether `trooper` is recalled to service, if their level has a chance of that."""
    percent = get_level_entry(CLASSES["Trooper"].call_back_percent, trooper.get_level("Trooper"))
    if not percent:
        return []
    percent_per_bonus = trooper.get_house_rule(CALL_BACK_PERCENT_PER_CHA_BONUS)
    percent = max(0, percent + percent_per_bonus * trooper.get_base_bonus("CHA"))
    [face] = trooper.dice(1, 100)
    outcome = t"**Called back to service!**" if face <= percent else t"Not called back."
    return [t"{outcome} d100 ({face}) against {percent}%"]
