"""Runs a Celery worker in this process, and stops it in order."""

import logging
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from celery import signals
from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from celery.worker import state

from generation.models.runs import SHARED_QUEUE
from generation.runs import express, housekeeping
from generation.runs.stored_journal import stopping
from quizsite import warming
from quizsite.celery import app
from quizsite.processes import HAND_BACK_SECONDS, stop_grace_seconds

logger = logging.getLogger(__name__)

# Set when there is no more reason, or no more time, to wait for the calls in flight.
_waiting_is_over = threading.Event()


def run_worker(
    concurrency: int, queue: str, *, follow_parent: bool, tell: Callable[[str], None]
) -> NoReturn:
    name, grace = f"quizsite-{os.getpid()}@{socket.gethostname()}", stop_grace_seconds()
    warming.limit_arenas()
    _listen_for_signals()
    # With a receiver, Celery leaves the site's logging as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Its advice for root names a flag of its own command, and ours has no such flag.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.define_queue(queue)
    worker: Any = app.Worker(
        hostname=name,
        concurrency=concurrency,
        queues=[queue],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    # On each lost connection it would explain a setting that we have chosen on purpose.
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
    # Nor is it critical, for each job in hand, that its message will come again.
    logging.getLogger("celery.worker.request").addFilter(
        lambda line: not str(line.msg).startswith("Couldn't ack")
    )
    # Celery's own handlers would wait for a call without limit, or drop jobs with their leases.
    worker.install_platform_tweaks = lambda _: None

    def get_ready() -> None:
        warming.warm_up(queue)
        if not stopping.is_set():
            tell("Worker ready.")

    def see_to_the_end() -> None:
        stopping.wait()
        tell(f"Stopping. Calls in flight have {grace:g} s to end; Ctrl-C drops them.")
        _waiting_is_over.wait(grace)
        _leave(name, int(worker.exitcode or 0))

    housekeeping.start(name, queue, concurrency)
    lanes = express.start() if queue == SHARED_QUEUE else []
    tell(f"Worker started, for {concurrency} jobs at once. Ctrl-C stops it.")
    _in_background(get_ready)
    if follow_parent:
        _in_background(_stop_with_parent)
    ending = _in_background(see_to_the_end)
    worker.start()
    stopping.set()
    for lane in lanes:
        lane.join()
    _waiting_is_over.set()
    ending.join()
    raise AssertionError("`_leave` ends the process.")


def _in_background(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _listen_for_signals() -> None:
    def stop(number: int, _: object) -> None:
        # A repeated SIGTERM is no hurry: systemd sends one to a child, and so does its parent.
        if number != signal.SIGTERM and stopping.is_set():
            _waiting_is_over.set()
        if not stopping.is_set():
            stopping.set()
        state.should_stop = 0  # type: ignore[assignment]

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)


def _stop_with_parent() -> None:
    # The parent holds the other end of standard input, which closes however the parent ends.
    while os.read(sys.stdin.fileno(), 1024):
        pass
    stopping.set()
    _waiting_is_over.set()


def _leave(name: str, status: int) -> NoReturn:
    """Ends the process, even if a call, the broker or the database never answers."""

    def sign_off() -> None:
        try:
            housekeeping.hand_back_jobs()
            housekeeping.sign_off(name)
        except Exception as error:
            logger.warning("Any jobs in hand will be taken over when their leases end: %s", error)

    _in_background(sign_off).join(HAND_BACK_SECONDS)
    os._exit(status)
