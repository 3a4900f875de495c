"""Finds stranded work: jobs of dead workers, lost messages, and runs that nobody waits for."""

import logging

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from generation.models import AgentRun, Job
from generation.models.runs import SHARED_QUEUE
from generation.runs import control, finishing, leases
from generation.runs.leases import Lease

MAX_TAKEOVERS = 3

logger = logging.getLogger(__name__)


def sweep(queue: str) -> list[int]:
    """Makes the queue's stranded jobs ready to be sent again, and returns its active runs."""
    now = timezone.now()
    if queue == SHARED_QUEUE:
        for run_id in AgentRun.objects.filter(attended_until__lt=now).values_list("pk", flat=True):
            move(run_id, SHARED_QUEUE)
    expired = Job.objects.filter(status=Job.Status.RUNNING, lease_ends__lt=now, run__queue=queue)
    for run_id, job_id, token, uid, ordinal in expired.values_list(
        "run", "pk", "lease_token", "run__uid", "ordinal"
    ):
        assert token is not None
        lease = Lease(run_id, job_id, token, uid, ordinal)
        with lease.logged():
            _take_over(lease)
    active = AgentRun.objects.filter(status__in=AgentRun.ACTIVE, queue=queue)
    run_ids = list(active.values_list("pk", flat=True))
    for run_id in run_ids:
        _forget_old_messages(run_id)
    return run_ids


@transaction.atomic
def move(run_id: int, queue: str) -> None:
    """Gives the run to that queue's workers. Any other than the shared one has to be renewed."""
    run = control.lock(run_id)
    if run.queue != queue:
        run.jobs.filter(status=Job.Status.QUEUED).update(sent_at=None)
    run.queue = queue
    run.attended_until = None if queue == SHARED_QUEUE else leases.next_end()
    run.save(update_fields=["queue", "attended_until"])


@transaction.atomic
def _take_over(lease: Lease) -> None:
    control.lock(lease.run_id)
    if not lease.job.filter(lease_ends__lt=timezone.now()).update(takeovers=F("takeovers") + 1):
        return
    logger.warning("The job's worker has gone silent, so the job is taken from it.")
    if lease.job.filter(takeovers__gt=MAX_TAKEOVERS).exists():
        finishing.fail(lease, f"Its worker stopped {MAX_TAKEOVERS + 1} times while running it.")
    else:
        leases.release(lease)


@transaction.atomic
def _forget_old_messages(run_id: int) -> None:
    too_old = timezone.now() - leases.duration()
    run = control.lock(run_id)
    run.jobs.filter(status=Job.Status.QUEUED, sent_at__lt=too_old).update(sent_at=None)
