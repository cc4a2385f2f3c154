"""What kinds of file a bundle holds: facts that are shown, and are no warnings."""

import re
from collections import Counter

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.review.visible import readable
from approval_bot.core.wording import count

_SCRIPT = re.compile(r"\.(?:py|sh|bash|zsh|fish|[cm]?js|ts|rb|pl|php|lua|r|ps1|bat|cmd)$", re.I)
_SITE = re.compile(r"https?://([\w-]+\.[\w.-]*\w)")
_PICTURES = {
    b"\x89PNG\r\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
}


def facts(bundle: Bundle) -> list[str]:
    """Short phrases in our own words, such as "3 scripts"."""
    counts: Counter[str] = Counter()
    sites: set[str] = set()
    comments = 0
    for file in bundle:
        text = readable(file)
        if text is None:
            counts["picture" if picture_type(file) else "binary file"] += 1
            continue
        if text.startswith("#!") or is_script(file):
            counts["script"] += 1
        if file.path.lower().endswith(".md"):
            comments += text.count("<!--")
        sites.update(_SITE.findall(text))
    found = [count(counts[kind], kind) for kind in sorted(counts, reverse=True)]
    if sites:
        found.append(f"links to {count(len({site.lower() for site in sites}), 'site')}")
    if comments:
        found.append(count(comments, "HTML comment"))
    return found


def picture_type(file: File) -> str | None:
    if file.data[:4] == b"RIFF" and file.data[8:12] == b"WEBP":
        return "image/webp"
    return next((kind for magic, kind in _PICTURES.items() if file.data.startswith(magic)), None)


def is_script(file: File) -> bool:
    # Some file systems mark every file as executable.
    runnable = file.executable and "." not in file.path.rpartition("/")[2]
    return runnable or _SCRIPT.search(file.path) is not None
