import fnmatch
import random

import pytest

from approval_bot.capture.match import Call, Match, literal


def stops(match, line):
    return match.matches(Call("Bash", {"command": line}))


@pytest.mark.parametrize(
    ("line", "stopped"),
    [
        ("npm install", True),
        ("cd web && npm  install x | tail", True),
        ("CI=1 npm 'install' x", True),
        ("sudo -u me timeout 60 npm install x", True),
        ("sudo 7z npm install", False),
        ("bash -lc 'cd web; npm install x'", True),
        ("echo 'npm install'", False),
        ("cat <<EOF\nnpm install x\nEOF", False),
        ("pnpm install x", False),
        ("npm installer", False),
    ],
)
def test_a_pattern_sees_each_simple_command(line, stopped):
    assert stops(Match("npm install *"), line) is stopped


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("terminal", {"command": "npm i"}),
        ("exec", {"command": "npm i"}),
        ("exec_command", {"cmd": "npm i"}),
        ("shell", {"command": ["bash", "-lc", "npm i"]}),
    ],
)
def test_one_match_serves_every_hosts_shell(tool, arguments):
    assert Match("npm *").matches(Call(tool, arguments))
    assert not Match("npm *").matches(Call("apply_patch", arguments))


def test_words_inside_quotes_are_not_taken_for_flags():
    match = Match("git commit* --no-verify*")
    assert stops(match, "git commit -m x --no-verify")
    assert not stops(match, "git commit -m 'never use --no-verify'")
    assert stops(Match("git commit -m 'wip *'"), 'git commit -m "wip again"')


def test_an_exception_spares_only_its_own_command():
    match = Match("git push *", unless=["* --dry-run*", "SURE=1 *"])
    assert not stops(match, "git push --dry-run; SURE=1 git push; env SURE=1 git push")
    assert stops(match, "git push --dry-run && git push")


def test_an_exception_that_names_another_program_spares_the_commands_after_it():
    match = Match("go *", unless=["export PATH=*", "cd *"])
    assert not stops(match, "export PATH=/opt/go/bin:$PATH && go vet; go build")
    assert stops(match, "export CI=1 && go build")
    assert stops(match, "go build && cd web")


def test_a_match_can_ask_for_characters_outside_quotes():
    match = Match("*", unquoted=r"*/\[*]*")
    assert stops(match, "git add src/[slug]/page.tsx")
    assert not stops(match, r"git add 'src/[slug]/a' src/\[slug\]/b")


def test_another_tool_is_matched_by_its_arguments():
    match = Match(tool="SendMessage", arguments=[r"to=\*", "message={*"], unless=["urgent"])
    assert match.matches(Call("SendMessage", {"to": "*", "message": {"a": 1}}))
    assert not match.matches(Call("SendMessage", {"to": "ann", "message": {"a": 1}}))
    assert not match.matches(Call("SendMessage", {"to": "*", "message": {}, "urgent": True}))
    assert Match(**match.fields()) == match


def test_a_file_tool_is_known_under_every_hosts_name():
    match = Match(tool="Edit", arguments=["file_path=*.lock"])
    assert match.matches(Call("patch", {"path": "uv.lock"}))
    assert match.matches(Call("apply_patch", {"command": "*** Update File: uv.lock\n@@"}))
    assert not match.matches(Call("Read", {"file_path": "uv.lock"}))


def test_patterns_agree_with_the_standard_librarys():
    chance = random.Random(1)
    for _ in range(3000):
        pattern, text = ("".join(chance.choices(s, k=chance.randrange(6))) for s in ("ab*", "ab"))
        found = Match(tool="t", arguments=[f"x={pattern}"]).matches(Call("t", {"x": text}))
        assert found == fnmatch.fnmatchcase(text, pattern)


def test_a_literal_word_matches_itself_alone():
    match = Match(f"ls {literal('a [b]*')}")
    assert stops(match, "ls 'a [b]*'")
    assert not stops(match, "ls 'a bc'")
