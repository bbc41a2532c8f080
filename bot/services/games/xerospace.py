"""Xerospace's jump feedback, pool of doubles, artifacts and ship combat."""

from bot.services.context import CommandContext
from rules.core.character import Character
from rules.core.results import ActionResult
from rules.markdown import Text
from rules.xerospace import Xerospace, advancement, combat, equipment
from rules.xerospace.jump import resolve_pending_feedback
from rules.xerospace.sheet import Artifact, DoublesPool
from rules.xerospace.stats import XerospaceStats


def resolve_actor_stats(context: CommandContext, name: str | None) -> XerospaceStats:
    """Return the stats of the character that the caller acts as, or raise `UserError`."""
    return context.require_game(Xerospace).get_stats(context.roster.resolve_actor(name))


def resolve_feedback(context: CommandContext, navigator_id: int, *, is_fatal: bool) -> Text:
    """Apply the GM's decision on a navigator whom a failed jump would kill."""
    context.permissions.require_gm("settle a death")
    navigator = context.require_game(Xerospace).get_stats(context.roster[navigator_id])
    return resolve_pending_feedback(navigator, is_fatal=is_fatal)


def count_pooled_doubles(context: CommandContext) -> int:
    """Return how many doubles the GM has rolled since the pool was last shared."""
    context.require_game(Xerospace)
    pool = context.records.get(DoublesPool)
    return pool.doubles if pool else 0


def share_pool(context: CommandContext) -> tuple[ActionResult, list[Character]]:
    """Share the pooled doubles among the party. Return the result, and the party."""
    context.permissions.require_gm("share the pool")
    game = context.require_game(Xerospace)
    party = context.roster.list_party()
    return advancement.share_pool(game.context, game.list_stats(party)), party


def list_artifact_names(context: CommandContext, owner_name: str | None) -> list[str]:
    """Return the artifacts of `owner_name`, if given, and then the book's."""
    _authorize_artifacts(context)
    owned = resolve_actor_stats(context, owner_name).sheet.artifacts if owner_name else []
    return list(dict.fromkeys(artifact.name for artifact in (*owned, equipment.RAY_GUN)))


def grant_artifact(
    context: CommandContext, owner_name: str, name: str, skill_name: str | None, bonus: int | None
) -> tuple[XerospaceStats, Artifact]:
    """Give a character an artifact. Raises `UserError` for anyone but a GM."""
    _authorize_artifacts(context)
    owner = resolve_actor_stats(context, owner_name)
    return owner, equipment.grant_artifact(owner, name, skill_name, bonus)


def remove_artifact(
    context: CommandContext, owner_name: str, name: str
) -> tuple[XerospaceStats, Artifact]:
    """Take an artifact from a character. Raises `UserError` for anyone but a GM."""
    _authorize_artifacts(context)
    owner = resolve_actor_stats(context, owner_name)
    return owner, equipment.remove_artifact(owner, name)


def _authorize_artifacts(context: CommandContext) -> None:
    context.permissions.require_gm("grant an artifact")


def set_aboard(context: CommandContext, *, is_aboard: bool) -> list[Text]:
    """Make this channel's combat one between ships, or one on foot."""
    context.require_game(Xerospace)
    context.permissions.require_gm("change the kind of fight")
    combatants = context.combats.require_current().combatants
    characters = [combatant.character for combatant in combatants]
    return combat.set_aboard(characters, is_aboard=is_aboard)
