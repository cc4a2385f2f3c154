"""Which side of the gate a process is on, and the folders that the approver's side owns."""

import os
import stat

from approval_bot.agent.settings import Remote
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.disk.files import write_whole
from approval_bot.disk.home import OWNER, Home
from approval_bot.disk.inbox import Inbox, account_name


def is_remote(settings: Settings) -> bool:
    """Whether this home only sends to a gateway elsewhere."""
    return not os.path.exists(settings.database) and bool(settings.group(Remote).api_url)


def is_approvers_side(settings: Settings) -> bool:
    return not is_remote(settings) and Home(settings.home, settings.inbox).is_ours()


def make_folders(settings: Settings) -> None:
    if is_remote(settings):
        raise Refused(
            "The gateway is elsewhere, since APPROVAL_BOT_API_URL is set.",
            "Run this command there. Here, `approval-bot flush` checks the way to it.",
        )
    home, inbox = settings.home, Inbox(settings.inbox)
    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    inbox.folder.mkdir(parents=True, exist_ok=True)
    for folder in (home, inbox.folder):
        if (owner := folder.stat().st_uid) != os.geteuid():
            raise Refused(
                f"{folder} belongs to the account {account_name(owner)}.",
                "Run this command as that account.",
            )
    serves = Home(home, inbox.folder).inbox_serves()
    if not is_approvers_side(settings):
        raise Refused(
            f"The inbox {inbox.folder} belongs to the home {serves}.",
            "Set APPROVAL_BOT_HOME to that, or give this home an inbox of its own.",
        )
    shared = stat.S_IMODE(inbox.folder.stat().st_mode)
    ours = {
        inbox.receipts: 0o755,
        inbox.boot: 0o755,
        inbox.orders: 0o755,
        inbox.aside: 0o700,
    }
    for folder, mode in {**ours, inbox.folder / "events": shared}.items():
        if not os.path.lexists(folder):
            folder.mkdir(exist_ok=True)
            folder.chmod(mode)
        elif folder in ours and (folder.is_symlink() or folder.stat().st_uid != os.geteuid()):
            raise Refused(f"{folder} was not made by approval-bot.", "Move it away.")
    if not inbox.folder.is_relative_to(home) and not serves:
        write_whole(inbox.folder / OWNER, os.fsencode(home.resolve()))
