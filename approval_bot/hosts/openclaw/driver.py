"""OpenClaw. Its failures are read from transcripts, so its only hook is for guards."""

import asyncio
import re
import sqlite3
import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.core.target import Site
from approval_bot.core.visit import Wanted
from approval_bot.disk.files import expanded
from approval_bot.hosts import process
from approval_bot.hosts.documents import Document, dig, text_of
from approval_bot.hosts.driver import Driver, Proof, RealTurn, Setting, Waiting
from approval_bot.hosts.openclaw import HOST, config, guarding, probe, workshop
from approval_bot.hosts.openclaw.agent import OpenClawAgent
from approval_bot.hosts.records import reading
from approval_bot.text.packed import unpack


class OpenClawDriver(Driver):
    def discover(self, environ: Mapping[str, str]) -> list[Site]:
        env = process.clean(environ)
        state = config.state_of(env)
        program = process.locate(HOST, "openclaw", env, state)
        if program:
            listed = process.run_line([program, "agents", "list", "--json"], env)
            agents = listed.json("openclaw agents list")
        else:
            agents = list(_agents_by_settings(env, state))
        database = config.database_of(state)
        return [
            Site(
                host=HOST.name,
                agent=agent["id"],
                state=state,
                skills_dir=Path(agent["workspace"], "skills"),
                # The one file that every kind of agent session gets, with no hook to enable.
                boot_file=Path(agent["workspace"], "AGENTS.md"),
                program=program,
                env=env,
                own_skills=(Path(agent["agentDir"], "workshop-skills"),),
                shared_skills=(
                    state / "skills",
                    *(Path(top, ".agents", "skills") for top in (agent["workspace"], env["HOME"])),
                ),
                transcripts=(
                    Path(agent["agentDir"], "openclaw-agent.sqlite"),
                    state / "agents" / agent["id"] / "sessions",
                ),
                news=(state / "skill-workshop" / "proposals",),
                busy_news=(database, database.with_name(f"{database.name}-wal")),
            )
            for agent in sorted(agents, key=lambda agent: not agent.get("isDefault"))
        ]

    def hooks(self, site: Site, command: str) -> list[Setting]:
        return guarding.settings(site, command)

    def hook_files(self, site: Site) -> dict[Path, bytes]:
        return guarding.files(site)

    def why_no_guards(self, site: Site) -> str:
        return guarding.why_off(site)

    def proposing(self, site: Site) -> list[Setting]:
        file, keys = config.file_of(site.env), ("skills", "workshop")
        purpose = "propose skills instead of applying them"
        wanted = [Setting(file, (*keys, "approvalPolicy"), "pending", purpose)]
        if dig(config.read(site.env), *keys, "autonomous", "mode") != "off":
            wanted.append(Setting(file, (*keys, "autonomous", "mode"), "propose", purpose))
        is_new = not all(map(Document.read(file).has, wanted))
        if is_new and site.program and not workshop.is_tested(site):
            config.try_out(site, wanted)
        return wanted

    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        return probe.probe(site, wanted)

    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn:
        session = str(uuid.uuid4())
        command = [process.program_of(site)]
        agent = OpenClawAgent(command, site.env, site.agent, session, "", process.LONGEST_RUN)
        reply = asyncio.run(agent.say(prompt)).text
        opened = re.compile(rf'"toolCall".*/{re.escape(skill.folder.name)}/SKILL\.md')
        return RealTurn(any(map(opened.search, _events(site, session))), reply)

    def waiting(self, site: Site) -> list[Waiting]:
        return workshop.waiting(site)

    def close(self, site: Site, decided: Waiting, reason: str) -> None:
        workshop.reject(site, decided, reason)

    def untested(self, site: Site) -> list[str]:
        return [*super().untested(site), *workshop.untested(site)]

    def telegram_settings(self, site: Site) -> list[str]:
        settings = config.read(site.env)
        telegram = dig(settings, "channels", "telegram") or {}
        accounts = [telegram, *(telegram.get("accounts") or {}).values()]
        files = [expanded(a["tokenFile"]) for a in accounts if a.get("tokenFile")]
        return [str(settings), *map(text_of, [site.state / ".env", *files])]

    def scheduled(self, site: Site) -> str:
        if not (database := config.database_of(site.state)).exists():
            return text_of(site.state / "cron" / "jobs.json")
        with reading(database) as db:
            return str(db.execute("SELECT job_json FROM cron_jobs WHERE enabled").fetchall())


def _agents_by_settings(env: Mapping[str, str], state: Path) -> Iterator[dict[str, Any]]:
    settings = config.read(env)
    agents = config.agents_in(settings) or {"main": {}}
    shared = dig(settings, "agents", "defaults", "workspace")
    for name, own in agents.items():
        default = own.get("default") or len(agents) == 1
        if default:
            usual = shared or state / "workspace"
        else:
            usual = f"{shared}/{name}" if shared else state / f"workspace-{name}"
        places = {"workspace": usual, "agentDir": state / "agents" / name / "agent"}
        found = {key: expanded(own.get(key, place)) for key, place in places.items()}
        yield {"id": name, "isDefault": default, **found}


def _events(site: Site, session: str) -> list[str]:
    with reading(site.own_skills[0].with_name("openclaw-agent.sqlite")) as db:
        sql = "SELECT * FROM transcript_events WHERE session_id = ?"
        db.row_factory = sqlite3.Row
        rows = db.execute(sql, (session,))
        return [row["event_json"] or unpack(row["event_zstd"]).decode() for row in rows]


DRIVER = OpenClawDriver()
