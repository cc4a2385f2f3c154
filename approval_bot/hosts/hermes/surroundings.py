"""Where Hermes keeps its memories, plugins and instructions."""

import hashlib
from pathlib import Path

from approval_bot.capture.calls import json_object
from approval_bot.core.bundle import Bundle
from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.hosts.surroundings import Package, Surroundings, text_at


class HermesSurroundings(Surroundings):
    in_state = (
        Place(Sort.MEMORY, "memories", "*.md"),
        Place(Sort.PLUGIN, "plugins", "*/"),
        Place(Sort.PLUGIN, "hooks", "*/"),
    )
    in_project = tuple(
        Place(Sort.INSTRUCTIONS, file)
        for file in (".hermes.md", "HERMES.md", "AGENTS.md", "CLAUDE.md", ".cursorrules")
    )

    def package(self, folder: Path, before: Bundle, after: Bundle) -> Package | None:
        """Hermes notes a hash of each skill that it ships or installs, which an edit breaks."""
        from approval_bot.hosts.documents import dig

        files = sorted(after, key=lambda file: file.path.split("/"))
        shipped = hashlib.md5(usedforsecurity=False)
        for file in files:
            shipped.update(file.path.encode() + file.data)
        fetched = hashlib.sha256(b"".join(f.path.encode() + b"\0" + f.data for f in files))
        for root in folder.parents:
            if f":{shipped.hexdigest()}" in text_at(root / ".bundled_manifest"):
                return Package("")
            lock = dig(json_object(text_at(root / ".hub" / "lock.json")), "installed", folder.name)
            if dig(lock, "content_hash") == f"sha256:{fetched.hexdigest()[:16]}":
                return Package(str(lock.get("identifier") or folder.name))
        return None


SURROUNDINGS = HermesSurroundings()
