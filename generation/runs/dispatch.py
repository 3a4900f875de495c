"""Wakes workers. The database says what is to be done, so a repeated message is harmless."""

import logging
from dataclasses import dataclass

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from generation.models import AgentRun, Job
from generation.models.runs import SHARED_QUEUE

RUN_JOB_TASK = "generation.run_job"
MAX_CONCURRENCY = 256
# A key of a run's config: nobody chose its concurrency.
GROWS_WITH_WORKERS = "grows_with_workers"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Batch:
    queue: str
    job_ids: list[int]


def after_commit(run: AgentRun) -> None:
    transaction.on_commit(lambda: send_waiting(run.pk), robust=True)


def send_waiting(run_id: int) -> bool:
    """Whether the broker took all that the run has room for."""
    if unsent := send(reserve(run_id)):
        unreserve(unsent)
    return not unsent


@transaction.atomic
def reserve(run_id: int) -> Batch:
    """Marks as sent as many jobs as the run has room for. Fed gradually, runs take turns."""
    run = AgentRun.objects.select_for_update().get(pk=run_id)
    if not run.is_active:
        return Batch(run.queue, [])
    if run.config.get(GROWS_WITH_WORKERS) and run.queue == SHARED_QUEUE:
        _fit_to_workers(run)
    under_way = run.jobs.filter(status__in=Job.OPEN, sent_at__isnull=False).count()
    waiting = run.jobs.filter(status=Job.Status.QUEUED, sent_at=None)
    job_ids = list(waiting.values_list("pk", flat=True)[: max(0, run.concurrency - under_way)])
    Job.objects.filter(pk__in=job_ids).update(sent_at=timezone.now())
    return Batch(run.queue, job_ids)


def fit_for_workers(least: int) -> int:
    """The concurrency that would use all the living workers."""
    # Housekeeping sends jobs, so it imports this module.
    from generation.runs.housekeeping import living_threads

    return min(max(living_threads(), least), MAX_CONCURRENCY)


def _fit_to_workers(run: AgentRun) -> None:
    fitting = fit_for_workers(settings.CONCURRENCY)
    if fitting != run.concurrency:
        run.concurrency = fitting
        run.save(update_fields=["concurrency"])


def send(batch: Batch) -> list[int]:
    """Returns the jobs that could not be sent. Uses no database connection."""
    for position, job_id in enumerate(batch.job_ids):
        try:
            current_app.send_task(RUN_JOB_TASK, [job_id], queue=batch.queue, retry=False)
        except Exception as error:  # Each transport has errors of its own.
            logger.warning("The broker cannot be reached; the run waits for it. (%s)", error)
            return batch.job_ids[position:]
    return []


def unreserve(job_ids: list[int]) -> None:
    Job.objects.filter(pk__in=job_ids, status=Job.Status.QUEUED).update(sent_at=None)
