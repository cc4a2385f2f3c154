"""A stand-in model on loopback that only notes what it is sent, so a turn costs no tokens."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

_CHOICE = {"index": 0, "delta": {"role": "assistant", "content": "OK"}, "finish_reason": "stop"}
_REPLY = f"data: {json.dumps({'id': 'probe', 'choices': [_CHOICE]})}\n\ndata: [DONE]\n\n".encode()


@contextmanager
def listening() -> Iterator[tuple[str, list[str]]]:
    """Its URL, and the text of each streamed chat completion that it has been asked for."""
    heard: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            heard.append("\n".join(_text(m.get("content")) for m in request["messages"]))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(_REPLY)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", heard
        finally:
            server.shutdown()


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text", "") for part in content)
    return str(content or "")
