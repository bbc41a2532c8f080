"""Traveller's implementation of `Game`, which delegates to the other modules."""

from collections.abc import Hashable, Mapping, Sequence

from rules.actions import UserAction
from rules.core.attack_options import AttackOption
from rules.core.capabilities import Advancement, Equipment, Experience, FirstAid, Negotiation
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant
from rules.core.game import Game
from rules.core.morale import MoraleCheck
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult, NegotiationResult
from rules.core.round_events import RoundEvent
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.markdown import Text
from rules.traveller import (
    combat,
    creation,
    display,
    editing,
    foes,
    health,
    loadout,
    lookup,
    manual_entry,
    morale,
    negotiation,
    recovery,
    tactics,
    throws,
)
from rules.traveller.attack import list_attack_modes, list_weapon_names, resolve_attack
from rules.traveller.characteristics import CHARACTERISTICS, PHYSICAL_CHARACTERISTICS
from rules.traveller.equipment import ITEM_KINDS
from rules.traveller.house_rules import HOUSE_RULES
from rules.traveller.sheet import Sheet, TravellerCharacter
from rules.traveller.stats import TravellerStats
from rules.traveller.tables import CAREERS

_NO_ADVANCEMENT_MESSAGE = (
    f"Traveller has no XP or levels. The GM can change a skill with {UserAction.EDIT_CHARACTER}."
)


class Traveller(Game[Sheet], Equipment[Sheet], FirstAid[Sheet], Negotiation[Sheet]):
    """Book 1 of Classic Traveller, with the careers of Citizens of the Imperium."""

    key = "traveller"
    title = "Traveller"
    sheet_type = Sheet
    house_rules = HOUSE_RULES
    item_kinds = ITEM_KINDS
    concepts = tuple(CAREERS)
    bonus_names = throws.BONUS_NAMES
    save_names = tuple(CHARACTERISTICS)
    damage_kinds = health.DAMAGE_KINDS
    healing_kinds = PHYSICAL_CHARACTERISTICS
    effect_terms = ("hit", "damage", "defence", "throws")
    can_die_in_creation = True
    missing_capability_messages = {
        Experience: _NO_ADVANCEMENT_MESSAGE,
        Advancement: _NO_ADVANCEMENT_MESSAGE,
    }

    # Reference data

    @property
    def catalogue(self) -> Catalogue[Item]:
        return loadout.get_catalogue(self.context)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries()

    # Characters

    def get_stats(self, character: TravellerCharacter) -> TravellerStats:
        return TravellerStats(character, self.context)

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return creation.create_character(self.context, concept)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: TravellerCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: TravellerCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: TravellerCharacter) -> Mapping[str, str]:
        return editing.get_field_values(self.get_stats(character))

    def set_field(self, character: TravellerCharacter, field_name: str, text: str) -> None:
        editing.set_field(self.get_stats(character), field_name, text)

    def equip_item(self, character: TravellerCharacter, item: Item, key: str) -> None:
        super().equip_item(character, item, key)
        loadout.reset_wielded_weapon(character.sheet, item)

    # Throws

    def get_bonus(self, character: TravellerCharacter, name: str) -> int:
        return throws.get_bonus(self.get_stats(character), name)

    def list_throw_names(self, character: TravellerCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: TravellerCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        return throws.resolve_throw(self.get_stats(character), throw)

    def roll_save(self, character: TravellerCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def list_opponent_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_opponent(self, name: str) -> TravellerCharacter:
        return foes.create_opponent(self.context, name)

    def resolve_negotiation(
        self, character: TravellerCharacter, leader: TravellerCharacter | None, modifier: int
    ) -> NegotiationResult:
        return negotiation.resolve_negotiation(self.get_stats(character), leader, modifier)

    # Attacks and health

    def list_weapon_names(self, character: TravellerCharacter) -> Sequence[str]:
        return list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: TravellerCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return list_attack_modes(self.get_stats(character), weapon_name)

    def list_attack_options(self, character: TravellerCharacter) -> Sequence[AttackOption]:
        return tactics.list_attack_options(self.get_stats(character))

    def estimate_damage(
        self, character: TravellerCharacter, option: AttackOption, target: TravellerCharacter
    ) -> float:
        return tactics.estimate_damage(self.get_stats(character), option, self.get_stats(target))

    def get_estimate_state(
        self, character: TravellerCharacter, target: TravellerCharacter
    ) -> Hashable:
        state = tactics.get_estimate_state(self.get_stats(character), self.get_stats(target))
        return super().get_estimate_state(character, target), state

    def resolve_attack(
        self, character: TravellerCharacter, attack: AttackParameters[Sheet]
    ) -> ActionResult:
        return resolve_attack(self.get_stats(character), attack)

    def apply_damage(self, character: TravellerCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount, kind)

    def apply_healing(self, character: TravellerCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount, kind)

    def apply_rest(self, character: TravellerCharacter, days: int, minutes: int) -> Text:
        return recovery.apply_rest(self.get_stats(character), days, minutes)

    def needs_first_aid(self, character: TravellerCharacter) -> bool:
        return recovery.needs_first_aid(self.get_stats(character))

    def give_first_aid(
        self, patient: TravellerCharacter, medics: Sequence[TravellerCharacter]
    ) -> Text:
        return recovery.give_first_aid(self.get_stats(patient), map(self.get_stats, medics))

    # Combat

    def list_foe_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return combat.enter_combat(self.context, joining, present)

    def is_in_combat(self, character: TravellerCharacter) -> bool:
        return character.sheet.zero_count == 0  # A forecast calls it too often to build stats.

    def format_initiative(self, initiative: int) -> str:
        return "all act at once"

    def format_defence(self, character: TravellerCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def check_morale(self, side: Sequence[Combatant[Sheet]]) -> MoraleCheck | None:
        return morale.check_morale(self.context.dice, side)

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[RoundEvent]:
        return combat.end_round(self.context, combatants)

    def resolve_pending_attacks(self, combatants: Sequence[Combatant[Sheet]]) -> list[RoundEvent]:
        return combat.resolve_pending_attacks(self.context, combatants)

    def leave_combat(self, character: TravellerCharacter) -> None:
        combat.reset_combat_state(character.sheet)
