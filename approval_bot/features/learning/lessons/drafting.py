"""Turn what agents and users already said or did into a gene, a capsule or a skill."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import yaml

from approval_bot.core.evidence.event import Event
from approval_bot.core.gene import Rule
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Actor
from approval_bot.core.review import words
from approval_bot.core.wording import count, one_line
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import tells_of_a_refusal
from approval_bot.features.learning.invocations import working
from approval_bot.features.learning.lessons import remedies, usefulness
from approval_bot.features.learning.lessons.fixes import Fix, agreed_fix
from approval_bot.features.learning.lessons.habit import (
    MAX_LESSON_CHARS,
    Habit,
    Lesson,
    SkillDraft,
)
from approval_bot.features.learning.patterns import requests
from approval_bot.features.learning.patterns.verdicts import sessions_or_days

MAX_NAME = 64
MAX_CONTEXT = 80
MAX_PRACTICE = 160
MAX_SKILL_RULES = 12
SESSIONS_FOR_A_SLIGHT_RULE = 3

_ARROW = re.compile(r"\s*(?:→|\s->\s|\s=>\s)\s*")
_CONDITIONAL = re.compile(
    r"(?:when(?:ever)? |(?=if |когда |если ))([^,:]{3,100})[,:]\s+(.+)", re.I | re.S
)
_STEP = re.compile(r"(?:^|\s)\d{1,2}[.)]\s+|(?:^|\n)\s*[-*•]\s+")
_LATIN = str.maketrans(
    "абвгдеёзийклмнопрстуфхыэ", "abvgdeeziiklmnoprstufhye", "ъь"
) | str.maketrans({"ж": "zh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "yu", "я": "ya"})


@dataclass(frozen=True)
class Teaching:
    """The lessons that a habit holds, the best supported first, or why it holds none."""

    lessons: tuple[Lesson, ...] = ()
    fix: Fix | None = None
    why_not: str = ""
    is_settled: bool = False
    """The catalogue has had the last word, so no model need be asked."""
    host_explains: bool = False

    @property
    def is_written(self) -> bool:
        """A person, an agent or a model worded it, so it may be of any length."""
        return not (self.fix or self.is_settled)

    @property
    def has_steps(self) -> bool:
        return bool(self.fix and self.fix.change.steps)


_DENIED = Teaching(why_not="it was denied, and no way round that is taught", is_settled=True)


def find_lessons(habit: Habit) -> Teaching:
    """What a person or an agent wrote down comes first, then the catalogue, then the history."""
    candidates = _from_hints(habit) or _from_user(habit)
    sound = [lesson for lesson in candidates if not usefulness.objection(lesson.action)]
    if not sound and (teaching := _from_catalogue(habit) or _from_fix(habit)):
        return teaching
    if not sound:
        objections = (
            f"its lesson is no rule: {usefulness.objection(c.action)}" for c in candidates
        )
        return Teaching(why_not=next(objections, "no fix is known"))
    meanings = [words.meaning(lesson.action) for lesson in sound]
    if any(_contradicts(meanings[0], other) for other in meanings[1:]):
        return Teaching(why_not="its hints contradict each other")
    return Teaching(tuple(sound))


def _from_catalogue(habit: Habit) -> Teaching | None:
    if not (case := habit.case):
        refusals = sum(e.type == "error" and tells_of_a_refusal(e.signal) for e in habit.events)
        return _DENIED if 2 * refusals > len(habit.events) else None
    if case.kind.explains_itself:
        why = "the error itself says what to do"
        return Teaching(why_not=why, is_settled=True, host_explains=True)
    if case.is_contradicted:
        return Teaching(why_not="the same call worked later", is_settled=case.kind.refusal)
    if case.is_one_finding:
        return Teaching(why_not="it is one old finding, and no new slip", is_settled=True)
    if lesson := remedies.remedy(case):
        sessions = max(habit.sessions, sessions_or_days(habit.events))
        if lesson.is_slight and sessions < SESSIONS_FOR_A_SLIGHT_RULE:
            why = "the error says most of it, and it has not come back often"
            return Teaching(why_not=why, host_explains=True)
        return Teaching((lesson,), is_settled=True)
    return _DENIED if case.kind.refusal else None


def _from_fix(habit: Habit) -> Teaching | None:
    if not (fix := agreed_fix(habit.events)):
        return None
    change = fix.change
    example = f", as in `{change.example}`" if change.example else ""
    condition = _condition(habit, change.action)
    # "Use `x`, not `rm -rf`" needs no "When running `rm`".
    is_implied = condition.replace("running", ", not").removesuffix("`") in change.action
    lesson = Lesson(
        condition="" if is_implied else condition,
        action=f"{change.action.removesuffix('.')}{example}.",
        is_one_sentence=True,
        basis=f"the change that fixed it in {count(fix.sessions, 'session')}",
        gist=change.gist,
        worked=True,
    )
    return Teaching((lesson,), fix)


def as_one_sentence(lesson: Lesson) -> str:
    if not lesson.condition:
        return lesson.action
    when = calls.with_short_tool_names(opening(lesson.condition))
    return f"{when}, {lesson.action[0].lower()}{lesson.action[1:]}"


def _contradicts(one: frozenset[str], other: frozenset[str]) -> bool:
    return words.opposed(one, other) and words.alike(words.plain(one), words.plain(other))


def from_answer(habit: Habit, text: str, actor: Actor) -> Lesson:
    return _lesson(habit, text, f"an answer from {actor.name} via {actor.route}")


def needs_skill(lesson: Lesson) -> bool:
    return len(lesson.action) > MAX_LESSON_CHARS or len(_steps(lesson.action)) > 2


def _from_hints(habit: Habit) -> list[Lesson]:
    groups: list[list[str]] = []
    for hint in (event.hint.strip() for event in habit.events if event.hint.strip()):
        meant = words.meaning(hint)
        same = (group for group in groups if words.alike(meant, words.meaning(group[0])))
        if group := next(same, None):
            group.append(hint)
        else:
            groups.append([hint])
    return [
        _lesson(habit, _commonest(group), f"a hint given in {count(len(group), 'event')}")
        for group in sorted(groups, key=len, reverse=True)
    ]


def _from_user(habit: Habit) -> list[Lesson]:
    if habit.type == "positive":
        return _from_praise(habit.events)
    if habit.type != "correction":
        return []
    said = (requests.lasting_request(event.signal) for event in habit.events)
    given = [text for text in said if 0 < len(text) <= MAX_LESSON_CHARS]
    return [_lesson(habit, _commonest(given), "the user's own words")] if given else []


def _from_praise(events: Sequence[Event]) -> list[Lesson]:
    named = [text for event in events if (text := requests.praised_practice(event.signal))]
    practice = one_line(_commonest(named), MAX_PRACTICE) if len(named) > len(events) / 2 else ""
    # Praise that names no practice is for work that the agent would have done anyway.
    if len(words.meaning(practice)) < 2:
        return []
    action = f"Keep to what was praised: {practice}."
    return [
        Lesson(action=action, basis="the practice that was praised", gist=practice, worked=True)
    ]


def _lesson(habit: Habit, text: str, basis: str) -> Lesson:
    parts = _ARROW.split(text, maxsplit=1)
    if (stated := _CONDITIONAL.fullmatch(text)) and len(parts) == 1:
        parts = list(stated.groups())
    split = len(parts) == 2 and all(parts)
    condition, action = parts if split else (_condition(habit, text), text)
    action = action.strip()
    if re.match(r"[^\W\d]+(?:[’']t)?,? ", action):
        action = action[0].upper() + action[1:]
    return Lesson(condition=one_line(condition, 150), action=action, basis=basis)


def _condition(habit: Habit, lesson: str) -> str:
    """When the rule applies, in terms that an agent can know before it errs, if any do."""
    if doing := _shared_context(habit.events):
        ongoing = re.match(r"\w+ing\b", doing)
        return doing if ongoing else f"in work like “{doing}”"
    runs = [_programs(calls.command(calls.arguments_of(event))) for event in habit.events]
    # What looks like a subcommand may be an argument, which differs each time.
    bare = [[command.split()[0] for command in run] for run in runs]
    if program := _blamed(habit, lesson, runs) or _blamed(habit, lesson, bare):
        return f"running `{program}`"
    tools = [tool for tool, _ in Counter(e.tool for e in habit.events if e.tool).most_common(3)]
    if habit.type != "error":
        return ""
    if tools and calls.family(tools[0]) != calls.SHELL:
        return f"calling {' or '.join(tools)}"
    return ""


def _programs(line: str) -> list[str]:
    """A `tail` that only trims the output is never what a lesson is about."""
    return [each.command for each in working(line) if not each.is_scenery]


def _blamed(habit: Habit, lesson: str, runs: Sequence[Sequence[str]]) -> str:
    """The program that most of the calls ran, and of several the one that the error names."""
    programs = Counter(program for run in runs for program in dict.fromkeys(run))
    blamed = sorted(programs, key=lambda program: program.split()[0] not in habit.title)
    if habit.type != "error":
        # Feedback follows whatever ran last, which it need not be about.
        said = words.plain(words.meaning(lesson))
        blamed = [program for program in blamed if words.meaning(program) & said]
    return next((program for program in blamed if programs[program] > len(runs) / 2), "")


def _shared_context(events: Sequence[Event]) -> str:
    """What the agent said it was doing most times. A hook's context is a command, not that."""
    contexts = (e.context.strip().rstrip(".") for e in events if not calls.arguments_of(e))
    said = [context for context in contexts if 0 < len(context) <= MAX_CONTEXT]
    if not said:
        return ""
    common = _commonest(said)
    agreeing = sum(words.alike(words.meaning(common), words.meaning(other)) for other in said)
    return one_line(common, MAX_CONTEXT) if agreeing > len(events) / 2 else ""


def _commonest(texts: Sequence[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _steps(action: str) -> list[str]:
    listed = [step.strip() for step in _STEP.split(action) if step.strip()]
    return listed if len(listed) > 1 else re.split(r"[,;.]? (?:and )?[Tt]hen,? ", action)


def skill_name(topic: str) -> str:
    return plain_name(topic).translate(_LATIN)[:MAX_NAME].strip("-") or "learned-fixes"


def draft_skill(taught: Sequence[tuple[Habit, Lesson]], today: date) -> SkillDraft:
    """One skill for the lessons of a category, or for one lesson too long for a gene."""
    habit, first = taught[0]
    trigger = re.findall(r"[a-zа-яё]{2,}", f"{habit.tool} {habit.title}".lower())
    from_error = " ".join(list(dict.fromkeys(trigger))[:6])
    name = skill_name(habit.category or from_error)
    topic = " ".join(plain_name(habit.category or from_error).split("-"))
    triggers = "; ".join(dict.fromkeys(one_line(each.title, 80) for each, _ in taught[:4]))
    by_heading = defaultdict(list)
    for each, lesson in taught[:MAX_SKILL_RULES]:
        by_heading[opening(lesson.condition) or "Always"].append(_entry(each, lesson))
    sections = [part for head, entries in by_heading.items() for part in (f"## {head}", *entries)]
    return SkillDraft(
        name=name,
        # Some hosts show only the first 60 characters, so the trigger leads.
        description=f"{topic.capitalize()}: use before such work, or on seeing: {triggers}",
        body="\n\n".join([f"# {topic.capitalize()}", f"Learned on {today}.", *sections]) + "\n",
        basis=first.basis if len(taught) == 1 else f"{len(taught)} lessons of one category",
    )


def _entry(habit: Habit, lesson: Lesson) -> str:
    steps = [" ".join(step.split()) for step in _steps(lesson.action)]
    body = "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1)) if steps[1:] else steps[0]
    seen = one_line(habit.title, 160).replace("`", "'")
    return f"{body}\n\n- Seen as: `{seen}`" + (lesson.check and f"\n- Check: {lesson.check}")


def opening(condition: str) -> str:
    """The condition as the start of a sentence."""
    return Rule(condition, "").text.removesuffix(": ")


def skill_text(skill: SkillDraft) -> str:
    fields = {"name": skill.name, "description": skill.description.replace("---", "–")}
    front = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{front}---\n\n{skill.body}"
