"""Finding secrets in text, and removing them.

Compiling a pattern costs more than an agent's turn can spare, so each rule has cues: plain words
without which it cannot match. Every pattern starts at a literal or a word's edge and never
backtracks over unbounded text, which keeps the time linear.
"""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Kind, cues (case matters), pattern. Each matches at the start of a word and holds a digit or
# a capital, which names such as `sk-learn-compatible-estimator` do not.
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
    ("Stripe key", "k_live_ k_test_ whsec_", r"(?:[sr]k_(?:live|test)|whsec)_\w{16,}"),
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
_NAME_CUES = ("pass", "_pwd", "secret", "token", "credential", "key")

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
    (
        "password",
        "curl",
        r"curl (?:(?!curl )[^\n]){0,200}?(?<!\S)(?:-u ?|--user )[\"']?[^\s:]{1,64}:([^\s\"']+)",
    ),
    (
        "password",
        "mysql sshpass",
        r"(?:mysql(?:(?!mysql)[^\n]){0,200}? -p|sshpass -p ?)[\"']?([^\s\"']{4,})",
    ),
)
_ASSIGNED = (
    r"(?:(?i:(pass(?:word|wd|phrase)|_pass|_pwd)|secret|token|credentials?"
    r"|(?:api|access|account|private|secret|signing|encryption|master|auth|license)[_-]?key)"
    r"|_KEY|[?&]key)"
    r"(?:[\\\"']{0,2}[ \t]{0,8}(?::=|=>|[:=])[ \t]{0,8}| is | )" + _VALUE
)
_PLACEHOLDERS = ("redacted", "example", "your", "xxxx", "****", "...", "…", "placeholder")

_KEY_CUES = [(cue, (kind, pattern)) for kind, cues, pattern in _KEYS for cue in cues.split()]
_PLACE_CUES = [(cue, (kind, pattern)) for kind, cues, pattern in _PLACES for cue in cues.split()]


def may_name_a_secret(name: str) -> bool:
    lower = name.lower()
    return any(cue in lower for cue in (*_NAME_CUES, "authorization"))


def redact(text: str) -> str:
    pieces, position = [], 0
    for start, end, _ in find_secrets(text):
        pieces += [text[position:start], "[redacted]"]
        position = end
    return "".join([*pieces, text[position:]])


def find_secrets(text: str) -> "Iterator[tuple[int, int, str]]":
    """The start, end and kind of each secret, in order and without overlaps."""
    lower = text.lower()
    found = [*_keys(text), *_placed(text, lower), *_assigned(text, lower)]
    reached = 0
    for start, end, kind in sorted(found, key=lambda hit: (hit[0], -hit[1])):
        if end > reached:
            yield max(start, reached), end, kind
            reached = end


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


def _assigned(text: str, lower: str) -> "Iterator[tuple[int, int, str]]":
    """Values given to a telling name: `API_KEY=…`, `"password": "…"`, `--token …`."""
    if not any(cue in lower for cue in _NAME_CUES):
        return
    for match in re.finditer(_ASSIGNED, text):
        group = match.lastindex or 0
        value, lead = match[group], text[match.start() : match.start(group)]
        name = text[max(0, match.start() - 24) : match.start()].rpartition(" ")[2]
        flagged = name.startswith("--")
        spoken = ":" not in lead and "=" not in lead and not flagged
        if _stands_in(value) or text.startswith(("(", "["), match.end()):
            continue
        if match[1] and not spoken:
            # People choose plain words as passwords, so where it stands has to decide.
            literal = group < 4 or flagged or lead.endswith("=")
            if len(value) >= 4 and (literal or not value.replace(".", "").isidentifier()):
                yield *match.span(group), "password"
                continue
        if _looks_random(value, 6 if match[1] else 20 if spoken else 8):
            yield *match.span(group), "password" if match[1] else "secret"


def _stands_in(value: str) -> bool:
    """Whether this only names a secret, or shows where one would go."""
    lower = value.lower()
    return (
        value.startswith(("$", "<", "{", "%", "[", "=", "process.env", "os.env", "/", "~/", "./"))
        or lower in ("password", "pass", "secret", "token", "true", "false", "null", "none")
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
