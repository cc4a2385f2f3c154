"""Whether agents already have a rule: in a skill, a gene or an instruction file."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path, PurePath

from approval_bot.core import boot_block, frontmatter
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.event import Call
from approval_bot.core.naming import plain_name
from approval_bot.core.review import words
from approval_bot.core.skill import MAIN
from approval_bot.core.target import Target
from approval_bot.disk import skill_folders
from approval_bot.features.learning.catalogue.diagnosis import readings
from approval_bot.features.learning.lessons.drafting import skill_name
from approval_bot.features.learning.lessons.habit import Habit, Lesson
from approval_bot.features.learning.patterns.fingerprint import fingerprint, mask
from approval_bot.hosts.host import Host
from approval_bot.hosts.surroundings import text_at

MAX_BYTES = 256 * 1024
# In a longer passage, a lesson's words can all occur without saying it.
MAX_PASSAGE_WORDS = 40
FEW_WORDS = 3

_BLOCK = re.compile(f"{re.escape(boot_block.BEGIN)}.*?{re.escape(boot_block.END)}", re.S)
_BREAK = re.compile(r"\n\s*(?:\n|[-*+] |\d+[.)] |\|)")


@dataclass(frozen=True, kw_only=True)
class Guidance:
    """Something that agents read, or that the approver has already judged."""

    kind: str
    """A kind of proposal, or `file`."""
    is_rule: bool = False
    """It is one passage, however long."""
    is_opened: bool = False
    """An agent reads it only if its name and description fit the task."""
    name: str
    text: str
    about: str = ""
    """A skill's description, or the failure that a gene came from."""
    key: str = ""
    """Its proposal's key, if it passed through the gateway."""
    declined: str = ""
    """How the approver turned it down, if they did."""
    agents: tuple[str, ...] = ()
    """Who reads it; empty for all."""
    unread_by: tuple[str, ...] = ()
    """Agents whose host passes this file over."""
    project: str = ""
    written: datetime | None = None
    """When a skill's file last changed."""

    @cached_property
    def passages(self) -> list[tuple[str, frozenset[str]]]:
        found = []
        for block in [self.text] if self.is_rule else _BREAK.split(self.text):
            whole = len(block.split()) <= MAX_PASSAGE_WORDS or self.is_rule
            for passage in [block] if whole else re.split(r"(?<=[.!?])\s", block):
                found.append((" ".join(passage.split()), words.meaning(passage)))
        return [(text, meant) for text, meant in found if meant]

    def reaches(self, habit: Habit) -> bool:
        here = bool(habit.projects) and all(is_within(p, self.project) for p in habit.projects)
        return here or not self.project


def is_within(folder: str, project: str) -> bool:
    return PurePath(folder).is_relative_to(project)


def cover(habit: Habit, lesson: Lesson | None, known: Iterable[Guidance]) -> Guidance | None:
    """What already says it to every agent concerned, or was declined for saying it."""
    untold = set(habit.agents)
    # Every missing program or denied command fails in the same words, and needs its own rule.
    subjects = habit.case.subjects if habit.case else []
    named = [each for each in subjects if lesson is None or words.holds(lesson.action, each)]
    for each in known:
        if each.is_rule and not all(words.holds(each.text, subject) for subject in named):
            continue
        if (each.declined or each.reaches(habit)) and _says(each, habit, lesson):
            untold -= set(each.agents or untold) - set(each.unread_by)
            if each.declined or not untold:
                return each
    return None


def nearest(habit: Habit, known: Iterable[Guidance], limit: int = 10) -> list[str]:
    """The rules that share most words with the habit."""
    subject = words.plain(words.meaning(f"{habit.tool} {habit.title}"))
    scored = {
        text: len(subject & words.plain(meant))
        for each in known
        if not each.is_opened and not each.declined
        for text, meant in each.passages
    }
    return sorted(filter(scored.get, scored), key=lambda text: -scored[text])[:limit]


def _says(known: Guidance, habit: Habit, lesson: Lesson | None) -> bool:
    if known.is_opened and habit.category and known.name == skill_name(habit.category):
        return True
    error, exact = _gist(habit.title)
    said = words.meaning(lesson.gist or lesson.action) if lesson else frozenset()
    if known.is_rule and len(error) > 1:
        origin, its_exact = _gist(known.about)
        # "No matches found" and "not found" are alike in their words, and are two errors.
        is_short = min(len(origin), len(error)) <= FEW_WORDS
        is_alike = exact == its_exact and (
            origin == error if is_short else words.alike(origin, error)
        )
        if is_alike and not _are_of_two_classes(known.about, habit.title):
            return True
    if known.is_opened:
        # An agent opens a skill for its description, so a line deep in another is no help.
        topic = words.plain(words.meaning(f"{known.name.replace('-', ' ')} {known.about}"))
        if not topic & words.plain(error | said | words.meaning(habit.tool)):
            return False
    # A word or two, such as "--json", says the same only about the same thing.
    setting = words.meaning(lesson.condition) | error if lesson and len(said) < 2 else frozenset()
    in_full = words.meaning(f"{lesson.condition}: {lesson.action}") if lesson else frozenset()
    for text, passage in known.passages:
        if in_full and in_full <= passage:
            return True
        if words.contains(passage, said) and (not setting or (setting - said) & passage):
            return True
        quotes_it = len(error) >= 3 and error <= passage and all(part in text for part in exact)
        if quotes_it and lesson is None:
            return True
    return False


def _are_of_two_classes(*titles: str) -> bool:
    """One message can have two remedies, as zsh's has for a glob and for a URL."""
    found = (next(readings(Call("", ""), title), None) for title in titles)
    return len({each.kind.whole for each in found if each}) > 1


@lru_cache(maxsize=4096)
def _gist(title: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """The words of a failure's first sentence, and the name and codes that must match exactly."""
    mark = fingerprint(title)
    sentence = " ".join(mask(re.split(r"(?<=\w)\. ", title)[0]))
    return words.meaning(sentence), (mark.name, *mark.codes.split())


def read_skills(target: Target) -> Iterator[Guidance]:
    """The skills on a target that have a body. An empty one covers nothing."""
    for path in sorted(Path(each, MAIN) for each in skill_folders.on(target, nested=True)):
        try:
            fields, body = frontmatter.split(_read(path).lstrip(), str(path))
        except Refused:
            continue
        if (text := _prose(body)).strip():
            yield Guidance(
                kind="skill",
                is_opened=True,
                name=plain_name(path.parent.name),
                text=text,
                about=str(fields.get("description", "")),
                agents=target.agents,
                project=target.project,
                written=datetime.fromtimestamp(int(path.stat().st_mtime), UTC),
            )


def is_read_by(host: Host, path: Path) -> bool:
    """A host reads one of a folder's instruction files, and what that one imports or links to."""
    if not host.reads_first_of:
        return True
    choices = (path.with_name(name) for name in host.reads_first_of)
    first = next((each for each in choices if os.path.isfile(each)), None)
    if first is None:
        return False
    imports_it = re.search(rf"@(?:\./)?{re.escape(path.name)}", _read(first))
    return bool(imports_it) or os.path.realpath(first) == os.path.realpath(path)


def read_instructions(path: Path, agents: Sequence[str], project: str) -> Iterator[Guidance]:
    # Our own block is left out: its genes are known with their status.
    if text := _prose(_BLOCK.sub("", _read(path))).strip():
        yield Guidance(
            kind="file", name=str(path), text=text, agents=tuple(agents), project=project
        )


def _prose(markdown: str) -> str:
    return re.sub(r"(?s:<!--.*?-->)|^#+ .*$", "\n", markdown, flags=re.M)


def _read(path: Path) -> str:
    return text_at(path, MAX_BYTES).replace("\r\n", "\n")
