"""Settings. A feature declares its own `Group` and reads it with `settings.group(...)`.

A group stands in a file named `settings.py`, and its secrets have the type `SecretStr`.
"""

import re
from collections.abc import Mapping
from datetime import time, timedelta, tzinfo
from difflib import get_close_matches
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    PrivateAttr,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from approval_bot.capture.places import HOME, LEARNING_DIR, expand, usual_folders
from approval_bot.core.errors import Refused
from approval_bot.disk import proxies
from approval_bot.disk.home import DATABASE, fault_in_path, find_places
from approval_bot.text.decoding import decode

PREFIX = "APPROVAL_BOT_"
_OURS = (PREFIX, "FEEDBACK_LEARNING_", "LLM_", "CLAW_")
_LEADS_TO_A_SECRET = object()
"""Marks a plain setting that is kept as close as a secret."""


def _split(value: Any) -> Any:
    return re.findall(r"[^\s,]+", value) if isinstance(value, str) else value


def _urls(value: Any) -> Any:
    """An Apprise address may hold commas of its own."""
    return re.split(r"[\s,]+(?=\w+://)", value.strip(" ,")) if isinstance(value, str) else value


def _clock_time(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(\d{1,2})(?:[:.](\d\d))?(?::\d\d)? ?([ap]m)?", value.strip().lower())
    if not found or int(found[1]) > (12 if found[3] == "am" else 23):
        raise ValueError("write a time such as 09:00")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return time(hour, int(found[2] or 0))


def _span(value: Any) -> Any:
    if isinstance(value, str) and len(value := re.split(r"[-–]", value)) != 2:
        raise ValueError("write two times, such as 22:00-08:00")
    return value


def zone_named(name: str) -> str:
    """The zone's usual spelling, whatever the letter case."""
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        for known in available_timezones():
            if known.lower() == name.lower():
                return known
    raise ValueError("write a time zone such as Europe/Berlin")


def _place(path: Path) -> Path:
    path = Path(expand(str(path)))
    if problem := fault_in_path(str(path)):
        raise ValueError(problem)
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise ValueError("no account has the name that follows the ~") from None


def _web_address(url: str) -> str:
    if not re.match(r"https?://[^/\s]", url):
        raise ValueError("write an address that starts with http:// or https://")
    return url.rstrip("/")


def _proxy(url: SecretStr) -> SecretStr:
    spelt = proxies.spelt_out(url.get_secret_value())
    if not re.fullmatch(r"(https?|socks5h?)://(\S+@)?([\w.-]+|\[[\w:]+\])(:\d+)?/?", spelt, re.I):
        raise ValueError("write it as http://HOST:PORT or socks5://HOST:PORT")
    return SecretStr(spelt)


Listed = BeforeValidator(_split)
"""Marks a tuple that is written with commas or spaces between its items."""
ClockTime = Annotated[time, BeforeValidator(_clock_time)]
Place = Annotated[Path, AfterValidator(_place)]
WebAddress = Annotated[str, AfterValidator(_web_address)]


class Group(BaseSettings):
    """A field `x` is `APPROVAL_BOT_X`, unless a `validation_alias` names it."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, frozen=True, extra="ignore", enable_decoding=False
    )
    feature: ClassVar[str] = ""
    """What is switched off while one of these is not valid, to begin a sentence with."""

    def __init__(self, **values: Any) -> None:
        # `Places` has merged the sources already, in the one order that all commands share.
        BaseModel.__init__(self, **values)

    @field_validator("*", mode="before")
    @classmethod
    def _whole_numbers_are_plain(cls, value: Any, about: ValidationInfo) -> Any:
        """Half the world reads 1.000 as a thousand, and pydantic reads it as one."""
        wanted = cls.model_fields[about.field_name or ""].annotation
        if wanted in (int, int | None) and re.search(r"\d[.,]\d{3}", str(value)):
            raise ValueError("write a whole number, with no dot or comma")
        return value

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Self:
        source = EnvSettingsSource(cls)
        source.env_vars = {name.lower(): value for name, value in values.items()}
        try:
            return cls(**source())
        except ValidationError as error:
            # Never the value: it may be a secret.
            first = error.errors()[0]
            field = str(first["loc"][0]) if first["loc"] else ""
            name = (PREFIX + field if field in cls.model_fields else field).upper()
            problem = first["msg"].removeprefix("Value error, ")
            raise Refused(
                f"{name or 'A setting'} is not valid: {problem}.",
                "Change it in the environment or the settings file.",
            ) from None

    @classmethod
    @cache
    def secrecy(cls) -> dict[str, bool]:
        """Whether each of its settings is secret, by the name that users write."""
        return {
            str(field.validation_alias or PREFIX + name).upper(): _holds_a_secret(field.annotation)
            or _LEADS_TO_A_SECRET in field.metadata
            for name, field in cls.model_fields.items()
        }


def _holds_a_secret(annotation: Any) -> bool:
    return annotation is SecretStr or any(map(_holds_a_secret, get_args(annotation)))


def _is_secret(name: str) -> bool:
    """A name that no group declares counts as secret, since it may be a misspelt one."""
    name = name.upper()
    if not any(name in group.secrecy() for group in Group.__subclasses__()):
        _declare_every_group()
    verdicts = {group.secrecy().get(name) for group in Group.__subclasses__()}
    return True in verdicts or False not in verdicts


@cache
def _declare_every_group() -> None:
    """A child process may need the settings of a feature that this one never loaded."""
    package = Path(__file__).parent
    for file in package.rglob("settings.py"):
        import_module(".".join(file.relative_to(package.parent).with_suffix("").parts))


G = TypeVar("G", bound=Group)


class Settings(Group):
    home: Place
    inbox: Place
    learning_dir: Place = Field(validation_alias=LEARNING_DIR)
    skills_dir: Place | None = None
    boot_file: Place | None = None
    boot_budget: int = Field(1000, ge=0)

    telegram_token: SecretStr | None = None
    telegram_token_file: Annotated[Place | None, _LEADS_TO_A_SECRET] = None
    telegram_api_url: WebAddress = "https://api.telegram.org"
    proxy: Annotated[SecretStr, AfterValidator(_proxy)] | None = None
    messages_per_minute: int | None = Field(None, ge=1)
    chat_id: int | None = None
    topic_id: int | None = None
    approvers: Annotated[tuple[int, ...], Listed] = ()
    terminal_decisions: bool = True

    timezone: Annotated[str, AfterValidator(zone_named)] | None = None
    digest_time: ClockTime = time(9)
    escalate_after_days: float = Field(7, ge=0, le=36500)
    cards_per_day: int = Field(25, ge=0)
    quiet_hours: Annotated[tuple[ClockTime, ClockTime] | None, BeforeValidator(_span)] = None

    apprise_urls: Annotated[tuple[SecretStr, ...], BeforeValidator(_urls)] = ()
    heartbeat_url: SecretStr | None = None
    retention_days: int = Field(180, ge=31, le=36500)

    _values: dict[str, str] = PrivateAttr(default_factory=dict)
    _groups: dict[type[Group], Group] = PrivateAttr(default_factory=dict)

    @classmethod
    def load(cls, env_file: str | None = None, *, last_run: bool = True) -> "Settings":
        places = find_places(env_file, last_run=last_run)
        proxies.adopt(places.values)
        return cls.of(places.values | places.folders())

    @classmethod
    def of(cls, values: Mapping[str, str]) -> "Settings":
        """Settings from exactly these names and values, which must give the home."""
        usual = usual_folders(values[HOME])
        ours = usual | {name: value for name, value in values.items() if name.startswith(_OURS)}
        settings = cls.read(ours)
        settings._values = ours
        return settings

    def moved_to(self, home: str) -> "Settings":
        """The same, with another home and that one's own folders."""
        return self.of(self._values | usual_folders(home) | {HOME: home})

    def group(self, group: type[G]) -> G:
        if group not in self._groups:
            self._groups[group] = group.read(self._values)
        return cast(G, self._groups[group])

    def usable(self, group: type[G]) -> G | None:
        """None if one of its settings is not valid. That must cost no other feature anything."""
        try:
            return self.group(group)
        except Refused:
            return None

    def faults(self) -> list[Refused]:
        """What is switched off by a setting that is not valid."""
        _declare_every_group()
        found = []
        for group in Group.__subclasses__():
            try:
                if group.feature:
                    self.group(group)
            except Refused as fault:
                found.append(Refused(f"{group.feature} is off. {fault.cause}", fault.remedy))
        return found

    def misspelt(self) -> dict[str, str]:
        """Names that are set and mean nothing, each with the one that was probably meant."""
        _declare_every_group()
        known = {name for group in Group.__subclasses__() for name in group.secrecy()}
        nearest = {name: get_close_matches(name, known, 1, 0.92) for name in self._values}
        return {name: near[0] for name, near in nearest.items() if near and name not in known}

    def public_values(self, also: tuple[str, ...] = ()) -> dict[str, str]:
        """What a child process can have: every setting but secrets, `also` those that start so."""
        given = self._values.items()
        return {name: v for name, v in given if name.startswith(also) or not _is_secret(name)}

    def among(self, variables: Mapping[str, str]) -> dict[str, str]:
        """Those of these variables that are settings of ours, with the values in use."""
        return {name: value for name, value in self._values.items() if variables.get(name)}

    def secret_values(self) -> list[str]:
        return [value for name, value in self._values.items() if _is_secret(name)]

    @property
    def has_token(self) -> bool:
        return bool(self.telegram_token or self.telegram_token_file)

    def token(self) -> str | None:
        if self.telegram_token:
            return self.telegram_token.get_secret_value().strip()
        if self.telegram_token_file is None:
            return None
        try:
            return decode(self.telegram_token_file.read_bytes()).strip()
        except OSError as error:
            raise Refused(
                f"The token file {self.telegram_token_file} cannot be read: {error.strerror}.",
                f"Check {PREFIX}TELEGRAM_TOKEN_FILE and the file's permissions.",
            ) from None

    @cached_property
    def zone(self) -> tzinfo:
        if self.timezone:
            return ZoneInfo(self.timezone)
        from tzlocal import get_localzone

        try:
            return get_localzone()
        except (KeyError, ValueError):
            raise Refused(
                "This machine's time zone cannot be told.", f"Set {PREFIX}TIMEZONE."
            ) from None

    @property
    def patience(self) -> timedelta:
        return timedelta(days=self.escalate_after_days)

    @property
    def database(self) -> Path:
        return self.home / DATABASE
