"""Hosts' settings files, changed one value at a time and written back in their own style."""

import io
import json
import re
from pathlib import Path
from typing import Any

from approval_bot.core import frontmatter
from approval_bot.core.errors import Refused
from approval_bot.core.wording import one_line
from approval_bot.hosts import our_entries
from approval_bot.hosts.driver import Setting
from approval_bot.text.decoding import decode


class Document:
    """JSON, JSON5 or YAML. Comments survive in YAML only."""

    def __init__(self, file: Path, data: bytes | None) -> None:
        self._is_yaml = file.suffix in (".yaml", ".yml")
        self.loses_comments = False
        try:
            self._source = decode(data or b"", "strict")
            loaded = self._load() if self._source.strip() else None
        except ValueError as error:
            cause = one_line(str(error), 200)
            raise Refused(f"{file} cannot be read: {cause}.", "Mend it and try again.") from None
        self.values: Any = {} if loaded is None else loaded
        if not isinstance(self.values, dict):
            raise Refused(f"{file} does not hold named settings.", "Mend it and try again.")

    @classmethod
    def read(cls, file: Path) -> "Document":
        return cls(file, contents(file))

    def _load(self) -> Any:
        if self._is_yaml:
            from ruamel.yaml.error import YAMLError

            try:
                return self._yaml().load(self._source.replace("\r\n", "\n"))
            except YAMLError as error:
                raise ValueError(error) from None
        try:
            return json.loads(self._source)
        except ValueError:
            import json5

            self.loses_comments = True
            return json5.loads(self._source)

    def _yaml(self) -> Any:
        from ruamel.yaml import YAML

        yaml = YAML()
        yaml.preserve_quotes = True
        yaml.width = 1 << 16
        if re.search(r"^( *)\S.*:\r?\n\1 +- ", self._source, re.MULTILINE):
            yaml.indent(sequence=4, offset=2)
        return yaml

    def dump(self) -> bytes:
        if self._is_yaml:
            stream = io.StringIO()
            self._yaml().dump(self.values, stream)
            text = stream.getvalue()
        else:
            indent = re.search(r"^[ \t]+", self._source, re.MULTILINE)
            text = json.dumps(self.values, indent=indent[0] if indent else 2, ensure_ascii=False)
            text += "\n"
        return (text.replace("\n", "\r\n") if "\r\n" in self._source else text).encode()

    @property
    def ours(self) -> list[our_entries.Entry]:
        return sorted(our_entries.within(self.values))

    def has(self, setting: Setting) -> bool:
        found = dig(self.values, *setting.keys)
        if ours := set(our_entries.within(setting.value)):
            return ours <= set(our_entries.within(found))
        if setting.in_list:
            return isinstance(found, list) and setting.value in found
        return bool(found == setting.value)

    def add(self, setting: Setting) -> None:
        *parents, last = setting.keys
        place = self.values
        for key in parents:
            place = _child(place, key, dict, setting)
        if not setting.in_list:
            place[last] = setting.value
        elif not self.has(setting):
            _child(place, last, list, setting).append(setting.value)

    def take_back(self, setting: Setting, before: "Document") -> None:
        """Undo `add`, unless the user has changed that value since."""
        if not self.has(setting) or before.has(setting):
            return
        place, last = dig(self.values, *setting.keys[:-1]), setting.keys[-1]
        if setting.in_list:
            place[last].remove(setting.value)
        elif (earlier := dig(before.values, *setting.keys)) is not None:
            place[last] = earlier
        else:
            del place[last]
        for depth in range(len(setting.keys), 0, -1):
            keys = setting.keys[:depth]
            if dig(self.values, *keys) in ({}, []) and dig(before.values, *keys) is None:
                del dig(self.values, *keys[:-1])[keys[-1]]


def _child(place: Any, key: str, kind: type, setting: Setting) -> Any:
    if place.get(key) is None:
        place[key] = kind()
    if not isinstance(place[key], kind):
        shape = "a list" if kind is list else "a group of settings"
        raise Refused(f"{setting.file}: {key} is not {shape}.", "Mend it and try again.")
    return place[key]


def dig(values: Any, *keys: str) -> Any:
    """The value under these keys, or None."""
    for key in keys:
        values = values.get(key) if isinstance(values, dict) else None
    return values


def contents(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None


def text_of(file: Path) -> str:
    return decode(contents(file) or b"")


def frontmatter_of(file: Path) -> dict[str, Any]:
    """Empty if it has none that can be read."""
    try:
        return frontmatter.split(text_of(file), file.name)[0]
    except Refused:
        return {}
