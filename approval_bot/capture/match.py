"""Recognising a tool call before it runs, whichever host makes it.

Patterns are shell-style: `*`, `?` and `[abc]`, with a backslash before one that is meant as such.
"""

import os

from approval_bot.capture.shell import Command, is_assignment, simple_commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

_SHELL_TOOLS = (
    *("bash", "powershell", "terminal", "exec", "exec_command", "container.exec"),
    *("shell", "shell_command", "local_shell"),
)
_FILE_TOOLS = {
    **dict.fromkeys(("read", "read_file"), "read"),
    **dict.fromkeys(("write", "write_file"), "write"),
    **dict.fromkeys(("edit", "multiedit", "patch"), "edit"),
}
_PATCH_HEADINGS = {"*** Add File": "write", "*** Update File": "edit"}
_SHELLS = ("sh", "bash", "zsh", "dash")
# Programs that run the rest of their words, each with its options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "timeout": ("-k", "-s"),
    "nice": ("-n",),
    "nohup": (),
    "exec": (),
}
# A space inside a word. A pattern's plain spaces never match it, so quoted prose is no command.
_INNER_SPACE = "\x1f"


class Call:
    """A tool call as its host gave it. Its shell line is read once, however many matches ask."""

    def __init__(self, tool: str, arguments: object) -> None:
        self.tool = tool.lower()
        self.arguments: Mapping[str, Any] = (
            arguments if isinstance(arguments, dict) else {"input": arguments}
        )
        self.line = _line_of(self.arguments) if self.tool in _SHELL_TOOLS else ""
        self._commands: list[list[Command]] | None = None

    def commands(self) -> list[list[Command]]:
        """Each simple command as it is written, followed by what it wraps: `sudo x`, then `x`."""
        if self._commands is None:
            self._commands = list(_layered(self.line, depth=3))
        return self._commands

    def folder(self, session_folder: str) -> str:
        """Where it runs. Some hosts let each call choose."""
        chosen = os.path.expanduser(str(self.arguments.get("workdir") or ""))
        return os.path.normpath(os.path.join(session_folder, chosen)) if chosen else session_folder

    def uses(self) -> "Iterator[tuple[str, Mapping[str, Any]]]":
        """The call under its own name, and under the name that all hosts' file tools share."""
        yield self.tool, self.arguments
        if shared := _FILE_TOOLS.get(self.tool):
            path = self.arguments.get("file_path") or self.arguments.get("path")
            yield shared, {**self.arguments, "path": path, "file_path": path}
        elif self.tool == "apply_patch":
            patch = self.arguments.get("command") or self.arguments.get("input")
            for heading, _, path in (line.partition(": ") for line in str(patch).splitlines()):
                if heading in _PATCH_HEADINGS:
                    yield _PATCH_HEADINGS[heading], {"path": path, "file_path": path}


class Match:
    """Which calls are meant: either a shell `command`, or another `tool` with its `arguments`.

    `command` is a pattern for a whole simple command, less its leading variables. A last ` *`
    also matches no more words. `unquoted` is a pattern that one of its words must match with
    the characters that stand outside quotes. Each of `arguments` is `NAME=PATTERN`, and all must
    hold. Any of `unless` spares a call: it is a command's pattern, or else `NAME=PATTERN`.
    """

    __slots__ = ("arguments", "command", "tool", "unless", "unquoted")

    def __init__(
        self,
        command: str = "",
        *,
        unquoted: str = "",
        tool: str = "",
        arguments: "Sequence[str]" = (),
        unless: "Sequence[str]" = (),
    ) -> None:
        self.command = command
        self.unquoted = unquoted
        self.tool = tool
        self.arguments = tuple(arguments)
        self.unless = tuple(unless)

    def fields(self) -> "dict[str, Any]":
        """What is set, fit for JSON. `Match(**fields)` is the same match."""
        values = {name: getattr(self, name) for name in self.__slots__}
        return {n: list(v) if isinstance(v, tuple) else v for n, v in values.items() if v}

    def matches(self, call: Call) -> bool:
        if self.tool:
            return any(self._matches_use(*use) for use in call.uses())
        if not call.line or _plain_start(self.command) not in call.line:
            return False
        for layers in call.commands():
            if self._matches_command(layers):
                return True
            if self.unless and self._prepares(layers[0]):
                return False
        return False

    def _prepares(self, command: Command) -> bool:
        """An exception that names another program, as `cd *` does, spares what follows that."""
        opening = f"{command.words[0]} "
        steps = (spared for spared in self.unless if spared.startswith(opening))
        is_another = not self.command.startswith(opening) and command.words[0] not in _WRAPPERS
        return is_another and any(_is_command(step, command.words) for step in steps)

    def _matches_command(self, layers: list[Command]) -> bool:
        if not any(_is_command(self.command, layer.words) for layer in layers):
            return False
        if self.unquoted and not any(_fits(self.unquoted, word) for word in layers[0].bare):
            return False
        spellings = [words for c in layers for words in (c.words, c.variables + c.words)]
        return not any(_is_command(spared, words) for spared in self.unless for words in spellings)

    def _matches_use(self, tool: str, arguments: "Mapping[str, Any]") -> bool:
        wanted = self.tool.lower()
        return (
            _fits(_FILE_TOOLS.get(wanted, wanted), tool)
            and all(_has_argument(condition, arguments) for condition in self.arguments)
            and not any(_has_argument(condition, arguments) for condition in self.unless)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self.fields() == other.fields()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Match({', '.join(f'{name}={value!r}' for name, value in self.fields().items())})"


def literal(text: str) -> str:
    """The pattern for exactly this word, or this value of an argument."""
    return "".join(f"\\{c}" if c in "\\*?['\" " else c for c in text)


def is_shell(tool: str) -> bool:
    return tool.lower() in _SHELL_TOOLS


def _line_of(arguments: "Mapping[str, Any]") -> str:
    line = arguments.get("command") or arguments.get("cmd")
    if isinstance(line, list):
        return " ".join("'" + str(word).replace("'", "'\\''") + "'" for word in line)
    return line if isinstance(line, str) else ""


def _layered(line: str, depth: int) -> "Iterator[list[Command]]":
    for command in simple_commands(line):
        layers = [command]
        while len(layers) < 5 and (inner := _wrapped(layers[-1])):
            layers.append(inner)
        yield layers
        program, *rest = layers[-1].words
        if depth and program.rpartition("/")[2] in _SHELLS:
            for option, script in zip(rest, rest[1:], strict=False):  # noqa: RUF007
                if option.startswith("-") and option[1:].isalpha() and "c" in option:
                    yield from _layered(script, depth - 1)


def _wrapped(command: Command) -> Command | None:
    words = command.words
    if (valued := _WRAPPERS.get(words[0])) is None:
        return None
    for at, word in enumerate(words[1:], 1):
        is_option = word.startswith("-") or words[at - 1] in valued
        is_duration = words[0] == "timeout" and word[:1].isdecimal()
        if not (is_option or is_duration or is_assignment(word)):
            return Command(words[at:], command.bare[at:], list(filter(is_assignment, words[:at])))
    return None


def _is_command(pattern: str, words: list[str]) -> bool:
    text = " ".join(word.replace(" ", _INNER_SPACE) for word in words)
    if not text.startswith(_plain_start(pattern)):
        return False
    wanted = _as_words(pattern)
    return _fits(wanted, text) or (wanted.endswith(" *") and _fits(wanted[:-2], text))


def _as_words(pattern: str) -> str:
    """A command's pattern without its quotes, spaced as the words that it is held against."""
    pieces, quote = [], ""
    characters = iter(enumerate(pattern))
    for at, character in characters:
        if character == "\\":
            pieces.append("\\" + next(characters, (0, "\\"))[1].replace(" ", _INNER_SPACE))
        elif character == quote:
            quote = ""
        elif not quote and character in "'\"" and character in pattern[at + 1 :]:
            quote = character
        else:
            pieces.append(_INNER_SPACE if quote and character == " " else character)
    return " ".join(filter(None, "".join(pieces).split(" ")))


def _has_argument(condition: str, arguments: "Mapping[str, Any]") -> bool:
    name, equals, pattern = condition.partition("=")
    if (value := arguments.get(name)) is None:
        return False
    if not isinstance(value, str):
        import json

        value = json.dumps(value, ensure_ascii=False)
    return not equals or _fits(pattern, value)


def _plain_start(pattern: str) -> str:
    """What every text that fits must start with. Most calls are told apart by this alone."""
    for at, character in enumerate(pattern):
        if character in "*?[\\'\" ":
            return pattern[:at]
    return pattern


def _fits(pattern: str, text: str) -> bool:
    if not text.startswith(_plain_start(pattern)):
        return False
    if not any(special in pattern for special in "?[\\"):
        return _fits_stars(pattern.split("*"), text)
    from fnmatch import fnmatchcase

    pieces = iter(pattern)
    escaped = (_escaped(next(pieces, "\\")) if piece == "\\" else piece for piece in pieces)
    return fnmatchcase(text, "".join(escaped))


def _escaped(character: str) -> str:
    return f"[{character}]" if character in "*?[" else character


def _fits_stars(pieces: list[str], text: str) -> bool:
    """The usual pattern, which has only stars, is matched without compiling anything."""
    if len(pieces) == 1:
        return text == pieces[0]
    first, *middle, last = pieces
    at = len(first)
    for piece in middle:
        if (at := text.find(piece, at)) < 0:
            return False
        at += len(piece)
    return text.startswith(first) and text.endswith(last, at)
