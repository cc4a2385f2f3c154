"""Which model to use, and how much."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr

from approval_bot.config import Group, Settings, WebAddress
from approval_bot.core.errors import Refused

MAX_TRIAL_RUNS = 100

_OPENAI = "https://api.openai.com/v1"


def _api_root(url: str) -> str:
    if not urlsplit(url).hostname or urlsplit(url).port == 0 or not url.isprintable():
        raise ValueError("write an address such as http://127.0.0.1:8080/v1")
    return url.removesuffix("/chat/completions")


def _fits_a_header(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it holds a character that no key has")
    return SecretStr(text)


class ModelSettings(Group):
    feature = "The model"

    api_key: Annotated[SecretStr, AfterValidator(_fits_a_header)] = Field(
        SecretStr(""), validation_alias="LLM_API_KEY"
    )
    url: Annotated[WebAddress, AfterValidator(_api_root)] = Field(
        _OPENAI, validation_alias="LLM_BASE_URL"
    )
    model: str = Field("gpt-4o", validation_alias="LLM_MODEL")
    timeout: float = Field(120, gt=0, le=3600, validation_alias="LLM_TIMEOUT")
    retries: int = Field(2, ge=0, le=10, validation_alias="LLM_RETRIES")

    max_model_calls_per_day: int = Field(3, ge=0)
    max_request_tokens: int = Field(16_000, ge=2_500, le=40_000)
    max_lesson_chars: int = Field(200, ge=40, le=500)
    trial_runs: int = Field(10, ge=1, le=MAX_TRIAL_RUNS)

    @property
    def key(self) -> str:
        return self.api_key.get_secret_value()

    @property
    def host(self) -> str:
        """The endpoint without any password in its address."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def enabled(self) -> bool:
        """A server of one's own may need no key."""
        return bool(self.key) or self.url != _OPENAI

    def require(self) -> None:
        if not self.enabled:
            raise Refused(
                "No model is set up.",
                "Set LLM_API_KEY, and LLM_BASE_URL and LLM_MODEL unless it is OpenAI's gpt-4o.",
            )


def has_model(settings: Settings) -> bool:
    """Other programs read the LLM_ names too, so a value that is not for us is ordinary."""
    model = settings.usable(ModelSettings)
    return model is not None and model.enabled
