"""Where the API listens."""

from pydantic import Field

from approval_bot.config import Group

TROUBLE = "the API"
"""What the digest calls it when it cannot listen."""


class Listening(Group):
    feature = "The API"

    api_port: int | None = Field(None, ge=1, le=65535)
    api_host: str = "127.0.0.1"
    api_requests_per_minute: int = Field(120, ge=1)
