"""Adds to the OpenAPI document what all routes share, and the examples."""

import json
from pathlib import Path
from typing import Any

from quizsite import unavailable
from quizsite.api import idempotency

Json = dict[str, Any]

EXAMPLES = Path(__file__).with_name("examples.json")
_JSON = "application/json"
_ERROR = {"$ref": "#/components/schemas/Error"}
# What each status means, then the code and message of its example.
_ERRORS = {
    400: ("The request cannot be read", "bad_request", "The body is not valid JSON."),
    401: ("No valid key, token or password", "unauthorized", "Send a valid key."),
    403: ("Not allowed", "forbidden", "This key can only read; use one with the write scope."),
    404: ("It names something that does not exist", "not_found", "There is no such question."),
    409: ("Things have changed", "conflict", "Revision 2 is the one in the bank now."),
    413: ("The body is too large", "too_large", "The file is larger than 100 MB."),
    415: ("The body is of another type", "unsupported_media_type", "Send JSON."),
    422: ("A value cannot be used", "invalid", "Give either a file, or a URL or CELEX number."),
    429: ("A rate limit is used up", "rate_limited", "Too many requests. Try again in 12 seconds."),
    500: ("The server failed", "server_error", "The request failed; the server's log says why."),
    503: ("The site is busy, or has no database", "unavailable", unavailable.MESSAGE),
}


def complete(document: Json) -> Json:
    examples = json.loads(EXAMPLES.read_text("utf-8"))
    document["components"]["responses"] = {_name_of(status): _error(status) for status in _ERRORS}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            _add_errors(operation)
            _drop_nulls_from_forms(operation)
            if method == "get":
                _add_etag(operation)
            if idempotency.applies_to(method.upper(), path):
                _add_idempotency(operation)
            _add_examples(operation, examples.get(name_of(method, path), {}))
            operation["responses"] = dict(sorted(operation["responses"].items()))
    return document


def name_of(method: str, path: str) -> str:
    """Such as `GET /questions/{id}`."""
    return f"{method.upper()} {path.partition('/api/v1')[2]}"


def _name_of(status: int) -> str:
    return f"Error{status}"


def _header(description: str, kind: str = "string", *, required: bool = False) -> Json:
    return {"description": description, "required": required, "schema": {"type": kind}}


def _error(status: int) -> Json:
    description, code, message = _ERRORS[status]
    example = {"error": {"code": code, "message": message, "details": []}}
    error = {"description": description, "content": {_JSON: {"schema": _ERROR, "example": example}}}
    if status in (429, 503):
        return error | {"headers": {"Retry-After": _header("Seconds", "integer", required=True)}}
    return error


def _add_errors(operation: Json) -> None:
    responses = operation["responses"]
    for status in {*responses, 429, 500, 503, *([415] if "requestBody" in operation else [])}:
        if status in _ERRORS:
            responses[status] = {"$ref": f"#/components/responses/{_name_of(status)}"}


def _drop_nulls_from_forms(operation: Json) -> None:
    """A form cannot send a null, and the docs offer no file chooser for "a file or null"."""
    form = operation.get("requestBody", {}).get("content", {}).get("multipart/form-data")
    for field in form["schema"]["properties"].values() if form else ():
        if field.get("anyOf", [])[1:] == [{"type": "null"}]:
            field.update(field.pop("anyOf")[0])


def _add_etag(operation: Json) -> None:
    """A download or a stream has other types, and no tag."""
    reply = operation["responses"].get(200, {})
    if list(reply.get("content", ())) != [_JSON]:
        return
    headers = {"ETag": _header("Send it as `If-None-Match` next time", required=True)}
    reply.setdefault("headers", {}).update(headers)
    operation["responses"][304] = {"description": "It has not changed", "headers": headers}
    about = "The `ETag` of an earlier reply; 304 if it is still right"
    operation["parameters"].append({"in": "header", "name": "If-None-Match", **_header(about)})


def _add_idempotency(operation: Json) -> None:
    about = (
        "Any text that is new for each piece of work, such as a UUID. Sending the same request "
        "with it again within a day gives the first reply, and starts nothing."
    )
    key = {"in": "header", "name": idempotency.HEADER, **_header(about)}
    key["schema"]["pattern"] = idempotency.PATTERN
    operation["parameters"].append(key)
    for status, reply in operation["responses"].items():
        if status < 300:
            replayed = _header("`true` if this is the stored reply to an earlier request")
            reply.setdefault("headers", {})[idempotency.REPLAYED] = replayed


def _add_examples(operation: Json, examples: Json) -> None:
    for parameter in operation["parameters"]:
        if parameter["name"] in examples.get("parameters", {}):
            parameter["example"] = examples["parameters"][parameter["name"]]
    if "body" in examples:
        for content in operation["requestBody"]["content"].values():
            content["example"] = examples["body"]
    for status, by_type in examples.get("replies", {}).items():
        for kind, example in by_type.items():
            operation["responses"][int(status)]["content"][kind]["example"] = example
