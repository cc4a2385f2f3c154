"""The YAML at the top of a SKILL.md, read as plain text within fixed bounds."""

import re
from typing import Any

import yaml

from approval_bot.core.errors import Refused

MAX_CHARACTERS = 32_000
MAX_DEPTH = 20

_OPEN = re.compile(r"---[ \t]*\r?\n")
_CLOSE = re.compile(r"^---[ \t]*\r?$", re.MULTILINE)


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
