"""What a machine and the gateway say to each other."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Base64Bytes, BaseModel, Field

from approval_bot.core import bundle as bundles
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.evidence.event import Event, ToolUse, Typed
from approval_bot.core.naming import ID_PATTERN

BASELINE = "baseline"
"""A letter with a skill that the machine already has, and that its host asks to change."""
MOST_ITEMS = 500

Name = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]+$")]


class Place(BaseModel):
    """Where one agent of a host reads its skills and rules."""

    name: Name
    host: str = ""
    skills_dir: Path
    boot_file: Path
    problems: list[str] = Field([], max_length=50, description="What the last sync could not do.")


class Greeting(BaseModel):
    machine: Name
    places: list[Place] = Field(max_length=MOST_ITEMS)
    unread_hosts: list[str] = Field([], description="Their places stay, though none is listed.")


class Skill(BaseModel):
    name: str
    hash: str
    proposal: str = Field(description="Empty for a baseline, which the machine had before.")


class Shipment(BaseModel):
    """All that one place should hold, and what its host worker is asked."""

    place: str
    target: str
    skills: list[Skill]
    removed: list[str] = Field(description="Skills that an undo or a retirement took away.")
    block: str
    hooks: dict[str, list[dict[str, Any]]]
    order: dict[str, Any] | None


class Shipments(BaseModel):
    shipments: list[Shipment]


class PackedFile(BaseModel):
    path: str
    data: Base64Bytes
    executable: bool


class Parcel(BaseModel):
    files: list[PackedFile] = Field(max_length=bundles.MAX_FILES)

    @classmethod
    def of(cls, files: Iterable[File], **more: Any) -> Self:
        packed = [
            PackedFile(path=one.path, data=b64encode(one.data), executable=one.executable)
            for one in files
        ]
        return cls(files=packed, **more)

    def bundle(self) -> Bundle:
        bundle = Bundle.of(File(one.path, one.data, one.executable) for one in self.files)
        bundles.check(bundle)
        return bundle


class WorkersLetter(Parcel):
    id: str = Field(pattern=f"^{ID_PATTERN}$")
    type: Literal["host-report", "host-proposal", "baseline"]
    fields: dict[str, Any]


class Findings(BaseModel):
    """What was new in a machine's transcripts, as in `Reading`."""

    events: list[Event] = Field([], max_length=MOST_ITEMS)
    uses: list[ToolUse] = Field([], max_length=MOST_ITEMS)
    typed: list[Typed] = Field([], max_length=MOST_ITEMS)
    repositories: list[tuple[str, str]] = Field([], max_length=MOST_ITEMS)


class Taken(BaseModel):
    taken: bool
