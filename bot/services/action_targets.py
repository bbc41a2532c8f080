"""The characters on whom a combatant can use an item or a power now."""

from collections.abc import Iterator

from bot.services.ready_actors import ReadyActor
from rules.core.capabilities import Equipment
from rules.core.catalogue import Item
from rules.core.character import Character
from rules.core.dry_run import DryRun
from rules.core.parameters import ThrowParameters
from rules.core.sheet_view import PowerTargeting, SheetPower
from rules.errors import UserError

_SAMPLED_ALLY_COUNT = 5


def list_sample_candidates(actor: ReadyActor) -> list[Character]:
    """Return one enemy and the most wounded allies, which bounds the dry runs for each action."""
    return [*actor.enemies[:1], *actor.allies[:_SAMPLED_ALLY_COUNT]]


def iterate_item_targets(
    actor: ReadyActor, item: Item, candidates: list[Character]
) -> Iterator[Character]:
    """Yield `actor`, if it can use `item`, and then each of `candidates` that `item` affects."""
    game = actor.context.game
    if not isinstance(game, Equipment):
        return
    try:
        if not _use_item(DryRun(actor.combat), actor, item, actor.character):
            return
    except UserError:
        is_usable_on_self = False
    else:
        is_usable_on_self = True
        yield actor.character
    for candidate in candidates:
        run = DryRun(actor.combat)
        try:
            _use_item(run, actor, item, candidate)
        except UserError:
            continue
        # An item that ignores its target, such as a flare, succeeds with every candidate.
        has_changed = run.copy_character(candidate).sheet != candidate.sheet
        if has_changed or not is_usable_on_self or game.can_item_harm(item, candidate):
            yield candidate


def iterate_power_targets(
    actor: ReadyActor, power: SheetPower, candidates: list[Character]
) -> Iterator[Character]:
    """Yield `actor`, if `power` works with no target, and then each valid one of `candidates`."""
    if power.targeting is not PowerTargeting.REQUIRED and can_throw(actor, power.name):
        yield actor.character
    if power.targeting is not PowerTargeting.NONE:
        for candidate in candidates:
            if can_throw(actor, power.name, candidate):
                yield candidate


def can_throw(actor: ReadyActor, throw_name: str, target: Character | None = None) -> bool:
    """Return whether the rules allow `actor` the throw or power `throw_name` on `target`."""

    def resolve_throw(run: DryRun) -> None:
        opponent = run.copy_character(target) if target else None
        parameters = ThrowParameters(throw_name, opponent=opponent)
        run.game.resolve_throw(run.copy_character(actor.character), parameters)

    return actor.is_allowed(resolve_throw)


def _use_item(run: DryRun, actor: ReadyActor, item: Item, target: Character) -> bool:
    """Return whether the rules give `item` an effect. Raises `UserError` if they forbid its use."""
    assert isinstance(run.game, Equipment)
    user = run.copy_character(actor.character)
    return run.game.use_item(user, item, run.copy_character(target)) is not None
