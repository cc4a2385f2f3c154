"""Whatever a source holds, reading it neither crashes nor yields what cannot be stored."""

import copy
import json
import random
from dataclasses import astuple

import pytest

from approval_bot.core.errors import Refused
from approval_bot.features.learning.sources import captured
from tests.support import transcripts as hosts
from tests.support.transcripts import Run, Shelf, write_lines

STEPS = (Run("make", "no rule", 2), Run("make all"), "no, use just")
EVENT = {"ts": "2026-03-20", "type": "error", "signal": "x", "heat": 1, "session": "s", "tool": "t"}
CALL = {**EVENT, "record": "call", "call_id": "1", "arguments": "{}", "exit_code": 1}
GENE = {"id": "g", "action": "a", "agents": ["main"], "occurrences": 3, "last_seen": "2026-03-20"}
SOURCES = {
    "claude.jsonl": hosts.claude_code(*STEPS),
    "codex.jsonl": hosts.codex(*STEPS),
    "openclaw.jsonl": hosts.openclaw(*STEPS),
    "hermes.jsonl": hosts.hermes(*STEPS),
    "events/events.jsonl": [EVENT, CALL, {**EVENT, "record": "feedback"}],
    "genes.json": [{"rules": [GENE, {"rule": "AVOID: x"}]}],
}
ODD = [
    None,
    True,
    -1,
    10**30,
    1e999,
    "",
    "\ud800",
    "\0",
    "²",
    "9" * 5000,
    [],
    [[]],
    [1],
    {},
    {"a": 1},
]
MARKDOWN = ["## [ERR-20260320-1] a", "## [LRN-99999999-1]", "### Error", "```", "<!--", "-->", "é"]
MARKDOWN += ["**Logged**: 1e9", "- Recurrence-Count: ²", "### Metadata", "# x", "\0"]


def damaged(value, chance):
    """A copy with one value, at any depth, swapped for an odd one."""
    value = holder = copy.deepcopy(value)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.85:
            holder = holder[key]
        else:
            holder[key] = chance.choice(ODD)
            return value


def check(path, inbox):
    """Gives whether anything was read."""
    shelf = Shelf().keep(captured.read(inbox, {}))
    try:
        shelf.read(path)
    except Refused as refusal:
        assert path.name in refusal.cause
        taken = False
    else:
        taken = bool(shelf.events or shelf.genes)
        before = (shelf.entries, shelf.failed_calls)
        assert (shelf.read(path).entries, shelf.failed_calls) == before
    found = [astuple(value) for value in (*shelf.events, *shelf.uses, *shelf.bad_lines)]
    assert json.dumps([found, shelf.genes, shelf.cursors], default=str, ensure_ascii=False).encode()
    assert all(event.signal and abs(event.exit_code or 0) < 2**63 for event in shelf.events)
    return taken


@pytest.mark.parametrize("name", SOURCES)
def test_odd_values_break_no_reader(tmp_path, name):
    chance = random.Random(name)
    paths = (write_lines(tmp_path / name, damaged(SOURCES[name], chance)) for _ in range(120))
    assert sum(check(path, tmp_path) for path in paths) > 60


@pytest.mark.parametrize("name", SOURCES)
def test_damaged_bytes_break_no_reader(tmp_path, name):
    chance = random.Random(name)
    path = write_lines(tmp_path / name, SOURCES[name])
    whole = path.read_bytes()
    assert check(path, tmp_path)
    for _ in range(60):
        cut = chance.randrange(len(whole))
        path.write_bytes(whole[:cut] + chance.randbytes(2) + whole[cut + chance.randrange(200) :])
        check(path, tmp_path)


def test_any_markdown_can_be_read(tmp_path):
    chance = random.Random(0)
    taken = 0
    for _ in range(150):
        (tmp_path / "ERRORS.md").write_text("\n".join(chance.choices(MARKDOWN, k=12)), "utf-8")
        taken += check(tmp_path / "ERRORS.md", tmp_path)
    assert taken > 30
