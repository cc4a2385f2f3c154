import pytest

from approval_bot.capture.places import read_env
from approval_bot.core.errors import Refused
from approval_bot.disk.settings_file import write_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_lines_are_kept_however_the_file_was_saved(tmp_path, encoding):
    path = tmp_path / ".env"
    path.write_bytes("export a = 1\r\n# café\r\nB=2\r\nC=3".encode(encoding))
    write_settings(path, {"A": "9", "C": ""})
    assert read_env(path) == {"A": "9", "B": "2"}
    assert "# café" in path.read_text("utf-8")
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(Refused, match="cannot be saved"):
        write_settings(tmp_path / "home" / ".env", {"A": "1"})
