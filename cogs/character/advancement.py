"""/xp and /levelup."""

from discord import app_commands

from bot.models import WizardDraft
from bot.services import advancement
from bot.services.context import CommandContext
from cogs.component_ids.character import LevelUpId, RefundXpId
from cogs.dispatch.decorators import REQUIRED_CAPABILITY, write_command
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.dispatch.wizards import WizardDefinition
from cogs.options import AmountOption, OwnCharacterOption, ReasonOption, TargetsOption
from cogs.shared.awards import build_award_reply
from cogs.shared.sheet import build_level_up_buttons
from cogs.ui.formatting import format_amount_breakdown, format_reason
from cogs.ui.reply import Reply
from cogs.ui.results import build_result_reply
from rules.core.capabilities import Advancement, Experience
from rules.core.results import ActionResult


def _build_level_up_result(
    context: CommandContext, draft: WizardDraft, result: ActionResult
) -> Reply:
    buttons = build_level_up_buttons(context, [context.roster[draft.character_id]])
    return build_result_reply(result, buttons)


class AdvancementCog(BaseCog):
    level_up_wizard = WizardDefinition(
        advancement.LEVEL_UP_WIZARD_KEY,
        lambda draft: t"**{draft.name} goes up a level**",
        advancement.create_level_up_wizard,
        _build_level_up_result,
    )

    @app_commands.command(name="xp", extras={REQUIRED_CAPABILITY: Experience})
    @write_command
    def award_xp(
        self,
        context: CommandContext,
        amount: AmountOption,
        character: TargetsOption | None = None,
        reason: ReasonOption | None = None,
    ) -> Reply:
        """As GM, award experience.

        Args:
            amount: For each, such as 1.5k, or -500 to take back. In Blaster!, the ELs to share
            character: Who. The whole party, if not given
            reason: What for
        """
        award = advancement.award_xp(context, amount, character)
        headline = t"**{award.amount.value:,} {award.xp_name}**{format_reason(reason)}"
        return build_award_reply(
            context,
            [headline, *format_amount_breakdown(award.amount)],
            award.lines,
            award.recipients,
        )

    @write_component(RefundXpId)
    def on_refund_click(self, context: CommandContext, button: RefundXpId) -> Reply:
        refund, award = advancement.refund_xp(context, button.offer_entry_number)
        headline = t"**{award.amount.value:,} {award.xp_name} taken back**"
        return Reply([headline, *award.lines], request=refund)

    @app_commands.command(name="levelup", extras={REQUIRED_CAPABILITY: Advancement})
    @write_command
    def level_up(
        self, context: CommandContext, character: OwnCharacterOption | None = None
    ) -> Reply:
        """Take a level that you have earned.

        Args:
            character: Who. Your active character, if not given
        """
        return self._start_level_up(context, character)

    @write_component(LevelUpId)
    def on_level_up_click(self, context: CommandContext, button: LevelUpId) -> Reply:
        return self._start_level_up(context, button.character_id)

    def _start_level_up(self, context: CommandContext, name_or_id: str | int | None) -> Reply:
        draft = advancement.build_level_up_draft(context, name_or_id)
        reply = self.level_up_wizard.start_draft(context, draft)
        reply.edits_in_place = False  # the button may be on a private sheet, which should stay
        return reply
