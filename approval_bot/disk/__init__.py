"""Files on disk: whole writes, locks, skill folders and the inbox."""
