"""The values that derive from a character's sheet, their gear and the house rules."""

from collections.abc import Sequence

from rules.actions import UserAction
from rules.blaster.catalogue import get_catalogue
from rules.blaster.equipment import (
    ARMOUR_SLOT,
    MAX_LIGHT_WEAPON_ENCUMBRANCE,
    MOVE_PENALTY_BY_WEIGHT,
    WEAPON_SLOT,
    Armour,
    Gear,
    Weapon,
    build_natural_weapon,
)
from rules.blaster.house_rules import FISTS_DAMAGE
from rules.blaster.sheet import Sheet
from rules.blaster.tables import (
    LEVELS_PER_REROLL,
    MEDICINE,
    PROFESSIONS,
    ROUNDS_PER_MINUTE,
    Attribute,
    Profession,
    WeaponTraining,
)
from rules.core import d20
from rules.core.catalogue import Catalogue
from rules.core.character import NewCharacter
from rules.core.health import Condition
from rules.core.inventory import Encumbrance, get_stack_encumbrance
from rules.core.modifiers import sum_modifiers
from rules.core.name_matching import normalize_name
from rules.core.stats import CharacterStats
from rules.errors import UserError
from rules.markdown import Text, format_count

BASE_AC = 10
BASE_MOVE = 5
LOAD_PER_STR = 4


class BlasterStats(CharacterStats[Sheet]):
    """A player character or a foe. The same rules apply to both."""

    __slots__ = ()

    acts_if_felled_simultaneously = False

    def build_new_character(self, creation_log: Sequence[Text] = ()) -> NewCharacter[Sheet]:
        """Return the sheet and the gear as the result of character creation."""
        return NewCharacter(self.sheet, list(self.gear.stacks.values()), list(creation_log))

    # Attributes and skills

    @property
    def profession(self) -> Profession | None:
        """None for a foe with a stat block, and for an unsaved opponent."""
        return PROFESSIONS.get(self.sheet.profession)

    @property
    def is_doctor(self) -> bool:
        return self.sheet.speciality == MEDICINE

    def get_effective_score(self, attribute: Attribute) -> int:
        """Return the score of `attribute` after effects and encumbrance. The minimum is 0."""
        score = self.sheet.get_score(attribute)
        if self.sheet.effects:
            score += sum_modifiers(self.sheet.list_effect_modifiers(attribute))
        if attribute == "STR":
            score -= self.strength_penalty
        return max(0, score)

    def get_bonus(self, attribute: Attribute) -> int:
        """Return the bonus for the effective score of `attribute`."""
        return d20.get_ability_bonus(self.get_effective_score(attribute))

    def get_rank(self, skill: str) -> int:
        """Return the level, plus the profession's bonus and the adjustment for `skill`."""
        profession = self.profession
        profession_bonus = profession.skill_bonuses.get(skill, 0) if profession else 0
        return self.sheet.level + profession_bonus + self.sheet.rank_adjustments.get(skill, 0)

    @property
    def rerolls_per_day(self) -> int:
        return 1 + self.sheet.level // LEVELS_PER_REROLL

    @property
    def remaining_reroll_count(self) -> int:
        return max(0, self.rerolls_per_day - self.sheet.used_reroll_count)

    @property
    def foe_encounter_level(self) -> int:
        """The Encounter Levels that defeating this character adds to a combat's award."""
        override = self.sheet.foe_encounter_level
        return self.sheet.level if override is None else override

    # Health

    @property
    def hp(self) -> int:
        return max(0, self.sheet.max_hp - self.sheet.damage)

    @property
    def injury_condition(self) -> Condition | None:
        sheet = self.sheet
        if sheet.is_dead:
            return Condition.DEAD
        if sheet.damage < sheet.max_hp:
            return None
        return Condition.INCAPACITATED if sheet.is_stable else Condition.DYING

    @property
    def condition(self) -> Condition | None:
        if condition := self.injury_condition:
            return condition
        if not self.sheet.effects:
            return Condition.HELPLESS if self.is_collapsed else None
        if self.sheet.is_unconscious:
            return Condition.UNCONSCIOUS
        return Condition.HELPLESS if self.is_collapsed else super().condition

    def format_condition(self, condition: Condition) -> str:
        if condition is Condition.HELPLESS and self.is_collapsed:
            return "collapsed"
        return super().format_condition(condition)

    @property
    def is_standing(self) -> bool:
        return self.sheet.is_in_combat

    @property
    def is_dying(self) -> bool:
        return self.injury_condition is Condition.DYING

    def measure_health(self) -> tuple[str, float]:
        sheet = self.sheet
        summary = f"{self.hp}/{sheet.max_hp} HP"
        if self.is_dying:
            minutes = sheet.get_score("STR") - sheet.dying_round_count // ROUNDS_PER_MINUTE
            summary += f", {format_count(minutes, 'minute')} to live"
        return summary, 0 if self.injury_condition else self.hp / sheet.max_hp

    def require_able(self) -> None:
        """Raise `UserError` unless the character can act, with advice if they have collapsed."""
        if self.can_act:
            return
        if self.condition is Condition.HELPLESS and self.is_collapsed:
            raise UserError(
                f"{self.name} has no STR left, and can't act. "
                f"Lighten the load: {UserAction.DROP_ITEM}."
            )
        super().require_able()

    # Defence

    @property
    def ac(self) -> int:
        return self.get_ac()

    def get_ac(self, declared_cover_bonus: int = 0) -> int:
        """Return the AC with the best cover, which may be `declared_cover_bonus`.

        Cover bonuses don't stack. An effect's penalty to cover always applies.
        """
        effect_bonus = declared_cover_bonus
        if self.sheet.effects:
            cover_values = [value for value, _ in self.sheet.list_effect_modifiers("cover")]
            effect_bonus = max([declared_cover_bonus, *cover_values])
            effect_bonus += sum(value for value in cover_values if value < 0)
            effect_bonus += sum_modifiers(self.sheet.list_effect_modifiers("AC"))
        if stat_block := self.sheet.stat_block:
            return stat_block.ac + effect_bonus
        armour = self.armour
        armour_bonus = armour.bonus if armour else 0
        return BASE_AC + self.get_bonus("DEX") + armour_bonus + effect_bonus

    # Gear

    @property
    def catalogue(self) -> Catalogue[Gear]:
        return get_catalogue(self.context)

    def has_item(self, item_name: str) -> bool:
        return normalize_name(item_name) in self.gear.stacks

    def get_equipped_item(self, slot: str) -> Gear | None:
        """Return the item in `slot`, or None if the slot is empty or the item is not carried."""
        key = self.sheet.equipped.get(slot)
        if not key or key not in self.gear.stacks:
            return None
        return self.catalogue.by_key.get(key)

    @property
    def armour(self) -> Armour | None:
        item = self.get_equipped_item(ARMOUR_SLOT)
        return item if isinstance(item, Armour) else None

    @property
    def wielded_weapon(self) -> Weapon | None:
        item = self.get_equipped_item(WEAPON_SLOT)
        return item if isinstance(item, Weapon) else None

    @property
    def is_glaring(self) -> bool:
        """Whether the weapon in hand, which is the last one used or equipped, has glare."""
        if self.sheet.glare_override is None:
            weapon = self.wielded_weapon
            has_glare = weapon is not None and weapon.has_glare
        else:
            has_glare = self.sheet.glare_override and any(
                weapon.has_glare for weapon in self.list_weapons()
            )
        return has_glare and self.is_standing

    def draw_weapon(self, weapon: Weapon) -> None:
        """Record that `weapon` is in hand, without changing the default weapon."""
        wielded_weapon = self.wielded_weapon
        has_wielded_glare = wielded_weapon is not None and wielded_weapon.has_glare
        override = None if weapon.has_glare == has_wielded_glare else weapon.has_glare
        if override != self.sheet.glare_override:
            self.sheet.glare_override = override

    def list_weapons(self) -> list[Weapon]:
        """Return the wielded weapon, the other carried weapons and fists, in that order.

        A foe with a stat block has only the attack in it.
        """
        if stat_block := self.sheet.stat_block:
            return [
                build_natural_weapon("Attack", stat_block.damage, max_distance=stat_block.range)
            ]
        items_by_key = self.catalogue.by_key
        wielded_weapon = self.wielded_weapon
        weapons = [
            item for key in self.gear.stacks if isinstance(item := items_by_key.get(key), Weapon)
        ]
        weapons.sort(
            key=lambda weapon: (
                weapon is not wielded_weapon,
                weapon.has_blast,
                weapon.is_melee,
                weapon.name,
            )
        )
        fists = build_natural_weapon("Fists", self.get_house_rule(FISTS_DAMAGE), "its damage")
        return [*weapons, fists]

    @property
    def weapon_training(self) -> WeaponTraining:
        if self.sheet.weapon_training:
            return self.sheet.weapon_training
        profession = self.profession
        return profession.weapon_training if profession else "any"

    def is_trained_with(self, weapon: Weapon) -> bool:
        match self.weapon_training:
            case "any":
                return True
            case "light":
                return weapon.encumbrance <= MAX_LIGHT_WEAPON_ENCUMBRANCE
            case "pistols":
                return weapon.form == "pistol" or weapon.is_natural

    # Encumbrance and movement

    @property
    def load(self) -> float:
        """The total encumbrance of the character's gear."""
        items_by_key = self.catalogue.by_key
        total = 0.0
        for key, stack in self.gear.stacks.items():
            total += get_stack_encumbrance(stack, items_by_key.get(key))
        return total

    @property
    def load_limit(self) -> int:
        """The greatest load that has no penalty."""
        return LOAD_PER_STR * self.sheet.get_score("STR")

    @property
    def is_overloaded(self) -> bool:
        return self.load > self.load_limit

    @property
    def strength_penalty(self) -> int:
        """One point of STR for each whole point of load over the limit."""
        return max(0, int(self.load - self.load_limit))

    @property
    def is_collapsed(self) -> bool:
        if not self.sheet.effects:  # the usual case, which a forecast reads very often
            return self.load >= (LOAD_PER_STR + 1) * self.sheet.get_score("STR")
        return self.get_effective_score("STR") == 0

    @property
    def move(self) -> int:
        """The distance that the character can move in a turn, in squares of 2 m."""
        if self.is_collapsed:
            return 0
        squares = BASE_MOVE + self.get_bonus("DEX")
        if armour := self.armour:
            squares -= MOVE_PENALTY_BY_WEIGHT[armour.weight]
        if self.is_overloaded:
            squares //= 2
        return max(1, squares)

    def get_encumbrance(self) -> Encumbrance:
        """Return the load, its limit and a description of the penalty."""
        penalty = "half speed" if self.is_overloaded else ""
        if strength_penalty := self.strength_penalty:
            penalty = "collapsed" if self.is_collapsed else f"{penalty}, −{strength_penalty} STR"
        return Encumbrance(self.load, self.load_limit, penalty)
