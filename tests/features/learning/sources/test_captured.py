import os
from datetime import timedelta

import pytest

from approval_bot.capture import journal
from approval_bot.features.learning.sources import captured
from tests.support.transcripts import START, Shelf, write_lines

RECORD = {"ts": "2026-03-20T12:00:00Z", "type": "error", "signal": "private"}


@pytest.mark.parametrize("plant", [os.symlink, os.link, lambda _, path: os.mkfifo(path)])
def test_only_plain_files_are_read(tmp_path, plant):
    (tmp_path / "events").mkdir()
    plant(write_lines(tmp_path / "private", [RECORD]), tmp_path / "events" / "a.jsonl")
    shelf = Shelf().keep(captured.read(tmp_path, {}))
    assert (shelf.events, len(shelf.problems)) == ([], 1)


def test_a_linked_folder_is_neither_read_nor_written_nor_swept(tmp_path):
    private = tmp_path / "private" / "2020-01-01.0.jsonl"
    write_lines(private, [])
    (tmp_path / "events").symlink_to(private.parent)
    assert len(Shelf().keep(captured.read(tmp_path, {})).problems) == 1
    captured.sweep(tmp_path, {}, START)
    with pytest.raises(OSError):
        journal.append(str(tmp_path), RECORD)
    assert list(private.parent.iterdir()) == [private]


def test_a_record_written_past_the_commands_is_still_redacted(tmp_path):
    key = "ghp_" + "a1B2c3D4e5" * 4
    journal.append(str(tmp_path), {**RECORD, "record": "call", "signal": key, "arguments": key})
    (event,) = Shelf().keep(captured.read(tmp_path, {})).events
    assert key not in repr(event)


def test_only_old_files_that_were_read_are_swept(tmp_path):
    for name in ("2026-03-20.0.jsonl", "2026-04-25.0.jsonl"):
        write_lines(tmp_path / "events" / name, [RECORD])
    shelf = Shelf().keep(captured.read(tmp_path, {}))
    write_lines(tmp_path / "events" / "2026-03-20.1.jsonl", [RECORD])
    captured.sweep(tmp_path, shelf.cursors, START + timedelta(days=40))
    assert journal.names(str(tmp_path)) == ["2026-03-20.1.jsonl", "2026-04-25.0.jsonl"]
