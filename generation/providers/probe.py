"""The smallest real call that shows whether a key and a model work."""

from dataclasses import replace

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


def problem_with(endpoint: Endpoint, model: str) -> str | None:
    """None if the model answered."""
    request = Request(
        model, "You answer in JSON.", 'Reply {"ok": true}.', "Probe", _SCHEMA, _MAX_TOKENS
    )
    try:
        registry.complete(replace(endpoint, timeout=min(endpoint.timeout, MAX_SECONDS)), request)
    except ProviderError as error:
        return str(error)
    return None
