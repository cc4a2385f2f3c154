from datetime import UTC, datetime

import pytest

from tests.support.transcripts import START, Shelf

ENTRY = """## [ERR-20260320-001] build

**Logged**: 2026-03-20T20:00:00+08:00
**Status**: pending

### Summary
The build used npm.

### Error
```text
## not a heading
npm: no lockfile
```

### Suggested Fix
Use pnpm.

### Metadata
- Pattern-Key: build.package_manager
- Recurrence-Count: 3

---
"""


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "shop" / ".learnings" / "ERRORS.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write


def test_an_entry_becomes_an_event_of_its_project(write, tmp_path):
    write(ENTRY)
    (event,) = Shelf().read(tmp_path).events
    assert (event.signal, event.hint) == ("## not a heading\nnpm: no lockfile", "Use pnpm.")
    assert (event.at, event.heat, event.category) == (START, 3, "build.package_manager")
    assert (event.context, event.project) == ("The build used npm.", str(tmp_path / "shop"))
    assert Shelf().read(tmp_path, exclude=["shop"]).events == []


def test_a_file_saved_on_windows_reads_the_same(write):
    clean = Shelf().read(write(ENTRY)).events
    for encoding in ("utf-8-sig", "utf-16"):
        assert Shelf().read(write(ENTRY.replace("\n", "\r\n"), encoding)).events == clean


def test_templates_are_not_entries(write):
    assert Shelf().read(write(f"````md\n{ENTRY}````\n<!--\n{ENTRY}-->\n{ENTRY}")).entries == 1


def test_a_repeated_id_is_another_entry_and_an_edited_entry_is_not(write):
    shelf = Shelf().read(write(ENTRY))
    shelf.read(write(ENTRY.replace("npm.", "yarn.") + ENTRY.replace("pending", "Promoted")))
    assert [event.set_aside for event in shelf.events] == ["resolved", ""]
    assert shelf.entries == 2


def test_an_unclear_time_falls_back_on_the_date_in_the_id(write):
    (event,) = Shelf().read(write(ENTRY.replace("2026-03-20T20:00:00+08:00", "today"))).events
    assert event.at == datetime(2026, 3, 20, tzinfo=UTC)


def test_a_fence_that_hides_the_rest_is_reported(write):
    path = write(f"# Errors\n````\n{ENTRY}")
    assert [bad.place for bad in Shelf().read(path).read(path).bad_lines] == [f"{path}:2"]
