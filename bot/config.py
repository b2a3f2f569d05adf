"""Settings, from the environment or a `.env` file."""

import re
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.hosting import quota


class SettingsError(Exception):
    """Names each bad setting, and never quotes a value, which might be a secret."""


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


def _default_database() -> str:
    return f"sqlite:///{user_data_path('make24', appauthor=False) / 'make24.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    solve_timeout: float = Field(default=5, gt=0, le=60)
    solve_workers: int = Field(default_factory=lambda: quota.read().workers(), ge=1, le=64)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"\s*[!-~]+\s*", token.get_secret_value()):
            raise ValueError("should be the token alone, with no spaces or other text")
        return token

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        if not re.match(r"sqlite:///(?!:memory:).", url) and not is_postgres(url):
            raise ValueError("should be sqlite:///path/to/file or postgresql://user@host/name")
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        if isinstance(ids, str):
            return list(dict.fromkeys(ids.strip("[]").replace(",", " ").split()))
        return ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids, count = self.shard_ids, self.shard_count or 0
        if ids is not None and not (ids and all(0 <= shard < count for shard in ids)):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and ids from 0 to SHARD_COUNT - 1")
        return self


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        lines = ["Fix these settings, in the environment or in .env:"]
        for problem in error.errors():
            name = f"{problem['loc'][0]}: ".upper() if problem["loc"] else ""
            lines.append(f"  {name}{problem['msg'].removeprefix('Value error, ')}")
        raise SettingsError("\n".join(lines)) from None
    except (OSError, UnicodeDecodeError):
        raise SettingsError("Cannot read .env. It should be a text file, saved as UTF-8.") from None
