"""`sync`."""

from approval_bot.cli.command import Arguments, Commands, emit, load_settings
from approval_bot.core.review.visible import visible
from approval_bot.core.wording import count


def declare(commands: Commands) -> None:
    about = "on another machine: send what is new, and install what was approved"
    parser = commands.add("sync", sync, about, reports=True)
    parser.add_argument("--watch", action="store_true", help="keep running")


def sync(arguments: Arguments) -> int:
    from approval_bot.features.sync.machine import rounds  # It loads every host's code.

    with rounds.opened(load_settings(arguments)) as machine:
        if arguments.watch:
            rounds.keep_syncing(machine, lambda line: print(visible(line), flush=True))
        done = rounds.sync_once(machine)
    sent = f"Sent {count(done.sent, 'item')}."
    lines = [*done.changes, *done.problems, sent if done.problems else f"In step. {sent}"]
    emit(arguments, vars(done), visible("\n".join(lines)))
    return int(bool(done.problems))
