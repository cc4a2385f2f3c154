"""The `approval-bot` command."""

import gc
import sys

_IN_TURN = ("log", "detect", "hook", "boot")


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and arguments[0].startswith("--env-file="):
        arguments[:1] = arguments[0].split("=", 1)
    # These run inside an agent's turn, so they must not pay for the rest of the program.
    command = arguments[2:3] if arguments[:1] == ["--env-file"] else arguments[:1]
    if command and command[0] in _IN_TURN:
        from approval_bot.capture.commands import main as in_turn

        return in_turn(arguments)
    gc.disable()  # Importing makes no garbage, and looking for some takes a tenth of a command.
    from approval_bot.cli.main import main as run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
