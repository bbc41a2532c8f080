"""The application's settings in Discord's developer portal: checking and completing them."""

import logging

import discord

from bot.connection_errors import format_http_error
from bot.errors import StartupError

log = logging.getLogger(__name__)

CODE_GRANT_MESSAGE = (
    "The invite link can't add the bot: in the developer portal, under Bot, turn off "
    "Requires OAuth2 Code Grant."
)
_COMMANDS_SCOPE = "applications.commands"
_GUILD_SCOPES = (_COMMANDS_SCOPE, "bot")


def require_gateway_delivery(application: discord.AppInfo) -> None:
    """Raise `StartupError` if Discord sends interactions to a URL, and so not to the gateway."""
    if application.interactions_endpoint_url:
        raise StartupError(
            "Discord sends every command to the application's Interactions Endpoint URL, and none "
            "to this bot: clear it in the developer portal, under General Information."
        )


def list_missing_install_settings(
    application: discord.AppInfo, required_permissions: discord.Permissions
) -> list[str]:
    """Return the names of what the Add App button must install in a guild, and does not."""
    if not application.guild_integration_config:
        # An application has at least one installation type, unless its payload omits them all.
        return ["Guild Install"] if application.user_integration_config else []
    scopes, permissions = _get_install_parameters(application.guild_integration_config)
    missing_names = [f"the {scope} scope" for scope in _GUILD_SCOPES if scope not in scopes]
    if not permissions.administrator:
        missing_names += (
            _format_permission_name(flag_name)
            for flag_name, is_missing in required_permissions & ~permissions
            if is_missing
        )
    return missing_names


async def complete_install_settings(
    application: discord.AppInfo, required_permissions: discord.Permissions
) -> None:
    """Add what is missing to the Default Install Settings. If Discord refuses, log a warning."""
    missing_names = ", ".join(list_missing_install_settings(application, required_permissions))
    if not missing_names:
        return
    scopes, permissions = _get_install_parameters(application.guild_integration_config)
    # The installation types are one field of the request, so omitting one could disable it.
    user_scopes = discord.utils.MISSING
    if application.user_integration_config:
        user_scopes, _ = _get_install_parameters(application.user_integration_config)
        user_scopes = user_scopes or [_COMMANDS_SCOPE]
    try:
        await application.edit(
            guild_install_scopes=sorted({*scopes, *_GUILD_SCOPES}),
            guild_install_permissions=permissions | required_permissions,
            user_install_scopes=user_scopes,
        )
    except discord.HTTPException as error:
        log.warning(
            "Discord refused to change the Default Install Settings (%s). Use the invite link, or "
            "add these in the developer portal, under Installation: %s",
            format_http_error(error),
            missing_names,
        )
    else:
        log.info("Added to the Default Install Settings, which Add App uses: %s", missing_names)


def format_owner_contact(application: discord.AppInfo) -> str:
    """Return how to reach the owner of `application`, or of the team that owns it."""
    if not application.team:
        return f"{application.owner.name} on Discord"
    if application.team.owner:
        return f"{application.team.owner.name} on Discord"
    return f"the {application.team.name} team"


def _format_permission_name(flag_name: str) -> str:
    """Return a permission's label in the portal. discord.py lists View Channel by its old name."""
    return "View Channel" if flag_name == "read_messages" else flag_name.replace("_", " ").title()


def _get_install_parameters(
    config: discord.IntegrationTypeConfig | None,
) -> tuple[list[str], discord.Permissions]:
    """Return the default scopes and permissions of an installation type."""
    if config and (parameters := config.oauth2_install_params):
        return parameters.scopes, parameters.permissions
    return [], discord.Permissions.none()
