import json

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.trial_cases import read_cases, write_cases
from tests.support.lessons import CASE, TOOL


def case_with(expect):
    [case] = read_cases(json.dumps([CASE | {"expect": {"date": expect}}]).encode())
    return case


@pytest.mark.parametrize(
    ("expect", "right", "wrong"),
    [
        ("2026-03-14", "2026-03-14", "2026-03-14T00:00"),
        (1, 1.0, True),
        (None, None, "null"),
        (["a"], ["a"], "a"),
        ({"equals": {"day": 1}}, {"day": 1}, {"day": 2}),
        ({"like": "[0-9][0-9][0-9][0-9]-??-??"}, "2026-03-14", "14/03/2026"),
        ({"contains": ["-c", ".yaml"]}, "lint -c a.yaml", "lint -c a.yml"),
        ({"contains": "git", "lacks": "--force"}, "git push", "git push --force"),
        ({"contains": "é"}, ["é"], ["e"]),
    ],
)
def test_code_tells_a_right_argument_from_a_wrong_or_missing_one(expect, right, wrong):
    case = case_with(expect)
    for each in (case, *read_cases(write_cases([case]))):
        assert each.accepts({"date": right, "other": 1})
        assert not each.accepts({"date": wrong})
        assert not each.accepts({})


def test_an_argument_can_be_required_to_be_absent():
    case = case_with({"absent": True})
    assert case.accepts({})
    assert not case.accepts({"date": ""})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        CASE,
        [CASE | {"tool": {"type": "function", "function": TOOL}}],
        [CASE | {"tool": TOOL | {"parameters": None, "input_schema": TOOL["parameters"]}}],
    ],
)
def test_ordinary_spellings_read_like_the_plain_one(content, encoding):
    text = json.dumps(content, indent=1).replace("\n", "\r\n")
    assert read_cases(text.encode(encoding)) == read_cases(json.dumps([CASE]).encode())


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[{", "line 1 column 3"),
        ([], "at least 1"),
        ([CASE] * 11, "at most 10"),
        ([CASE, {**CASE, "request": " "}], "2.request"),
        ([CASE | {"expect": {}}], "1.expect"),
        ([CASE | {"expect": {"day": 1}}], "'day' is expected, but is not a parameter"),
        ([CASE | {"expect": {"date": {}}}], "give equals"),
        ([CASE | {"expect": {"date": {"regex": "x"}}}], "date.regex"),
        ([CASE | {"tool": "send_report"}], "1.tool"),
        ([CASE | {"tool": TOOL | {"parameters": {}}}], "schema with properties"),
        ([CASE | {"tool": TOOL | {"description": "\ud800"}}], "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_place(content, words):
    text = content if isinstance(content, str) else json.dumps(content)
    with pytest.raises(Refused, match=words):
        read_cases(text.encode())
