"""Ids, slugs, and what makes two proposals the same one."""

import hashlib
import re
import secrets
import unicodedata

from approval_bot.core.bundle import Bundle

_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # Nothing that looks like 0 or 1.
_DIGITS = "23456789"
ID_PATTERN = "[a-z][0-9][a-z0-9]{5,14}"
_LEADING_ID = re.compile(
    rf"\s*[`\"'“(<#]*({ID_PATTERN})(?:[`\"'”)>.;:!]*(?:,|\s|$))\s*(?:[-–—]\s+)?", re.I | re.A
)

_DATE = r"20\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?(?:0[1-9]|[12]\d|3[01])"
_TIME = r"(?:[t_ -]\d\d[:-]?\d\d(?:[:-]?\d\d(?:\.\d+)?)?z?(?![0-9a-z]))?"
_STAMP = re.compile(rf"(?<![0-9a-z]){_DATE}{_TIME}(?:[-_][0-9a-f]{{4,64}})?(?![0-9a-z])")
_FULL_STOP = re.compile(r"\.(?=[^\S\n]*$)", re.MULTILINE)
_PIECE = 65536

_SIGN = re.compile(r"(?<=[^\W_])(?:\+\+|[+#](?![^\W_]))")
_SIGN_WORDS = {"++": " plus plus ", "+": " plus ", "#": " sharp "}
# Full-width and half-width forms and ligatures. NFKC on all else would respell Thai, and ² as 2.
_OTHER_FORM = re.compile(r"[\ufb00-\ufb06\uff00-\uffef]+")
_UNSEEN = re.compile(r"[\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]|(?<=i)\u0307")
_CODE_OR_INDENT = re.compile(
    r"^[ \t]*(```|~~~)(?s:.*?)(?:^[ \t]*\1|\Z)|`[^`\n]+`|^(?:\t|[ \t]{2})[ \t]*+(?=\S)", re.M
)


def new_id() -> str:
    """Random, so a typo hits nothing else; a letter and a digit first, so it is never a word."""
    rest = (secrets.choice(_LETTERS + _DIGITS) for _ in range(5))
    return secrets.choice(_LETTERS) + secrets.choice(_DIGITS) + "".join(rest)


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def leading_id(text: str) -> tuple[str, str] | None:
    """The id that typed words start with, less the punctuation round it, and what follows."""
    found = _LEADING_ID.match(text)
    return (found[1].lower(), text[found.end() :].strip()) if found else None


def slug(name: str) -> str:
    """The words of a name in any script, the same for spellings that a person reads alike."""
    if not name.isascii():
        name = _OTHER_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), name)
        name = unicodedata.normalize("NFC", _UNSEEN.sub("", name.lower()))
    name = _SIGN.sub(lambda sign: _SIGN_WORDS[sign[0]], name.lower())
    # To `\w`, the vowels and tones of Thai or Hindi are no part of a word.
    marks = "".join({c for c in name if c > "~" and unicodedata.category(c).startswith("M")})
    return "-".join(re.findall(rf"[^\W_](?:[^\W_]|[{marks}0-9])*", name))


def plain_name(name: str) -> str:
    """The slug without the date and hash that a nightly job stamps on it."""
    return slug(_STAMP.sub("", name.lower())) or slug(name)


def former_name(name: str) -> str:
    """What `plain_name` gave in the first release, which broke words at marks and signs."""
    return "-".join(re.findall(r"[^\W_]+", _STAMP.sub("", name.lower())))


def is_dated(name: str) -> bool:
    return plain_name(name) != slug(name)


def essence(bundle: Bundle) -> str:
    """A hash of the content that ignores dates, letter case and spacing."""
    digest = hashlib.sha256()
    for file in bundle:
        text = file.hash if file.text is None else _STAMP.sub("", file.text.lower())
        digest.update(f"{file.path}\0{file.executable}\0".encode())
        text = _FULL_STOP.sub("", text)
        for start in range(0, len(text), _PIECE):  # Split whole, it takes 25 times its size.
            digest.update("".join(text[start : start + _PIECE].split()).encode())
    return digest.hexdigest()


def layout(bundle: Bundle) -> str:
    """A hash of what `essence` ignores and yet changes the meaning: indentation, and code."""
    digest = hashlib.sha256()
    for file in bundle:
        text = _STAMP.sub("", file.text or "")
        if file.path.lower().endswith((".md", ".txt")):
            text = "\n".join(f"{found[0]}|" for found in _CODE_OR_INDENT.finditer(text))
        digest.update("\n".join(filter(None, map(str.rstrip, text.splitlines()))).encode())
    return digest.hexdigest()
