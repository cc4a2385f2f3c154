"""How a model call fails."""

from approval_bot.core.errors import Refused


class ModelError(Refused):
    """The endpoint gave no reply. Another request would most likely fare no better."""


class BadReply(ModelError):
    """The endpoint works, but this request got a refused, cut-off or ill-formed reply."""


class NoToolCalls(BadReply):
    """The endpoint does not take tool definitions for this model."""


def for_status(status: int, code: str, said: str, model: str) -> ModelError:
    """The cause and remedy for an HTTP error, quoting what the endpoint `said`."""
    words = f"{code} {said}".lower()
    quote = f"(HTTP {status}: {said})" if said else f"(HTTP {status})"
    rejected = status in (400, 413, 422)
    if status == 401 or (rejected and "api key" in words.replace("_", " ")):
        # Endpoints echo part of the key here, so their words are left out.
        return ModelError("The model's endpoint refused the key.", "Check LLM_API_KEY.")
    if status < 500 and "model" in words and _has(words, _UNKNOWN):
        return ModelError(f"The endpoint has no model named {model!r}.", "Check LLM_MODEL.")
    if status == 402 or "insufficient_quota" in words:
        return ModelError(f"The model's account has no credit {quote}.", "Top it up.")
    if _has(words, ("context length", "context_length", "context size")) or status == 413:
        return BadReply(f"The request is too long for the model {quote}.", "Use a larger model.")
    if _has(words, ("content_filter", "content_policy")):
        return BadReply(f"The model's content filter refused the request {quote}.")
    if status not in (401, 403, 429) and "tool" in words and _has(words, _UNSUPPORTED):
        return NoToolCalls(f"The model cannot call tools {quote}.")
    cause, remedy = _BY_STATUS.get(status) or _BY_STATUS[500 if status >= 500 else 400]
    return ModelError(f"{cause} {quote}.", remedy)


def _has(words: str, cues: tuple[str, ...]) -> bool:
    return any(cue in words for cue in cues)


_UNKNOWN = ("not_found", "not found", "not exist", "unknown model", "invalid model", "not a valid")
_UNSUPPORTED = ("not support", "unsupported", "requires --")
_BY_STATUS = {
    400: ("The model's endpoint rejected the request", "Check LLM_BASE_URL and LLM_MODEL."),
    403: ("The key may not use this model", "Check LLM_API_KEY and LLM_MODEL."),
    404: ("No chat API is at that address", "Check LLM_BASE_URL; most end in /v1."),
    429: ("The model's rate limit outlasted every retry", "Try again later."),
    500: ("The model's endpoint keeps failing", "Try again later."),
}
