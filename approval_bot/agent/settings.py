"""The API's settings: where the gateway listens, and where a remote agent finds it."""

from pydantic import Field, SecretStr

from approval_bot.config import Group, WebAddress

TROUBLE = "the API"
"""What the digest calls it when it cannot listen."""


class Listening(Group):
    api_port: int | None = Field(None, ge=1, le=65535)
    api_host: str = "127.0.0.1"
    api_requests_per_minute: int = Field(120, ge=1)


class Remote(Group):
    api_url: WebAddress | None = None
    api_token: SecretStr = SecretStr("")
