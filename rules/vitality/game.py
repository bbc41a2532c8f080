"""The `Game` implementation of Vitality d20, which delegates to the package's other modules."""

from collections.abc import Mapping, Sequence

from rules.core.attack_options import AttackOption
from rules.core.capabilities import Advancement, Equipment, Experience, FirstAid, Negotiation
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant, DefeatType
from rules.core.consumables import UsableItem, consume_item
from rules.core.game import Game
from rules.core.initiative import format_initiative
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult, NegotiationResult
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.markdown import Text
from rules.vitality import (
    advancement,
    combat,
    creation,
    display,
    editing,
    equipment,
    foes,
    health,
    lookup,
    manual_entry,
    negotiation,
    recovery,
    tactics,
    throws,
)
from rules.vitality.attack import (
    expand_weapon_name,
    list_attack_modes,
    list_weapon_names,
    resolve_attack,
)
from rules.vitality.house_rules import HOUSE_RULES
from rules.vitality.reactors import Reactor
from rules.vitality.sheet import Sheet, VitalityCharacter
from rules.vitality.stats import VitalityStats
from rules.vitality.tables import ABILITIES, FOE_TEMPLATES, PROFESSIONS, SAVES


class Vitality(
    Game[Sheet],
    Experience[Sheet],
    Advancement[Sheet],
    Equipment[Sheet],
    FirstAid[Sheet],
    Negotiation[Sheet],
):
    """The rules of Vitality d20 in one campaign."""

    key = "vitality"
    title = "Vitality d20"
    sheet_type = Sheet
    record_types = (Reactor,)
    house_rules = HOUSE_RULES
    item_kinds = equipment.ITEM_KINDS
    concepts = tuple(PROFESSIONS)
    bonus_names = throws.BONUS_NAMES
    save_names = SAVES
    damage_kinds = tuple(health.DAMAGE_KINDS)
    healing_kinds = tuple(health.HEALING_KINDS)
    effect_terms = ("hit", "damage", "checks", "saves", "AC", *ABILITIES)

    # Reference data

    @property
    def catalogue(self) -> Catalogue[UsableItem]:
        return equipment.get_catalogue(self.context)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries()

    # Characters

    def get_stats(self, character: VitalityCharacter) -> VitalityStats:
        return VitalityStats(character, self.context)

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return creation.create_character(self.context, concept)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: VitalityCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: VitalityCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: VitalityCharacter) -> Mapping[str, str]:
        return editing.get_field_values(self.get_stats(character))

    def set_field(self, character: VitalityCharacter, field_name: str, text: str) -> None:
        editing.set_field(self.get_stats(character), field_name, text)

    # Throws

    def get_bonus(self, character: VitalityCharacter, name: str) -> int:
        return throws.get_bonus(self.get_stats(character), name)

    def list_throw_names(self, character: VitalityCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: VitalityCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        return throws.resolve_throw(self.get_stats(character), throw)

    def roll_save(self, character: VitalityCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def list_opponent_names(self) -> Sequence[str]:
        return list(FOE_TEMPLATES)

    def create_opponent(self, name: str) -> VitalityCharacter:
        return foes.create_opponent(self.context, name)

    def resolve_negotiation(
        self, character: VitalityCharacter, leader: VitalityCharacter | None, modifier: int
    ) -> NegotiationResult:
        return negotiation.resolve_negotiation(self.get_stats(character), leader, modifier)

    # Attacks and health

    def expand_weapon_name(self, character: VitalityCharacter, query: str) -> str:
        return expand_weapon_name(self.get_stats(character), query)

    def list_weapon_names(self, character: VitalityCharacter) -> Sequence[str]:
        return list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: VitalityCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return list_attack_modes(self.get_stats(character), weapon_name)

    def list_attack_options(self, character: VitalityCharacter) -> Sequence[AttackOption]:
        return tactics.list_attack_options(self.get_stats(character))

    def estimate_damage(
        self, character: VitalityCharacter, option: AttackOption, target: VitalityCharacter
    ) -> float:
        return tactics.estimate_damage(self.get_stats(character), option, self.get_stats(target))

    def resolve_attack(
        self, character: VitalityCharacter, attack: AttackParameters[Sheet]
    ) -> ActionResult:
        return resolve_attack(self.get_stats(character), attack)

    def apply_damage(self, character: VitalityCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount, kind)

    def apply_healing(self, character: VitalityCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount, kind)

    def apply_rest(self, character: VitalityCharacter, days: int, minutes: int) -> Text:
        return recovery.apply_rest(self.get_stats(character), days, minutes)

    def needs_first_aid(self, character: VitalityCharacter) -> bool:
        return self.get_stats(character).is_dying

    def give_first_aid(
        self, patient: VitalityCharacter, medics: Sequence[VitalityCharacter]
    ) -> Text:
        return recovery.give_first_aid(self.get_stats(patient), map(self.get_stats, medics))

    # Combat

    def list_dropped_weapons(self, foe: VitalityCharacter) -> Sequence[str]:
        return foes.list_dropped_weapons(foe.sheet, self.catalogue)

    def list_foe_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return combat.enter_combat(self.context, joining, present)

    def format_initiative(self, initiative: int) -> str:
        return format_initiative(initiative)

    def format_defence(self, character: VitalityCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[Text]:
        return combat.end_round(self.context, combatants)

    def leave_combat(self, character: VitalityCharacter) -> None:
        combat.leave_combat(self.get_stats(character))

    # Equipment

    def use_item(
        self, character: VitalityCharacter, item: Item, target: VitalityCharacter
    ) -> ActionResult | None:
        self.get_stats(character).require_able()
        return consume_item(character, item)

    # Advancement

    def get_xp_value(self, foe: VitalityCharacter, defeat_type: DefeatType) -> int:
        return advancement.get_xp_value(self.get_stats(foe))

    def award_xp(self, characters: Sequence[VitalityCharacter], amount: int) -> list[Text]:
        return [advancement.award_xp(self.get_stats(character), amount) for character in characters]

    def can_level_up(self, character: VitalityCharacter) -> bool:
        return advancement.can_level_up(self.get_stats(character))

    def level_up(self, character: VitalityCharacter) -> Wizard[ActionResult]:
        return advancement.level_up(self.get_stats(character))

    def advance_to_level(self, character: VitalityCharacter, level: int) -> Wizard[None]:
        return advancement.advance_to_level(self.get_stats(character), level)
