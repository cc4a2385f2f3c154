"""Pushing to git targets, and saying on cards and in `doctor` how that goes."""

from approval_bot.config import Settings
from approval_bot.features.git import git_push, git_targets
from approval_bot.gateway.features import Features, Worker


def wire(features: Features, settings: Settings) -> None:
    pusher = git_push.Pusher()
    features.workers.append(Worker("git", pusher.step, sooner=pusher.next_retry))
    features.on_installed.append(git_targets.owe_commit)
    features.card_extras.append(git_targets.card_lines)
    features.checks.append(git_push.checks)
