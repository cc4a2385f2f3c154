"""Prints where tests should keep their files: in memory if possible, as the product syncs often."""

import os
import tempfile

MEMORY = "/dev/shm"
ROOM = 2 * 1024**3


def folder():
    if "TMPDIR" not in os.environ and os.access(MEMORY, os.W_OK):
        disk = os.statvfs(MEMORY)
        # A container's is small, and nothing in it may be run.
        if disk.f_bavail * disk.f_frsize > ROOM and not disk.f_flag & os.ST_NOEXEC:
            return MEMORY
    return tempfile.gettempdir()


if __name__ == "__main__":
    print(folder())
