"""Installed genes. Any change here has `genes.json` and the boot blocks written again."""

import json
from datetime import datetime

from approval_bot.core.gene import Gene, Health, Rule
from approval_bot.core.proposal import Proposal
from approval_bot.store import provenances
from approval_bot.store.database import Database, Row, moment

_IMPORTED = """FROM old_genes
    WHERE id = (SELECT imported_id FROM provenances WHERE proposal = genes.id)"""
# With no agent named, `propose gene` was typed by a person.
_BY_APPROVER = """(by_approver OR reworded_from != '[]' OR agent = '' AND route != 'learning')"""
_SELECT = f"""
    SELECT genes.*, key, reason, project, {_BY_APPROVER} AS by_approver, {provenances.COLUMN},
        (SELECT json_group_array(agent) FROM proposers WHERE proposal = genes.id) AS agents,
        (SELECT json_group_array(target) FROM gene_targets WHERE gene = genes.id) AS placed,
        (SELECT promoted_at {_IMPORTED}) AS first_promoted_at,
        (SELECT expires {_IMPORTED}) AS expires
    FROM genes JOIN proposals USING (id)"""


def _gene(row: Row) -> Gene:
    learned = provenances.read(row["provenance"])
    return Gene(
        id=row["id"],
        key=row["key"],
        rule=Rule(row["condition"], row["action"], row["verification"]),
        status=Health(row["status"]),
        type=learned.type,
        origin=row["reason"] if learned.origin is None else learned.origin,
        context=row["reason"] if learned.context is None else learned.context,
        project=row["project"],
        agents=tuple(json.loads(row["agents"])),
        targets=tuple(json.loads(row["placed"])),
        occurrences=row["occurrences"],
        last_seen=datetime.fromisoformat(row["last_seen"]),
        promoted_at=datetime.fromisoformat(row["promoted_at"]),
        resolved_at=moment(row["resolved_at"]),
        imported_id=learned.imported_id,
        first_promoted_at=moment(row["first_promoted_at"]),
        expires=moment(row["expires"]),
        by_approver=bool(row["by_approver"]),
    )


async def every(db: Database) -> list[Gene]:
    """Oldest first, deleted ones too. A rewording hides its original until it is undone."""
    found = [_gene(row) for row in await db.all(f"{_SELECT} ORDER BY genes.rowid")]
    shown: dict[str, list[Gene]] = {}
    for gene in found:
        elsewhere = [old for old in shown.get(gene.key, ()) if set(old.targets) - set(gene.targets)]
        shown[gene.key] = [*elsewhere, gene]
    return [gene for same_key in shown.values() for gene in same_key]


async def in_force(db: Database) -> list[Gene]:
    return [gene for gene in await every(db) if gene.in_force]


async def get(db: Database, gene_id: str) -> Gene | None:
    row = await db.one(f"{_SELECT} WHERE id = ?", gene_id)
    return _gene(row) if row else None


async def as_if_placed(db: Database, proposal: Proposal, rule: Rule, now: datetime) -> Gene:
    """The gene that approving this proposal would make, as far as its place in a block goes."""
    sql = f"SELECT {_BY_APPROVER} FROM proposals WHERE id = ?"
    return Gene(
        id=proposal.id,
        key=proposal.key,
        rule=rule,
        status=Health.ACTIVE,
        type=proposal.provenance.type,
        origin="",
        context="",
        project=proposal.project,
        agents=(),
        targets=proposal.targets,
        occurrences=proposal.provenance.occurrences,
        last_seen=now,
        promoted_at=now,
        resolved_at=None,
        imported_id="",
        by_approver=bool(await db.value(sql, proposal.id)),
    )


async def place(db: Database, proposal: Proposal, rule: Rule, target: str, now: datetime) -> None:
    occurrences, last_seen = proposal.provenance.occurrences, proposal.provenance.last_seen
    async with db.transaction():
        await db.run(
            "INSERT OR IGNORE INTO genes VALUES (?, ?, ?, ?, 'active', ?, ?, ?, NULL)",
            *(proposal.id, rule.when, rule.do, rule.check, occurrences),
            *(last_seen or proposal.created_at, now),
        )
        await db.run(
            f"""UPDATE genes SET status = 'stale' WHERE id = ?1 AND promoted_at = ?2
                AND (SELECT status {_IMPORTED}) = 'stale' """,
            *(proposal.id, now),
        )
        await db.run("INSERT OR IGNORE INTO gene_targets VALUES (?, ?)", proposal.id, target)


async def unplace(db: Database, gene_id: str, target: str) -> None:
    async with db.transaction():
        await db.run("DELETE FROM gene_targets WHERE gene = ? AND target = ?", gene_id, target)
        await db.run(
            "DELETE FROM genes WHERE id = ? AND id NOT IN (SELECT gene FROM gene_targets)", gene_id
        )


async def set_status(db: Database, gene_id: str, status: Health, now: datetime) -> bool:
    ended = None if status in (Health.ACTIVE, Health.STALE) else now
    sql = "UPDATE genes SET status = ?, resolved_at = ? WHERE id = ? AND status != ?"
    return bool(await db.run(sql, status, ended, gene_id, status))


async def set_seen(db: Database, gene_id: str, occurrences: int, last_seen: datetime) -> None:
    sql = """UPDATE genes SET occurrences = ?, last_seen = ?
             WHERE id = ? AND (occurrences, last_seen) != (?, ?)"""
    await db.run(sql, occurrences, last_seen, gene_id, occurrences, last_seen)
