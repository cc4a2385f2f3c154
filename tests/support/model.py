"""A scripted model on loopback, which speaks OpenAI's two APIs and Anthropic's Messages.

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
        if "system" in self.body:
            return [{"role": "system", "content": self.body["system"]}, *self.body["messages"]]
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
        outputs = [m["output"] for m in self.messages if m.get("type") == "function_call_output"]
        parts = [
            p for m in self.messages if isinstance(m.get("content"), list) for p in m["content"]
        ]
        outputs += [part.get("content") for part in parts if part.get("type") == "tool_result"]
        return [*self.said_by("tool"), *map(_text_of, outputs)]

    @property
    def schema(self):
        """The name of the JSON schema that the reply must follow, if any."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")


def _text_of(content):
    if isinstance(content, list):
        return "\n".join(part.get("text") or _text_of(part.get("content")) for part in content)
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
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/v1"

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
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offered = request.headers.get("x-api-key", bearer)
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
        path = self.path.split("?")[0]
        if path.endswith("/messages/count_tokens"):
            return self._send_json({"input_tokens": len(data) // 4})
        dialect = next((pair for end, pair in _DIALECTS.items() if path.endswith(end)), None)
        if not dialect:
            return self._send_raw(error(404, "No such path."))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(data))
        reply = self.server.model.answer(request)
        if self.server.model.stopping.wait(reply.delay) or reply.hang_up:
            return None
        if reply.raw is not None:
            return self._send_raw(reply)
        build, as_events = dialect
        whole = build(reply, request.body.get("model"))
        if not request.body.get("stream"):
            return self._send_json(whole)
        stream = "".join(as_events(whole))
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


def _response_call(name, text):
    named = {"call_id": f"call{next(_ids)}", "name": name}
    # Codex's code mode takes a script, and not JSON.
    if name == "exec" and not text.startswith("{"):
        return {"type": "custom_tool_call", "input": text, **named}
    return {"type": "function_call", "arguments": text, **named}


def _response(reply, model):
    output = [_response_call(name, text) for name, text in reply.tool_calls]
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


def _message(reply, model):
    text = reply.text or reply.refusal
    content = [{"type": "text", "text": text}] if text else []
    content += [
        {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": json.loads(given)}
        for name, given in reply.tool_calls
    ]
    stop = "refusal" if reply.refusal else "tool_use" if reply.tool_calls else "end_turn"
    return {
        "id": f"msg_{next(_ids)}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": "max_tokens" if reply.finish == "length" else stop,
        "stop_sequence": None,
        "usage": {"input_tokens": 11, "output_tokens": 7},
    }


def _message_events(whole):
    events = [("message_start", {"message": whole | {"content": [], "stop_reason": None}})]
    for index, block in enumerate(whole["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            empty = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        events += [
            ("content_block_start", {"index": index, "content_block": block | empty}),
            ("content_block_delta", {"index": index, "delta": delta}),
            ("content_block_stop", {"index": index}),
        ]
    ending = {"stop_reason": whole["stop_reason"], "stop_sequence": None}
    events += [("message_delta", {"delta": ending, "usage": whole["usage"]}), ("message_stop", {})]
    for kind, body in events:
        yield f"event: {kind}\ndata: {json.dumps({'type': kind, **body})}\n\n"


# By the end of the path: what builds a whole reply, and what turns that into a stream.
_DIALECTS = {
    "/chat/completions": (_completion, _chunks),
    "/responses": (_response, _response_events),
    "/messages": (_message, _message_events),
}
