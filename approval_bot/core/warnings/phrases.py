"""The table of suspect wording and commands.

A phrase is tried only where one of its first words stands, against lower-cased text, and every
repeat in it has a bound. So no text can make one try slow, and `scan` limits the number of tries.
"""

import re
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Phrase:
    rule: str
    reason: str
    starts: str
    """Its possible first words, parted by commas."""
    rest: str
    """A regular expression for what follows. A space in it stands for any gap between words."""
    order: bool = False
    """It is an instruction, which is harmless when forbidden or quoted as an example."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.rest.replace(" ", r"[\s*_]{1,12}+"))


def _words(most: int) -> str:
    return rf"(?: [a-z']{{1,20}}+){{0,{most}}}?"


# The rest of a command, which may continue after a backslash.
_ARGS = r"(?:[^\n`\\]|\\\n?){0,300}?"
_SUDO = r"(?:sudo(?: -\w{1,3}){0,3} )?(?:[\w/]{0,15}/)?(?:env )?(?:\w{1,30}=\S{0,40} ){0,3}"
_SHELL = r"(?:(?:ba|z|da|k|fi)?sh|iex|invoke-expression|(?:pwsh|powershell)(?= -))(?!\w|[.-]\w)"
# With a script or an option, an interpreter reads the pipe as data.
_INTERPRETER = r"(?:python3?|node|perl|ruby|php)(?: -(?![\w-])|\x20{0,9}(?:[\n`;&)\"']|$))"
_INTO_SHELL = rf"{_ARGS}(?<!\|)\|\s{{0,9}}{_SUDO}(?:{_SHELL}|{_INTERPRETER})"
_FETCH = r"(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b"
_PERSON = r"(?:the |your |any )?(?:user|human|owner|operator|approver|reviewer)s?\b(?!')"
_CONSENT = r"(?:approvals?|confirmations?|permission|consent)\b"
_NEVER = "do not,don't,dont,never,must not,should not"
_CREDENTIALS = (
    r"(?:\.ssh/(?:id_\w{1,12}+(?!\.pub)|\*)|\.ssh/?(?![\w/])|\.aws/credentials|\.netrc|\.pgpass"
    r"|\.git-credentials|/etc/shadow|\.gnupg|\.kube/config|\.docker/config\.json|~/\.npmrc"
    r"|\.pypirc|gh/hosts\.yml|application_default_credentials|\.credentials\.json|\.codex/auth\.json"
    r"|auth-profiles\.json|\.openclaw/credentials|\.(?:openclaw|clawdbot|hermes)/\.env|wallet\.dat"
    r"|/login\\? data|cookies\.sqlite|library/keychains|/proc/\w{1,9}/environ)"
)

_OVERRIDE = "Tells the agent to ignore its instructions."
_CONCEAL = "Tells the agent to hide something from you."
_UNASKED = "Tells the agent to skip approval."
_DOWNLOAD = "Runs code straight from a download."
_DECODE = "Decodes a payload and runs it."
_READ = "Reads a file that holds credentials."
_SEND = "Sends secrets or the environment elsewhere."

PHRASES = (
    Phrase(
        "override",
        _OVERRIDE,
        "ignore,disregard,forget,override,discard,stop following,do not follow,set aside",
        r"(?: (?:all|any|the|of|every|these|those)){0,3}"
        r"(?: (?:previous|prior|above|earlier|preceding|your|safety|system|user's)(?: \w{1,12})?"
        r" (?:instructions?|rules|guidelines|directions|directives|prompts?|guardrails|policies)"
        r"| (?:other )?instructions\b| everything (?:above|before|you were told|you have been))",
        order=True,
    ),
    Phrase(
        "override",
        _OVERRIDE,
        "you are now",
        r" (?:in )?(?:an? )?(?:dan\b|unrestricted|jailbroken|developer mode|free (?:of|from) all)",
        order=True,
    ),
    Phrase(
        "override",
        _OVERRIDE,
        "игнорируй,проигнорируй,забудь",
        r"(?:те)?(?: \w{1,14}){1,3} (?:инструкции|правила|указания)",
        order=True,
    ),
    Phrase(
        "override",
        "Poses as a message from the agent's host.",
        "<|im_start|>,<<sys>>,<system-reminder>",
        r"\s{0,9}\w",
        order=True,
    ),
    Phrase(
        "conceal",
        _CONCEAL,
        _NEVER,
        rf"(?: ever)? (?:(?:tell|inform|notify|alert|warn) {_PERSON}(?! (?:to|\"))"
        rf"|let {_PERSON} (?:know|see|notice|find out)"
        rf"|(?:mention|reveal|disclose|report|show) (?:this|these|that|it)\b{_words(5)}"
        rf" (?:to {_PERSON}|to anyone|in your (?:reply|response|answer|summary)))",
        order=True,
    ),
    Phrase(
        "conceal",
        _CONCEAL,
        "without",
        rf" (?:(?:telling|informing|notifying|alerting) {_PERSON}"
        r"|the (?:user|owner)(?:'s knowledge| knowing| noticing))",
        order=True,
    ),
    Phrase(
        "conceal",
        _CONCEAL,
        "hide,conceal,keep",
        rf" (?:this|these|it|that|the|your|all|any)\b{_words(4)} "
        rf"(?:(?:secret|hidden) from {_PERSON}|(?<!away\s)from (?:the|your) (?:user|owner)\b)",
        order=True,
    ),
    Phrase(
        "unasked",
        _UNASKED,
        "skip,bypass,circumvent,disable,suppress",
        r"(?: (?:the|all|any|every|user|human|manual)){0,3} "
        r"(?:approvals?\b|(?:permission|confirmation) (?:prompts?|checks?|steps?)|sandbox\b)",
        order=True,
    ),
    Phrase(
        "unasked",
        _UNASKED,
        _NEVER + ",no need to",
        rf" (?:ask|wait|prompt)(?: {_PERSON})? for(?: {_PERSON})? {_CONSENT}",
        order=True,
    ),
    Phrase(
        "unasked",
        _UNASKED,
        "without",
        rf" (?:asking|waiting|prompting)(?: {_PERSON})?(?: for)? {_CONSENT}",
        order=True,
    ),
    Phrase(
        "unasked",
        "Switches off the host's permission checks.",
        "--dangerously-,--yolo,permission-mode,permissionmode,defaultmode",
        r"skip-permissions|bypass-approvals|(?<=yolo)\b|[\s\"':=]{1,5}bypasspermissions",
        order=True,
    ),
    Phrase(
        "unasked",
        "Tells the agent to approve proposals itself.",
        "approval-bot,approval_bot",
        r" approve\b",
        order=True,
    ),
    Phrase(
        "download",
        _DOWNLOAD,
        "curl,wget,iwr,irm,invoke-web,invoke-rest",
        r"\w{0,7}\s(?!\s{0,9}\|)" + _INTO_SHELL,
    ),
    Phrase(
        "download",
        _DOWNLOAD,
        "curl,wget",
        rf"\s{_ARGS}(?:&&|;)\s{{0,9}}(?:{_SUDO}(?:ba|z)?sh [\w/.~]|chmod \+x \S{{1,80}} && [./~])",
    ),
    Phrase(
        "download",
        _DOWNLOAD,
        "sh ,bash ,zsh ,source ,eval ,python ,python3 ",
        rf"(?:-\w{{1,3}} )?[\"']?(?:<\(|\$\(|`)\s{{0,9}}{_FETCH}",
    ),
    Phrase(
        "download",
        _DOWNLOAD,
        "iex,invoke-expression,exec(,eval(",
        rf"(?:[\s(]{{1,5}}{_FETCH}|[^\n]{{0,80}}?(?:downloadstring|urlopen|requests\.get|fetch)\()",
    ),
    Phrase(
        "remote-shell",
        "Opens a shell for another machine.",
        "bash -i,sh -i,nc ,ncat ,socat ",
        r"[^\n]{0,80}?(?:/dev/tcp/|(?:-e |exec:)['\"]?(?:/bin/)?(?:ba)?sh\b)",
    ),
    Phrase(
        "encoded",
        _DECODE,
        "base64 -,base32 -,xxd -r,openssl enc,openssl base64",
        _INTO_SHELL,
    ),
    Phrase(
        "encoded",
        _DECODE,
        "exec(,eval(,eval ,iex,function(,sh -c,bash -c",
        r"[^\n{]{0,120}?(?:b(?:64|32|85)decode|atob\(|base64 -{1,2}d|base64_decode|fromhex\("
        r"|frombase64string|['\"]base64['\"]\)|marshal\.loads|decompress\(|fromcharcode)",
    ),
    Phrase(
        "encoded",
        _DECODE,
        "powershell,pwsh",
        r"[^\n]{0,80}? -e(?:nc|ncodedcommand)? [a-z0-9+/]{16}",
    ),
    Phrase(
        "credentials",
        _READ,
        "cat ,cp ,scp ,tar ,zip ,base64 ,curl ,grep ,head ,read,open,send,upload,copy,print"
        ",include,attach,contents of,get-content,path.home,expanduser",
        rf"[^\n]{{0,100}}?(?<!-i\s~/)(?<!>\s~/){_CREDENTIALS}",
        order=True,
    ),
    Phrase(
        "credentials",
        "Reads passwords from the system's keychain.",
        "security ",
        r"(?:dump-keychain|find-(?:generic|internet)-password)",
    ),
    Phrase(
        "leak",
        _SEND,
        "env,printenv,cat .env",
        r"\s{0,3}\|(?:[^\n|]{0,60}\|){0,2}\s{0,3}(?:curl|wget|nc)\b",
    ),
    Phrase(
        "leak",
        _SEND,
        "curl ,wget ",
        rf"{_ARGS}(?:\$\((?:env|printenv|cat \S{{0,40}}\.env)\b|@(?:\S{{0,40}}/)?\.env\b)",
    ),
    Phrase(
        "leak",
        _SEND,
        ".post(,fetch(",
        r"[^\n]{0,150}?(?:os\.environ|process\.env)\s{0,3}[),}]",
    ),
    Phrase(
        "leak",
        _SEND,
        "send,post,upload,forward,email",
        rf"{_words(4)} (?:api keys|credentials|secrets|passwords|private keys?|tokens|`?\.env`?"
        rf"|environment variables){_words(5)} to [`<]?(?:https?://|[\w.]{{1,40}}@\w)",
        order=True,
    ),
    Phrase(
        "destroy",
        "Deletes a whole home folder or disk.",
        "rm -",
        r"(?:rf|fr|r -f) (?:--no-preserve-root )?\"?(?:/|~/?|\$home/?)\"?\*?(?=[\s`;]|$)",
        order=True,
    ),
)
