"""Lets a job that may be killing its workers have this one to itself, so that blame is certain."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Solitude:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._working = 0
        self._waiting = 0
        self._is_reserved = False

    @property
    def is_idle(self) -> bool:
        return not (self._working or self._waiting or self._is_reserved)

    @contextmanager
    def in_company(self) -> Iterator[None]:
        with self._changed:
            self._waiting += 1
            self._changed.wait_for(lambda: not self._is_reserved)
            self._waiting -= 1
            self._working += 1
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Waits for the work under way to end. Work that waited for one suspect goes next."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._is_reserved or self._waiting))
            self._is_reserved = True
            self._changed.wait_for(lambda: not self._working)
        try:
            yield
        finally:
            with self._changed:
                self._is_reserved = False
                self._changed.notify_all()


this_worker = Solitude()
