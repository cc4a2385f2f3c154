"""What a skill must be for a host to load it, and the repairs that come before review."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from approval_bot.core import bundle as bundles
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_dated, plain_name, slug
from approval_bot.text.decoding import decode
from approval_bot.text.scrub import well_formed

MAIN = "SKILL.md"
MAX_MAIN_BYTES = 1024 * 1024
MAX_NAME = 64

_NAME_LINE = re.compile(r"^name[ \t]*:[ \t]*[^\s>|][^\r\n]*", re.MULTILINE)
# Persian, Sinhala and Japanese are typed with these, though Python calls them unprintable.
_JOINERS_AND_SPACES = r"[\u200c\u200d\u00a0\u3000]"


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    body: str
    fields: Mapping[str, Any]


def read(bundle: Bundle) -> Skill:
    """The skill in a bundle. Its name is empty if the frontmatter gives none."""
    from approval_bot.core import frontmatter  # Most commands read no skill, and need no YAML.

    fields, body = frontmatter.split(_main_text(bundle), MAIN)
    name, description = _text_field(fields, "name"), _text_field(fields, "description")
    if not description:
        raise Refused(
            f"{MAIN}, line 2: no description, so no host would load it.",
            "Add description: to the frontmatter, saying when to use the skill.",
        )
    if not body.strip():
        last_line = len(_main_text(bundle).rstrip().splitlines())
        raise Refused(
            f"{MAIN}, line {last_line}: no body, so it would teach nothing.",
            "Write the instructions after the frontmatter.",
        )
    return Skill(name, description, body, fields)


def accept(bundle: Bundle, fallback_name: str) -> tuple[str, Skill, Bundle]:
    """Check and repair a proposed skill. Gives the name to show, the skill and the final bytes."""
    bundles.check(bundle)
    bundle = _with_usual_main(bundle)
    skill = read(bundle)
    name = skill.name or fallback_name
    _check_name(name)
    if is_dated(skill.name):
        # Hosts know a skill by this field, so a stamp in it would make a new skill every night.
        text = _NAME_LINE.sub(f"name: {plain_name(name)}", _main_text(bundle), count=1)
        bundle = _with_main_text(bundle, text)
        skill = read(bundle)
    stamped = is_dated(fallback_name) and plain_name(fallback_name) == plain_name(name)
    return (fallback_name if stamped else name), skill, bundle


def _check_name(name: str) -> None:
    remedy = f"Set name: in {MAIN} to a few words joined by hyphens."
    seen = " ".join(re.split(_JOINERS_AND_SPACES, name))
    if any(part in name for part in ("/", "\\", "..")) or not seen.isprintable():
        raise Refused(f"{MAIN}: the name {name[:80]!r} could leave the skills directory.", remedy)
    if not slug(name):
        raise Refused(f"{MAIN}: the skill has no usable name.", remedy)
    if len(plain_name(name)) > MAX_NAME:
        raise Refused(f"{MAIN}: the name is longer than {MAX_NAME} characters.", remedy)
    if len(name.encode()) > bundles.MAX_NAME_BYTES:
        raise Refused(f"{MAIN}: the name is longer than {bundles.MAX_NAME_BYTES} bytes.", remedy)


def _text_field(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name, "")
    if not isinstance(value, str):
        raise Refused(f"{MAIN}: {name} is not plain text.", "Put its value in quotes.")
    value = well_formed(value).strip()
    return "" if value in ("null", "~") else value


def _main(bundle: Bundle) -> File:
    main = next((file for file in bundle if file.path.casefold() == MAIN.casefold()), None)
    if main is None:
        raise Refused(f"There is no {MAIN}.", f"Give the folder that holds {MAIN}, or the file.")
    return main


def _main_text(bundle: Bundle) -> str:
    data = _main(bundle).data
    if len(data) > MAX_MAIN_BYTES:
        raise Refused(f"{MAIN}: larger than 1 MiB.", "Move the detail into other files.")
    try:
        text = decode(data, "strict")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"{MAIN}, line {line}: not UTF-8 text.", "Save it as UTF-8.") from None
    return (text if "\n" in text else text.replace("\r", "\n")).lstrip()


def _with_usual_main(bundle: Bundle) -> Bundle:
    """Some host drops a file with a BOM, UTF-16, bare CRs, leading blanks or a lower-case name."""
    from approval_bot.core import frontmatter

    return _with_main_text(bundle, frontmatter.repaired(_main_text(bundle)))


def _with_main_text(bundle: Bundle, text: str) -> Bundle:
    main = _main(bundle)
    others = (file for file in bundle if file is not main)
    return Bundle.of([replace(main, path=MAIN, data=text.encode()), *others])
