"""/damage, /heal and /rest, and the First aid button."""

from collections.abc import Collection
from functools import partial
from typing import Annotated, Literal

from discord import app_commands

from bot.journal_requests import DamageRecord, FirstAidBatch
from bot.services import health
from bot.services.context import CommandContext
from bot.services.recorded_actions import record_action
from bot.services.rolls import substitute_names
from bot.services.targets import resolve_controlled_targets
from cogs.component_ids.character import FirstAidId
from cogs.component_ids.rolls import RerollDamageId, RerollFirstAidId
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.options import AmountOption, SaveOption, TargetsOption
from cogs.shared.list_replies import build_list_reply
from cogs.shared.rerolls import add_reroll_buttons, build_reroll_reply
from cogs.ui.formatting import format_amount_breakdown, format_names
from cogs.ui.reply import Reply, UsedComponents
from rules.core.character import Character
from rules.markdown import Text, format_count

_MAX_NAMED_TARGETS = 4

DamageKindOption = Annotated[str, autocomplete_from(lambda context, _: context.game.damage_kinds)]
HealingKindOption = Annotated[str, autocomplete_from(lambda context, _: context.game.healing_kinds)]


class HealthCog(BaseCog):
    @app_commands.command(name="damage")
    @write_command
    def apply_damage(
        self,
        context: CommandContext,
        target: TargetsOption,
        amount: AmountOption,
        kind: DamageKindOption | None = None,
        save: SaveOption | None = None,
        on_save: Literal["half", "none"] = "half",
    ) -> Reply:
        """Deal damage by hand.

        Args:
            target: Who. Several, with commas: Bug 1-3, Dirk
            amount: A number, or dice that are rolled once for all
            kind: Such as non-lethal
            save: What each of them throws to avoid it
            on_save: How much they take if they make the save
        """
        record = DamageRecord(
            target_ids=[character.id for character in resolve_controlled_targets(context, target)],
            amount_text=substitute_names(context, amount),
            damage_kind=kind,
            save_name=save,
            save_halves=on_save == "half",
        )
        return _deal_damage(context, record)

    @write_component(RerollDamageId)
    def on_reroll_save_click(self, context: CommandContext, button: RerollDamageId) -> Reply:
        return build_reroll_reply(context, button, DamageRecord, partial(_deal_damage, context))

    @app_commands.command(name="heal")
    @write_command
    def apply_healing(
        self,
        context: CommandContext,
        target: TargetsOption,
        amount: AmountOption,
        kind: HealingKindOption | None = None,
    ) -> Reply:
        """Heal by hand. For a kit, see /gear use.

        Args:
            target: Who. Several, with commas, or party
            amount: A number, or dice that are rolled once for all
            kind: Which kind of damage to heal
        """
        change = health.apply_healing(context, target, amount, kind)
        targets = _format_targets(change.targets)
        return _build_reply(t"**{change.amount.value:,} healing for {targets}**", change)

    @app_commands.command(name="rest")
    @write_command
    def apply_rest(
        self,
        context: CommandContext,
        days: app_commands.Range[int, 0, 3_650] | None = None,
        minutes: app_commands.Range[int, 0, 1_440] = 0,
        target: TargetsOption | None = None,
    ) -> Reply:
        """Let time pass: wounds mend and effects run out.

        Args:
            days: How many. One, unless you give minutes
            minutes: For a shorter pause
            target: Who. If not given, your character or, for the GM, the whole party
        """
        if days is None:
            days = 0 if minutes else 1
        states = health.apply_rest(context, target, days, minutes)
        counts = {"day": days, "minute": minutes}
        duration = " and ".join(
            format_count(count, unit) for unit, count in counts.items() if count
        )
        headline = t"**{duration} of rest for {_format_targets(states)}**"
        return build_list_reply(headline, list(states.values()), is_redacted=True)

    @write_component(FirstAidId)
    def on_first_aid_click(self, context: CommandContext, _: FirstAidId) -> Reply:
        reply = _give_first_aid(context, health.plan_first_aid(context))
        party = context.roster.include_followers(context.roster.list_party())
        if not any(health.needs_first_aid(context, character) for character in party):
            reply.used_components = UsedComponents.CLICKED
        return reply

    @write_component(RerollFirstAidId)
    def on_reroll_first_aid_click(self, context: CommandContext, button: RerollFirstAidId) -> Reply:
        return build_reroll_reply(context, button, FirstAidBatch, partial(_give_first_aid, context))


def _deal_damage(context: CommandContext, record: DamageRecord) -> Reply:
    with record_action(context, record):
        change = health.apply_damage(
            context,
            [context.roster[target_id] for target_id in record.target_ids],
            record.amount_text,
            record.damage_kind,
            record.save_name,
            save_halves=record.save_halves,
        )
    kind_label = t" ({change.kind})" if change.kind else t""
    targets = _format_targets(change.targets)
    reply = _build_reply(t"**{change.amount.value:,} damage to {targets}**{kind_label}", change)
    return add_reroll_buttons(context, reply, record, RerollDamageId)


def _give_first_aid(context: CommandContext, batch: FirstAidBatch) -> Reply:
    results = health.give_first_aid(context, batch)
    patients = [context.roster[treatment.patient_id] for treatment in batch.treatments]
    headline = t"**First aid for {_format_targets(patients)}**"
    reply = build_list_reply(headline, results)
    return add_reroll_buttons(context, reply, batch, RerollFirstAidId)


def _format_targets(targets: Collection[Character]) -> Text:
    return (
        format_names(targets)
        if len(targets) <= _MAX_NAMED_TARGETS
        else f"{len(targets)} characters"
    )


def _build_reply(headline: Text, change: health.HealthChange) -> Reply:
    return build_list_reply(
        headline,
        change.lines,
        summary=format_amount_breakdown(change.amount),
        details=change.save_breakdowns,
        is_redacted=True,
    )
