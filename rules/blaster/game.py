"""The `Game` implementation of Blaster!, which delegates to the other modules."""

from collections.abc import Mapping, Sequence

from rules.blaster import (
    advancement,
    ammunition,
    attack,
    cover,
    creation,
    display,
    editing,
    foes,
    health,
    item_use,
    lookup,
    manual_entry,
    recovery,
    rerolls,
    tactics,
    throws,
)
from rules.blaster.catalogue import get_catalogue
from rules.blaster.concepts import parse_concept
from rules.blaster.equipment import ITEM_KINDS, WEAPON_SLOT, Gear
from rules.blaster.house_rules import HOUSE_RULES
from rules.blaster.sheet import BlasterCharacter, Sheet
from rules.blaster.ships import Ship
from rules.blaster.stats import BlasterStats
from rules.blaster.tables import (
    ATTRIBUTES,
    ATTRIBUTES_BY_WORD,
    PROFESSIONS,
    READY_FOES,
    SAVES,
    SKILLS,
)
from rules.core.attack_options import AttackOption
from rules.core.capabilities import (
    Advancement,
    Equipment,
    Experience,
    FirstAid,
    Negotiation,
    Rerolls,
)
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant, DefeatType
from rules.core.game import Game
from rules.core.initiative import format_initiative
from rules.core.inventory import Encumbrance
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult, NegotiationResult
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.markdown import Text


class Blaster(
    Game[Sheet],
    Rerolls[Sheet],
    Experience[Sheet],
    Advancement[Sheet],
    Equipment[Sheet],
    FirstAid[Sheet],
    Negotiation[Sheet],
):
    """An abridged d20 game of hard science fiction."""

    key = "blaster"
    title = "Blaster!"
    sheet_type = Sheet
    record_types = (Ship,)
    house_rules = HOUSE_RULES
    item_kinds = ITEM_KINDS
    concepts = tuple(PROFESSIONS)
    bonus_names = tuple(ATTRIBUTES_BY_WORD)
    save_names = (*SAVES, *SKILLS)
    effect_terms = ("hit", "damage", "throws", "AC", "cover", *ATTRIBUTES)
    xp_name = "EL"

    # Reference data

    @property
    def catalogue(self) -> Catalogue[Gear]:
        return get_catalogue(self.context)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries()

    # Characters

    def get_stats(self, character: BlasterCharacter) -> BlasterStats:
        return BlasterStats(character, self.context)

    def match_concept(self, text: str) -> str:
        return str(parse_concept(text))

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return creation.create_character(self.context, concept)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: BlasterCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: BlasterCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: BlasterCharacter) -> Mapping[str, str]:
        return editing.get_field_values(self.get_stats(character))

    def set_field(self, character: BlasterCharacter, field_name: str, text: str) -> None:
        editing.set_field(self.get_stats(character), field_name, text)

    # Throws

    def get_bonus(self, character: BlasterCharacter, name: str) -> int:
        return self.get_stats(character).get_bonus(ATTRIBUTES_BY_WORD[name])

    def list_throw_names(self, character: BlasterCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: BlasterCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        return throws.resolve_throw(self.get_stats(character), throw)

    def roll_save(self, character: BlasterCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def list_opponent_names(self) -> Sequence[str]:
        return tuple(READY_FOES)

    def create_opponent(self, name: str) -> BlasterCharacter:
        return foes.create_opponent(self.context, name)

    def resolve_negotiation(
        self, character: BlasterCharacter, leader: BlasterCharacter | None, modifier: int
    ) -> NegotiationResult:
        return throws.resolve_negotiation(self.get_stats(character), leader, modifier)

    def count_rerolls(self, character: BlasterCharacter) -> int:
        return rerolls.count_rerolls(self.get_stats(character))

    def spend_reroll(self, character: BlasterCharacter) -> None:
        rerolls.spend_reroll(self.get_stats(character))

    # Attacks and health

    def list_weapon_names(self, character: BlasterCharacter) -> Sequence[str]:
        return attack.list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: BlasterCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return attack.list_attack_modes(self.get_stats(character), weapon_name)

    def list_attack_options(self, character: BlasterCharacter) -> Sequence[AttackOption]:
        return tactics.list_attack_options(self.get_stats(character))

    def estimate_damage(
        self, character: BlasterCharacter, option: AttackOption, target: BlasterCharacter
    ) -> float:
        return tactics.estimate_damage(self.get_stats(character), option, self.get_stats(target))

    def resolve_attack(
        self, character: BlasterCharacter, parameters: AttackParameters[Sheet]
    ) -> ActionResult:
        return attack.resolve_attack(self.get_stats(character), parameters)

    def apply_damage(self, character: BlasterCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount)

    def apply_healing(self, character: BlasterCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount)

    def apply_rest(self, character: BlasterCharacter, days: int, minutes: int) -> Text:
        return recovery.rest_with_party(self.get_stats(character), days, minutes)

    def needs_first_aid(self, character: BlasterCharacter) -> bool:
        return recovery.needs_first_aid(self.get_stats(character))

    def give_first_aid(self, patient: BlasterCharacter, medics: Sequence[BlasterCharacter]) -> Text:
        return recovery.give_first_aid(self.get_stats(patient), map(self.get_stats, medics))

    # Combat

    def list_dropped_weapons(self, foe: BlasterCharacter) -> Sequence[str]:
        return foes.list_dropped_weapons(foe.sheet, self.catalogue)

    def list_foe_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return throws.roll_initiative(self.context, joining, present)

    def is_in_combat(self, character: BlasterCharacter) -> bool:
        return character.sheet.is_in_combat

    def format_initiative(self, initiative: int) -> str:
        return format_initiative(initiative)

    def format_defence(self, character: BlasterCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[Text]:
        return recovery.end_round(self.get_stats(combatant.character) for combatant in combatants)

    def leave_combat(self, character: BlasterCharacter) -> None:
        cover.set_cover(self.get_stats(character), None)
        character.sheet.glare_override = None

    # Equipment

    def get_encumbrance(self, character: BlasterCharacter) -> Encumbrance:
        return self.get_stats(character).get_encumbrance()

    def equip_item(self, character: BlasterCharacter, item: Item, key: str) -> None:
        super().equip_item(character, item, key)
        if item.slot == WEAPON_SLOT:
            character.sheet.glare_override = None

    def format_charges(self, character: BlasterCharacter, item: Item) -> str:
        return ammunition.format_charges(self.get_stats(character), item)

    def use_item(
        self, character: BlasterCharacter, item: Item, target: BlasterCharacter
    ) -> ActionResult | None:
        return item_use.use_item(self.get_stats(character), item, self.get_stats(target))

    # Advancement

    def get_xp_value(self, foe: BlasterCharacter, defeat_type: DefeatType) -> int:
        return self.get_stats(foe).foe_encounter_level

    def get_xp_share(self, xp: int, party_size: int) -> int:
        return advancement.get_xp_share(xp, party_size)

    def award_xp(self, characters: Sequence[BlasterCharacter], amount: int) -> list[Text]:
        return [advancement.award_xp(self.get_stats(character), amount) for character in characters]

    def can_level_up(self, character: BlasterCharacter) -> bool:
        return advancement.can_level_up(self.get_stats(character))

    def level_up(self, character: BlasterCharacter) -> Wizard[ActionResult]:
        return advancement.level_up(self.get_stats(character))

    def advance_to_level(self, character: BlasterCharacter, level: int) -> Wizard[None]:
        return advancement.advance_to_level(self.get_stats(character), level)
