"""Takes keys and passwords out of text that is about to be logged, shown or sent."""

import base64
import html
import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import parse_qsl, quote, unquote, urlsplit

HIDDEN = "[hidden]"
# A stand-in such as "any" is no secret, and hiding it would eat into other words.
_SHORTEST = 8
_SECRET_NAME = re.compile(r"(key|key_id|secret|password|token|signature|sig)$", re.IGNORECASE)
_ADDRESS_NAME = re.compile(r"_(url|endpoint|proxy)$", re.IGNORECASE)
# Some gateways take their key as a part of the path.
_KEY_IN_PATH = re.compile(r"(?=.*\d)[\w.~-]{20,}")
# What is secret by its form or its place. The first group of each is kept.
_SHAPES = [
    re.compile(shape)
    for shape in (
        r"(://[^\s/:@]*:)(?!\d+/)[^\s\"]{1,256}(?=@)",
        r"(?i)((?:[?&]|&amp;)[\w-]{0,30}(?:key|token|secret|password|signature|credential|sig)=)"
        r"[^&\s\"'<\\]+",
        r"(\b(?:Bearer|Basic) )(?=[\w.~+/=-]*[\d=])[\w.~+/=-]{8,}",
        r"(/invitation/)[0-9a-f]{16,}",
        r"(\bqs_[0-9a-f]{10}_)[0-9a-f]+",
        r"(?<![\w-])()eyJ[\w-]+\.[\w-]+\.[\w-]*",
    )
]

_remembered: set[str] = set()


def remember(*secrets: str) -> None:
    """For a secret that is not in the environment."""
    _remembered.update(secrets)


def known() -> tuple[str, ...]:
    return (*_in_environment(), *sorted(_remembered))


def redact(text: str, secrets: tuple[str, ...] | None = None) -> str:
    """For many texts at once, pass `known()`: reading the environment is the slow part."""
    text = without(text, known() if secrets is None else secrets)
    for shape in _SHAPES:
        text = shape.sub(rf"\1{HIDDEN}", text)
    return text


def without(text: str, secrets: Iterable[str]) -> str:
    """Hides these secrets and changes nothing else, so it suits a model's reply."""
    for form in _forms(tuple(secrets)):
        text = text.replace(form, HIDDEN)
    return text


def secrets_in_url(url: str) -> list[str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return [url]
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    found = [value for name, value in parse_qsl(parts.query) if _SECRET_NAME.search(name)]
    if parts.scheme.startswith("http"):
        found += filter(_KEY_IN_PATH.fullmatch, parts.path.split("/"))
        if user or password:
            found += [password or user, base64.b64encode(f"{user}:{password}".encode()).decode()]
    elif password != user:
        # With postgres:postgres, every mention of the database would be hidden.
        found += [password, parts.password or ""]
    return [secret for secret in found if secret]


def _in_environment() -> Iterator[str]:
    for name in list(os.environ):
        if _SECRET_NAME.search(name):
            value = os.environ.get(name, "").strip()
            yield from (value, *map(str.strip, value.split(",")))
        elif _ADDRESS_NAME.search(name):
            yield from secrets_in_url(os.environ.get(name, "").strip())


@lru_cache(maxsize=32)
def _forms(secrets: tuple[str, ...]) -> list[str]:
    """As each would be written in a URL, JSON, Python or a page. The longest comes first."""
    forms = {
        form
        for secret in secrets
        if len(secret) >= _SHORTEST
        for form in (
            secret,
            quote(secret, safe="", errors="replace"),
            json.dumps(secret)[1:-1],
            repr(secret)[1:-1],
            html.escape(secret),
        )
    }
    return sorted(forms, key=len, reverse=True)
