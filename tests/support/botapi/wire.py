"""HTTP: requests in as forms, JSON or uploads, and answers out."""

import json
import re
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.botapi.chats import Upload
from tests.support.botapi.errors import ApiError
from tests.support.botapi.methods import MEGABYTE, Parameters


class HangUp(Exception):
    """The connection closes with no answer."""


class Listener(ThreadingTCPServer):
    """Holds its port from the start, and refuses connections until it is opened."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, answer, port=0):
        super().__init__(("127.0.0.1", port), _Handler, bind_and_activate=False)
        self.server_bind()
        self.port = self.server_address[1]
        self.answer = answer
        self.connections = set()
        self.is_open = False

    def open(self):
        if not self.is_open:
            self.is_open = True
            self.server_activate()
            threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        if self.is_open:
            self.is_open = False
            self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def process_request(self, request, client_address):
        self.connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request):
        self.connections.discard(request)
        super().close_request(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError, HangUp):
            super().handle()

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            raise HangUp
        address = urlsplit(self.path)
        token, _, method = unquote(address.path).removeprefix("/bot").rpartition("/")
        try:
            if length > 50 * MEGABYTE:
                raise ApiError(413, "Request Entity Too Large")
            given = Parameters(parse_qsl(address.query))
            given.update(_decode(self.headers.get("Content-Type", ""), body))
            self._send(200, {"ok": True, "result": self.server.answer(token, method, given)})
        except ApiError as error:
            self._send(error.status, error.json())

    def do_GET(self):
        self.do_POST()

    def _send(self, status, answer):
        kind, data = "application/json", json.dumps(answer).encode()
        if status == 502:
            kind, data = "text/html", b"<html><body><h1>502 Bad Gateway</h1></body></html>"
        head = f"HTTP/1.1 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {len(data)}\r\n\r\n"
        self.wfile.write(head.encode() + data)


def _decode(content_type, body):
    if content_type.startswith("application/json"):
        return json.loads(body or "{}")
    if not content_type.startswith("multipart/"):
        return dict(parse_qsl(body.decode()))
    boundary = content_type.partition("boundary=")[2].strip('"')
    found = {}
    for part in (b"\r\n" + body).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        names = dict(re.findall(r'\b(name|filename)="([^"]*)"', head.decode()))
        is_file = "filename" in names
        found[names["name"]] = Upload(names["filename"], data) if is_file else data.decode()
    return found
