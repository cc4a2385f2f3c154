"""The bytes under review: how much fits on a card, and the file that holds all of it."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from approval_bot.core.bundle import Bundle
from approval_bot.core.message import Attachment, Excerpt, Fold, Line, Quote, Theirs
from approval_bot.core.proposal import Proposal
from approval_bot.core.review.diff import changes, reading_order, unified
from approval_bot.core.review.visible import readable, visible
from approval_bot.core.review.warnings import facts, mask, narrow_grants
from approval_bot.core.wording import count
from approval_bot.gateway.views.review_page import review_page
from approval_bot.gateway.views.text import barred, clip, shown, units

WHOLE_UP_TO = 2400
OPEN_UP_TO = 500
EXCERPT = 700
_DIFF_HEAD = re.compile(r"\A--- a/.*\n\+\+\+ b/.*\n@@.*\n(?: \n)*")


@dataclass(frozen=True)
class Content:
    bundle: Bundle
    earlier: Mapping[str, Bundle]
    """Each different version that it would replace, by the name of a target that has it."""


def main_text(bundle: Bundle) -> str:
    first = min(bundle, key=lambda file: reading_order(file.path))
    return readable(first) or ""


def preview(content: Content, room: int, *, at_a_glance: bool) -> tuple[list[Line], bool]:
    """The lines, and whether they leave something for the review file to show.

    A short change is open. So is a short text `at_a_glance`, when nothing else says what it is.
    """
    bundle, earlier = content.bundle, next(iter(content.earlier.values()), None)
    notes, text = facts(bundle), main_text(bundle)
    is_change = earlier is not None and earlier != bundle
    if earlier == bundle:
        notes = ["These same files are in place already", *notes]
    elif earlier:
        changed = changes(earlier, bundle)
        added, removed = sum(c.added for c in changed), sum(c.removed for c in changed)
        notes = [f"{count(len(changed), 'file')} changed, +{added} −{removed} lines", *notes]
        text = unified(earlier, bundle, mask)
        if len(earlier) == len(bundle) == len(changed) == 1:
            text = _DIFF_HEAD.sub("", text)
    elif len(bundle) > 1:
        notes = [count(len(bundle), "file"), *notes]
    told = " · ".join(notes)
    lines: list[Line] = [told[0].upper() + told[1:]] if told else []
    if granted := narrow_grants(bundle):
        lines.append(("May use without asking: ", Theirs(", ".join(granted), 300, code=True)))
    seen = shown(Excerpt(text))
    if len(text) <= WHOLE_UP_TO and units(seen) <= min(room, WHOLE_UP_TO):
        more = len(bundle) > 1 or earlier is not None
        whole: Line = Excerpt(text, "diff") if is_change else Quote(text, WHOLE_UP_TO)
        if not (is_change or (at_a_glance and units(seen) <= OPEN_UP_TO)):
            title = "The main text" if len(bundle) > 1 else "The whole text"
            whole = Fold(f"{title}, {count(len(seen.splitlines()), 'line')}", (whole,))
        return [*lines, whole, *["All of it is in the attached file."] * more], more
    if not is_change and seen.startswith("---\n"):
        # The card has given the name and the description, so the room goes to the instructions.
        seen = seen.partition("\n---\n")[2].lstrip() or seen
    start = clip(seen, max(100, min(room, EXCERPT)))
    fold = Fold("How it starts", (Excerpt(start, "diff") if is_change else Quote(start, EXCERPT),))
    mark = "This is an excerpt. All of it is in the attached file."
    return [*lines, fold, mark], True


def whole_text(content: Content) -> str:
    """Every diff and every file, for a terminal."""
    parts = [
        (f"Changes on {target}", unified(earlier, content.bundle, mask))
        for target, earlier in content.earlier.items()
    ]
    for file in sorted(content.bundle, key=lambda file: reading_order(file.path)):
        text = readable(file)
        title = file.path + " (executable)" * file.executable
        parts.append((title, f"Binary, {count(len(file.data), 'byte')}" if text is None else text))
    return "\n".join(f"\n{visible(title)}\n{barred(visible(mask(text)))}" for title, text in parts)


def review_file(
    stem: str, proposal: Proposal, summary: Sequence[tuple[str, str]], content: Content
) -> tuple[Attachment, ...]:
    """One file, or one for each target where they hold different versions."""
    return tuple(
        Attachment(
            name,
            review_page(
                title=proposal.name,
                summary=summary,
                findings=proposal.warnings,
                bundle=content.bundle,
                previous=earlier,
            ),
        )
        for name, earlier in review_files(stem, content).items()
    )


def review_files(stem: str, content: Content) -> dict[str, Bundle | None]:
    """Each one's name, and the version that it compares with."""
    versions: Mapping[str, Bundle | None] = content.earlier or {"": None}
    return {
        f"{stem}{f'-{target}' if len(versions) > 1 else ''}.html": earlier
        for target, earlier in versions.items()
    }


def exact_files(stem: str, bundle: Bundle) -> Attachment:
    """The reviewed bytes themselves, with nothing masked or escaped."""
    if len(bundle) == 1:
        return Attachment(f"{stem}-{bundle.files[0].path}", bundle.files[0].data)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in bundle:
            entry = zipfile.ZipInfo(file.path)
            entry.external_attr = (0o100755 if file.executable else 0o100644) << 16
            archive.writestr(entry, file.data, zipfile.ZIP_DEFLATED)
    return Attachment(f"{stem}.zip", packed.getvalue())
