"""One request, filled with topics up to its cap in tokens."""

import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from approval_bot.core.evidence.trial_cases import HOW_TO_DRAFT
from approval_bot.features.learning.consulting.reply import SCHEMA
from approval_bot.features.learning.consulting.topics import Topic
from approval_bot.llm.prompt import Prompt, scrub, tokens_in
from approval_bot.llm.settings import ModelSettings

_MOST_MISFITS = 10
_LONGEST_RULE = 300
_OTHER_RULES_SHARE = 0.15

_INSTRUCTIONS = """\
AI agents repeat their mistakes. The data holds numbered topics from their recent work, and rules \
that they already have. A topic is either a failed call with what happened next, or something that \
the user said. Write the rules that the owner of these projects would be glad to approve.

Each rule takes the owner's attention now, and room in every later session, so a few good ones are \
worth more than many. Most topics teach nothing.

For a failure, write a rule if the agent would make the mistake again in a fresh session, and one \
sentence would prevent it. If it came up in only one session, it must also show a lasting fact \
that routine work will meet again, and that is slow to find out from the error. A slip that one \
retry mends, such as a wrong flag, parameter, folder or quote, needs two sessions. Write none for \
ordinary work (a failing test, a typo, a look for a file), for a passing outage, for an error that \
itself says what to do, or when an existing rule has the same cause, even in broader words. The \
call that then worked may be unrelated, so use it only if it explains the error. Never guess at a \
fix. Never advise deleting, forcing, or a way round a denial. You may advise asking for leave \
before a command that cannot work inside a sandbox.

For what the user said, write a rule only if it is meant to hold in later sessions, and is not \
just the next step of one task. Keep to the user's meaning and language.

A rule is one imperative sentence of under {limit} characters. It names the command or tool, and \
says what to do instead. Topics with one cause get one rule, whose "about" lists them all. Set \
"everywhere" only if it would be as useful in an unrelated project on this machine. Put the best \
rules first.

If a topic has a category, and its fix takes several steps, give a "skill" in place of the rule. \
Its description starts with when to use it, and its body is the steps in Markdown.

Add trial cases to at most two rules. {cases}"""


@dataclass
class Request:
    settings: ModelSettings
    topics: list[Topic] = field(default_factory=list)
    _shown: list[dict[str, Any]] = field(default_factory=list)
    _rules: list[str] = field(default_factory=list)

    @property
    def prompt(self) -> Prompt:
        limit = self.settings.max_lesson_chars
        data = {"topics": self._shown, "existing_rules": self._rules}
        return Prompt("lessons", _INSTRUCTIONS.format(limit=limit, cases=HOW_TO_DRAFT), data, 0.2)

    async def fill(self, topics: AsyncIterator[Topic], share: float = 1) -> None:
        """Take those that fit in this share of the room that is left. The rest wait a night."""
        used = tokens_in(self.prompt.as_one_message(SCHEMA))
        room, misfits = share * (self.settings.max_request_tokens - used), 0
        spare = _OTHER_RULES_SHARE * room
        async for topic in topics:
            shown = {"id": len(self.topics) + 1} | {k: v for k, v in topic.shown.items() if v}
            rules = self._unsent(topic.rules)
            if (size := _tokens_in([shown, rules])) > room:
                if (misfits := misfits + 1) == _MOST_MISFITS:
                    return
                continue
            room -= size
            self.topics.append(topic)
            self._shown.append(shown)
            self._rules += rules
            for rule in self._unsent(topic.other_rules):
                if (size := _tokens_in([rule])) > min(room, spare):
                    break
                room, spare = room - size, spare - size
                self._rules.append(rule)

    def _unsent(self, rules: Sequence[str]) -> list[str]:
        return [r for r in dict.fromkeys(rules) if r not in self._rules and len(r) <= _LONGEST_RULE]


def _tokens_in(data: object) -> int:
    return tokens_in(json.dumps(scrub(data), ensure_ascii=False))
