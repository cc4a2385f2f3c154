"""Stand-ins for `systemctl` and `launchctl`, so that no test reaches a real service manager."""


class StandIn:
    """It notes each call, and fails those that hold the word `failing`."""

    def __init__(self, folder, program="systemctl", failing="never"):
        folder.mkdir(exist_ok=True)
        self._calls = folder / f"{program}.calls"
        self._calls.touch()
        (folder / program).write_text(
            f"#!/bin/sh\necho \"$*\" >> '{self._calls}'\n"
            f'case "$*" in *{failing}*) echo "Job failed." >&2; exit 1;; esac\n'
        )
        (folder / program).chmod(0o755)

    @property
    def calls(self):
        return self._calls.read_text().splitlines()
