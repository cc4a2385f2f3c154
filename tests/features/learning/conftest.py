import pytest

from tests.support.learning import Loop


@pytest.fixture
def loop(desk):
    return Loop(desk)
