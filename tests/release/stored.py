"""A folder that the release wrote, kept as text, and laid out again at any place and date.

Its path, the program's path and the account's number are placeholders. Every date moves by whole
days, so that the home is always less than a day old, and hashes follow the texts that changed.
"""

import hashlib
import json
import os
import re
import sqlite3
import sys
import zlib
from collections import defaultdict
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

DATA = Path(__file__).with_name("data")
PROGRAM = str(Path(sys.executable).with_name("approval-bot"))
DATABASES = {"home/approval-bot.db": "database.sql", "backup.db": "backup.sql"}

_DATE = re.compile(r"20\d\d-\d\d-\d\d")
_HASH = re.compile(r"[0-9a-f]{64}|[0-9a-f]{24}")


def read(name):
    return (DATA / name).read_bytes().decode()


def write(name, value, root):
    text = value if isinstance(value, str) else json.dumps(value, indent=1, ensure_ascii=False)
    text = text.replace(PROGRAM, "@PROGRAM@").replace(str(root), "@ROOT@")
    text = text.replace(f'"uid": {os.geteuid()}', '"uid": @UID@')
    (DATA / name).write_bytes(f"{text}\n".encode())


def _sha256(data):
    return hashlib.sha256(data).hexdigest()


def _event_id(record):
    """As the release derived it from a line of the journal."""

    def identity(*parts):
        return _sha256("\0".join(map(str, parts)).encode())[:24]

    said = (record.get(name, "") for name in ("agent", "type", "context", "signal", "hint"))
    at = datetime.fromisoformat(record["ts"])
    return identity(identity(at, *said, record["session"]), record["uid"])


def pack(root):
    for path, name in DATABASES.items():
        write(name, _dump(root / path), root)
    entries = {}
    for path in sorted(root.rglob("*")):
        name = str(path.relative_to(root))
        if path.is_dir() and not any(path.iterdir()):
            entries[name] = {}
        elif path.is_file() and not name.startswith(tuple(DATABASES)):
            data, mode = path.read_bytes(), path.stat().st_mode & 0o777
            entries[name] = {"mode": f"{mode:o}", "sha256": _sha256(data), "text": data.decode()}
    write("files.json", {"at": datetime.now(UTC).isoformat(), "entries": entries}, root)


def _dump(database):
    """Blobs are written out, since they may hold the path too."""
    with closing(sqlite3.connect(database)) as real, closing(sqlite3.connect(":memory:")) as copy:
        real.backup(copy)
        copy.create_function("unpacked", 1, lambda packed: zlib.decompress(packed).decode())
        copy.execute("UPDATE blobs SET packed = unpacked(packed)")
        (version,) = copy.execute("PRAGMA user_version").fetchone()
        return "\n".join([*copy.iterdump(), f"PRAGMA user_version = {version};"])


class Stored:
    def __init__(self, root):
        self.root = root
        made = datetime.fromisoformat(json.loads(read("files.json"))["at"])
        self._days = (datetime.now(UTC) - made).days
        self._hashes = {}
        self._rehash_events()
        for entry in self.json("files.json")["entries"].values():
            if entry:
                self._hashes[entry["sha256"]] = _sha256(entry["text"].encode())
        self._rehash_bundles()

    def text(self, name):
        text = read(name).replace("@PROGRAM@", PROGRAM).replace("@ROOT@", str(self.root))
        text = _DATE.sub(self._moved, text.replace("@UID@", str(os.geteuid())))
        return _HASH.sub(lambda found: self._hashes.get(found[0], found[0]), text)

    def json(self, name):
        return json.loads(self.text(name))

    def unpack(self):
        for name, entry in self.json("files.json")["entries"].items():
            path = self.root / name
            (path.parent if entry else path).mkdir(parents=True, exist_ok=True)
            if entry:
                path.write_bytes(entry["text"].encode())
                path.chmod(int(entry["mode"], 8))
        for path, name in DATABASES.items():
            with closing(self._load(name)) as db, closing(sqlite3.connect(self.root / path)) as to:
                db.create_function("packed", 1, lambda text: zlib.compress(text.encode()))
                db.execute("UPDATE blobs SET packed = packed(packed)")
                db.backup(to)

    def _load(self, name):
        db = sqlite3.connect(":memory:", isolation_level=None)
        db.executescript(self.text(name))
        return db

    def _moved(self, found):
        return str(date.fromordinal(date.fromisoformat(found[0]).toordinal() + self._days))

    def _rehash_events(self):
        entries = json.loads(read("files.json"))["entries"]
        journals = [entry["text"] for name, entry in entries.items() if "inbox/events/" in name]
        for line in filter(None, "\n".join(journals).splitlines()):
            moved = _DATE.sub(self._moved, line)
            self._hashes[_event_id(json.loads(line))] = _event_id(json.loads(moved))

    def _rehash_bundles(self):
        listings = defaultdict(str)
        with closing(self._load("database.sql")) as db:
            for bundle, path, blob, executable, text in db.execute(
                "SELECT bundle, path, blob, executable, packed FROM bundle_files"
                " JOIN blobs ON hash = blob ORDER BY bundle, path"
            ):
                self._hashes[blob] = _sha256(text.encode())
                listings[bundle] += f"{self._hashes[blob]} {executable} {path}\0"
        self._hashes |= {bundle: _sha256(listing.encode()) for bundle, listing in listings.items()}
