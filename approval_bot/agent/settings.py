"""Where a remote agent finds the gateway."""

from pydantic import SecretStr

from approval_bot.config import Group, WebAddress


class Remote(Group):
    api_url: WebAddress | None = None
    api_token: SecretStr = SecretStr("")
