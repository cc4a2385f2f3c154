"""What every comparison knows about words: their stems, and which are idle, negate or oppose.

Learning stores its patterns' shapes in these stems, less these fillers and marked by these
negations. Changing any of the three splits stored patterns, unless a migration regroups them.
"""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = word_set("not no never without avoid stop не нет ни никогда без нельзя вместо хватит")
FILLERS = word_set(
    """a an the to of in on at by for from with into as and or if so then than that this these
    those it its is are was were be been being do does did done doing have has had i me my we us
    our you your they them their he she will would should shall can could must may might let lets
    s t d ll m re ve ca wo please just always also again still really very too now here there when
    what which who why how all any some use using used ok okay oh hey yeah yes told said already и
    в во на с со к по за из от до для о об у же ли бы то это этот эта эти так как что чтобы я ты
    мы вы он она они мне тебе его их всегда пожалуйста ещё еще опять снова уже давай надо нужно
    когда если"""
)
_OPPOSITES = """
before/after first/last enable/disable include/exclude allow/deny accept/reject add/remove pin/unpin
more/less increase/decrease raise/lower upper/lower uppercase/lowercase ascending/descending
short/long shorter/longer short/detailed short/verbose absolute/relative tabs/spaces public/private
synchronous/asynchronous parallel/sequential rebase/merge utc/local formal/casual formal/informal
single/double true/false
"""
OPPOSITES = [pair.split("/") for pair in _OPPOSITES.split()]

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s|[аеиоуыяюйь]{1,2}(?:ть|те|м|х)?)$")
_DOUBLED = re.compile(r"(?<=([bdgmnpt]))\1$")  # "Putting" is "put".


def stem(word: str) -> str:
    """Less the ending that grammar gave it."""
    return _DOUBLED.sub("", _ENDING.sub("", word))
