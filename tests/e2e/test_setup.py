"""`setup`, with someone at the terminal and someone on the phone."""

import os
import pty
import re
import signal
from subprocess import PIPE, STDOUT

import pytest

from approval_bot.capture.places import read_env
from tests.support import histories
from tests.support.botapi import APPROVER, STRANGER
from tests.support.services import StandIn


@pytest.fixture(autouse=True)
def unpaired(product):
    product.env["PATH"] = str(product.folder / "bin")  # No host, and no real service manager.
    for name in ("TELEGRAM_TOKEN", "CHAT_ID", "TIMEZONE"):
        del product.env[f"APPROVAL_BOT_{name}"]


def start_setup(product, *answers):
    """Gives the one-time code, once the link is shown."""
    setup = product.process = product.spawn("setup", stdin=PIPE, stdout=PIPE, stderr=STDOUT)
    setup.stdin.write("".join(f"{answer}\n" for answer in answers))
    setup.stdin.flush()
    return next(found[1] for line in setup.stdout if (found := re.search(r"\?start=(\S+)", line)))


def test_setup_pairs_whoever_opens_the_link_and_the_bot_then_works(api, phone, product):
    product.home.mkdir()
    (product.home / ".env").write_text("LLM_MODEL=mine\nAPPROVAL_BOT_TOPIC_ID=9\n")
    phone.chat.state = "never_started"
    code = start_setup(product, "12:mistyped", f" {api.token} ", "Mars/Base", "asia/tokyo")
    stranger = api.phone_of(STRANGER)
    stranger.start("a-guess")
    phone.start(code)
    test = phone.wait_for(button="Approve")
    stranger.start(code)
    phone.tap(test, "Approve").answer()
    said, _ = product.process.communicate(timeout=30)
    assert (product.process.returncode, api.token in said, stranger.messages) == (0, False, [])

    path = product.home / ".env"
    assert path.stat().st_mode & 0o777 == 0o600
    assert read_env(path) == phone.env | {
        "APPROVAL_BOT_APPROVERS": str(APPROVER.id),
        "APPROVAL_BOT_TIMEZONE": "Asia/Tokyo",
        "LLM_MODEL": "mine",
    }
    product.start()
    phone.wait_for("route works")


def test_setup_pairs_a_topic_and_takes_only_the_same_persons_tap(api, product):
    forum = api.group(topics=[7])
    phone = api.phone_of(APPROVER, forum, topic=7)
    code = start_setup(product, api.token, "")
    api.phone_of(STRANGER, forum, topic=7, anonymous=True).start(code)
    phone.start(code)
    test = phone.wait_for(button="Approve")
    other = api.phone_of(STRANGER, forum, topic=7).tap(test, "Approve")
    phone.tap(test, "Approve")
    product.process.communicate(timeout=30)
    assert phone.env.items() < read_env(product.home / ".env").items()
    assert other.answered_at is None


def test_setup_leaves_a_bot_with_a_webhook_alone(api, product):
    api.set_webhook()
    done = product.run("setup", typed=f"{api.token}\n", expect=1)
    assert "webhook" in done.stdout + done.stderr and "Traceback" not in done.stderr
    assert api.updates.webhook and not (product.home / ".env").exists()


def test_a_token_typed_in_a_terminal_is_not_shown_and_ctrl_c_saves_nothing(api, product):
    screen, terminal = pty.openpty()
    setup = product.process = product.spawn(
        "setup", stdin=terminal, stdout=terminal, stderr=terminal
    )
    shown = b""
    while b"Paste the token" not in shown:
        shown += os.read(screen, 4096)
    os.write(screen, f"{api.token}\n".encode())
    while b"?start=" not in shown:
        shown += os.read(screen, 4096)
    setup.send_signal(signal.SIGINT)
    assert (setup.wait(30), api.token.encode() in shown) == (130, False)
    assert not (product.home / ".env").exists()
    os.close(screen)
    os.close(terminal)


def pair(product, phone, *answers):
    """Gives all that `setup` said after the link."""
    phone.start(start_setup(product, *answers))
    phone.tap(phone.wait_for(button="Approve"), "Approve")
    said, _ = product.process.communicate(timeout=60)
    assert product.process.returncode == 0, said
    return said


def test_setup_goes_from_a_token_to_a_service_and_the_first_cards(api, phone, product):
    user, systemctl = product.folder / "user", StandIn(product.folder / "bin")
    histories.write(user / ".claude")
    (user / ".codex").mkdir()
    product.env["APPROVAL_BOT_EXCLUDE_PROJECTS"] = "/srv/private"
    said = pair(product, phone, api.token, "", "y", "n", "y")
    assert "100%" in said and "no matches found" in said
    assert (user / ".claude/settings.json").exists() and not any((user / ".codex").iterdir())
    assert systemctl.calls[-1] == "--user enable --now approval-bot.service"
    assert str(product.home) in (user / ".config/systemd/user/approval-bot.service").read_text()
    assert read_env(product.home / ".env")["APPROVAL_BOT_EXCLUDE_PROJECTS"] == "/srv/private"
    product.start()
    phone.wait_for("I read 9 sessions")
    phone.wait_for("New rule", button="Approve")
    assert "systemctl --user stop" in product.run("setup", expect=1).stderr


def test_a_script_that_only_pairs_connects_nothing_and_installs_nothing(api, phone, product):
    user = product.folder / "user"
    StandIn(product.folder / "bin")
    (user / ".claude").mkdir()
    assert "approval-bot run" in pair(product, phone, api.token, "", "")
    assert list(user.rglob("*")) == [user / ".claude"]


def test_with_no_token_the_terminal_shows_the_findings(product):
    assert "Nothing was set up" in product.run("setup", typed="\n", expect=1).stderr
    histories.write(product.folder / "user" / ".claude")
    said = product.run("setup", typed="\ny\n").stdout
    cards = product.json("pending")
    assert "9 times in 9 sessions" in said and cards and all(card["id"] in said for card in cards)
