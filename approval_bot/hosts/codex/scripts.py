"""Codex's code mode: the calls that a script makes, and the results that it prints."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?:String\.raw)?`(?:[^`\\]|\\.)*`"""
_TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|({_STRING}|[\w$]+|\S)", re.S)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.S)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
_JSON_START = re.compile(r"^[\[{]", re.M)
_CUT_RESULT = re.compile(r'^\{"chunk_id":.{0,80}"exit_code":(-?\d+),.{0,60}"output":"(.*)', re.M)
_ENDS_A_VALUE = {",", "}", ")", ";"}
_MOST_RESULTS = 50


def calls_in(script: str) -> Iterator[tuple[str, object]]:
    """Each tool that it calls, with those arguments that are spelled out."""
    tokens = [token for token in _TOKEN.findall(script) if token] + [";"] * 4
    constants: dict[str, object] = {}
    for at, token in enumerate(tokens[:-4]):
        if token in ("const", "let", "var") and tokens[at + 2] == "=":
            constants[tokens[at + 1]] = _value(tokens, at + 3, constants)
        elif token == "tools" and tokens[at + 1] == "." and tokens[at + 3] == "(":
            yield tokens[at + 2], _value(tokens, at + 4, constants)


def _value(tokens: list[str], at: int, constants: dict[str, object]) -> object:
    """None if it is computed."""
    token = tokens[at]
    if token == "{":
        return _object(tokens, at, constants)
    if tokens[at + 1 : at + 2] in (["+"], ["."], ["("], ["["]):
        return None
    if len(token) > 1 and token[-1] in "\"'`":
        return None if token[-1] == "`" and "${" in token else _text(token)
    if token.isdecimal():
        return int(token)
    return {"true": True, "false": False}.get(token, constants.get(token))


def _object(tokens: list[str], start: int, constants: dict[str, object]) -> dict[str, object]:
    found, depth = {}, 0
    for at in range(start, len(tokens) - 3):
        token = tokens[at]
        depth += (token in ("{", "[", "(")) - (token in ("}", "]", ")"))
        if not depth:
            break
        if depth == 1 and token in ("{", ","):
            key = tokens[at + 1].strip("\"'")
            if tokens[at + 2] == ":":
                found[key] = _value(tokens, at + 3, constants)
            elif tokens[at + 2] in _ENDS_A_VALUE:
                found[key] = constants.get(key)
    return {key: value for key, value in found.items() if value is not None}


def _text(literal: str) -> str:
    if literal.startswith("String.raw"):
        return literal.removeprefix("String.raw")[1:-1]
    return _unescaped(literal[1:-1])


def _unescaped(text: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    return _ESCAPE.sub(plain, text)


def results_in(printed: str) -> list[dict[str, Any]]:
    """The results of commands that were printed as JSON: ended, or still running."""
    if '"exit_code"' not in printed and '"session_id"' not in printed:
        return []
    found: list[dict[str, Any]] = []
    decoder, end = json.JSONDecoder(strict=False), 0
    for opening in _JSON_START.finditer(printed):
        if opening.start() < end:
            continue
        with suppress(ValueError, RecursionError):
            value, end = decoder.raw_decode(printed, opening.start())
            found += _results(value)
        # Codex cuts the middle out of a long output, which leaves no JSON.
        if opening.start() >= end and (cut := _CUT_RESULT.match(printed, opening.start())):
            found.append({"exit_code": int(cut[1]), "output": _unescaped(cut[2])})
    return found[:_MOST_RESULTS]


def _results(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        has_status = any(type(value.get(key)) is int for key in ("exit_code", "session_id"))
        if has_status and value.keys() & {"output", "stdout", "stderr", "chunk_id"}:
            yield value
            return
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _results(inner)
