"""Colonial Troopers as a `Game`. Each method delegates to the module that has the rule."""

from collections.abc import Collection, Mapping, Sequence

from rules.core.attack_options import AttackOption
from rules.core.capabilities import (
    Advancement,
    Equipment,
    Experience,
    FirstAid,
    Negotiation,
    RiskyThrows,
)
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant, DefeatType
from rules.core.context import RulesContext
from rules.core.forecast import DEFAULT_TACTICS
from rules.core.game import Game
from rules.core.inventory import Encumbrance
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult, NegotiationResult
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.markdown import Text
from rules.troopers import (
    advancement,
    charges,
    combat,
    consumables,
    display,
    editing,
    encumbrance,
    foes,
    health,
    hirelings,
    loadout,
    lookup,
    manual_entry,
    negotiation,
    recovery,
    suit,
    tactics,
    throws,
)
from rules.troopers.attack import (
    expand_weapon_name,
    list_attack_modes,
    list_weapon_names,
    resolve_attack,
)
from rules.troopers.concepts import create_character, parse_concept
from rules.troopers.effects import EFFECT_TERMS
from rules.troopers.equipment import EQUIPMENT, ITEM_KINDS, Gear
from rules.troopers.house_rules import HOUSE_RULES
from rules.troopers.sheet import Sheet, TroopersCharacter
from rules.troopers.skills import find_skill
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES


class Troopers(
    Game[Sheet],
    Experience[Sheet],
    Advancement[Sheet],
    Equipment[Sheet],
    FirstAid[Sheet],
    Negotiation[Sheet],
    RiskyThrows[Sheet],
):
    key = "troopers"
    title = "Colonial Troopers"
    sheet_type = Sheet
    house_rules = HOUSE_RULES
    item_kinds = ITEM_KINDS
    concepts = tuple(CLASSES)
    bonus_names = tuple(throws.ATTRIBUTES_BY_BONUS_NAME)
    save_names = throws.SAVE_NAMES
    damage_kinds = tuple(health.DAMAGE_KINDS)
    healing_kinds = tuple(health.HEALING_KINDS)
    effect_terms = EFFECT_TERMS
    forecast_tactics = (
        f"{DEFAULT_TACTICS} Every enemy is within reach of a Mercenary's Unstoppable attack."
    )

    def __init__(self, context: RulesContext) -> None:
        super().__init__(context)
        self._stats_by_character: dict[TroopersCharacter, TroopersStats] = {}

    # Reference data

    @property
    def catalogue(self) -> Catalogue[Gear]:
        return self.context.get_catalogue(EQUIPMENT)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries()

    # Characters

    def get_stats(self, character: TroopersCharacter) -> TroopersStats:
        """Return the one cached `TroopersStats` of `character`. Attacks use it as a key."""
        try:
            return self._stats_by_character[character]
        except KeyError:
            stats = self._stats_by_character[character] = TroopersStats(character, self.context)
            return stats

    def normalize_concept(self, text: str) -> str:
        return str(parse_concept(self.context, text))

    def get_concept_level(self, concept: str) -> int:
        return parse_concept(self.context, concept).level

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return create_character(self.context, concept)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: TroopersCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: TroopersCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: TroopersCharacter) -> Mapping[str, str]:
        return editing.get_field_values(self.get_stats(character))

    def set_field(self, character: TroopersCharacter, field_name: str, text: str) -> None:
        editing.set_field(self.get_stats(character), field_name, text)

    # Throws

    def get_bonus(self, character: TroopersCharacter, name: str) -> int:
        return self.get_stats(character).get_bonus(throws.ATTRIBUTES_BY_BONUS_NAME[name])

    def list_throw_names(self, character: TroopersCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: TroopersCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        opponent = self.get_stats(throw.opponent) if throw.opponent else None
        return throws.resolve_throw(self.get_stats(character), opponent, throw)

    def can_throw_harm(self, character: TroopersCharacter, throw: ThrowParameters[Sheet]) -> bool:
        return throws.can_throw_harm(self.get_stats(character), throw.name)

    def roll_save(self, character: TroopersCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def is_immune_to(self, character: TroopersCharacter, save_name: str) -> bool:
        stats = self.get_stats(character)
        return stats.is_immune_to(find_skill(stats, save_name).name)

    def list_opponent_names(self) -> Sequence[str]:
        return list(foes.CREATURES)

    def create_opponent(self, name: str) -> TroopersCharacter:
        return foes.create_opponent(name)

    def resolve_negotiation(
        self, character: TroopersCharacter, leader: TroopersCharacter | None, modifier: int
    ) -> NegotiationResult:
        leader_stats = self.get_stats(leader) if leader else None
        return negotiation.resolve_negotiation(self.get_stats(character), leader_stats, modifier)

    # Attacks and health

    def expand_weapon_name(self, character: TroopersCharacter, query: str) -> str:
        return expand_weapon_name(self.get_stats(character), query)

    def list_weapon_names(self, character: TroopersCharacter) -> Sequence[str]:
        return list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: TroopersCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return list_attack_modes(self.get_stats(character), weapon_name)

    def list_attack_options(self, character: TroopersCharacter) -> Sequence[AttackOption]:
        return tactics.list_attack_options(self.get_stats(character))

    def estimate_damage(
        self, character: TroopersCharacter, option: AttackOption, target: TroopersCharacter
    ) -> float:
        return tactics.estimate_damage(self.get_stats(character), option, self.get_stats(target))

    def resolve_attack(
        self, character: TroopersCharacter, attack: AttackParameters[Sheet]
    ) -> ActionResult:
        targets = [self.get_stats(target) for target in attack.targets]
        return resolve_attack(self.get_stats(character), targets, attack)

    def apply_damage(self, character: TroopersCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount, kind)

    def apply_healing(self, character: TroopersCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount, kind)

    def apply_rest(self, character: TroopersCharacter, days: int, minutes: int) -> Text:
        return recovery.apply_rest(self.get_stats(character), days, minutes)

    def needs_first_aid(self, character: TroopersCharacter) -> bool:
        return recovery.needs_first_aid(self.get_stats(character))

    def give_first_aid(
        self, patient: TroopersCharacter, medics: Sequence[TroopersCharacter]
    ) -> Text:
        recovery.require_able_medic(map(self.get_stats, medics))
        return recovery.give_first_aid(self.get_stats(patient))

    # Combat

    def list_dropped_weapons(self, foe: TroopersCharacter) -> Sequence[str]:
        return foes.list_dropped_weapons(foe.sheet, self.catalogue)

    def list_foe_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return combat.enter_combat(self.context, joining, present)

    def joins_combat(self, follower: TroopersCharacter) -> bool:
        return hirelings.joins_combat(self.get_stats(follower))

    def end_employment(self, follower: TroopersCharacter) -> None:
        follower.sheet.contract = None

    def format_defence(self, character: TroopersCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def begin_turn(self, character: TroopersCharacter) -> None:
        combat.begin_turn(character.sheet)

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[Text]:
        return combat.end_round(self.context, combatants, self.get_stats)

    def leave_combat(self, character: TroopersCharacter) -> None:
        recovery.recover_from_combat(self.get_stats(character))

    # Gear

    def get_encumbrance(self, character: TroopersCharacter) -> Encumbrance:
        return encumbrance.get_encumbrance(self.get_stats(character))

    def can_equip(self, character: TroopersCharacter, item: Item) -> bool:
        return loadout.can_equip(self.get_stats(character), self.catalogue[item.name])

    def equip_item(self, character: TroopersCharacter, item: Item, key: str) -> None:
        gear = self.catalogue[item.name]
        loadout.equip_item(self.get_stats(character), gear, key, super().equip_item)

    def unequip_item(self, character: TroopersCharacter, item: Item, key: str) -> None:
        gear = self.catalogue[item.name]
        loadout.unequip_item(self.get_stats(character), gear, key, super().unequip_item)

    def list_equipped_keys(self, character: TroopersCharacter) -> Collection[str]:
        return loadout.list_equipped_keys(self.get_stats(character))

    def describe_placement(self, character: TroopersCharacter, item: Item) -> str:
        return suit.describe_placement(self.get_stats(character), self.catalogue[item.name])

    def format_charges(self, character: TroopersCharacter, item: Item) -> str:
        return charges.format_charges(self.get_stats(character), self.catalogue[item.name])

    def use_item(
        self, character: TroopersCharacter, item: Item, target: TroopersCharacter
    ) -> ActionResult | None:
        gear = self.catalogue[item.name]
        return consumables.use_item(self.get_stats(character), gear, self.get_stats(target))

    def can_item_harm(self, item: Item, patient: TroopersCharacter) -> bool:
        return consumables.can_item_harm(self.get_stats(patient), self.catalogue[item.name])

    # Advancement

    def award_xp(self, characters: Sequence[TroopersCharacter], amount: int) -> list[Text]:
        recipients = map(self.get_stats, characters)
        return [line for stats in recipients for line in advancement.award_xp(stats, amount)]

    def get_xp_value(self, foe: TroopersCharacter, defeat_type: DefeatType) -> int:
        return advancement.get_xp_value(self.get_stats(foe), defeat_type)

    def get_treasure_xp(self, amount: int) -> int:
        return amount

    def can_level_up(self, character: TroopersCharacter) -> bool:
        return advancement.can_level_up(self.get_stats(character))

    def level_up(self, character: TroopersCharacter) -> Wizard[ActionResult]:
        return advancement.level_up(self.get_stats(character))

    def advance_to_level(self, character: TroopersCharacter, level: int) -> Wizard[None]:
        return advancement.advance_to_level(self.get_stats(character), level)
