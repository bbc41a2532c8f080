"""The first page of /help: the commands of the caller's role, by task."""

from collections.abc import Collection, Mapping

from bot.services.context import CommandContext
from rules.markdown import Text, join_text

type CommandNamesByTask = Mapping[str, tuple[str, ...]]

_NEWCOMER_TASKS: CommandNamesByTask = {
    "Roll": ("roll", "odds"),
    "Keep a roll": ("macro save",),
    "Run a game": ("campaign start",),
    "Your data": ("privacy",),
}
_PLAYER_TASKS: CommandNamesByTask = {
    "Roll": ("roll", "throw"),
    "Speak": ("say",),
    "Fight": ("attack", "combat show"),
    "Character": ("sheet", "levelup"),
    "Gear": ("gear shop", "gear use"),
    "Loot": ("party show",),
    "Rules": ("lookup",),
    "Catch up": ("campaign status",),
    "Mistakes": ("undo",),
}
_GM_TASKS: CommandNamesByTask = {
    "Roll": ("roll", "gm request"),
    "Speak": ("say", "gm npc"),
    "Fight": ("combat start", "combat end"),
    "Health": ("damage", "heal", "rest"),
    "Award": ("xp", "party credits"),
    "Prepare": ("gm encounter", "gm note"),
    "Rules": ("lookup", "campaign rules"),
    "Players": ("campaign players",),
    "Mistakes": ("undo",),
}


def format_overview(context: CommandContext, command_names: Collection[str]) -> list[Text]:
    """Return a line for each task of the caller's role that one of `command_names` performs."""
    lines: list[Text] = [t"**Skillthrow**"]
    tasks = _NEWCOMER_TASKS
    if context.campaign_id:
        lines = [t"**Skillthrow** · {context.game.title}"]
        tasks = _GM_TASKS if context.is_gm else _PLAYER_TASKS
    if "play" in command_names:
        lines.append(t"**Start with** /play")
    for task, names in tasks.items():
        if available_names := [f"/{name}" for name in names if name in command_names]:
            lines.append(t"**{task}** {join_text(' · ', available_names)}")
    if context.campaign_id and context.game.key in command_names:
        lines.append(t"-# /{context.game.key} has this game's own commands")
    return lines
