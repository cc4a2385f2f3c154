"""The simple commands of a shell line, as bash and zsh would split it. Nothing is expanded or run.

The standard library's `shlex` knows no here-document or substitution, and a full parser takes
longer to import than a hook may run. Any text can be read: what is left open ends with the line.
"""

QUOTED = "\0"
"""Stands in `Command.bare` for each character that the shell does not take as a wildcard."""

_BLANKS = (" ", "\t", "\r", "\\\n", "\\\r\n")
_WORD_ENDS = frozenset(" \t\r\n;&|<>)")
_SPECIAL = frozenset("\\'\"`$(") | _WORD_ENDS
_REDIRECTIONS = ("<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "<>", ">|", "&>", "<", ">")
_KEYWORDS = frozenset("if then elif else fi while until do done esac { } ! time".split())  # noqa: SIM905
_HEADINGS = ("for", "select", "case", "function")


class Command:
    """`words` have lost their quotes, and hold neither leading `variables` nor redirections."""

    __slots__ = ("bare", "variables", "words")

    def __init__(self, words: list[str], bare: list[str], variables: list[str]) -> None:
        self.words = words
        self.bare = bare
        self.variables = variables

    def __repr__(self) -> str:
        return f"Command({self.variables + self.words})"


def simple_commands(line: str) -> list[Command]:
    """Each command that the line would run, in order. A substitution comes before its user."""
    reader = _Reader(line, [])
    try:  # noqa: SIM105 - contextlib is too slow to import.
        reader.read_list()
    except RecursionError:
        pass
    return reader.commands


def as_written(line: str) -> list[str]:
    """What stands between the line's blanks, with its quotes. A here-document is one piece."""
    reader, pieces = _Reader(line, []), []
    try:
        while piece := reader.read_piece():
            pieces.append(piece.strip())
    except RecursionError:
        return line.split()
    return [piece for piece in pieces if piece]


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").partition("[")[0].isidentifier()


class _Reader:
    def __init__(self, text: str, commands: list[Command]) -> None:
        self.text = text
        self.at = 0
        self.commands = commands
        self.documents: list[str] = []  # The end marks of here-documents that start on this line.

    def read_list(self, *, nested: bool = False) -> None:
        """Read commands to the end of the text, or past the `)` that closes a nested list."""
        label_is_next = False
        while self._skip_blanks():
            if self._take("\n"):
                self._skip_documents()
            elif label_is_next:
                label_is_next = False
                self._skip_case_label()
            elif self._take(";;&", ";;", ";&"):
                label_is_next = True
            elif self._take(")"):
                if nested:
                    return
            elif self._sees("(("):
                self._skip_brackets("(", ")")
            elif self._take("("):
                self.read_list(nested=True)
            elif self._sees("&>") or not self._take(";", "&", "|"):
                label_is_next = self._read_command() == "case"

    def read_piece(self) -> str:
        self._skip_blanks()
        start = self.at
        if self._take("\n"):
            self._skip_documents()
        else:
            while self.at < len(self.text) and not self._sees("\n", *_BLANKS):
                if not (self._skip_redirection() or self._take(*";&|()")):
                    self._read_word()
        return self.text[start : self.at]

    def _read_command(self) -> str:
        """Read one command, or a heading such as `for x in y`, and return its first word."""
        command = Command([], [], [])
        words, bare = command.words, command.bare
        while self._skip_blanks():
            if bare[:1] == ["[["] and bare[-1] != "]]" and self._take("&&", "||", *"<>()\n"):
                continue
            if self._skip_redirection():
                continue
            if self._sees(*"\n;&|)") or (self._sees("(") and not words):
                break
            word, unquoted = self._read_word()
            if unquoted.isdecimal() and self._sees("<", ">"):
                continue  # The number of a redirected file.
            if unquoted.endswith("()") and len(words) < 2 and not is_assignment(unquoted):
                return "function"
            if not words and is_assignment(unquoted):
                command.variables.append(word)
            elif words or unquoted not in _KEYWORDS:
                words.append(word)
                bare.append(unquoted)
            if (bare[:1], len(bare)) in ((["case"], 3), (["function"], 2)):
                break
        if words and bare[0] not in _HEADINGS:
            self.commands.append(command)
        return bare[0] if bare else ""

    def _read_word(self) -> tuple[str, str]:
        """The word without its quotes, and the same with all that was quoted masked."""
        text, word, bare = self.text, [], []
        while self.at < len(text):
            if plain := self._read_until(_SPECIAL):
                piece = unquoted = plain
            elif self._sees("("):  # An array, or a pattern of zsh's.
                piece = unquoted = self._skip_brackets("(", ")")
            elif text[self.at] in _WORD_ENDS and not self._sees("<(", ">("):
                break
            else:
                piece = self._read_quoted()
                unquoted = QUOTED * len(piece)
            word.append(piece)
            bare.append(unquoted)
        return "".join(word), "".join(bare)

    def _read_quoted(self) -> str:
        if self._take("\\"):
            return self._next().strip("\n")
        if self._take("'"):
            return self._read_to("'")
        if self._take("$'"):
            return self._read_escaped("'", "'\\")
        if self._take('"', '$"'):
            return self._read_escaped('"', '"\\$`', expands=True)
        return self._read_expansion()

    def _read_escaped(self, end: str, escapable: str, *, expands: bool = False) -> str:
        pieces, signs = [], frozenset(f"{end}\\$`")
        while self.at < len(self.text) and not self._take(end):
            if plain := self._read_until(signs):
                pieces.append(plain)
            elif expands and self.text[self.at] in "$`":
                pieces.append(self._read_expansion())
            elif (character := self._next()) != "\\":
                pieces.append(character)
            elif (escaped := self._next()) != "\n":
                pieces.append(escaped if escaped in escapable else character + escaped)
        return "".join(pieces)

    def _read_expansion(self) -> str:
        """Its text as written. The commands inside it are noted."""
        start = self.at
        if self._sees("$(("):
            self.at += 1
            arithmetic = _Reader(self._skip_brackets("(", ")"), self.commands)
            arithmetic._read_escaped("\0", "", expands=True)
        elif self._take("$(", "<(", ">("):
            self.read_list(nested=True)
        elif self._take("${"):
            self._read_escaped("}", "", expands=True)
        elif self._take("`"):
            self.commands += simple_commands(self._read_escaped("`", "`\\$"))
        elif not self._take("$?", "$*", "$$"):
            self.at += 1
        return self.text[start : self.at]

    def _skip_redirection(self) -> bool:
        if self._sees("<(", ">(") or not (operator := self._take(*_REDIRECTIONS)):
            return False
        self._skip_blanks()
        target, _ = self._read_word()
        if operator in ("<<", "<<-"):
            self.documents.append(target)
        return True

    def _skip_documents(self) -> None:
        for mark in self.documents:
            while self.at < len(self.text):
                start = self.at
                line = self._read_to("\n").lstrip("\t").rstrip("\r")
                if line == mark:
                    break
                if line.startswith(f"{mark})"):  # It ends together with its substitution.
                    self.at = self.text.index(")", start + len(mark))
                    break
        self.documents.clear()

    def _skip_case_label(self) -> None:
        if not self._take("esac"):
            self._read_to(")")

    def _skip_brackets(self, opening: str, closing: str) -> str:
        start, depth = self.at, 0
        while character := self._next():
            depth += (character == opening) - (character == closing)
            if character in "'\"":
                self._read_to(character)
            elif not depth:
                break
        return self.text[start : self.at]

    def _skip_blanks(self) -> bool:
        """Pass blanks, joined lines and a comment. Returns whether any text is left."""
        while self._take(*_BLANKS):
            pass
        if self._sees("#"):
            end = self.text.find("\n", self.at)
            self.at = len(self.text) if end < 0 else end
        return self.at < len(self.text)

    def _read_until(self, signs: frozenset[str]) -> str:
        text, start = self.text, self.at
        at, end = start, len(text)
        while at < end and text[at] not in signs:
            at += 1
        self.at = at
        return text[start:at]

    def _read_to(self, end: str) -> str:
        start, found = self.at, self.text.find(end, self.at)
        stop = len(self.text) if found < 0 else found
        self.at = min(stop + 1, len(self.text))
        return self.text[start:stop]

    def _next(self) -> str:
        character = self.text[self.at : self.at + 1]
        self.at += len(character)
        return character

    def _sees(self, *options: str) -> bool:
        return self.text.startswith(options, self.at)

    def _take(self, *options: str) -> str:
        if not self.text.startswith(options, self.at):
            return ""
        for found in options:
            if self.text.startswith(found, self.at):
                break
        self.at += len(found)
        return found
