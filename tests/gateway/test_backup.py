import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from approval_bot.core.errors import Refused
from approval_bot.store import backup
from tests.support.botapi import BotApi
from tests.support.process import Product


def test_a_backup_of_the_running_bot_brings_back_a_lost_home(tmp_path):
    with BotApi() as api, Product(tmp_path, api.env) as product:
        product.start()
        skill = product.propose_skill("tidy-logs", files={"notes.txt": "one\r\n"})
        for approved in (skill, product.propose_gene("installing", "use pnpm")):
            product.run("approve", approved, "--yes")
        waiting = product.propose_skill("rotate-keys")
        card = api.phone.wait_for("rotate-keys", button="Approve")
        product.run("log", "main", "error", "exec_fail", "saving config", "trailing comma")
        (tmp_path / "safe").mkdir()
        made = product.json("backup", tmp_path / "safe")
        assert made["proposals"] == 3
        assert "is running" in product.run("restore", made["path"], "--yes", expect=1).stderr

        product.kill()
        shutil.rmtree(product.home)
        product.run("restore", made["path"])
        assert (product.skills / "tidy-logs/notes.txt").read_bytes() == b"one\r\n"
        assert "use pnpm" in (product.home / "GENES.md").read_text()
        assert "use pnpm" in product.run("boot").stdout
        assert (product.home / f"inbox/receipts/{waiting}.json").exists()
        product.start()
        api.phone.tap(card, "Approve")
        product.wait_for_status(waiting, "installed")
        assert product.json("drift") == []
        assert [event["signal"] for event in product.json("events")] == ["trailing comma"]
        product.run("undo", skill, "--yes")
        assert not (product.skills / "tidy-logs").exists()


def test_restoring_forgets_what_came_later_and_keeps_the_database_that_it_replaces(tmp_path):
    product, saved = Product(tmp_path), tmp_path / "saved.db"
    assert "no database" in product.run("backup", saved, expect=1).stderr
    earlier = product.propose_skill("tidy-logs")
    product.run("backup", saved)
    later = product.propose_skill("rotate-keys")
    (product.home / "approval-bot.db").write_bytes(b"damaged" * 1000)

    product.run("restore", saved, expect=1)
    product.run("restore", saved, "--yes")
    assert [each["id"] for each in product.json("pending")] == [earlier]
    product.run("show", later, expect=1)
    assert next(product.home.glob("backups/replaced-*.db")).read_bytes().startswith(b"damaged")


def test_restoring_names_a_skill_that_it_brings_back_after_its_undo(tmp_path):
    product, saved = Product(tmp_path), tmp_path / "saved.db"
    undone, kept = map(product.propose_skill, ("tidy-logs", "rotate-keys"))
    for skill in (undone, kept):
        product.run("approve", skill, "--yes")
    product.run("backup", saved)
    product.run("undo", undone, "--yes")
    said = product.run("restore", saved, "--yes").stdout
    assert "The skill tidy-logs is back" in said and "rotate-keys" not in said


async def test_a_copy_made_amid_writes_is_consistent(desk, tmp_path):
    database, stop = desk.gateway.settings.database, threading.Event()

    def write_pairs():
        with closing(sqlite3.connect(database, timeout=30)) as other:
            while not stop.is_set():
                with other:
                    for _ in range(2):
                        other.execute("INSERT INTO blobs VALUES (hex(randomblob(9)), x'00')")

    writer = threading.Thread(target=write_pairs)
    writer.start()
    try:
        for _ in range(5):
            backup.save(database, tmp_path / "copy.db")
            with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
                assert copy.execute("SELECT count(*) % 2 FROM blobs").fetchone() == (0,)
    finally:
        stop.set()
        writer.join()
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600


async def test_a_backup_overwrites_only_an_earlier_one_and_only_with_a_sound_one(desk, tmp_path):
    database, saved, notes = desk.gateway.settings.database, tmp_path / "s.db", tmp_path / "n.txt"
    notes.write_text("mine")
    for path, words in ((notes, "not an earlier backup"), (database, "the database itself")):
        with pytest.raises(Refused, match=words):
            backup.save(database, path)
    backup.save(database, saved)
    good = saved.read_bytes()
    (tmp_path / "bad.db").write_bytes(good[:20_000] + b"\xff" * (len(good) - 20_000))
    with pytest.raises(Refused, match="damaged"):
        backup.save(tmp_path / "bad.db", saved)
    assert (saved.read_bytes(), notes.read_text()) == (good, "mine")


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "newer"])
async def test_an_unusable_backup_replaces_nothing(desk, tmp_path, fault):
    saved, database = tmp_path / "saved.db", tmp_path / "new" / "approval-bot.db"
    backup.save(desk.gateway.settings.database, saved)
    good = saved.read_bytes()
    newer = good[:60] + (999).to_bytes(4, "big") + good[64:]
    faults = {"empty": b"", "text": b"notes" * 999, "cut short": good[:50_000], "newer": newer}
    saved.unlink() if fault == "missing" else saved.write_bytes(faults[fault])
    database.parent.mkdir()
    database.write_bytes(b"as it was")

    with pytest.raises(Refused):
        backup.put_back(saved, database, tmp_path / "kept.db")
    assert [path.read_bytes() for path in database.parent.iterdir()] == [b"as it was"]
