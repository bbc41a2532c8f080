"""/roll and /odds, and the buttons of a secret roll."""

from typing import Annotated

from discord import app_commands

from bot.journal import JournalEntry
from bot.services import macros, rolls
from bot.services.context import CommandContext
from bot.services.rolls import DiceRoll
from bot.worker_pool import Lane
from cogs.component_ids.rolls import RepeatRollId, RevealRollId, ShowSecretRollId
from cogs.dispatch.autocomplete import Autocomplete, OptionValues, Suggestion
from cogs.dispatch.decorators import available_everywhere, write_command
from cogs.dispatch.delivery import deliver_reply
from cogs.dispatch.dispatcher import run_query
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.options import VisibilityOption
from cogs.rolls.odds import build_odds_reply
from cogs.ui.controls import MAX_OPTION_TEXT_LENGTH
from cogs.ui.formatting import format_mention
from cogs.ui.interactions import Interaction
from cogs.ui.reply import Button, Reply, UsedComponents, build_private_reply
from cogs.ui.slow_work import run_job
from rules.dice.histogram import summarize_odds
from rules.dice.limits import MAX_NOTATION_LENGTH
from rules.markdown import Markup, Text, format_free_text, format_lines


def _suggest_notation(context: CommandContext, _: OptionValues, query: str) -> list[Suggestion]:
    """Suggest macros and recent rolls after `query`, so that Enter never rolls something else."""
    if len(query) > MAX_OPTION_TEXT_LENGTH:
        return []
    prefix = query.strip().casefold()
    notations = macros.get_notations_by_name(context)
    suggestions: list[Suggestion] = [query] if prefix else []
    # A macro has no detail, since anything that the user appended to one would be cut off with it.
    suggestions += [name for name in notations if name.startswith(prefix) and name != query]
    suggestions += [
        notation
        for notation in rolls.list_recent_notations(context)
        if prefix in notation.casefold() and notation != query and notation not in notations
    ]
    return suggestions


NotationOption = Annotated[str, Autocomplete(_suggest_notation, MAX_NOTATION_LENGTH)]
LabelOption = app_commands.Range[str, 0, rolls.MAX_LABEL_LENGTH]


class DiceCog(BaseCog):
    @available_everywhere
    @app_commands.command(name="roll")
    @write_command
    def roll_dice(
        self,
        context: CommandContext,
        dice: NotationOption,
        label: LabelOption = "",
        visibility: VisibilityOption = "public",
    ) -> Reply:
        """Roll dice.

        Args:
            dice: Such as 2d6+1, d20+DEX adv, 4d6kh3 or 2D 8+
            label: What the roll is for
            visibility: private: only you see it. gm: only the GM does
        """
        return _build_roll_reply(context, rolls.roll_dice(context, dice, label, visibility))

    @write_component(RepeatRollId)
    def on_repeat_click(self, context: CommandContext, button: RepeatRollId) -> Reply:
        roll = rolls.repeat_roll(context, button.journal_owner_id, button.entry_number)
        reply = _build_roll_reply(context, roll)
        reply.lines.append(t"-# Rolled by {format_mention(context.user_id)}")
        return reply

    @read_component(ShowSecretRollId)
    def on_show_click(self, context: CommandContext, button: ShowSecretRollId) -> Reply:
        entry = rolls.get_secret_roll(context, button.entry_number)
        reveal_button = Button("Reveal to the table", RevealRollId(entry.number))
        return build_private_reply(*_format_secret_roll(entry), components=[reveal_button])

    @write_component(RevealRollId)
    def on_reveal_click(self, context: CommandContext, button: RevealRollId) -> Reply:
        lines = _format_secret_roll(rolls.reveal_roll(context, button.entry_number))
        # Without references the reply is public, as the GM has chosen, whomever it names.
        return Reply(
            [Markup(format_lines([line])) for line in lines],
            is_plain=True,
            used_components=UsedComponents.CLICKED,
        )

    @available_everywhere
    @app_commands.command(name="odds")
    async def compute_odds(self, interaction: Interaction, dice: NotationOption) -> None:
        """Work out the exact odds of a roll.

        Args:
            dice: Such as 4d6kh3, or 2d6 8+ for the chance of a test
        """
        roll = await run_query(interaction, lambda context: rolls.parse_single_roll(context, dice))
        summary = await run_job(interaction, Lane.SHORT, summarize_odds, roll)
        await deliver_reply(interaction, build_odds_reply(roll, summary))


def _build_roll_reply(context: CommandContext, roll: DiceRoll) -> Reply:
    lines: list[Text] = [Markup(line) for line in str(roll.result).split("\n")]
    if (label := format_free_text(roll.request.label)) and len(lines) > 1:
        lines.insert(0, t"**{label}**")
    elif label:
        lines[0] = t"**{label}**: {lines[0]}"
    journal_owner_id = 0 if context.campaign_id else context.user_id
    return Reply(
        lines,
        [Button("Roll again", RepeatRollId(journal_owner_id, context.journal.next_entry_number))],
        visibility=roll.visibility,
        notation=roll.notation,
        request=roll.request,
        is_revealable=True,
    )


def _format_secret_roll(entry: JournalEntry) -> list[Text]:
    return [*entry.list_lines(), t"-# Rolled in secret by {format_mention(entry.user_id)}"]
