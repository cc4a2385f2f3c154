"""The shell reader against tree-sitter's bash grammar on real commands, and on damaged ones.

    python -m tests.bench.shell_reader --data FOLDER [--histories FOLDER] [PROJECT…]

It needs `pip install tree-sitter tree-sitter-bash`, which nothing else here uses. The two agree
on a line if they find the same programs, each with the same number of words.
"""

import argparse
import random
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from approval_bot.capture.shell import simple_commands
from approval_bot.features.learning.sources.backtest import ended_calls
from approval_bot.hosts.transcripts.reading import steps_in

MUTANTS = 100_000
SYNTAX = [*"'\"`\\$(){}[]<>|&;#=\n\0 ", "<<", "$(", "${", "[[", "((", "case ", ";;"]
# The grammar does not take these for commands.
NOT_COMPARED = {"[", "[[", "export", "local", "declare", "readonly", "typeset", "unset", "time"}


def ours(line):
    found = (command.words for command in simple_commands(line))
    return Counter((plain(words[0]), len(words)) for words in found if words[0] not in NOT_COMPARED)


def plain(word):
    return word.translate(str.maketrans("", "", "'\"\\"))


def theirs(node):
    if node.type == "command" and (name := node.child_by_field_name("name")):
        words = [name, *node.children_by_field_name("argument")]
        # The grammar files the words that follow a redirection under that redirection.
        statement = node.parent
        while statement.type in ("list", "pipeline") and statement.end_byte == node.end_byte:
            statement = statement.parent or node
        if (
            statement.type == "redirected_statement"
            and statement.children[0].end_byte == node.end_byte
        ):
            for redirect in statement.children_by_field_name("redirect"):
                words += redirect.children_by_field_name("destination")[1:]
        words = words[name.text == b"time" :]
        if words and (program := plain(words[0].text.decode())) not in NOT_COMPARED:
            yield program, len(words)
    for child in () if node.type == "heredoc_body" else node.children:
        yield from theirs(child)


def compare(lines):
    import tree_sitter
    import tree_sitter_bash

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    counts = Counter()
    for line in lines:
        root = parser.parse(line.encode(errors="replace")).root_node
        if root.has_error:
            counts["the grammar cannot parse"] += 1
        elif (mine := ours(line)) == (other := Counter(theirs(root))):
            counts["agree"] += 1
        else:
            counts["differ"] += 1
            print(f"  ours {list(mine - other)}, theirs {list(other - mine)}: {line[:200]!r}")
    print(f"{len(lines):,} different lines: {dict(counts)}")


def fuzz(lines):
    chance, slowest = random.Random(1), 0.0
    for _ in range(MUTANTS):
        line = chance.choice(lines)[:500]
        for _ in range(chance.randint(1, 6)):
            at = chance.randint(0, len(line))
            line = line[:at] + chance.choice(SYNTAX) + line[at + chance.randrange(3) :]
        start = time.process_time()
        assert all(command.words for command in simple_commands(line)), line
        slowest = max(slowest, time.process_time() - start)
    print(f"{MUTANTS:,} damaged lines were read, the slowest in {slowest * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--histories", type=Path)
    parser.add_argument("projects", nargs="*")
    given = parser.parse_args()
    histories = given.histories or (given.data and given.data / "histories/extracted")
    if not (histories and histories.is_dir() and find_spec("tree_sitter_bash")):
        print("shell_reader: skipped, since it needs extracted histories and tree-sitter-bash")
        return
    folders = [histories / name for name in given.projects] or [histories]
    calls = (call for folder in folders for call, _ in ended_calls(steps_in(folder)))
    lines = sorted({call.line for call in calls} - {""})
    compare(lines)
    fuzz(lines)


if __name__ == "__main__":
    main()
