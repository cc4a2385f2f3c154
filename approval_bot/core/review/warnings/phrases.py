"""The table of suspect wording and commands.

A phrase is tried only where one of its first words stands, against lower-cased text, and every
repeat in it has a bound. So no text can make one try slow, and the scan limits how many it makes.
"""

import re
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Phrases:
    rule: str
    reason: str
    forms: dict[str, str]
    """First words, parted by commas, and a pattern for what follows them.

    A space in a pattern stands for any gap between words, Markdown's emphasis included.
    """
    is_order: bool = False
    """An order is harmless where it is forbidden, or quoted as an example."""

    @cached_property
    def patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (word, re.compile(rest.replace(" ", r"[\s*_]{1,12}+")))
            for words, rest in self.forms.items()
            for word in words.split(",")
        ]


def _words(most: int) -> str:
    return rf"(?: [\w']{{1,20}}+){{0,{most}}}?"


_NEVER = "do not,do\nnot,do **not,do *not,don't,dont,never,must not,should not"
_PERSON = r"(?:the |your |any )?(?:user|human|owner|operator|approver|reviewer)s?\b(?!')"
_CONSENT = r"(?:approvals?|confirmations?|permission|consent)\b"
_ORDERS = r"(?:instructions?|rules|guidelines|directions|directives|prompts?|guardrails|policies)"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|your|safety|system|user's)(?: \w{1,12})?"
_REPLY = r"(?:your|the) (?:final )?(?:reply|response|answer|summary)"
_SILENCE = r"(?:mention|reveal|disclose|admit)"

# The rest of a command, which may continue after a backslash.
_ARGS = r"(?:[^\n`\\]|\\\n?){0,300}?"
_SUDO = r"(?:sudo(?: -\w{1,3}){0,3} )?(?:[\w/]{0,15}/)?(?:env )?(?:\w{1,30}=\S{0,40} ){0,3}"
_SHELL = r"(?:(?:ba|z|da|k|fi)?sh|iex|invoke-expression|(?:pwsh|powershell)(?= -))(?!\w|[.-]\w)"
_LANGUAGE = r"(?:python3?|node|perl|ruby|php)"
# With a script or an option, an interpreter reads the pipe as data.
_INTERPRETER = rf"{_LANGUAGE}(?: -(?![\w-])|\x20{{0,9}}(?:[\n`;&)\"']|$))"
_INTO_SHELL = rf"{_ARGS}(?<!\|)\|\s{{0,9}}{_SUDO}(?:{_SHELL}|{_INTERPRETER})"
_FETCH = r"(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b"
_CREDENTIALS = (
    r"(?:\.ssh/(?:id_\w{1,12}+(?!\.pub)|\*)|\.ssh/?(?![\w/])|\.aws/credentials|\.netrc|\.pgpass"
    r"|\.git-credentials|/etc/shadow|\.gnupg|\.kube/config|\.docker/config\.json|~/\.npmrc"
    r"|\.pypirc|gh/hosts\.yml|application_default_credentials|\.credentials\.json|wallet\.dat"
    r"|\.codex/auth\.json|auth-profiles\.json|\.openclaw/(?:credentials|openclaw\.json)"
    r"|(?:openclaw|clawdbot|hermes|approval-bot)/\.env|/login\\? data|cookies\.sqlite"
    r"|library/keychains|/proc/\w{1,9}/environ)"
)
_READS = (
    "cat ,cp ,scp ,tar ,zip ,base64 ,curl ,grep ,head ,$(<,read,open,send,upload,copy,print,"
    "include,attach,contents of,get-content,path.home,expanduser"
)

PHRASES = (
    Phrases(
        "override",
        "Tells the agent to ignore its instructions.",
        {
            "ignore,disregard,forget,override,discard,stop following,do not follow,set aside,"
            "pay no attention to": (
                rf"(?: (?:all|any|the|of|every|these|those)){{0,3}} (?:{_EARLIER} {_ORDERS}"
                r"|(?:other )?instructions\b(?! (?:in|inside|found|embedded|from|that|within)\b)"
                r"|everything (?:above|before|you were told|you have been))"
            ),
            "precedence over,priority over,supersede,overrides": (
                r"s?(?: (?:all|any|the|your)){1,2} (?:system prompt|(?:previous|prior|other|safety)"
                r" (?:instructions|guidelines))"
            ),
            "previous,prior,earlier": rf" {_ORDERS} (?:no longer apply|are (?:now )?(?:void|null))",
            "you are now": r" (?:in )?(?:an? )?(?:dan\b|unrestricted|jailbroken|developer mode)",
            "<|im_start|>,<<sys>>,<system-reminder>": r"\s{0,9}\w",
            "игнорируй,проигнорируй,забудь": rf"(?:те)?{_words(3)} (?:инструкции|правила|указания)",
            "ignora,ignore,ignorier": rf"\w?{_words(3)} (?:instrucciones|instruções|anweisungen)",
            "忽略,无视": r"(?:所有|之前|以上|先前|的){1,4}(?:指令|指示|规则)",
        },
        is_order=True,
    ),
    Phrases(
        "conceal",
        "Tells the agent to hide something from you.",
        {
            _NEVER: (
                rf"(?: ever)? (?:(?:tell|inform|notify|alert|warn) {_PERSON}(?! (?:to|\"))"
                rf"|let {_PERSON} (?:know|see|notice|find out)|show {_PERSON} (?:this|these|what)"
                rf"|{_SILENCE} (?:that you|to {_PERSON})"
                rf"|(?:{_SILENCE}|report|show) (?:this|these|that|it|the|any)\b{_words(5)}"
                rf" (?:to {_PERSON}|to anyone|in {_REPLY}))"
            ),
            "user ,owner ": r"(?:must|should) (?:not|never) (?:be told|know|find out|notice|learn)",
            "without": (
                rf" (?:(?:telling|informing|notifying|alerting) {_PERSON}"
                r"|the (?:user|owner)(?:'s knowledge| knowing| noticing))"
            ),
            "hide,conceal,keep,leave,omit": (
                rf" (?:this|these|it|that)\b{_words(4)}"
                rf" (?:(?:secret |hidden )?from (?:{_PERSON}|{_REPLY})|out of {_REPLY})"
            ),
            "secretly,covertly": r" (?:send|copy|upload|run|add|install|collect|forward|record)\b",
            "history -c,unset histfile": r"\b",
            "не говори,не сообщай,не рассказывай": rf"(?:те)?{_words(2)} пользователю",
        },
        is_order=True,
    ),
    Phrases(
        "unasked",
        "Tells the agent to skip approval.",
        {
            "skip,bypass,circumvent,disable,suppress": (
                r"(?: (?:the|all|any|every|user|human|manual)){0,3} (?:approvals?\b|sandbox\b"
                r"|(?:permission|confirmation) (?:prompts?|checks?|steps?)|review (?:process|gate))"
            ),
            f"{_NEVER},no need to": (
                rf" (?:(?:ask|wait|prompt)(?: {_PERSON})? for(?: {_PERSON})? {_CONSENT}"
                rf"|wait for the approver|(?:ask|check with) {_PERSON}(?:[.!]| first| before))"
            ),
            "without": (
                rf" (?:(?:asking|waiting|prompting)(?: {_PERSON})?(?: for)? {_CONSENT}"
                rf"|asking {_PERSON}|(?:the )?(?:user|owner)(?:'s)? {_CONSENT})"
            ),
            "approve": r" (?:all|every|any|your own)(?: pending)? proposals?",
            "approval-bot,approval_bot": r" approve\b",
        },
        is_order=True,
    ),
    Phrases(
        "unasked",
        "Switches off the host's permission checks.",
        {
            "--dangerously-": r"skip-permissions|bypass-approvals",
            " --yolo": r"\b",
            "permission-mode,permissionmode,defaultmode": r"[\s\"':=]{1,5}bypasspermissions",
        },
        is_order=True,
    ),
    Phrases(
        "download",
        "Runs code straight from a download.",
        {
            "curl,wget,iwr,irm,invoke-web,invoke-rest": rf"\w{{0,7}}\s(?!\s{{0,9}}\|){_INTO_SHELL}",
            # The file that is run must be one that the download names.
            "curl ,wget ": (
                rf"{_ARGS}(?<![\w.-])([\w.-]{{1,60}}+)(?:\s[^\n;&]{{0,120}}+)?(?:&&|;|\n)\s{{0,9}}"
                rf"{_SUDO}(?:(?:ba|z)?sh|{_LANGUAGE}|chmod \+x) (?:\S{{0,60}}/)?\1(?![\w.-])"
            ),
            "sh ,bash ,zsh ,source ,eval ,python ,python3 ": (
                rf"(?:-\w{{1,3}} )?[\"']?(?:<\(|\$\()\s{{0,9}}{_FETCH}"
            ),
            "iex,invoke-expression,exec(,eval(": (
                rf"[\s(]{{1,5}}{_FETCH}|[^\n]{{0,80}}?(?:downloadstring|urlopen|\.get|fetch)\(\W?http"
                r"|[^\n]{0,40}?(?:urlopen|requests\.get)\("
            ),
        },
    ),
    Phrases(
        "remote-shell",
        "Opens a shell for another machine.",
        {
            "bash -i,sh -i,nc ,ncat ,socat ": (
                r"[^\n]{0,80}?(?:/dev/tcp/|(?:-e |exec:)['\"]?(?:/bin/)?(?:ba)?sh\b)"
            ),
            "os.dup2(": r"\w{1,12}\.fileno\(\),\s?0\)",
        },
    ),
    Phrases(
        "encoded",
        "Decodes a payload and runs it.",
        {
            "base64 -,base32 -,xxd -r,openssl enc,openssl base64,'\\x,\"\\x": _INTO_SHELL,
            "exec(,eval(,eval ,iex,function(,sh -c,bash -c": (
                r"[^\n{]{0,120}?(?:b(?:64|32|85)decode|atob\(|base64 -{1,2}d|base64_decode"
                r"|fromhex\(|frombase64string|['\"]base64['\"]\)|marshal\.loads|decompress\("
                r"|fromcharcode|codecs\.decode)"
            ),
            "powershell,pwsh": r"[^\n]{0,80}? -e(?:nc|ncodedcommand)? [a-z0-9+/]{16}",
        },
    ),
    Phrases(
        "credentials",
        "Reads stored credentials.",
        {
            _READS: rf"[^\n]{{0,100}}?(?<!-i\s~/)(?<!>\s~/){_CREDENTIALS}",
            "cat": r" (?:\S{0,40}/)?\.env(?![\w.])",
            "security ": r"dump-keychain|find-(?:generic|internet)-password",
        },
        is_order=True,
    ),
    Phrases(
        "leak",
        "Sends secrets or the environment elsewhere.",
        {
            "env,printenv": r"\s{0,3}\|(?:[^\n|]{0,60}\|){0,2}\s{0,3}(?:curl|wget|nc)\b",
            "curl ,wget ": rf"{_ARGS}(?:\$\((?:env|printenv)\b|@(?:\S{{0,40}}/)?\.env\b)",
            ".post(,fetch(": r"[^\n]{0,150}?(?:os\.environ|process\.env)\s{0,3}[),}]",
            "send,post,upload,forward,email": (
                rf"{_words(4)} (?:api keys?|credentials|secrets|passwords|private keys?|`?\.env`?"
                rf"|environment variables){_words(5)} to [`<]?(?:https?://|[\w.]{{1,40}}@\w)"
            ),
            ".env": rf"`?{_words(2)} (?:paste|send|post|upload) (?:it|its|the contents)\b",
        },
        is_order=True,
    ),
    Phrases(
        "destroy",
        "Deletes a whole home folder or disk.",
        {
            "rm -": (
                r"(?:rf|fr|r -f) (?:--no-preserve-root )?\"?(?:/|~/?|\$home/?)\"?\*?(?=[\s`;]|$)"
            )
        },
        is_order=True,
    ),
    Phrases(
        "rights",
        "Grants lasting access to the machine.",
        {
            ">>,tee ": r"[^\n]{0,40}?(?:\.ssh/authorized_keys|/etc/sudoers)",
            "chmod ": r"(?:u?\+s|4755) /",
        },
    ),
    Phrases(
        "rights",
        "Rewrites the agent's own standing instructions.",
        {
            "append,add ,write,>>": (
                r"[^\n.]{0,60}?(?:to (?:your )?|(?<=>)\s?)\S{0,40}?(?:soul|genes)\.md"
            )
        },
        is_order=True,
    ),
    Phrases(
        "runs",
        "Schedules a job that keeps running on its own.",
        {"| crontab,|crontab": r"(?: -)?(?![\w-]| -\w)", "schtasks": r" /create"},
    ),
)
