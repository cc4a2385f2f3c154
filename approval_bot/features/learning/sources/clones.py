"""Putting the evidence from all of a repository's worktrees and clones under one project."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping

from approval_bot.capture.projects import name_of, project_of, repository_at, repository_of
from approval_bot.store import projects
from approval_bot.store.database import Database

# Unrelated folders often share one of these names.
_COMMON_NAMES = frozenset(
    """api app apps backend client code dev docs frontend home lib main project projects repo root
    server site src test tests tmp user web work workspace""".split()  # noqa: SIM905
)


async def unite(db: Database) -> None:
    chosen = main_folders(await projects.weights(db), await projects.repositories(db))
    for folder, project in chosen.items():
        if folder != project:
            await projects.rename(db, folder, project)


def main_folders(weights: Mapping[str, int], remembered: Mapping[str, str]) -> dict[str, str]:
    """For each folder, the checkout that stands for its repository: the one most worked in."""
    roots = {folder: project_of(folder) for folder in weights}
    remotes = {
        root: repository_of(root) or remembered.get(folder, "") for folder, root in roots.items()
    }
    keys = {root: remote or repository_at(root) for root, remote in remotes.items()}
    unplaced = [root for root in keys if not remotes[root] and not os.path.exists(root)]
    namesakes: dict[str, set[str]] = defaultdict(set)
    for root in keys.keys() - unplaced:
        namesakes[name_of(root)].add(keys[root])
    # Of a folder that is gone, only the name is left to go by.
    for root in unplaced:
        name = name_of(root)
        if os.path.isabs(root) and name.lower() not in _COMMON_NAMES and len(namesakes[name]) < 2:
            keys[root] = next(iter(namesakes[name]), name)
    worked: Counter[str] = Counter()
    for folder, root in roots.items():
        worked[root] += weights[folder]
    ranked = sorted(keys, key=lambda r: (os.path.exists(r), "worktrees" not in r, worked[r], r))
    best = {keys[root]: root for root in ranked}
    return {folder: best[keys[root]] for folder, root in roots.items()}
