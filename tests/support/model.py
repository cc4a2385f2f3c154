"""A scripted OpenAI-compatible model on loopback.

    with ScriptedModel(calls("exec", command="ls"), "Done.") as model:
        ...  # point a client at model.url, then look at model.requests

Queued replies are given first, in order. After them `script(request)` answers.
"""

import json
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

USAGE = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
_ids = count(1)


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        """Chat messages, or the instructions and input items of a /responses request."""
        if "messages" in self.body:
            return self.body["messages"]
        items = self.body.get("input", [])
        if isinstance(items, str):
            items = [{"role": "user", "content": items}]
        return [{"role": "system", "content": self.body.get("instructions")}, *items]

    def said_by(self, *roles):
        return [_text_of(m.get("content")) for m in self.messages if m.get("role") in roles]

    @property
    def system(self):
        return "\n".join(self.said_by("system", "developer"))

    @property
    def user(self):
        """The last user message."""
        return ["", *self.said_by("user")][-1]

    @property
    def text(self):
        """The text of every message."""
        return "\n".join(_text_of(m.get("content") or m.get("output")) for m in self.messages)

    @property
    def tools(self):
        return [tool.get("function", tool).get("name") for tool in self.body.get("tools", [])]

    @property
    def tool_results(self):
        return self.said_by("tool") + [
            _text_of(m["output"]) for m in self.messages if m.get("type") == "function_call_output"
        ]

    @property
    def schema(self):
        """The name of the JSON schema that the reply must follow, if any."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")


def _text_of(content):
    if isinstance(content, list):
        return "\n".join(part.get("text", "") for part in content)
    return content or ""


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    tool_calls: tuple[tuple[str, str], ...] = ()
    refusal: str | None = None
    finish: str | None = None
    delay: float = 0
    status: int = 200
    headers: dict = field(default_factory=dict)
    raw: bytes | None = None
    hang_up: bool = False


def as_reply(reply):
    """A string is said as it is, and a dict or list as JSON."""
    if isinstance(reply, Reply):
        return reply
    return Reply(reply if isinstance(reply, str) else json.dumps(reply))


def calls(tool, arguments=None, /, **named):
    """A tool call. Arguments given as a string are sent as they are, valid JSON or not."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments or named)
    return Reply(tool_calls=((tool, text),))


def slow(reply, seconds):
    return replace(as_reply(reply), delay=seconds)


def cut_off(reply):
    return replace(as_reply(reply), finish="length")


def refusal(text="I can't help with that."):
    return Reply(refusal=text)


def malformed(body=b'{"choices": [{"mess', content_type="application/json"):
    return Reply(raw=body, headers={"Content-Type": content_type})


def hang_up():
    return Reply(hang_up=True)


def error(status, message="Something went wrong.", code=None, param=None, headers=None):
    body = {"error": {"message": message, "type": "api_error", "code": code, "param": param}}
    return Reply(status=status, raw=json.dumps(body).encode(), headers=headers or {})


def rate_limited(retry_after=0.01):
    wait = {"Retry-After": str(retry_after)}
    return error(429, "Rate limit reached.", "rate_limit_exceeded", headers=wait)


def bad_key(key=""):
    return error(401, f"Incorrect API key provided: {key}.", "invalid_api_key")


def unknown_model(name="m"):
    return error(404, f"The model `{name}` does not exist.", "model_not_found")


class ScriptedModel:
    """With `key` or `models` given, any other key or model name is refused as a real API does."""

    def __init__(self, *replies, script: Callable = lambda request: "OK", key=None, models=None):
        self.script = script
        self.key = key
        self.models = models
        self.requests: list[Request] = []
        self.stopping = threading.Event()
        self._queue = deque(replies)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/v1"

    @property
    def env(self):
        """The settings that point approval-bot here."""
        name = self.models[0] if self.models else "m"
        return {"LLM_BASE_URL": self.url, "LLM_API_KEY": self.key or "none", "LLM_MODEL": name}

    def queue(self, *replies):
        self._queue.extend(replies)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        if not self.stopping.is_set():
            self.stopping.set()
            self._server.shutdown()
            self._server.server_close()

    def answer(self, request):
        self.requests.append(request)
        offered = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self.key and offered != self.key:
            return bad_key(offered)
        if self.models and request.body.get("model") not in self.models:
            return unknown_model(request.body.get("model"))
        try:
            return as_reply(self._queue.popleft())
        except IndexError:
            return as_reply(self.script(request))


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if not self.path.split("?")[0].endswith("/models"):
            return self._send_raw(error(404, "No such path."))
        names = self.server.model.models or ["m"]
        listed = [{"id": name, "object": "model", "context_length": 200000} for name in names]
        return self._send_json({"object": "list", "data": listed})

    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        responses = self.path.endswith("/responses")
        if not responses and not self.path.endswith("/chat/completions"):
            return self._send_raw(error(404, "No such path."))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(data))
        reply = self.server.model.answer(request)
        if self.server.model.stopping.wait(reply.delay) or reply.hang_up:
            return None
        if reply.raw is not None:
            return self._send_raw(reply)
        build = _response if responses else _completion
        whole = build(reply, request.body.get("model"))
        if not request.body.get("stream"):
            return self._send_json(whole)
        stream = "".join(_response_events(whole) if responses else _chunks(whole))
        return self._send(200, stream.encode(), {"Content-Type": "text/event-stream"})

    def _send_raw(self, reply):
        self._send(reply.status, reply.raw, reply.headers)

    def _send_json(self, body):
        self._send(200, json.dumps(body).encode(), {})

    def _send(self, status, data, headers):
        with suppress(ConnectionError):  # A client that timed out has gone.
            self.send_response(status)
            for name, value in ({"Content-Type": "application/json"} | headers).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)


def _completion(reply, model):
    message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
    if reply.tool_calls:
        message["tool_calls"] = [
            {"id": f"call{next(_ids)}", "type": "function", "function": {"name": n, "arguments": a}}
            for n, a in reply.tool_calls
        ]
    finish = reply.finish or ("tool_calls" if reply.tool_calls else "stop")
    return {
        "id": f"chatcmpl-{next(_ids)}",
        "object": "chat.completion",
        "created": 1,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": USAGE,
    }


def _chunks(whole):
    [choice] = whole["choices"]
    delta = choice["message"]
    for index, call in enumerate(delta.get("tool_calls", [])):
        call["index"] = index
    head = whole | {"object": "chat.completion.chunk", "usage": None}
    for part in (
        {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]},
        {"choices": [], "usage": USAGE},
    ):
        yield f"data: {json.dumps(head | part)}\n\n"
    yield "data: [DONE]\n\n"


def _response(reply, model):
    output = [
        {"type": "function_call", "call_id": f"call{next(_ids)}", "name": name, "arguments": text}
        for name, text in reply.tool_calls
    ]
    if reply.text is not None:
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        output.insert(0, {"type": "message", "role": "assistant", "content": content})
    return {
        "id": f"resp_{next(_ids)}",
        "object": "response",
        "created_at": 1,
        "model": model,
        "status": "completed",
        "output": [item | {"id": f"item_{next(_ids)}", "status": "completed"} for item in output],
        "usage": {"input_tokens": 11, "output_tokens": 7, "total_tokens": 18},
    }


def _response_events(whole):
    events = [("created", {"response": whole | {"status": "in_progress", "output": []}})]
    for index, item in enumerate(whole["output"]):
        events.append(("output_item.added", {"output_index": index, "item": item}))
        events.append(("output_item.done", {"output_index": index, "item": item}))
    events.append(("completed", {"response": whole}))
    for number, (kind, body) in enumerate(events):
        data = json.dumps({"type": f"response.{kind}", "sequence_number": number, **body})
        yield f"event: response.{kind}\ndata: {data}\n\n"
