"""Which other sites' scripts may call the API, and what they may send and read."""

import re

from generation import environment
from generation.environment import ConfigError

REQUEST_HEADERS = [
    "Accept",
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Last-Event-ID",
    "X-API-Key",
]
EXPOSED_HEADERS = [
    "Content-Disposition",
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "X-Export-Id",
    "X-Export-Left-Out",
    "X-Export-Questions",
    "X-Export-To-Remove",
    "X-Export-Weakened",
    "X-Release-Id",
    "X-Release-Outdated",
    "X-Release-Warning",
]
_ORIGIN = re.compile(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?")


def origins() -> list[str]:
    """As a browser would send each, or `*` for all."""
    given = environment.text("QUIZSITE_CORS_ORIGINS").lower().replace(",", " ").split()
    found = [origin.removesuffix("/") for origin in given]
    for origin in found:
        if origin != "*" and not _ORIGIN.fullmatch(origin):
            raise ConfigError(
                f"QUIZSITE_CORS_ORIGINS holds {origin!r}; use * or origins such as "
                "https://lms.example.org, with no path."
            )
    return [re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin) for origin in found]
