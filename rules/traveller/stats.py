"""The values that the rules derive from a character's sheet and gear."""

from rules.core.health import Condition
from rules.core.name_matching import normalize_name
from rules.core.stats import CharacterStats
from rules.traveller.characteristics import PHYSICAL_CHARACTERISTICS, Characteristic
from rules.traveller.equipment import (
    ARMOUR_SLOT,
    HANDS,
    WEAPON_SLOT,
    Armour,
    Weapon,
    is_trained_with,
)
from rules.traveller.loadout import get_catalogue
from rules.traveller.sheet import Sheet

NO_ARMOUR_LABEL = "no armour"

_CONDITIONS_BY_ZERO_COUNT = (
    None,
    Condition.UNCONSCIOUS,
    Condition.SERIOUSLY_WOUNDED,
    Condition.DEAD,
)


class TravellerStats(CharacterStats[Sheet]):
    """A Traveller character in a campaign."""

    __slots__ = ()

    # Characteristics and health

    def get_current_score(self, characteristic: Characteristic) -> int:
        """Return the score of `characteristic` after wounds, which is at least 0."""
        sheet = self.sheet
        return max(0, sheet.scores[characteristic] - sheet.wounds.get(characteristic, 0))

    def get_score_before_combat(self, characteristic: Characteristic) -> int:
        """Return the score that gives DMs in a combat, whose own wounds do not change them."""
        sheet = self.sheet
        wounds = sheet.wounds if sheet.wounds_before_combat is None else sheet.wounds_before_combat
        return sheet.scores[characteristic] - wounds.get(characteristic, 0)

    @property
    def is_exhausted(self) -> bool:
        """Whether the character has made Endurance full blows in this combat."""
        return self.sheet.blow_count >= self.get_score_before_combat("End")

    @property
    def physical_scores(self) -> tuple[int, ...]:
        """The current Str, Dex and End."""
        return tuple(map(self.get_current_score, PHYSICAL_CHARACTERISTICS))

    @property
    def injury_condition(self) -> Condition | None:
        return _CONDITIONS_BY_ZERO_COUNT[self.sheet.zero_count]

    @property
    def can_defend(self) -> bool:
        """Whether the character can parry or evade. A round's wounds take effect at its end."""
        effects = self.sheet.effects
        if effects and any(effect.is_helpless for effect in effects):
            return False
        turn = self.turn
        return (turn is not None and turn.is_simultaneous) or self.is_standing

    def measure_health(self) -> tuple[str, float]:
        sheet = self.sheet
        score_texts = []
        current_total = 0
        full_total = 0
        for name in PHYSICAL_CHARACTERISTICS:
            full_score = sheet.scores[name]
            score = max(0, full_score - sheet.wounds.get(name, 0))
            is_full = score == full_score
            score_texts.append(f"{name} {score}" if is_full else f"{name} {score}/{full_score}")
            current_total += score
            full_total += full_score
        return ", ".join(score_texts), 0 if self.sheet.zero_count else current_total / full_total

    # Career

    @property
    def has_military_career(self) -> bool:
        career = self.sheet.career
        return career is not None and career.is_military

    def is_trained_with(self, weapon: Weapon) -> bool:
        return is_trained_with(weapon, self.sheet.skills, self.sheet.career)

    # Weapons and armour

    def list_weapons(self) -> list[Weapon]:
        """Return the equipped weapon, then the others by skill level, then hands.

        An untrained weapon follows hands unless it is equipped, as it also makes its user easier
        to hit.
        """
        items = map(get_catalogue(self.context).by_key.get, self.gear.stacks)
        weapons = [item for item in items if isinstance(item, Weapon)]
        if len(weapons) == 1 and self.is_trained_with(weapons[0]):  # The usual case needs no sort.
            return [weapons[0], HANDS]
        return sorted([*weapons, HANDS], key=self._get_weapon_priority, reverse=True)

    def _get_weapon_priority(self, weapon: Weapon) -> tuple[bool, bool, bool, int]:
        is_equipped = normalize_name(weapon.name) == self.sheet.equipped.get(WEAPON_SLOT)
        skill_level = self.sheet.get_skill_level(weapon.skill_name)
        return is_equipped, self.is_trained_with(weapon), weapon is not HANDS, skill_level

    @property
    def default_weapon(self) -> Weapon:
        return self.list_weapons()[0]

    @property
    def wielded_weapon(self) -> Weapon:
        """The weapon of the last attack if it is still carried, or else the default weapon.

        Equipping another replaces it, except in the round of that attack.
        """
        weapons = self.list_weapons()
        turn = self.turn
        used_names = turn.weapons_used if turn else ()
        if name := used_names[-1] if used_names else self.sheet.wielded_weapon_name:
            return next((weapon for weapon in weapons if weapon.name == name), weapons[0])
        return weapons[0]

    @property
    def armour(self) -> Armour | None:
        """The equipped armour, or None if there is none or it is no longer carried."""
        key = self.sheet.equipped.get(ARMOUR_SLOT)
        if key is None or key not in self.gear.stacks:
            return None
        item = get_catalogue(self.context).by_key.get(key)
        return item if isinstance(item, Armour) else None

    @property
    def armour_name(self) -> str:
        armour = self.armour
        return armour.name if armour else NO_ARMOUR_LABEL
