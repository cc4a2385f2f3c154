"""Finding secrets in text, and removing them.

Compiling a pattern costs more than an agent's turn can spare, so each rule has cues: plain words
without which it cannot match. Every pattern starts at a literal or a word's edge and never
backtracks over unbounded text, which keeps the time linear.
"""

import re

from approval_bot.text import controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Kind, cues (its openings, in their case), pattern. Each matches at the start of a word and holds
# a digit or a capital, which names such as `sk-learn-compatible-estimator` do not.
_KEYS = (
    ("Anthropic key", "sk-ant-", r"sk-ant-[\w-]{16,}"),
    ("OpenRouter key", "sk-or-", r"sk-or-[\w-]{20,}"),
    ("API key", "sk-", r"sk-(?:(?:proj|svcacct|admin)-[\w-]{16,}|(?:\w{1,8}-)?\w{16,}[\w-]*)"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"gh[pousr]_\w{20,}"),
    ("GitHub token", "github_pat_", r"github_pat_\w{20,}"),
    ("GitLab token", "glpat- glrt- gldt- glptt-", r"gl(?:pat|rt|dt|ptt)-[\w-]{16,}"),
    ("AWS key", "AKIA ASIA", r"A[KS]IA[A-Z0-9]{16}\b"),
    ("Google key", "AIza GOCSPX- ya29.", r"(?:AIza|GOCSPX-|ya29\.)[\w-]{24,}"),
    ("Slack token", "xox xapp-", r"(?:xox[abeoprs]|xapp)-[\w-]{10,}"),
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_", r"[sr]k_(?:live|test)_\w{16,}"),
    ("Stripe key", "whsec_", r"whsec_\w{16,}"),
    ("Hugging Face token", "hf_", r"hf_[A-Za-z0-9]{30,}"),
    ("approval-bot token", "abt_", r"abt_[0-9a-f]{40}_[\w-]+"),
    ("npm token", "npm_", r"npm_[A-Za-z0-9]{30,}"),
    ("PyPI token", "pypi-Ag", r"pypi-Ag[\w-]{30,}"),
    ("SendGrid key", "SG.", r"SG\.[\w-]{16,64}\.[\w-]{16,}"),
    ("age key", "AGE-SECRET-KEY-", r"AGE-SECRET-KEY-\w{40,}"),
    ("Tailscale key", "tskey-", r"tskey-[\w-]{20,}"),
    ("JSON web token", "eyJ", r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    (
        "API key",
        "gsk_ xai- pplx- r8_ nvapi- tvly- dop_v1_ shpat_ lin_api_ ntn_ sbp_ dckr_pat_ hvs. ATATT",
        r"(?:(?:gsk|r8|dop_v1|shpat|lin_api|ntn|sbp)_|(?:xai|pplx)-)[A-Za-z0-9]{30,}"
        r"|(?:nvapi-|tvly-|dckr_pat_|hvs\.|ATATT)[\w=-]{24,}",
    ),
)

_VALUE = r"""(?:\\?"([^"\\\n]{1,512})\\?"|'([^'\n]{1,512})'|([^\s"'`\\,;&<>(){}\[\]]+))"""
_NAME_CUES = ("pass", "pwd", "secret", "token", "credential", "key", "auth", "_pat")

# Kind, cues (lower case), pattern. The secret is the last group that matched.
_PLACES = (
    (
        "private key",
        "private",
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----"
        r"(?:[\w\s+/=\\:,.]|-(?!----))*+(?:-----END [A-Z ]{0,40}-----)?)",
    ),
    ("Telegram token", ":aa", r"(?<!\d)(\d{6,12}:AA[\w-]{30,})"),
    ("password in a URL", "@", r"://[^\s/:@\"']{0,128}:([^\s/\"']{1,256})@[\w\[]"),
    ("secret", "@", r"://(?=[A-Za-z_-]{0,64}\d)(\w[\w-]{19,255}):?@\w"),
    (
        "webhook",
        "hooks.slack.com /api/webhooks/",
        r"(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{24,})",
    ),
    (
        "authorization",
        "authorization",
        r"(?i:authorization)[\\\"']{0,2} ?[:=] ?[\\\"']{0,2}(?:[A-Za-z]{3,10} )?([\w.~+/=-]{8,})",
    ),
    ("bearer token", "bearer", r"(?i:bearer) ([\w.~+/=-]{16,})"),
    ("cookie", "cookie:", r"(?i:cookie): ?([\w.-]{1,64}=[^\s\"']{12,}(?:; [^\s\"']+)*)"),
    ("signature", "sig= signature=", r"[?&](?:X-\w{3,4}-)?(?i:sig|signature)=([\w%+/=-]{16,})"),
)

# Programs, and the option after which each takes a password. Elsewhere `-p` is a port.
_USER = r"[\"']?[^\s:\"']{0,64}:"
_OPTIONS = (
    ("curl", rf"(?:-[a-zA-Z]{{0,4}}[uU] ?|--(?:proxy-)?user[ =]){_USER}"),
    ("curl", r"(?:-b|--cookie) [\"']?[\w.-]{1,64}="),
    ("mysql mariadb 7z unrar", r"-p"),
    ("sshpass", r"(?<=sshpass )-p ?"),
    ("login mongo", r"-p (?![\d:]+(?!\S))"),
    ("redis-cli", r"-a "),
    ("sqlcmd zip mosquitto_", r"-P "),
    ("ldap", r"-w "),
    ("smbclient", r"-U ?[^\s%]{1,64}%"),
    ("openssl", r"-(?:k |pass(?:in|out)? pass:)"),
)
_SAME_COMMAND = r"(?:\\\n|(?!PROGRAM| [|&;])[^\n]){0,1000}?(?<= )"
_ARGUMENT = r"""(?:"([^"\n]{1,256})"|'([^'\n]{1,256})'|([^\s"'\\]{3,}))"""
_USER_AND_PASSWORD = rf" -(?:[ua] |-(?:user|auth|creds)[ =]){_USER}([^\s\"'\\/:]{{4,}})(?![^\s\"'])"
_OWNER_AND_GROUP = ("docker", "podman", "compose", "chown", "rsync", "git ")
_PIPED = r"(?:echo|printf)(?: -n)? " + _ARGUMENT + r" ?\| ?(?:sudo -S|[^\n|]{0,200}-stdin\b)"

# It is sought in lower case, which is several times as quick as ignoring the case.
_NAME = (
    r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|auth|_pat)"
    r"((?:_[a-z0-9]{1,16}){1,3}(?==))?"
    r"""([\\"']{0,2}[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}| is | +|\\?["'], ?)"""
)
REDACTED = "[redacted]"
_LONGEST_NESTED = 100
"""Names are also sought inside a value up to this long. In any value, the time would be squared."""
_KEY_SORTS = "api access account private secret signing encryption master auth license"
_SECRET_KEYS = tuple(f"{sort}key" for sort in _KEY_SORTS.split())
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_SHORT_PASSWORDS = ("_pass", "_pwd", "--pass", "--pwd", "-storepass", "-keypass")
_ABOUT_A_SECRET = ("file", "path", "dir", "url", "uri", "id", "name", "type", "sock", "env", "arn")
_NO_VALUES = (
    *("password", "pass", "secret", "token", "true", "false", "null", "none", "undefined"),
    *("required", "requires", "missing", "invalid", "expired", "disabled", "enabled"),
    *("option", "options", "argument", "parameter", "instead"),
)
_PLACEHOLDERS = ("redacted", "example", "your", "xxxx", "****", "...", "…", "placeholder")

_OPTION_CUES = [(program, option) for names, option in _OPTIONS for program in names.split()]
_KEY_CUES = [(cue, (kind, pattern)) for kind, cues, pattern in _KEYS for cue in cues.split()]
_KEY_OPENINGS = tuple(cue for cue, _ in _KEY_CUES)
_PLACE_CUES = [(cue, (kind, pattern)) for kind, cues, pattern in _PLACES for cue in cues.split()]


def may_name_a_secret(name: str) -> bool:
    lower = name.lower()
    return any(cue in lower for cue in _NAME_CUES)


def is_harmless_word(text: str) -> bool:
    """A quick test for ids and names. Only a key is a secret with no sign or space beside it."""
    is_one_word = text.isascii() and text.replace("-", "").replace("_", "").isalnum()
    return is_one_word and not text.startswith(_KEY_OPENINGS)


def redact(text: str) -> str:
    pieces, position = [], 0
    for start, end, _ in find_secrets(text):
        pieces += [text[position:start], REDACTED]
        position = end
    return "".join([*pieces, text[position:]])


def find_secrets(text: str) -> "Iterator[tuple[int, int, str]]":
    """The start, end and kind of each secret, in order and without overlaps."""
    found = _behind_controls(text) if controls.has_controls(text) else _secrets(text)
    reached = 0
    for start, end, kind in sorted(found, key=lambda hit: (hit[0], -hit[1])):
        if end > reached:
            yield max(start, reached), end, kind
            reached = end


def _secrets(text: str) -> list[tuple[int, int, str]]:
    lower = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    found = [*_keys(text), *_placed(text, lower)]
    if " -" in text:
        found += _after_options(text)
    if any(cue in lower for cue in _NAME_CUES):
        found += _assigned(text, lower)
    return found


def _behind_controls(text: str) -> list[tuple[int, int, str]]:
    """An escape code or a NUL may lie inside a secret, or be all that ends it. Both are tried."""
    if found := _secrets(controls.without_controls(text)):
        at = controls.positions(text)
        found = [(at[start], at[end - 1] + 1, kind) for start, end, kind in found]
    return found + _secrets(controls.blanked(text)) if controls.may_part_words(text) else found


def _keys(text: str) -> "Iterator[tuple[int, int, str]]":
    for kind, pattern in dict.fromkeys([rule for cue, rule in _KEY_CUES if cue in text]):
        # A word also starts after an escaped line break, as in JSON.
        for match in re.finditer(rf"(?a)(?:(?<![\w-])|(?<=\\[nt]))(?:{pattern})", text):
            body = match[0][6:]
            if len(set(body)) > 6 and any(c.isdigit() or c.isupper() for c in body):
                yield *match.span(), kind


def _placed(text: str, lower: str) -> "Iterator[tuple[int, int, str]]":
    for kind, pattern in dict.fromkeys([rule for cue, rule in _PLACE_CUES if cue in lower]):
        for match in re.finditer(pattern, text):
            if kind == "private key" or not _stands_in(match[1]):
                yield *match.span(1), kind


def _after_options(text: str) -> "Iterator[tuple[int, int, str]]":
    """Passwords that only their place in a command gives away: `redis-cli -a …`, `-u me:…`."""
    patterns = [
        program + _SAME_COMMAND.replace("PROGRAM", program) + option + _ARGUMENT
        for program, option in _OPTION_CUES
        if program in text
    ]
    if "-stdin" in text or "sudo -S" in text:
        patterns.append(_PIPED)
    if ":" in text and any(cue in text for cue in ("-u ", "-a ", "--user", "--auth", "--creds")):
        for match in re.finditer(_USER_AND_PASSWORD, text):
            line = text[max(0, match.start() - 200) : match.start()].rpartition("\n")[2]
            is_group = match[1].isdigit() or any(word in line for word in _OWNER_AND_GROUP)
            if not is_group and not _stands_in(match[1]):
                yield *match.span(1), "password"
    for pattern in patterns:
        for match in re.finditer(pattern, text):
            if not _stands_in(match[group := match.lastindex or 0]):
                yield *match.span(group), "password"


def _assigned(text: str, lower: str) -> "Iterator[tuple[int, int, str]]":
    """Values given to a telling name: `API_KEY=…`, `"password": "…"`, `--token …`."""
    reached = 0
    for named in re.finditer(_NAME, lower):
        if named.start() < reached or (named[1] and named[1].endswith(_ABOUT_A_SECRET)):
            continue
        if not (given := re.compile(_VALUE).match(text, named.end())):
            continue
        if len(given[0]) > _LONGEST_NESTED:
            reached = given.end()
        if _stands_in(given[group := given.lastindex or 0]):
            continue
        before = text[max(0, named.start() - 40) : named.start(2)]
        name = before[len(before.rstrip(_NAME_CHARACTERS)) :]
        start, end = given.span(group)
        if name.isupper() and named[2] == "=" and group == 3:
            line = _rest_of_variable(text, named.start(2) - len(name), start)
            if line > end and _kind_of(name, "=", text[start:line], is_quoted=True):
                yield start, line, "variable"
                continue
        if before.removesuffix(name).endswith(("?", "&")):
            name = f"?{name}"
        is_code = text.startswith(("(", "["), given.end())
        if not is_code and (kind := _kind_of(name, named[2], given[group], is_quoted=group < 3)):
            yield start, end, kind


def _rest_of_variable(text: str, name: int, value: int) -> int:
    """Where the value ends if the line is one of an environment, in which signs need no quotes."""
    rest = re.compile(r"[^\s=]{1,256}+(?![^\r\n])").match(text, value)
    return rest.end() if rest and text[name - 1 : name] in ("", "\n") else 0


def _kind_of(name: str, lead: str, value: str, *, is_quoted: bool) -> str:
    """What a value is, going by its name and the signs between them. Empty if it is no secret."""
    lower = name.lower()
    letters = lower.replace("_", "").replace("-", "")
    is_option = name.startswith("--") or name in _SHORT_PASSWORDS
    is_spoken = ":" not in lead and "=" not in lead and not is_option
    is_constant = name.isupper() and "_" in name
    if is_spoken and "," in lead:
        return ""
    is_short = (
        lower.endswith(_SHORT_PASSWORDS) or name in ("SSHPASS", "Pwd") or name + lead == "PASS="
    )
    if is_short or letters.endswith(("password", "passwd", "passphrase")):
        # People choose plain words as passwords, so where it stands has to decide.
        is_literal = is_quoted or is_option or lead.endswith("=")
        is_name = value.replace(".", "").isidentifier()
        is_given = not is_spoken and len(value) >= 4 and (is_literal or not is_name)
        return "password" if is_given or _looks_random(value, 6) else ""
    if letters.endswith(("secret", "token", "credential", "credentials", *_SECRET_KEYS)):
        is_variable = name.isupper() and (lead == "=" or is_quoted)
        is_header = lead.strip() == ":" and lower.startswith(("x-", "private-", "api-"))
        is_placed = is_variable or is_header or is_option or name.startswith("?")
        is_word = len(value) >= (6 if is_variable else 8) and " " not in value and value[0] != "-"
        if is_placed and is_word and "://" not in value:
            return "secret"
    elif is_spoken or not (is_constant or lower.startswith(("?", "x-", "ocp-", "--", "_auth"))):
        return ""  # `key`, `auth` and `pass` are everyday words.
    return "secret" if _looks_random(value, 20 if is_spoken else 8) else ""


def _stands_in(value: str) -> bool:
    """Whether this only names a secret, or shows where one would go."""
    lower = value.lower()
    return (
        value.startswith(("$", "<", "{", "%", "[", "=", "process.env", "os.env", "/", "~/", "./"))
        or lower in _NO_VALUES
        or any(word in lower for word in _PLACEHOLDERS)
        or (not any(c.isdigit() for c in value) and _is_name(value))
    )


def _is_name(value: str) -> bool:
    parts = value.replace("-", "_").split("_")
    return value.isupper() and len(parts) > 1 and all(part.isalpha() for part in parts)


def _looks_random(value: str, shortest: int) -> bool:
    if len(value) < shortest or " " in value or "://" in value or not value.isascii():
        return False
    if any(c.isdigit() for c in value):
        return any(c.isalpha() for c in value) or len(value) >= 16
    capitals = sum(c.isupper() for c in value)
    return len(value) >= 20 and "." not in value and 0.3 < capitals / len(value) < 0.7
