"""The marked block of rules that every fresh agent session reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Gene

BEGIN = "<!-- approval-bot:genes:begin -->"
END = "<!-- approval-bot:genes:end -->"

_MARKER = re.compile(rf"(?:^|(?<=\A\ufeff))({BEGIN}|{END})[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_TOP = re.compile(r"\ufeff?(?:---[ \t]*\r?\n.*?\n---[ \t]*\r?\n)?", re.DOTALL)


@dataclass(frozen=True)
class Block:
    text: str
    """With its markers, or empty when it holds no rule."""
    included: tuple[Gene, ...]
    left_out: tuple[Gene, ...]


def line(gene: Gene) -> str:
    scope = f"[only in {gene.project}] " if gene.project else ""
    text = f"- {gene.dated:%Y-%m-%d} {scope}{gene.rule.with_check}"
    # Hermes drops a whole file for one emoji joiner.
    return text.replace("\u200d", "")


def compose(genes: Iterable[Gene], budget: int) -> Block:
    """Whole rules within `budget` characters: those seen most often first, then the newest."""
    ranked = sorted(genes, key=lambda g: (g.occurrences, g.promoted_at, g.id), reverse=True)
    included: list[Gene] = []
    left_out: list[Gene] = []
    for gene in ranked:
        (included if len(_text([*included, gene])) <= budget else left_out).append(gene)
    return Block(_text(included) if included else "", tuple(included), tuple(left_out))


def _text(genes: list[Gene]) -> str:
    heading = f"Approved rules, as of {max(gene.promoted_at for gene in genes):%Y-%m-%d}:"
    return "\n".join([BEGIN, heading, *map(line, genes), END, ""])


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
