"""Proposals as JSON, for `--json` and for receipts. Fields are only ever added."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from approval_bot.core.proposal import Entry, Install, Proposal
from approval_bot.core.times.clock import stamp


def proposal_json(
    proposal: Proposal,
    text: str | None,
    installs: Sequence[Install],
    now: datetime,
    patience: timedelta,
) -> dict[str, Any]:
    proofs = {install.loaded for install in installs}
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "name": proposal.name,
        "text": text,
        "agent": proposal.agent,
        "account": proposal.account,
        "status": proposal.status.value,
        "created_at": stamp(proposal.created_at),
        "overdue": proposal.overdue(now, patience),
        "warnings": [asdict(finding) for finding in proposal.warnings],
        "look_alikes": [asdict(other) for other in proposal.look_alikes],
        "loaded": False if False in proofs else True if proofs == {True} else None,
        "targets": list(proposal.targets),
        "installs": [
            {"target": i.target, "error": i.error, "loaded": i.loaded, "proof": i.load_note}
            for i in installs
        ],
        "hash": proposal.hash,
        "reason": proposal.reason,
        "replaces": proposal.replaces or None,
        "replaced_by": proposal.replaced_by or None,
        "decided_at": proposal.decided_at and stamp(proposal.decided_at),
        "decided_by": proposal.decided_by or None,
        "decided_via": proposal.decided_via or None,
        "decision_reason": proposal.decision_reason or None,
    }


def entry_json(entry: Entry) -> dict[str, Any]:
    fields = {name: getattr(entry, name) for name in ("action", "who", "route", "detail")}
    return {"at": stamp(entry.at), **fields}
