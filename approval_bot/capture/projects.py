"""Which project a folder belongs to, and whether the user keeps it out of learning."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

SETTING = "APPROVAL_BOT_EXCLUDE_PROJECTS"


def project_of(folder: str) -> str:
    """The root of the repository that holds `folder`, or else the folder itself."""
    home, parent = os.path.expanduser("~"), folder
    while os.path.isabs(parent) and parent not in (home, os.path.dirname(parent)):
        if os.path.exists(os.path.join(parent, ".git")):
            return parent
        parent = os.path.dirname(parent)
    return folder


def is_excluded(folder: str, patterns: "Iterable[str]") -> bool:
    """A pattern is a path, a folder's name or a glob, and covers all that lies below it."""
    wanted = [os.path.expanduser(p.strip()).replace("\\", "/").strip("/") for p in patterns]
    if not folder or not any(wanted):
        return False
    from fnmatch import fnmatchcase

    path = "/" + folder.replace("\\", "/").strip("/").lower() + "/"
    return any(
        f"/{p}/" in path or fnmatchcase(path, f"*/{p}/*") for p in map(str.lower, wanted) if p
    )
