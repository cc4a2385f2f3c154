"""Reduces wording to terms, so that "verifying the folders" meets "check a directory"."""

import re
import sys
from functools import lru_cache

from approval_bot.core.review.vocabulary import FILLERS, NEGATIONS, stem, word_set

MAX_CHARACTERS = 1500

# These can matter in a rule, but do not tell one subject from another.
_COMMONPLACE = """
about after agent another anything ask asked asks before best both but cannot claude comprehensive
each else ensure etc ever every first get given help helps including instead keep like make mention
mentions more need needed needs nor once one only onto other out over prefer provide provides rather
skill skills something such sure through trigger triggers up user users uses via want wants whenever
where whether while within work working при перед после или
"""
# Each group is one term, named by its first word.
_SAME = """
check verify validate confirm validation verification | review audit inspect critique examine assess
create generate write draft compose produce author scaffold generator writer generation creation
delete remove erase purge rm wipe prune clean cleanup removal | run execute invoke launch rerun
edit modify change alter update modification | fix repair resolve mend correct
debug troubleshoot diagnose investigate triage diagnosis | find search locate lookup discover detect
error failure fail exception crash bug broken | directory folder dir | repository repo codebase
summary summarize summarise digest recap condense | deploy ship rollout deployment
documentation docs doc document | configuration config configure settings setup | database db
image picture photo | convert transform conversion turn | fetch download retrieve
dependency package library deps module | secret credential password | reply answer respond response
short brief concise terse | large big huge long lengthy | fast quick speed faster performance
optimize optimise improve tune optimization | kubernetes k8s | postgres postgresql | javascript js
typescript ts | spreadsheet excel xlsx workbook | slide presentation deck pptx powerpoint
email mail inbox | test pytest | production prod | main master | environment env | message msg
chart graph plot visualization visualize | authentication auth login authenticate | retry reattempt
approval permission consent confirmation | start begin | show display print | save store persist
issue ticket | vulnerability security | monitor watch track | flaky intermittent unstable
exist present existence | analyze analyse analysis | application app | website site webpage
certificate cert | tls ssl https | compress shrink gzip zip minify | finish complete
unclear unsure ambiguous uncertain vague | translate localize | notify alert notification
old stale outdated obsolete | customer client | schedule cron recurring | extract parse scrape
duplicate dedupe deduplicate | sort order rank | refactor restructure | upgrade bump
"""
_PHRASES = {
    "pull request": "pr",
    "merge request": "pr",
    "pr": "pr",
    "back up": "backup",
    "set up": "setup",
    "look up": "lookup",
    "roll back": "rollback",
    "release notes": "changelog",
    "change log": "changelog",
    "time zone": "timezone",
    "virtual environment": "venv",
    "virtualenv": "venv",
    "continuous integration": "ci",
    "test suite": "test",
    "prior to": "before",
    "ahead of": "before",
    "turn off": "disable",
    "switch off": "disable",
    "turn on": "enable",
    "switch on": "enable",
    "leave out": "omit",
}
_PHRASE = re.compile(rf"\b({'|'.join(_PHRASES)})s?\b")
# Chinese and Japanese have no spaces, so there each pair of characters is a word.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|([^\W_{_UNSPACED}]+(?:'t)?|[,;:!?→\n]|\.(?!\w))")
_SUFFIX = re.compile(r"(?<=\w{3})(?:(?:ic)?ation|ion|(?<=\w{4})(?:er|ly)|[yi])$")
_VERB_SUFFIX = re.compile(r"(?<=\w{5})at$|(?<=\w{4})i[sz]$")
_RUSSIAN_ROOT = 5
_NO_SUBJECT = FILLERS | NEGATIONS | word_set(_COMMONPLACE)


def words(text: str) -> list[str]:
    """Lower-case words and the punctuation that ends a clause."""
    text = text[:MAX_CHARACTERS].casefold().replace("’", "'")
    text = _PHRASE.sub(lambda phrase: _PHRASES[phrase[1]], text)
    return [pair or word for pair, word in _WORD.findall(text)]


def _root(word: str) -> str:
    """Shorter than the stem, so that "validation" meets "validate"."""
    if not word.isascii():
        return stem(word)[:_RUSSIAN_ROOT]
    return stem(_VERB_SUFFIX.sub("", _SUFFIX.sub("", stem(word))))


_SYNONYMS = {
    _root(word): _root(group.split()[0])
    for group in re.split(r"[|\n]", _SAME)
    for word in group.split()
}


@lru_cache(maxsize=8192)
def term(word: str) -> str:
    """The word's term, or "" for one that says nothing about the subject."""
    if word in _NO_SUBJECT or not word[0].isalnum() or word.endswith("'t"):
        return ""
    stem = _root(word)
    return sys.intern(_SYNONYMS.get(stem, stem))


def terms(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(term, words(text)))))
