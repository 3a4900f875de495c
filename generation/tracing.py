"""Sends the graph's steps to LangSmith, but only if QUIZSITE_LANGSMITH says so.

Left alone, LangGraph would send them wherever LANGSMITH_TRACING happens to be set.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from generation import environment
from generation.environment import ConfigError
from generation.redaction import known, redact
from regulations import log_context

if TYPE_CHECKING:
    from langsmith import Client

# A worker may be stopped as soon as its job has ended, so the job waits this long for the upload.
_UPLOAD_SECONDS = 3.0
# What the graph's state holds beside its data. The caller has the configuration, with its keys.
_LEFT_OUT = {"caller", "config", "rule_writer"}


def is_on() -> bool:
    if not environment.flag("QUIZSITE_LANGSMITH"):
        return False
    if not (environment.text("LANGSMITH_API_KEY") or environment.text("LANGCHAIN_API_KEY")):
        raise ConfigError("QUIZSITE_LANGSMITH is true, so set LANGSMITH_API_KEY too.")
    return True


@contextmanager
def traced(label: str) -> Iterator[None]:
    """Goes around every call of a graph. On a site, the trace is named by its run and job."""
    from langsmith.run_helpers import trace, tracing_context

    if not is_on():
        _forget_retired_switches()
        with tracing_context(enabled=False):
            yield
        return
    about, client = dict(log_context.current()), _client()
    name = " ".join(f"{field} {about[field]}" for field in ("run", "job") if field in about)
    project = environment.text("LANGSMITH_PROJECT") or "quizsite"
    try:
        with (
            tracing_context(enabled=True, client=client, project_name=project, metadata=about),
            trace(f"{name}: {label}" if name else label),
        ):
            yield
    finally:
        client.flush(timeout=_UPLOAD_SECONDS)


def _forget_retired_switches() -> None:
    """LangChain refuses to run a graph untraced while either of these is set."""
    os.environ.pop("LANGCHAIN_HANDLER", None)
    if os.environ.pop("LANGCHAIN_TRACING", None) == "true":
        # It means the same to the rest of a program that uses the Python API.
        os.environ.setdefault("LANGCHAIN_TRACING_V2", "true")


@cache
def _client() -> "Client":
    from langsmith import Client

    return Client(anonymizer=_without_secrets, omit_traced_runtime_info=True)


def _without_secrets(data: dict[str, Any]) -> Any:
    secrets = known()
    # The same passage comes many times in one state.
    redacted = cache(lambda text: redact(text, secrets))

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(each) for key, each in value.items() if key not in _LEFT_OUT}
        if isinstance(value, list):
            return list(map(clean, value))
        return redacted(value) if isinstance(value, str) else value

    return clean(data)
