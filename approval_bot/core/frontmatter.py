"""The YAML at the top of a SKILL.md, read as plain text within fixed bounds, and its repair."""

import re
from typing import Any

import yaml

from approval_bot.core.errors import Refused

MAX_CHARACTERS = 32_000
MAX_DEPTH = 20

_OPEN = re.compile(r"---[ \t]*\r?\n")
_CLOSE = re.compile(r"^---[ \t]*\r?$", re.MULTILINE)

# A key, and its value with the lines that are indented under it.
_ENTRY = re.compile(
    r"^(?P<lead>(?P<indent> *+)(?P<key>[\w.-]++):[ \t]++)"
    r"(?P<value>[^\s#][^\r\n]*(?:(?:\r?\n[ \t]*(?=\r?\n))*+\r?\n(?P=indent)[ \t]++\S[^\r\n]*)*)",
    re.MULTILINE,
)
_SENTENCES = ("description", "when_to_use", "argument-hint", "compatibility", "short-description")
_HASH_IN_A_SENTENCE = re.compile(r"[ \t]#(?:[^\s#]| \d)|\b(?:an?|the|with) #")
_MAY_BREAK = re.compile(r":(?:\s|$)|^[^\w\s]")
_LEFT_AS_IT_IS = re.compile(
    r"[|>][+\d-]*[ \t]*(?:#.*)?(?:\r?\n|$)"  # A block.
    r"|\*[\w-]+$|\"[^\"\\]*\"$"  # An alias, or quoted already.
    r"|(?s:.*)\n\s*(?:name|description|allowed-tools|metadata|license):"  # A key that has slipped.
)
_ANCHOR = re.compile(r":[ \t]+&[\w-]+\s")
_CLOSING = {"[": "]", "{": "}"}


class _Loader(yaml.BaseLoader):
    """Every value stays text. Aliases and depth are how a small file fills all memory."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if isinstance(event, yaml.AliasEvent):
            raise _fault("aliases (*name) are not accepted", event.start_mark)
        if self.depth >= MAX_DEPTH:
            raise _fault(f"nested more than {MAX_DEPTH} deep", event.start_mark)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise _fault(f"the key {key.value!r} appears twice", key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _fault(problem: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def repaired(text: str) -> str:
    """With quotes round each value that its author meant as text, and YAML would cut or refuse."""
    opening = _OPEN.match(text)
    closing = opening and _CLOSE.search(text, opening.end())
    if not opening or not closing or closing.start() > MAX_CHARACTERS:
        return text
    source = text[opening.end() : closing.start()]
    mended = _ENTRY.sub(lambda entry: _quoted(entry) if _is_cut(entry) else entry[0], source)
    unbroken = _ENTRY.sub(lambda entry: _quoted(entry) if _is_broken(entry) else entry[0], mended)
    # Quotes would turn an alias into other text than its author meant, so that stays refused.
    if unbroken != mended and not _ANCHOR.search(mended) and not _parses(mended):
        mended = unbroken
    return text[: opening.end()] + mended + text[closing.start() :]


def _is_cut(entry: re.Match[str]) -> bool:
    """YAML takes ` #releases` for a comment. Outside a sentence, or as ` # note`, it is one."""
    value = entry["value"]
    if entry["key"] not in _SENTENCES or value[0] in "\"'[{" or _LEFT_AS_IT_IS.match(value):
        return False
    first = value.find(" #")
    return first > 0 and _HASH_IN_A_SENTENCE.search(value, 0, first + 4) is not None


def _is_broken(entry: re.Match[str]) -> bool:
    """An unclosed bracket or quote is left to be refused: where it should end is a guess."""
    value = entry["value"].rstrip()
    if not _MAY_BREAK.search(value) or _LEFT_AS_IT_IS.match(value):
        return False
    if value[0] in _CLOSING and any(value.count(a) != value.count(b) for a, b in _CLOSING.items()):
        return False
    if value[0] == '"' and (value.count('"') - value.count('\\"')) % 2:
        return False
    if value[0] == "'" and not re.search(r".'(?!\w)", value):
        return False
    return not _parses(entry[0])


def _quoted(entry: re.Match[str]) -> str:
    value = entry["value"].rstrip()
    if value[0] == value[-1] and value[0] in "\"'" and value[1:-1].count(value[0]) < 2:
        value = value[1:-1]  # Quoted by its author, round an apostrophe or a backslash.
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'{entry["lead"]}"{escaped}"'


def _parses(source: str) -> bool:
    try:
        _load(source, "")
    except Refused:
        return False
    return True


def split(text: str, where: str) -> tuple[dict[str, Any], str]:
    """The fields and the body."""
    opening = _OPEN.match(text)
    if not opening:
        raise Refused(
            f"{where}, line 1: no frontmatter.",
            "Start the file with a line of ---, then name: and description:, then --- again.",
        )
    closing = _CLOSE.search(text, opening.end())
    if not closing:
        raise Refused(f"{where}, line 1: the frontmatter never ends.", "End it with a line of ---.")
    if closing.start() > MAX_CHARACTERS:
        raise Refused(
            f"{where}: the frontmatter is over {MAX_CHARACTERS:,} characters.",
            "Move the detail into the body.",
        )
    fields = _load(text[opening.end() : closing.start()], where)
    if not isinstance(fields, dict):
        raise Refused(
            f"{where}, line 2: the frontmatter is not a list of fields.",
            "Write name: and description:, each on its own line.",
        )
    return fields, text[closing.end() :]


def _load(source: str, where: str) -> Any:
    try:
        return yaml.load(source, _Loader) or {}
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else source.count("\n", 0, getattr(error, "position", 0))
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise Refused(
            f"{where}, line {line + 2}: broken YAML: {problem}.",
            "Mend that line. A value that holds a colon or starts with a sign needs quotes.",
        ) from None
