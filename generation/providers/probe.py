"""The smallest real call that shows whether a key and a model work."""

import time
from dataclasses import dataclass, replace

from generation.providers import registry
from generation.providers.base import Endpoint, ProviderError, Request

MAX_SECONDS = 20.0
# A model that reasons may use them all up. A reply that is cut off still proves the point.
_MAX_TOKENS = 256
_SCHEMA = {
    "type": "object",
    "properties": {"ok": {"type": "boolean"}},
    "required": ["ok"],
    "additionalProperties": False,
}


@dataclass(frozen=True)
class Probe:
    seconds: float
    # Empty if the model answered.
    problem: str = ""


def probe(endpoint: Endpoint, model: str) -> Probe:
    request = Request(
        model, "You answer in JSON.", 'Reply {"ok": true}.', "Probe", _SCHEMA, _MAX_TOKENS
    )
    started = time.monotonic()
    try:
        registry.complete(replace(endpoint, timeout=min(endpoint.timeout, MAX_SECONDS)), request)
    except ProviderError as error:
        return Probe(time.monotonic() - started, str(error))
    return Probe(time.monotonic() - started)
