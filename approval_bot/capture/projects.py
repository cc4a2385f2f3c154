"""Which project a folder belongs to, and whether the user keeps it out of learning.

A project is a repository with all its worktrees and clones. Hooks ask on every call, so this reads
git's own small files and never runs git.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

SETTING = "APPROVAL_BOT_EXCLUDE_PROJECTS"

# Where tools keep worktrees, which are often removed before their transcripts are read.
_INSIDE_THE_REPOSITORY = ("/.claude/worktrees/", "/.worktrees/", ".worktrees/", "-worktrees/")
_BY_NAME = {"/.codex/worktrees/": 2, "/conductor/workspaces/": 1, "/worktrees/": 1}
"""How many folders further down the repository's name stands."""


def project_of(folder: str) -> str:
    """The main checkout of the repository that holds `folder`, or else the folder itself."""
    home, parent = os.path.expanduser("~"), folder
    while os.path.isabs(parent) and parent not in (home, os.path.dirname(parent)):
        if os.path.exists(os.path.join(parent, ".git")):
            return _main_checkout(parent)
        parent = os.path.dirname(parent)
    return _by_convention(folder)


def name_of(project: str) -> str:
    """What a person calls a project, or a repository: `shop`."""
    return project.replace("\\", "/").rstrip("/").rpartition("/")[2].removesuffix(".git")


def from_the_top(path: str, project: str) -> str:
    """The path within the project, in any checkout. A folder of its name is taken for a clone."""
    path, name = path.replace("\\", "/"), name_of(project)
    top = _by_convention(path)
    if top != path and name_of(top) == name:
        below = path.removeprefix(top)
        marker = next(each for each in (*_INSIDE_THE_REPOSITORY, "/") if below.startswith(each))
        below = below.removeprefix(marker)
        # Only Codex names the worktree above the repository.
        return below if "/.codex/worktrees/" in top else below.partition("/")[2]
    if name and lies_in(path, project):
        return _plain(path).removeprefix(_plain(project)).lstrip("/") + "/" * path.endswith("/")
    return path.rpartition(f"/{name}/")[2] if name else path


def repository_of(folder: str) -> str:
    """What all clones share, such as `github.com/acme/shop`. Empty if there is no `origin`."""
    project = project_of(folder)
    config = _read(_shared_folder(project), "config") or _read(project, "config")
    section = config.partition('[remote "origin"]')[2].partition("\n[")[0]
    for line in section.splitlines():
        key, _, value = line.partition("=")
        if key.strip() == "url":
            return repository_at(value)
    return ""


def repository_at(url: str) -> str:
    """One spelling for a remote's SSH and HTTPS addresses, with no user or password."""
    address = url.strip().strip('"').rpartition("://")[2].rpartition("@")[2]
    return address.replace(":", "/").rstrip("/").removesuffix("/.git").removesuffix(".git").lower()


def is_in_project(folder: str, project: str) -> bool:
    """Whether `folder` is in `project`, or in any worktree or clone of it."""
    if not (folder and project):
        return False
    if any(lies_in(place, project) for place in (folder, project_of(folder))):
        return True
    # A folder inside a repository stands only for itself.
    if os.path.isdir(project) and not os.path.exists(os.path.join(project, ".git")):
        return False
    return not _identities(folder).isdisjoint(_identities(project)) or (
        not os.path.exists(folder) and name_of(project_of(folder)) == name_of(project)
    )


def is_excluded(folder: str, patterns: "Iterable[str]", repository: str = "") -> bool:
    """A pattern is a path, a folder's name or a glob, and covers all that lies below it.

    It covers a repository's other worktrees and clones too. `repository` is what a transcript
    says of a folder that may be gone.
    """
    wanted = [os.path.expanduser(p.strip()) for p in patterns if p.strip("/\\ ")]
    if not folder or not wanted:
        return False
    from fnmatch import fnmatchcase

    names = (folder, project_of(folder), name_of(repository or repository_of(folder)))
    paths = [f"/{_plain(name).lower()}/" for name in names]
    for pattern in wanted:
        plain = _plain(pattern).lower()
        if any(f"/{plain}/" in path or fnmatchcase(path, f"*/{plain}/*") for path in paths):
            return True
        if os.path.isabs(pattern) and is_in_project(folder, pattern):
            return True
        if (
            repository
            and os.path.exists(f"{pattern}/.git")
            and repository == repository_of(pattern)
        ):
            return True
    return False


def _identities(folder: str) -> set[str]:
    """A clone of a local folder has that folder for its `origin`."""
    return {repository_at(os.path.realpath(project_of(folder))), repository_of(folder)} - {""}


def _main_checkout(checkout: str) -> str:
    shared = _shared_folder(checkout)
    if os.path.basename(shared) in (".git", ".bare"):
        return os.path.dirname(shared)
    if shared.endswith(".git"):
        return shared
    # A submodule is a repository of its own. A worktree that was pruned still names its owner.
    return shared.partition("/.git/worktrees/")[0] if "/.git/worktrees/" in shared else checkout


def _shared_folder(checkout: str) -> str:
    """The git folder that all of a repository's worktrees share."""
    pointer = _read(checkout, ".git").removeprefix("gitdir:").strip()
    own = os.path.join(checkout, pointer or ".git")
    return os.path.normpath(os.path.join(own, _read(own, "commondir").strip()))


def _by_convention(folder: str) -> str:
    path = folder.replace("\\", "/")
    for marker in _INSIDE_THE_REPOSITORY:
        if marker in path:
            return folder[: path.index(marker)]
    for marker, depth in _BY_NAME.items():
        above, found, below = path.partition(marker)
        if found and len(names := below.split("/")) > 1:
            return folder[: len(above + marker + "/".join(names[:depth]))]
    return folder


def lies_in(folder: str, top: str) -> bool:
    return f"{_plain(folder)}/".startswith(f"{_plain(top)}/")


def _plain(path: str) -> str:
    return path.replace("\\", "/").strip("/")


def _read(folder: str, name: str) -> str:
    path = os.path.join(folder, name)
    try:
        if os.path.isfile(path):
            with open(path, encoding="utf-8", errors="replace") as file:
                return file.read(65536)
    except OSError:
        pass
    return ""
