"""Reading a Discord interaction, and tracking how far its handling has got."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, cast

import discord

from bot.client import Skillthrow
from bot.services.interaction import InteractionInfo
from bot.tenant import Tenant
from cogs.ui.channel_access import get_channel_access

type Interaction = discord.Interaction[Skillthrow]

_STATE_KEY = "skillthrow"
_SNOWFLAKE_TIMESTAMP_SHIFT = 22


class Acknowledgement(Enum):
    """A first response that is not yet the reply."""

    PRIVATE_PLACEHOLDER = auto()
    PUBLIC_PLACEHOLDER = auto()
    SOURCE_UPDATE = auto()
    """An empty update of the message whose component was used."""


@dataclass(slots=True)
class InteractionState:
    is_admitted: bool = False
    """Whether the rate limit has been applied."""
    has_written: bool = False
    """Whether a write has been attempted, which records the interaction's id."""
    is_stored: bool = False
    """Whether its handler has been committed."""
    is_change: bool = False
    """Whether that changed the campaign, so that repeating the command would do harm."""
    acknowledgement: Acknowledgement | None = None
    """Set until the reply has replaced or followed it."""
    is_acknowledged: bool = False
    """Whether Discord has a first response. It can, although discord.py saw the request fail."""
    is_expired: bool = False
    has_reported_failure: bool = False
    has_secret_options: bool = False


def get_state(interaction: discord.Interaction) -> InteractionState:
    state: InteractionState = interaction.extras.setdefault(_STATE_KEY, InteractionState())
    return state


def format_outcome(interaction: discord.Interaction) -> str:
    """Return the sentence that tells a user whose answer failed whether to try again."""
    outcome = "was saved" if get_state(interaction).is_stored else "changed nothing"
    return f"Your command {outcome}."


def is_menu_selection(interaction: discord.Interaction) -> bool:
    is_component = interaction.type is discord.InteractionType.component
    return is_component and bool(cast("dict[str, Any]", interaction.data).get("values"))


def get_unix_time() -> int:
    return int(discord.utils.utcnow().timestamp())


def get_tenant(interaction: discord.Interaction) -> Tenant:
    return Tenant.from_ids(interaction.user.id, interaction.guild_id)


def build_interaction_info(interaction: Interaction) -> InteractionInfo:
    data = cast("dict[str, Any]", interaction.data)
    submitted_values = data.get("values", ())
    if interaction.type is discord.InteractionType.modal_submit:
        submitted_values = [_get_modal_value(label["component"]) for label in data["components"]]
    channel = interaction.channel
    milliseconds = (interaction.id >> _SNOWFLAKE_TIMESTAMP_SHIFT) + discord.utils.DISCORD_EPOCH
    return InteractionInfo(
        interaction_id=interaction.id,
        timestamp=milliseconds // 1000,
        user_id=interaction.user.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        parent_channel_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        can_manage_guild=interaction.permissions.manage_guild,
        submitted_values=tuple(submitted_values),
        access=get_channel_access(interaction),
    )


def _get_modal_value(component: dict[str, Any]) -> str:
    """Return the selected option of a menu, or the text of an input."""
    selected_values = component.get("values")
    return str(selected_values[0] if selected_values else component.get("value") or "")
