"""Waits for a run at the terminal, with a progress bar and, if need be, a worker of its own."""

import contextlib
import time

from django.conf import settings
from django.db import connection
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from generation.models import AgentRun
from generation.models.runs import SHARED_QUEUE
from generation.runs import control, dispatch, housekeeping, reports, sweeper
from generation.runs.budget import dollars
from generation.runs.database_thread import end_frozen_transactions
from quizsite import broker
from quizsite.celery import COMMAND_QUEUE_PREFIX, app
from quizsite.processes import ChildWorker

_POLL_SECONDS = 0.2
_RENEW_SECONDS = 1


def take_if_needed(run: AgentRun) -> None:
    """Gives the run a queue of its own, unless a production worker is there to do it.

    An embedded site's worker is not used: it may have other keys than this command was given.
    """
    broker.check_address()
    if run.queue == _own_queue(run) or not (
        settings.EXTERNAL_BROKER_URL and housekeeping.any_worker_is_alive()
    ):
        sweeper.move(run.pk, _own_queue(run))


def attend(run: AgentRun) -> bool:
    """Waits until the run has ended or paused, with its calls stored. False if interrupted."""
    # Ctrl-Z must not leave the run locked for its workers.
    end_frozen_transactions()
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
    was_interrupted = False
    console = Console(stderr=True)
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.description}"),
        TimeElapsedColumn(),
    )
    with (
        ChildWorker(run.concurrency, _own_queue(run)) as worker,
        Progress(*columns, console=console, redirect_stdout=False) as bar,
    ):
        bar.add_task("")
        try:
            _wait(run, worker, bar)
        except KeyboardInterrupt:
            was_interrupted = True
            control.pause(run.pk, "It was interrupted at the terminal.")
            console.print("Storing the calls in flight. Press Ctrl-C again to drop them.")
            with contextlib.suppress(KeyboardInterrupt):
                _wait(run, worker, bar)
    if run.queue != SHARED_QUEUE:
        _delete_queue(run.queue)
        sweeper.move(run.pk, SHARED_QUEUE)
        dispatch.after_commit(run)
    run.refresh_from_db()
    return not was_interrupted


def _wait(run: AgentRun, worker: ChildWorker, bar: Progress) -> None:
    renewed_at = 0.0
    while True:
        if time.monotonic() - renewed_at > min(_RENEW_SECONDS, settings.LEASE_SECONDS / 4):
            take_if_needed(run)
            renewed_at = time.monotonic()
        run.refresh_from_db()
        counts = reports.progress(run)
        spent = f", {run.calls} calls, cost {dollars(run.cost_usd)}" if run.calls else ""
        bar.update(
            bar.task_ids[0],
            total=counts.total,
            completed=counts.ended,
            description=f"jobs{spent}",
        )
        if not run.is_active and not counts.running:
            return
        if run.queue != SHARED_QUEUE:
            worker.keep_alive()
        time.sleep(_POLL_SECONDS)


def _own_queue(run: AgentRun) -> str:
    return f"{COMMAND_QUEUE_PREFIX}{run.uid.hex}"


def _delete_queue(queue: str) -> None:
    # Only tidiness is lost if the broker cannot be reached.
    with contextlib.suppress(Exception):
        app.delete_queue(queue)
