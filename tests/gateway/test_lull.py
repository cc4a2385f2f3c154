from approval_bot.gateway.runtime import lull
from approval_bot.gateway.runtime.lull import Lull


def full_looks(monkeypatch, quiet, signs_at):
    looks = []
    for second in range(0, 130, 5):
        monkeypatch.setattr(lull.time, "monotonic", lambda now=second: now)
        if not quiet.lasts(signs_at(second)):
            looks.append(second)
            quiet.looked()
    monkeypatch.undo()
    return looks


def test_a_full_look_follows_each_change_and_comes_once_a_minute_without_one(monkeypatch):
    assert full_looks(monkeypatch, Lull(), lambda second: second >= 20) == [0, 20, 80]


def test_a_lull_begins_only_once_the_last_change_is_old_enough(monkeypatch):
    assert full_looks(monkeypatch, Lull(linger=10), lambda second: "same") == [0, 5, 10, 70]


def test_a_look_that_failed_starts_no_lull():
    quiet = Lull()
    assert not quiet.lasts("same") and not quiet.lasts("same")
