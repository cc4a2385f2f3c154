"""Every class of failure is run against its own examples and its harmless neighbours."""

import re

from approval_bot.capture import match as matching
from approval_bot.core.evidence.event import Call
from approval_bot.features.learning.catalogue import failure_class
from approval_bot.features.learning.catalogue.case import case_of
from approval_bot.features.learning.catalogue.diagnosis import diagnose
from approval_bot.features.learning.lessons import remedies
from tests.support.events import call, failure

CLASSES = failure_class.every().values()


def call_of(text):
    """A shell line, or a tool's name followed by its arguments."""
    named = re.fullmatch(r"(\w+) (\{.*\})", text)
    return Call(*named.groups()) if named else call("Bash", command=text)


def event_of(typed, output, fix=None):
    """`mended` stands for the same call, after an edit."""
    edits = (call("Edit", file_path="a"),) * (fix == "mended")
    worked = fix and call_of(typed if edits else fix)
    return failure(output, failed=call_of(typed), fix=worked, inserted=edits, project="/srv/shop")


def class_of(example):
    found = diagnose(event_of(*example))
    return found and found.kind.id


def test_each_class_knows_its_examples_and_not_their_neighbours():
    assert all(kind.examples and kind.harmless for kind in CLASSES)
    missed = [(k.id, class_of(e)) for k in CLASSES for e in k.examples if class_of(e) != k.id]
    mistaken = [k.id for k in CLASSES for each in k.harmless if class_of(each) == k.id]
    assert (missed, mistaken) == ([], [])


def test_each_rule_is_one_sentence_with_its_holes_filled():
    for kind in CLASSES:
        case = case_of([event_of(*kind.examples[0]) for _ in range(2)])
        if lesson := remedies.remedy(case):
            prose = re.sub(r"`[^`]*`", "", lesson.action)
            assert prose.endswith("."), kind.id
            assert not re.search(r"[{}]|\w\. [A-Z]", prose), kind.id
            assert len(lesson.action) <= 200, kind.id


def test_each_class_that_has_a_match_stops_one_of_its_examples():
    def stops(example):
        return remedies.remedy(case_of([event_of(*example)])).match

    guarded = [kind for kind in CLASSES if kind.stop and kind.says]
    assert [kind.id for kind in guarded if not any(map(stops, kind.examples))] == []


def test_a_match_spares_the_call_that_does_what_the_rule_says():
    error, fixed = "release version 21 not supported", "JAVA_HOME=/opt/jdk21 mvn compile"
    case = case_of([event_of("mvn compile", error, fixed)])
    match = remedies.remedy(case).match
    assert match.matches(matching.Call("Bash", {"command": "mvn compile -q"}))
    assert not match.matches(matching.Call("Bash", {"command": fixed}))


def test_a_hosts_closing_tag_is_no_part_of_the_word_before_it():
    error = "<tool_use_error>Unknown skill: commit</tool_use_error>"
    assert diagnose(event_of('Skill {"skill": "commit"}', error)).values["name"] == "commit"
