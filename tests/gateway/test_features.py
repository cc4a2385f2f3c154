import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import approval_bot
from approval_bot import app
from approval_bot.gateway.features import Features, Named


def test_everything_that_is_registered_by_name_exists():
    sources = [path.read_text() for path in Path(approval_bot.__file__).parent.rglob("*.py")]
    names = {name for source in sources for name in re.findall(r"\bNamed\(\s*(.+?)\s*\)", source)}

    assert names
    for name in names:
        assert re.fullmatch(r'"[\w.]+:\w+"', name), "Spell the name out, so that it is checked."
        assert Named(name.strip('"')).resolve() is not None


def test_calling_a_name_calls_what_it_names():
    assert Named("core.wording:count")(2, "card") == "2 cards"


@pytest.mark.parametrize("table", ["commands", "kinds", "letters", "tasks"])
async def test_no_two_features_use_one_name(desk, table):
    names = Counter()
    for module in app.wirings():
        import_module(module).wire(alone := Features(), desk.gateway.settings)
        names.update(list(getattr(alone, table)))
    assert names and [name for name, times in names.items() if times > 1] == []
