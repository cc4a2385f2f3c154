import os
import shutil

from tests.support.hosts import HOST_VARIABLES, without_hosts


def test_a_host_on_the_path_is_hidden_and_its_neighbours_are_not(tmp_path):
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    for name in ("claude", "git"):
        (theirs / name).touch(mode=0o755)
    path = without_hosts(str(theirs), tmp_path)
    assert shutil.which("claude", path=path) is None
    assert os.path.samefile(shutil.which("git", path=path), theirs / "git")


def test_a_test_starts_with_no_host_key_or_home_of_the_developers(tmp_path):
    assert [name for name in os.environ if name.startswith(HOST_VARIABLES)] == []
    assert not shutil.which("claude") and not shutil.which("claude", path=os.defpath)
    assert os.path.expanduser("~").startswith(str(tmp_path))
