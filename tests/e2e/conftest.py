import pytest

from tests.support.process import Product


@pytest.fixture
def product(api, tmp_path):
    secret = api.token.partition(":")[2]
    with Product(tmp_path, api.env) as product:
        yield product
    assert secret not in product.log
