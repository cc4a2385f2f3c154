"""Requests to a gateway on another machine."""

from typing import Any

import httpx

from approval_bot.agent.settings import Remote
from approval_bot.core.errors import Refused

TIMEOUT = httpx.Timeout(60, connect=3)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Unreachable(Refused):
    """The request may or may not have arrived, and is worth repeating."""


class TokenRefused(Refused):
    """Nothing will get through until a person changes the token."""


class Connection:
    """Any other `Refused` is the gateway's last word on that request."""

    def __init__(self, remote: Remote) -> None:
        token = remote.api_token.get_secret_value().strip()
        try:
            url = httpx.URL(remote.api_url or "")
        except httpx.InvalidURL as error:
            raise Refused(f"APPROVAL_BOT_API_URL is not valid: {error}.", "Correct it.") from None
        self._where = url.netloc.decode()
        self._http = httpx.Client(
            base_url=url,
            headers={b"Authorization": f"Bearer {token}".encode(errors="replace")},
            timeout=TIMEOUT,
            trust_env=url.host not in _LOOPBACK,  # A proxy would reach its own loopback.
        )

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, expected: str) -> dict[str, Any]:
        return self._ask("GET", path, expected, None)

    def post(self, path: str, expected: str, body: object) -> dict[str, Any]:
        return self._ask("POST", path, expected, body)

    def _ask(self, method: str, path: str, expected: str, body: object) -> dict[str, Any]:
        """Only an answer with the `expected` field is the gateway's: a login page says 200 too."""
        try:
            response = self._http.request(method, path, json=body)
        except httpx.HTTPError as error:
            raise self._unreachable(f"cannot be reached ({type(error).__name__})") from None
        status, answer = response.status_code, _object(response)
        if response.is_success and expected in answer:
            return answer
        if not {"cause", "remedy"} <= answer.keys():
            if status == 413:
                raise Refused("A proxy finds the request too large.", "Raise the proxy's limit.")
            raise self._unreachable(f"did not answer as approval-bot (HTTP {status})")
        words = str(answer["cause"]), str(answer["remedy"])
        if status == 401:
            raise TokenRefused(*words)
        if status in (413, 422) or (status, method) == (404, "GET"):
            raise Refused(*words)
        raise Unreachable(f"The gateway at {self._where} answered: {words[0]}", words[1])

    def _unreachable(self, what: str) -> Unreachable:
        remedy = "Check APPROVAL_BOT_API_URL, and that the bot runs with APPROVAL_BOT_API_PORT."
        return Unreachable(f"The gateway at {self._where} {what}.", remedy)


def _object(response: httpx.Response) -> dict[str, Any]:
    try:
        found = response.json()
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}
