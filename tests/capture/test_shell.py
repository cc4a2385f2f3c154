import random
import shlex

import pytest

from approval_bot.capture.shell import QUOTED, as_written, simple_commands


def read(line):
    return [" ".join(command.words) for command in simple_commands(line)]


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("cd web && npm install x | tail -3", ["cd web", "npm install x", "tail -3"]),
        ("a; b || c & d |& e\nf", list("abcdef")),
        ("CI=1 A='b c' npm test", ["npm test"]),
        ("echo 'a; b' \"c && d\" e\\;f", ["echo a; b c && d e;f"]),
        ("make 2>&1 >out.log <in &>/dev/null all", ["make all"]),
        ("cat <<EOF | wc\nnpm install\nEOF\nls", ["cat", "wc", "ls"]),
        ("cat <<-'A' <<B\n\tx\n\tA\ny\nB\nls", ["cat", "ls"]),
        ("cat <<EOF\r\nnpm install\r\nEOF\r\nls\r\n", ["cat", "ls"]),
        ("x=$(cat <<'EOF'\nit's (odd\nEOF\n); ls", ["cat", "ls"]),
        ('echo "$(date +%s)" `pwd`', ["date +%s", "pwd", "echo $(date +%s) `pwd`"]),
        ("diff <(ls a) b", ["ls a", "diff <(ls a) b"]),
        ("(cd a; make) && { ls; }", ["cd a", "make", "ls"]),
        ("if ! test -f a; then b; else c; fi", ["test -f a", "b", "c"]),
        ("for f in $(ls); do rm $f; done", ["ls", "rm $f"]),
        ("case $x in a|b) one;; (c) two;; esac; three", ["one", "two", "three"]),
        ("f() { one; }; function g { two; }", ["one", "two"]),
        ("((i++)); echo $((1 << 2))", ["echo $((1 << 2))"]),
        ("echo $(($(date +%s) - 1))", ["date +%s", "echo $(($(date +%s) - 1))"]),
        ("ls # && rm a\necho a#b", ["ls", "echo a#b"]),
        ("npm \\\n  install", ["npm install"]),
        ("a=(x y); ls app/(shop)/page", ["ls app/(shop)/page"]),
        ("echo 'never closed; rm a", ["echo never closed; rm a"]),
    ],
)
def test_a_line_is_split_into_the_commands_that_it_runs(line, commands):
    assert read(line) == commands


def test_a_command_keeps_its_variables_and_what_was_not_quoted():
    [command] = simple_commands("A=1 ls a'*'[b]")
    assert (command.variables, command.bare) == (["A=1"], ["ls", f"a{QUOTED}[b]"])


PIECES = [*"'\"`\\$(){}[]<>|&;#=\n\t ", "<<", "$(", "${", "[[", "EOF", "case", "in", "esac", "a"]


def test_any_text_is_read_to_its_end():
    chance = random.Random(1)
    lines = ["".join(chance.choices(PIECES, k=chance.randrange(30))) for _ in range(3000)]
    for line in [*lines, "$(" * 5000, "(" * 5000, '"${' * 5000]:
        for command in simple_commands(line):
            assert command.words
            assert list(map(len, command.words)) == list(map(len, command.bare))


def test_whatever_is_quoted_comes_back_as_it_was():
    chance = random.Random(2)
    for _ in range(500):
        words = ["x", *("".join(chance.choices(PIECES, k=4)) for _ in range(3))]
        line = chance.choice([" && ", "|", ";", "\n"]).join([shlex.join(words)] * 2)
        assert [command.words for command in simple_commands(line)] == [words, words]


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("sed -i '' a && b 2>&1 | c", ["sed", "-i", "''", "a", "&&", "b", "2>&1", "|", "c"]),
        ('ship --note="a b" $(date -u)', ["ship", '--note="a b"', "$(date -u)"]),
        ("(cd a; make) \\\n -j # it's quick", ["(cd", "a;", "make)", "-j"]),
        ("cat <<EOF\nit's | odd\nEOF\nls", ["cat", "<<EOF", "it's | odd\nEOF", "ls"]),
        ("echo 'never closed", ["echo", "'never closed"]),
    ],
)
def test_a_line_is_split_at_its_blanks_as_it_was_written(line, pieces):
    assert as_written(line) == pieces
