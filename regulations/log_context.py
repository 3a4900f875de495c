"""What the code is working on, so that every log line can say so."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

_fields: ContextVar[Mapping[str, str | int]] = ContextVar("log", default=MappingProxyType({}))


def current() -> Mapping[str, str | int]:
    return _fields.get()


@contextmanager
def about(**fields: str | int) -> Iterator[None]:
    token = _fields.set({**current(), **fields})
    try:
        yield
    finally:
        _fields.reset(token)
