"""The host's settings, from the environment or from a .env file in the working directory."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import (
    Field,
    HttpUrl,
    NonNegativeInt,
    SecretStr,
    UrlConstraints,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import StartupError
from bot.exit_status import ConfigurationError

MISSING_TOKEN_MESSAGE = (
    "DISCORD_TOKEN is not set: make a bot at https://discord.com/developers/applications "
    "and put its token in the environment or in a .env file here."
)
MAX_LINK_LENGTH = 512
"""Discord's limit for the URL of a button."""
MAX_CONTACT_LENGTH = 200


class Settings(BaseSettings):
    """Each field is read from the environment variable with the same name in upper case."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_path: Path = Field(
        default_factory=lambda: user_data_path("skillthrow", appauthor=False) / "skillthrow.db"
    )
    actions_per_minute: NonNegativeInt = 120
    """Per user. 0 disables the rate limit."""
    privacy_policy_url: Annotated[HttpUrl, UrlConstraints(max_length=MAX_LINK_LENGTH)] | None = None
    host_contact: Annotated[str, Field(max_length=MAX_CONTACT_LENGTH)] | None = None
    """How users reach the host, such as an email address. /privacy shows it."""
    dyno: str | None = None
    """Set by Heroku and by compatible hosts, whose file systems are ephemeral."""

    @field_validator("database_path")
    @classmethod
    def _expand_home_directory(cls, path: Path) -> Path:
        return path.expanduser()

    def require_persistent_database_path(self) -> Path:
        """Return `database_path`. Raises `StartupError` if it is the default and `dyno` is set."""
        if self.dyno and "database_path" not in self.model_fields_set:
            raise StartupError(
                "This host (DYNO is set) wipes its disk at each restart, and every campaign with "
                "it: set DATABASE_PATH to a file on a volume that lasts."
            )
        return self.database_path

    def require_token(self) -> str:
        """Return `discord_token`. Raises `ConfigurationError` if it is missing or malformed."""
        token = self.discord_token.get_secret_value().strip() if self.discord_token else ""
        if not token:
            raise ConfigurationError(MISSING_TOKEN_MESSAGE)
        if not (token.isascii() and token.isprintable()):
            raise ConfigurationError(
                "DISCORD_TOKEN has a character that no token has: paste it again."
            )
        return token


def load_settings() -> Settings:
    """Return the settings, or raise a `ConfigurationError` that names the first invalid one."""
    try:
        return Settings()
    except UnicodeDecodeError:
        raise ConfigurationError(
            "The .env file is not UTF-8 text: save it again as UTF-8."
        ) from None
    except ValidationError as error:
        first_error = error.errors()[0]
        variable_name = str(first_error["loc"][0]).upper()
        raise ConfigurationError(f"{variable_name}: {first_error['msg']}.") from None
