"""A loopback web server that takes note of what it is sent: alerts, heartbeats."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Sink:
    def __init__(self):
        self.alerts = []
        """The bodies posted to `alert_url`, which is an Apprise URL."""
        self.heartbeats = 0
        self.status = 200
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.sink = self
        self.alert_url = f"json://127.0.0.1:{self._server.server_port}/alert"
        self.heartbeat_url = f"http://127.0.0.1:{self._server.server_port}/heartbeat"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        sink = self.server.sink
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if self.path == "/heartbeat":
            sink.heartbeats += 1
        else:
            sink.alerts.append(body)
        self.send_response(sink.status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def do_GET(self):
        self.do_POST()
