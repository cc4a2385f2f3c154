import pytest

from tests.release.stored import Stored
from tests.release.user import User


@pytest.fixture
def stored(tmp_path):
    return Stored(tmp_path)


@pytest.fixture
def facts(stored):
    return stored.json("facts.json")


@pytest.fixture
def ids(facts):
    """The stored proposals, by the labels that record.py gave them."""
    return facts["ids"]


@pytest.fixture
def user(stored):
    """Someone who has just upgraded."""
    stored.unpack()
    with User(stored.root) as user:
        yield user


@pytest.fixture
def newcomer(tmp_path):
    with User(tmp_path) as user:
        yield user
