"""/throw and /negotiate."""

from discord import app_commands

from bot.journal_requests import ThrowRecord
from bot.services import throw_requests, throws
from bot.services.context import CommandContext
from bot.services.throws import ThrowConsentRequest, ThrowOutcome
from cogs.component_ids.combat import FoeFormId, ReviewSettlementId
from cogs.component_ids.rolls import LegacyRerollThrowId, RerollThrowId, ThrowId
from cogs.dispatch.decorators import REQUIRED_CAPABILITY, write_command
from cogs.dispatch.handlers import BaseCog, approval_handler, write_component
from cogs.options import (
    ManualRollOption,
    ModifierOption,
    OpponentOption,
    OwnCharacterOption,
    ThrowOption,
    VisibilityOption,
)
from cogs.shared.approvals import build_consent_reply
from cogs.shared.rerolls import add_reroll_buttons, build_reroll_reply
from cogs.ui.reply import Button, Reply
from cogs.ui.results import build_result_reply
from rules.core.capabilities import Negotiation
from rules.core.character import Character
from rules.core.results import NegotiationResult


class ThrowCog(BaseCog):
    @app_commands.command(name="throw")
    @app_commands.rename(throw_name="what", opponent="against", manual_roll="rolled")
    @write_command
    def make_throw(
        self,
        context: CommandContext,
        throw_name: ThrowOption,
        modifier: ModifierOption = 0,
        difficulty: ModifierOption | None = None,
        opponent: OpponentOption | None = None,
        opposing: ThrowOption | None = None,
        character: OwnCharacterOption | None = None,
        visibility: VisibilityOption = "public",
        manual_roll: ManualRollOption | None = None,
    ) -> Reply:
        """Throw for an attribute, a skill, a save or a power.

        Args:
            throw_name: Such as DEX, poison or stealth
            modifier: A bonus or penalty to the roll
            difficulty: How much harder it is; in some games the DC, or the Effect that you aim for
            opponent: Who opposes it, or whom a power is used on
            opposing: What they throw, if it is not the same thing
            character: Who throws. Your active character, if not given
            visibility: private: only you see it. gm: only the GM does
            manual_roll: What your real dice showed
        """
        record = throws.build_throw_record(
            context,
            character,
            throw_name,
            modifier=modifier,
            difficulty=difficulty,
            opponent_name=opponent,
            opposing_name=opposing,
            manual_roll=manual_roll,
        )
        reply = build_throw_reply(context, throws.attempt_throw(context, record))
        if not reply.approval_id:  # a request must be public, for its approver to see it
            reply.visibility = visibility
            reply.is_revealable = True
        return reply

    @write_component(ThrowId)
    def on_throw_click(self, context: CommandContext, component: ThrowId) -> Reply:
        throw_name = component.throw_name or context.interaction.submitted_values[0]
        record = ThrowRecord(character_id=component.character_id, throw_name=throw_name)
        return build_throw_reply(context, throws.attempt_throw(context, record))

    @write_component(RerollThrowId)
    def on_reroll_click(self, context: CommandContext, button: RerollThrowId) -> Reply:
        return _reroll_throw(context, button)

    @write_component(LegacyRerollThrowId)
    def on_legacy_reroll_click(self, context: CommandContext, button: LegacyRerollThrowId) -> Reply:
        return _reroll_throw(context, RerollThrowId(button.entry_number))

    @approval_handler(ThrowRecord)
    def approve_throw(self, context: CommandContext, record: ThrowRecord) -> Reply:
        return build_throw_reply(context, throws.execute_throw(context, record))

    @app_commands.command(name="negotiate", extras={REQUIRED_CAPABILITY: Negotiation})
    @app_commands.rename(leader="against")
    @write_command
    def make_negotiation(
        self,
        context: CommandContext,
        leader: OpponentOption | None = None,
        modifier: ModifierOption = 0,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Try to talk the other side round.

        Args:
            leader: Their leader: a character, a creature, or the number that they throw against
            modifier: A bonus or penalty to your roll
            character: Who speaks. Your active character, if not given
        """
        outcome = throws.attempt_negotiation(context, character, leader, modifier)
        return build_throw_reply(context, outcome)


def _reroll_throw(context: CommandContext, button: RerollThrowId) -> Reply:
    def replay_throw(record: ThrowRecord) -> Reply:
        if record.request_id:
            throw_requests.record_answer(context, record)
        reply = build_throw_reply(context, throws.execute_throw(context, record))
        if record.request_id:
            reply.request = record  # the live message of the throw request reads it
        return reply

    return build_reroll_reply(context, button, ThrowRecord, replay_throw)


def build_throw_reply(
    context: CommandContext, outcome: ThrowOutcome | ThrowConsentRequest
) -> Reply:
    if isinstance(outcome, ThrowConsentRequest):
        action = t"{outcome.record.throw_name} on {outcome.patient.name}"
        return build_consent_reply(
            outcome.approval, t"**{outcome.character.name} asks to try {action}**"
        )
    reply = build_result_reply(outcome.result, is_redacted=True)
    if outcome.secret_creature:
        reply.subjects = [outcome.secret_creature]
    if isinstance(outcome.result, NegotiationResult):
        reply.components += _build_negotiation_buttons(context, outcome.result, outcome.opponent)
    return add_reroll_buttons(context, reply, outcome.record, RerollThrowId)


def _build_negotiation_buttons(
    context: CommandContext, result: NegotiationResult, leader: Character | None
) -> list[Button]:
    """Return the button that ends this channel's combat, or that starts one, if either follows."""
    attitude = result.attitude
    if combat := context.combats.get_current():
        if attitude == "won over" or attitude == "peace":
            label = (
                "End the fight: won over" if attitude == "won over" else "End the fight: they leave"
            )
            return [Button(label, ReviewSettlementId(combat.state.id, attitude), "success")]
    elif attitude in {"attack", "ambush"}:
        is_ambush = attitude == "ambush"
        label = "Start the fight, by surprise" if is_ambush else "Start the fight"
        return [Button(label, FoeFormId(is_ambush, leader.id if leader else 0), "danger")]
    return []
