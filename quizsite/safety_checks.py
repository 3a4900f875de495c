"""What `doctor` says of how safely the site is set up."""

import stat
from collections.abc import Iterator

from django.conf import settings
from django.core.checks.security.base import check_secret_key
from django.db import connection

from generation import environment, tracing
from generation.environment import ConfigError
from review.health import Check

_LANGSMITHS_SWITCHES = (
    "LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2",
)  # fmt: skip


def all_of_them() -> Iterator[Check]:
    yield from filter(None, (_https(), _secret(), _debug(), _home(), _tracing()))


def _https() -> Check:
    if not settings.SECURE_SSL_REDIRECT:
        advice = "Before others use the site, put it behind a proxy that ends TLS"
        return Check("HTTPS", "note", f"Off. {advice}, and set QUIZSITE_PUBLIC_URL=https://HOST.")
    if not settings.TRUSTED_PROXIES:
        danger = "all clients count as one address, so one guesser can lock everybody out"
        return Check("HTTPS", "fail", f"QUIZSITE_TRUSTED_PROXIES is 0: {danger}.")
    proxies = "1 proxy" if settings.TRUSTED_PROXIES == 1 else f"{settings.TRUSTED_PROXIES} proxies"
    return Check("HTTPS", "ok", f"{settings.PUBLIC_URL}, behind {proxies}")


def _secret() -> Check:
    if check_secret_key(None):
        advice = "Use 50 random characters or more, as from `openssl rand -hex 32`."
        state = "fail" if settings.SECURE_SSL_REDIRECT else "note"
        return Check("Secret", state, f"QUIZSITE_SECRET_KEY is weak. {advice}")
    if environment.text("QUIZSITE_SECRET_KEY"):
        return Check("Secret", "ok", "From QUIZSITE_SECRET_KEY")
    if connection.vendor == "sqlite":
        return Check("Secret", "ok", "Generated, and kept in QUIZSITE_HOME")
    return Check(
        "Secret",
        "note",
        "Generated, and kept in QUIZSITE_HOME. Web processes that do not share that folder "
        "would sign each other's users out: give them all one QUIZSITE_SECRET_KEY.",
    )


def _debug() -> Check | None:
    if not settings.DEBUG:
        return None
    return Check("Debug", "note", "QUIZSITE_DEBUG shows tracebacks and settings to any visitor.")


def _home() -> Check | None:
    if not settings.HOME.stat().st_mode & stat.S_IRWXO:
        return None
    return Check("Home", "note", f"Other users can look into it: run `chmod 700 {settings.HOME}`.")


def _tracing() -> Check | None:
    try:
        if tracing.is_on():
            return Check("Tracing", "note", "Passages and questions are sent to LangSmith.")
    except ConfigError as error:
        return Check("Tracing", "fail", str(error))
    for name in _LANGSMITHS_SWITCHES:
        if environment.text(name).lower() == "true":
            return Check("Tracing", "note", f"Off: {name} is ignored. Use QUIZSITE_LANGSMITH=true.")
    return None
