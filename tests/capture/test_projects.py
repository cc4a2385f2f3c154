import shutil
import subprocess

import pytest

from approval_bot.capture import projects


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(
        ["git", *identity, *map(str, words)], cwd=folder, check=True, capture_output=True
    )


def repository(folder, origin):
    (folder / "src").mkdir(parents=True)
    git(folder, "init")
    git(folder, "remote", "add", "origin", origin)
    return folder


@pytest.fixture
def shop(tmp_path):
    shop = repository(tmp_path / "shop", "git@example.invalid:acme/shop.git")
    git(shop, "commit", "--allow-empty", "-m", "Begin")
    git(shop, "worktree", "add", tmp_path / "fix-123")
    return shop


def test_a_worktree_and_a_subfolder_belong_to_the_main_checkout(shop, tmp_path):
    for folder in (shop / "src", shop / "gone", tmp_path / "fix-123", tmp_path / "fix-123/gone"):
        assert projects.project_of(str(folder)) == str(shop)
        assert projects.repository_of(str(folder)) == "example.invalid/acme/shop"


def test_a_pruned_worktree_still_belongs_to_its_repository(shop, tmp_path):
    shutil.rmtree(shop / ".git/worktrees")
    assert projects.project_of(str(tmp_path / "fix-123")) == str(shop)


@pytest.mark.parametrize(
    ("folder", "project"),
    [
        ("/gone/shop/.claude/worktrees/fix/src", "/gone/shop"),
        ("/gone/shop.worktrees/fix", "/gone/shop"),
        ("/gone/.codex/worktrees/a1b2/shop/src", "/gone/.codex/worktrees/a1b2/shop"),
        ("/gone/worktrees/shop/feat/login", "/gone/worktrees/shop"),
        (r"C:\code\shop\.worktrees\fix", r"C:\code\shop"),
        ("/gone/notes", "/gone/notes"),
    ],
)
def test_a_folder_that_is_gone_is_placed_by_where_tools_keep_worktrees(folder, project):
    assert projects.project_of(folder) == project


def test_excluding_a_project_covers_its_worktrees_and_clones_and_no_other(shop, tmp_path):
    clone = repository(tmp_path / "second", "https://me:pw@example.invalid/Acme/shop")
    other = repository(tmp_path / "blog", "git@example.invalid:acme/blog.git")
    for pattern in (str(shop), "shop", "sho*"):
        for folder in (tmp_path / "fix-123", clone / "src", "/gone/.codex/worktrees/a1/shop"):
            assert projects.is_excluded(str(folder), [pattern])
        assert projects.is_excluded("/gone/x", [pattern], "example.invalid/acme/shop")
        assert not projects.is_excluded(str(other), [pattern])


def test_a_local_clone_is_in_the_project_and_a_subfolder_stands_only_for_itself(shop, tmp_path):
    git(tmp_path, "clone", shop, "copy")
    assert projects.is_in_project(str(tmp_path / "copy"), str(shop))
    assert not projects.is_in_project(str(shop), str(shop / "src"))


@pytest.mark.parametrize(
    ("path", "within"),
    [
        ("/srv/shop/shop/models.py", "shop/models.py"),
        ("/srv/shop/.claude/worktrees/fix/web/", "web/"),
        ("/srv/shop/.worktrees/fix/web", "web"),
        ("/srv/shop-worktrees/fix/web", "web"),
        ("/home/a/.codex/worktrees/3f2a/shop/web", "web"),
        ("/home/a/conductor/workspaces/shop/oslo/web", "web"),
        ("D:\\clones\\shop\\web", "web"),
        ("/opt/tools/bin", "/opt/tools/bin"),
        ("web/src", "web/src"),
    ],
)
def test_a_path_reads_the_same_in_every_checkout(path, within):
    assert projects.from_the_top(path, "/srv/shop") == within
