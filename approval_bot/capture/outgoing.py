"""On a remote agent's machine, records wait on disk and another process sends them."""

import fcntl
import os
import sys

URL = "APPROVAL_BOT_API_URL"
TOKEN = "APPROVAL_BOT_API_TOKEN"
TOKEN_PREFIX = "abt"
SENDER_LOCK = ".sender.lock"


def is_agent_name(name: str) -> bool:
    return len(name) <= 64 and name.isascii() and name.replace("-", "").replace("_", "").isalnum()


def folder_for(inbox: str, token: str) -> str:
    """A queue for each agent, so that nothing goes out under another's token."""
    agent = token.strip().split("_", 2)[-1] if token.count("_") > 1 else ""
    if not is_agent_name(agent):
        raise OSError(f"{URL} is set, but {TOKEN} holds no token from `approval-bot token issue`")
    return os.path.join(inbox, "outgoing", agent)


def start_sender(folder: str, env_file: str | None) -> None:
    """Unless one runs. It inherits the lock as its standard input, so there are never two."""
    lock = os.open(os.path.join(folder, SENDER_LOCK), os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        line = [sys.executable, "-P", "-m", "approval_bot.agent.sender", folder]
        os.posix_spawn(
            sys.executable,
            [*line, os.path.abspath(env_file)] if env_file else line,
            os.environ,
            # A host waits until every holder of a hook's output has closed it.
            file_actions=[
                (os.POSIX_SPAWN_DUP2, lock, 0),
                (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                (os.POSIX_SPAWN_DUP2, 1, 2),
            ],
            setsid=True,
        )
    except OSError:
        return  # One runs, or none can be started now. The queue is safe, and the next call tries.
    finally:
        os.close(lock)
