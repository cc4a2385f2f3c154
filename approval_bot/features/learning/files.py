"""The files in the learning folder that are views of the database."""

import asyncio
import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from approval_bot.core import boot_block
from approval_bot.core.evidence.pattern import Pattern, Resolution
from approval_bot.core.gene import Gene
from approval_bot.core.times.clock import stamp
from approval_bot.disk.capsules import CAPSULES
from approval_bot.disk.files import read_regular, write_whole
from approval_bot.disk.genes_json import GENERATOR, HEAD, dump, keep_original
from approval_bot.features.learning.lessons import capsules
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install.gene_files import rules_by_agent
from approval_bot.store import events, genes

MAX_BYTES = 50 * 1024 * 1024


def pattern_json(pattern: Pattern, resolution: Resolution | None = None) -> dict[str, Any]:
    """Feedback Learning's fields, and ours."""
    return {
        "id": pattern.id,
        "key": pattern.title,
        "type": pattern.type,
        "source": pattern.source,
        "tool": pattern.tool,
        "category": pattern.category,
        "agents": list(pattern.agents),
        "count": pattern.total.count,
        "sessions": pattern.total.sessions,
        "recent": {"count": pattern.recent.count, "sessions": pattern.recent.sessions},
        "first_seen": stamp(pattern.first_seen),
        "last_seen": stamp(pattern.last_seen),
        "verdict": pattern.verdict,
        "why": pattern.why,
        **({"outcome": resolution.outcome, "outcome_why": resolution.why} if resolution else {}),
    }


def write_patterns(folder: Path, patterns: Iterable[Pattern], now: datetime) -> None:
    sides: dict[str, list[dict[str, Any]]] = {"negative": [], "positive": []}
    for pattern in sorted(patterns, key=lambda pattern: pattern.rank, reverse=True):
        sides["positive" if pattern.type == "positive" else "negative"].append(
            pattern_json(pattern)
        )
    _write_json(folder / "patterns.json", {"updated": stamp(now), "patterns": sides})


async def write_approved(gateway: Gateway) -> None:
    """`capsules.json` and each agent's LEARNINGS.md. Agents read these: nothing unreviewed."""
    db, folder = gateway.db, gateway.settings.learning_dir
    counts = await events.by_agent(db)
    every, paths = await genes.every(db), await capsules.approved(gateway)
    if not (counts or every or paths or (folder / "agents").exists()):
        return
    rules = rules_by_agent(every, await gateway.targets(), also=counts)

    def write() -> None:
        _write_json(folder / CAPSULES, {"capsules": paths})
        pages = {folder / "agents" / _folder_name(agent) / "LEARNINGS.md": agent for agent in rules}
        for path in set(folder.glob("agents/*/LEARNINGS.md")) - pages.keys():
            path.unlink()
        for path, agent in pages.items():
            _write_changed(path, _learnings(rules[agent], counts.get(agent, {})).encode())

    await asyncio.to_thread(write)


def _learnings(rules: Sequence[Gene], counts: Mapping[str, int]) -> str:
    def section(title: str, some: list[Gene]) -> str:
        return "\n".join([f"## {title}", "", *(map(_dated, some) if some else ["None yet."])])

    events = ", ".join(f"{number} {type_}" for type_, number in sorted(counts.items()))
    parts = [
        "# LEARNINGS.md",
        "approval-bot writes this file from approved rules, and replaces any edit.",
        f"**Total:** {len(rules)}\n**Events:** {events or 'none'}",
        section("What works", [gene for gene in rules if gene.type == "positive"]),
        section("Rules", [gene for gene in rules if gene.type != "positive"]),
    ]
    return "\n\n".join(parts) + "\n"


def _folder_name(agent: str) -> str:
    safe = re.sub(r"[^\w-]", "_", agent)[:50]
    return safe if safe == agent else f"{safe}-{hashlib.sha256(agent.encode()).hexdigest()[:6]}"


def _write_json(path: Path, content: Mapping[str, Any]) -> None:
    old = _read(path)
    if old.strip() and f'"generator": "{GENERATOR}"'.encode() not in old[:200]:
        keep_original(path, old)
    _write_changed(path, dump({**HEAD, **content}))


def _write_changed(path: Path, data: bytes) -> None:
    if _read(path) != data:
        write_whole(path, data)


def _read(path: Path) -> bytes:
    try:
        return read_regular(path, MAX_BYTES)[0]
    except FileNotFoundError:
        return b""


def _dated(gene: Gene) -> str:
    return f"- {gene.dated:%Y-%m-%d} {boot_block.line(gene).removeprefix('- ')}"
