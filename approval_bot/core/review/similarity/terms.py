"""Reduces wording to terms, so that "verifying the folders" meets "check a directory"."""

import re
import sys
from functools import lru_cache

MAX_CHARACTERS = 1500

_FILLER = """
a about after agent all already also always an and another any anything are as ask asked asks at
avoid be been before being best both but by can cannot claude comprehensive could do does doing
done each else ensure etc ever every first for from get given had has have help helps how i if in
including instead into is it its just keep like make may mention mentions more must need needed
needs never no nor not of on once one only onto or other our out over please prefer provide
provides rather should skill skills so some something such sure than that the their them then there
these they this those through to trigger triggers up use used user users uses using very via want
wants was we were what when whenever where whether which while who will with within without work
working would you your
и в во на не ни с со по для из к о от при если когда что как это всегда никогда перед после или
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
_ENDING = re.compile(
    r"(?<=\w{3})(?:(?:ic)?ations?|y?ing|ions?|ie[sd]|ed|es|(?<=\w{4})(?:ers?|ly)|y|e|(?<![su])s)$"
)
_RUSSIAN_STEM = 5
FILLER = frozenset(_FILLER.split())


def words(text: str) -> list[str]:
    """Lower-case words and the punctuation that ends a clause."""
    text = text[:MAX_CHARACTERS].casefold().replace("’", "'")
    text = _PHRASE.sub(lambda phrase: _PHRASES[phrase[1]], text)
    return [pair or word for pair, word in _WORD.findall(text)]


def _stem(word: str) -> str:
    if not word.isascii():
        return word[:_RUSSIAN_STEM]
    stem = "pr" if word == "prs" else _ENDING.sub("", word)
    stem = re.sub(r"(?<=\w{5})at$|(?<=\w{4})i[sz]$", "", stem)
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] in "bdgmnprt" else stem


_SYNONYMS = {
    _stem(word): _stem(group.split()[0])
    for group in re.split(r"[|\n]", _SAME)
    for word in group.split()
}


@lru_cache(maxsize=8192)
def term(word: str) -> str:
    """The word's term, or "" for one that says nothing about the subject."""
    if word in FILLER or not word[0].isalnum() or word.endswith("'t") or word == "s":
        return ""
    stem = _stem(word)
    return sys.intern(_SYNONYMS.get(stem, stem))


def terms(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(term, words(text)))))
