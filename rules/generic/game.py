"""The `Game` implementation of the generic game, which delegates to the other modules."""

from collections.abc import Collection, Mapping, Sequence

from rules.actions import UserAction
from rules.core.attack_options import AttackOption
from rules.core.capabilities import Advancement, CustomBonuses, Equipment, Experience, Negotiation
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant
from rules.core.consumables import consume_item
from rules.core.currency import Currency
from rules.core.foe_weapons import list_manufactured_weapons
from rules.core.game import Game
from rules.core.initiative import format_initiative
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.generic import (
    advancement,
    attack,
    creation,
    display,
    editing,
    equipment,
    foes,
    health,
    loadout,
    lookup,
    manual_entry,
    tactics,
    throws,
)
from rules.generic.bonuses import EFFECT_TERMS
from rules.generic.house_rules import CURRENCY, HOUSE_RULES
from rules.generic.sheet import GenericCharacter, Sheet
from rules.generic.stats import GenericStats
from rules.markdown import Text


class Generic(Game[Sheet], CustomBonuses[Sheet], Experience[Sheet], Equipment[Sheet]):
    """For a group that plays any other game, or only wants dice and a shared inventory."""

    key = "generic"
    title = "Generic"
    sheet_type = Sheet
    house_rules = HOUSE_RULES
    item_kinds = equipment.ITEM_KINDS
    effect_terms = EFFECT_TERMS
    unknown_field_hint = editing.UNKNOWN_FIELD_HINT
    forecast_tactics = (
        "Everyone makes their best attack on a random enemy who is still fighting. Hidden foes "
        "join in. Nobody heals, and only foes die."
    )
    missing_capability_messages = {
        Advancement: f"This game has no levels. Raise numbers with {UserAction.EDIT_CHARACTER}.",
        Negotiation: f"This game has no rule for negotiation. Use {UserAction.THROW} instead.",
    }

    # Reference data

    @property
    def catalogue(self) -> Catalogue[Item]:
        return equipment.get_catalogue(self.context)

    @property
    def currency(self) -> Currency:
        return CURRENCY.get_value(self.context.house_rules)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries(self.context.house_rules)

    # Characters

    def get_stats(self, character: GenericCharacter) -> GenericStats:
        return GenericStats(character, self.context)

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return creation.create_character(self.context)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: GenericCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: GenericCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: GenericCharacter) -> Mapping[str, str]:
        return editing.FIELDS.get_values(self.get_stats(character))

    def can_player_edit(self, field_name: str) -> bool:
        return field_name != editing.XP_FIELD_NAME

    def set_field(self, character: GenericCharacter, field_name: str, text: str) -> None:
        editing.FIELDS.set_value(self.get_stats(character), field_name, text)

    def award_xp(self, characters: Sequence[GenericCharacter], amount: int) -> list[Text]:
        return [advancement.award_xp(character, amount) for character in characters]

    def use_item(
        self, character: GenericCharacter, item: Item, target: GenericCharacter
    ) -> ActionResult | None:
        self.get_stats(character).require_able()
        return consume_item(character, item)

    # Throws

    def list_custom_bonus_names(self, character: GenericCharacter) -> Collection[str]:
        return character.sheet.bonuses.keys()

    def find_custom_bonus(self, character: GenericCharacter, name: str) -> int | None:
        return self.get_stats(character).find_bonus(name)

    def list_throw_names(self, character: GenericCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: GenericCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        return throws.resolve_throw(self.get_stats(character), throw)

    def roll_save(self, character: GenericCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def create_opponent(self, name: str) -> GenericCharacter:
        return foes.create_opponent(name)

    # Attacks and health

    def expand_weapon_name(self, character: GenericCharacter, query: str) -> str:
        return loadout.expand_weapon_name(self.get_stats(character), query)

    def list_weapon_names(self, character: GenericCharacter) -> Sequence[str]:
        return loadout.list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: GenericCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return ()

    def list_attack_options(self, character: GenericCharacter) -> Sequence[AttackOption]:
        return tactics.list_attack_options(self.get_stats(character))

    def estimate_damage(
        self, character: GenericCharacter, option: AttackOption, target: GenericCharacter
    ) -> float:
        return tactics.estimate_damage(self.get_stats(character), option, self.get_stats(target))

    def resolve_attack(
        self, character: GenericCharacter, parameters: AttackParameters[Sheet]
    ) -> ActionResult:
        return attack.resolve_attack(self.get_stats(character), parameters)

    def apply_damage(self, character: GenericCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount)

    def apply_healing(self, character: GenericCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount)

    def apply_rest(self, character: GenericCharacter, days: int, minutes: int) -> Text:
        return health.apply_rest(self.get_stats(character), days, minutes)

    # Combat

    def list_foe_names(self) -> Sequence[str]:
        return (foes.EXAMPLE_STAT_LINE,)

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def list_dropped_weapons(self, foe: GenericCharacter) -> Sequence[str]:
        return list_manufactured_weapons(foe.sheet.attack_names, self.catalogue)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return throws.roll_initiative(self.context, joining, present)

    def format_initiative(self, initiative: int) -> str:
        return format_initiative(initiative)

    def format_defence(self, character: GenericCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[Text]:
        return health.end_round(self.get_stats(combatant.character) for combatant in combatants)
