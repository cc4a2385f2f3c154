"""What an agent has written down for itself, as single memories."""

import re
from dataclasses import dataclass

_FRONTMATTER = re.compile(r"---[ \t]*\n.*?\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(
    r"""(?:^|[{,])[ \t]*(type|description): *["']?([^"'}\n]*[^"'}\s])""", re.I | re.M
)
_HERMES_BREAK = re.compile(r"^§[ \t]*$", re.MULTILINE)
_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*+] |\d+[.)] |#+ ))|(?:(?<=\n)|^)#+ .*")
_BULLET = re.compile(r"^(?:[-*+]|\d+[.)]) +")
_INDEX_LINE = re.compile(r"[-*] *\[[^\]\n]*\]\((?:\./)?(?P<file>[^)/\n]+\.md)\)")
_REASONS = re.compile(r"\n\s*\n|\s\**(?:Why|How to apply)\b\**:")
_WISH = re.compile(
    r"\b(?:prefer(?:s|red|ence)?|dislikes|hates|insists|corrected me|from now on|asked (?:me|us)"
    r"|told me|(?:user|he|she|they) (?:likes?|wants?|expects?|asked|said|(?:does|do) ?n[o']t))\b"
    r"|(?:^|[.:;,] )\W*(?:always|never|don't|do not|avoid|stop)\b"
    r"|(?:^|[.:;] )\W*use\b.{1,80}\b(?:not|instead of|rather than)\b"
    r"|предпочита|всегда|никогда|\b(?:prefiere|siempre|nunca|bevorzugt|préfère|toujours|jamais)\b"
    r"|偏好|不要|总是",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Memory:
    text: str
    """Exactly as it stands in its file."""
    is_preference: bool
    """It records feedback or a wish, and not just a fact about a project."""
    fills_file: bool = False

    @property
    def gist(self) -> str:
        """What it asks for, on one line and without its reasons."""
        return " ".join(_BULLET.sub("", _REASONS.split(self.text)[0]).split())

    @property
    def reasons(self) -> str:
        """All that follows its gist."""
        found = _REASONS.search(self.text)
        return self.text[found.start() :].strip() if found else ""


def memories_in(text: str) -> list[Memory]:
    """A file whose frontmatter gives a type is one memory. Any other is a list of them."""
    text = text.replace("\r\n", "\n").strip()
    head = _FRONTMATTER.match(text)
    body = text[head.end() :] if head else text
    # Models write this frontmatter, and it is often not valid YAML.
    fields = {key.lower(): value for key, value in _FIELD.findall(head[0] if head else "")}
    if "type" not in fields:
        listed = (each for each in passages(body) if not _INDEX_LINE.match(each))
        return [Memory(each, bool(_WISH.search(each))) for each in listed]
    said = re.sub(r"\A(?:#+ .*\n\s*)+", "", body.strip()) or fields.get("description", "")
    label = fields["type"].lower()
    wish = label == "feedback" or (label not in ("project", "reference") and _WISH.search(said))
    return [Memory(said, bool(wish), fills_file=True)] if said else []


def passages(text: str) -> list[str]:
    """Paragraphs and the items of lists, without headings."""
    pieces = (_HERMES_BREAK if _HERMES_BREAK.search(text) else _BREAK).split(text)
    return [piece.strip() for piece in pieces if piece.strip()]


def without(text: str, memory: str) -> str:
    """A list of memories less one, with every other character as it was."""
    lines = r"\r?\n".join(map(re.escape, memory.split("\n")))
    entry, divider = rf"^[ \t]*{lines}[ \t]*(?=\r?$)", r"\s*^§[ \t]*\r?\n\s*?"
    found = f"{entry}{divider}|{divider}{entry}|{entry}(?:\r?\n)?"
    return re.sub(found, "", text, count=1, flags=re.MULTILINE)


def without_index_line(index: str, file: str) -> str:
    """An index repeats the gist of each memory that it links to."""
    lines = index.splitlines(keepends=True)
    links = (_INDEX_LINE.match(line.strip()) for line in lines)
    kept = (line for line, link in zip(lines, links, strict=True) if not link or link[1] != file)
    return "".join(kept)
