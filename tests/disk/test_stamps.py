import shutil
import time

import pytest

from approval_bot.disk import stamps
from tests.support.process import wait_until, write_skill

CHANGES = {
    "edited": lambda skill: (skill / "a/b/notes.md").write_text("Another."),
    "added deep down": lambda skill: (skill / "a/b/more.md").touch(),
    "added to an empty folder": lambda skill: (skill / "empty/more.md").touch(),
    "renamed": lambda skill: (skill / "a/b").rename(skill / "a/c"),
    "removed": lambda skill: shutil.rmtree(skill / "a"),
}


@pytest.fixture
def skill(tmp_path):
    folder = write_skill(tmp_path, "tidy", files={"a/b/notes.md": "One."})
    (folder / "empty").mkdir()
    return folder


@pytest.fixture
def stopped_clock(monkeypatch, skill):
    """The file system gives everything the same time, which is now."""
    stamp = f"0-{time.time_ns()}"
    monkeypatch.setattr(stamps, "of_file", lambda path: stamp)


@pytest.mark.parametrize("change", CHANGES)
def test_a_kept_listing_gives_the_stamp_of_a_new_one(skill, change, tmp_path, monkeypatch):
    def ticked():
        (tmp_path / "tick").touch()
        return (tmp_path / "tick").stat().st_ctime_ns > (skill / "empty").stat().st_ctime_ns

    wait_until(ticked)
    monkeypatch.setattr(stamps, "_COARSEST_TICK", -1)
    listing = stamps.Listing(str(skill))
    before = listing.stamp()
    assert before == listing.stamp() == stamps.of_folder(skill)
    CHANGES[change](skill)
    assert before != listing.stamp() == stamps.of_folder(skill)


@pytest.mark.usefixtures("stopped_clock")
def test_a_file_added_within_the_same_tick_is_seen(skill, monkeypatch):
    monkeypatch.setattr(stamps, "_COARSEST_TICK", 3600)
    listing = stamps.Listing(str(skill))
    before = listing.stamp()
    (skill / "more.md").touch()
    assert listing.stamp() != before


@pytest.mark.usefixtures("stopped_clock")
def test_where_folders_have_no_times_a_new_file_is_seen_after_five_minutes(skill, monkeypatch):
    monkeypatch.setattr(stamps, "_COARSEST_TICK", -1)
    listing = stamps.Listing(str(skill))
    before, later = listing.stamp(), time.monotonic() + 300
    (skill / "more.md").touch()
    assert listing.stamp() == before
    monkeypatch.setattr(stamps.time, "monotonic", lambda: later)
    assert listing.stamp() != before
