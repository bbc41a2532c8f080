"""What a journal entry stores so that its command can be repeated, adjusted or re-rolled."""

import json
from collections.abc import Sequence
from typing import ClassVar, get_args

from pydantic import Field

from bot.journal import JournalEntry
from bot.models import ApprovalArguments
from rules.core.character import Effect
from rules.core.context import RollKind
from rules.core.models import StoredModel
from rules.core.parameters import AttackOverride
from rules.dice.rng import Faces


class JournalRequest(StoredModel):
    """A member of a tagged union. It is stored as a JSON object whose only key is `kind`."""

    kind: ClassVar[str]

    def serialize(self) -> str:
        return f'{{"{self.kind}":{self.model_dump_json(exclude_defaults=True)}}}'


class OwnRoll(StoredModel):
    """One character's roll, as a slice of the `faces` of a `RecordedAction`."""

    character_id: int = Field(alias="character")
    roll_kind: RollKind = Field(alias="for")
    sides: int
    offset: int
    count: int


class RecordedAction(StoredModel):
    """The dice of one action, from which it can be replayed."""

    faces: Faces = Field(default_factory=dict)
    own_rolls: list[OwnRoll] = Field(default_factory=list)
    """The rolls on which a re-roll can be spent."""
    rerolls: list[OwnRoll] = Field(default_factory=list)
    """The rolls that have been replaced. Each replay spends a re-roll for each of them."""

    def can_reroll(self, roll: OwnRoll) -> bool:
        """Return whether `roll`, one of `own_rolls`, can still be replaced."""
        return roll not in self.rerolls


class RerollableRequest(JournalRequest):
    """A request whose actions can be replayed with some of their dice replaced."""

    def list_actions(self) -> Sequence[RecordedAction]:
        raise NotImplementedError


class SingleActionRequest(RerollableRequest, RecordedAction):
    def list_actions(self) -> Sequence[RecordedAction]:
        return [self]


class RollRequest(JournalRequest):
    """A roll of dice notation, which the entry itself holds."""

    kind = "roll"

    macro_owner_id: int = Field(alias="macro_owner")
    label: str = ""


class ThrowRecord(SingleActionRequest, ApprovalArguments):
    """The parameters of one throw or negotiation."""

    kind = "throw"
    approval_key = "Throw"

    character_id: int = Field(alias="thrower")
    throw_name: str = Field(alias="what")
    """Empty for a negotiation."""
    modifier: int = 0
    difficulty: int | None = None
    opponent_name: str | None = Field(default=None, alias="against")
    opposing_name: str | None = Field(default=None, alias="opposing")
    manual_roll: int | None = Field(default=None, alias="rolled")
    is_reroll: bool = Field(default=False, alias="rerolled")
    """Set only in entries that predate `rerolls`."""
    request_id: int = Field(default=0, alias="request")
    """The GM's throw request that it answers, or 0."""

    @property
    def is_negotiation(self) -> bool:
        return not self.throw_name


class DamageRecord(SingleActionRequest):
    """The parameters of damage that is dealt by hand."""

    kind = "damage"

    target_ids: list[int] = Field(alias="targets")
    amount_text: str = Field(alias="amount")
    damage_kind: str | None = None
    save_name: str | None = Field(default=None, alias="save")
    save_halves: bool = True


class EffectRecord(SingleActionRequest):
    """The parameters of an effect that the GM starts."""

    kind = "effect"

    target_ids: list[int] = Field(alias="targets")
    effect: Effect
    save_name: str | None = Field(default=None, alias="save")


class ItemUseRecord(SingleActionRequest):
    """The parameters of one use of an item."""

    kind = "item.use"

    character_id: int = Field(alias="character")
    item_name: str = Field(alias="item")
    patient_id: int = Field(alias="patient")


class TreatmentRecord(RecordedAction):
    patient_id: int = Field(alias="patient")


class FirstAidBatch(RerollableRequest):
    """First aid for several patients, in the order that it was given."""

    kind = "first.aid"

    treatments: list[TreatmentRecord]

    def list_actions(self) -> Sequence[RecordedAction]:
        return self.treatments


class InitiativeReroll(JournalRequest):
    """Marks the re-roll of one character's initiative, so that it is not repeated."""

    kind = "initiative"

    character_id: int = Field(alias="character")


class AttackRecord(RecordedAction):
    """The parameters, dice and outcome of one attack."""

    attacker_id: int = Field(alias="attacker")
    target_ids: list[int] = Field(alias="targets")
    weapon: str | None = None
    modes: list[str] = Field(default_factory=list)
    modifier: int = 0
    distance: int | None = None
    manual_roll: int | None = Field(default=None, alias="rolled")
    override: AttackOverride | None = Field(default=None, alias="verdict")
    is_automatic: bool = Field(default=False, alias="automatic")
    """Whether the bot played the turn, with the default tactics."""
    is_reroll: bool = Field(default=False, alias="rerolled")
    """Set only in entries that predate `rerolls`."""
    round: int | None = None
    """None outside a combat."""
    outcome: str = ""
    """Rendered markup."""
    ended_turn_ids: list[int] = Field(default_factory=list, alias="ends_turns")
    """The characters whose turns ended with it, even if they had attacks left."""
    pending_attack_faces: Faces = Field(default_factory=dict)
    """The dice of the earlier attacks on the attacker that were waiting for this action."""
    round_end_faces: Faces = Field(default_factory=dict, alias="faces_after")
    """The dice of the round's end, if that followed."""

    def can_reroll(self, roll: OwnRoll) -> bool:
        """A roll can't be replaced if `override` makes the attack miss with any dice."""
        return self.override != "miss" and super().can_reroll(roll)


class TurnChange(StoredModel):
    """Some combatants' turns were ended or delayed."""

    character_ids: list[int] = Field(alias="characters")
    round: int
    is_delay: bool = Field(default=False, alias="delayed")
    is_flight: bool = False
    """Whether the combatants fled, which also ends their turns."""
    round_end_faces: Faces = Field(default_factory=dict, alias="faces_after")
    """The dice of the round's end, if that followed."""


class AttackBatch(RerollableRequest):
    """Steps of a combat, in the order that they were taken."""

    kind = "attack"

    steps: list[AttackRecord | TurnChange] = Field(alias="orders")
    is_adjusted: bool = Field(default=False, alias="adjusted")
    has_later_changes: bool = False
    """Whether an adjustment replayed or suspended changes that followed the adjusted entry."""

    def list_attacks(self) -> list[AttackRecord]:
        return [step for step in self.steps if isinstance(step, AttackRecord)]

    def list_actions(self) -> Sequence[RecordedAction]:
        """Return the attacks, or none if later changes make it too late for a re-roll."""
        return [] if self.has_later_changes else self.list_attacks()


class TurnAdvance(JournalRequest):
    """Marks the change that a combat made by itself, in advancing after an undo or a redo."""

    kind = "advance"


SERIALIZED_TURN_ADVANCE = TurnAdvance().serialize()


class PreparationChoice(JournalRequest):
    """Marks the choice of a preparation, after which the player is shown those of the foes."""

    kind = "preparation"


class XpRefundOffer(JournalRequest):
    """The XP that goes with money which the GM has taken away, and which can be deducted too."""

    kind = "xp.offer"

    character_ids: list[int] = Field(alias="characters")
    xp: int


class XpRefund(JournalRequest):
    """The deduction of the XP of an `XpRefundOffer`."""

    kind = "xp.refund"

    offer_entry_number: int = Field(alias="offer")


type AnyRequest = (
    RollRequest
    | ThrowRecord
    | DamageRecord
    | EffectRecord
    | ItemUseRecord
    | FirstAidBatch
    | InitiativeReroll
    | AttackBatch
    | TurnAdvance
    | PreparationChoice
    | XpRefundOffer
    | XpRefund
)

REQUEST_TYPES_BY_KIND: dict[str, type[AnyRequest]] = {
    request_type.kind: request_type for request_type in get_args(AnyRequest.__value__)
}


def parse_request(entry: JournalEntry) -> AnyRequest | None:
    """Return the request of `entry`, as the member of the union that its tag selects."""
    if not entry.request:
        return None
    [(kind, fields)] = json.loads(entry.request).items()
    return REQUEST_TYPES_BY_KIND[kind].model_validate(fields)
