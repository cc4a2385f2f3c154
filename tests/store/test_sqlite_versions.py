"""`make test-old-sqlite` runs these, with the other tests, on the oldest SQLite that we support."""

import ast
import importlib
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from approval_bot import store
from approval_bot.core.errors import Refused
from approval_bot.hosts import records
from approval_bot.store import backup
from approval_bot.store.database import diagnose
from approval_bot.store.migrate import OLDEST_SQLITE, migrate
from tests.support import transcripts

STATEMENT = re.compile(r"\s*(SELECT|INSERT|UPDATE|DELETE|REPLACE|WITH)\s")


def statements_in(source):
    """Its SQL, but for what is put together from a function's own variables."""
    names = vars(importlib.import_module(f"{store.__name__}.{source.stem}"))
    nodes = list(ast.walk(ast.parse(source.read_text())))
    joined = [node for node in nodes if isinstance(node, ast.JoinedStr | ast.BinOp)]
    pieces = {piece for node in joined for piece in ast.iter_child_nodes(node)}
    for node in nodes:
        if isinstance(node, ast.Constant | ast.JoinedStr) and node not in pieces:
            with suppress(NameError):
                text = eval(ast.unparse(node), dict(names))
                if isinstance(text, str) and STATEMENT.match(text):
                    yield text


def test_the_stores_statements_compile(tmp_path):
    migrate(tmp_path / "db")
    sources = Path(store.__file__).parent.glob("[a-z]*.py")
    statements = [sql for source in sources for sql in statements_in(source)]
    refused = {}
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        for sql in statements:
            try:
                # Unlike `execute`, this lets parameters go without values.
                db.executescript(f"EXPLAIN {sql}")
            except sqlite3.Error as error:
                refused[sql] = str(error)
    assert len(statements) > 100
    assert refused == {}


@pytest.mark.skipif(Path(sys.prefix).name != "old-sqlite", reason="make test-old-sqlite runs it")
def test_the_old_library_is_in_use_here_and_in_a_child_with_no_environment():
    line = [sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"]
    assert sqlite3.sqlite_version_info[:2] == OLDEST_SQLITE
    assert subprocess.check_output(line, env={}, text=True).strip() == sqlite3.sqlite_version


def test_an_older_sqlite_is_refused_by_name_before_anything_is_written(tmp_path, monkeypatch):
    migrate(tmp_path / "db")
    before = sorted(tmp_path.iterdir())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.33.0")
    refusal = r"has SQLite 3\.33\.0, and approval-bot needs 3\.34 or later.*Upgrade"
    with pytest.raises(Refused, match=refusal):
        migrate(tmp_path / "new")
    with pytest.raises(Refused, match=refusal):
        backup.put_back(tmp_path / "db", tmp_path / "new", tmp_path / "kept")
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("sql", "remedy"),
    [
        ("SELECT no_such_function()", "a fault in approval-bot"),
        ("SELECT FROM", "a fault in approval-bot"),
        ("SELECT ?", "a fault in approval-bot"),
        ("INSERT INTO t VALUES (NULL)", "a fault in approval-bot"),
        ("INSERT INTO t VALUES (zeroblob(100000))", "free space"),
    ],
)
def test_only_trouble_with_the_disk_is_blamed_on_the_disk(tmp_path, sql, remedy):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("CREATE TABLE t (a NOT NULL); PRAGMA max_page_count = 3")
        with pytest.raises(sqlite3.Error) as raised:
            db.execute(sql)
    said = diagnose(raised.value, tmp_path / "db").remedy
    assert [one for one in ("a fault in approval-bot", "free space") if one in said] == [remedy]


def test_a_hosts_strict_tables_are_read_and_cannot_be_written(tmp_path):
    failure = transcripts.openclaw(transcripts.Run("make", "no rule", 2))
    path = transcripts.write_openclaw_database(tmp_path / "db", failure)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = sql || ' STRICT' WHERE type = 'table'""")
    assert transcripts.Shelf().read(path).failed_calls == 1
    with pytest.raises(Refused, match="readonly"), records.reading(path) as db:
        db.execute("DELETE FROM transcript_events")
