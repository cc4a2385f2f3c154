import errno
import fcntl
import os

import pytest

from approval_bot.disk import files
from approval_bot.disk.files import rewrite, write_whole
from tests.support.desk import open_desk

ANOTHER = 54321
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")


@as_root
@pytest.mark.parametrize("linked", [True, False])
async def test_a_rule_that_root_approves_leaves_the_file_its_owner_and_links(tmp_path, linked):
    file, twin = tmp_path / "AGENTS.md", tmp_path / "CLAUDE.md"
    file.write_text("Be kind.\n")
    file.chmod(0o640)
    os.chown(file, ANOTHER, ANOTHER)
    (twin.hardlink_to if linked else twin.symlink_to)(file)
    async with open_desk(tmp_path / "home", boot_file=file) as desk:
        await desk.approve(await desk.gene("it rains", "stay in"))
    status = file.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (ANOTHER, ANOTHER, 0o640)
    assert "stay in" in twin.read_text()


def test_a_shorter_text_leaves_nothing_of_the_old_in_a_linked_file(tmp_path):
    file, twin = tmp_path / "one", tmp_path / "other"
    file.write_text("A long first version.")
    twin.hardlink_to(file)
    rewrite(file, b"Short.")
    assert (twin.read_text(), sorted(tmp_path.iterdir())) == ("Short.", [file, twin])


def test_where_the_system_has_a_full_sync_the_file_and_its_folder_get_it(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda fd, what: asked.append((os.fstat(fd).st_ino, what)))
    write_whole(tmp_path / "file", b"text")
    assert asked == [(path.stat().st_ino, 51) for path in (tmp_path / "file", tmp_path)]


async def test_the_database_asks_for_a_full_sync(desk):
    assert await desk.db.value("PRAGMA fullfsync") == 1


def test_a_linked_file_gets_its_old_text_back_when_the_disk_fails_halfway(tmp_path, monkeypatch):
    file, twin = tmp_path / "one", tmp_path / "other"
    file.write_text("Mine.")
    twin.hardlink_to(file)

    def full(descriptor):
        status = os.fstat(descriptor)
        if status.st_ino == file.stat().st_ino and status.st_size > len("Mine."):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_sync", full)
    with pytest.raises(OSError, match="No space"):
        rewrite(file, b"A block of rules. Mine.")
    assert (twin.read_text(), sorted(tmp_path.iterdir())) == ("Mine.", [file, twin])
