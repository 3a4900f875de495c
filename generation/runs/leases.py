"""A worker's hold on a job. Its writes count only while it has the lease."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from generation.models import AgentRun, Job, Step
from generation.runs import control, steps


@dataclass(frozen=True)
class Lease:
    run_id: int
    job_id: int
    token: uuid.UUID

    @property
    def job(self) -> QuerySet[Job]:
        """The job if this lease still holds it, and otherwise nothing."""
        return Job.objects.filter(pk=self.job_id, lease_token=self.token)


def duration() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)


def next_end() -> datetime:
    return timezone.now() + duration()


@transaction.atomic
def claim(job_id: int) -> Lease | None:
    """None if the job is taken, finished or paused: the message was a repeat, or is stale."""
    free = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED, sent_at__isnull=False)
    run_id = free.values_list("run", flat=True).first()
    if run_id is None or not control.lock(run_id).is_active:
        return None
    token = uuid.uuid4()
    if not free.update(status=Job.Status.RUNNING, lease_token=token, lease_ends=next_end()):
        return None
    AgentRun.objects.filter(pk=run_id).update(status=AgentRun.Status.RUNNING)
    steps.record(run_id, Step.Kind.STARTED, job_id=job_id)
    return Lease(run_id, job_id, token)


def renew(leases: Iterable[Lease]) -> None:
    # One row at a time, so that this never holds one lock while it waits for another.
    for lease in leases:
        lease.job.update(lease_ends=next_end())


def release(lease: Lease) -> None:
    lease.job.update(status=Job.Status.QUEUED, sent_at=None, lease_token=None, lease_ends=None)
