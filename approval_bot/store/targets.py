"""Named targets, and the skills that each one's directory holds."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from approval_bot.core.target import Afar, GitBranch, Site, Target
from approval_bot.store.database import Database, Row, moment

_PATH_LISTS = ("own_skills", "shared_skills", "transcripts", "learnings")


class Absence(NamedTuple):
    """A time for which a target was disconnected. With no agent, it was for anybody."""

    agent: str
    since: datetime
    until: datetime | None

    def covers(self, agent: str, at: datetime) -> bool:
        return (
            self.agent in ("", agent) and self.since <= at and not (self.until and self.until <= at)
        )


async def named(db: Database) -> list[Target]:
    """In the order in which they were added."""
    return [_target(row) for row in await db.all("SELECT * FROM targets ORDER BY rowid")]


def _target(row: Row) -> Target:
    own_skills, shared_skills, transcripts, learnings = (
        tuple(map(Path, json.loads(row[column]))) for column in _PATH_LISTS
    )
    return Target(
        name=row["name"],
        skills_dir=Path(row["skills_dir"]),
        boot_file=Path(row["boot_file"]),
        agents=tuple(json.loads(row["agents"])),
        host=row["host"],
        project=row["project"],
        own_skills=own_skills,
        shared_skills=shared_skills,
        transcripts=transcripts,
        learnings=learnings,
        git=GitBranch(row["git_url"], row["git_branch"]) if row["git_url"] else None,
        site=_site(**site) if (site := json.loads(row["site"])) else None,
        connected_by=row["connected_by"],
        afar=_afar(*json.loads(row["afar"])) if row["afar"] else None,
    )


def _afar(machine: str, skills_dir: str, boot_file: str) -> Afar:
    return Afar(machine, Path(skills_dir), Path(boot_file))


def _site(
    *,
    host: str,
    agent: str,
    state: str,
    skills_dir: str,
    boot_file: str,
    program: str,
    env: dict[str, str],
    **path_lists: list[str],
) -> Site:
    lists = {name: tuple(map(Path, paths)) for name, paths in path_lists.items()}
    return Site(host, agent, Path(state), Path(skills_dir), Path(boot_file), program, env, **lists)


async def save(db: Database, target: Target) -> None:
    await db.run(
        """INSERT INTO targets (name, skills_dir, boot_file, agents, host, project, own_skills,
               shared_skills, transcripts, learnings, git_url, git_branch, site, connected_by, afar)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
           ON CONFLICT (name) DO UPDATE SET
               (skills_dir, boot_file, agents, host, project, own_skills, shared_skills,
                transcripts, learnings, git_url, git_branch, site, connected_by, afar)
               = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)""",
        *(target.name, str(target.skills_dir), str(target.boot_file), json.dumps(target.agents)),
        *(target.host, target.project),
        *(json.dumps(getattr(target, column), default=str) for column in _PATH_LISTS),
        *(astuple(target.git) if target.git else (None, None)),
        json.dumps(target.site and asdict(target.site), default=str),
        target.connected_by,
        target.afar and json.dumps(astuple(target.afar), default=str),
    )


async def remove(db: Database, name: str) -> None:
    async with db.transaction():
        await db.run("DELETE FROM targets WHERE name = ?", name)
        await db.run("DELETE FROM shelf WHERE target = ?", name)


async def begin_absence(db: Database, target: Target, now: datetime) -> None:
    rows = [(target.name, agent, now) for agent in target.agents or ("",)]
    await db.run_many("INSERT INTO absences VALUES (?, ?, ?, NULL)", rows)


async def end_absence(db: Database, name: str, now: datetime) -> None:
    await db.run("UPDATE absences SET until = ? WHERE target = ? AND until IS NULL", now, name)


async def absences(db: Database, names: Sequence[str]) -> list[Absence]:
    sql = """SELECT agent, since, until FROM absences
             WHERE target IN (SELECT value FROM json_each(?))"""
    rows = await db.all(sql, json.dumps(names))
    return [Absence(who, datetime.fromisoformat(since), moment(end)) for who, since, end in rows]


async def known_places(db: Database) -> dict[str, str]:
    return await db.pairs("SELECT target, places FROM known_places")


async def set_known_places(db: Database, places: dict[str, str]) -> None:
    await db.run_many("INSERT OR REPLACE INTO known_places VALUES (?, ?)", places.items())


async def skills_seen(db: Database, target: str) -> list[Row]:
    """The name, description and inode of each skill."""
    return await db.all("SELECT name, description, inode FROM shelf WHERE target = ?", target)


async def note_skills(
    db: Database, target: str, found: Iterable[Sequence[str]], gone: Iterable[str]
) -> None:
    async with db.transaction():
        await db.run_many(
            "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [(target, *row) for row in found]
        )
        await db.run_many(
            "DELETE FROM shelf WHERE target = ? AND name = ?", [(target, name) for name in gone]
        )
