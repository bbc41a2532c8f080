"""The components of a death's announcement."""

from bot.services import deaths
from bot.services.context import CommandContext
from cogs.component_ids.character import DeathStepsId, PromoteHirelingId, StowDeadGearId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.shared.deaths import build_death_reply
from cogs.shared.loot import format_stack_excerpt, list_stack_details
from cogs.ui.formatting import format_mention
from cogs.ui.reply import Reply, UsedComponents


class DeathCog(BaseCog):
    @read_component(DeathStepsId)
    def on_character_select(self, context: CommandContext, _: DeathStepsId) -> Reply:
        character = deaths.get_dead_character(context, _get_selected_id(context))
        reply = build_death_reply(context, character)
        reply.visibility = "private"
        return reply

    @write_component(StowDeadGearId)
    def on_stow_click(self, context: CommandContext, button: StowDeadGearId) -> Reply:
        character = deaths.get_dead_character(context, button.character_id)
        stacks = deaths.stow_gear(context, character)
        return Reply(
            [
                t"**{character.name}'s gear is in the hold**",
                t"-# {format_stack_excerpt(context, stacks)}",
            ],
            details=list_stack_details(context, stacks),
            used_components=UsedComponents.CLICKED,
        )

    @write_component(PromoteHirelingId)
    def on_hireling_select(self, context: CommandContext, menu: PromoteHirelingId) -> Reply:
        employer = deaths.get_dead_character(context, menu.employer_id)
        promoted = deaths.promote_hireling(context, employer, _get_selected_id(context))
        owner = format_mention(promoted.profile.owner_id or 0)
        return Reply(
            [
                t"**{promoted.name} takes over from {employer.name}**",
                t"-# {context.game.format_summary(promoted)} · now {owner}'s character",
            ],
            used_components=UsedComponents.CLICKED,
        )


def _get_selected_id(context: CommandContext) -> int:
    return int(context.interaction.submitted_values[0])
