"""The values that the rules derive from the sheet of a character or a creature."""

from collections.abc import Iterable

from rules.core.catalogue import Catalogue
from rules.core.context import RulesContext
from rules.core.health import Condition
from rules.core.stats import CharacterStats
from rules.errors import UserError
from rules.markdown import format_count
from rules.troopers.effects import ROLL_MODIFIER_KEYS
from rules.troopers.equipment import EQUIPMENT, Gear
from rules.troopers.house_rules import LUR_DEX_OFFSET, SUIT_AC
from rules.troopers.sheet import Sheet, TroopersCharacter
from rules.troopers.tables import (
    AVERAGE_SCORE,
    CLASSES,
    MAX_TABLE_LEVEL,
    MIN_SCORE,
    RACES,
    ROUNDS_PER_TURN,
    UNTRAINED_ST,
    Attribute,
    Race,
    get_attribute_bonus,
)

MARTIAL_ARTS_BONUS = 2

_SUIT_DR = 4
_JUMP_BELT_FEET = 40
_MAX_BULKY_DEX_BONUS = 1
_BUILT_IN_SUIT_ITEMS = (EQUIPMENT["Hazmat Suit"], EQUIPMENT["Wide Spectrum Goggles"])


class TroopersStats(CharacterStats[Sheet]):
    __slots__ = ("items_by_key",)

    def __init__(self, character: TroopersCharacter, context: RulesContext) -> None:
        super().__init__(character, context)
        self.items_by_key = self.catalogue.by_key

    @property
    def catalogue(self) -> Catalogue[Gear]:
        return self.context.get_catalogue(EQUIPMENT)

    @property
    def race(self) -> Race:
        return RACES[self.sheet.race]

    def list_living_followers(self) -> list[TroopersStats]:
        followers = self.context.list_followers(self.character)
        return [
            TroopersStats(follower, self.context)
            for follower in followers
            if not follower.sheet.is_dead
        ]

    # Vehicles

    @property
    def is_vehicle(self) -> bool:
        return self.character.profile.is_vehicle

    @property
    def vehicle(self) -> TroopersStats | None:
        """The vehicle that the character is aboard."""
        if not self.character.profile.vehicle_id:
            return None
        vehicle = self.context.get_vehicle(self.character)
        return TroopersStats(vehicle, self.context) if vehicle else None

    def list_crew(self) -> list[TroopersStats]:
        crew = self.context.list_crew(self.character)
        return [TroopersStats(member, self.context) for member in crew]

    def format_condition(self, condition: Condition) -> str:
        is_destroyed = self.is_vehicle and condition is Condition.DEAD
        return "destroyed" if is_destroyed else super().format_condition(condition)

    def require_alive(self) -> None:
        if self.is_vehicle and self.is_dead:
            raise UserError(f"{self.name} is destroyed.")
        super().require_alive()

    def require_able(self) -> None:
        if self.is_vehicle:
            raise UserError(f"{self.name} is a vehicle. Only its crew can act.")
        super().require_able()

    # Attributes

    def get_base_score(self, attribute: Attribute) -> int:
        """Return the stored score, without temporary changes."""
        return self.sheet.scores.get(attribute, AVERAGE_SCORE)

    def get_score(self, attribute: Attribute) -> int:
        """Return the current score, including drugs, powers and exoskeletons."""
        score = self.sheet.scores.get(attribute, AVERAGE_SCORE)
        if attribute == "STR":
            for item in self.list_equipped_items():
                score = max(score, item.strength)
        elif attribute == "DEX" and self.sheet.race == "Lur":
            unapplied_penalty = self.sheet.unapplied_dex_penalty if score == MIN_SCORE else 0
            score += max(0, self.get_house_rule(LUR_DEX_OFFSET) - unapplied_penalty)
        for effect in self.sheet.effects:
            score += effect.modifiers.get(attribute, 0)
        return score

    def get_base_bonus(self, attribute: Attribute) -> int:
        """Return the bonus for hit points and XP, which temporary changes do not affect."""
        return get_attribute_bonus(self.sheet.scores.get(attribute, AVERAGE_SCORE))

    def get_bonus(self, attribute: Attribute) -> int:
        """Return the current bonus to the rolls that use `attribute`, less any disease penalty."""
        bonus = self._get_score_bonus(attribute)
        for effect in self.sheet.effects:
            bonus += effect.modifiers.get(ROLL_MODIFIER_KEYS[attribute], 0)
        return bonus

    def _get_score_bonus(self, attribute: Attribute) -> int:
        """Return the current score's bonus. A creature has only CON: its bonus HP per hit die."""
        if creature := self.sheet.creature:
            return creature.hp_bonus // creature.hd if attribute == "CON" else 0
        return get_attribute_bonus(self.get_score(attribute))

    # Classes

    def get_level(self, class_name: str) -> int:
        """Return the level in `class_name`, or 0 if the character does not have that class."""
        career = self.sheet.careers.get(class_name)
        return career.level if career else 0

    @property
    def highest_level(self) -> int:
        return max((career.level for career in self.sheet.careers.values()), default=0)

    @property
    def hd(self) -> int:
        """The number of hit dice."""
        if creature := self.sheet.creature:
            return creature.hd
        return sum(career.level for career in self.sheet.careers.values()) or 1

    @property
    def st(self) -> int:
        """The Skill Throw: the lowest of the character's classes."""
        if creature := self.sheet.creature:
            return creature.st
        values = [CLASSES[name].get_st(career.level) for name, career in self.sheet.careers.items()]
        return min(values, default=UNTRAINED_ST) + self.sheet.adjustments.get("ST", 0)

    @property
    def bhb(self) -> int:
        """The base hit bonus: the highest of the character's classes."""
        if creature := self.sheet.creature:
            return creature.hd
        careers = self.sheet.careers
        values = [CLASSES[name].get_bhb(career.level) for name, career in careers.items()]
        return max(values, default=0) + self.sheet.adjustments.get("BHB", 0)

    @property
    def potential_psychic_level(self) -> int:
        """The psychic level that the character has, or would have on awakening."""
        return max(0, min(self.highest_level, MAX_TABLE_LEVEL) - 1)

    @property
    def psychic_level(self) -> int:
        return self.potential_psychic_level if self.sheet.is_psychic else 0

    @property
    def has_martial_arts(self) -> bool:
        return not self.sheet.creature and (
            self.sheet.has_martial_training
            or not self.sheet.careers.keys().isdisjoint(self.race.martial_arts_classes)
            or self.find_equipped_item("chip") is not None
        )

    @property
    def has_suit(self) -> bool:
        return "Trooper" in self.sheet.careers

    def is_immune_to(self, hazard_name: str) -> bool:
        """Return whether race or gear negates `hazard_name`, a save's name or such as "Gas"."""
        if hazard_name in self.race.immunities:
            return True
        if hazard_name == "Heat" and self.sheet.race == "Zassarian":
            return True
        return any(hazard_name in item.immunities for item in self.list_active_items())

    def is_ally_of(self, other: TroopersStats) -> bool:
        """Return whether both are on one side. An NPC has a side only during a combat."""
        side = self.side
        return side is not None and side == other.side

    # Health. A forecast reads the hit points so often that calling `max` slows it measurably.

    @property
    def unclamped_max_hp(self) -> int:
        """The maximum hit points, before the minimum of 1 is applied."""
        sheet = self.sheet
        if sheet.creature:
            return sheet.extra_hp
        con_bonus = self.get_base_bonus("CON")
        max_hp = sheet.extra_hp
        for face in sheet.hit_dice:
            level_hp = face + con_bonus
            max_hp += level_hp if level_hp > 1 else 1  # noqa: FURB136
        return max_hp - self.psychic_level

    @property
    def max_hp(self) -> int:
        max_hp = self.unclamped_max_hp
        return max_hp if max_hp > 1 else 1  # noqa: FURB136

    @property
    def hp(self) -> int:
        return self.max_hp - self.sheet.lethal - self.sheet.nonlethal

    @property
    def rounds_to_live(self) -> int | None:
        """The rounds until death unless stable, or None if dead or lethal damage is within HP."""
        sheet = self.sheet
        excess_damage = sheet.lethal - self.max_hp
        if excess_damage <= 0 or sheet.is_dead:
            return None
        turn_count = self.get_base_score("CON") - excess_damage
        return turn_count * ROUNDS_PER_TURN - sheet.dying_round_count

    @property
    def injury_condition(self) -> Condition | None:
        sheet = self.sheet
        if sheet.is_dead:
            has_fled = sheet.creature and sheet.creature.can_flee
            return Condition.DRIVEN_OFF if has_fled else Condition.DEAD
        damage = sheet.lethal + sheet.nonlethal
        if not damage or damage < (max_hp := self.max_hp):
            return None
        if sheet.lethal > max_hp:
            return Condition.STABLE if sheet.is_stable else Condition.DYING
        return Condition.INCAPACITATED if sheet.lethal == max_hp else Condition.UNCONSCIOUS

    def measure_health(self) -> tuple[str, float]:
        max_hp = self.max_hp
        hp = max_hp - self.sheet.lethal - self.sheet.nonlethal
        if hp < 0 and self.is_vehicle:
            hp = 0
        summary = f"{hp}/{max_hp} HP".replace("-", "−")
        if hp < 0 and self.injury_condition is Condition.DYING:
            summary += f", {format_count(self.rounds_to_live or 0, 'round')} to live"
        return summary, max(0, hp) / max_hp

    # Gear

    def find_carried_item(self, key: str | None) -> Gear | None:
        """Return the catalogue's item for `key`, or None unless the character carries it."""
        return self.items_by_key.get(key) if key and key in self.gear.stacks else None

    def find_equipped_item(self, slot: str) -> Gear | None:
        return self.find_carried_item(self.sheet.equipped.get(slot))

    def list_carried_items(self) -> list[Gear]:
        """Return the carried items that are in the catalogue."""
        return [item for key in self.gear.stacks if (item := self.items_by_key.get(key))]

    def get_fitted_modules(self) -> dict[str, Gear]:
        """Return the items that are fitted to the suit, by key."""
        keys = self.sheet.module_keys
        if not keys or not self.has_suit:
            return {}
        return {key: item for key in keys if (item := self.find_carried_item(key))}

    def list_equipped_items(self) -> list[Gear]:
        """Return every item that is worn, wielded or fitted."""
        keys: Iterable[str] = self.sheet.equipped.values()
        if self.sheet.module_keys:  # an item can be both in a slot and fitted
            keys = dict.fromkeys([*keys, *self.get_fitted_modules()])
        stacks = self.gear.stacks
        return [item for key in keys if key in stacks and (item := self.items_by_key.get(key))]

    def list_active_items(self) -> list[Gear]:
        """Return the equipped items, and those that are built into a Trooper's suit."""
        items = self.list_equipped_items()
        return [*items, *_BUILT_IN_SUIT_ITEMS] if self.has_suit else items

    # Defence and movement

    @property
    def armour_ac(self) -> int:
        """The armour class from worn or natural armour, without DEX, effects or adjustments."""
        if creature := self.sheet.creature:
            return creature.ac
        best_ac = self.race.ac
        if self.has_suit:
            best_ac = max(best_ac, self.get_house_rule(SUIT_AC))
        ac_bonus = 0
        for item in self.list_equipped_items():
            best_ac = max(best_ac, item.ac)
            ac_bonus += item.ac_bonus
        return best_ac + ac_bonus

    @property
    def ac(self) -> int:
        dex_bonus = self._get_score_bonus("DEX")
        armour = self.find_equipped_item("armour")
        if self.has_suit or self.sheet.race == "Lur" or (armour and armour.is_bulky):
            dex_bonus = min(dex_bonus, _MAX_BULKY_DEX_BONUS)
        ac = self.armour_ac + dex_bonus + self.sheet.adjustments.get("AC", 0)
        for effect in self.sheet.effects:
            ac += effect.modifiers.get("AC", 0)
        return ac

    @property
    def dr(self) -> int:
        """The damage resistance: the race's, plus the best armour's, plus the best module's."""
        if creature := self.sheet.creature:
            return creature.dr
        armour_dr = _SUIT_DR if self.has_suit else 0
        for slot in "plates", "armour":
            if item := self.find_equipped_item(slot):
                armour_dr = max(armour_dr, item.dr)
        module_dr = max((module.dr for module in self.get_fitted_modules().values()), default=0)
        return self.race.dr + armour_dr + module_dr + self.sheet.adjustments.get("DR", 0)

    @property
    def movement(self) -> list[int]:
        """The movement rates in feet, from the normal one to the fastest."""
        jump_feet = _JUMP_BELT_FEET if self.has_suit or self.find_equipped_item("belt") else 0
        return [feet + jump_feet for feet in self.race.movement]
