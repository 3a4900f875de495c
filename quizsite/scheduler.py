"""Does each chore when it is due. The database says when, so any number of schedulers may run."""

import contextlib
import logging
import threading
import time
from typing import Self

from django.db import DatabaseError, InterfaceError, connections
from django.db.models.functions import Now

from generation.redaction import redact
from quizsite.chores import CHORES, Chores
from regulations import log_context
from review.models import Chore

_TICK_SECONDS = 1.0
_STOP_SECONDS = 5.0
# A chore holds a connection, and in `serve` the pool is also the web site's.
_CHORES_AT_ONCE = 3

logger = logging.getLogger(__name__)


class Scheduler:
    """Runs in the background for as long as its `with` block."""

    def __init__(self, chores: Chores = CHORES) -> None:
        self._chores = chores
        self._stopping = threading.Event()
        self._clock = threading.Thread(target=self._keep_time, name="scheduler", daemon=True)
        self._doing: dict[str, threading.Thread] = {}

    def __enter__(self) -> Self:
        self._clock.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        deadline = time.monotonic() + _STOP_SECONDS
        self._clock.join(_STOP_SECONDS)
        for thread in list(self._doing.values()):
            thread.join(max(0, deadline - time.monotonic()))

    def _keep_time(self) -> None:
        is_failing = False
        while not self._stopping.is_set():
            try:
                self._start_what_is_due()
                is_failing = False
            except Exception as error:
                if not is_failing:
                    logger.warning("The scheduler waits for the database. (%s)", error)
                is_failing = True
            finally:
                _give_back_connections()
            self._stopping.wait(_TICK_SECONDS)

    def _start_what_is_due(self) -> None:
        self._doing = {name: each for name, each in self._doing.items() if each.is_alive()}
        rows = {row.name: row for row in Chore.objects.annotate(now=Now())}
        new = [Chore(name=name) for name in self._chores if name not in rows]
        Chore.objects.bulk_create(new, ignore_conflicts=True)
        for name, (interval, _) in self._chores.items():
            if not (row := rows.get(name)):
                continue
            # A time in the future means that the clock was put back.
            is_due = row.started_at is None or abs(row.now - row.started_at) >= interval
            has_room = name not in self._doing and len(self._doing) < _CHORES_AT_ONCE
            unclaimed = Chore.objects.filter(name=name, started_at=row.started_at)
            if is_due and has_room and unclaimed.update(started_at=row.now):
                # Each on a thread, so that a slow storage does not hold up the sweep.
                thread = threading.Thread(target=self._do, args=(row,), daemon=True)
                thread.start()
                self._doing[name] = thread

    def _do(self, row: Chore) -> None:
        problem = ""
        try:
            self._chores[row.name][1]()
        except Exception as error:
            problem = redact(" ".join(f"{type(error).__name__}: {error}".split()))
            if problem != row.problem:
                with log_context.about(chore=row.name):
                    logger.warning("The chore failed, and will be tried again. (%s)", problem)
        if problem != row.problem:
            with contextlib.suppress(DatabaseError, InterfaceError):
                Chore.objects.filter(pk=row.pk).update(problem=problem)
        _give_back_connections()


def _give_back_connections() -> None:
    with contextlib.suppress(DatabaseError, InterfaceError):
        connections.close_all()
