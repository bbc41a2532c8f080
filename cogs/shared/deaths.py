"""The announcement of a death, with its next steps."""

from collections.abc import Sequence

from bot.services.context import CommandContext
from bot.services.deaths import list_promotable_hirelings
from bot.services.house_rules import get_replacement_level
from cogs.component_ids.character import (
    CharacterFormId,
    DeathStepsId,
    PromoteHirelingId,
    StowDeadGearId,
)
from cogs.ui.formatting import format_mention, format_name_excerpt, format_subtext
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Reply,
    Select,
    SelectOption,
)
from rules.core.character import Character
from rules.markdown import Text


def build_death_announcement(context: CommandContext, characters: Sequence[Character]) -> Reply:
    """Return one message for the deaths of `characters`. Several share a menu of next steps."""
    if len(characters) == 1:
        return build_death_reply(context, characters[0])
    lines: list[Text] = [t"**☠️ {format_name_excerpt(characters)} have died**"]
    if len(characters) > MAX_SELECT_OPTIONS:
        lines.append(t"-# /character list has the next steps for all of them")
    menu = build_death_menu(characters[:MAX_SELECT_OPTIONS])
    return Reply(lines, [menu], accent=Accent.FAILURE)


def build_death_menu(characters: Sequence[Character]) -> Select:
    """Return the menu that opens the next steps for one of the dead `characters`."""
    options = [SelectOption(character.name, str(character.id)) for character in characters]
    return Select("Next steps for…", DeathStepsId(), options)


def build_death_reply(context: CommandContext, character: Character) -> Reply:
    """Return the death of `character`, with a component for each step that is still open."""
    profile = character.profile
    owner = format_mention(profile.owner_id or 0)
    role = "hireling" if profile.role == "hireling" else "character"
    lines: list[Text] = [
        t"**☠️ {character.name} has died**",
        *format_subtext([context.game.format_summary(character), t"{owner}'s {role}"]),
    ]
    components: list[Component] = []
    if character.gear.stacks:
        components.append(Button("Gear to the hold", StowDeadGearId(character.id), "primary"))
    if profile.role == "player" and not profile.is_replaced:
        level = get_replacement_level(context)
        level_text = f" at level {level}" if level > 1 else ""
        lines.append(t"Make a replacement{level_text}, quickly or step by step.")
        components += [
            Button("Quick replacement", CharacterFormId(is_quick=True)),
            Button("Step by step", CharacterFormId(is_quick=False)),
        ]
    if hirelings := list_promotable_hirelings(context, character):
        options = [
            SelectOption(hireling.name, str(hireling.id), context.game.format_summary(hireling))
            for hireling in hirelings
        ]
        components.append(
            Select("Or promote a hireling…", PromoteHirelingId(character.id), options)
        )
    return Reply(lines, components, accent=Accent.FAILURE)
