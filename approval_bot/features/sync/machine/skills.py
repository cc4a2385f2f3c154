"""Installing and removing skills. A folder is touched only while it holds bytes that we know."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from approval_bot.core.bundle import Bundle, hash_of
from approval_bot.core.errors import Refused
from approval_bot.core.target import Target
from approval_bot.disk import swap
from approval_bot.disk.files import write_whole
from approval_bot.disk.folders import read_installed
from approval_bot.features.sync.exchange import Skill
from approval_bot.gateway.kinds import skill
from approval_bot.hosts.documents import contents


@dataclass
class Entry:
    folder: Path
    hashes: list[str] = field(default_factory=list)
    """What the gateway knows it to hold. There are two while one is replacing the other."""


_LEDGER = TypeAdapter(dict[str, dict[str, Entry]])


class Skills:
    """Its ledger has an entry for each skill that we look after, by skills directory and name."""

    def __init__(self, home: Path, fetch: Callable[[str], Bundle]) -> None:
        self._home, self._fetch, self._file = home, fetch, home / "sync" / "skills.json"
        try:
            self._ledger = _LEDGER.validate_json(contents(self._file) or b"{}")
        except ValidationError:
            remedy = "Delete it. Skills that are still as approved will be recognised."
            raise Refused(f"{self._file} is damaged.", remedy) from None

    def names_on(self, place: Target) -> set[str]:
        return {name for name, entry in self._entries(place).items() if entry.hashes}

    def follow(self, place: Target, name: str, wanted: Skill | None) -> str:
        """Make one folder as the gateway has it. Gives what was done, if anything."""
        entry, target_hash = self._entries(place).get(name), wanted.hash if wanted else None
        if wanted and not wanted.proposal and (not entry or entry.hashes == [target_hash]):
            return ""  # It is the machine's own, and no decision has touched it.
        entry = self._located(place, name)
        swap.recover(entry.folder, self._home)
        found = hash_of(read_installed(entry.folder))
        if found != target_hash:
            if found and found not in entry.hashes:
                raise Refused(
                    f"{entry.folder} holds files that were not approved, so it was left as it is.",
                    "Move it away, or propose it as it stands.",
                )
            bundle = self._fetch(target_hash) if target_hash else None
            # Noted first, so that whichever a crash leaves there is still known as ours.
            self._note(place, name, entry.folder, found, target_hash)
            swap.replace_folder(entry.folder, bundle, self._home)
        self._note(place, name, entry.folder, target_hash)
        verb = "Installed" if wanted else "Removed"
        return f"{verb} {entry.folder}." if found != target_hash else ""

    def offer(self, place: Target, name: str) -> Bundle | None:
        """A skill of the machine's own, which the gateway is to know and may then replace."""
        folder = self._located(place, name).folder
        if bundle := read_installed(folder):
            self._note(place, name, folder, bundle.hash)
        return bundle

    def _located(self, place: Target, name: str) -> Entry:
        """A folder that is gone cannot be searched for, so it is remembered."""
        folder = skill.folder(name, place)
        entry = self._entries(place).get(name) or Entry(folder)
        return Entry(folder if os.path.lexists(folder) else entry.folder, entry.hashes)

    def _entries(self, place: Target) -> dict[str, Entry]:
        return self._ledger.setdefault(os.path.realpath(place.skills_dir), {})

    def _note(self, place: Target, name: str, folder: Path, *hashes: str | None) -> None:
        entry = Entry(folder, [one for one in hashes if one])
        if self._entries(place).get(name) != entry:
            self._entries(place)[name] = entry
            write_whole(self._file, _LEDGER.dump_json(self._ledger))
