"""The text of a character's summary, sheet and defences."""

from collections.abc import Iterable

from rules.core.modifiers import sum_modifiers
from rules.core.sheet_view import (
    SheetPower,
    SheetScore,
    SheetView,
    SheetWeapon,
    format_damage,
    format_titled_list,
)
from rules.markdown import Text, format_count
from rules.troopers import advancement, attack_modifiers, psychics, suit, vehicles
from rules.troopers.charges import count_charges
from rules.troopers.classes import format_classes
from rules.troopers.equipment import FISTS, Weapon
from rules.troopers.hirelings import list_hirelings
from rules.troopers.races import format_race
from rules.troopers.sheet import Creature
from rules.troopers.stats import MARTIAL_ARTS_BONUS, TroopersStats
from rules.troopers.tables import ATTRIBUTES, AVERAGE_SCORE, CLASSES
from rules.troopers.weapons import get_weapons

_SUIT_LEAP_FEET = 50


def format_summary(stats: TroopersStats) -> str:
    """Return a creature's name, or the race followed by the classes or a hireling's job."""
    sheet = stats.sheet
    if sheet.creature:
        return sheet.creature.name
    job = sheet.contract.job if sheet.contract else "level 0"
    return f"{format_race(sheet)} {format_classes(stats) or job}"


def format_defence(stats: TroopersStats) -> str:
    """Return text such as "AC 18, ST 12, DR 4"."""
    dr_suffix = f", DR {stats.dr}" if stats.dr else ""
    return f"AC {stats.ac}, ST {stats.st}{dr_suffix}"


def build_sheet_view(stats: TroopersStats) -> SheetView:
    """Return the sheet. A creature has a description in place of scores and abilities."""
    if stats.is_vehicle:
        return _build_vehicle_view(stats)
    weapons = [_build_weapon(stats, weapon) for weapon in _list_weapons(stats)]
    defences = _list_defences(stats)
    if creature := stats.sheet.creature:
        return SheetView(defences=defences, weapons=weapons, abilities=_format_stat_block(creature))
    return SheetView(
        progress=_list_progress(stats),
        defences=defences,
        scores=[
            SheetScore(attribute, stats.get_score(attribute), stats.get_bonus(attribute))
            for attribute in ATTRIBUTES
        ],
        weapons=weapons,
        powers=[_build_power(name) for name in psychics.list_power_names(stats)],
        power_noun="psychic power",
        abilities=[
            *_format_careers(stats),
            *_format_abilities(stats),
            *(t"-# {footnote}" for footnote in _list_footnotes(stats)),
        ],
    )


def format_creature(creature: Creature) -> list[Text]:
    """Return lines for the hit dice, movement, attacks and notes of `creature`."""
    lines = _format_stat_block(creature)
    if creature.unofficial_note:
        lines.append(t"-# Ours, not the book's: {creature.unofficial_note}")
    return lines


def _build_vehicle_view(vehicle: TroopersStats) -> SheetView:
    model = vehicles.get_model(vehicle)
    lines: list[Text] = [f"{model.mph:,} mph · {model.seat_count} seats"]
    if mounted_weapons := vehicles.list_mounted_weapons(vehicle):
        lines.append(f"Its crew fires: {_format_attacks(mounted_weapons)}")
    return SheetView(defences=[t"AC **{vehicle.ac}**", t"DR **{vehicle.dr}**"], abilities=lines)


def _format_stat_block(creature: Creature) -> list[Text]:
    hp_bonus = f"{creature.hp_bonus:+}" if creature.hp_bonus else ""
    movement = f" · moves {creature.movement}" if creature.movement else ""
    lines: list[Text] = [
        f"HD {creature.hd}d{creature.hit_die_sides}{hp_bonus}{movement}",
        f"Attacks: {_format_attacks(creature.attacks)}",
    ]
    if creature.alternative_attacks:
        lines.append(f"Or: {_format_attacks(creature.alternative_attacks)}")
    if creature.notes:
        lines.append(creature.notes)
    return lines


def _format_attacks(attacks: Iterable[Weapon]) -> str:
    return "; ".join(f"{weapon.name} ({', '.join(weapon.list_attributes())})" for weapon in attacks)


def _list_defences(stats: TroopersStats) -> list[Text]:
    melee_ac = t" ({stats.ac + MARTIAL_ARTS_BONUS} in melee)" if stats.has_martial_arts else t""
    dr = [t"DR **{stats.dr}**"] if stats.dr else []
    return [t"AC **{stats.ac}**{melee_ac}", *dr, t"ST **{stats.st}**", t"BHB **{stats.bhb:+}**"]


def _list_progress(stats: TroopersStats) -> list[Text]:
    class_name = stats.sheet.advancing_class
    return [_format_xp(stats, class_name)] if class_name in stats.sheet.careers else []


def _format_xp(stats: TroopersStats, class_name: str) -> Text:
    """Return the XP in `class_name`, with the next level's if that is yet to be earned."""
    xp = stats.sheet.careers[class_name].xp
    next_level_xp = advancement.get_next_level_xp(stats, class_name)
    return t"{xp:,} of {next_level_xp:,} XP" if xp < next_level_xp else t"{xp:,} XP"


def _format_careers(stats: TroopersStats) -> list[Text]:
    sheet = stats.sheet
    lines: list[Text] = []
    for class_name, career in sheet.careers.items():
        title = CLASSES[class_name].get_title(career.level)
        line = t"**{title}** {_format_xp(stats, class_name)}"
        if class_name == sheet.advancing_class and (
            bonus_percent := advancement.get_xp_bonus_percent(stats)
        ):
            line = t"{line} ({bonus_percent:+}%)"
        lines.append(line)
    if contract := sheet.contract:
        loyalty = ", very loyal" if contract.is_loyal else ""
        lines.append(f"Hired at {contract.pay:,} Cr a {contract.pay_period}{loyalty}")
    return lines


def _list_weapons(stats: TroopersStats) -> list[Weapon]:
    """Return the weapons. Fists are listed only if there is no other weapon."""
    return [weapon for weapon in get_weapons(stats).values() if weapon is not FISTS] or [FISTS]


def _build_weapon(stats: TroopersStats, weapon: Weapon) -> SheetWeapon:
    hit_bonus = sum_modifiers(attack_modifiers.list_hit_modifiers(stats, weapon))
    attack_values: list[Text] = [t"{hit_bonus:+}"]
    properties: list[Text] = []
    if weapon.damage:
        damage_bonus = sum_modifiers(attack_modifiers.list_damage_modifiers(stats, weapon))
        attack_values.append(format_damage(weapon.damage, damage_bonus))
    elif weapon.special:
        properties.append(weapon.special)
    if weapon.magazine_size:
        properties.append(t"{count_charges(stats, weapon)}/{weapon.magazine_size} shots")
    if weapon.ranges:
        properties.append(t"{weapon.ranges[0]:,} ft")
    return SheetWeapon(weapon.name, attack_values, properties)


def _build_power(throw_name: str) -> SheetPower:
    power = psychics.find_power(throw_name)
    assert power, f"{throw_name!r} is not a power"
    return SheetPower(throw_name, power.effect, psychics.get_targeting(power))


def _format_abilities(stats: TroopersStats) -> list[Text]:
    sheet = stats.sheet
    lines: list[Text] = []
    if sheet.specialty:
        lines.append(t"**Specialty** {sheet.specialty}")
    skills = sheet.skills
    skill_names = sorted(skills, key=lambda name: -skills[name])
    lines += format_titled_list("Skills", (t"{name} {skills[name]:+}" for name in skill_names))
    if sheet.is_psychic:
        title = f"Psychic {stats.psychic_level}"
        lines += format_titled_list(title, sheet.powers or ["no powers"])
    if stats.has_suit:
        lines += [t"**Suit**", *suit.format_slots(stats)]
    lines += format_titled_list("Hirelings", (hireling.name for hireling in list_hirelings(stats)))
    return lines


def _list_footnotes(stats: TroopersStats) -> list[str]:
    phrases = [f"Moves {'/'.join(map(str, stats.movement))} ft"]
    if stats.has_suit:
        phrases.append(f"leaps {_SUIT_LEAP_FEET} ft")
    if (language_count := stats.get_base_score("INT") - AVERAGE_SCORE) > 0:
        phrases.append(format_count(language_count, "extra language"))
    if stats.has_martial_arts:
        phrases.append("Martial Arts")
    footnotes = [" · ".join(phrases)]
    if stats.race.traits:
        footnotes.append(stats.race.traits)
    footnotes += [CLASSES[class_name].abilities for class_name in stats.sheet.careers]
    return footnotes
