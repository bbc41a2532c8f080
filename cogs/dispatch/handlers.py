"""The base of every cog, and the handlers that a cog declares besides its commands."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from discord.ext import commands

from bot.client import Skillthrow
from bot.models import ApprovalArguments
from bot.services.context import CommandContext
from bot.services.errors import StaleComponentError
from cogs.ui.components import ComponentId, get_handler_key
from cogs.ui.reply import Reply, Response

log = logging.getLogger(__name__)


class Handler(Protocol):
    @property
    def key(self) -> str:
        """The persisted string that selects this handler."""


class BaseCog(commands.Cog):
    def __init__(self, bot: Skillthrow) -> None:
        self.bot = bot

    def index_handlers[H: Handler](
        self, handler_type: type[H]
    ) -> dict[str, tuple[commands.Cog, H]]:
        """Return each handler of `handler_type` that a loaded cog declares, with that cog."""
        handlers: dict[str, tuple[commands.Cog, H]] = {}
        for cog in self.bot.cogs.values():
            for attribute in vars(type(cog)).values():
                if isinstance(attribute, handler_type):
                    assert attribute.key not in handlers, f"duplicate handler key {attribute.key!r}"
                    handlers[attribute.key] = cog, attribute
        return handlers


class BaseGroupCog(BaseCog, commands.GroupCog):
    """A cog whose commands are subcommands of its `name`."""


async def add_cogs(bot: Skillthrow, *cog_types: type[BaseCog]) -> None:
    for cog_type in cog_types:
        await bot.add_cog(cog_type(bot))


@dataclass(frozen=True, slots=True)
class ComponentHandler[I: ComponentId]:
    id_type: type[I]
    method: Callable[[Any, CommandContext, I], Response]
    is_write: bool

    @property
    def key(self) -> str:
        return self.id_type.handler_key


def write_component[I: ComponentId](
    id_type: type[I],
) -> Callable[[Callable[[Any, CommandContext, I], Response]], ComponentHandler[I]]:
    """Declare the method that handles `id_type`, and that may change the campaign."""
    return lambda method: ComponentHandler(id_type, method, is_write=True)


def read_component[I: ComponentId](
    id_type: type[I],
) -> Callable[[Callable[[Any, CommandContext, I], Response]], ComponentHandler[I]]:
    """Declare the method that handles `id_type`, and that only reads."""
    return lambda method: ComponentHandler(id_type, method, is_write=False)


@dataclass(frozen=True, slots=True)
class ComponentCall:
    """A decoded component id, with the handler and the cog that it is for."""

    cog: commands.Cog
    handler: ComponentHandler[Any]
    component_id: ComponentId

    def __call__(self, context: CommandContext) -> Response:
        return self.handler.method(self.cog, context, self.component_id)


class ComponentRouter:
    def __init__(self, handlers: Mapping[str, tuple[commands.Cog, ComponentHandler[Any]]]) -> None:
        self.handlers = handlers

    def resolve_call(self, encoded_id: str) -> ComponentCall:
        """Return the call for `encoded_id`. An unknown id is logged, and raises `UserError`."""
        try:
            cog, handler = self.handlers[get_handler_key(encoded_id)]
            return ComponentCall(cog, handler, handler.id_type.decode(encoded_id))
        except KeyError, ValueError:
            log.warning("No handler accepts the component id %r", encoded_id)
            raise StaleComponentError from None


@dataclass(frozen=True, slots=True)
class ApprovalHandler[A: ApprovalArguments]:
    arguments_type: type[A]
    method: Callable[[Any, CommandContext, A], Reply]

    @property
    def key(self) -> str:
        return self.arguments_type.approval_key


def approval_handler[A: ApprovalArguments](
    arguments_type: type[A],
) -> Callable[[Callable[[Any, CommandContext, A], Reply]], ApprovalHandler[A]]:
    """Declare the method that performs the action `arguments_type` once it is approved."""
    return lambda method: ApprovalHandler(arguments_type, method)
