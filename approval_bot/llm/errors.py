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
    if _NO_PROVIDER in words:
        # OpenRouter's 404 is about the providers behind it, and not about the address.
        if "tool" in words and "support" in words:
            return NoToolCalls(f"The model cannot call tools {quote}.")
        cause = f"No provider takes this request for {model!r} {quote}."
        return ModelError(cause, "Check LLM_MODEL, and the account's settings at the endpoint.")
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


def names_an_option(status: int, said: str) -> bool:
    """Whether an error of this kind may be about one option of the request."""
    return status in (400, 422) or (status == 404 and _NO_PROVIDER in said.lower())


def ran_out_of_tokens(status: int, said: str) -> bool:
    """OpenAI answers with an error when a reasoning model spends its whole limit on thought."""
    return status == 400 and _has(said.lower(), ("limit was reached", "max_tokens was reached"))


def check_read_whole(characters: int, tokens_read: int) -> None:
    """Ollama cuts a request down to its context, and only its count of tokens shows that."""
    at_a_limit = any(0 <= limit - tokens_read <= 8 for limit in _USUAL_CONTEXTS)
    if tokens_read >= 1000 and characters > tokens_read * (4 if at_a_limit else 7):
        raise BadReply(
            f"The model's context is too small: it read only {tokens_read:,} tokens of a request"
            f" of {characters:,} characters.",
            "Raise the server's context (for Ollama, OLLAMA_CONTEXT_LENGTH).",
        )


def _has(words: str, cues: tuple[str, ...]) -> bool:
    return any(cue in words for cue in cues)


_NO_PROVIDER = "no endpoints found"
_USUAL_CONTEXTS = (2048, 4096, 8192)
_UNKNOWN = ("not_found", "not found", "not exist", "unknown model", "invalid model", "not a valid")
_UNSUPPORTED = ("not support", "unsupported", "requires --")
_BY_STATUS = {
    400: ("The model's endpoint rejected the request", "Check LLM_BASE_URL and LLM_MODEL."),
    403: ("The key may not use this model", "Check LLM_API_KEY and LLM_MODEL."),
    404: ("No chat API is at that address", "Check LLM_BASE_URL; most end in /v1."),
    429: ("The model's rate limit outlasted every retry", "Try again later."),
    500: ("The model's endpoint keeps failing", "Try again later."),
}
