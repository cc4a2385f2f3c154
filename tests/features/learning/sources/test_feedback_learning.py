import json
from zoneinfo import ZoneInfo

import pytest

from approval_bot.core.errors import Refused
from tests.support.transcripts import START, Shelf, write_lines


def entry(**changes):
    fields = {"ts": "2026-03-20T12:00:00Z", "id": "0a1b2c3d", "agent": "main", "type": "error"}
    return {**fields, "source": "exec_fail", "signal": "лишняя запятая", "hint": "", **changes}


def line(**changes):
    return json.dumps(entry(**changes), ensure_ascii=False)


@pytest.fixture
def events(tmp_path):
    return tmp_path / "events.jsonl"


def test_only_what_was_appended_is_read_and_a_shared_id_merges_nothing(events):
    shelf = Shelf().read(write_lines(events, [entry()]))
    shelf.read(write_lines(events, [entry(), entry(agent="scout"), entry(ts="2026-03-21")]))
    assert (shelf.read(events).entries, len(shelf.events)) == (3, 3)


def test_a_replaced_file_is_read_again_and_counts_nothing_twice(events):
    shelf = Shelf().read(write_lines(events, [entry(signal="a"), entry(signal="b")]))
    shelf.read(write_lines(events, [entry(signal="b"), entry(signal="c")]))
    assert [event.signal for event in shelf.events] == ["a", "b", "c"]


@pytest.mark.parametrize(
    "data",
    [
        line().encode("utf-8-sig"),
        f"{line()}\r\n".encode("utf-16"),
        f"\r\n  \r\n{line()}\r\n\r\n".encode(),
        line(type=" Error").replace('"ts"', '"TS"').encode(),
    ],
    ids=["BOM", "UTF-16", "blank lines", "letter case"],
)
def test_an_ordinary_file_reads_like_a_clean_one(events, data):
    clean = Shelf().read(write_lines(events, [entry()])).events
    events.write_bytes(data)
    shelf = Shelf().read(events)
    assert (shelf.events, shelf.bad_lines) == (clean, [])


@pytest.mark.parametrize(
    "time",
    [
        "2026-03-20T15:00:00.000+03:00",
        "2026-03-20 15:00",
        "2026/03/20 12:00:00 UTC",
        "20.03.2026 15:00 MSK",
        "3/20/2026 3:00 PM",
        "20 March 2026 20:00 GMT+8",
        "Fri, 20 Mar 2026 12:00:00 GMT",
        START.timestamp(),
        int(START.timestamp() * 1000),
    ],
)
def test_a_time_may_be_spelled_in_many_ways(events, time):
    shelf = Shelf().read(write_lines(events, [entry(ts=time)]), zone=ZoneInfo("Europe/Moscow"))
    assert shelf.events[0].at == START


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{oops", "not valid JSON"),
        ("[1]", "not a JSON object"),
        (line(ts="03/04/2026"), "'03/04/2026', which is unclear"),
        (line(ts="March 20"), "unclear"),
        (line(ts=None), "time is missing"),
        (line(type="mood"), "the type is 'mood'"),
        (line(signal=""), "no signal"),
    ],
)
def test_a_bad_line_is_reported_once_with_its_place_and_skipped(events, bad, cause):
    events.write_text(f"{line()}\n\n{bad}\n{line(signal='next')}\n", encoding="utf-8")
    shelf = Shelf().read(events).read(events)
    (reported,) = shelf.bad_lines
    assert (reported.place, shelf.entries) == (f"{events}:3", 2)
    assert cause in reported.cause


def test_a_torn_last_line_is_read_once_it_is_whole(events):
    whole = f"{line()}\n{line(signal='вторая')}\n".encode()
    events.write_bytes(whole[:-18])
    shelf = Shelf().read(events).read(events)
    assert (shelf.entries, len(shelf.bad_lines)) == (1, 1)
    events.write_bytes(whole)
    assert shelf.read(events).events[1].signal == "вторая"


def test_a_record_appended_to_a_torn_one_is_not_lost(events):
    events.write_text(f"{line()[:40]}{line(signal='next')}\n", encoding="utf-8")
    shelf = Shelf().read(events)
    assert ([event.signal for event in shelf.events], len(shelf.bad_lines)) == (["next"], 1)


def test_the_old_hooks_stock_hint_is_no_lesson(events):
    write_lines(events, [entry(hint="Auto-captured exec failure")])
    assert Shelf().read(events).events[0].hint == ""


def test_genes_of_both_versions_are_kept(tmp_path):
    rules = [
        {"id": "old", "rule": "AVOID: saving JSON → validate it", "agents": ["main"]},
        {"id": "new", "status": "wont_fix", "condition": "When asked", "action": "Answer"},
        "junk",
    ]
    (tmp_path / "genes.json").write_text(json.dumps({"rules": rules}), encoding="utf-8-sig")
    shelf = Shelf().read(tmp_path).read(tmp_path)
    assert [(gene.condition, gene.action, gene.status) for gene in shelf.genes] == [
        ("saving JSON", "validate it", "active"),
        ("When asked", "Answer", "wont-fix"),
    ]
    assert shelf.bad_lines[0].place.endswith("rule 3")


@pytest.mark.parametrize(("name", "key"), [("genes.json", "rules"), ("capsules.json", "capsules")])
def test_a_broken_list_is_named_once_with_its_line_and_the_remedy(tmp_path, name, key):
    (tmp_path / name).write_text(f'{{\n"{key}": [\noops]}}')
    (bad,) = Shelf().read(tmp_path).read(tmp_path).bad_lines
    assert bad.place.endswith(f"{name}:3") and f"`{key}`; mend it" in bad.cause


def test_our_own_view_of_the_genes_is_not_imported(tmp_path):
    view = {"generator": "approval-bot", "rules": [{"action": "Answer"}]}
    (tmp_path / "genes.json").write_text(json.dumps(view))
    assert Shelf().read(tmp_path).genes == []


@pytest.mark.parametrize("name", ["other.jsonl", "README.md", "missing"])
def test_an_unknown_file_is_refused_by_name_and_passed_over_in_a_folder(tmp_path, name):
    write_lines(tmp_path / "other.jsonl", [{"colour": "red"}])
    (tmp_path / "README.md").write_text("# Shop\n")
    with pytest.raises(Refused, match="Give a transcript"):
        Shelf().read(tmp_path / name)
    assert Shelf().read(tmp_path).bad_lines == []


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Validate JSON before writing", "Validate JSON before writing"),
        ("Не вставляй таблицы", "Не вставляй таблицы"),
        ("trailing commas", "Avoid: trailing commas"),
    ],
)
def test_an_old_rule_made_of_a_hint_is_not_turned_round(tmp_path, text, action):
    (tmp_path / "genes.json").write_text(json.dumps({"rules": [{"rule": f"AVOID: {text}"}]}))
    assert Shelf().read(tmp_path).genes[0].action == action
