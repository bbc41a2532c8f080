"""The components of attacks, turns, declarations and the start and end of a combat."""

from typing import Literal

from cogs.ui.components import ComponentId
from rules.core.combat_state import Stance

type Settlement = Literal["", "peace", "won over"]
"""What became of the foes who are still standing. If empty, they count for nothing."""
type OverrideKey = Literal["", "Hit", "Miss", "Half damage"]
"""The outcome that the GM imposes on an attack. If empty, a modal holds the changes."""


class FoeFormId(ComponentId, key="fight.start"):
    is_ambush: bool
    leader_id: int
    """The character to suggest as the foe, or 0."""


class StartCombatId(ComponentId, key="fight.begin"):
    is_ambush: bool


class StartEncounterId(ComponentId, key="foes.start"):
    encounter_key: str


class ForecastEncounterId(ComponentId, key="foes.odds"):
    encounter_key: str


class TrackerId(ComponentId, key="tracker"):
    """Rebuilds a round card."""

    combat_id: int
    card_number: int = 0


class CardAttackId(ComponentId, key="card.attack"):
    turn_token: str


class CardTargetId(ComponentId, key="card.target"):
    menu_offset: int
    turn_token: str


class CardDetailsId(ComponentId, key="card.details"):
    combat_id: int
    page_number: int = 0
    """As for `GmTrackerId`."""


class GmTrackerId(ComponentId, key="tracker.gm"):
    combat_id: int
    page_number: int = 0
    """0 opens the first page as a new message. Its own buttons count from 1."""


class OpenActionMenuId(ComponentId, key="act"):
    combat_id: int


class TurnAttackId(ComponentId, key="strike"):
    attacker_id: int
    attack_token: str
    target_id: int = 0
    """0 if no target is chosen. A menu has its negated offset here."""


class RepeatAttackId(ComponentId, key="attack"):
    entry_number: int


class LegacyRerollAttackId(ComponentId, key="reroll.attack"):
    """On messages that predate `RerollAttackId`."""

    entry_number: int


class RerollAttackId(ComponentId, key="reroll.attack.part"):
    entry_number: int
    action_index: int = 0
    roll_index: int = 0


class RerollInitiativeId(ComponentId, key="reroll.initiative"):
    combat_id: int
    entry_number: int
    character_id: int
    """0 for the active character of whoever clicks."""


class ChooseAdjustmentId(ComponentId, key="adjust"):
    entry_number: int
    attack_index: int = -1
    """Negative if no attack is chosen."""


class AdjustmentFormId(ComponentId, key="adjust.ask"):
    entry_number: int
    attack_index: int


class AdjustAttackId(ComponentId, key="adjust.do"):
    entry_number: int
    attack_index: int
    override_key: OverrideKey


class EndTurnsId(ComponentId, key="fight.pass"):
    turn_token: str


class EndCharacterTurnId(ComponentId, key="fight.done"):
    character_id: int
    turn_token: str


class DelayTurnsId(ComponentId, key="fight.delay"):
    turn_token: str


class PlayGmTurnsId(ComponentId, key="fight.foes"):
    turn_token: str


class OpenOrdersId(ComponentId, key="orders"):
    combat_id: int


class SelectOrderedFoeId(ComponentId, key="orders.foe"):
    combat_id: int
    menu_offset: int


class OrderTargetId(ComponentId, key="orders.target"):
    combat_id: int
    foe_id: int
    """0 for all foes, as in the other orders."""
    menu_offset: int


class OrderWeaponId(ComponentId, key="orders.weapon"):
    combat_id: int
    foe_id: int


class OrderStanceId(ComponentId, key="orders.stance"):
    combat_id: int
    foe_id: int
    stance: Stance
    """If empty, every order is cleared."""


class DeclareId(ComponentId, key="declare"):
    turn_token: str


class DeclareForId(ComponentId, key="declare.for"):
    menu_offset: int
    turn_token: str


class RepeatDeclarationId(ComponentId, key="declare.again"):
    turn_token: str


class DeclareForFoesId(ComponentId, key="declare.foes"):
    turn_token: str


class ResolveRoundId(ComponentId, key="declare.resolve"):
    turn_token: str


class ReviewCombatId(ComponentId, key="fight.review"):
    combat_id: int


class ReviewSettlementId(ComponentId, key="fight.parley"):
    combat_id: int
    settlement: Settlement


class CombatXpFormId(ComponentId, key="fight.xp"):
    combat_id: int
    xp: int


class CombatLootFormId(ComponentId, key="fight.loot.form"):
    """Opens the form that adds loot to the hold after a combat."""


class AddCombatLootId(ComponentId, key="fight.loot"):
    """The form that adds loot to the hold after a combat."""


class EndCombatId(ComponentId, key="fight.end"):
    combat_id: int
    xp: int
    settlement: Settlement = ""
