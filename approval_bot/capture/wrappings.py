"""A person's own words, out of all that hosts, editors and other agents put under their name."""

import re

HERMES_MACHINES = ("cron", "subagent", "tool", "webhook", "curator")
"""Hermes' names for the agent sessions that no person speaks in."""

# A message that opens with one of these holds nothing that a person typed.
_MACHINE_MADE = (
    *("[Request interrupted", "[System", "[SYSTEM", "[IMPORTANT:", "[CONTEXT ", "[cron:"),
    *("[OpenClaw ", "[Subagent ", "[Inter-session message", "[Your active task list"),
    *("[Continuing toward your standing goal", "[ASYNC DELEGATION"),
    *("System: [", "Read HEARTBEAT.md", "A new session was started via", "Pre-compaction memory"),
    *("Caveat: The messages below", "This session is being continued", "Stop hook feedback:"),
    *("Base directory for this skill:", "Another Claude session sent a message"),
    *("# AGENTS.md instructions", "# Context from my IDE setup", "# Files mentioned by the user"),
    *("The following is the Codex agent history", "Another language model started to solve"),
    *("Implement the following plan", "PLEASE IMPLEMENT THIS PLAN", "Automation: "),
    *("A previous agent produced the plan", "You've reached the maximum number of tool-calling"),
    *("Review the conversation above and", "Tool loaded.", "Continue from where you left off."),
    "The user wants to clarify these questions",
)
# Patterns stay strings until a message needs one, since a hook starts afresh for each message.
_REQUEST_FOLLOWS = r"(?m)^(?:## My request(?: for Codex)?:|\[New message\]|\[Current message.*\])"
_TYPED_INSIDE = r"(?s)<(command-args|user_query|user_message|user_request)>(.*?)</\1>"
_CHANNEL = r"(?s)<channel\s([^>]*)>(.*?)</channel>"
_FROM_A_PERSON = r"(?i)\buser(?:_id)?=|telegram|discord|slack|imessage|whatsapp|signal|chat\b"
_OPENING_TAG = r"(?m)(?:^|(?<=>))[ \t]*<([a-zA-Z][\w-]*)(?:\s[^<>]*)?>"
_CLOSING_TAG = r"</[\w-]+>"
_STYLING = r"\x1b\[[0-9;]*m|</?(?:b|i|u|p|em|strong)>"
_HOSTS_TAG = r"<[a-zA-Z]+[-_][\w-]+[\s>/]"
_VOICE = r"(?s)\[The user sent a voice message.{0,40}?said: \"(.*?)\"\]"
_NOTES = (
    r"(?s)\A(?:\s*(?:\[Replying to[^:\n]{0,80}: \".*?\"\]|\[Replying to .*?\[/Replying\]"
    r"|\[(?:Triggering message id|The user sent|If you need a closer look|System note:|Note:"
    r"|Image[ :]|Pasted text|media attached)(?:[^\[\]]|\[[^\[\]]*\])*\]))+"
)
_HEADING = r"(?m)^#{1,4} \S"
_ROLE = r"You are (?:an?|the) [^.\n]{0,80}\b(?:agent|assistant|reviewer|expert|bot|engineer)\b"
_LONGEST = 200_000
_DOCUMENT = 300


def own_words(text: str) -> str:
    """What the person typed or said, or nothing if the message is not theirs."""
    text = text[-_LONGEST:].replace("\r\n", "\n").lstrip("\ufeff").strip()
    if "\x1b" in text or "</" in text:
        text = re.sub(_STYLING, "", text)
    if text.startswith(("#", "<", "[")):
        text = re.split(_REQUEST_FOLLOWS, text)[-1].strip()
    if text.startswith("<") or text.endswith(">"):
        text = _outside_tags(text)
    if text.startswith("["):
        text = re.sub(_NOTES, "", re.sub(_VOICE, r"\1", text)).strip()
    if text.startswith(_MACHINE_MADE) or (text.startswith("You are ") and re.match(_ROLE, text)):
        return ""
    if len(text) > _DOCUMENT and "# " in text:
        return _before_a_document(text)
    return text


def _outside_tags(text: str) -> str:
    if text.startswith("<channel "):
        # A channel may also carry a build's or a monitor's alerts.
        sent = re.findall(_CHANNEL, text)
        return "\n".join(words.strip() for about, words in sent if re.search(_FROM_A_PERSON, about))
    if text.startswith(("<command-", "<user_")) and (typed := re.search(_TYPED_INSIDE, text)):
        return typed[2].strip()
    if text.startswith(("<task-notification", "<teammate-message")):
        return ""
    rest = _without_blocks(text).strip()
    return "" if re.match(_HOSTS_TAG, rest) else rest


def _without_blocks(text: str) -> str:
    """One pattern for both tags would read to the end for each `<br>` of a pasted page."""
    last_of = {tag[0]: tag.start() for tag in re.finditer(_CLOSING_TAG, text)}
    kept, at = [], 0
    for opening in re.finditer(_OPENING_TAG, text):
        closing = f"</{opening[1]}>"
        if opening.start() >= at and last_of.get(closing, -1) >= opening.end():
            kept.append(text[at : opening.start()])
            at = text.index(closing, opening.end()) + len(closing)
    return "".join([*kept, text[at:]])


def _before_a_document(text: str) -> str:
    """People paste plans and reports, and seldom type headings."""
    headings = list(re.finditer(_HEADING, text.partition("```")[0]))
    return text[: headings[0].start()].strip() if len(headings) > 1 else text
