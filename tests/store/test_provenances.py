import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from approval_bot.core.proposal import Provenance
from approval_bot.store.migrate import MIGRATIONS, migrate
from tests.support.desk import open_desk

FILE = "approval-bot.db"
LEARNED = {
    "type": "error",
    "origin": 'zsh: "python" не найден',
    "context": "",
    "occurrences": 7,
    "last_seen": "2026-03-01T09:30:00Z",
    "pattern": "p4x9",
    "worked": True,
}
TYPED = Provenance(**LEARNED | {"last_seen": datetime(2026, 3, 1, 9, 30, tzinfo=UTC)})


def released_home(home, details):
    """With one proposal, which has these details."""
    scripts = home / "released"
    scripts.mkdir()
    for script in MIGRATIONS.glob("00[1-5]_*.sql"):
        shutil.copy(script, scripts)
    migrate(home / FILE, scripts)
    with closing(sqlite3.connect(home / FILE)) as db, db:
        row = {
            name: ""
            for _, name, _, needed, *_ in db.execute("PRAGMA table_info(proposals)")
            if needed
        }
        row |= dict.fromkeys(("targets", "evidence", "warnings", "look_alikes"), "[]")
        row |= {"id": "k7m2xq", "status": "pending", "created_at": "2026-03-02T00:00:00Z"}
        row |= {"kind": "gene", "details": json.dumps(details)}
        marks = ", ".join("?" * len(row))
        db.execute(f"INSERT INTO proposals ({', '.join(row)}) VALUES ({marks})", [*row.values()])


@pytest.mark.parametrize(
    ("details", "wanted"),
    [
        ({}, {}),
        (LEARNED, {"provenance": TYPED}),
        (LEARNED | {"reworded": ["a", "b"]}, {"provenance": TYPED, "reworded_from": ("a", "b")}),
        (
            {"origin": "training c1", "occurrences": 2},
            {"provenance": Provenance(origin="training c1", occurrences=2)},
        ),
        (
            {"last_seen": None, "imported_id": "gene_001"},
            {"provenance": Provenance(imported_id="gene_001")},
        ),
        ({"gene": "b3n8rt"}, {"subject": "b3n8rt"}),
        ({"file": "/srv/агент/MEMORY.md"}, {"subject": "/srv/агент/MEMORY.md"}),
    ],
)
async def test_the_details_that_the_release_stored_become_fields(tmp_path, details, wanted):
    released_home(tmp_path, details)
    async with open_desk(tmp_path) as desk:
        proposal = await desk.gateway.proposal("k7m2xq")
    fields = {"subject": "", "provenance": Provenance(), "reworded_from": ()} | wanted
    assert {name: getattr(proposal, name) for name in fields} == fields


async def test_what_a_rule_was_learned_from_is_read_back_whole(desk):
    proposal = await desk.gene("running python", "use python3", provenance=TYPED)
    assert (await desk.gateway.proposal(proposal.id)).provenance == TYPED
