"""A worker as a child process that cannot outlive its parent."""

import subprocess
import sys
import time
from typing import Self

from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from generation import environment
from generation.models.runs import SHARED_QUEUE
from generation.runs import sweeper
from quizsite.terminal.failures import ProcessFailed as ProcessFailed

# How long a stopping worker waits for the database to take its jobs back.
HAND_BACK_SECONDS = 10
_SECONDS_BETWEEN_RESTARTS = 2
_MAX_QUICK_RESTARTS = 5
_SECONDS_OF_A_GOOD_START = 30


def stop_grace_seconds() -> float:
    """How long a stopping process waits for calls and requests in flight."""
    return environment.number("QUIZSITE_STOP_GRACE", 60.0, allow_zero=True)


class ChildWorker:
    def __init__(self, concurrency: int, queue: str = SHARED_QUEUE) -> None:
        # -P, so that a file in the working folder cannot stand in for one of our packages.
        self.command = [sys.executable, "-P", "-m", "quizsite", "worker", "--follow-parent"]
        self.command += [f"--concurrency={concurrency}", f"--queue={queue}"]
        self.process: subprocess.Popen[bytes] | None = None
        self.queue = queue
        self.started_at = 0.0
        self.started_on = timezone.now()
        self.quick_restarts = 0

    def keep_alive(self) -> None:
        """Starts the worker, or starts it again if it has died."""
        age = time.monotonic() - self.started_at
        if self.process and (self.process.poll() is None or age < _SECONDS_BETWEEN_RESTARTS):
            return
        could_not_start = age < _SECONDS_OF_A_GOOD_START and not self._has_started_a_job()
        self.quick_restarts = self.quick_restarts + 1 if could_not_start else 0
        if self.quick_restarts > _MAX_QUICK_RESTARTS:
            raise ProcessFailed("The worker keeps stopping; its messages are above.")
        self.stop()
        # In a session of its own, so that Ctrl-C reaches only the parent, which stops it in order.
        self.process = subprocess.Popen(
            self.command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, start_new_session=True
        )
        self.started_at, self.started_on = time.monotonic(), timezone.now()

    def _has_started_a_job(self) -> bool:
        """Then the job may have killed it, and such a job fails after a few tries."""
        try:
            return sweeper.has_started_a_job(self.queue, self.started_on)
        except (DatabaseError, InterfaceError):
            # Nor is a database that is away a reason to give up.
            connection.close()
            return True

    def stop(self, grace_seconds: float = 0) -> None:
        """Gives calls in flight that long to end, then has the worker hand back its jobs."""
        if self.process is None or self.process.stdin is None:
            return
        if grace_seconds:
            self.process.terminate()
            self._wait(grace_seconds)
        self.process.stdin.close()
        self._wait(HAND_BACK_SECONDS + 1)
        self.process.kill()
        self.process.wait()

    def _wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.process and self.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.02)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
