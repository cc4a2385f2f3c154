"""Real proxies on loopback: Debian's tinyproxy-bin and microsocks."""

import socket
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.process import wait_until


@dataclass
class Proxy:
    url: str
    process: subprocess.Popen
    log: Path

    def has_reached(self, url):
        return f":{url.split(':')[2].split('/')[0]}" in self.log.read_text()


@contextmanager
def proxy(scheme, folder):
    """It asks for a password, which is in its `url`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["microsocks", "-i", "127.0.0.1", "-p", str(port), "-u", "me", "-P", "hush-hush"]
    if scheme == "http":
        settings = folder / "tinyproxy.conf"
        settings.write_text(f"Port {port}\nListen 127.0.0.1\nTimeout 90\nBasicAuth me hush-hush\n")
        command = ["tinyproxy", "-d", "-c", str(settings)]
    log = folder / "proxy.log"
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            wait_until(lambda: _listens(port), "the proxy")
            yield Proxy(f"{scheme}://me:hush-hush@127.0.0.1:{port}", process, log)
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
