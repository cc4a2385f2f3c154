"""The rules that a fresh agent session reads, and the marked block that holds them in a file."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Gene
from approval_bot.core.review.inert import inert
from approval_bot.core.review.visible import visible

BEGIN = "<!-- approval-bot:genes:begin -->"
END = "<!-- approval-bot:genes:end -->"

_MARKER = re.compile(rf"(?:^|(?<=\A\ufeff))({BEGIN}|{END})[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_TOP = re.compile(r"\ufeff?(?:---[ \t]*\r?\n.*?\n---[ \t]*\r?\n)?", re.DOTALL)


@dataclass(frozen=True)
class Block:
    text: str
    """Empty when it holds no rule."""
    included: tuple[Gene, ...]
    left_out: tuple[Gene, ...]
    project: str = ""
    """If it has one, a hook gives it to agent sessions in that project, and no file holds it."""


def line(gene: Gene, project: str = "") -> str:
    """Outside its own project's block, a rule says where it holds."""
    return _labelled(gene.rule.with_check, gene.project if gene.project != project else "")


def lines_in(block: str, project: str = "") -> list[str]:
    """A block's rules, as they read outside that project."""
    rules = [line[2:] for line in block.splitlines() if line.startswith("- ")]
    return [_labelled(rule, project) if project else f"- {rule}" for rule in rules]


def _labelled(rule: str, project: str) -> str:
    return _as_text(f"- [only in {project}] {rule}" if project else f"- {rule}")


@lru_cache(maxsize=1024)
def _as_text(line: str) -> str:
    # Hermes drops a whole file for one emoji joiner.
    return inert(visible(line.replace("\u200d", "")))


def compose(
    genes: Iterable[Gene], budget: int, enforced: Collection[str] = (), project: str = ""
) -> Block:
    """Whole rules within `budget` characters. `enforced` has the ids of those with a guard."""

    def claim(gene: Gene) -> tuple[object, ...]:
        unguarded = gene.id not in enforced
        return gene.by_approver, unguarded, gene.occurrences, gene.promoted_at, gene.id

    # A rule that came by two targets stands once, in its latest wording.
    latest = {gene.key: gene for gene in genes}
    ranked = _each_once(sorted(latest.values(), key=claim, reverse=True))
    room = budget - len(_text(ranked, [], project))
    included, left_out, lines = [], [], []
    for gene in ranked:
        if len(text := line(gene, project)) < room:
            included.append(gene)
            lines.append(text)
            room -= len(text) + 1
        else:
            left_out.append(gene)
    return Block(_text(included, lines, project), tuple(included), tuple(left_out), project)


def _each_once(ranked: Sequence[Gene]) -> list[Gene]:
    first: dict[tuple[str, str], Gene] = {}
    for gene in ranked:
        first.setdefault((gene.rule.with_check, gene.project), gene)
    return list(first.values())


def _text(genes: Sequence[Gene], lines: Sequence[str], project: str) -> str:
    if not genes:
        return ""
    day = f"{max(gene.promoted_at for gene in genes):%Y-%m-%d}"
    if project:
        return "\n".join([f"Approved rules for this project, as of {day}:", *lines])
    return "\n".join([BEGIN, f"Approved rules, as of {day}:", *lines, END, ""])


def find(text: str, where: str) -> tuple[int, int] | None:
    """Where the block starts and ends in a boot file."""
    markers = list(_MARKER.finditer(text))
    if not markers:
        return None
    if [marker[1] for marker in markers] != [BEGIN, END]:
        raise Refused(
            f"{where}: the markers around the rules are damaged.",
            "Leave one begin marker and one end marker, or remove the block.",
        )
    return markers[0].start(), markers[1].end()


def splice(text: str, block: str, where: str) -> str:
    """The boot file with this block, and every other character as it was."""
    if "\r\n" in text:
        block = block.replace("\n", "\r\n")
    # Hosts cut long files from the middle or the end, so a new block goes on top.
    top = next(_TOP.finditer(text)).end()
    start, end = find(text, where) or (top, top)
    return text[:start] + block + text[end:]


def splice_bytes(data: bytes, block: str, where: str) -> bytes:
    """As `splice`. Bytes that are not UTF-8 stay as they were."""
    text = splice(data.decode(errors="surrogateescape"), block, where)
    return text.encode(errors="surrogateescape")
