"""Records in the hosts' own queues, written as the hosts write them."""

import hashlib
import json
import sqlite3
import time
import uuid
from contextlib import closing


def hermes_stages(state, queue="skills", **payload):
    record = {"summary": payload["action"], "created_at": time.time(), "payload": payload}
    file = state / "pending" / queue / f"{uuid.uuid4().hex[:8]}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = state / "record.tmp"
    partial.write_text(json.dumps({"id": file.stem, **record}))
    return partial.rename(file)


def workshop_stages(state, name, body="Use python3.", schema=18, record=None, **more):
    record = record or name
    draft = f'---\nname: "{name}"\ndescription: "For {name}"\nstatus: proposal\n---\n\n{body}\n'
    file = state / "skill-workshop" / "proposals" / record / "PROPOSAL.md"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(draft)
    fields = {
        "schema": "openclaw.skill-workshop.proposal.v1",
        "id": record,
        "kind": "create",
        "proposedVersion": "v1",
        "draftFile": file.name,
        "draftHash": hashlib.sha256(draft.encode()).hexdigest(),
        "target": {"skillKey": name},
    }
    (state / "state").mkdir(exist_ok=True)
    with closing(sqlite3.connect(state / "state" / "openclaw.sqlite")) as db, db:
        db.execute(f"PRAGMA user_version = {schema}")
        db.execute(
            "CREATE TABLE IF NOT EXISTS skill_workshop_proposals"
            " (proposal_id PRIMARY KEY, record_json, owner_agent_id, status, created_at)"
        )
        row = (record, json.dumps(fields | more), "main", "pending", time.time())
        db.execute("REPLACE INTO skill_workshop_proposals VALUES (?, ?, ?, ?, ?)", row)
    return file
