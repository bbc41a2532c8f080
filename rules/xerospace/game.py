"""Xerospace's implementation of `Game`, which delegates to the other modules."""

from collections.abc import Mapping, Sequence

from rules.actions import UserAction
from rules.core.capabilities import (
    Advancement,
    Experience,
    FirstAid,
    Negotiation,
    RiskyThrows,
    SimultaneousTurns,
)
from rules.core.catalogue import Catalogue, Item, LookupEntry
from rules.core.character import NewCharacter
from rules.core.combat_state import Combatant
from rules.core.game import Game
from rules.core.parameters import AttackParameters, ThrowParameters
from rules.core.results import ActionResult
from rules.core.round_events import RoundEvent
from rules.core.sheet_view import SheetView
from rules.core.wizard import Wizard
from rules.markdown import Text
from rules.xerospace import (
    advancement,
    combat,
    creation,
    declaration_wizard,
    declarations,
    display,
    editing,
    foes,
    health,
    lookup,
    manual_entry,
    preparation_round,
    recovery,
    round_resolver,
    throws,
)
from rules.xerospace.attack import (
    expand_weapon_name,
    list_attack_modes,
    list_weapon_names,
    resolve_attack,
)
from rules.xerospace.attack_modes import is_target_required
from rules.xerospace.equipment import BOOK_CATALOGUE
from rules.xerospace.house_rules import HOUSE_RULES
from rules.xerospace.sheet import DoublesPool, Sheet, XerospaceCharacter
from rules.xerospace.stats import XerospaceStats
from rules.xerospace.tables import ABILITIES, PSI_WOLVES, SKILLS, SUB_TRAITS, TRAITS, Resource


class Xerospace(
    Game[Sheet], SimultaneousTurns[Sheet], Advancement[Sheet], FirstAid[Sheet], RiskyThrows[Sheet]
):
    """Xerospace in one campaign."""

    key = "xerospace"
    title = "Xerospace"
    sheet_type = Sheet
    record_types = (DoublesPool,)
    house_rules = HOUSE_RULES
    concepts = ("Gator",)
    bonus_names = tuple(trait.lower() for trait in (*TRAITS, *SUB_TRAITS))
    save_names = tuple(SKILLS)
    damage_kinds = tuple(resource.value for resource in Resource)
    healing_kinds = tuple(kind.value for kind in health.HealingKind)
    effect_terms = ("hit", "damage", "throws", *TRAITS, *SUB_TRAITS, *ABILITIES)
    forecast_tactics = (
        "Everyone goes for a random enemy who is still fighting. Psi-Wolves keep to their routine, "
        "and Gators prepare and make their three best attacks. Nobody recovers."
    )
    missing_capability_messages = {
        Experience: (
            f"Xerospace has doubles in place of XP. Share them with {UserAction.SHARE_POOL}."
        ),
        Negotiation: (
            f"Xerospace settles talk with a skill. Try {UserAction.THROW} Charm, or Bluff."
        ),
    }
    can_first_aid_harm = True

    # Reference data

    @property
    def catalogue(self) -> Catalogue[Item]:
        return self.context.get_catalogue(BOOK_CATALOGUE)

    def list_lookup_entries(self) -> Sequence[LookupEntry]:
        return lookup.list_entries()

    # Characters

    def get_stats(self, character: XerospaceCharacter) -> XerospaceStats:
        return XerospaceStats(character, self.context)

    def list_stats(self, characters: Sequence[XerospaceCharacter]) -> list[XerospaceStats]:
        """Return the stats of each of `characters`."""
        return [self.get_stats(character) for character in characters]

    def create_character(self, concept: str | None) -> Wizard[NewCharacter[Sheet]]:
        return creation.create_character(self.context)

    def enter_character_manually(self) -> Wizard[NewCharacter[Sheet]]:
        return manual_entry.enter_character(self.context)

    def format_summary(self, character: XerospaceCharacter) -> str:
        return display.format_summary(self.get_stats(character))

    def build_sheet_view(self, character: XerospaceCharacter) -> SheetView:
        return display.build_sheet_view(self.get_stats(character))

    def get_editable_fields(self, character: XerospaceCharacter) -> Mapping[str, str]:
        return editing.get_field_values(self.get_stats(character))

    def set_field(self, character: XerospaceCharacter, field_name: str, text: str) -> None:
        editing.set_field(self.get_stats(character), field_name, text)

    # Throws

    def get_bonus(self, character: XerospaceCharacter, name: str) -> int:
        return self.get_stats(character).get_trait_score(name.title())

    def list_throw_names(self, character: XerospaceCharacter) -> Sequence[str]:
        return throws.list_throw_names(self.get_stats(character))

    def resolve_throw(
        self, character: XerospaceCharacter, throw: ThrowParameters[Sheet]
    ) -> ActionResult:
        return throws.resolve_throw(self.get_stats(character), throw)

    def roll_save(self, character: XerospaceCharacter, save_name: str) -> tuple[bool, Text]:
        return throws.roll_save(self.get_stats(character), save_name)

    def can_throw_harm(self, character: XerospaceCharacter, throw: ThrowParameters[Sheet]) -> bool:
        return throws.can_throw_harm(self.get_stats(character), throw)

    def list_opponent_names(self) -> Sequence[str]:
        return list(PSI_WOLVES)

    def create_opponent(self, name: str) -> XerospaceCharacter:
        return foes.create_opponent(name)

    # Attacks and health

    def expand_weapon_name(self, character: XerospaceCharacter, query: str) -> str:
        return expand_weapon_name(self.get_stats(character), query)

    def list_weapon_names(self, character: XerospaceCharacter) -> Sequence[str]:
        return list_weapon_names(self.get_stats(character))

    def list_attack_modes(
        self, character: XerospaceCharacter, weapon_name: str | None
    ) -> Sequence[str]:
        return list_attack_modes(self.get_stats(character))

    def is_target_required(self, modes: Sequence[str]) -> bool:
        return is_target_required(modes)

    def resolve_attack(
        self, character: XerospaceCharacter, attack: AttackParameters[Sheet]
    ) -> ActionResult:
        return resolve_attack(self.get_stats(character), attack)

    def apply_damage(self, character: XerospaceCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_damage(self.get_stats(character), amount, kind)

    def apply_healing(self, character: XerospaceCharacter, amount: int, kind: str | None) -> Text:
        return health.apply_healing(self.get_stats(character), amount, kind)

    def apply_rest(self, character: XerospaceCharacter, days: int, minutes: int) -> Text:
        return recovery.apply_rest(self.get_stats(character), days, minutes)

    def needs_first_aid(self, character: XerospaceCharacter) -> bool:
        return recovery.needs_first_aid(self.get_stats(character))

    def give_first_aid(
        self, patient: XerospaceCharacter, medics: Sequence[XerospaceCharacter]
    ) -> Text:
        return recovery.give_first_aid(self.get_stats(patient), self.list_stats(medics))

    # Combat

    def list_dropped_weapons(self, foe: XerospaceCharacter) -> Sequence[str]:
        return foes.list_dropped_weapons(foe.sheet)

    def list_foe_names(self) -> Sequence[str]:
        return foes.list_foe_names()

    def create_foe(self, description: str) -> tuple[str, NewCharacter[Sheet]]:
        return foes.create_foe(self.context, description)

    def enter_combat(
        self, joining: Sequence[Combatant[Sheet]], present: Sequence[Combatant[Sheet]]
    ) -> list[Text]:
        return combat.enter_combat(self.context, joining, present)

    def declare_turn(
        self, character: XerospaceCharacter, enemies: Sequence[XerospaceCharacter]
    ) -> Wizard[ActionResult]:
        return declaration_wizard.declare_turn(self.get_stats(character), self.list_stats(enemies))

    def roll_preparations(self, characters: Sequence[XerospaceCharacter]) -> None:
        preparation_round.roll_default_preparations(self.list_stats(characters))

    def roll_declared_preparation(
        self, character: XerospaceCharacter, result: ActionResult
    ) -> None:
        preparation_round.roll_declared_preparation(self.get_stats(character), result)

    def repeat_declaration(
        self, character: XerospaceCharacter, enemies: Sequence[XerospaceCharacter]
    ) -> ActionResult:
        return declarations.repeat_declaration(self.get_stats(character), self.list_stats(enemies))

    def is_in_combat(self, character: XerospaceCharacter) -> bool:
        """Equivalent to the base method, but builds no stats: a forecast calls it very often."""
        return character.sheet.state == "awake"

    def format_initiative(self, initiative: int) -> str:
        return "all at once"

    def format_defence(self, character: XerospaceCharacter) -> str:
        return display.format_defence(self.get_stats(character))

    def end_round(self, combatants: Sequence[Combatant[Sheet]]) -> list[RoundEvent]:
        return round_resolver.resolve_round(self.context, combatants)

    def leave_combat(self, character: XerospaceCharacter) -> None:
        combat.leave_combat(self.get_stats(character))

    # Advancement

    def can_level_up(self, character: XerospaceCharacter) -> bool:
        return advancement.can_level_up(self.get_stats(character))

    def level_up(self, character: XerospaceCharacter) -> Wizard[ActionResult]:
        return advancement.level_up(self.get_stats(character))

    def advance_to_level(self, character: XerospaceCharacter, level: int) -> Wizard[None]:
        return advancement.advance_to_level(self.get_stats(character), level)
