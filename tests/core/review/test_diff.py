import random

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.review.diff import changed_words, changes, unified
from tests.support.bundles import bundle_of


def tally(old, new):
    return [(c.path, c.kind, c.added, c.removed, c.note) for c in changes(old, new)]


def patched(lines, diff):
    result, at = [], 0
    for line in diff.splitlines()[2:]:
        if line.startswith("@@"):
            start, count = map(int, line.split()[1][1:].split(","))
            result += lines[at : start - bool(count)]
            at = start - bool(count)
            continue
        if line[0] in " -":
            assert lines[at] == line[1:]
            at += 1
        if line[0] in " +":
            result.append(line[1:])
    return result + lines[at:]


def test_each_differing_file_is_counted_with_the_skill_file_first():
    old = bundle_of({"SKILL.md": "a\nb\nc\n", "A.md": "1\n2\n", "same": "x"})
    new = bundle_of({"SKILL.md": "a\nB\nc\nd\n", "new.md": "1\n", "same": "x"})
    assert tally(old, new) == [
        ("SKILL.md", "changed", 2, 1, ""),
        ("A.md", "removed", 0, 2, ""),
        ("new.md", "added", 1, 0, ""),
    ]


def test_a_unified_diff_has_three_lines_of_context():
    old, new = (bundle_of({"f": "\n".join(text)}) for text in ("abcdefghi", "abcdXfghi"))
    expected = "--- a/f\n+++ b/f\n@@ -2,7 +2,7 @@\n b\n c\n d\n-e\n+X\n f\n g\n h\n"
    assert unified(old, new) == expected
    assert unified(old, old) == ""


def test_changes_that_lines_cannot_show_are_named():
    old = Bundle.of([File("a", b"x\n"), File("b", b"x\n"), File("c", b"\xff\0" * 9)])
    new = Bundle.of([File("a", b"x\r\n"), File("b", b"x\n", True), File("c", b"\xfe\0" * 9)])
    assert [change.note for change in changes(old, new)] == [
        "Only line endings or the encoding changed",
        "Now executable",
        "Binary file",
    ]


def test_applying_the_diff_gives_the_new_text():
    chance = random.Random(3)
    for _ in range(300):
        old = chance.choices(["a", "b", "c", "", "d e"], k=chance.randrange(60))
        new = list(old)
        for _ in range(chance.randrange(5)):
            at = chance.randrange(len(new) + 1)
            new[at : at + chance.randrange(3)] = chance.choices("axy", k=chance.randrange(3))
        before, after = (bundle_of({"f": "".join(f"{x}\n" for x in side)}) for side in (old, new))
        assert patched(old, unified(before, after)) == new


def test_a_huge_rewrite_is_still_a_true_diff():
    chance = random.Random(4)
    old, new = (chance.choices("ab", k=30_000) for _ in range(2))
    diff = unified(*(bundle_of({"f": "\n".join(side)}) for side in (old, new)))
    assert patched(old, diff) == new


def test_changed_words_are_marked():
    old, new = changed_words("always run the quick tests", "never run the quick tests now ok")
    assert old == [("always", True), (" run the quick tests", False)]
    assert new == [("never", True), (" run the quick tests", False), (" now ok", True)]


def test_unrelated_lines_get_no_marks():
    assert changed_words("one two", "seven eight") == (
        [("one two", False)],
        [("seven eight", False)],
    )
