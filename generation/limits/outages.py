"""Tells a model that answers nobody from one that fails on some passages."""

import math
import threading
import time
from dataclasses import dataclass, field
from uuid import UUID

from generation.journal import JobOfRun
from generation.limits.standing import Standing

# Fewer may be passages that the model cannot do.
JOBS_OF_AN_OUTAGE = 3


@dataclass
class _Silence:
    since: float = field(default_factory=time.monotonic)
    jobs: set[int] = field(default_factory=set)
    found_at: float = -math.inf


class Outages:
    """Each run is judged by its own jobs, so that other runs' failures are not held against it."""

    def __init__(self) -> None:
        self._silences: dict[tuple[UUID, frozenset[Standing]], _Silence] = {}
        self._lock = threading.Lock()

    def should_pause(self, job: JobOfRun, began: float, models: frozenset[Standing]) -> bool:
        """Notes that a job, taken up at `began`, has given up a call to models that were silent."""
        with self._lock:
            self._silences = {
                (run, silent): silence
                for (run, silent), silence in self._silences.items()
                if all(model.answered_at < silence.since for model in silent)
            }
            silence = self._silences.setdefault((job.run, models), _Silence())
            if began <= silence.found_at:
                return True
            silence.jobs.add(job.id)
            if len(silence.jobs) < JOBS_OF_AN_OUTAGE:
                return False
            # A job that is taken up after this has been resumed, and the count starts again.
            silence.jobs, silence.found_at = set(), time.monotonic()
            return True
