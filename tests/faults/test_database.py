"""A database that is locked, damaged, older or newer."""

import shutil
import sqlite3
import zlib
from contextlib import closing, contextmanager, suppress

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft
from approval_bot.core.route import RouteDown
from approval_bot.gateway.delivery import alerts, card_queue, route_health
from approval_bot.gateway.intake import letters
from approval_bot.store import skill_locks
from approval_bot.store.migrate import MIGRATIONS, migrate
from tests.faults import world
from tests.support.desk import open_desk, skill_bundle
from tests.support.letters import seal
from tests.support.process import wait_until

FILE = "approval-bot.db"


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / FILE, isolation_level=None, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def keeps_failing(desk, step):
    await desk.db.value("PRAGMA busy_timeout = 0")
    for _ in range(3):
        with suppress(sqlite3.OperationalError):
            await step(desk.gateway)


async def test_a_letter_outwaits_a_locked_database(desk):
    desk.gateway.inbox.send(seal(Draft("skill", skill_bundle("tidy-logs"))))
    with locked(desk.home):
        await keeps_failing(desk, letters.drain)
        assert desk.gateway.inbox.waiting()
    assert "tidy-logs" in (await desk.work())[0].text


@pytest.mark.parametrize(("lines", "files"), [(1, 0), (400, 1)])
async def test_a_card_that_cannot_be_recorded_is_not_sent_again_and_again(desk, lines, files):
    await desk.skill("tidy-logs", body="Read this line with care.\n" * lines)
    await card_queue.release(desk.gateway)
    with locked(desk.home):
        await keeps_failing(desk, desk.courier.step)
    assert len(desk.chat) == 1
    await desk.work()
    assert [len(shown.files) for shown in desk.chat] == [files]


async def test_an_alert_that_cannot_be_recorded_is_raised_once(tmp_path, sink):
    async with open_desk(tmp_path / "home", apprise_urls=sink.alert_url) as desk:
        await route_health.report(
            desk.gateway, route_health.Side.SENDING, RouteDown("Blocked.", "Unblock.")
        )
        with locked(desk.home):
            await keeps_failing(desk, alerts.step)
    assert len(sink.alerts) == 1


@pytest.mark.system
def test_commands_name_a_lock_and_propose_still_acknowledges(product):
    first = product.propose_skill("tidy-logs")
    with locked(product.home):
        assert product.status(first) == "pending"
        assert "locked" in product.run("approve", first, "--yes", expect=1).stderr
        second = product.propose_gene("it rains", "wait")
    assert {each["id"] for each in product.json("pending")} == {first, second}


async def test_a_failure_deep_in_a_transaction_takes_back_no_more_and_no_less(desk):
    db = desk.db
    async with db.transaction():
        await skill_locks.add(db, "kept", "me")
        with suppress(Refused):
            async with db.transaction():
                await skill_locks.add(db, "lost", "me")
                with suppress(Refused):
                    async with db.transaction():
                        raise Refused("Inner.")
                raise Refused("Outer.")
    assert await skill_locks.every(db) == {"kept": "me"}


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:5000],
    "header overwritten": lambda data: b"x" * 100 + data[100:],
    "pages overwritten": lambda data: data[:4096] + b"x" * (len(data) - 4096),
}


@pytest.mark.parametrize(
    "how", [pytest.param(how, marks=[pytest.mark.system] * (how != "emptied")) for how in DAMAGE]
)
def test_a_damaged_database_is_named_and_kept_and_new_proposals_wait(product, how):
    first, path = product.propose_skill("tidy-logs"), product.home / FILE
    sound = path.read_bytes()
    path.write_bytes(DAMAGE[how](sound))
    refused = product.run("run", expect=1)
    assert "is damaged" in refused.stderr and "Traceback" not in refused.stderr
    second = product.propose_gene("it rains", "wait")
    assert path.read_bytes() == DAMAGE[how](sound)
    path.write_bytes(sound)
    assert {each["id"] for each in product.json("pending")} == {first, second}


@pytest.mark.system
def test_damage_under_a_running_bot_ends_it(api, product):
    product.start().propose_skill("tidy-logs")
    api.phone.wait_for("tidy-logs", button="Approve")

    def damage():
        with suppress(sqlite3.DatabaseError):
            world.rows(product.home, "PRAGMA wal_checkpoint(TRUNCATE)")
        with (product.home / FILE).open("r+b") as file:
            file.seek(4096)
            file.write(b"x" * ((product.home / FILE).stat().st_size - 4096))
        return not product.running

    wait_until(damage, "the bot to end", every=0.5)
    assert product.process.returncode == 1 and "is damaged" in product.log


async def test_damage_where_nothing_reads_is_in_the_next_digest(tmp_path):
    async with open_desk(home := tmp_path / "home"):
        ((page,),) = world.rows(home, "SELECT rootpage FROM sqlite_master WHERE name = 'blobs'")
    with (home / FILE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"x" * 4096)
    async with open_desk(home) as desk:
        assert "is damaged" in (await desk.tick())[0].text


async def test_stored_bytes_that_have_changed_are_not_installed(desk):
    proposal = await desk.skill("tidy-logs")
    (card,) = await desk.work()
    await desk.db.run("UPDATE blobs SET packed = ?", zlib.compress(b"Something else."))
    await desk.tap(card, "Approve")
    assert "no longer match their hash" in desk.card(proposal).text
    assert not world.skills_in(desk.skills)


def next_release(folder, script):
    migrations = shutil.copytree(MIGRATIONS, folder / "migrations")
    (migrations / "900_next.sql").write_text(script)
    return migrations


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


async def test_a_migration_backs_up_first(desk, tmp_path):
    await desk.approve(await desk.skill("tidy-logs"))
    before = dump(desk.home / FILE)
    migrate(desk.home / FILE, next_release(tmp_path, "DELETE FROM history;"))
    (backup,) = (desk.home / "backups").iterdir()
    assert dump(backup) == before != dump(desk.home / FILE)
    assert backup.stat().st_mode & 0o777 == 0o600


async def test_a_migration_that_fails_half_way_changes_nothing(desk, tmp_path):
    await desk.skill("tidy-logs")
    before = dump(desk.home / FILE)
    with pytest.raises(sqlite3.OperationalError):
        migrate(desk.home / FILE, next_release(tmp_path, "DELETE FROM history; DROP TABLE absent;"))
    assert dump(desk.home / FILE) == before


async def test_a_migration_does_not_start_without_its_backup(desk, tmp_path):
    before = dump(desk.home / FILE)
    (desk.home / "backups").write_text("In the way.")
    with pytest.raises(OSError):
        migrate(desk.home / FILE, next_release(tmp_path, "DROP TABLE history;"))
    assert dump(desk.home / FILE) == before


async def test_a_database_of_the_first_format_is_brought_up_to_date(tmp_path):
    (home := tmp_path / "home").mkdir()
    (first := tmp_path / "first").mkdir()
    shutil.copy(min(MIGRATIONS.glob("*.sql")), first)
    migrate(home / FILE, first)
    migrate(tmp_path / "fresh.db")
    async with open_desk(home):
        schema = "SELECT sql FROM sqlite_master ORDER BY name"
        with closing(sqlite3.connect(tmp_path / "fresh.db")) as fresh:
            assert world.rows(home, schema) == fresh.execute(schema).fetchall()


async def test_a_newer_database_is_refused_untouched(tmp_path):
    async with open_desk(home := tmp_path / "home") as desk:
        await desk.skill("tidy-logs")
    migrate(home / FILE, next_release(tmp_path, "SELECT 1;"))
    before = world.files_in(home)
    with pytest.raises(Refused, match="newer release"):
        async with open_desk(home):
            pass
    assert world.files_in(home) == before


@pytest.mark.system
def test_a_running_bot_ends_when_a_newer_release_migrates_under_it(api, product, tmp_path):
    product.start()
    api.wait_for_poll()
    migrate(product.home / FILE, next_release(tmp_path, "SELECT 1;"))
    assert product.process.wait(30) == 1 and "newer release" in product.log
