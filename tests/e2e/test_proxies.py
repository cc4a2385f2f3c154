"""`setup` and the service behind real HTTP and SOCKS proxies."""

import pytest

from tests.e2e.test_setup import start_setup
from tests.support.process import wait_until
from tests.support.proxies import proxy
from tests.support.sink import Sink

pytestmark = pytest.mark.system


@pytest.mark.parametrize(
    ("name", "scheme", "in_file"),
    [
        ("APPROVAL_BOT_PROXY", "http", True),
        ("APPROVAL_BOT_PROXY", "socks5", False),
        ("http_proxy", "http", False),
        ("all_proxy", "socks5", False),
        ("ALL_PROXY", "socks", True),
    ],
)
def test_setup_and_the_service_go_through_the_proxy(
    api, phone, product, tmp_path, name, scheme, in_file
):
    with proxy(scheme, tmp_path) as between:
        if in_file:
            product.home.mkdir()
            (product.home / ".env").write_text(f"{name}={between.url}\n")
        else:
            product.env[name] = between.url
        phone.start(start_setup(product, api.token, ""))
        phone.tap(phone.wait_for(button="Approve"), "Approve")
        said, _ = product.process.communicate(timeout=30)
        assert (product.process.returncode, "hush-hush" in said) == (0, False)
        assert between.has_reached(product.env["APPROVAL_BOT_TELEGRAM_API_URL"])

        product.env.pop(name, None)  # A service does not get the shell's variables.
        product.start()
        proposal = product.propose_skill("tidy-logs")
        phone.tap(phone.wait_for("tidy-logs"), "Approve")
        product.wait_for_status(proposal, "installed")
    assert "any proxy" in product.run("doctor", expect=1).stdout


def test_alerts_go_through_a_socks_proxy_too(phone, product, tmp_path):
    with proxy("socks5", tmp_path) as between, Sink() as sink:
        product.env |= {"all_proxy": between.url, "APPROVAL_BOT_APPRISE_URLS": sink.alert_url}
        product.start()
        phone.block()
        wait_until(lambda: sink.alerts, "an alert")
        assert between.has_reached(sink.alert_url)
