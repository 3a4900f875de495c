"""What a worker does beside its jobs: renews its leases, shows that it is alive, and sweeps."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from generation.models import Worker
from generation.models.runs import SHARED_QUEUE
from generation.runs import execution, leases, sweeper
from generation.runs.database_thread import in_database
from generation.runs.stored_journal import stopping
from regulations.signals import time_passed

MAX_INTERVAL_SECONDS = 2.0
SILENCE_OF_A_DEAD_WORKER = timedelta(seconds=15)

logger = logging.getLogger(__name__)


def living_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE_OF_A_DEAD_WORKER)


def any_worker_is_alive() -> bool:
    return living_workers().exists()


def start(name: str, queue: str) -> None:
    """On threads, not as tasks: they must go on when the pool is full or the broker is down."""
    for chore in (_keep_leases, _sweep, _tell_the_time):
        threading.Thread(target=_repeat, args=(chore, name, queue), daemon=True).start()


def hand_back_jobs() -> None:
    stopping.set()
    for lease in execution.held.copy():
        in_database(leases.release, lease)


def _repeat(chore: Callable[[str, str], None], name: str, queue: str) -> None:
    while threading.main_thread().is_alive():
        try:
            chore(name, queue)
        except Exception as error:
            logger.warning("Housekeeping failed, and will be tried again: %s", error)
        time.sleep(min(MAX_INTERVAL_SECONDS, settings.LEASE_SECONDS / 4))


def _keep_leases(name: str, queue: str) -> None:
    in_database(leases.renew, execution.held.copy())
    if queue == SHARED_QUEUE and not stopping.is_set():
        in_database(_show_life, name)


def _sweep(name: str, queue: str) -> None:
    for run_id in [] if stopping.is_set() else in_database(sweeper.sweep, queue):
        execution.send_next(run_id)


def _tell_the_time(name: str, queue: str) -> None:
    if queue == SHARED_QUEUE and not stopping.is_set():
        in_database(time_passed.send, Worker)


def _show_life(name: str) -> None:
    now = timezone.now()
    if not Worker.objects.filter(name=name).update(seen_at=now):
        Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
        Worker.objects.create(name=name, seen_at=now)
