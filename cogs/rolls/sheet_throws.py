"""A sheet's menus of throws and of powers."""

from functools import partial

from bot.journal_requests import ThrowRecord
from bot.services import throws
from bot.services.characters import get_readable_character
from bot.services.context import CommandContext
from bot.services.sheet_actions import find_power, get_power_target_names
from cogs.component_ids.character import SheetPowerId, SheetPowerTargetId, SheetThrowId
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.rolls.throws import build_throw_reply
from cogs.shared.sheet import ALL_THROWS_VALUE, SheetPage
from cogs.shared.sheet_pages import build_sheet_page, build_target_prompt
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import Reply, SelectOption
from rules.core.character import Character
from rules.core.sheet_view import PowerTargeting, SheetPower
from rules.errors import UserError

_NO_TARGET_ID = 0


class SheetThrowCog(BaseCog):
    @write_component(SheetThrowId)
    def on_throw_select(self, context: CommandContext, menu: SheetThrowId) -> Reply:
        throw_name = context.interaction.submitted_values[0]
        if throw_name == ALL_THROWS_VALUE:
            character = get_readable_character(context, menu.character_id)
            reply = build_sheet_page(context, character, SheetPage.THROWS)
            reply.edits_in_place = False  # the clicked message may be the /play panel
            return reply
        return _make_throw(context, menu.character_id, throw_name)

    @write_component(SheetPowerId)
    def on_power_select(self, context: CommandContext, menu: SheetPowerId) -> Reply:
        """Use the selected power, or ask for its target if it can have one."""
        character = context.roster.resolve_able_actor(menu.character_id)
        power = find_power(context, character, context.interaction.submitted_values[0])
        if power.targeting is PowerTargeting.NONE:
            return _make_throw(context, character.id, power.name)
        return _build_power_prompt(context, character, power, page_index=0)

    @write_component(SheetPowerTargetId)
    def on_target_select(self, context: CommandContext, component: SheetPowerTargetId) -> Reply:
        """Use the power on the selected target, or turn the page of targets."""
        character = context.roster.resolve_actor(component.character_id)
        power = find_power(context, character, component.power_name)
        if not component.is_menu:
            prompt = _build_power_prompt(context, character, power, component.page_index)
            return make_private_page(prompt)
        target_id = int(context.interaction.submitted_values[0])
        target_name = get_power_target_names(context, character).get(target_id)
        if target_id != _NO_TARGET_ID and not target_name:
            raise UserError("That target is no longer here. Choose another.")
        reply = _make_throw(context, character.id, power.name, target_name)
        reply.closes_source = True
        return reply


def _make_throw(
    context: CommandContext, character_id: int, throw_name: str, target_name: str | None = None
) -> Reply:
    record = ThrowRecord(
        character_id=character_id, throw_name=throw_name, opponent_name=target_name
    )
    return build_throw_reply(context, throws.attempt_throw(context, record))


def _build_power_prompt(
    context: CommandContext, character: Character, power: SheetPower, page_index: int
) -> Reply:
    """Return the menu of targets. Raises `UserError` if `power` needs one and there is none."""
    names_by_id = get_power_target_names(context, character)
    options = [SelectOption(name, str(target_id)) for target_id, name in names_by_id.items()]
    if power.targeting is PowerTargeting.OPTIONAL:
        options.insert(0, SelectOption("Self, or no target", str(_NO_TARGET_ID)))
    if not options:
        raise UserError(f"{power.name} is used on someone else, and nobody else is here.")
    question = t"**On whom does {character.name} use {power.name}?**"
    build_id = partial(SheetPowerTargetId, character.id, power.name)
    return build_target_prompt(question, options, build_id, page_index)
