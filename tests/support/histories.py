"""A small history of Claude Code, far older than the nightly run looks, and its first reading."""

from datetime import UTC, datetime, timedelta

from approval_bot.core.target import Site
from approval_bot.features.connect import arriving, targets
from approval_bot.store.targets import save
from tests.support.transcripts import claude_call, write_lines

LONG_AGO = datetime(2024, 3, 4, 12, tzinfo=UTC)
MISTAKES = (
    ("cat app/[id]/page.tsx", "(eval):1: no matches found: app/[id]/page.tsx", 9),
    ("python report.py", "(eval):1: command not found: python", 6),
    ("make deploy", "Error: the staging lock is held by another job", 4),
    ("git commit -m fix", "error: 1Password: failed to fill whole buffer", 2),
)


def write(state, mistakes=MISTAKES):
    """Each mistake is made once in so many agent sessions."""
    for day in range(max((sessions for *_, sessions in mistakes), default=0)):
        session, records = f"{state.name}-{day}", []
        for number, (command, error, sessions) in enumerate(mistakes):
            at = (LONG_AGO + timedelta(days=day, minutes=5 * number)).isoformat()
            failed = ("Bash", {"command": command}, f"Exit code 1\n{error}", at, session)
            records += claude_call(f"call_{day}_{number}", *failed) if day < sessions else []
        write_lines(state / "projects" / "-srv-shop" / f"{session}.jsonl", records)
    return state


def remember(state, name, text, sort="feedback"):
    file = state / "projects" / "-srv-shop" / "memory" / f"{name}.md"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"---\nname: {name}\ntype: {sort}\n---\n{text}\n")


async def connect(desk, state, agent="claude-code"):
    site = Site(
        host="claude-code",
        agent=agent,
        state=state,
        skills_dir=state / "skills",
        boot_file=state / "rules" / "approval-bot.md",
        program="",
        env={"HOME": str(state.parent)},
        transcripts=(state / "projects",),
    )
    await save(desk.db, targets.of_site(site))
    await arriving.announce(desk.gateway)


async def read_first(desk, state, agent="claude-code"):
    """Gives what the terminal is shown."""
    await connect(desk, state, agent)
    found = await desk.gateway.features.read_history(desk.gateway, lambda share: None)
    await desk.work()
    return found
