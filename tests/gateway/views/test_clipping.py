import pytest

from approval_bot.core.message import Quote, Theirs
from approval_bot.core.wording import one_line
from approval_bot.gateway.views.text import shown


@pytest.mark.parametrize(
    "clipped", [lambda *a: shown(Theirs(*a)), lambda *a: shown(Quote(*a)), one_line]
)
def test_a_sentence_is_cut_between_words_and_a_long_path_where_the_room_ends(clipped):
    rule = (
        "Quote 😀 paths that hold [brackets], particularly in zsh, which reads them as a pattern."
    )
    for limit in range(7, len(rule)):
        cut = clipped(rule, limit)
        assert limit - 15 <= len(cut) <= limit and rule.startswith(cut.replace("…", " ")), cut
    assert clipped(f"Read {'/folder' * 9}", 40) == f"Read {'/folder' * 9}"[:39] + "…"
